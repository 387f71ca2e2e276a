"""Jupyter notebooks, as one Markdown document with their code and its output in it."""

import json
import re
from collections.abc import Iterator
from typing import Any

import nbformat

from bot.notes.cues import is_question
from bot.notes.reading import UnreadableError

_PICTURES = ("image/png", "image/jpeg", "image/gif")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


def to_markdown(text: str) -> str:
    """Every cell in order. Code that follows a finished answer is no part of it, and goes to the end."""
    try:
        saved = {"metadata": {}, **json.loads(text)}
        saved["cells"] = [{"metadata": {}, **cell} for cell in saved.get("cells", [])]
        notebook = nbformat.convert(nbformat.versions[saved.get("nbformat", 4)].to_notebook_json(saved), 4)
    except (ValueError, KeyError, AttributeError) as error:
        raise UnreadableError("it is a Jupyter notebook, but a damaged one. Save it again.") from error
    blocks: list[str] = []
    later: list[str] = []
    is_answered = False
    for cell in notebook.cells:
        is_code = cell.cell_type == "code"
        (later if is_code and is_answered else blocks).extend(filter(None, _blocks(cell)))
        if not is_code:
            *above, last = cell.source.strip().split("\n")
            is_open = last.endswith((":", "?")) or last.startswith("#")
            is_answered = not is_open and any(is_question(row.strip("#* ")) for row in above)
    return "\n\n".join([*blocks, *(["# Code", *later] if later else [])])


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
