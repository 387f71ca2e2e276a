"""Works out a time zone from a place, a zone's name, an offset or the learner's clock."""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.ops.errors import VivaError
from bot.study.reminders.places import fold, zones_at
from bot.text.dates import read_when
from bot.text.numbers import with_digits

# People say "EST" in July too, so an abbreviation stands for the zone that uses it, with its summer time.
_SPOKEN = {
    "America/New_York": "est|edt|et|eastern|east coast",
    "America/Chicago": "cst|cdt|ct|central",
    "America/Denver": "mst|mdt|mt|mountain",
    "America/Los_Angeles": "pst|pdt|pt|pacific|west coast",
    "Europe/London": "bst|british",
    "Europe/Berlin": "cet|cest|central european|central europe",
    "Europe/Athens": "eet|eest|eastern european",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist|indian",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest|aedt",
    "Pacific/Auckland": "nzst|nzdt",
    "UTC": "utc|gmt|zulu",
}
_OFFSET = r"(?:(?:utc|gmt) ?|(?<![\w:]))([+−-]|(?<=[ct] )(?:plus|minus)) ?(\d\d?)(?::?(\d\d)|(\.5))?\b"
# The time zone database has fixed zones for whole hours only.
_BETWEEN_HOURS = (
    *("Asia/Kolkata", "Asia/Tehran", "Asia/Kabul", "Asia/Kathmandu", "Asia/Yangon", "America/St_Johns"),
    *("Australia/Adelaide", "Australia/Darwin", "Australia/Eucla", "Pacific/Chatham", "Pacific/Marquesas"),
)
_LEAD = (
    r"^(?:(?:oh|ok|okay|well|um|actually|sure|it'?s|it is|i'?m|i am|we'?re|we are|i|live|living|study|based"
    r"|currently|now|here|in|at|on|near|from|just|moved|to|my"
    r"|(?:time ?)?zone|is|use|change|set|it|same as|like)\b[ ,:]+)+"
)
_TAIL = (
    r"(?:[ ,]+(?:standard|daylight|summer|time|zone|timezone|now|right now|here|please|thanks|at the moment"
    r"|currently|these days|this \w+|for now|area))+$"
)
_CLOCK_SLACK = timedelta(minutes=4)


def find_zones(text: str, now: datetime, usual: str = "UTC") -> list[str]:
    """The zones that the words may mean: one where they are clear, none where they name no place.

    A bare clock reading is taken for the `usual` zone where it fits that.
    """
    said = re.sub(_TAIL, "", re.sub(_LEAD, "", text.lower().replace("’", "'").strip(" .!?")))
    if said in _by_name():
        return [_by_name()[said]]
    if found := re.search(_OFFSET, with_digits(said)):
        offset = timedelta(hours=int(found[2]) + float(found[4] or 0), minutes=int(found[3] or 0))
        return _with_offset(offset if found[1] in ("+", "plus") else -offset, now, timedelta())
    for zone, names in _SPOKEN.items():
        if re.fullmatch(f"(?:us )?(?:{names})", fold(said)):
            return [zone]
    return _by_clock(said, now, usual) or zones_at(said, now)


def say_zone(zone: str, now: datetime) -> str:
    """Such as "Berlin time" or "UTC+2"."""
    if not is_fixed(zone):
        return f"{city_of(zone)} time"
    hours = _offset(zone, now) // timedelta(hours=1)
    return f"UTC{hours:+}" if hours else "UTC"


def city_of(zone: str) -> str:
    """The city that a zone is named after."""
    return zone.rpartition("/")[2].replace("_", " ")


def is_fixed(zone: str) -> bool:
    """Whether it is a bare offset, which knows no summer time."""
    return zone == "UTC" or zone.startswith("Etc/")


@cache
def _by_name() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {zone.lower(): zone for zone in zones}


def _offset(zone: str, now: datetime) -> timedelta:
    return now.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()


def _with_offset(offset: timedelta, now: datetime, slack: timedelta) -> list[str]:
    if between := [zone for zone in _BETWEEN_HOURS if abs(_offset(zone, now) - offset) <= slack]:
        return between[:1]
    hours = round(offset / timedelta(hours=1))
    if not -12 <= hours <= 14 or (not slack and offset != timedelta(hours=hours)):
        return []
    return [f"Etc/GMT{-hours:+}" if hours else "UTC"]  # These names have the sign reversed.


def _by_clock(said: str, now: datetime, usual: str) -> list[str]:
    if not (clocks := [clock for clock in read_when(said).clocks if not clock.vague]):
        return []
    if place := re.search(r"\bin (?!the (?:morning|afternoon|evening)$)(\D+)$", said):
        return zones_at(place[1], now)
    if not clocks[0].sure:
        raise VivaError("I can't tell whether that is morning or evening. Please add am or pm.")
    there = now.replace(hour=clocks[0].at.hour, minute=clocks[0].at.minute)
    # A clock cannot tell UTC+14 from UTC-10; more people live at the second.
    earliest = timedelta(hours=-10, minutes=-30)
    offset = (there - now - earliest) % timedelta(days=1) + earliest
    if abs(_offset(usual, now) - offset) <= timedelta(minutes=20):
        return [usual]
    return _with_offset(offset, now, _CLOCK_SLACK)
