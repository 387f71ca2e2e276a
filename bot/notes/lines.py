"""The form that every document is read into, and that the layouts recognise."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bot.notes.maths.linear import scripted
from bot.notes.reading import Reason

PICTURE = "\ufffc"  # Stands where the file had a picture that was not kept.
FIRST_MARK = 0x100000  # Each one that was kept has a private character of its own, from here up.
MARK = re.compile("[\ufffc\U00100000-\U0010fffd]")
LOST = "\ufff9"  # Stands for text that could not be read. No card is made across it.
BULLET = re.compile(r"\s*(?:[-*+–]\s+|[•◦▪▫‣●○■□·➢►✓]\s*)")
NUMBERING = re.compile(r"\s*(?:\(?\d{1,5}[.)]\s+|\d{1,5}(?:[.)](?=[^\W\d])|、))")
_LABEL = re.compile(
    r"(?:[A-Z][a-z]+\.? )?[(\[]?(?:[A-Z]?\d{1,3}(?:\.\d+)*[a-z]?|[ivx]{1,4})[)\]]?[.:]?"
)  # Theorem 2.1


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
    level: int = 0  # Of a heading, 1 being the highest. A rule of dashes has 0, and any other 1.
    gap: bool = False  # It starts a paragraph.
    place: str = ""
    marked: tuple[str, ...] = ()  # Its bold or highlighted phrases.
    highlights: tuple[str, ...] = ()  # Those that are highlighted, which may be the gaps of a cloze.
    cells: tuple[tuple[str, str], ...] = ()  # A row's headers and values.
    tinted: bool = False  # It ends in coloured or underlined text, as a right option often does.
    toggle: int = 0  # How many toggles, such as <details>, it lies in.
    summary: bool = False  # It is what its toggle shows when closed.
    omitted: Reason | None = None  # Why it is only for the report.

    @property
    def is_item(self) -> bool:
        """Whether it starts with a bullet."""
        return bool(BULLET.match(self.text))

    @property
    def is_picture(self) -> bool:
        """Whether it holds pictures and no text."""
        return bool(MARK.search(self.text)) and not without_pictures(self.bare).strip()

    @property
    def indent(self) -> int:
        """How far it is indented."""
        return len(self.text) - len(self.text.lstrip())

    @property
    def bare(self) -> str:
        """Its text without a bullet or list number."""
        marker = BULLET.match(self.text) or NUMBERING.match(self.text)
        return self.text[marker.end() if marker else 0 :].strip()


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    script: str = ""  # ^ if raised, _ if lowered.
    tinted: bool = False


def without_pictures(text: str) -> str:
    """A text without the marks that stand for its pictures."""
    return MARK.sub("", text)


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


def letter(number: int) -> str:
    """What a lettered list calls its item of this number."""
    return chr(ord("a") + (number - 1) % 26)


def levelled(runs: Iterable[Run]) -> list[Run]:
    """Runs with their raised and lowered text written on the line, as in 2^10."""
    groups = [
        (script, list(same)) for script, same in groupby((r for r in runs if r.text), lambda r: r.script)
    ]
    found: list[Run] = []
    for index, (script, same) in enumerate(groups):
        if script:
            before = found[-1].text if found else ""
            follows = groups[index + 1] if index + 1 < len(groups) else None
            after = follows[1][0].text if follows and not follows[0] else ""
            text = scripted(script, "".join(run.text for run in same), before, after)
            same = [same[0]._replace(text=text, script="")]
        found += same
    return found


def from_runs(runs: Iterable[Run], *, margin: str = "", gap: bool = False, place: str = "") -> list[Line]:
    """A paragraph's lines. `margin` is its bullet."""
    rows: list[list[Run]] = [[]]
    for run in levelled(runs):
        if run.text.startswith(" ") and rows[-1] and rows[-1][-1].text.endswith(" "):  # Around a deletion.
            run = run._replace(text=run.text[1:])
        first, *rest = run.text.split("\n")
        rows[-1].append(run._replace(text=first) if rest else run)
        rows.extend([run._replace(text=part)] for part in rest)
    lines: list[Line] = []
    for row in rows:
        text = "".join(run.text for run in row).replace("\xa0", " ").replace("\u200b", "").rstrip()
        if not text:
            gap = gap or bool(lines)
            continue
        marked = tuple(
            phrase
            for bold, same in groupby(row, key=lambda run: run.bold)
            if bold and (phrase := without_pictures("".join(run.text for run in same)).strip())
        )
        if (
            marked
            and text.startswith(marked[0])
            and len(text) > len(marked[0]) + 3
            and _LABEL.fullmatch(marked[0])
        ):
            marked = marked[1:] if len(marked) > 1 or not all(run.bold for run in row) else marked
        whole = bool(marked) and not any(c.isalpha() for run in row if not run.bold for c in run.text)
        tinted = next(run.tinted for run in reversed(row) if run.text.strip())
        style = Style.BOLD if whole else Style.TEXT
        lines.append(Line(margin + text, style, gap=gap, place=place, marked=marked, tinted=tinted))
        margin, gap = " " * len(margin), False
    return lines
