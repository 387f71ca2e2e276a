"""Toggles, such as <details> and Obsidian's folded callouts, which hide an answer until they are opened."""

from collections.abc import Sequence
from dataclasses import replace

from bot.notes.layouts import labelled
from bot.notes.layouts.span import REVEALS, Span, answer_text
from bot.notes.lines import NUMBERING, Line, Style, join
from bot.notes.quizzable import is_boilerplate, is_generic
from bot.notes.wording import card, is_question, length, undecorated

_LONGEST_ANSWER = 200  # Words; a toggle that asks nothing and holds more is a section.
_LONGEST_QUESTION = 60  # Lines.


def recognise(lines: Sequence[Line]) -> list[Span]:
    """A toggle is a card, unless it holds toggles. One that says "Answer" answers what is above it."""
    spans: list[Span] = []
    for index, line in enumerate(lines):
        floor = spans[-1].stop if spans else 0
        if not line.summary or index < floor:
            continue
        ends = (i for i in range(index + 1, len(lines)) if lines[i].toggle < line.toggle + lines[i].summary)
        stop = next(ends, len(lines))
        body = lines[index + 1 : stop]
        if REVEALS.fullmatch(line.bare):
            start = _question_start(lines, max(floor, index - _LONGEST_QUESTION), index)
            if start is not None:
                shown = [each for each in lines[start:index] if each.toggle < line.toggle]
                hint = join(
                    each for each in lines[start:index] if each.toggle >= line.toggle and not each.summary
                )
                opening = labelled.without_label(shown[0].bare) or ("" if shown[1:] else shown[0].bare)
                front = join([replace(shown[0], text=undecorated(opening)), *shown[1:]])
                spans.append(Span(start, stop, [card(front, answer_text(body), place=line.place, hint=hint)]))
        elif _is_card(line, body):
            spans.append(Span(index, stop, [card(_unlabelled(line), answer_text(body), place=line.place)]))
    return spans


def _unlabelled(line: Line) -> str:
    return undecorated(labelled.without_label(line.bare) or line.bare)


def _is_card(summary: Line, body: Sequence[Line]) -> bool:
    if is_question(summary.bare):
        return True
    if not body or is_generic(summary.bare) or is_boilerplate(summary.bare):
        return False
    holds_cards = body[0].summary or sum(is_question(line.bare) for line in body) > 1
    return not holds_cards and sum(length(line.text) for line in body) <= _LONGEST_ANSWER


def _question_start(lines: Sequence[Line], floor: int, toggle: int) -> int | None:
    """The heading or number that opens the question above a toggle, or else its first paragraph that asks."""
    asking = paragraph = None
    for index in range(toggle - 1, floor - 1, -1):
        line = lines[index]
        if line.style is Style.RULE:
            break
        if line.style is Style.CODE or line.toggle >= lines[toggle].toggle:
            continue
        is_opening = labelled.is_labelled(line.bare) or (
            is_question(line.bare) and (line.style is not Style.TEXT or NUMBERING.match(line.text))
        )
        if is_opening or (line.style is Style.HEADING and paragraph is None):
            return index
        if line.style is Style.HEADING:
            break
        if line.gap or index == floor:
            asking = index if asking is None and is_question(line.bare) else asking
            paragraph = index if paragraph is None and not (line.is_item or line.is_picture) else paragraph
    return paragraph if asking is None else asking
