"""Jupyter notebooks, as one Markdown document with their code and its output in it."""

import re
from collections.abc import Iterator
from typing import Any

import nbformat
from nbformat.reader import reads

from bot.notes.reading import UnreadableError

_PICTURES = ("image/png", "image/jpeg", "image/gif")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def to_markdown(text: str) -> str:
    """Every cell in order."""
    try:
        notebook = nbformat.convert(reads(text), 4)
    except (ValueError, nbformat.ValidationError) as error:
        raise UnreadableError("it is a Jupyter notebook, but a damaged one. Save it again.") from error
    return "\n\n".join(block for cell in notebook.cells for block in _blocks(cell))


def _blocks(cell: Any) -> Iterator[str]:
    if cell.cell_type != "code":
        attached = {name: _address(data) for name, data in cell.get("attachments", {}).items()}
        yield re.sub(r"attachment:([^)\"'\n]+)", lambda link: attached.get(link[1]) or link[0], cell.source)
        return
    yield _fenced(cell.source)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if address := _address(data):
            yield f"![]({address})"
        else:
            yield _fenced(
                _COLOURS.sub("", output.get("text") or data.get("text/plain") or output.get("evalue") or "")
            )


def _address(data: Any) -> str:
    return next(
        (f"data:{kind};base64,{''.join(''.join(data[kind]).split())}" for kind in _PICTURES if kind in data),
        "",
    )


def _fenced(code: str) -> str:
    return f"~~~~~~\n{code}\n~~~~~~" if code.strip() else ""
