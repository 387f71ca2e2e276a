"""PDF documents and slides with a text layer, or with what OCR found in its place."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from bot.notes import layouts, tables
from bot.notes import lines as form
from bot.notes.cues import ends_as_question, is_title, length
from bot.notes.formats import pdf_blocks, pdf_formulae, pdf_glyphs, pdf_pictures, scans
from bot.notes.formats.pdf_blocks import Block
from bot.notes.formats.pdf_glyphs import UNKNOWN, Page
from bot.notes.lines import LOST, Line, Run, Style
from bot.notes.media import Gallery
from bot.notes.reading import Found, Omission, Reason, Recognised, Scan

_PAGE_NUMBER = re.compile(
    r"[-–\s]*(?:page |p\. ?|slide )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d{1,4})?[-–\s]*", re.I
)
_OPTION = re.compile(r"\(?[Aa][.)] ")
_MARGIN = 0.085  # Of a page's height: where running heads are.
_WIDE_MARGIN = 0.16  # Where a page's number may be.


@dataclass(frozen=True)
class _Type:
    """How a document is set."""

    body: float  # The size of most of its text.
    headings: list[float]  # Larger sizes, the largest first.
    all_bold: bool
    all_fixed: bool
    is_slides: bool


def read(data: bytes, gallery: Gallery, recognised: Recognised) -> Iterator[Found | Scan]:
    """A PDF's cards and sections. Pages that are damaged or have no text are reported."""
    pages = pdf_glyphs.pages(data)
    blocks = _without_furniture(
        pages, [pdf_blocks.blocks(page.glyphs) if _has_text(page) else [] for page in pages]
    )
    setting = _type(pages, blocks)
    pictures = pdf_pictures.marks(data, pages, gallery)
    lines: list[Line] = []
    unread: list[Line] = []
    for number, (page, own) in enumerate(zip(pages, blocks, strict=True), 1):
        place = f"{'slide' if setting.is_slides else 'page'} {number}"
        is_scan = pdf_pictures.is_scan(page, has_text=bool(own))
        if page.is_damaged:
            yield Omission(place, Reason.DAMAGED)
            found = [Line(LOST)] if lines and not lines[-1].text.endswith((".", "!")) else []
        elif is_scan and recognised.get(number):
            found = scans.lines(recognised[number])
        else:
            if is_scan and number not in recognised:
                yield Scan(number)
            elif not own:
                yield Omission(f"page {number}", Reason.NO_TEXT)
            own, formulae = pdf_formulae.without_scrambled(own)
            unread += (Line(text, place=place, omitted=Reason.FORMULA) for text in formulae)
            found = (
                list(_lines(page, pdf_pictures.among(own, pictures.get(number, [])), setting)) if own else []
            )
        found = [replace(line, place=place) for line in found]
        if lines and found and not setting.is_slides and _runs_on(lines[-1], found[0]):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {found.pop(0).text}")
        lines += found
    lines = lines if setting.is_slides or not lines else _without_empty_headings(_without_byline(lines))
    yield from layouts.recognise(lines + unread, layouts.PROJECTED if setting.is_slides else layouts.WRITTEN)


def _has_text(page: Page) -> bool:
    """Not so if its fonts do not say what their glyphs mean."""
    return 2 * sum(glyph.text == UNKNOWN for glyph in page.glyphs) < len(page.glyphs)


def _without_furniture(pages: list[Page], blocks: list[list[Block]]) -> list[list[Block]]:
    """Drop page numbers, and what is repeated in the margins of several pages."""
    body = _body_size(blocks)

    def edge(page: Page, block: Block) -> float:
        return min(block.bottom, page.height - block.top) / page.height

    def running(page: Page, block: Block) -> tuple[str, int] | None:
        if edge(page, block) > _WIDE_MARGIN or block.size > 1.3 * body:
            return None
        text = re.sub(r"\d+", "#", block.text) if edge(page, block) < _MARGIN else block.text
        return text, round(block.top / 4)

    counts: Counter[tuple[str, int] | None] = Counter(
        key for page, own in zip(pages, blocks, strict=True) for key in {running(page, b) for b in own} if key
    )

    def is_furniture(page: Page, block: Block, own: list[Block]) -> bool:
        in_margin = edge(page, block) < _MARGIN
        is_lowest = edge(page, block) < _WIDE_MARGIN and block.top <= min(other.bottom for other in own)
        repeats = counts[running(page, block)] >= (
            max(2, min(3, len(pages) / 2)) if in_margin else max(3, 0.6 * len(pages))
        )
        is_number = _PAGE_NUMBER.fullmatch(block.text) and not (
            block.text.isalpha() and page.width > page.height
        )
        return repeats or bool((in_margin or is_lowest) and is_number)

    return [
        [block for block in own if not is_furniture(page, block, own)]
        for page, own in zip(pages, blocks, strict=True)
    ]


def _body_size(blocks: list[list[Block]]) -> float:
    sizes: Counter[float] = Counter()
    for block in (block for own in blocks for block in own):
        sizes[block.size] += len(block.glyphs)
    return sizes.most_common(1)[0][0] if sizes else 0


def _type(pages: list[Page], blocks: list[list[Block]]) -> _Type:
    every = [block for own in blocks for block in own]
    body = _body_size(blocks)
    glyphs = [glyph for block in every for glyph in block.glyphs]
    bold, fixed = sum(glyph.bold for glyph in glyphs), sum(glyph.fixed for glyph in glyphs)
    headings = sorted({round(block.size) for block in every if block.size > 1.08 * body}, reverse=True)
    is_slides = any(
        page.width > page.height and page.height < 42 * body for page in [p for p in pages if p.glyphs][:1]
    )
    return _Type(body, list(headings), bold > 0.7 * len(glyphs), fixed > 0.7 * len(glyphs), is_slides)


def _lines(page: Page, blocks: list[Block], setting: _Type) -> Iterator[Line]:
    if setting.is_slides and (title := _slide_title(page, blocks, setting)):
        yield Line(title.text, Style.HEADING, 2, gap=True)
        blocks = [block for block in blocks if block is not title]
    above = None
    lefts: list[float] = []  # Of the bullets that are open.
    for width, same in groupby(_rows(blocks), key=len):
        rows = list(same)
        if (
            width > 1
            and len(rows) > 1
            and not _OPTION.match(rows[0][0].text)
            and not any(block.text.endswith(":") for block in rows[0] + rows[1][1:])
        ):
            yield from tables.of_lines(
                [[_paragraph(block, setting, gap=False) for block in row] for row in rows]
            )
            continue
        for row in rows:
            block = row[0]
            for cell in row[1:]:
                block = replace(
                    block, glyphs=[*block.glyphs, replace(cell.glyphs[0], text="  "), *cell.glyphs]
                )
            gap = above is None or not 0 < above.bottom - block.top < 1.65 * block.size
            lefts = (
                [*(left for left in lefts if left < block.left - block.size / 2), block.left]
                if Line(block.text).is_item
                else []
            )
            margin = "  " * (len(lefts) - 1)
            yield from (len(row) == 1 and _heading(block, setting)) or _paragraph(
                block, setting, gap=gap, margin=margin
            )
            above = block


def _slide_title(page: Page, blocks: list[Block], setting: _Type) -> Block | None:
    high = [block for block in blocks if block.top > 0.7 * page.height and any(map(str.isalpha, block.text))]
    best = max(high, key=lambda block: (round(block.size), block.top), default=None)
    stands_out = best and best.size > 1.08 * setting.body and length(best.text) <= 25
    return best if best and (stands_out or is_title(best.text, 12)) else None


def _rows(blocks: list[Block]) -> list[list[Block]]:
    """Blocks that stand side by side."""
    rows: list[list[Block]] = []
    for block in blocks:
        if rows and _is_next_cell(rows[-1][-1], block):
            rows[-1].append(block)
        else:
            rows.append([block])
    return rows


def _is_next_cell(last: Block, block: Block) -> bool:
    is_level = max(last.bottom, block.bottom) - min(last.top, block.top) < 0.7 * block.size
    return is_level and block.left > last.widest and length(last.text) < 60


def _heading(block: Block, setting: _Type) -> list[Line]:
    text = block.text
    is_named = (is_title(text, 16) or ends_as_question(text)) and re.search(r"[^\W\d]{2}", text)
    if setting.is_slides or not is_named or block.size <= 1.08 * setting.body:
        return []
    return [Line(text, Style.HEADING, min(setting.headings.index(round(block.size)) + 1, 6), gap=True)]


def _paragraph(block: Block, setting: _Type, *, gap: bool, margin: str = "") -> list[Line]:
    if block.fixed and not setting.all_fixed:
        return [Line(block.text, Style.CODE, gap=gap)]
    return form.from_runs(
        [Run(text, bold and not setting.all_bold) for text, bold in block.runs()], margin=margin, gap=gap
    )


def _runs_on(last: Line, first: Line) -> bool:
    """Whether a page's last sentence is finished on the next."""
    is_open = (
        last.style is first.style is Style.TEXT and is_title(last.text[-1]) and last.text[-1] not in "?:"
    )
    return is_open and first.text[0].islower() and length(last.text) > 6


def _without_byline(lines: list[Line]) -> list[Line]:
    """The author and date under a title are large too, but share their size with no heading."""
    top = next((index for index, line in enumerate(lines) if line.style is not Style.HEADING), 0)
    levels = {line.level for line in lines[max(top - 1, 0) :]}
    return [
        replace(line, omitted=Reason.PREAMBLE) if 0 < index < top and line.level not in levels else line
        for index, line in enumerate(lines)
    ]


def _without_empty_headings(lines: list[Line]) -> list[Line]:
    """Large text that heads nothing is only text."""

    def is_empty(line: Line, below: Line | None) -> bool:
        has_nothing = below is None or (below.style is Style.HEADING and below.level <= line.level)
        return line.style is Style.HEADING and has_nothing and not ends_as_question(line.text)

    return [
        replace(line, style=Style.TEXT, level=0) if is_empty(line, below) else line
        for line, below in zip(lines, [*lines[1:], None], strict=True)
    ]
