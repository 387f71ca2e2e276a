"""The form that every document is read into, and that the layouts recognise."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

PICTURE = "[picture]"  # Stands where the file had one.
_PICTURES = re.compile(rf"{re.escape(PICTURE)}|[\U00100000-\U0010fffd]")
BULLET = re.compile(r"\s*(?:[-*+–]\s+|[•◦▪▫‣●○■□·➢►✓]\s*)")
NUMBERING = re.compile(r"\s*(?:\(?\d{1,5}[.)]\s+|\d{1,5}(?:[.)](?=[^\W\d])|、))")


class Style(Enum):
    """What a line looks like."""

    TEXT = auto()
    HEADING = auto()
    BOLD = auto()  # Bold from end to end.
    CODE = auto()
    ROW = auto()  # Of a table.
    RULE = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """A line of plain text, with its bullet and indentation, and what its formatting said about it."""

    text: str
    style: Style = Style.TEXT
    level: int = 0  # Of a heading, 1 being the highest.
    gap: bool = False  # It starts a paragraph.
    place: str = ""
    marked: tuple[str, ...] = ()  # Its bold or highlighted phrases.
    cells: tuple[tuple[str, str], ...] = ()  # A row's headers and values.

    @property
    def is_item(self) -> bool:
        """Whether it starts with a bullet."""
        return bool(BULLET.match(self.text))

    @property
    def is_picture(self) -> bool:
        """Whether it holds pictures and no text."""
        return (
            bool(self.text) and not without_pictures(self.bare).strip() and bool(_PICTURES.search(self.text))
        )

    @property
    def indent(self) -> int:
        """How far it is indented."""
        return len(self.text) - len(self.text.lstrip())

    @property
    def bare(self) -> str:
        """Its text without a bullet or list number."""
        marker = BULLET.match(self.text) or NUMBERING.match(self.text)
        return self.text[marker.end() if marker else 0 :].strip()


def without_pictures(text: str) -> str:
    """A text without the marks that stand for its pictures."""
    return _PICTURES.sub("", text)


def join(lines: Iterable[Line]) -> str:
    """The lines as one text, with an empty line between paragraphs."""
    kept = [line for line in lines if line.style is not Style.RULE]
    margin = min((line.indent for line in kept if line.text.strip()), default=0)
    return "".join(("\n\n" if line.gap else "\n") + line.text[margin:] for line in kept).strip()


def paragraphs(lines: Sequence[Line]) -> list[range]:
    """Where each paragraph lies."""
    starts = [index for index, line in enumerate(lines) if line.gap or not index]
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False)]


def table(rows: Sequence[Sequence[str]], place: str = "", *, headed: bool = True) -> list[Line]:
    """A table's rows as lines, each of which repeats the headers so that it can be quoted alone."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows if any(cell.strip() for cell in row)]
    headers = rows.pop(0) if headed and len(rows) > 1 else []
    lines: list[Line] = []
    for row in rows:
        cells = tuple(zip([*headers, *[""] * len(row)], row, strict=False))
        lines.append(Line(labelled_cells(cells, "; "), Style.ROW, gap=not lines, place=place, cells=cells))
    return lines


def labelled_cells(cells: Iterable[tuple[str, str]], separator: str) -> str:
    """Values after their headers."""
    return separator.join(f"{header}: {value}" if header else value for header, value in cells if value)


def from_runs(
    runs: Iterable[tuple[str, bool]], *, margin: str = "", gap: bool = False, place: str = ""
) -> list[Line]:
    """A paragraph's lines, from its stretches of text and whether each is bold. `margin` is its bullet."""
    rows: list[list[tuple[str, bool]]] = [[]]
    for text, bold in runs:
        first, *rest = text.split("\n")
        rows[-1].append((first, bold))
        rows.extend([(part, bold)] for part in rest)
    lines: list[Line] = []
    for row in rows:
        text = "".join(part for part, _ in row).replace("\xa0", " ").rstrip()
        if not text:
            gap = gap or bool(lines)
            continue
        marked = tuple(
            phrase
            for bold, same in groupby(row, key=lambda run: run[1])
            if bold and (phrase := "".join(part for part, _ in same).strip())
        )
        whole = bool(marked) and not any(c.isalpha() for part, bold in row if not bold for c in part)
        lines.append(
            Line(margin + text, Style.BOLD if whole else Style.TEXT, gap=gap, place=place, marked=marked)
        )
        margin, gap = " " * len(margin), False
    return lines
