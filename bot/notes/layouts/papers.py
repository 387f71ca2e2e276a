"""Finds where the questions of a paper begin and end, and the key that is written under each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.notes.cues import is_question, undecorated
from bot.notes.layouts import options
from bot.notes.layouts.options import Options
from bot.notes.layouts.span import REVEALS
from bot.notes.lines import Line, Style, join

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
CHOOSES = re.compile(r"\b(?:of (?:the following|these)|which one|choose|select|pick|except)\b", re.I)
_LONGEST_STEM = 60  # Lines.


@dataclass
class Question:
    """A question in the lines from `start` up to `stop`."""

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


def asks(stem: str) -> bool:
    """Whether a stem asks, or is a sentence for an option to finish."""
    rows = stem.split("\n")
    return (
        "?" in stem
        or is_question(rows[0])
        or bool(
            re.search(r"__|\[…\]|(?:\.\.\.|…|:| (?:is|are|was|at|the|an?|of|by|in|to|as|called))$", stem)
            or CHOOSES.search(stem)
        )
    )


def with_options(lines: Sequence[Line]) -> Iterator[Question]:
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
            yield Question(start, listed.stop, number, stem, listed)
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


def read_key(lines: Sequence[Line], question: Question, starts: set[int], in_key: Sequence[bool]) -> None:
    """Take in the key below a question's options, and whatever explains it."""
    own, is_awaited = lines[question.start], False
    for index in range(question.stop, len(lines)):
        if in_key[index] and not is_awaited:
            break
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


def without_options(lines: Sequence[Line], taken: list[bool]) -> Iterator[Question]:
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
            yield Question(start, stop, label["n"] or label["number"] or "", stem, None)


def _is_answer(above: Line, label: re.Match[str]) -> bool:
    """Whether a numbered line is a step in a list that answers the line above."""
    line = label.string[label.end() :]
    return (
        not label["label"]
        and not asks(line)
        and (above.style is not Style.HEADING or is_question(above.bare))
        and not _asks_alone(above)
    )


def _asks_alone(line: Line) -> bool:
    return bool(_NUMBERED.match(line.text)) and asks(line.bare) and not line.text.endswith(":")
