"""When something is to happen, read from English: the day, the time of day, a delay or a rhythm."""

import re
from dataclasses import asdict, dataclass, replace
from datetime import date, time, timedelta
from typing import Any

from bot.ops.errors import VivaError
from bot.text.clocks import PARTS, Clock, take_clocks
from bot.text.days import MONTH, SPAN, TOMORROW, UNIT, WEEKDAY, Day, span_of, take_day, weekday_of
from bot.text.scanner import GAP, Scanner

__all__ = ["Clock", "Day", "When", "is_time_word", "read_when", "read_whens"]

LONGEST_TEXT = 500
_EVERY_DAY, _WORKDAYS, _WEEKEND = frozenset(range(7)), frozenset(range(5)), frozenset({5, 6})
_EVERY = r"(?:every|each)(?: single)?"
_PART = rf"(?:{'|'.join(PARTS)}|lunchtime)"
_WORKDAY = r"(?:week|work|working|school) ?(?:day|night)"
_TIME_WORD = re.compile(
    rf"\d.*|(?:{WEEKDAY}|{MONTH}|{TOMORROW}|{UNIT}|{_PART}|weekday|weekend|today)(?:'?s)?"
    r"|[ap]m|o'clock|half|quarter|past|noon|midday|midnight|tonight|daily|next|every"
)


@dataclass(frozen=True)
class When:
    """What was said about time. Whatever was not said is empty. It holds on any day and in any zone."""

    clocks: tuple[Clock, ...] = ()
    delay: timedelta | None = None  # "In two hours".
    length: timedelta | None = None  # "For a week".
    day: Day | None = None
    until: Day | None = None
    every: int = 0  # In days.
    weekdays: frozenset[int] = frozenset()
    narrows: bool = False  # "Not on Fridays": the weekdays only rule some out.
    shift: timedelta | None = None  # "An hour earlier" is negative.
    fault: str = ""  # Why the words name no possible time, for the learner.

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __or__(self, later: "When") -> "When":
        """This, completed and overruled by what was said later."""
        said = {name: value for name, value in vars(later).items() if value}
        return replace(self, **{"fault": "", **said})

    def date(self, today: date) -> date | None:
        """The day that is meant, which may be past. Raises a VivaError where there can be none."""
        if self.fault:
            raise VivaError(self.fault)
        if day := self.day or self.until:
            return day.on(today)
        span = self.delay or self.length
        return today + timedelta(span.days) if span else None

    def to_json(self) -> dict[str, Any]:
        """What was said, as JSON data."""
        data = {name: value for name, value in asdict(self).items() if value}
        data |= {name: value.total_seconds() for name, value in data.items() if isinstance(value, timedelta)}
        clocks = [{**clock, "at": f"{clock['at']:%H:%M}"} for clock in data.get("clocks", ())]
        return {
            name: value
            for name, value in {**data, "clocks": clocks, "weekdays": sorted(self.weekdays)}.items()
            if value
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "When":
        """The inverse of `to_json`."""
        clocks = (
            Clock(**{**clock, "at": time.fromisoformat(clock["at"])}) for clock in data.get("clocks", ())
        )
        values = {**data, "clocks": tuple(clocks), "weekdays": frozenset(data.get("weekdays", ()))}
        values |= {
            name: timedelta(seconds=data[name]) for name in ("delay", "length", "shift") if name in data
        }
        values |= {name: Day(**data[name]) for name in ("day", "until") if name in data}
        return cls(**values)


def is_time_word(word: str) -> bool:
    """Whether a word in lower case, with any number as digits, can be part of a time."""
    return bool(_TIME_WORD.fullmatch(word))


def read_when(text: str) -> When:
    """All that a text says about time. Other words are passed over."""
    if len(text) > LONGEST_TEXT:
        return When(fault=f"That's too long for me to find a time in: {LONGEST_TEXT} characters at most.")
    try:
        return _take_when(Scanner(text))
    except VivaError as error:
        return When(fault=str(error))


def read_whens(text: str) -> list[When]:
    """The times in a text: two for "weekdays at 7 and Sundays at 10", where each has its days and hour."""
    whole = read_when(text)
    for joint in re.finditer(r",? (?:and|but) ", text if len(whole.clocks) > 1 else ""):
        halves = [read_when(text[: joint.start()]), read_when(text[joint.end() :])]
        if all(half.clocks and (half.every or half.day) for half in halves):
            return halves
    return [whole] if whole else []


def _take_when(words: Scanner) -> When:
    if words.has(
        rf"\b(?:hourly|monthly|yearly|{_EVERY} (?:\w+ )?(?:sec|second|min|minute|hour|hr|month|year)s?)\b"
    ):
        raise VivaError("I can repeat a reminder by the day or the week, at the times that you name.")
    words.swap(r"\bin (\d\d?)\W*$", r"in \1 minutes")
    words.swap(r"\b(?:a )?quarter of an hour\b", "15 minutes")
    words.swap(r"\bsnooze(?: it| that| this)?(?: for| by)?", "in")
    narrows = words.has(r"^\W*(?:\w+,? )?(?:but )?(?:not|except)\b")
    every = _take_step(words)
    shift = _take_shift(words)
    until = take_day(words, r"\b(?:until|till?|up to) ")
    length = words.take(rf"\b(?:for|over) (?:the next |another |the rest of )?({SPAN})|\bnext (?=\d)({SPAN})")
    weekdays = _take_weekdays(words, recurring=every > 0)
    daily = words.take(rf"\b(?:daily|everyday|{_EVERY} day|(?:once|twice) a day)\b")
    if daily or weekdays or words.has(rf"\b(?:{_EVERY} {_PART}|{_PART}s|nightly)\b"):
        every = every or 1
    day = take_day(words)
    # "Today" and a weekday are often said beside the date itself.
    if day and (other := take_day(words)) and other not in (day, Day()) and bool(other.day) >= bool(day.day):
        raise VivaError("That names two days. Which one do you mean?")
    # A length of time with no preposition is how far off something is: "ten days to go".
    ahead = words.take(
        rf"\b(?:in|after|within) (?:about |like |just |exactly |another )?{SPAN}|{SPAN} from now"
    )
    if not (ahead or day or every):
        ahead = words.take(rf"(?!the |a day|(?:half )?\S+ (?:min|sec|h)){SPAN}|^\W*{SPAN}\W*$")
    delay = span_of(ahead[0]) if ahead else None
    clocks = take_clocks(words)
    if delay and not delay.seconds and (clocks or every):  # "In three days at 7."
        day, delay = replace(day or Day(), plus=(day.plus if day else 0) + delay.days), None
    lasting = span_of(length[0]) if length else None
    return When(clocks, delay, lasting, day, until, every, weekdays, narrows and bool(weekdays), shift)


def _take_step(words: Scanner) -> int:
    """The days between reminders, where that is said as a number."""
    if words.take(r"\b(?:weekly|once a week)\b"):
        return 7
    if words.take(rf"\b{_EVERY} (?:other|2nd) (?={WEEKDAY}\b)|\bfortnightly\b|\b{_EVERY} fortnight\b"):
        return 14
    found = words.take(rf"\b{_EVERY} (?:(?:other|(\d{{1,9}})(?:nd|rd|th)?) (day|week)s?|week)\b")
    if not found:
        return 0
    days = int(found[1] or (2 if found[2] else 1)) * (1 if found[2] == "day" else 7)
    if not 0 < days <= 366:
        raise VivaError("I can repeat a reminder from once a day to once a year.")
    return days


def _take_shift(words: Scanner) -> timedelta | None:
    ways = "earlier|sooner|later|back|forward"
    found = words.take(
        rf"{SPAN} (?:earlier|sooner|later)\b"
        rf"|\b(?:{ways}|postponed?|delay(?:ed)?)\b[a-z ]{{0,20}}? (?<!in )(?<!for ){SPAN}"
    )
    if not found:
        return None
    return -span_of(found[0]) if re.search("earlier|sooner|forward", found[0]) else span_of(found[0])


def _named_days(words: Scanner) -> frozenset[int]:
    days: set[int] = set()
    for found in words.take_all(rf"\b({WEEKDAY})s?(?: ?- ?| to | through | thru )({WEEKDAY})s?\b"):
        first, last = weekday_of(found[1]), weekday_of(found[2])
        days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    days |= {weekday_of(found[1]) for found in words.take_all(rf"\b({WEEKDAY})s?\b")}
    if words.take_all(rf"\b{_WORKDAY}s?\b"):
        days |= _WORKDAYS
    return frozenset(days | _WEEKEND if words.take_all(r"\bweekends?\b") else days)


def _take_weekdays(words: Scanner, *, recurring: bool) -> frozenset[int]:
    """The days of the week that something recurs on. A lone "on Friday" is a date, and is left."""
    one = rf"(?:the )?(?:{WEEKDAY}|weekend|weekday)s?\b"
    excepted = words.take(
        rf"\b(?:except|but not|but|not|apart from) (?:on |for |at )?{one}(?:(?:,| and| or)+ {one})*"
    )
    start = words.take(
        rf"\b(?:starting|beginning|from) (?:on |from |next |this )*{WEEKDAY}\b(?! ?-| to | thr)"
    )
    plural = rf"\b{WEEKDAY}s\b(?<!\btues)(?<!\bweds)(?<!\bthurs)|\b{WEEKDAY}\b.*\b{WEEKDAY}\b|\bweekends\b"
    group = rf"\b{_WORKDAY}s?\b|\b{_EVERY} (?:{WEEKDAY}|weekend)\b"
    days = _named_days(words) if recurring or words.has(f"{plural}|{group}") else frozenset()
    if start:  # It goes back where it was, since "a week" may stand before it.
        words.text = start.string if not days else f"{words.text}{GAP}{start[0]}"
    if excepted and not (days := (days or _EVERY_DAY) - _named_days(Scanner(excepted[0]))):
        raise VivaError("That leaves no day of the week.")
    return days
