"""A question and its answer on one line."""

import re
from collections.abc import Sequence

from bot.notes.cues import LONGEST_QUESTION, ends_as_question
from bot.notes.layouts.span import Span, end_of_answer
from bot.notes.lines import Line, Style, join
from bot.notes.sides import card
from bot.text.sentences import sentences

_SIDES = re.compile(rf"(.{{3,{LONGEST_QUESTION}}}[?？])\s+(?:[-–—:=>→]+\s+)?(?![(\[])(.*\w.*)")


def recognise(lines: Sequence[Line]) -> list[Span]:
    """Find such lines, where the questions are bold or most lines are like them."""
    sides = {index: found for index, line in enumerate(lines) if (found := _sides(line))}
    bold = {
        index
        for index, (front, _) in sides.items()
        if any(mark.endswith(front) for mark in lines[index].marked)
    }
    is_usual = len(sides) >= max(2, 0.6 * sum(line.style is not Style.HEADING for line in lines))
    starts = list(sides) if is_usual else sorted(bold)
    spans = []
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        stop = next((i for i in range(start + 1, limit) if ends_as_question(lines[i].text)), limit)
        stop = end_of_answer(lines, start, stop)
        front, back = sides[start]
        back += (
            ("\n\n" if lines[start + 1].gap else "\n") + join(lines[start + 1 : stop])
            if stop > start + 1
            else ""
        )
        spans.append(Span(start, stop, [card(front, back, place=lines[start].place)]))
    return spans


def _sides(line: Line) -> tuple[str, str] | None:
    found = _SIDES.fullmatch(line.bare) if line.style is Style.TEXT else None
    if found and not ends_as_question(found[2]) and len(sentences(found[1])) <= 3:
        return found[1], found[2]
    return None
