"""The characters on a PDF's pages, in the order drawn, with broken ligatures mended."""

import gzip
import io
import json
import logging
import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTImage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream, resolve1

from bot.notes import limits
from bot.notes.formats import office
from bot.notes.reading import UnreadableError

UNKNOWN = "\ufffd"
_BOLD = re.compile(r"bold|black|heavy|demi|medi|cmbx|sfbx", re.I)
_FIXED_WIDTH = re.compile(r"courier|consolas|mono|menlo|cmtt|sftt", re.I)
_SYMBOLS = re.compile(r"dingbat|wingding|msam", re.I)
_MATH = re.compile(r"math|cmmi|cmsy|cmex", re.I)
_TALL = re.compile(r"cmex|mathextension", re.I)
# TeX's fonts often leave out what their symbols mean, but always keep them in the same slots.
_TEX = (
    (
        _TALL,
        {
            "(": "\x00\x10\x12 ",
            ")": "\x01\x11\x13!",
            "[": '\x02\x14h"',
            "]": "\x03\x15i#",
            "{": "\x08\x1an(",
            "}": "\x09\x1bo)",
        },
    ),
    (_TALL, {"Σ": "PX", "Π": "QY", "∫": "RZ", "√": "pqrs", "|": "\x0c"}),
    (
        re.compile(r"cmsy|mathsymbols", re.I),
        {"′": "0", "≤": "\x14", "≥": "\x15", "≪": "\x1c", "≫": "\x1d", "‖": "k", "̸": "6"},
    ),
    (re.compile(r"cmmi|mathitalic", re.I), {"ε": "\x0f", "ℓ": "`"}),
)
_NO_OPERATOR = re.compile(rb"(?:^|\s)(?!true|false|null)[^\s/(<\[%\d.+-][^\s/(<\[]{3}")
_MANY_CURVES = 20  # Fewer are a frame or a rule; more may be handwriting.
_LIGATURES = ("ti", "tt", "ft", "tf", "tti", "fi", "fl", "ff", "ffi", "ffl", "Th")

_Shape = tuple[str, str, float]


@dataclass(slots=True)
class Glyph:
    """A character and where it stands. With no text, it is a horizontal rule."""

    text: str
    left: float
    right: float
    base: float  # Height of its baseline.
    size: float = 0
    font: str = ""
    bold: bool = False
    fixed: bool = False
    math: bool = False
    tall: bool = False  # A large bracket or operator, which hangs from its baseline.

    @property
    def shape(self) -> _Shape:
        """What tells it from another glyph that claims the same text."""
        return self.font, self.text, round((self.right - self.left) / self.size, 2)


@dataclass(frozen=True)
class Image:
    """Where a picture is drawn. One that recurs has the same `key` each time."""

    key: int | None
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True)
class Page:
    """One page's size and glyphs."""

    width: float
    height: float
    glyphs: list[Glyph]
    images: list[Image] = field(default_factory=list)
    has_drawing: bool = False
    is_damaged: bool = False


def pages(data: bytes) -> list[Page]:
    """Every page of a PDF."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # Its warnings quote the file.
    try:
        sheets = list(islice(PDFPage.get_pages(io.BytesIO(data)), limits.MAX_PAGES + 1))
    except PDFEncryptionError as error:
        raise UnreadableError("it is protected by a password. Save a copy without one.") from error
    limits.check_count(len(sheets), limits.MAX_PAGES, "pages")
    resources = PDFResourceManager()
    whole: dict[int, bool] = {}
    found = [_page(sheet, resources, whole) for sheet in sheets]
    declared = resolve1(resolve1(sheets[0].doc.catalog.get("Pages")).get("Count", 0)) if sheets else 0
    if len(found) < declared or b"%%EOF" not in data[-4096:]:
        found.append(Page(1, 1, [], is_damaged=True))
    _mend_ligatures(found)
    return found


def _page(sheet: PDFPage, resources: PDFResourceManager, whole: dict[int, bool]) -> Page:
    """pdfminer passes over a broken stream in silence, so each is checked first."""
    damaged = Page(1, 1, [], is_damaged=True)
    try:
        streams = [resolve1(content) for content in sheet.contents]
        if (
            "Contents" in sheet.attrs and not streams and resolve1(sheet.attrs["Contents"]) is None
        ) or not all(_is_whole(stream, whole) for stream in streams):
            return damaged
        device = PDFPageAggregator(resources)
        PDFPageInterpreter(resources, device).process_page(sheet)
    except MemoryError:
        raise
    except Exception:  # A broken page fails in more ways than can be listed.
        return damaged
    layout = device.get_result()
    items = list(_items(layout))
    if not items and any(_NO_OPERATOR.search(stream.get_data()) for stream in streams):
        return damaged
    images = [Image(item.stream.objid, *item.bbox) for item in items if isinstance(item, LTImage)]
    has_drawing = sum(isinstance(item, LTCurve) for item in items) > _MANY_CURVES
    return Page(layout.width, layout.height, list(_glyphs(items)), images, has_drawing)


def _is_whole(stream: Any, known: dict[int, bool]) -> bool:
    if not isinstance(stream, PDFStream):
        return False
    if id(stream) not in known:
        filters, data = stream.get_filters(), stream.get_rawdata() or b""
        if stream.decipher and stream.objid is not None:
            data = stream.decipher(stream.objid, stream.genno or 0, data, stream.attrs)
        if filters and filters[0][0] in LITERALS_FLATE_DECODE and data:
            inflater = zlib.decompressobj()
            limits.check_size(len(inflater.decompress(data, limits.MAX_UNPACKED + 1)), limits.MAX_UNPACKED)
            known[id(stream)] = inflater.eof or data.rstrip(b"\r\n").endswith(b"\0\0\xff\xff")
        else:
            known[id(stream)] = bool(filters) or b"BI" in data or bytes(16) not in data
    return known[id(stream)]


def _items(container: Any) -> Iterator[Any]:
    for item in container:
        yield from _items(item) if isinstance(item, LTFigure) else [item]


def _glyphs(items: list[Any]) -> Iterator[Glyph]:
    for item in items:
        if (
            isinstance(item, LTChar)
            and item.upright
            and item.size > 1
            and abs(item.matrix[1]) < abs(item.matrix[0]) / 10
        ):
            font = str(item.fontname)
            if text := _text(item.get_text(), font):
                yield Glyph(text, item.x0, item.x1, item.matrix[5], item.size, font, *_traits(font))
        elif isinstance(item, LTCurve) and item.height < 1.5 < item.width:
            yield Glyph("", item.x0, item.x1, item.y0)


@cache
def _traits(font: str) -> tuple[bool, ...]:
    return tuple(bool(trait.search(font)) for trait in (_BOLD, _FIXED_WIDTH, _MATH, _TALL))


@cache
def _text(raw: str, font: str) -> str:
    slot = chr(int(code[1])) if (code := re.fullmatch(r"\(cid:(\d{1,3})\)", raw)) else raw
    symbols = (
        symbol for fonts, slots in _TEX if fonts.search(font) for symbol in slots if slot in slots[symbol]
    )
    if raw and (symbol := next(symbols, None)):
        return symbol
    if raw.isspace():
        return " "
    if "symbol" in font.lower() and "\uf020" <= raw <= "\uf0ff":
        return office.in_font(raw, "Symbol")
    if (_SYMBOLS.search(font) and raw.isascii()) or "\ue000" <= raw <= "\uf8ff":
        return "•"
    if raw.startswith("(cid:"):
        return UNKNOWN
    if raw and not raw.strip("-\xad\u2010"):
        return "-"
    return unicodedata.normalize("NFKC", raw) if "\ufb00" <= raw <= "\ufb06" else raw


def _mend_ligatures(found: list[Page]) -> None:
    """Office on a Mac gives "ti" the code of some other character. Try each ligature in its place."""
    words = [word for page in found for word in _words(page.glyphs)]
    widths: dict[tuple[str, str], Counter[_Shape]] = defaultdict(Counter)
    suspects: set[_Shape] = set()
    for word in words:
        for index, glyph in enumerate(word):
            if glyph.math:
                continue
            if glyph.text.islower():
                widths[glyph.font, glyph.text][glyph.shape] += 1
            elif (
                0 < index < len(word) - 1
                and word[index - 1].text.isalpha()
                and word[index + 1].text.islower()
            ):
                suspects.add(glyph.shape)
    for shapes in widths.values():
        usual = shapes.most_common(1)[0][0]
        suspects.update(shape for shape in shapes if abs(shape[2] - usual[2]) > 0.04)
    holding = defaultdict(list)
    for word in words if suspects else ():
        for shape in suspects.intersection(glyph.shape for glyph in word):
            holding[shape].append(word)
    for shape, its_words in holding.items():
        known = {text: _known(its_words[:50], shape, text) for text in (shape[1], *_LIGATURES)}
        best = max(known, key=known.__getitem__)
        if 2 * known[best] >= len(its_words[:50]) and known[best] > 2 * known[shape[1]]:
            for glyph in (glyph for word in its_words for glyph in word if glyph.shape == shape):
                glyph.text = best


def _words(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    word: list[Glyph] = []
    for glyph in glyphs:
        if word and (glyph.text in " " or abs(glyph.left - word[-1].right) > 0.15 * glyph.size):
            yield word
            word = []
        if glyph.text not in " ":
            word.append(glyph)
    yield word


def _known(words: list[list[Glyph]], shape: _Shape, text: str) -> int:
    spelled = ("".join(text if glyph.shape == shape else glyph.text for glyph in word) for word in words)
    return sum(len(word) > 3 and word.lower().strip('.,:;?!()“”"') in english() for word in spelled)


@cache
def english() -> frozenset[str]:
    """English words, from spaCy's table of lemmas."""
    from spacy_lookups_data import en

    lemmas = json.loads(gzip.decompress(en["lemma_lookup"].with_suffix(".json.gz").read_bytes()))
    return frozenset((*lemmas, *lemmas.values()))
