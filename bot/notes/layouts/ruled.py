"""A front, a rule such as `---`, and a back, as Mochi writes cards."""

from collections.abc import Sequence
from itertools import pairwise

from bot.notes.cues import is_question, is_title, length
from bot.notes.layouts.span import ANSWER_LABEL, Span
from bot.notes.lines import Line, Style, join, paragraphs
from bot.notes.sides import card

_LONGEST_FRONT = 40  # Words.
_LONGEST_BACK = 150


def recognise(lines: Sequence[Line]) -> list[Span]:
    """Find the rules that divide sides, and not cards or chapters."""
    rules = [index for index, line in enumerate(lines) if line.style is Style.RULE and not line.level]
    if not rules or any(ANSWER_LABEL.match(line.text) for line in lines):
        return []
    for cards in (_tight(lines), _spaced(lines, rules)):
        if cards and all(_is_card(lines, *each) for each in cards):
            return [
                Span(
                    start,
                    stop,
                    [card(join(lines[start:rule]), join(lines[rule + 1 : stop]), place=lines[start].place)],
                )
                for start, rule, stop in cards
            ]
    return []


def _tight(lines: Sequence[Line]) -> list[tuple[int, int, int]]:
    """Paragraphs that each have one rule within them."""
    found = []
    for block in paragraphs(lines):
        inside = [index for index in block if lines[index].style is Style.RULE]
        if len(inside) == 1 and block.start < inside[0] < block.stop - 1:
            is_titled = lines[block.start].style is Style.HEADING and inside[0] > block.start + 1
            found.append((block.start + is_titled, inside[0], block.stop))
        elif len(inside) % 2 and inside == list(block[1::2]) and len(block) % 2:  # Rules between cards too.
            found += ((rule - 1, rule, rule + 2) for rule in inside[::2])
    return found if 2 * sum(stop - start for start, _, stop in found) >= len(lines) else []


def _spaced(lines: Sequence[Line], rules: list[int]) -> list[tuple[int, int, int]]:
    """One line above each rule, and all the rest below, with no room for a card before the first."""
    if not 0 < rules[0] <= 1 + (lines[0].style is Style.HEADING) or any(
        b - a < 3 for a, b in pairwise(rules)
    ):
        return []
    fronts = [lines[rule - 1] for rule in rules]
    are_fronts = all(
        is_question(line.bare) or (is_title(line.bare) and line.style is not Style.HEADING) for line in fronts
    )
    if (
        not are_fronts
        or rules[-1] + 1 == len(lines)
        or any(is_question(lines[rule + 1].bare) for rule in rules)
    ):
        return []
    return [(rule - 1, rule, stop - 1) for rule, stop in pairwise([*rules, len(lines) + 1])]


def _is_card(lines: Sequence[Line], start: int, rule: int, stop: int) -> bool:
    front, back = (sum(length(line.text) for line in side) for side in (lines[start:rule], lines[rule:stop]))
    is_chapter = (
        lines[rule + 1].style is Style.HEADING
        and lines[rule + 1].gap
        and lines[start].style is not Style.HEADING
    )
    return not is_chapter and front <= _LONGEST_FRONT and back <= _LONGEST_BACK
