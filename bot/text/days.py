"""Days and lengths of time: "19 January", "a week from Friday", "an hour and a half"."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.ops.errors import VivaError
from bot.text.clocks import PARTS
from bot.text.scanner import Scanner

WEEKDAY = (
    r"(?:mon(?:day)?|tue(?:s|sday)?|wed(?:s|nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)"
)
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
TOMORROW = r"(?:tomm?orr?ow|tmrw?|tmw|2morr?ow?)"
UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|fortnights?|months?|years?)"

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800, "f": 1209600, "mo": 2592000, "y": 31536000}
_AMOUNTS = {
    "a couple of": 2,
    "a couple": 2,
    "a few": 3,
    "half an": 0.5,
    "half a": 0.5,
    "an": 1,
    "a": 1,
    "the": 1,
}
_AMOUNT = rf"(\d{{1,30}}(?:\.\d+)?|(?:{'|'.join(_AMOUNTS)})(?= ))( and a half)?"
_LENGTH = rf"{_AMOUNT}(?: more)? ?({UNIT}|(?<=\d)[smhd])(?![a-z])( and a half)?"
SPAN = rf"(?:\b(?:{_LENGTH})(?:(?:,| and)? ?{_LENGTH}){{0,3}})"
_LONGEST = timedelta(days=36_500)  # Past every horizon, and within what a date can hold.

_NTH = r"(?<![:.])\b\d\d?(?:st|nd|rd|th)"
_YEAR = r"(?:,? (?:19|20)\d\d\b)?"
_CALENDAR = (
    r"\d{4}-\d\d?-\d\d?\b",
    rf"{_NTH}? ?(?:of |-)?{MONTH}\b{_YEAR}",
    rf"{MONTH}\.? (?:the )?{_NTH}?\b(?! ?[ap]m|[:.]\d){_YEAR}",
)
# "9.30" is a time of day, unless it has a year or stands where only a date can.
_FIGURES = (
    r"(?<![\d:./])(\d\d?)(?:/|\.(?=\d\d?\.)|(?<=\bon \d\d)\.|(?<=\bon \d)\.)(\d\d?)\b(?:[/.](\d{4}|\d\d)\b)?"
)
# Before a noun it only counts: "my 2nd year exam".
_NO_NOUN = (
    r"(?= *(?:$|[^\w\s-]|-\s|\d|(?:at|in|of|and|or|but|so|to|not|now|then|i|is|if|by|for|from|with|next|this"
    r"|it's|instead|\w+ly|please|pls|sorry|though|can|could|help|make|what|we|my|lol|btw|tho)\b))"
)
_UNSAID_YEAR = 1904  # A leap year that nobody names.
_LAST = 99


@dataclass(frozen=True)
class Day:
    """A day as it was named, which needs today's date to be placed. With nothing set, it is today."""

    year: int = 0
    month: int = 0
    day: int = 0  # Of the month.
    weekday: int | None = None  # Monday is 0.
    months: int | None = None  # Calendar months from this one.
    weeks: int | None = None  # Calendar weeks from this one.
    strict: bool = False  # The weekday is not today, even if today is one.
    plus: int = 0  # Days after all that.

    def on(self, today: date) -> date:
        """The date, which is the next such day unless the words put it in the past."""
        if self.day or self.months:
            found = self._on_calendar(today)
        elif self.weekday is None:
            found = today
        elif self.weeks is None:
            found = today + timedelta((self.weekday - today.weekday()) % 7 or 7 * self.strict)
        else:
            found = today + timedelta(7 * self.weeks + self.weekday - today.weekday())
        return found + timedelta(self.plus)

    def _on_calendar(self, today: date) -> date:
        now = today.year * 12 + today.month - 1
        if self.year or self.months is not None:
            months = [self.year * 12 + self.month - 1 if self.year else now + (self.months or 0)]
        else:
            months = [at for at in range(now, now + 100) if self.month in (0, at % 12 + 1)]
        for year, month in (divmod(at, 12) for at in months):
            with suppress(ValueError):
                last = calendar.monthrange(year, month + 1)[1]
                day = self.day if 0 < self.day < _LAST else min(self.day or today.day, last)
                if (found := date(year, month + 1, day)) >= today or len(months) == 1:
                    return found
        raise VivaError("There is no such day in the calendar.")


def weekday_of(name: str) -> int:
    """A weekday's number."""
    return ("mon", "tue", "wed", "thu", "fri", "sat", "sun").index(name[:3])


def span_of(words: str) -> timedelta:
    """The length of time in words that match `SPAN`."""
    seconds = 0.0
    for amount, half, unit, half_after in re.findall(rf"(?:\b|(?<=[smhd])(?=\d)){_LENGTH}", words):
        count = (_AMOUNTS.get(amount) or float(amount)) + 0.5 * bool(half or half_after)
        seconds += count * (_SECONDS.get(unit[:2]) or _SECONDS[unit[0]])
    return timedelta(seconds=max(1, round(min(seconds, _LONGEST.total_seconds()))))


def take_day(words: Scanner, lead: str = r"\b") -> Day | None:
    """A day that is named straight after `lead`."""
    if found := words.take(rf"{lead}({SPAN}) ago\b"):
        return Day(plus=-span_of(found[1]).days)
    counted = rf"{lead}({SPAN}) (from |after |on |before |(?=today|{TOMORROW}|next {WEEKDAY}))(?!now)"
    if (found := re.search(counted, words.text)) and (days := span_of(found[1]).days):
        rest = Scanner(words.text[found.end() :])
        if start := _take_named(rest, "^"):
            words.text = words.text[: found.start()] + rest.text
            return replace(start, plus=start.plus + (-days if "before" in found[0] else days))
    return _take_named(words, lead)


def _take_named(words: Scanner, lead: str) -> Day | None:
    return _take_date(words, rf"{lead}(?:{WEEKDAY},? )?(?:the )?") or _take_near(words, lead)


def _take_date(words: Scanner, lead: str) -> Day | None:
    for pattern in _CALENDAR:
        if found := words.take(rf"{lead}({pattern})"):
            return _parse(found[1])
    if found := words.take(rf"{lead}{_FIGURES}(?! ?[ap]m)"):
        month, day = sorted((int(found[1]), int(found[2])))
        if 0 < month < day <= 12:
            raise VivaError(f"“{found[1]}/{found[2]}” can be read in two ways. Please name the month.")
        year = int(found[3] or 0)
        return _parse(f"{year + 2000 * (year < 100) if year else _UNSAID_YEAR}-{month:02}-{day:02}")
    if found := words.take(
        rf"{lead}(end|middle|mid|start|beginning)[ -](?:of )?(?:(the|this|next) month|({MONTH}))\b"
    ):
        day = {"e": _LAST, "m": 15}.get(found[1][0], 1)
        if found[3]:
            return Day(month=_parse(f"1 {found[3]}").month, day=day)
        return Day(day=day, months=1 if found[2] == "next" else None)
    if found := words.take(rf"{lead}(?<!my )(?<!our )({_NTH}|(?<=on the )\d\d?\b){_NO_NOUN}"):
        day = int(found[1].rstrip("stndrh"))
        if not 0 < day <= 31:
            raise VivaError(f"“{found[1]}” isn't a date: there is no such day in the calendar.")
        return Day(day=day, months=1 if words.take(r"\bnext month\b") else None)
    return None


def _parse(words: str) -> Day:
    import dateparser  # Slow to import, and few turns name a month.

    settings = {
        "REQUIRE_PARTS": ["day", "month"],
        "RELATIVE_BASE": datetime.fromisoformat(f"{_UNSAID_YEAR}-01-01"),
    }
    found = dateparser.parse(words, languages=["en"], settings=settings)
    # It would sooner swap the day and the month, or take the day for a year, than give up.
    if not found or found.day != int(re.findall(r"(?<!\d)\d\d?(?!\d)", words)[-1]):
        raise VivaError("That isn't a date: there is no such day in the calendar.")
    return Day(0 if found.year == _UNSAID_YEAR else found.year, found.month, found.day)


def _take_near(words: Scanner, lead: str) -> Day | None:
    if found := words.take(rf"{lead}(?:the )?(day (?:after|before) )?(?:({TOMORROW})|yesterday)\b"):
        return Day(plus=(1 if found[2] else -1) * (2 if found[1] else 1))
    # "I sat the paper" and "the sun" name no day.
    no_word = r"(?<!\bi )(?<!\bwe )(?<!\bhave )(?!sun\b(?<=the sun))"
    if found := words.take(rf"{lead}(?:(this|next|last|the) )?(?:coming )?{no_word}({WEEKDAY}|weekend)\b"):
        day = Day(weekday=weekday_of(found[2].replace("weekend", "sat")), strict=found[1] != "this")
        if found[1] == "last":
            return replace(day, strict=False, plus=-7)
        if week := words.take(r"\b(?:(week after next)|(next) week|this week)\b"):
            return replace(day, weeks=2 if week[1] else 1 if week[2] else 0)
        if week := words.take(r"\bin (?:a|(\d\d?)) weeks?\b"):
            return replace(day, weeks=int(week[1] or 1))
        return replace(day, plus=7) if words.take(r"\| +(?:week|after next)\b") else day
    if found := words.take(
        rf"{lead}(?:(next week)|(?:the )?(week after next)|(?:the )?end of (?:the|this|(next)) week)\b"
    ):
        return Day(weekday=0, weeks=1 if found[1] else 2) if found[1] or found[2] else _friday(found[3])
    if words.take(rf"{lead}next month\b"):
        return Day(months=1)
    if words.take(rf"{lead}last week\b"):
        return Day(plus=-7)
    # "Tonight" and "this evening" also give the hour, so they stay.
    today = words.take(rf"{lead}(?:today|2day)\b") or words.has(
        rf"{lead}(?:tonight|this (?:{'|'.join(PARTS)}))\b"
    )
    return Day() if today else None


def _friday(following: str | None) -> Day:
    return Day(weekday=4, weeks=1 if following else None)
