"""Rows and columns to cards: finds the header, and which columns are the front and the back."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.notes import banks, choices, cloze
from bot.notes.cues import ends_as_question
from bot.notes.headers import Row, cell, details, find, name
from bot.notes.lines import Line, Style, join, labelled_cells, table
from bot.notes.reading import Found, Omission, Reason
from bot.notes.sides import card
from bot.notes.vocabulary import (
    BACK_HEADERS,
    EXPLANATION_HEADERS,
    FRONT_HEADERS,
    LABEL_HEADERS,
    OTHER_HEADERS,
    PLAIN_HEADERS,
    SECTION_HEADERS,
)

_NOT_WORDS = re.compile(r"[\d\s.,:/#+TZ-]*|https?://\S+|[0-9a-f-]{16,}")
_HEADER_DEPTH = 12
_SAMPLE = 500


@dataclass(frozen=True)
class Columns:
    """Which column holds what."""

    front: int
    back: int
    details: dict[str, int] = field(default_factory=dict)  # Other fields of an `Entry`.
    facts: tuple[tuple[str, int], ...] = ()  # Headed columns that together make the back.
    explanation: int | None = None

    @property
    def used(self) -> set[int | None]:
        """Every column that the cards take something from."""
        return {self.front, self.back, self.explanation, *self.details.values(), *(i for _, i in self.facts)}


def columns_by_name(row: Row) -> Columns | None:
    """The columns of a header that names both sides."""
    names = [name(text) for text in row]
    front, back = find(names, FRONT_HEADERS), find(names, BACK_HEADERS)
    if front is None or back is None:
        return None
    explanation = find(names, EXPLANATION_HEADERS)
    return Columns(front, back, details(names), explanation=None if explanation == back else explanation)


def is_header(row: Row) -> bool:
    """Whether a row is made of the words that people head columns with."""
    names = [each for text in row if (each := name(text))]
    known = sum(
        each in OTHER_HEADERS
        or each in PLAIN_HEADERS
        or find([each], [*FRONT_HEADERS, *BACK_HEADERS, *SECTION_HEADERS]) is not None
        for each in names
    )
    return _names_sides(row) or (known >= 2 and 2 * known >= len(names))


def _names_sides(row: Row) -> bool:
    return bool(columns_by_name(row) or banks.columns_by_name(row))


def of_lines(rows: Sequence[Sequence[Sequence[Line]]], *, headed: bool = False) -> list[Line]:
    """A document's table as lines. Two columns have no header unless the first row looks like one."""
    texts = [[join(cell) for cell in row] for row in rows]
    is_bold = [all(line.style is Style.BOLD for cell in row for line in cell) for row in rows[:2]]
    has_figures = [any(map(str.isdigit, "".join(row))) for row in texts[:2]]
    stands_out = is_bold == [True, False] or has_figures == [False, True]
    return table(texts, headed=headed or stands_out or len(texts[0]) > 2 or is_header(texts[0]))


def read(
    rows: Sequence[Row], *, sheet: str = "", header: int | None = None, clean: Callable[[str], str] = str
) -> Iterator[Found]:
    """The cards of a table. `header` is a row that looks like one, and `clean` makes a cell plain text."""
    filled = [index for index, row in enumerate(rows) if any(cell.strip() for cell in row)]
    wide = [index for index in filled[:_HEADER_DEPTH] if sum(bool(cell.strip()) for cell in rows[index]) > 1]
    named = _header(rows, wide, header)
    first = named + 1 if named is not None else wide[0] if wide else 0
    body = [index for index in filled if index >= first]
    headers = rows[named] if named is not None else []
    for index in filled:
        if index < first and index != named:
            text = " ".join(filter(None, rows[index]))
            yield Omission(text, Reason.NO_ANSWER if ends_as_question(text) else Reason.PREAMBLE)
    cells = [[clean(text) for text in rows[index]] for index in body if rows[index] != headers]
    columns = _columns(cells[:_SAMPLE], headers)
    if columns is None:
        for row in cells:
            text = " ".join(filter(None, row))
            yield from cloze.cards(text) or [Omission(text, Reason.NO_ANSWER, sheet)]
        return
    if isinstance(columns, banks.Columns):
        if (
            not headers
            and len(cells) > 3
            and not banks.columns_by_content(cells[:1])
            and not ends_as_question(cells[0][columns.question])
        ):
            yield Omission(" ".join(cells.pop(0)), Reason.PREAMBLE, sheet)
        yield from (found for row in banks.read(cells, columns, sheet) for found in row)
    else:
        yield from (found for row in cells for found in _cards(row, columns, sheet))
    for index in sorted(set(range(max(map(len, cells), default=0))) - columns.used):
        values = [value for row in cells if (value := cell(row, index).strip())]
        if not all(map(_NOT_WORDS.fullmatch, values)):
            label = cell(headers, index) or f"Column {index + 1}"
            yield Omission(f"{label}: {'; '.join(dict.fromkeys(values))}", Reason.COLUMN, sheet)


def _columns(rows: Sequence[Row], headers: Row) -> Columns | banks.Columns | None:
    if bank := banks.columns_by_name(headers):
        return bank
    named, bank = columns_by_name(headers), banks.columns_by_content(rows)
    return bank if bank and (named is None or named.back == bank.key) else named or _guess(rows, headers)


def _header(rows: Sequence[Row], wide: list[int], styled: int | None) -> int | None:
    """Which of the first rows is the header. Below others like it, "mot, word" is only vocabulary."""
    widths = [sum(bool(cell.strip()) for cell in rows[index]) for index in wide]
    unlike = (
        index for n, index in enumerate(wide[:5]) if widths[n] not in widths[:n] and is_header(rows[index])
    )
    if (
        styled is None
        and len(wide) > 2
        and _heads_figures(rows[wide[0]], [rows[index] for index in wide[1:]])
    ):
        styled = wide[0]
    return next((index for index in wide if _names_sides(rows[index])), next(unlike, styled))


def _heads_figures(row: Row, below: Sequence[Row]) -> bool:
    """Whether a word such as "Date" stands over a column of numbers."""
    named = (index for index, text in enumerate(row) if name(text) in (*OTHER_HEADERS, "year", "value"))
    return any(all(_NOT_WORDS.fullmatch(cell(other, index)) for other in below) for index in named)


def _cards(row: Row, columns: Columns, place: str) -> list[Found]:
    front, back = cell(row, columns.front), cell(row, columns.back)
    if columns.facts:
        back = labelled_cells(((header, cell(row, index)) for header, index in columns.facts), "\n")
    more = {"place": place, **{field: cell(row, index).strip() for field, index in columns.details.items()}}
    if gapped := cloze.cards(front, **more):
        return [*gapped[:-1], *choices.explained(gapped[-1], back)]
    explanation = cell(row, columns.explanation)
    return (
        choices.explained(card(front, back, **more), explanation)
        if (front + back + explanation).strip()
        else []
    )


def _guess(rows: Sequence[Row], headers: Row) -> Columns | None:
    """Take the columns that differ from row to row, passing over counters, dates and categories."""
    names = [name(header) for header in headers]
    values = [
        [text for row in rows if (text := cell(row, i).strip())]
        for i in range(max(map(len, rows), default=0))
    ]
    fullest = max(map(len, values), default=0)
    used = [i for i, column in enumerate(values) if column and len(column) >= 0.3 * fullest]
    content = [
        i
        for i in used
        if cell(names, i) not in (*OTHER_HEADERS, *SECTION_HEADERS) and not _is_counter(values[i])
    ]
    varied = [i for i in content if len(set(values[i])) > 0.6 * len(values[i])]
    worded = [
        i for i in varied if sum(not _NOT_WORDS.fullmatch(cell) for cell in values[i]) >= len(values[i]) / 2
    ]
    # A column that is headed as a topic or a hint is no answer.
    unnamed = [i for i in used if cell(names, i) not in (*LABEL_HEADERS, *SECTION_HEADERS)]
    choice = next((option for option in (worded, varied, content, unnamed) if len(option) >= 2), None)
    if choice is None:
        return None
    asking = [i for i in choice if sum(map(ends_as_question, values[i])) > len(values[i]) / 2]
    front = next(i for i in (find(names, FRONT_HEADERS), *asking, *choice) if i is not None)
    others = [i for i in choice if i != front]
    back = next(
        i for i in (find(names, BACK_HEADERS), *(i for i in others if i > front), *others) if i is not None
    )
    facts = tuple((cell(headers, i), i) for i in content if i != front and cell(headers, i))
    return Columns(
        front, back, details(names), facts if len(facts) > 1 and find(names, BACK_HEADERS) is None else ()
    )


def _is_counter(column: list[str]) -> bool:
    numbers = [int(cell) for cell in column if cell.isdecimal() and len(cell) < 10]
    return len(numbers) == len(column) > 1 and sorted(numbers) == list(
        range(min(numbers), min(numbers) + len(numbers))
    )
