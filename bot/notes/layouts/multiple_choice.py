"""Questions with options. The right one is marked among them, named below them or listed at the end."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from bot.notes import banks, choices
from bot.notes.layouts import answer_keys, options
from bot.notes.layouts.options import Options
from bot.notes.layouts.span import ANSWER_LABEL, REVEALS, Span
from bot.notes.lines import Line, Style, join
from bot.notes.reading import Found
from bot.notes.wording import card, is_question, length, undecorated

_NUMBERED = re.compile(
    r"\s*(?:[-*•]\s+)?(?:(?P<label>Q(?:uestion|ues|n)?|Problem|Exercise|Frage"
    r"|Pregunta)[ .#]{0,2}(?:(?P<n>\d+)\s*(?:[.:)]+|[-–—]\s|\s|$)|[:.]\s)"
    r"|\(?(?P<number>\d{1,4})(?:[.):]\s+|[.)](?=[^\W\d])|\.?$|、))\s*",
    re.I,
)
_KEY = re.compile(
    r"[^\w(]*(?:(?:the )?(?:(?:correct|right|best) )?(?:answers?|answer\(s\)|ans"
    r"|solution|key|réponses?|antwort|respuesta|答案)(?: \d+(?=:))?"
    r"|(?:the )?(?:correct|right)(?: options?| choices?)?|A(?=:))(?:\s*(?:[:：=→]|[.–—-]"
    r"(?!\d))+|\s+(?:is|are)\b:?|$|\s+(?=\(?[A-J]\b))\s*(?P<key>.*?)\]?",
    re.I,
)
_EXPLAINS = re.compile(
    r"\W*(?:explanation|rationale|reason|feedback|why|solution|references?|source|note)\b", re.I
)
_CHOOSES = re.compile(r"\b(?:of (?:the following|these)|which one|choose|select|pick|except)\b", re.I)
_LISTS = re.compile(r"(?:name|list|state|give|describe|explain|outline|what (?:are|were))\b", re.I)
_HAS_ANSWER = re.compile(r"::|\{\{|\s(?:A|Ans|Answer)\s?:| [-–=] ")
_LONGEST_STEM = 60  # Lines.


@dataclass
class _Question:
    start: int
    stop: int
    number: str
    stem: str
    options: Options | None
    key: str = ""
    notes: list[str] = field(default_factory=list)  # Whatever explains the answer.

    @property
    def is_plain(self) -> bool:
        """Whether its list could be any list, having neither letters nor boxes."""
        return self.options is not None and self.options.kind in ("number", "bullet")


def recognise(given: Sequence[Line]) -> list[Span]:
    """Find the questions, and the keys that belong to them."""
    split = list(options.on_own_lines(given))
    lines = [line for _, line in split]
    listed = list(_questions(lines))
    taken = [False] * len(lines)
    _take(taken, (question for question in listed if not question.is_plain))
    keys = list(answer_keys.find(lines, taken))
    in_key = _take([False] * len(lines), keys)
    starts = {question.start for question in listed if not question.is_plain} | {key.start for key in keys}
    found: list[_Question] = []
    for question in listed:
        if not (found and question.start < found[-1].stop) and not any(
            in_key[question.start : question.stop]
        ):
            _read_key(lines, question, starts)
            may_be_keyed = question.number and keys and keys[-1].start >= question.stop
            found += (
                [question]
                if not question.is_plain or may_be_keyed or _is_choice(question, is_paper=False)
                else []
            )
    others = list(_open_questions(lines, _take(in_key, found)))
    used = _hand_out(keys, sorted([*found, *others], key=lambda question: question.start))
    asking = sum(_asks(question.stem) for question in found)
    is_paper = any(map(_is_keyed, found)) or 2 * asking >= max(4, len(found) + len(others))
    chosen = [question for question in found if _is_choice(question, is_paper=is_paper)]
    # In a paper, a numbered line with nothing under it is a question that wants a written answer.
    unanswered = [
        q
        for q in others
        if q.stop == q.start + 1 and "?" not in q.stem[:-1] and not _HAS_ANSWER.search(q.stem)
    ]
    first = min((question.start for question in chosen), default=len(lines))
    chosen += [q for q in others if q.key] + [
        q for q in unanswered if is_paper and not q.key and (q.start > first or (chosen and _asks(q.stem)))
    ]
    spans = [Span(q.start, q.stop, _cards(q, lines[q.start].place)) for q in chosen]
    spans += (Span(key.start, key.stop, unmatched) for key, unmatched in used)
    spans = [Span(split[span.start][0], split[span.stop - 1][0] + 1, span.found) for span in spans]
    return sorted([*spans, *_tables(given, spans)], key=lambda span: span.start)


def _take(taken: list[bool], stretches: Iterable[_Question | answer_keys.Key]) -> list[bool]:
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


def _asks(stem: str) -> bool:
    rows = stem.split("\n")
    return (
        "?" in stem
        or is_question(rows[0])
        or bool(re.search(r"__|\[…\]|(?:\.\.\.|…|:)$", stem) or _CHOOSES.search(stem))
    )


def _questions(lines: Sequence[Line]) -> Iterator[_Question]:
    """Each list with the lines that introduce it. A list within the question before is no list of options."""
    lists = options.find(lines)
    floor, last = 0, 0
    for listed, following in zip(lists, [*lists[1:], None], strict=False):
        is_plain = listed.kind in ("number", "bullet")
        if (
            is_plain
            and following
            and following.kind in ("letter", "box")
            and not (listed.ticked or _KEY.fullmatch(lines[listed.stop].text))
        ):
            continue
        start = _stem_start(lines, max(floor, listed.start - _LONGEST_STEM), listed.start, last)
        if start is None:
            continue
        label = _NUMBERED.match(lines[start].text)
        first = lines[start].text[label.end() :] if label else lines[start].bare
        rest = join(lines[start + 1 : listed.start])
        stem = undecorated(f"{first.strip()}\n{rest}".strip())
        number = (label and (label["n"] or label["number"] or "Q")) or ""
        if stem:
            yield _Question(start, listed.stop, number, stem, listed)
            floor, last = listed.stop, int(number) if number.isdecimal() else last


def _stem_start(lines: Sequence[Line], floor: int, stop: int, last: int) -> int | None:
    """The line that numbers or heads a question, or else the top of the paragraph above its options."""
    top: int | None = None
    has_words = False
    for index in range(stop - 1, floor - 1, -1):
        line = lines[index]
        if line.style is Style.CODE:
            continue
        label = _NUMBERED.match(line.text)
        if line.style is Style.RULE or (
            not label and (_KEY.fullmatch(line.text) or line.toggle > lines[stop].toggle)
        ):
            break
        if line.style is Style.HEADING:
            is_own = (
                label
                or not has_words
                or (is_question(line.bare) and not (top and is_question(lines[top].bare)))
            )
            return index if is_own else top
        if label and not _is_statement(lines, index, floor):
            is_expected = label["label"] or (int(label["number"]) == last + 1 and (last or stop - index < 5))
            return index if top is None or is_expected else top
        has_words = has_words or not (
            line.is_picture
            or line.is_item
            or label
            or line.cells
            or re.match(r"\W*[IVXivx]+[.)] ", line.text)
        )
        above = lines[index - 1] if index > floor else None
        ends_other = (
            above
            and (_KEY.fullmatch(above.text) or _EXPLAINS.match(above.text))
            and not _NUMBERED.match(above.text)
        )
        if (
            top is None
            and has_words
            and (line.gap or above is None or ends_other or above.style is Style.HEADING or line.summary)
        ):
            top = index
    return top


def _is_statement(lines: Sequence[Line], index: int, floor: int) -> bool:
    """Whether a numbered line is one of the statements that a question lists."""
    label = _NUMBERED.match(lines[index].text)
    first = index + 1 - int(label["number"]) if label and label["number"] else floor
    opening = _NUMBERED.match(lines[first].text) if floor < first <= index else None
    if not opening or opening["number"] != "1" or is_question(lines[index].bare):
        return False
    above, below = lines[first - 1], _NUMBERED.match(lines[first + 1].text)
    return bool(
        below and below["number"] == "2" and (_NUMBERED.match(above.text) or above.text.endswith((":", "?")))
    )


def _read_key(lines: Sequence[Line], question: _Question, starts: set[int]) -> None:
    """Take in the key below a question's options, and whatever explains it."""
    own, is_awaited = lines[question.start], False
    for index in range(question.stop, len(lines)):
        line = lines[index]
        text = line.text.strip()
        key, is_hidden = _KEY.fullmatch(text), line.toggle > own.toggle
        is_label = bool(key or REVEALS.fullmatch(text)) and not question.key
        is_bare = not question.key and re.fullmatch(r"[✓✔✅→]\W*\S.*|\(?[A-Ja-j][.)]?", text)
        is_new = (
            index in starts
            or line.style in (Style.HEADING, Style.RULE)
            or line.summary
            or _NUMBERED.match(text)
        )
        is_answered = question.key or (question.options and question.options.ticked and not question.is_plain)
        goes_on = question.notes or own.style is Style.HEADING or not line.gap or line.style is Style.CODE
        is_more = _EXPLAINS.match(text) or (is_answered and goes_on and not is_question(line.bare))
        is_aside = not is_answered and any(
            each.summary and REVEALS.fullmatch(each.bare) for each in lines[index + 1 : index + 2]
        )
        if not (
            is_hidden
            or (is_label and index not in starts)
            or is_awaited
            or is_bare
            or ((is_more or is_aside) and not is_new)
        ):
            break
        if is_label:
            question.key = key["key"] if key else ""
        elif text and (is_awaited or is_bare) and not _EXPLAINS.match(text):
            question.key = text.lstrip("✓✔✅→\ufe0f ").removeprefix("- ")
        elif text:
            question.notes.append(line.text)
        is_awaited = (is_label or (is_awaited and not text)) and not question.key
        question.stop = index + 1


def _open_questions(lines: Sequence[Line], taken: list[bool]) -> Iterator[_Question]:
    """The numbered questions that have no options."""
    starts = [
        i
        for i, line in enumerate(lines)
        if not taken[i] and not line.indent and line.style is not Style.CODE and _NUMBERED.match(line.text)
    ]
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        ends = (
            i for i in range(start + 1, limit) if taken[i] or lines[i].style in (Style.HEADING, Style.RULE)
        )
        stop, label = next(ends, limit), _NUMBERED.match(lines[start].text)
        if label and not (start and not taken[start - 1] and _is_answer(lines[start - 1], label)):
            stem = join(
                [replace(lines[start], text=lines[start].text[label.end() :]), *lines[start + 1 : stop]]
            )
            yield _Question(start, stop, label["n"] or label["number"] or "", stem, None)


def _is_answer(above: Line, label: re.Match[str]) -> bool:
    """Whether a numbered line is a step in a list that answers the line above."""
    line = label.string[label.end() :]
    return (
        not label["label"] and not _asks(line) and above.style is not Style.HEADING and not _asks_alone(above)
    )


def _asks_alone(line: Line) -> bool:
    return bool(_NUMBERED.match(line.text)) and _asks(line.bare) and not line.text.endswith(":")


def _hand_out(
    keys: list[answer_keys.Key], questions: list[_Question]
) -> list[tuple[answer_keys.Key, list[Found]]]:
    """Give each key's answers to the questions above it. A number that recurs is matched in turn."""
    used: list[tuple[answer_keys.Key, list[Found]]] = []
    position = 0
    waiting: dict[str, list[_Question]] = defaultdict(list)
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
                asked[:] = [q for q in asked if q.options] or [q for q in asked if _asks(q.stem)]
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


def _right(question: _Question) -> tuple[set[int], str]:
    """A question's right options, and its explanation."""
    listed, key = question.options, question.key
    right, rest = (
        choices.resolve(key, listed.texts, numbered=listed.kind == "number") if listed else (set(), key)
    )
    if listed and listed.ticked and right and right != listed.ticked:
        return set(), "\n".join([key, *question.notes])
    marked = (listed.ticked or (set() if key else listed.stressed)) if listed else set()
    return right or marked, "\n".join([rest, *question.notes]).strip()


def _is_keyed(question: _Question) -> bool:
    return bool(_right(question)[0]) and bool(question.key or _asks(question.stem))


def _is_choice(question: _Question, *, is_paper: bool) -> bool:
    """Not so for a checklist, an outline, the parts of an exercise or an answer that is a list."""
    listed, stem = question.options, question.stem
    if listed is None or any(map(ANSWER_LABEL.match, stem.split("\n"))):
        return False
    right, _ = _right(question)
    wants_list = bool(_LISTS.match(stem)) and not _CHOOSES.search(stem)
    if question.key and (right or (question.number and question.is_plain and len(question.key) > 3)):
        return True
    if listed.kind in ("number", "bullet"):
        is_one_bold = len(right) == 1 and len(listed.texts) > 2 and not listed.texts[min(right)].endswith(":")
        is_asked = "?" in stem and not wants_list and max(map(length, listed.texts)) <= 20
        if right:
            return is_asked and (0 < len(listed.ticked) < len(listed.texts) or is_one_bold)
        return (
            is_asked
            and bool(re.search(r"(?i)which (?:one )?of (?:the following|these)", stem))
            and len(listed.texts) > 2
            and not question.key
        )
    if right:
        return (_asks(stem) and not stem.endswith(":")) or bool(question.number) or is_paper
    has_parts = 2 * sum(map(is_question, listed.texts)) >= len(listed.texts)
    if (
        has_parts
        or wants_list
        or (question.key and listed.kind == "letter" and not is_paper and not _CHOOSES.search(stem))
    ):
        return False
    return bool(_CHOOSES.search(stem) or re.match(r"(?i)which\b", stem)) or (
        is_paper and (_asks(stem) or bool(question.number))
    )


def _cards(question: _Question, place: str) -> list[Found]:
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
