"""CSV and TSV, and Anki's text exports with their `#` headers."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from html import unescape
from itertools import islice

from bot.notes import choices, cloze, limits, tables
from bot.notes.cues import length
from bot.notes.formats import html
from bot.notes.media import Gallery
from bot.notes.reading import Found, Omission, Reason, UnreadableError
from bot.notes.sides import card
from bot.turn.reply import GAP

_DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_ANKI_HEADER = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|(?:guid|notetype|deck|tags) column):(.*)\n", re.I
)
_EXCEL_HINT = re.compile(r"sep=(.)\n", re.I)
_SHOWN_CLOZE = re.compile(r'<span class="cloze" data-cloze="([^"]*)"[^<>]*>[^<>]*</span>')
_SAMPLE_ROWS = 200

csv.field_size_limit(limits.MAX_TEXT)


@dataclass(frozen=True)
class _Fit:
    """How well a delimiter cuts a text into a table."""

    delimiter: str
    headed: bool
    regular: float  # The share of rows that have the usual number of cells.
    divided: float  # The share of rows that have several.
    rows: list[list[str]]


def read(text: str, gallery: Gallery, *, expected: bool) -> list[Found] | None:
    """The cards of a table, or None if the text is not one. It is `expected` if the file's name says so."""
    text = text.lstrip("\n")
    if _ANKI_HEADER.match(text):
        return list(_anki(text, gallery))
    if hint := _EXCEL_HINT.match(text):
        return _table(text[hint.end() :], hint[1], gallery)
    fit = max(
        (_fit(text, delimiter) for delimiter in "\t;,|"),
        key=lambda fit: (fit.headed, round(fit.regular + fit.divided, 1)),
    )
    return _table(text, fit.delimiter, gallery) if _is_table(fit, text, expected=expected) else None


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter not in "\t ", strict=strict
    )


def _fit(text: str, delimiter: str) -> _Fit:
    rows = [row for row in islice(_rows(text[:500_000], delimiter), _SAMPLE_ROWS) if any(map(str.strip, row))]
    top = next((index for index, row in enumerate(rows[:5]) if len(row) > 1 and tables.is_header(row)), None)
    body = rows[top or 0 :] if top or len(rows) < 3 or len(rows[0]) > 1 else rows[1:]
    widths = Counter(len(row) for row in body if len(row) > 1)
    usual = max(widths.values(), default=0)
    return _Fit(delimiter, top is not None, usual / (len(body) or 1), widths.total() / (len(body) or 1), body)


def _is_table(fit: _Fit, text: str, *, expected: bool) -> bool:
    if fit.delimiter == "|" and re.search(r"^\s*\|?\s*:?-{3,}:?\s*\|", text, re.M):
        return False
    if fit.headed:
        return fit.divided >= 0.6
    quoted = f'{fit.delimiter}"' in text
    if expected:
        return fit.regular >= 0.9 or (fit.divided >= 0.6 and (quoted or fit.delimiter == "\t"))
    if fit.regular < 0.95 or any(not row[0] for row in fit.rows[:20]):
        return False
    # Sentences have commas too, but with a space after them.
    tight = len(re.findall(rf"{re.escape(fit.delimiter)}\S", text)) >= 0.9 * len(fit.rows)
    is_short = sum(length(row[0]) <= 30 for row in fit.rows) >= 0.9 * len(fit.rows)
    return (
        is_short
        and (fit.delimiter == "\t" or (tight and (quoted or len(fit.rows) > 2)))
        and (len(fit.rows) > 1 or len(fit.rows[0]) == 2)
    )


def _all_rows(text: str, delimiter: str) -> list[list[str]]:
    reader = _rows(text, delimiter, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(islice(reader, limits.MAX_ROWS + 1))
    except csv.Error as error:
        if delimiter == "\t":  # Quizlet quotes nothing, so a quotation mark there is only text.
            return [row.split("\t") for row in text.split("\n")]
        raise UnreadableError(
            f"row {len(rows) + 1} has a quotation mark that is not closed or not doubled."
        ) from error
    limits.check_count(len(rows), limits.MAX_ROWS, "rows")
    return rows


def _table(text: str, delimiter: str, gallery: Gallery) -> list[Found]:
    return list(
        tables.read(
            _mended(_all_rows(text, delimiter), delimiter), clean=partial(html.cell_text, gallery=gallery)
        )
    )


def _mended(rows: list[list[str]], delimiter: str) -> list[list[str]]:
    """In a table of two columns, further cells are the rest of an unquoted back with a delimiter in it."""
    header = next((row for row in rows[:5] if len(row) > 1 and tables.is_header(row)), None)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    is_pairs = len(header) == 2 if header else 2 * widths[2] >= widths.total()
    if delimiter == "\t" or not is_pairs:
        return rows
    return [[row[0], f"{delimiter} ".join(filter(None, row[1:]))] if len(row) > 2 else row for row in rows]


def _anki(text: str, gallery: Gallery) -> Iterator[Found]:
    options, position = {}, 0
    while found := _ANKI_HEADER.match(text, position):
        options[found[1].lower()], position = found[2].rstrip("\t,;") or found[2][:1], found.end()
    text, named = text[position:], options.get("separator", "tab")
    delimiter = _DELIMITERS.get(named.strip().lower(), named[:1] or "\t")
    special = {
        name.split()[0]: int(value) - 1
        for name, value in options.items()
        if name.endswith(" column") and value.strip().isdecimal()
    }
    cleaners: dict[str, Callable[[str, Gallery], str]] = {"true": html.to_text, "false": lambda text, _: text}
    clean = cleaners.get(options.get("html", "").strip().lower(), html.cell_text)
    if special and text.strip() and delimiter not in text:
        raise UnreadableError(f"its rows are not divided by the separator that its header names ({named}).")
    for row in _all_rows(text, delimiter):
        extra = {name: row[index] for name, index in special.items() if 0 <= index < len(row)}
        fields = [cell for index, cell in enumerate(row) if index not in special.values()]
        if any(map(str.strip, fields)):
            yield from _anki_cards([clean(cell, gallery) for cell in _with_gaps(fields)], extra)


def _with_gaps(fields: list[str]) -> list[str]:
    """An export of cards, unlike one of notes, has each cloze card as it is shown."""
    hidden = [unescape(answer) for answer in _SHOWN_CLOZE.findall(fields[0])]
    return [_SHOWN_CLOZE.sub(GAP, fields[0]), ", ".join(hidden)] if hidden else fields


def _anki_cards(fields: list[str], extra: dict[str, str]) -> list[Found]:
    section, guid = extra.get("deck", "").rpartition("::")[2], extra.get("guid", "")
    if gapped := cloze.cards(fields[0], section=section, foreign_id=guid):
        return [*gapped[:-1], *choices.explained(gapped[-1], "\n".join(fields[1:]))]
    back, *rest = [*filter(None, fields[1:])] or [""]
    sides = [(fields[0], back)]
    kind = extra.get("notetype", "").lower()
    if "and reversed" in kind or ("optional reversed" in kind and any(fields[2:3])):
        sides.append(sides[0][::-1])
    found = [card(*pair, section=section, foreign_id=guid and f"{guid}/{n}") for n, pair in enumerate(sides)]
    return [*found, Omission("; ".join(rest), Reason.COLUMN)] if rest and "optional" not in kind else found
