"""The day of an exam, read from a student's words."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

from bot.ops.errors import VivaError

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
NUMBERS = {word: number for number, word in enumerate(_SMALL.split(), 1)} | {"thirty": 30}
_AMOUNTS = NUMBERS | {"a": 1, "an": 1, "next": 1, "couple of": 2, "couple": 2, "few": 3}
_NTH = {word: number for number, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_UNITS = {"day": 1, "week": 7, "fortnight": 14, "month": 30}

_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + "|sept)"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>20\d\d))?"
_NAMED = [rf"\b{_DAY} (?:of )?{_MONTH}\b{_YEAR}", rf"\b{_MONTH}\.? (?:the )?{_DAY}\b{_YEAR}"]
_SPAN = rf"\b(?P<amount>\d{{1,3}}|{'|'.join(_AMOUNTS)}) (?:more )?(?P<unit>{'|'.join(_UNITS)})s?\b"
_WEEKDAY = r"\b(mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|satur|sun)(?:day)?\b"


def find_day(text: str, today: date) -> date | None:
    """The day that a text names, taken to be the next such day. Raises a VivaError where it is ambiguous."""
    text = _with_digits(text.casefold())
    try:
        return _by_calendar(text, today) or _by_distance(text, today)
    except ValueError as error:
        raise VivaError("There is no such day in the calendar.") from error


def _with_digits(text: str) -> str:
    def digits(match: re.Match[str]) -> str:
        return f"{NUMBERS.get(match[1] or '', 0) + _NTH[match[2]]}th"

    noun = r"(?! (?:exam|test|paper|midterm|final|year|mock|one)\b)"
    return re.sub(rf"\b(?:(twenty|thirty)[ -])?({'|'.join(_NTH)})\b{noun}", digits, text)


def _by_calendar(text: str, today: date) -> date | None:
    if iso := re.search(r"\b\d{4}-\d\d-\d\d\b", text):
        return date.fromisoformat(iso[0])
    for pattern in _NAMED:
        if named := re.search(pattern, text):
            month = [name[:3] for name in _MONTHS].index(named["month"][:3]) + 1
            return _next(today, month, int(named["day"]), named["year"])
    if figures := re.search(r"\b(\d{1,2})[/.](\d{1,2})(?:[/.](?:20)?(\d\d))?\b(?! ?[ap]m)", text):
        month, day = sorted((int(figures[1]), int(figures[2])))
        if month != day <= 12:
            raise VivaError(f"“{figures[0]}” can be read in two ways, so please name the month.")
        return _next(today, month, day, figures[3] and f"20{figures[3]}")
    if nth := re.search(r"\b(\d{1,2})(?:st|nd|rd|th)\b|\bthe (\d{1,2})\b", text):
        day = int(nth[1] or nth[2])
        start = (
            today.replace(day=calendar.monthrange(today.year, today.month)[1])
            if "next month" in text
            else today
        )
        for ahead in range("next month" in text, 63):
            if (start + timedelta(ahead)).day == day:
                return start + timedelta(ahead)
        raise ValueError(day)
    return None


def _next(today: date, month: int, day: int, year: str | None) -> date:
    if year:
        return date(int(year), month, day)
    with suppress(ValueError):
        if date(today.year, month, day) >= today:
            return date(today.year, month, day)
    return date(today.year + 1, month, day)


def _by_distance(text: str, today: date) -> date | None:
    span = re.search(_SPAN, text)
    days = _UNITS[span["unit"]] * (_AMOUNTS.get(span["amount"]) or int(span["amount"])) if span else None
    if weekday := re.search(_WEEKDAY, text):
        wanted = [name[:3] for name in _WEEKDAYS].index(weekday[1][:3])
        if "next week" in text:
            return today + timedelta(7 - today.weekday() + wanted)
        return today + timedelta((wanted - today.weekday() - 1) % 7 + 1 + (days or 0))
    if re.search(r"\b(?:tomm?orr?ow|tmrw?)\b", text):
        return today + timedelta(2 if "day after" in text else 1 + (days or 0))
    if days is not None:
        return today + timedelta(days)
    return today if re.search(r"\b(?:today|tonight|this afternoon)\b", text) else None
