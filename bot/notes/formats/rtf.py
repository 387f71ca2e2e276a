"""Rich Text Format. striprtf gives only its text, so the styles that matter are marked in it first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from bot.notes import lines as form
from bot.notes import tables
from bot.notes.formats import office
from bot.notes.lines import Line, Run, Style
from bot.notes.media import Gallery

_TOKEN = re.compile(r"\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.S)
_PICTURE = re.compile(
    r"\{\\pict(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?[\s}]((?:[\da-fA-F]{2}\s*){16}[\da-fA-F\s]*)\}"
)
_LOOK = re.compile("\ufffa(\\d+)\ufffb")
_CELL = "\x1f"


@dataclass(frozen=True)
class _Look:
    bold: bool = False
    script: str = ""
    struck: bool = False
    tinted: bool = False
    heading: int = 0
    depth: int = 0
    in_table: bool = False


def lines(source: str, gallery: Gallery) -> list[Line]:
    """A document's lines."""
    source = re.sub(r"\{\\nonshppict", r"{\\*\\nonshppict", source).replace("{\\*\\shppict", "{")
    marked, looks = _marked(source, gallery)
    text = rtf_to_text(marked, errors="replace").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    found: list[Line] = []
    gap = False
    for is_row, same in groupby(
        _paragraphs(text, looks), key=lambda runs: any(_CELL in part for part, _ in runs)
    ):
        if is_row:
            found += tables.of_lines([_cells(row) for row in same])
            continue
        for runs in same:
            own = _paragraph(runs, gap=gap)
            found += own
            gap = not own
    return found


def _marked(source: str, gallery: Gallery) -> tuple[str, list[_Look]]:
    """The source, with the number of a look wherever that changes."""
    stack, looks = [_Look()], {_Look(): 0}

    def mark(token: re.Match[str]) -> str:
        before = stack[-1]
        if token[0] == "{":
            stack.append(before)
        elif token[0] == "}" and len(stack) > 1:
            stack.pop()
        elif token[1] == "cell":
            return _CELL
        elif token[1] in ("par", "line") and before.in_table:
            return " "
        elif token[1]:
            stack[-1] = _changed(before, token[1], token[2])
        return (
            token[0]
            if stack[-1] == before
            else f"{token[0]}\ufffa{looks.setdefault(stack[-1], len(looks))}\ufffb"
        )

    pictured = _PICTURE.sub(lambda found: gallery.add(bytes.fromhex("".join(found[1].split()))), source)
    return _TOKEN.sub(mark, pictured), list(looks)


def _changed(look: _Look, word: str, value: str | None) -> _Look:
    is_on = value != "0"
    match word:
        case "b" | "highlight":
            return replace(look, bold=is_on)
        case "super" | "sub" | "nosupersub":
            return replace(look, script={"super": "^", "sub": "_"}.get(word, "") if is_on else "")
        case "strike" | "striked" | "v" | "deleted":
            return replace(look, struck=is_on)
        case "ul" | "ulnone":
            return replace(look, tinted=is_on and word == "ul")
        case "outlinelevel":
            return replace(look, heading=(int(value or 0) + 1) % 10)
        case "ilvl":
            return replace(look, depth=min(int(value or 0), 8))
        case "intbl":
            return replace(look, in_table=True)
        case "plain":
            return _Look(heading=look.heading, depth=look.depth, in_table=look.in_table)
        case "pard":
            return replace(look, heading=0, depth=0, in_table=False)
    return look


def _paragraphs(text: str, looks: list[_Look]) -> Iterator[list[tuple[str, _Look]]]:
    look = looks[0]
    for row in text.split("\n"):
        runs = []
        for index, part in enumerate(_LOOK.split(row)):
            if index % 2:
                look = looks[int(part)]
            elif part and not look.struck:
                runs.append((office.in_font(part, ""), look))
        yield runs


def _paragraph(runs: list[tuple[str, _Look]], *, gap: bool) -> list[Line]:
    found = form.from_runs(Run(text, look.bold, look.script, look.tinted) for text, look in runs)
    if not found:
        return []
    look, text = (
        runs[-1][1],
        re.sub(r"^\s*(?:[·•◦▪o–]|(\w{1,3}[.)]))\s*\t\s*", lambda item: f"{item[1] or '-'} ", found[0].text),
    )
    if look.heading:
        return [Line(text.strip(), Style.HEADING, look.heading, gap=True)]
    return [replace(found[0], text="  " * look.depth + text, gap=gap)]


def _cells(runs: list[tuple[str, _Look]]) -> list[list[Line]]:
    cells: list[list[tuple[str, _Look]]] = [[]]
    for text, look in runs:
        first, *rest = text.split(_CELL)
        cells[-1].append((first, look))
        cells += ([(part, look)] for part in rest)
    return [_paragraph(cell, gap=False) for cell in cells[:-1]]
