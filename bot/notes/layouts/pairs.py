"""Terms and meanings with nothing but their order to mark them: a term, then its meaning."""

from collections.abc import Sequence
from itertools import pairwise

from bot.notes.cues import is_question, is_title, length
from bot.notes.layouts.span import Span
from bot.notes.lines import Line, Style, join, paragraphs
from bot.notes.sides import card

_FEWEST = 3
_LONGEST_MEANING = 80  # Words; more is a section under a heading.


def recognise(lines: Sequence[Line]) -> list[Span]:
    """Find terms that head a paragraph each, or that alternate with their meanings."""
    if any(line.style is Style.HEADING for line in lines[1:]):
        return []
    blocks = paragraphs(lines)
    singles = [range(index, index + 1) for index in range(len(lines))]
    for stretches in (_outline(lines), _stanzas(blocks), _alternating(blocks), _alternating(singles)):
        if _are_cards(lines, stretches):
            return [_span(lines, stretch) for stretch in stretches]
    return []


def _outline(lines: Sequence[Line]) -> list[range]:
    """Lines at the margin, each over its bullets or indented lines."""
    heads = [index for index, line in enumerate(lines) if not (line.indent or line.is_item)]
    return _stanzas([range(start, stop) for start, stop in pairwise([*heads, len(lines)])])


def _stanzas(blocks: list[range]) -> list[range]:
    body = blocks[1:] if blocks and len(blocks[0]) == 1 else blocks
    return body if sum(len(block) > 1 for block in body) >= 0.8 * len(body) else []


def _alternating(units: list[range]) -> list[range]:
    body = units[len(units) % 2 :]  # An odd one out is the title.
    if any(len(unit) > 1 for unit in body[::2]):
        return []
    return [range(front.start, back.stop) for front, back in zip(body[::2], body[1::2], strict=True)]


def _are_cards(lines: Sequence[Line], stretches: list[range]) -> bool:
    if len(stretches) < _FEWEST:
        return False
    fronts = [lines[stretch.start] for stretch in stretches]
    if sum(_is_term(line) for line in fronts) < 0.9 * len(fronts):
        return False
    asked = sum(length(line.text) for line in fronts)
    answered = sum(length(lines[i].text) for stretch in stretches for i in stretch[1:])
    set_apart = all(
        len(stretch) == 2 and not lines[stretch[1]].gap and lines[stretch[0]].gap for stretch in stretches[1:]
    )
    is_outline = all(lines[i].indent or lines[i].is_item for stretch in stretches for i in stretch[1:])
    return (set_apart or is_outline or answered >= 2 * asked) and answered <= _LONGEST_MEANING * len(fronts)


def _is_term(line: Line) -> bool:
    return (
        line.style in (Style.TEXT, Style.BOLD)
        and not line.is_item
        and (is_title(line.text, 8) or is_question(line.text))
    )


def _span(lines: Sequence[Line], stretch: range) -> Span:
    front = lines[stretch.start]
    back = join(lines[stretch.start + 1 : stretch.stop])
    return Span(
        stretch.start,
        stretch.stop,
        [card(front.bare.rstrip(":"), back.removeprefix(": "), place=front.place)],
    )
