"""Reads when something is to happen: a delay, a day, a rhythm and the time of day."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from bot.ops.errors import VivaError
from bot.store.reminders import EVERY_DAY
from bot.study.reminders.clocks import Clock, take_clocks
from bot.study.reminders.timetable import WEEKDAYS, WEEKEND, WORKDAYS
from bot.study.reminders.words import Words

FURTHEST = timedelta(days=366)
TOO_FAR = "I can look a year ahead at most."

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800, "f": 1209600, "mo": 2592000, "y": 31536000}
_AMOUNTS = {
    "a": 1,
    "an": 1,
    "the": 1,
    "half a": 0.5,
    "half an": 0.5,
    "a couple of": 2,
    "a couple": 2,
    "a few": 3,
}
_UNIT = r"seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|fortnights?|months?|years?"
_AMOUNT = rf"(\d+(?:\.\d+)?|(?:{'|'.join(sorted(_AMOUNTS, reverse=True))})(?= ))( and a half)?"
_LENGTH = rf"{_AMOUNT} ?({_UNIT}|(?<=\d)[smhd])(?![a-z])( and a half)?"
_SPAN = rf"(?:(?:{_LENGTH})(?:(?:,| and)? ?{_LENGTH})*)"

_DAY = r"mon(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NTH = r"(?<![:.])\b(?P<day>\d\d?)(?:st|nd|rd|th)"
_YEAR = r"(?:,? (?P<year>20\d\d)\b)?"
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
    rf"(?:the )?{_NTH}? (?:of )?(?P<month>{_MONTH})\b{_YEAR}",
    rf"(?P<month>{_MONTH}) (?:the )?{_NTH}?\b(?! ?[ap]m|[:.]\d){_YEAR}",
    rf"(?:the )?{_NTH}\b(?! one| reminder)",
)
_TOMORROW = r"(?:tomm?orr?ow|tmrw?)"
_EVERY = r"(?:every|each)(?: single)?"
_PARTS = r"(?:morning|afternoon|evening|night|lunchtime)"


@dataclass(frozen=True)
class When:
    """What was said about time. Whatever was not said is empty."""

    clocks: tuple[Clock, ...] = ()
    delay: timedelta | None = None  # "In two hours".
    length: timedelta | None = None  # "For a week".
    day: date | None = None
    until: date | None = None
    every: int = 0  # In days.
    weekdays: frozenset[int] = frozenset()
    narrows: bool = False  # "Not on Fridays": the weekdays only rule some out.

    def __bool__(self) -> bool:
        return any(vars(self).values())


def take_when(words: Words, today: date) -> When:
    """Read and remove all that the words say about time."""
    if words.has(
        rf"\b(?:hourly|monthly|yearly|{_EVERY} (?:\w+ )?(?:sec|second|min|minute|hour|hr|month|year)s?)\b"
    ):
        raise VivaError("I can repeat a reminder by the day or the week, at the times that you name.")
    if words.has(r"\b\d\d?/\d\d?\b"):
        raise VivaError("That date can be read two ways. Please name the month, as in “4 March”.")
    if words.has(r"\byesterday\b"):
        raise VivaError("That time has already passed.")
    words.text = re.sub(r"\bin (\d\d?)\W*$", r"in \1 minutes", words.text)
    narrows = words.has(r"^\W*(?:\w+,? )?(?:but )?(?:not|except)\b")
    every = _take_step(words)
    until = _take_day(words, today, r"\b(?:until|till?|up to) ")
    delay = _take_span(words, rf"\b(?:in|after) (?:about |another )?{_SPAN}(?:'?s? time)?|{_SPAN} from now")
    length = _take_span(words, rf"\bfor (?:the next |another )?{_SPAN}")
    weekdays = _take_weekdays(words, recurring=every > 0)
    if words.take(rf"\b(?:daily|everyday|{_EVERY} day|(?:once|twice) a day)\b") or weekdays:
        every = every or 1
    if words.has(rf"\b(?:{_EVERY} {_PARTS}|{_PARTS}s|nightly)\b"):
        every = every or 1
    day = _take_day(words, today, r"\b")
    clocks = take_clocks(words)
    if delay and not delay.seconds and (clocks or every):  # "In three days at 7."
        day, delay = (day or today) + delay, None
    return When(clocks, delay, length, day, until, every, weekdays, narrows and bool(weekdays))


def _take_step(words: Words) -> int:
    """The days between reminders, where that is said as a number."""
    if words.take(r"\b(?:weekly|once a week)\b"):
        return 7
    if words.take(rf"\b{_EVERY} (?:other|second) (?=(?:{_DAY})\b)|\bfortnightly\b|\b{_EVERY} fortnight\b"):
        return 14
    found = words.take(rf"\b{_EVERY} (?:(other|second|\d+) (day|week)s?|week)\b")
    if not found:
        return 0
    count = int(found[1]) if (found[1] or "").isdigit() else 2 if found[1] else 1
    days = count * (1 if found[2] == "day" else 7)
    if not 0 < days <= FURTHEST.days:
        raise VivaError("I can repeat a reminder from once a day to once a year.")
    return days


def _take_span(words: Words, pattern: str) -> timedelta | None:
    found = words.take(pattern)
    if not found:
        return None
    seconds = 0.0
    for amount, half, unit, half_after in re.findall(rf"(?:\b|(?<=[smhd])(?=\d)){_LENGTH}", found[0]):
        count = (_AMOUNTS.get(amount) or float(amount)) + 0.5 * bool(half or half_after)
        seconds += count * (_SECONDS.get(unit[:2]) or _SECONDS[unit[0]])
    if seconds > FURTHEST.total_seconds():
        raise VivaError(TOO_FAR)
    return timedelta(seconds=max(1, round(seconds)))


def _weekday(name: str) -> int:
    return next(index for index, day in enumerate(WEEKDAYS) if day.lower().startswith(name[:3]))


def _named_days(words: Words) -> frozenset[int]:
    days: set[int] = set()
    for found in words.take_all(rf"\b({_DAY})s?(?: ?- ?| to | through | thru )({_DAY})s?\b"):
        first, last = _weekday(found[1]), _weekday(found[2])
        days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    days |= {_weekday(found[1]) for found in words.take_all(rf"\b({_DAY})s?\b")}
    if words.take_all(r"\b(?:week|work|working|school) ?(?:day|night)s?\b"):
        days |= WORKDAYS
    return frozenset(days | WEEKEND if words.take_all(r"\bweekends?\b") else days)


def _take_weekdays(words: Words, *, recurring: bool) -> frozenset[int]:
    """The days of the week that a reminder recurs on. A lone "on Friday" is a date, and is left."""
    one = rf"(?:the )?(?:{_DAY}|weekend|weekday)s?\b"
    excepted = words.take(
        rf"\b(?:except|but not|but|not|apart from) (?:on |for |at )?{one}(?:(?:,| and| or)+ {one})*"
    )
    start = words.take(
        rf"\b(?:starting|beginning|from) (?:on |from |next |this )*(?:{_DAY})\b(?! ?-| to | thr)"
    )
    plural = rf"\b(?:{_DAY})s\b(?<!\btues)(?<!\bweds)(?<!\bthurs)|\b(?:{_DAY})\b.*\b(?:{_DAY})\b|\bweekends\b"
    group = rf"\b(?:week|work|working|school) ?(?:day|night)s?\b|\b{_EVERY} (?:{_DAY}|weekend)\b"
    days = _named_days(words) if recurring or words.has(f"{plural}|{group}") else frozenset()
    if start:
        words.text += f" | {start[0]}"
    if excepted and not (days := (days or EVERY_DAY) - _named_days(Words(excepted[0]))):
        raise VivaError("That leaves no day of the week.")
    return days


def _take_day(words: Words, today: date, lead: str) -> date | None:
    """A day that is named straight after `lead`."""
    for pattern in _DATES:
        if found := words.take(rf"{lead}(?:(?:{_DAY}),? )?{pattern}"):
            return _on_calendar(found, today)
    if words.take(rf"{lead}(?:the )?day after {_TOMORROW}\b"):
        return today + timedelta(2)
    if words.take(rf"{lead}{_TOMORROW}\b"):
        return today + timedelta(1)
    if found := words.take(rf"{lead}(?:(this|next|the) )?({_DAY}|weekend|(?<=next )week)\b"):
        name = {"weekend": "sat", "week": "mon"}.get(found[2], found[2])
        return today + timedelta((_weekday(name) - today.weekday()) % 7 or (0 if found[1] == "this" else 7))
    # "Tonight" and "this evening" also give the hour, so they stay.
    return (
        today if words.take(rf"{lead}today\b") or words.has(rf"{lead}(?:tonight|this {_PARTS})\b") else None
    )


def _on_calendar(found: re.Match[str], today: date) -> date:
    """The first date from today on that has the day, month and year that were named."""
    said = found.groupdict()
    name = said.get("month") or ""
    month = int(name) if name.isdigit() else name and _MONTHS.index(name[:3]) + 1
    for day in (today + timedelta(ahead) for ahead in range(FURTHEST.days + 1)):
        if (day.day, day.month, day.year) == (
            int(said["day"]),
            month or day.month,
            int(said.get("year") or day.year),
        ):
            return day
    raise VivaError(f"“{found[0]}” isn't a date in the coming year.")
