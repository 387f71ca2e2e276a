"""Cards marked out by labels (`Q:`, `Question 3`, `Answer`) or by a number on a line of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from bot.notes.cues import ends_as_question, is_question, is_title, undecorated
from bot.notes.layouts.span import Span, before_definitions, end_of_answer, is_prose
from bot.notes.lines import Line, Style, join
from bot.notes.sides import card
from bot.notes.vocabulary import ANSWER_LABELS, QUESTION_LABELS


def _label(words: Sequence[str]) -> re.Pattern[str]:
    bullet = r"(?:[-*•]\s+|\d+[.)]\s*)?"
    mark = r"\s*(?:[:：)]|\.(?!\w\.)|[-–—](?=\s)|$)"
    number = r"[ .#]{0,2}(?P<number>\d+(?:\.\d+)*)"
    return re.compile(rf"\s*{bullet}(?:{'|'.join(words)})(?:{number}(?:{mark}|\s)|{mark})\s*", re.I)


_QUESTION = _label(QUESTION_LABELS)
_ANSWER = _label(ANSWER_LABELS)
_INLINE_ANSWER = re.compile(r"\s(?:A|Ans|Answer)\s?[:：]\s*")
_SECOND_OPTION = re.compile(r"\s*(?:[-*•]\s+)?[Bb][.):]\s")
_NUMBER = re.compile(r"\s*(?:(?:flash)?card\s*#?)?(\d{1,6})[.):]?\s*", re.I)
_LONGEST_BLOCK = 25  # Lines; numbers that are usually further apart are those of pages.


@dataclass(frozen=True, slots=True)
class _Block:
    number: str
    front: str
    back: str


def recognise(lines: Sequence[Line]) -> list[Span]:
    """Find the labelled and numbered cards."""
    labels = {i for i, line in enumerate(lines) if is_prose(line) and _QUESTION.match(line.text)}
    numbers = _card_numbers(lines, labels)
    starts = sorted(numbers | {i for i in labels if i - 1 not in numbers})
    if not starts or not (numbers or _are_labels(lines, starts)):
        return []
    key = _answer_key(lines, starts)
    limits = [*starts[1:], min(key.values(), default=range(len(lines), 0), key=lambda r: r.start).start]
    spans, unused = [], dict(key)
    for start, limit in zip(starts, limits, strict=True):
        first = start + (start in numbers)
        stop = _end(lines, first, limit)
        answer = next((i for i in range(first + 1, stop) if _ANSWER.match(lines[i].text)), first + 1)
        stop = before_definitions(lines, answer, stop)
        block = _split(lines[first:stop])
        back = block.back or _unlabelled(lines, key.get(block.number))
        if not block.back:
            unused.pop(block.number, None)
        if block.front or back:
            spans.append(Span(start, stop, [card(undecorated(block.front), back, place=lines[start].place)]))
    unasked = [card("", _unlabelled(lines, where)) for where in unused.values()]
    return [*spans, Span(limits[-1], len(lines), unasked)] if key else spans


def is_labelled(text: str) -> bool:
    """Whether a line starts with the label of a question or an answer."""
    return bool(_QUESTION.match(text) or _ANSWER.match(text))


def without_label(text: str) -> str:
    """A question without its label."""
    label = _QUESTION.match(text)
    return text[label.end() :] if label else text


def _are_labels(lines: Sequence[Line], starts: list[int]) -> bool:
    """Tell labels from look-alikes, such as the Q1 and Q2 of a financial year or a stray "Term:"."""
    if any(_ANSWER.match(line.text) or _INLINE_ANSWER.search(line.text) for line in lines[starts[0] :]):
        return True
    fronts = [_split(lines[start : start + 2]).front for start in starts]
    return 3 * sum(map(is_question, fronts)) >= len(fronts) or len(starts) > 4


def _card_numbers(lines: Sequence[Line], labels: set[int]) -> set[int]:
    """The lines that number a card: they count upwards, and a front follows each."""
    found = [
        (i, int(m[1]))
        for i, line in enumerate(lines[:-1])
        if is_prose(line) and (m := _NUMBER.fullmatch(line.text))
    ]
    chain: list[tuple[int, int]] = []
    for (index, number), (next_index, next_number) in zip(found, [*found[1:], (-1, -1)], strict=False):
        last = chain[-1][1] if chain else -9
        above = lines[index - 1].text if index else ""
        is_side = number != last + 1 and (
            _ANSWER.fullmatch(above) or _QUESTION.fullmatch(above) or ends_as_question(above)
        )
        if is_side or next_index == index + 1:
            continue
        resumes = next_number != last + 1 and (next_number == number + 1 or last < number <= last + 3)
        if index + 1 in labels or number == last + 1 or resumes:
            chain.append((index, number))
    starts = [index for index, _ in chain]
    labelled = {index for index in starts if index + 1 in labels}
    if labelled:
        return (
            set(starts) if 4 * len(labelled) >= len(starts) or _look_like_cards(lines, starts) else labelled
        )
    return set(starts) if _look_like_cards(lines, starts) else set()


def _look_like_cards(lines: Sequence[Line], starts: list[int]) -> bool:
    if len(starts) < 2 or median(b - a for a, b in pairwise(starts)) > _LONGEST_BLOCK:
        return False
    fronts = [lines[start + 1].text for start in starts]
    covers = starts[-1] - starts[0] + _LONGEST_BLOCK >= len(lines) / 2
    return covers and sum(is_title(front, 15) or is_question(front) for front in fronts) >= 0.7 * len(fronts)


def _answer_key(lines: Sequence[Line], starts: list[int]) -> dict[str, range]:
    """Where the answers are, if they are all gathered after the last question."""
    marks = [
        (i, m["number"])
        for i in range(starts[-1], len(lines))
        if (m := _ANSWER.match(lines[i].text)) and m["number"]
    ]
    if len(marks) < 2 or len({number for _, number in marks}) < len(marks):
        return {}
    stops = [*(index for index, _ in marks[1:]), len(lines)]
    return {number: range(index, stop) for (index, number), stop in zip(marks, stops, strict=True)}


def _unlabelled(lines: Sequence[Line], where: range | None) -> str:
    return join(_without(_ANSWER, lines[where.start : where.stop])) if where else ""


def _end(lines: Sequence[Line], first: int, limit: int) -> int:
    """A heading ends a card, unless it is the label of its answer or the question under a bare label."""
    if first >= limit:
        return limit
    stop = end_of_answer(lines, first, limit)
    while stop < limit and (
        _ANSWER.match(lines[stop].text) or (stop == first + 1 and _QUESTION.fullmatch(lines[first].text))
    ):
        stop = end_of_answer(lines, stop, limit)
    return stop


def _split(block: Sequence[Line]) -> _Block:
    label = _QUESTION.match(block[0].text) if block else None
    number = (label and label["number"]) or ""
    body = _without(_QUESTION, block)
    if not body:
        return _Block(number, "", "")
    for index, line in enumerate(body):
        if (index or body[0] is not block[0]) and _is_answer_label(body, index):
            back = join(_without(_ANSWER, body[index:]))
            if index or label is None or label.end() == len(block[0].text):
                return _Block(number, join(body[:index]), back)
        if not index and (inline := _INLINE_ANSWER.search(line.text)):
            rest = replace(line, text=line.text[inline.end() :])
            return _Block(number, line.text[: inline.start()], join([rest, *body[1:]]))
    return _Block(number, body[0].text, join(body[1:]))


def _is_answer_label(body: Sequence[Line], index: int) -> bool:
    """An `A)` with a `B)` after it is an option of a multiple-choice question."""
    line = body[index]
    if line.style is Style.CODE or not _ANSWER.match(line.text):
        return False
    is_option = line.bare[:2].lower() in ("a)", "a.", "a:") and index + 1 < len(body)
    return not (is_option and _SECOND_OPTION.match(body[index + 1].text))


def _without(label: re.Pattern[str], block: Sequence[Line]) -> list[Line]:
    found = label.match(block[0].text) if block else None
    if not found:
        return list(block)
    rest = block[0].text[found.end() :]
    return [replace(block[0], text=rest), *block[1:]] if rest else list(block[1:])
