"""Marks a date of the calendar, in any notation."""

import re
from datetime import datetime

from dateutil import parser

from bot.study.grading.marks import Correction, Grade
from bot.study.grading.points import Rubric
from bot.study.grading.tokens import negations
from bot.text.numbers import with_digits
from bot.turn.reply import Verdict

Date = tuple[int | None, int | None, int | None]  # Year, month and day, where given.

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    rf"\b(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}(?!\d))(?:,? \d{{3,4}})?"
    rf"|{_MONTH},? (?:of )?\d{{4}})(?!\w)",
    re.I,
)
_SPOKEN_YEAR = re.compile(r"\b(1\d|20) (\d\d)\b(?! ?[a-z]{3})")
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001


def with_years(text: str) -> str:
    """A text with a year that is said in two halves, as "nineteen forty-five" is, in digits."""
    joined, count = _SPOKEN_YEAR.subn(r"\1\2", with_digits(text))
    return joined if count and not re.search(r"\d", text) else text


def is_date(text: str) -> bool:
    """Whether a short back is a date and nothing more."""
    found = _DATE.fullmatch(re.sub(r"^(?:on|in) (?:the )?", "", text, flags=re.I))
    return bool(found and _readings(found[0]))


def grade_date(card: Rubric, back: str, answer: str) -> Grade:
    """Mark an answer to a back that is a date. Day and month are tried both ways round where unclear."""
    said = with_digits(with_years(answer))
    written = _DATE.findall(said) or re.findall(r"\b\d{3,4}\b", said)
    noted = _readings(_DATE.findall(back)[0])
    if len(written) != 1 or negations(said):
        return Grade.uniform(Verdict.INCORRECT, card.points)
    given = [(int(written[0]), None, None)] if written[0].isdigit() else _readings(written[0])
    if _is_numeric(back) and _is_numeric(written[0]) and not re.match(r"\d{4}", back):
        given, noted = given[:1], noted[:1]  # The learner writes dates as their own notes do.
    fitting = [(a, b) for a in given for b in noted if all(map(_fits, a, b))]
    if not fitting:
        return Grade.uniform(Verdict.INCORRECT, card.points, corrections=(Correction(written[0], back),))
    mine, theirs = fitting[0]
    lacking = [
        due
        for one, due in zip(mine, theirs, strict=True)
        if one is None and due and str(due) not in card.question
    ]
    if lacking and not (mine[0] and re.search(r"\b(?:what|which) year\b", card.question, re.I)):
        return Grade.uniform(
            Verdict.PARTIAL, card.points, "That is right as far as it goes. Give the whole date."
        )
    return Grade.uniform(Verdict.CORRECT, card.points)


def restated(answer: str, note: str) -> str:
    """An answer with each date that is one of the note's written as the note writes it."""
    noted = {date: text for text in _DATE.findall(note)[:12] for date in _readings(text)}

    def as_noted(match: re.Match[str]) -> str:
        return next((noted[date] for date in _readings(match[0]) if date in noted), match[0])

    return _DATE.sub(as_noted, answer, count=12) if noted else answer


def _is_numeric(text: str) -> bool:
    return bool(re.fullmatch(r"\d\d?[-/.]\d\d?[-/.]\d+", text))


def _fits(given: int | None, noted: int | None) -> bool:
    return given is None or noted is None or given == noted or (given < 100 and given == noted % 100)


def _readings(text: str) -> list[Date]:
    """What a date may mean. The parts that it leaves out are those that change with the parser's default."""
    found: list[Date] = []
    for day_first in (False,) if re.match(r"\d{4}", text) else (True, False):
        try:
            one, other = (parser.parse(text, default=day, dayfirst=day_first) for day in _DEFAULTS)
        except (ValueError, OverflowError):
            continue
        year, month, day = (
            a if a == b else None for a, b in zip(one.timetuple()[:3], other.timetuple()[:3], strict=True)
        )
        found.append((year % 100 if year and str(year) not in text else year, month, day))
    return list(dict.fromkeys(found))
