"""Numbers and tables, set narrow enough for a phone."""

import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from bot.turn.reply import Block, Kind

WIDTH = 38
MAX_ROWS = 60
_WIDEST_CELL = 18

Cell = str | float


def num(value: float) -> str:
    """A number to three decimals, or to three significant figures if it is smaller than that shows."""
    if value and not 0.1 <= abs(value) < 1e9:
        return f"{value:.3g}"
    return f"{value or 0:.3f}".rstrip("0").rstrip(".")


def term(value: float) -> str:
    """A number inside a sum or product, bracketed if it is negative."""
    return f"({num(value)})" if value < 0 else num(value)


def vec(values: Iterable[float]) -> str:
    """A list of numbers."""
    return f"[{', '.join(map(num, values))}]"


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """A dot product, written out."""
    return " + ".join(f"{term(a)}×{term(b)}" for a, b in zip(left, right, strict=True))


def plural(count: float, noun: str) -> str:
    """A count with its noun."""
    return f"{num(count)} {noun}{'' if count == 1 else 's'}"


def listing(items: Sequence[str], most: int = 30) -> str:
    """Items within a sentence."""
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def code(*lines: str) -> Block:
    """Lines of working, the long ones wrapped under themselves."""
    wrapped = (
        part
        for line in lines
        for part in textwrap.wrap(line, WIDTH, subsequent_indent="    ", break_on_hyphens=False) or [""]
    )
    return Block(Kind.CODE, "\n".join(wrapped))


def row(items: Iterable[str], between: str = " | ") -> Block:
    """Items side by side, with lines broken only between them."""
    lines = [""]
    for item in items:
        if lines[-1] and cell_len(lines[-1] + between + item) > WIDTH:
            lines.append("")
        lines[-1] += (between if lines[-1] else "") + item
    return code(*lines)


def table(header: Sequence[Cell] | None, rows: Iterable[Sequence[Cell]]) -> Block:
    """A table. One too wide is continued below, with its first column repeated."""
    body = list(rows)
    cells = [[_cell(cell) for cell in line] for line in ([header] if header else []) + body[:MAX_ROWS]]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= WIDTH else " "
    panels = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[each] + len(gap) for each in panels[-1]) + widths[column] > WIDTH:
            panels.append([0])
        panels[-1].append(column)
    text = "\n\n".join(
        "\n".join(
            gap.join(set_cell_size(line[each], widths[each]) for each in panel).rstrip() for line in cells
        )
        for panel in panels
    )
    return Block(
        Kind.CODE, text + (f"\n… and {len(body) - MAX_ROWS} more rows" if len(body) > MAX_ROWS else "")
    )


def _cell(cell: Cell) -> str:
    text = " ".join(cell.split()) if isinstance(cell, str) else num(cell)
    return text if cell_len(text) <= _WIDEST_CELL else set_cell_size(text, _WIDEST_CELL - 1) + "…"
