"""Reads a file of any supported kind. Its content decides the kind; its name only settles doubts."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePath

import chardet

from bot.notes import finishing, layouts, limits, refusals
from bot.notes.formats import delimited, gift, html, jsonl, own, plain, scans
from bot.notes.media import Folder, Gallery
from bot.notes.reading import Entry, Found, Reading, Reason, Recognised, Scan, UnreadableError
from bot.notes.vocabulary import words

# What a search of a folder takes. Its pictures belong to its notes, so they are not among them.
SUFFIXES = frozenset(
    words("""
    .txt .text .md .markdown .org .tex .rtf .ipynb .html .htm .xhtml .epub .pdf .docx .pptx .xlsx .odt
    .odp .ods .csv .tsv .jsonl .json .gift .xml .apkg .colpkg .mochi
""")
)

_PHOTO = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(?:hei|hev|mif1|msf1)", re.S)
_MARKDOWN = re.compile(
    r"^(?:#{1,6} \S|(?:[-*] |\d+\. )?\*\*\S.*\*\*|<details>|```"
    r"|\|? ?:?-{3,}:? ?\||#flashcards|> \[!\w+\]|!\[.*\]\()",
    re.M,
)
_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.{0,500}?-->\s*){0,3}<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_NOTEBOOK = re.compile(r'"nbformat"\s*:|^\s*\{\s*"cells"\s*:')
_LATEX = re.compile(r"(?:\s*%.*\n)*\s*\\(?:documentclass|begin\{document\}|(?:sub)?section\*?\{|chapter\{)")
_ORG = re.compile(r"\A\s*#\+\w+:|^\*+ .*:(?:drill|fc):|^\*+ .*\n\s*:PROPERTIES:$", re.M)
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_FRAGMENT = re.compile(r"\s*<(?:h[1-6]|p|div|table|ul|ol|dl|section|article)\b[^<>]*>", re.I)
_FENCED = re.compile(r"```\w*\n(.*\n)```", re.S)
_COLOURS = re.compile(rb"\x1b\[[\d;]*[mK]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")


def read(
    name: str,
    data: bytes,
    *,
    path: Path | None = None,
    root: Path | None = None,
    recognised: Recognised | None = None,
) -> Reading:
    """A file's cards. Raises UnreadableError, with the cause, if it has none and none wait for OCR.

    A file at `path` may link to pictures within `root`, by default its own folder.
    `recognised` holds what OCR found on the pages that an earlier reading gave as `scans`.
    """
    limits.check_size(len(data), limits.MAX_FILE)
    gallery = Gallery(Folder(path, root)) if path else Gallery()
    try:
        reading = finishing.reading(
            _found(PurePath(name).suffix.lower(), data, gallery, recognised or {}), gallery
        )
    except UnreadableError:
        raise
    except MemoryError as error:
        raise UnreadableError("it needs too much memory to read. Split it into smaller files.") from error
    except RecursionError as error:
        raise UnreadableError("its parts nest too deeply to read.") from error
    except Exception as error:  # The libraries fail on a damaged file in more ways than can be listed.
        raise UnreadableError("it is damaged or incomplete. Save, export or download it again.") from error
    limits.check_count(len(reading.entries), limits.MAX_CARDS, "cards")
    if not (reading.entries or reading.scans):
        raise UnreadableError(_why_empty(reading))
    return reading


def _decoded(data: bytes) -> str:
    """Text in whatever encoding it was saved; empty if it is not text."""
    encoding = chardet.detect(data, encoding_era=_ERAS, max_bytes=len(data), prefer_superset=True)["encoding"]
    return data.decode(encoding, "replace").lstrip("\ufeff") if encoding else ""


def _check_not_mixed(data: bytes) -> None:
    """UTF-8 with a stray byte is in no encoding, and would be garbled throughout by the nearest one."""
    text = data.decode("utf-8", "surrogateescape")
    stray = [found.start() for found in re.finditer("[\udc80-\udcff]", text)]
    if stray and len(re.findall("[^\0-\x7f\udc80-\udcff]", text)) >= len(stray) and b"\0" not in data:
        raise UnreadableError(
            f"it is UTF-8, but line {text.count(chr(10), 0, stray[0]) + 1} has a byte of another encoding. "
            "Retype the odd character there, and save the file as UTF-8."
        )


def _found(suffix: str, data: bytes, gallery: Gallery, recognised: Recognised) -> Iterable[Found | Scan]:
    if not data.strip():
        raise UnreadableError("it is empty.")
    if _PHOTO.match(data):
        return layouts.recognise(scans.lines(recognised[1])) if 1 in recognised else [Scan(1)]
    refusals.check_bytes(data)
    if data.startswith(b"PK\x03\x04"):
        from bot.notes.formats import packages

        return packages.read(data, gallery)
    if re.match(rb"\s*%PDF-", data) or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from bot.notes.formats import pdf

        return pdf.read(data, gallery, recognised)
    if data.startswith(b"{\\rtf"):
        from bot.notes.formats import rtf

        return layouts.recognise(rtf.lines(data.decode("latin-1"), gallery))
    embedded = sum(map(len, re.findall(rb";base64,[A-Za-z\d+/]*", data)))
    limits.check_size(len(data) - embedded, limits.MAX_TEXT, "its text is")
    text = _decoded(_COLOURS.sub(b"", data))
    if text.startswith(own.CSV_START):
        _check_not_mixed(data)
        return own.read_csv(text)
    if not text or len(_CONTROLS.findall(text)) > 0.02 * len(text):
        raise UnreadableError(f"it is damaged, or not a kind of file that holds notes. {refusals.SUPPORTED}")
    _check_not_mixed(data)
    return _from_text(suffix, re.sub(r"\r\n?", "\n", text), gallery)


def _from_text(suffix: str, text: str, gallery: Gallery) -> Iterable[Found]:
    if text.lstrip().startswith(own.MARKDOWN_MARK):
        return own.read_markdown(text, gallery)
    if (fenced := _FENCED.fullmatch(text.strip())) and "```" not in fenced[1]:  # Copied from a chat.
        text = fenced[1]
    refusals.check_text(suffix, text, is_page=bool(_PAGE.match(text)))
    if _JSON.match(text) and (suffix == ".ipynb" or _NOTEBOOK.search(text[:200] + text[-200:])):
        from bot.notes.formats import notebook

        suffix, text = ".md", notebook.to_markdown(text)
    elif _JSON.match(text) or (suffix in (".jsonl", ".json") and re.search(r"^\s{0,9}[{\[]", text, re.M)):
        return jsonl.read(text, gallery)
    text = _CONTROLS.sub("", text).replace("\f", "\n")
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    return _from_source(suffix, text, gallery) or _from_document(suffix, text, gallery)


def _from_source(suffix: str, text: str, gallery: Gallery) -> Iterable[Found] | None:
    """The cards of a text that is in a language of its own."""
    if refusals.root_element(text) == "quiz":
        from bot.notes.formats import moodle

        return moodle.read(text, gallery)
    if suffix == ".tex" or _LATEX.match(text, 0, 10_000):
        from bot.notes.formats import latex

        return layouts.recognise(latex.lines(text, gallery))
    if suffix == ".org" or (suffix != ".md" and _ORG.search(text, 0, 10_000)):
        from bot.notes.formats import org

        return org.read(text, gallery)
    return gift.read(text, gallery) if suffix == ".gift" or gift.is_gift(text) else None


def _from_document(suffix: str, text: str, gallery: Gallery) -> Iterable[Found]:
    is_markdown = suffix in (".md", ".markdown") or _is_markdown(text)
    is_fragment = (
        text.lstrip().startswith("<")
        if suffix in (".html", ".htm")
        else _FRAGMENT.match(text) and not is_markdown
    )
    if _PAGE.match(text) or is_fragment:
        return layouts.recognise(html.lines(text, gallery))
    is_table = suffix in (".csv", ".tsv")
    if (cards := delimited.read(text, gallery, expected=is_table)) is not None:
        return cards
    if is_markdown:
        from bot.notes.formats import markdown

        return layouts.recognise(markdown.lines(text, gallery))
    found = list(layouts.recognise(plain.lines(text)))
    if is_table and not any(isinstance(item, Entry) and item.askable for item in found):
        raise UnreadableError("its rows do not have two columns, one for the front and one for the back.")
    return found


def _is_markdown(text: str) -> bool:
    """One `# comment` among many lines is not enough."""
    marks = len(_MARKDOWN.findall(text))
    return bool(_MARKDOWN.match(text.lstrip())) or marks >= max(2, 0.03 * text.count("\n"))


def _why_empty(reading: Reading) -> str:
    reasons = list(dict.fromkeys(omission.reason for omission in reading.omissions))
    if reading.is_damaged:
        return "it is damaged, and none of its pages can be read. Save, export or download it again."
    if reasons == [Reason.NO_TEXT]:
        return "it has no text layer, and no text could be seen on its pages."
    if Reason.NO_KEY in reasons:
        return (
            "it has multiple-choice questions, but no answer key. Mark each right option with * or [x], "
            "put “Answer: B” under each question, or list the answers at the end."
        )
    if not reasons:
        return "it holds no text to make cards from."
    causes = "; ".join(reason.value for reason in reasons)
    return f"it holds no complete card ({len(reading.omissions):,} left out: {causes})."
