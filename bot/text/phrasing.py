"""Small pieces of the tutor's own phrasing."""

from collections.abc import Sequence
from datetime import date


def count(number: int, noun: str) -> str:
    """A number with its noun, as in "1 card" and "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, limit: int) -> str:
    """A text on one line, cut at a word if it is longer than `limit`."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def day_name(day: date, today: date | None = None) -> str:
    """A date as in "Tuesday 19 January", with its year where that is not today's."""
    return f"{day:%A} {day.day} {day:%B}" + (f" {day.year}" if today and day.year != today.year else "")


def listed(parts: Sequence[str], last: str = "and") -> str:
    """Some things as in "a, b and c"."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)
