"""Times of day: "7pm", "19:30", "half past six", "in the evening"."""

import re
from dataclasses import dataclass
from datetime import time

from bot.ops.errors import VivaError
from bot.text.scanner import Scanner

PARTS = {
    "morning": 8,
    "breakfast": 8,
    "lunch": 13,
    "afternoon": 15,
    "evening": 19,
    "dinner": 19,
    "night": 20,
    "bed": 22,
}
_PART = rf"\b(?:to)?({'|'.join(PARTS)})(?:s|ly| ?time)?\b"
_CLOCK = (
    r"(?<![\w:/.+-])(?:(?P<past>half|quarter|\d\d?)(?: minutes)? (?:past|after) |(?P<half>half) "
    r"|(?P<short>quarter|(?<=at )(?:5|10|20|25)) to )?"
    r"(?P<hour>\d\d?)(?:[:.h -]?(?P<minute>\d\d))?(?: ?o'? ?clock|h)?(?: ?(?P<suffix>[ap]m))?(?: ?ish)?"
    r"(?![\w/]|[:.]\d| ?(?:cards|questions|times))"
)
# A bare number is a time only after these: "at 3", but not "chapter 3".
_LEAD = (
    r"(?:^|[|@,]|\b(?:at|to|for|from|of|by|it|that|about|around|say|maybe|nearly|my|the|than|do|like|meant?"
    r"|but|actually|no|it's)) *$"
)
_LEAD_IN_LIST = rf"{_LEAD}|\band *$"


@dataclass(frozen=True)
class Clock:
    """A time of day as it was said."""

    at: time  # The likelier reading.
    sure: bool = True  # False where it may as well be twelve hours off.
    vague: bool = False  # Only a part of the day was named.

    @property
    def other(self) -> time:
        """The same time in the other half of the day."""
        return self.at.replace(hour=(self.at.hour + 12) % 24)

    def covers(self, at: time) -> bool:
        """Whether these words could be said of that time."""
        if self.vague:
            return abs(at.hour - self.at.hour) <= 3
        return at == self.at or (not self.sure and at == self.other)


def take_clocks(words: Scanner) -> tuple[Clock, ...]:
    """Every time of day in the words; where there is only "evening" or the like, a usual hour for it."""
    words.swap(r"\b(?:12 )?(?:noon|midday)\b", "12pm")
    words.swap(r"\b(?:12 )?midnight\b", "12am")
    parts = [PARTS[found[1]] for found in words.take_all(_PART)]
    said: list[re.Match[str]] = []
    for found in re.finditer(_CLOCK, words.text):
        if not found[0].isdigit() or re.search(_LEAD_IN_LIST if said else _LEAD, words.text[: found.start()]):
            said.append(found)
    if not said:
        return tuple(Clock(time(hour), vague=True) for hour in dict.fromkeys(parts))
    near: list[int | None] = [*parts] if len(parts) == len(said) else [next(iter(parts), None)] * len(said)
    clocks: list[Clock] = []
    for clock in map(_clock, said, near):
        clocks.append(Clock(clock.other) if clock in clocks and not clock.sure else clock)  # "At 9 and 9."
    return tuple(dict.fromkeys(clocks))


def _clock(found: re.Match[str], near: int | None) -> Clock:
    hour, minute, suffix = int(found["hour"]), int(found["minute"] or 0), found["suffix"]
    if hour > 24 or minute > 59 or (suffix == "am" and hour > 12):
        raise VivaError(f"“{found[0]}” isn't a time of day that I know.")
    plain = not suffix and 1 <= hour <= 12 and not found["hour"].startswith("0")
    if suffix:
        hour = hour % 12 + 12 * (suffix == "pm")
    elif plain and near is not None:
        # The evening runs on past midnight: "1 at night" is 01:00.
        late = near >= PARTS["night"] and hour % 12 < 5
        hour = hour % 12 + 12 * (near >= 12 and not late and not (near == PARTS["lunch"] and hour == 11))
    elif plain and hour < 8:
        hour += 12
    said = found["short"] or found["past"] or found["half"] or "0"
    minutes = {"half": 30, "quarter": 15}.get(said) or int(said)
    total = hour * 60 + minute + (-minutes if found["short"] else minutes)
    return Clock(time(total // 60 % 24, total % 60), sure=not plain or near is not None or hour == 12)
