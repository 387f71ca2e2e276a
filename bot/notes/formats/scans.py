"""Puts the lines that OCR found on a page in reading order, as paragraphs and headings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from bot.notes.cues import is_title, length
from bot.notes.lines import BULLET, LOST, NUMBERING, Line, Style
from bot.notes.reading import Reason, ScannedLine

_COLUMN_WORDS = 4  # Text this wide on both sides of a gutter is in columns; less is a table.


def lines(scanned: Sequence[ScannedLine]) -> list[Line]:
    """A page's lines. A doubtful one is reported, and `LOST` stands in its place."""
    scanned = [line for line in scanned if line.text.strip()]
    if not scanned:
        return []
    height = median(line.bottom - line.top for line in scanned)
    found = [line for column in _columns(scanned) for line in _paragraphs(_rows(column), height)]
    return found + [Line(line.text, omitted=Reason.DOUBTFUL) for line in scanned if line.doubtful]


def _columns(scanned: list[ScannedLine]) -> list[list[ScannedLine]]:
    """What spans the page above two columns, each column, and what spans it below."""
    middle = (min(line.left for line in scanned) + max(line.right for line in scanned)) / 2
    left, right = (
        [line for line in scanned if line.right <= middle],
        [line for line in scanned if line.left >= middle],
    )
    across = [line for line in scanned if line.left < middle < line.right]
    if min(len(left), len(right)) < 3 or 5 * len(across) > len(scanned):
        return [scanned]
    if min(median(length(line.text) for line in side) for side in (left, right)) < _COLUMN_WORDS:
        return [scanned]
    top = min(line.top for line in right)
    return [
        [line for line in across if line.top < top],
        left,
        right,
        [line for line in across if line.top >= top],
    ]


def _rows(scanned: list[ScannedLine]) -> list[ScannedLine]:
    """Join what stands side by side, with a tab across a wide space."""
    rows: list[list[ScannedLine]] = []
    for line in sorted(scanned, key=lambda line: line.top + line.bottom):
        is_level = rows and (line.top + line.bottom) / 2 < rows[-1][0].bottom
        if is_level and all(
            min(line.right, o.right) - max(line.left, o.left) < line.bottom - line.top for o in rows[-1]
        ):
            rows[-1].append(line)
        else:
            rows.append([line])
    joined = []
    for row in rows:
        row.sort(key=lambda line: line.left)
        text = ""
        for before, line in zip([None, *row], row, strict=False):
            space = (
                ""
                if before is None
                else "\t"
                if line.left - before.right > 2 * (line.bottom - line.top)
                else " "
            )
            text += space + (LOST if line.doubtful else line.text.strip())
        joined.append(replace(row[0], text=text, right=row[-1].right))
    return joined


def _paragraphs(rows: list[ScannedLine], height: float) -> list[Line]:
    steps = sorted(below.top - above.top for above, below in pairwise(rows))
    step = min(steps[len(steps) // 4], 1.8 * height) if steps else height
    edge = max((row.right for row in rows), default=0)
    found: list[Line] = []
    for above, row in zip([None, *rows], rows, strict=False):
        gap = above is None or row.top - above.top > 1.4 * step
        if row.bottom - row.top > 1.45 * height and is_title(row.text) and row.text[0].isupper():
            found.append(Line(row.text, Style.HEADING, 2, gap=True))
        elif above and not gap and found[-1].style is Style.TEXT and _wraps(above, row, edge):
            is_broken = above.text.endswith("-") and row.text[0].islower()
            found[-1] = replace(
                found[-1],
                text=found[-1].text[:-1] + row.text if is_broken else f"{found[-1].text} {row.text}",
            )
        else:
            found.append(Line(row.text, gap=gap))
    return found


def _wraps(above: ScannedLine, row: ScannedLine, edge: float) -> bool:
    """Whether a row goes on from the one above, which had no room for its first word."""
    if (
        BULLET.match(row.text)
        or NUMBERING.match(row.text)
        or "\t" in above.text + row.text
        or ":" in row.text[:25]
        or row.text[1:2] in ")."
    ):
        return False
    word = (row.right - row.left) * (len(row.text.split()[0]) + 2) / len(row.text)
    return (
        above.right + word > edge and length(above.text) > 4 and not above.text.endswith(("?", ":", ".", "!"))
    )
