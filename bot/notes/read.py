"""Reads a file of any supported kind. Its content decides the kind; its name only settles doubts."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePath

import chardet

from bot.notes import layouts, limits
from bot.notes.formats import delimited, html, jsonl, own, plain
from bot.notes.reading import Entry, Found, Omission, Reading, Reason, Recognised, UnreadableError

SUFFIXES = frozenset(
    [
        ".txt",
        ".text",
        ".md",
        ".markdown",
        ".csv",
        ".tsv",
        ".jsonl",
        ".json",
        ".html",
        ".htm",
        ".apkg",
        ".colpkg",
        ".xlsx",
        ".docx",
        ".pptx",
        ".pdf",
    ]
)

_SUPPORTED = "Viva reads text, Markdown, HTML, PDF, DOCX, PPTX, XLSX, CSV, JSON Lines and Anki packages."
_REFUSED = {
    b"\xd0\xcf\x11\xe0": (
        "it is protected by a password or in an old Office format. "
        "Save it, unprotected, as DOCX, PPTX or XLSX."
    ),
    b"{\\rtf": "it is in Rich Text Format. Save it as DOCX or plain text.",
    b"\x89PNG": "it is a picture, and Viva reads only text.",
    b"\xff\xd8\xff": "it is a picture, and Viva reads only text.",
    b"GIF8": "it is a picture, and Viva reads only text.",
    b"SQLite format 3": "it is a database. From Anki, export a package (.apkg).",
}
_MARKDOWN = re.compile(
    r"^(?:#{1,6} \S|(?:[-*] |\d+\. )?\*\*\S.*\*\*|<details>|```|\|? ?:?-{3,}:? ?\||#flashcards)", re.M
)
_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.{0,500}?-->\s*){0,3}<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_FRAGMENT = re.compile(r"\s*<(?:h[1-6]|p|div|table|ul|dl|section|article)\b[^<>]*>", re.I)
_FENCED = re.compile(r"```\w*\n(.*\n)```", re.S)
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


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
    try:
        reading = Reading.of(map(_storable, _found(PurePath(name).suffix.lower(), data)))
    except UnreadableError:
        raise
    except MemoryError as error:
        raise UnreadableError("it needs too much memory to read. Split it into smaller files.") from error
    except Exception as error:  # The libraries fail on a damaged file in more ways than can be listed.
        raise UnreadableError(
            f"it is damaged or incomplete ({type(error).__name__}). Save or export it again."
        ) from error
    limits.check_count(len(reading.entries), limits.MAX_CARDS, "cards")
    if not reading.entries:
        raise UnreadableError(_why_empty(reading.omissions))
    return reading


def _decoded(data: bytes) -> str:
    """Text in whatever encoding it was saved; empty if it is not text."""
    encoding = chardet.detect(data, encoding_era=_ERAS, max_bytes=len(data), prefer_superset=True)["encoding"]
    return data.decode(encoding, "replace").lstrip("\ufeff") if encoding else ""


def _found(suffix: str, data: bytes) -> Iterable[Found]:
    if not data.strip():
        raise UnreadableError("it is empty.")
    for signature, cause in _REFUSED.items():
        if data.startswith(signature):
            raise UnreadableError(cause)
    if data.startswith(b"PK\x03\x04"):
        from bot.notes.formats import packages

        return packages.read(data)
    if re.match(rb"\s*%PDF-", data) or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from bot.notes.formats import pdf

        return pdf.read(data)
    limits.check_size(len(data), limits.MAX_TEXT, "its text is")
    text = _decoded(data)
    if text.startswith(",".join(own.CSV_HEADER)):
        return own.read_csv(text)
    if not text or len(_CONTROLS.findall(text)) > 0.02 * len(text):
        raise UnreadableError(f"it is damaged, or not a kind of file that holds notes. {_SUPPORTED}")
    return _from_text(suffix, text)


def _from_text(suffix: str, text: str) -> Iterable[Found]:
    text = re.sub(r"\r\n?", "\n", text)
    if text.lstrip().startswith(own.MARKDOWN_MARK):
        return own.read_markdown(text)
    if (fenced := _FENCED.fullmatch(text.strip())) and "```" not in fenced[1]:  # Copied from a chat.
        text = fenced[1]
    if _JSON.match(text) or (suffix in (".jsonl", ".json") and re.search(r"^\s{0,9}[{\[]", text, re.M)):
        return jsonl.read(text)
    text = _CONTROLS.sub("", _COLOURS.sub("", text)).replace("\f", "\n")
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    is_markdown = suffix in (".md", ".markdown") or _is_markdown(text)
    is_fragment = (
        text.lstrip().startswith("<")
        if suffix in (".html", ".htm")
        else _FRAGMENT.match(text) and not is_markdown
    )
    if _PAGE.match(text) or is_fragment:
        return layouts.recognise(html.lines(text))
    is_table = suffix in (".csv", ".tsv")
    if (cards := delimited.read(text, expected=is_table)) is not None:
        return cards
    if is_markdown:
        from bot.notes.formats import markdown

        return layouts.recognise(markdown.lines(text))
    found = list(layouts.recognise(plain.lines(text)))
    if is_table and not any(isinstance(item, Entry) and item.askable for item in found):
        raise UnreadableError("its rows do not have two columns, one for the front and one for the back.")
    return found


def _is_markdown(text: str) -> bool:
    """One `# comment` among many lines is not enough."""
    marks = len(_MARKDOWN.findall(text))
    return bool(_MARKDOWN.match(text.lstrip())) or marks >= max(2, 0.03 * text.count("\n"))


def _storable(found: Found) -> Found:
    if isinstance(found, Omission):
        return replace(found, what=_UNSTORABLE.sub("", found.what))
    if max(len(found.front), len(found.back)) > limits.MAX_SIDE:
        return _storable(Omission(found.front[:200], Reason.TOO_LONG, found.place))
    texts = {name: value for name, value in vars(found).items() if isinstance(value, str)}
    if _UNSTORABLE.search("".join(texts.values())):
        cleaned: Entry = replace(found, **{name: _UNSTORABLE.sub("", value) for name, value in texts.items()})  # type: ignore[arg-type]
        return own.complete(cleaned)
    return found


def _why_empty(omissions: tuple[Omission, ...]) -> str:
    reasons = list(dict.fromkeys(omission.reason for omission in omissions))
    if reasons == [Reason.NO_TEXT]:
        return "it has no text layer, as if scanned. Run it through OCR first."
    if not reasons:
        return "it holds no text to make cards from."
    causes = "; ".join(reason.value for reason in reasons)
    return f"it holds no complete card ({len(omissions):,} left out: {causes})."
