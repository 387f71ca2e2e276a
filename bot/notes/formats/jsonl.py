"""JSON Lines, or one JSON array, of objects with a front and a back. Their text is kept exactly."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.notes import banks
from bot.notes.formats import own
from bot.notes.media import Gallery
from bot.notes.reading import Found, Omission, Reason, UnreadableError
from bot.notes.tables import columns_by_name

_KNOWN = {*own.KEYS, *own.SIDES, "media"}


def read(text: str, gallery: Gallery) -> Iterator[Found]:
    """The cards of every object."""
    items = list(_items(text))
    alike: dict[tuple[str, ...], dict[int, list[str]]] = defaultdict(dict)
    for index, (_, item) in enumerate(items):
        if row := _as_question(item):
            alike[tuple(row)][index] = list(row.values())
    questions = {
        index: found
        for header, rows in alike.items()
        for index, found in zip(rows, banks.from_objects(header, list(rows.values())), strict=True)
    }
    marks: dict[str, str] = {}
    unused: dict[str, list[str]] = {}
    for index, (place, item) in enumerate(items):
        if found := questions.get(index):
            yield from found
            continue
        names = _side_names(item) if isinstance(item, dict) else None
        if names is None:
            raise UnreadableError(f'{place} is not an object with a "front" and a "back".')
        if isinstance(item.get("media"), dict):
            marks |= {name: gallery.link(str(address)) for name, address in item["media"].items()}
        record = {**item, "front": _text(item[names[0]], place), "back": _text(item.get(names[1]), place)}
        for side in own.SIDES:
            listed = item[side] if isinstance(item.get(side), list) else []
            record[side] = gallery.digests("".join(marks.get(str(name), "") for name in listed))
        for name in sorted(item.keys() - _KNOWN - set(names)):
            unused.setdefault(name, []).append(str(item[name]))
        entry = own.entry(record)
        yield replace(entry, place=place) if isinstance(entry, Omission) else entry
    yield from (Omission(f"{name}: {'; '.join(values)}", Reason.COLUMN) for name, values in unused.items())


def _as_question(item: Any) -> dict[str, str] | None:
    """An object of a question bank, as the row of a table. Viva's own have their answer as their back."""
    if not isinstance(item, dict) or "askable" in item or len(item) < 2:
        return None
    row: dict[str, str] = {}
    for name, value in item.items():
        if isinstance(value, dict) and all(
            re.fullmatch(r"(?i)(?:answer_|option)?[a-j]", key) for key in value
        ):
            row |= {key: str(option or "") for key, option in value.items()}
        elif isinstance(value, list) and value and all(isinstance(option, dict) for option in value):
            texts = [
                next(
                    (
                        o[k]
                        for k in o
                        if re.search("(?i)text|label|content|value|option|answer", k)
                        and isinstance(o[k], str)
                    ),
                    "",
                )
                for o in value
            ]
            right = [
                text
                for text, o in zip(texts, value, strict=True)
                if any(o[k] is True for k in o if "correct" in k.lower())
            ]
            row |= {"options": json.dumps(texts)} | ({"correct": "\n".join(right)} if right else {})
        elif isinstance(value, list):
            row[name] = json.dumps(value) if banks.is_list_of_options(name) else "\n".join(map(str, value))
        else:
            row[name] = "" if value is None else str(value)
    return row if banks.columns_by_name(list(row)) else None


def _items(text: str) -> Iterator[tuple[str, Any]]:
    """Each value, whether they stand one a line, are spread over lines or are wrapped in an array."""
    decoder, position, line = json.JSONDecoder(), 0, 1
    while (start := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UnreadableError(
                f"line {error.lineno} is not valid JSON ({error.msg.removesuffix(' at')})."
            ) from error
        if isinstance(value, dict) and _side_names(value) is None and not _as_question(value):
            value = list(_nested(value)) or value
        if isinstance(value, list):
            yield from ((f"item {number}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value
        line += text.count("\n", start, position)


def _nested(value: Any, section: str = "") -> Iterator[Any]:
    """The cards within an object that wraps them, or that groups them under the names of their topics."""
    if isinstance(value, dict) and (_side_names(value) or _as_question(value)):
        yield {"section": section, **value} if section else value
    elif isinstance(value, dict):
        groups = {name: inner for name, inner in value.items() if isinstance(inner, dict | list)}
        for name, inner in groups.items():
            yield from _nested(inner, name if len(groups) == len(value) > 1 else section)
    elif isinstance(value, list):
        yield from (each for inner in value for each in _nested(inner, section))


def _side_names(item: dict[str, Any]) -> tuple[str, str] | None:
    if "front" in item:
        return "front", "back"
    names = list(item)
    columns = columns_by_name(names)
    return (names[columns.front], names[columns.back]) if columns else None


def _text(value: Any, place: str) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n".join(value)
    if isinstance(value, dict | list):
        raise UnreadableError(f"{place} has a side that is not text.")
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)
