"""Names the files that hold no notes, and says what to import instead."""

import re

from bot.notes.reading import UnreadableError
from bot.notes.vocabulary import words

SUPPORTED = (
    "Viva reads text, Markdown, HTML, PDF, Office and OpenDocument "
    "files, tables, question banks and Anki packages."
)

_BY_START = {
    rb"\xd0\xcf\x11\xe0": (
        "protected by a password or in an old Office format. Save it, unprotected, as DOCX, PPTX or XLSX"
    ),
    rb"GIF8[79]a": "a GIF picture. A photo of a page is read as PNG, JPEG, WebP, HEIC or TIFF",
    rb"SQLite format 3": "a database. From Anki, export a package (.apkg)",
    rb"\xe4\x52\x5c\x7b\x8c\xd8": "a OneNote section. Export it as DOCX or PDF",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ]": (
        "an archive. Unpack it, and import the files inside"
    ),
    rb"ID3[\x02-\x04]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI )"
    rb"|....ftyp(?:M4|mp4|iso|qt|3gp)|\x1a\x45\xdf\xa3": "a recording, not notes",
    rb"\x7fELF|MZ\x90\0|\xcf\xfa\xed\xfe": "a program, not notes",
    rb"%!PS": "PostScript. Convert it to PDF",
    rb"\x00\x05\x16\x07": "the resource fork that macOS keeps beside a file, not the file itself",
    rb"version https://git-lfs": (
        "a Git LFS pointer, not the file itself. Run `git lfs pull`, or download the file again"
    ),
    rb"\[InternetShortcut\]|\{[^{}]{0,200}\"doc_id\"": (
        "a link to a document, not the document. Download that, and import it"
    ),
}
_PROLOGUE = r"\s*(?:<\?[^<>]*>\s*|<!--.{0,2000}?-->\s*|<!DOCTYPE (?!html)[^<>\[]*(?:\[[^\]]*\])?>\s*){0,6}"
_ROOT = re.compile(rf"{_PROLOGUE}<([\w:-]+)", re.S | re.I)
_ERROR = re.compile(
    r"<(?:title|h1)[^<>]*>[^<>]{0,40}?(?:\b(?:40[0134]|410|429|50[0234])\b"
    r"|not found|access denied|forbidden|unauthori[sz]ed"
    r"|just a moment|attention required|(?:sign|log) ?in\b|service unavailable|bad gateway|server error)",
    re.I,
)
_DOCUMENTS = (".pdf", ".docx", ".pptx", ".xlsx", ".apkg", ".colpkg", ".epub", ".odt", ".odp", ".ods")
_SOURCE_CODE = words("""
    .py .js .ts .java .c .cpp .h .cs .go .rs .rb .php .sh .css .sql
""")
_ERROR_PAGE_WORDS = 150


def check_bytes(data: bytes) -> None:
    """Refuse what its first bytes give away."""
    for start, kind in _BY_START.items():
        if re.match(start, data, re.S):
            raise UnreadableError(f"it is {kind}.")


def root_element(text: str) -> str:
    """The name of the element that a text opens with, if it does."""
    found = _ROOT.match(text, 0, 10_000)
    return found[1].lower() if found else ""


def check_text(suffix: str, text: str, *, is_page: bool) -> None:
    """Refuse a text that is a drawing, code, data, or the page that a failed download left."""
    root = root_element(text)
    if root == "svg" and text.rstrip().endswith(">"):
        raise UnreadableError(
            "it is an SVG drawing, not notes. Save it as a PNG or a PDF if it has text to learn."
        )
    if re.search(r'"type": ?"excalidraw"|^excalidraw-plugin:', text[:500], re.M):
        raise UnreadableError("it is an Excalidraw drawing, not notes.")
    if suffix in _SOURCE_CODE or text.startswith("#!/"):
        raise UnreadableError("it is a program's source code, not notes.")
    if is_page and suffix in _DOCUMENTS:
        raise UnreadableError(
            f"it is a web page (HTML) under the name of a {suffix[1:].upper()} "
            f"file, as a download that failed or "
            "needed a sign-in leaves. Download it again, or name it .html if the page is what you want."
        )
    if is_page and _ERROR.search(text, 0, 20_000) and _words(text) < _ERROR_PAGE_WORDS:
        raise UnreadableError(
            "it is a web site's error or sign-in page (HTML), not notes. Download it again."
        )
    if not is_page and root != "quiz" and (text.lstrip().startswith("<?xml") or (root and suffix == ".xml")):
        raise UnreadableError(f"it is XML (<{root}>), and the only XML that Viva reads is Moodle's.")


def _words(page: str) -> int:
    from bot.notes.formats import html
    from bot.notes.media import Gallery

    return len(html.to_text(page, Gallery()).split())
