"""Small pieces of the tutor's own phrasing."""

from datetime import date


def count(number: int, noun: str) -> str:
    """A number with its noun, as in "1 card" and "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, limit: int) -> str:
    """A text on one line, cut at a word if it is longer than `limit`."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def day_name(day: date) -> str:
    """A date as in "Tuesday 19 January"."""
    return f"{day:%A} {day.day} {day:%B}"
