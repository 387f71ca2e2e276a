"""Gives the tagger's marks their values, and reads the times that are left between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from bot.dialog.nlu.dictation import sides_of
from bot.dialog.nlu.examples import Mark
from bot.dialog.nlu.reading import Reading
from bot.dialog.nlu.situation import State, Wanted
from bot.text.dates import When, read_when, read_whens
from bot.text.numbers import numbers_in, with_digits

LAST = -1
_TIMED = {
    *("set_reminder", "change_reminder", "pause_reminder", "resume_reminder", "cancel_reminder"),
    *("make_plan", "drop_plan", "inform"),
}
_SNOOZE = When(delay=timedelta(hours=1))
_MOST_PLACES = 100
_PLACES = re.compile(
    r"\b(?P<end>1st|last) (?P<many>\d+)\b"
    r"|(?P<first>\d+)(?: ?[-–] ?| to | through )(?P<final>\d+)|\d+|\blast\b"
)
_BARE_NUMBERS = re.compile(r"(?:[\d\s,&#-]|and)+[.!]?")
_QUOTED = re.compile(r'["“](.*)["”]\.?', re.DOTALL)


class Entity(NamedTuple):
    """A detail of a request."""

    name: str
    value: Any  # JSON data.
    start: int
    end: int


def entities_in(reading: Reading, intent: str, marks: Sequence[Mark]) -> list[Entity]:
    """All that an utterance with this intent specifies."""
    text = reading.text
    if intent == "set_reminder" and not (said := read_when(text)).fault and len(said.clocks) < 2:
        marks = [mark for mark in marks if mark.label != "old_time"]  # There is only the one time.
    found = [entity for mark in marks for entity in _valued(reading, intent, mark)]
    if intent in _TIMED:
        found += [Entity("time", when.to_json(), 0, len(text)) for when in _times(reading, marks)]
    if intent == "set_zone" and not found:
        found.append(Entity("zone", "", 0, len(text)))
    if intent == "link" and len(code := "".join(re.findall("[0-9]", with_digits(text)))) > 3:
        found.append(Entity("code", code, 0, len(text)))
    return found


def as_asked(reading: Reading, state: State, found: list[Entity]) -> list[Entity]:
    """The entities of a reply to the tutor's question, which may settle what all of its words are."""
    text, whole = reading.text.strip(), (0, len(reading.text))
    if state.choosing and _BARE_NUMBERS.fullmatch(with_digits(text)):
        return [Entity("number", place, *whole) for place in places_in(text)]
    if state.wanted is Wanted.CARD:
        return _sides(text, *whole)
    if state.wanted is Wanted.TOPIC and [entity.name for entity in found] == ["all"]:
        return found
    return [Entity(state.wanted.value, text, *whole)] if state.wanted else found


def places_in(words: str) -> list[int]:
    """The places in a list that "Q2 and the fifth", "2 to 4" or "the first three" name, from 1."""
    places: list[int] = []
    for found in _PLACES.finditer(re.sub(r"(\d{6})\d+", r"\1", with_digits(words.lower()))):
        if found["end"]:
            many = min(int(found["many"]), _MOST_PLACES)
            places += range(-many, 0) if found["end"] == "last" else range(1, many + 1)
        elif found["first"]:
            first, final = sorted((int(found["first"]), int(found["final"])))
            places += range(first, min(final, first + _MOST_PLACES) + 1)
        else:
            places.append(LAST if found[0] == "last" else int(found[0]))
    return list(dict.fromkeys(places))[:_MOST_PLACES]


def _valued(reading: Reading, intent: str, mark: Mark) -> Iterator[Entity]:
    start, end, label = mark
    name, _, fixed = label.partition(":")
    if name in ("back", "zone"):
        start, end = _with_signs(reading, start, end)
    words = reading.text[start:end]
    values: list[Any]
    if name == "back":
        words = quoted[1] if (quoted := _QUOTED.fullmatch(words)) else words
        if intent == "add_note":
            yield from _sides(words, start, end)
            return
        values = [words]
    elif name == "number":
        values = [*places_in(words)] or ([LAST] if fixed else [])
    elif name == "count":
        values = [int(min(abs(count), 1e6)) for count in numbers_in(words)[:1]]
    elif name == "old_time":
        values = [when.to_json()] if (when := read_when(words)) else []
    elif name == "topic" and intent == "make_table":
        values = re.split(r",? and |, ", words) if ", " in words else [words]
    elif name == "time":
        values = []  # It is read with the rest of the time.
    else:
        values = [name in ("all", "also") or fixed or words]
    yield from (Entity(name, value, start, end) for value in values)


def _sides(text: str, start: int, end: int) -> list[Entity]:
    sides = zip(("front", "back"), sides_of(text), strict=True)
    return [Entity(name, side, start, end) for name, side in sides if side]


def _with_signs(reading: Reading, start: int, end: int) -> tuple[int, int]:
    """A run of words with the signs that cling to it. If it is the last, it goes on past what was read."""
    text = reading.text
    while start and text[start - 1] in "\"“'([$\\+−-¿¡<":
        start -= 1
    if end >= reading.spans[-1][1]:
        return start, len(text.rstrip())
    return start, end + len(text[end:]) - len(text[end:].lstrip("\"”')]$%?"))


def _times(reading: Reading, marks: Sequence[Mark]) -> list[When]:
    """The time is what the reader of dates finds in the words that no other entity has claimed."""
    text = reading.text
    for start, end, label in reversed(marks):
        text = text[:start] + (f"except {text[start:end]}" if label == "time:except" else "|") + text[end:]
    whens = read_whens(text)
    labels = {mark.label for mark in marks}
    if labels & {"old_time", "time:except"}:  # "Not Mondays, Fridays" names new days, and rules none out.
        return [replace(when, narrows="time:except" in labels) for when in whens]
    return whens or [_SNOOZE] * ("snooze" in reading.words)
