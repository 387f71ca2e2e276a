"""Gathers a PDF page's glyphs into lines, and the lines into paragraphs and cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from statistics import mode

from bot.notes.formats.pdf_glyphs import UNKNOWN, Glyph, english
from bot.notes.maths.linear import scripted

# Distances, as shares of the font's size.
_SPACE = 0.14
_CELL_GAP = 1.35
_LINE_STEP = 1.6
_MOST_RULES = 300  # More are a drawing.
_STARTS_ITEM = re.compile(
    r"[•◦▪■●○➢–*-] |•|\(?(?:\d{1,3}|[A-Za-z]|[IVX]+)[.)] |(?:Q|A|Question|Answer|ANSWER|Ans) ?\d* ?[:.]"
)


@dataclass
class Block:
    """Text that belongs together: a stretch of one line, and then the lines that it wraps on to."""

    glyphs: list[Glyph]
    size: float
    left: float
    right: float  # Of its last line.
    top: float  # The first baseline.
    bottom: float  # The last.
    widest: float = field(init=False)

    def __post_init__(self) -> None:
        self.widest = self.right

    @property
    def text(self) -> str:
        """Its characters."""
        return "".join(glyph.text for glyph in self.glyphs)

    @cached_property
    def bold(self) -> bool:
        """Whether its first line is bold throughout."""
        return all(glyph.bold for glyph in self.glyphs if glyph.text.isalpha())

    @cached_property
    def fixed(self) -> bool:
        """Whether its first line is set as code."""
        return all(glyph.fixed for glyph in self.glyphs if glyph.text.isalnum())

    def runs(self) -> list[tuple[str, bool]]:
        """Its stretches of text, and whether each is bold."""
        return [
            ("".join(g.text for g in same), bold) for bold, same in groupby(self.glyphs, key=lambda g: g.bold)
        ]


def blocks(glyphs: list[Glyph]) -> list[Block]:
    """A page's paragraphs and cells in the order drawn, which is nearly always the order to read."""
    pieces = [piece for run in _stretches(_with_fractions(_unstruck(glyphs))) if (piece := _block(run))]
    found: list[Block] = []
    for piece in pieces:
        above = found[-1] if found else None
        if above and _is_marker_of(above, piece):
            found[-1] = replace(
                piece, glyphs=[*above.glyphs, _space(above.glyphs[-1]), *piece.glyphs], left=above.left
            )
        elif above and _wraps(above, piece, pieces):
            _extend(above, piece)
        else:
            found.append(piece)
    return found


def _unstruck(glyphs: list[Glyph]) -> list[Glyph]:
    """Drop the text that a rule of its own length runs through."""
    rules = [glyph for glyph in glyphs if not glyph.text][:_MOST_RULES]
    rows: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs if rules else ():
        rows[round(glyph.base)] += [glyph] if glyph.text else []
    gone: set[int] = set()
    for rule in rules:
        near = (
            glyph for base in range(round(rule.base) - 12, round(rule.base)) for glyph in rows.get(base, ())
        )
        crossed = [
            g
            for g in near
            if 0.18 < (rule.base - g.base) / g.size < 0.42 and rule.left < (g.left + g.right) / 2 < rule.right
        ]
        is_fitted = crossed and sum(g.right - g.left for g in crossed) > 0.7 * (rule.right - rule.left)
        if is_fitted and not any(glyph.math or glyph.tall for glyph in crossed):
            gone.update(map(id, [rule, *crossed]))
    return [glyph for glyph in glyphs if id(glyph) not in gone]


def _with_fractions(glyphs: list[Glyph]) -> list[Glyph]:
    """Write a rule with glyphs drawn just above and then just below it as a division, on one line."""
    out: list[Glyph] = []
    position = 0
    while position < len(glyphs):
        glyph = glyphs[position]
        position += 1
        if glyph.text:
            out.append(glyph)
            continue
        start, stop = len(out), position
        while start and _is_beside(out[start - 1], glyph, 1):
            start -= 1
        while stop < len(glyphs) and _is_beside(glyphs[stop], glyph, -1):
            stop += 1
        sides = out[start:], glyphs[position:stop]
        if any(len(list(_stretches(side))) > 1 for side in sides):  # The rule of a table.
            continue
        over, under = map(_block, sides)
        if (
            over
            and under
            and max(over.right - over.left, under.right - under.left) > 0.9 * (glyph.right - glyph.left)
        ):
            text = "/".join(
                side.text if re.fullmatch(r"∂?\w+", side.text) else f"({side.text})" for side in (over, under)
            )
            size = out[start - 1].size if start else over.size
            out[start:] = [Glyph(text, glyph.left, glyph.right, glyph.base - size / 4, size)]
            position = stop
    return out


def _is_beside(glyph: Glyph, rule: Glyph, side: int) -> bool:
    within = rule.left - 1 <= glyph.left and glyph.right <= rule.right + 1
    return bool(glyph.text) and within and 0 < side * (glyph.base - rule.base) < 2 * glyph.size


def _stretches(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Cut where the text leaves its line, goes back, or leaps to another column."""
    run: list[Glyph] = []
    anchor = last = None
    for glyph in glyphs:
        if glyph.text != " ":
            if anchor and last and _leaves(anchor, last, glyph):
                yield run
                run, anchor = [], None
            if anchor and glyph.tall:
                glyph = replace(glyph, base=anchor.base, size=anchor.size)
            if anchor is None or (glyph.size >= anchor.size and glyph.text.isalnum()):
                anchor = glyph
            last = glyph
        run.append(glyph)
    yield run


def _leaves(anchor: Glyph, last: Glyph, glyph: Glyph) -> bool:
    size = max(anchor.size, glyph.size)
    step = (glyph.left - last.right) / size
    is_limit = glyph.size < 0.85 * size and (
        glyph.math or last.math or last.size == glyph.size
    )  # Above or below an operator.
    reach = 2 if glyph.tall or anchor.tall or is_limit else 0.75
    return (
        abs(glyph.base - anchor.base) > reach * size
        or step < -2 * reach - 0.5
        or (step > _CELL_GAP and not glyph.fixed)
    )


def _block(run: list[Glyph]) -> Block | None:
    visible = [glyph for glyph in run if glyph.text not in (" ", "")]
    if not visible:
        return None
    largest = max(glyph.size for glyph in visible)
    size = mode(round(glyph.size, 1) for glyph in visible if glyph.size > 0.8 * largest)
    base = mode(round(glyph.base) for glyph in visible if glyph.size > 0.8 * largest)
    out: list[Glyph] = []
    marks: list[str] = []
    last, spaced = None, False
    for glyph in run:
        if glyph.text in (" ", ""):
            spaced = True
            continue
        if last and glyph.text == last.text and abs(glyph.left - last.left) < 0.1 * size:
            continue  # Drawn twice, for a shadow or to look bold.
        shift = (glyph.base - base) / size if glyph.size < 0.85 * size and glyph.text != "′" else 0
        mark = "" if last is None else "^" if shift > 0.2 else "_" if shift < -0.08 else ""
        mark = marks[-1] if marks and glyph.text == "′" else mark
        if last and (spaced or glyph.left - last.right > (2 if shift else 1) * _SPACE * size):
            out.append(_space(last))
            marks.append(mark if mark == marks[-1] else "")
        out.append(glyph)
        marks.append(mark)
        last, spaced = glyph, False
    out = _levelled(out, marks) if any(marks) else out
    if out[0].text == UNKNOWN and len(out) > 1 and out[1].text == " ":
        out[0] = replace(out[0], text="•")
    return Block(out, size, visible[0].left, max(glyph.right for glyph in visible), base, base)


def _levelled(glyphs: list[Glyph], marks: list[str]) -> list[Glyph]:
    """Glyphs with each raised or lowered stretch as one, written on the line."""
    out: list[Glyph] = []
    position = 0
    for mark, same in groupby(marks):
        start, position = position, position + len(list(same))
        if not mark:
            out += glyphs[start:position]
            continue
        after = glyphs[position].text if position < len(glyphs) and not marks[position] else ""
        text = scripted(mark, "".join(glyph.text for glyph in glyphs[start:position]), out[-1].text, after)
        out.append(replace(glyphs[start], text=text))
    return out


def _space(after: Glyph) -> Glyph:
    return replace(after, text=" ")


def _is_marker_of(marker: Block, piece: Block) -> bool:
    """Whether a block is only the bullet or number of the next, set off by a tab."""
    beside = abs(marker.top - piece.top) < piece.size / 2 and 0 < piece.left - marker.right < 4 * piece.size
    return (
        beside
        and len(marker.glyphs) < 6
        and bool(_STARTS_ITEM.fullmatch(marker.text) or _STARTS_ITEM.fullmatch(marker.text + " "))
    )


def _wraps(above: Block, piece: Block, pieces: list[Block]) -> bool:
    """Whether a line goes on from the one above, whose column had no room for its first word."""
    size, text = above.size, piece.text
    is_below = (
        0.5 * size < above.bottom - piece.top <= _LINE_STEP * size and abs(piece.size - size) < 0.1 * size
    )
    if (
        not is_below
        or piece.left > above.right
        or piece.right < above.left
        or piece.fixed
        or above.fixed
        or _STARTS_ITEM.match(text)
    ):
        return False
    ending = above.glyphs[-1].text
    if piece.glyphs[0].bold != above.glyphs[-1].bold and (above.bold or ending in ".?:"):
        return False
    if ending == "?" and not text[0].islower():
        return False
    edge = max(other.widest for other in pieces if abs(other.left - above.left) < 3 * size or other is above)
    word = (piece.right - piece.left) * (len(text.split()[0]) + 1) / len(text)
    is_full = above.right + word > edge - size and above.right - above.left > 12 * size
    if re.match(r"[^:.]{1,40}: ", text) and not text[0].islower():
        return False
    # In a narrow box or a cell, only the words show it. A line set further in is an item of a list.
    is_item = piece.left > above.left + size and not _STARTS_ITEM.match(above.text)
    goes_on = (
        text[0].islower()
        and ending not in ".?:"
        and len(text.split()[0]) > 1
        and not (above.text.islower() and " " not in above.text)
    )
    return is_full or (goes_on and not is_item and above.right + word > piece.right)


def _is_one_word(ending: str, start: str) -> bool:
    """Whether the hyphen at a line's end only broke a word, as in oppo-site, and is not that of low-level."""
    broken = re.search(r"([^\W\d_]+)-\n([^\W\d_]+)", f"{ending}\n{start}")
    if not broken or not broken[2].islower():
        return False
    head, tail = broken[1].lower(), broken[2]
    return head + tail in english() or not {head, tail} <= english()


def _extend(above: Block, piece: Block) -> None:
    glyphs = above.glyphs
    if glyphs[-1].text != "-":
        glyphs.append(_space(glyphs[-1]))
    elif _is_one_word(above.text[-40:], piece.text[:40]):
        glyphs.pop()
    glyphs += piece.glyphs
    above.right, above.bottom, above.widest = piece.right, piece.bottom, max(above.widest, piece.right)
