"""Excel workbooks: every visible sheet is a table of cards."""

import io
import re
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText

from bot.notes import limits, tables
from bot.notes.formats import cell_formats, html
from bot.notes.lines import Run, levelled
from bot.notes.media import Gallery
from bot.notes.reading import Found

_SCRIPTS = {"superscript": "^", "subscript": "_"}


def read(data: bytes, gallery: Gallery) -> Iterator[Found]:
    """The cards of every sheet. A formula gives the value that was last computed for it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About styles and extensions, which hold no notes.
        book = load_workbook(
            io.BytesIO(data), read_only=not _has_inline_styles(data), data_only=True, rich_text=True
        )
        sheets = [(sheet.title, *_rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    used = [(title, rows, header) for title, rows, header in sheets if rows]
    for title, rows, header in used:
        yield from tables.read(
            rows,
            sheet=title if len(used) > 1 else "",
            header=header,
            clean=partial(html.cell_text, gallery=gallery),
        )


def _has_inline_styles(data: bytes) -> bool:
    """openpyxl's streaming reader drops the styles within a cell unless its text is a shared string."""
    with ZipFile(io.BytesIO(data)) as package:
        return any(
            b"<rPr" in package.read(name) for name in package.namelist() if name.startswith("xl/worksheets/")
        )


def _rows(sheet: Any) -> tuple[list[list[str]], int | None]:
    """A sheet's filled rows, and which of them is set in bold as a header."""
    if sheet.parent.read_only:
        sheet.reset_dimensions()  # Some programs declare them wrongly.
    rows: list[list[str]] = []
    bold: list[tuple[int, bool]] = []
    for number, cells in enumerate(
        sheet.iter_rows(max_col=None if sheet.parent.read_only else min(sheet.max_column, limits.MAX_COLUMNS))
    ):
        limits.check_count(number, limits.MAX_ROWS, "rows")
        row = [_text(cell) for cell in cells[: limits.MAX_COLUMNS]]
        if (
            len(bold) < 2
            and len(filled := [cell for cell, text in zip(cells, row, strict=False) if text]) > 1
        ):
            bold.append((len(rows), all(cell.font and cell.font.b for cell in filled)))
        if any(row):
            rows.append(row)
            limits.check_count(len(rows), limits.MAX_CARDS + 100, "rows")
    return rows, bold[0][0] if [is_bold for _, is_bold in bold] == [True, False] else None


def _text(cell: Any) -> str:
    """A cell as the spreadsheet shows it, without what is struck out."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, CellRichText):
        parts = [(str(part), getattr(part, "font", cell.font)) for part in value]
        runs = (Run(text, script=_SCRIPTS.get(font.vertAlign, "")) for text, font in parts if not font.strike)
        value = "".join(run.text for run in levelled(runs))
    elif cell.font and cell.font.strike:
        return ""
    if not isinstance(value, str):
        return cell_formats.shown(value, cell.number_format or "General")
    return re.sub(r"(?:_x000D_|\r)\n?", "\n", value).strip()
