"""Questions with options. The right one is marked among them, named below them or listed at the end."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.notes import banks, choices
from bot.notes.cues import is_question, length
from bot.notes.layouts import answer_keys, options
from bot.notes.layouts.papers import CHOOSES, Question, asks, read_key, with_options, without_options
from bot.notes.layouts.span import ANSWER_LABEL, Span
from bot.notes.lines import Line
from bot.notes.reading import Found
from bot.notes.sides import card

_WANTS_ONE = re.compile(
    r"(?:wh(?:at|ich)(?: \w+){0,2} (?:is|was|has)|who|when|where|how (?:many|much))\b", re.I
)
_LISTS = re.compile(r"(?:name|list|state|give|describe|explain|outline|what (?:are|were))\b", re.I)
_HAS_ANSWER = re.compile(r"::|\{\{|\s(?:A|Ans|Answer)\s?:| [-–=] ")


def recognise(given: Sequence[Line]) -> list[Span]:
    """Find the questions, and the keys that belong to them."""
    split = list(options.on_own_lines(given))
    lines = [line for _, line in split]
    listed = list(with_options(lines))
    taken = [False] * len(lines)
    _take(taken, (question for question in listed if not question.is_plain))
    keys = list(answer_keys.find(lines, taken))
    if not (listed or keys):
        return list(_tables(given, []))
    in_key = _take([False] * len(lines), keys)
    starts = {question.start for question in listed if not question.is_plain}
    found: list[Question] = []
    for question in listed:
        if not (found and question.start < found[-1].stop) and not any(
            in_key[question.start : question.stop]
        ):
            read_key(lines, question, starts, in_key)
            may_be_keyed = question.number and keys and keys[-1].start >= question.stop
            found += (
                [question]
                if not question.is_plain or may_be_keyed or _is_choice(question, is_paper=False)
                else []
            )
    _share_last_key(found)
    others = list(without_options(lines, _take(in_key, found)))
    used = _hand_out(keys, sorted([*found, *others], key=lambda question: question.start))
    asking = sum(asks(question.stem) for question in found)
    is_paper = any(map(_is_keyed, found)) or 2 * asking >= max(4, len(found) + len(others))
    chosen = [question for question in found if _is_choice(question, is_paper=is_paper)]
    if chosen and not any(
        map(_is_keyed, found)
    ):  # In a paper with no answers, lettered parts are none either.
        chosen = [
            q
            for q in found
            if (q.number and not q.is_plain and not q.key) or _is_choice(q, is_paper=is_paper)
        ]
    first = min((question.start for question in chosen), default=None)
    chosen += [
        q for q in others if q.key or (first is not None and _is_unanswered(q, is_paper and q.start > first))
    ]
    spans = [Span(q.start, q.stop, _cards(q, lines[q.start].place)) for q in chosen]
    spans += (Span(key.start, key.stop, unmatched) for key, unmatched in used)
    spans = [Span(split[span.start][0], split[span.stop - 1][0] + 1, span.found) for span in spans]
    return sorted([*spans, *_tables(given, spans)], key=lambda span: span.start)


def _is_unanswered(question: Question, is_in_paper: bool) -> bool:
    """Whether a numbered line among multiple choices wants a written answer that the file does not give."""
    stem = question.stem
    is_alone = question.stop == question.start + 1 and "?" not in stem[:-1] and not _HAS_ANSWER.search(stem)
    return bool(stem) and is_alone and (is_in_paper or asks(stem))


def _take(taken: list[bool], stretches: Iterable[Question | answer_keys.Key]) -> list[bool]:
    for stretch in stretches:
        taken[stretch.start : stretch.stop] = [True] * (stretch.stop - stretch.start)
    return taken


def _tables(lines: Sequence[Line], spans: list[Span]) -> Iterator[Span]:
    claimed = {index for span in spans for index in range(span.start, span.stop)}
    heads = (() if index in claimed else tuple(h for h, _ in line.cells) for index, line in enumerate(lines))
    position = 0
    for header, same in groupby(heads):
        start, position = position, position + len(list(same))
        if header and (columns := banks.columns_by_name(header)):
            rows = [[value for _, value in line.cells] for line in lines[start:position]]
            yield Span(
                start,
                position,
                [each for row in banks.read(rows, columns, lines[start].place) for each in row],
            )


def _share_last_key(questions: list[Question]) -> None:
    """A closing "Answers: B, A" gives one to each question, if there are just two."""
    labels = re.split(r"[,;\s]+", questions[-1].key.strip(". ")) if len(questions) > 1 else []
    are_open = not any(q.key or (q.options and q.options.ticked) for q in questions[:-1])
    if len(labels) == len(questions) and are_open and all(len(label) == 1 for label in labels):
        for question, label in zip(questions, labels, strict=True):
            question.key = label


def _hand_out(
    keys: list[answer_keys.Key], questions: list[Question]
) -> list[tuple[answer_keys.Key, list[Found]]]:
    """Give each key's answers to the questions above it. A number that recurs is matched in turn."""
    used: list[tuple[answer_keys.Key, list[Found]]] = []
    position = 0
    waiting: dict[str, list[Question]] = defaultdict(list)
    for key, following in zip(keys, [*keys[1:], None], strict=False):
        while position < len(questions) and questions[position].start < key.start:
            question, position = questions[position], position + 1
            if not (question.key or any(map(ANSWER_LABEL.match, question.stem.split("\n")))):
                waiting[question.number].append(question)
        answers: dict[str, list[str]] = defaultdict(list)
        for number, answer in key.answers:
            answers[number].append(answer)
        if list(waiting) == [""] and len(waiting[""]) == len(answers) == len(key.answers):
            waiting = defaultdict(
                list, {n: [question] for n, question in zip(answers, waiting[""], strict=True)}
            )
        unmatched: list[Found] = []
        for number, own in answers.items():
            asked = waiting[number]
            if len(asked) > len(own):
                asked[:] = [q for q in asked if q.options] or [q for q in asked if asks(q.stem)]
            if len(asked) == len(own) or (
                len(asked) > len(own) and following and following.start - key.stop < 3
            ):
                for answer in own:
                    question = asked.pop(0)
                    question.key, *notes = answer.split("\n")
                    question.notes += notes
            else:
                unmatched += (card("", f"{number}. {answer}") for answer in own)
        if len(unmatched) < len(key.answers):
            used.append((key, unmatched))
        if not following or following.start - key.stop >= 3:
            waiting.clear()
    return used


def _right(question: Question) -> tuple[set[int], str]:
    """A question's right options, and its explanation."""
    listed, key = question.options, question.key
    right, rest = (
        choices.resolve(key, listed.texts, numbered=listed.kind == "number") if listed else (set(), key)
    )
    if listed and listed.ticked and right and right != listed.ticked:
        return set(), "\n".join([key, *question.notes])
    marked = (listed.ticked or (set() if key else listed.stressed)) if listed else set()
    return right or marked, "\n".join([rest, *question.notes]).strip()


def _is_keyed(question: Question) -> bool:
    return bool(_right(question)[0]) and bool(question.key or asks(question.stem))


def _is_choice(question: Question, *, is_paper: bool) -> bool:
    """Not so for a checklist, an outline, the parts of an exercise or an answer that is a list."""
    listed, stem = question.options, question.stem
    if listed is None or any(map(ANSWER_LABEL.match, stem.split("\n"))):
        return False
    right, _ = _right(question)
    wants_list = (
        bool(_LISTS.match(stem))
        and not CHOOSES.search(stem)
        and not (is_paper and stem.endswith("?") and question.number)
    )
    are_short = len(listed.texts) > 2 and max(map(length, listed.texts)) <= 4
    if question.key and (right or (question.number and question.is_plain and len(question.key) > 3)):
        return True
    if listed.kind in ("number", "bullet"):
        is_one_bold = len(right) == 1 and len(listed.texts) > 2 and not listed.texts[min(right)].endswith(":")
        is_asked = "?" in stem and not wants_list and max(map(length, listed.texts)) <= 20
        if right:
            return is_asked and (0 < len(listed.ticked) < len(listed.texts) or is_one_bold)
        return (
            is_asked
            and bool(
                re.search(r"(?i)which (?:one )?of (?:the following|these)", stem)
                or (are_short and stem.startswith("Which") and _WANTS_ONE.match(stem))
            )
            and len(listed.texts) > 2
            and not question.key
        )
    if right:
        return (asks(stem) and not stem.endswith(":")) or bool(question.number) or is_paper
    has_parts = 2 * sum(map(is_question, listed.texts)) >= len(listed.texts)
    if (
        has_parts
        or wants_list
        or (question.key and listed.kind == "letter" and not is_paper and not CHOOSES.search(stem))
    ):
        return False
    return bool(
        CHOOSES.search(stem) or re.match(r"(?i)which\b", stem) or (are_short and _WANTS_ONE.match(stem))
    ) or (is_paper and (asks(stem) or bool(question.number)))


def _cards(question: Question, place: str) -> list[Found]:
    right, explanation = _right(question)
    if question.options is None:
        return [card(question.stem, explanation, place=place)]
    found = choices.question(question.stem, question.options.texts, right, place=place)
    is_worded = len(question.key) > 3 and not re.match(r"\(?[A-Ja-j]\b(?! [a-z])", question.key)
    if not right and is_worded and not question.options.ticked:
        # The answer is in words of its own, so the options stay in the question.
        listed = (
            f"{letter}) {text}" for letter, text in zip(choices.LETTERS, question.options.texts, strict=False)
        )
        return [card("\n".join([question.stem, *listed]), explanation, place=place)]
    return choices.explained(found, re.sub(r"(?i)^explanation\s*[:：]\s*", "", explanation))
