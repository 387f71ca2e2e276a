"""Toggles, such as <details> and Obsidian's folded callouts, which hide an answer until they are opened."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.notes.cues import is_question, length, undecorated
from bot.notes.layouts import labelled
from bot.notes.layouts.span import REVEALS, Span, answer_text
from bot.notes.lines import NUMBERING, Line, Style, join
from bot.notes.quizzable import is_boilerplate
from bot.notes.reading import Found, Omission, Reason
from bot.notes.sides import card

_HINT = re.compile(r"\W*(?:show )?(?:hint|clue|tip)s?\b[\W\d]*", re.I)
_ASIDE = re.compile(
    rf"{_HINT.pattern}|\W*(?:note|example|proof|explanation|details|more|output|code)s?\W*", re.I
)
_LONGEST_ANSWER = 200  # Words; a toggle that asks nothing and holds more is a section.
_LONGEST_QUESTION = 60  # Lines.


def recognise(lines: Sequence[Line]) -> list[Span]:
    """A toggle is a card, unless it holds toggles. One that says "Answer" answers what is above it."""
    spans: list[Span] = []
    for index, line in enumerate(lines):
        floor = spans[-1].stop if spans else 0
        is_untitled = bool(index) and line.toggle > lines[index - 1].toggle and not line.summary
        if not (line.summary or is_untitled) or index < floor:
            continue
        ends = (i for i in range(index + 1, len(lines)) if lines[i].toggle < line.toggle + lines[i].summary)
        stop = next(ends, len(lines))
        body = lines[index + line.summary : stop]
        if (line.summary and REVEALS.fullmatch(line.bare)) or _answers_above(lines, floor, index, stop):
            start = _question_start(lines, max(floor, index - _LONGEST_QUESTION), index)
            if start is not None:
                spans.append(Span(start, stop, _answered(lines[start:index], line, body)))
        elif line.summary and _is_card(line, body):
            spans.append(Span(index, stop, [card(_unlabelled(line), answer_text(body), place=line.place)]))
    return spans


def _answers_above(lines: Sequence[Line], floor: int, toggle: int, stop: int) -> bool:
    """Whether a lone toggle has only code or pictures between it and a question, whatever it is called."""
    above = (lines[i] for i in range(toggle - 1, floor - 1, -1))
    asking = next((line for line in above if line.style is not Style.CODE and not line.is_picture), None)
    own = lines[toggle]
    if asking is None or asking.toggle >= own.toggle or not is_question(asking.bare):
        return False
    return not (
        own.summary
        and (
            is_question(own.bare)
            or _HINT.search(own.bare)
            or any(line.summary for line in lines[stop : stop + 1])
        )
    )


def _answered(above: Sequence[Line], toggle: Line, body: Sequence[Line]) -> list[Found]:
    """The card of a question and the toggle under it. Any other toggle between them is its hint."""
    shown = [line for line in above if line.toggle < toggle.toggle]
    hint = join(line for line in above if line.toggle >= toggle.toggle and not _HINT.fullmatch(line.bare))
    opening = labelled.without_label(shown[0].bare) or ("" if shown[1:] else shown[0].bare)
    front = join([replace(shown[0], text=undecorated(opening)), *shown[1:]])
    named = (
        [Omission(toggle.bare, Reason.PREAMBLE)]
        if toggle.summary and not REVEALS.fullmatch(toggle.bare)
        else []
    )
    return [card(front, answer_text(body), place=toggle.place, hint=hint), *named]


def _unlabelled(line: Line) -> str:
    return undecorated(labelled.without_label(line.bare) or line.bare)


def _is_card(summary: Line, body: Sequence[Line]) -> bool:
    if is_question(summary.bare):
        return True
    if not body or _ASIDE.fullmatch(summary.bare) or is_boilerplate(summary.bare):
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
