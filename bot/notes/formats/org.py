"""Org mode, with the flashcards of org-drill, org-fc and anki-editor."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orgparse

from bot.notes import choices, cloze, layouts, verbatim
from bot.notes.formats import markdown
from bot.notes.layouts.span import answer_text, both_ways
from bot.notes.lines import Line, Style, join
from bot.notes.media import Gallery
from bot.notes.reading import Entry, Found, Omission, Reason

_CARD_TAGS = {"drill", "fc", "card", "flashcard"}
_BACK = re.compile(r"(?:the )?answer|back|solution|definition|translation", re.I)
_DRAWER = re.compile(
    r"^[ \t]*:[A-Z_]+:[ \t]*\n(?:.*\n){0,200}?[ \t]*:END:.*$|^[ \t]*#(?: .*|\+(?!begin|end).*)$", re.I | re.M
)
_CODE = re.compile(
    r"(^[ \t]*#\+begin_(?:src|example).*\n(?:(?![ \t]*#\+(?:end|begin)_).*\n)*[ \t]*#\+end_.*$)", re.I | re.M
)
_EDGE = r"(?<![^\s('\"{{]){0}(?!\s)([^{0}\n]{{1,300}})(?<!\s){0}(?![^\s).,;:!?'\"}}-])"
_TO_MARKDOWN = [
    (re.compile(pattern, re.M | re.I), written)
    for pattern, written in (
        (r"^[ \t]*#\+(?:begin|end)_.*$", ""),
        (_EDGE.format("="), r"`\1`"),
        (_EDGE.format("~"), r"`\1`"),
        (_EDGE.format(r"\*"), r"**\1**"),
        (_EDGE.format("/"), r"*\1*"),
        (_EDGE.format(r"\+"), r"~~\1~~"),
        (r"\[\[(?:file:)?([^\[\]]+\.(?:png|jpe?g|gif|webp|svg))\]\]", r"![](<\1>)"),
        (r"\[\[[^\[\]]+\]\[([^\[\]]+)\]\]", r"\1"),
        (r"^([ \t]*[-+] )(.{1,80}?) :: ", r"\1**\2**: "),
        (r"^([ \t]*\|[-+]+\|)[ \t]*$", lambda rule: rule[1].replace("+", "|")),
    )
]
_DRILL_GAP = re.compile(r"(?<![\[!\\])\[(?![ xX-]\]|\[)([^\[\]|\n]+)(?:\|\|([^\[\]\n]*))?\](?![\[\](])")
_FC_GAP = re.compile(r"\{\{([^{}]+)\}(?:\{([^{}]*)\})?@(\d+)\}")


def read(text: str, gallery: Gallery) -> Iterator[Found]:
    """The flashcards, and then the rest of the outline as a document."""
    root = orgparse.loads(text)
    title = re.search(r"(?im)^#\+title:(.*)", text)
    lines = [Line(title[1].strip(), Style.HEADING, 1)] if title and title[1].strip() else []
    lines += _body(root, gallery)
    outline = [(0, line.text) for line in lines[:1] if line.level == 1]
    above_cards: set[str] = set()
    within = 0  # The level of the card that is open.
    for node in root[1:]:
        if within and node.level > within:
            continue
        is_card = _CARD_TAGS & node.shallow_tags or node.get_property("ANKI_NOTE_TYPE")
        within = node.level if is_card else 0
        outline = [above for above in outline if above[0] < node.level]
        if is_card:
            path = tuple(heading for _, heading in outline)
            above_cards.update(path)
            yield from (
                replace(each, path=path) if isinstance(each, Entry) else each
                for each in _cards(node, gallery)
            )
        else:
            outline.append((node.level, heading := _heading(node, gallery)))
            lines += [Line(heading, Style.HEADING, node.level + 1, gap=True)] * bool(heading) + _body(
                node, gallery
            )
    rest = layouts.recognise(lines)
    yield from (each for each in rest if not (isinstance(each, Omission) and each.what in above_cards))


def _lines(text: str, gallery: Gallery) -> list[Line]:
    parts = _CODE.split(text)
    for index, part in enumerate(parts):
        if index % 2:
            parts[index] = "\n".join(["```", *part.split("\n")[1:-1], "```"])
            continue
        part = "\n".join(map(verbatim.shielded, _DRAWER.sub("", part).split("\n")))
        for pattern, written in _TO_MARKDOWN:
            part = pattern.sub(written, part)
        parts[index] = part
    return markdown.lines("".join(parts), gallery)


def _body(node: Any, gallery: Gallery) -> list[Line]:
    return _lines(node.get_body(format="raw"), gallery)


def _heading(node: Any, gallery: Gallery) -> str:
    return join(_lines(node.get_heading(format="raw"), gallery))


def _cards(node: Any, gallery: Gallery) -> list[Found]:
    """org-drill asks a heading's body and hides its subheadings. With no body, the heading asks."""
    heading, body = _heading(node, gallery), answer_text(_body(node, gallery))
    sides = [(_heading(child, gallery), answer_text(_body(child, gallery))) for child in node[1:]]
    section = _heading(node.parent, gallery) if node.level > 1 and not node.parent.is_root() else ""
    kind = f"{node.get_property('DRILL_CARD_TYPE')} {node.get_property('FC_TYPE')}"
    if sides and sides[0][0] in ("Front", "Text"):
        body = sides.pop(0)[1]
    gapped = _FC_GAP.sub(lambda gap: f"{{{{c{int(gap[3]) + 1}::{gap[1]}::{gap[2] or ''}}}}}", body)
    if "drill" in node.shallow_tags and not any(_BACK.fullmatch(name) for name, _ in sides):
        numbers = iter(range(1, len(body) + 1))
        gapped = _DRILL_GAP.sub(
            lambda gap: f"{{{{c{next(numbers) if 'cloze' in kind else 1}::{gap[1]}::{gap[2] or ''}}}}}",
            gapped,
        )
    if found := cloze.cards(gapped, section=section):
        return [*found[:-1], *choices.explained(found[-1], "\n".join(text for _, text in sides))]
    if "sided" in kind and len(sides) > 1:
        front, back, extras = sides[0][1], sides[1][1], sides[2:]
    elif sides:
        at = next((index for index, (name, _) in enumerate(sides) if _BACK.fullmatch(name)), 0)
        is_asked = heading.endswith("?") and body
        front, back = (
            f"{heading}\n{body}" if is_asked else body or heading,
            sides[at][1] or ("" if _BACK.fullmatch(sides[at][0]) else sides[at][0]),
        )
        extras = sides[:at] + sides[at + 1 :]
    else:
        front, back, extras = heading, body, []
    first, *reverse = (
        replace(each, section=section) if isinstance(each, Entry) else each
        for each in both_ways(front, back, "", reverse="sided" in kind or "double" in kind)
    )
    named = [] if heading in front or heading == section else [Omission(heading, Reason.PREAMBLE)]
    return [
        *choices.explained(first, "\n".join(f"{name}\n{text}" for name, text in extras)),
        *reverse,
        *named,
    ]
