"""Viva's own exports: what each says of a card, and the CSV and Markdown that read back exactly."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.notes.media import Gallery, data_address
from bot.notes.reading import Entry, ExportedDeck, Found, Media, Omission, Reason
from bot.notes.vocabulary import words

# A card as every export has it: the keys of a line of JSON Lines, with digests for its media.
Record = Mapping[str, Any]

KEYS = words("id deck source course section place hint askable origin pictures options path passage")
SIDES = ("front_media", "back_media")
CSV_START = "front,back,section,place,hint,kind,deck,source,id"
MARKDOWN_MARK = "<!-- Cards from Viva: ## is a section, ### a front, and the text below it the back. -->"

_CSV_HEADER = [*CSV_START.split(","), "course", "origin", "options", "pictures", "path", "passage"]
_IN_COMMENT = ("id", "place", "hint", "source", "course", "origin", "path", "passage")
_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")
_MARKUP = re.compile(r"[\\`*\[\]<&$|~]|(?<![^\W_])_|_(?![^\W_])|^[#>=]|#$|^-(?! )", re.M)
_UNSEEN = re.compile(r"[^\S \n]|[\x01-\x08\x0e-\x1f]|^ | $|\A\n|\n\Z|(?<=\n\n)\n", re.M)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});|(<br>)")
_HEADING = re.compile(r"^(#{1,3})(?: (.*))?$", re.M)
_DETAILS = re.compile(r"\s*<!-- (\{.*\}) -->")
_OPTION = re.compile(r"^- \[([ xX])\] (.*)$", re.M)
_SHOWN = re.compile(r"^!\[(front|back)\]\[(\w+)\]$", re.M)
_STORED = re.compile(r"^\[(\w+)\]: (data:.*)$", re.M)


def entry(record: Record) -> Found:
    """The card that a record describes, its text kept exactly."""

    def text(key: str) -> str:
        return value if isinstance(value := record.get(key), str) else ""

    def texts(key: str) -> tuple[str, ...]:
        return tuple(map(str, value)) if isinstance(value := record.get(key), list | tuple) else ()

    front, back, place = text("front"), text("back"), text("place")
    if not front.strip():
        return Omission(back, Reason.NO_QUESTION, place)
    if not (back.strip() or texts("back_media")):
        return Omission(front, Reason.PICTURE if record.get("pictures") else Reason.NO_ANSWER, place)
    is_export = text("deck") and text("id") and "askable" in record
    return Entry(
        front,
        back,
        text("section"),
        place,
        text("hint"),
        askable=record.get("askable") is not False,
        foreign_id=text("id"),
        path=texts("path"),
        options=texts("options"),
        front_media=texts("front_media"),
        back_media=texts("back_media"),
        deck=ExportedDeck(text("deck"), text("source"), text("course")) if is_export else None,
        origin="written" if text("origin") == "written" else "notes",
        passage_id=text("passage"),
        is_exact=True,
    )


def spreadsheet(rows: Iterable[Sequence[str]]) -> bytes:
    """CSV in which no cell is a formula, marked as UTF-8 for Excel."""
    out = io.StringIO()
    csv.writer(out).writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def write_csv(records: Sequence[Record], media: Mapping[str, Media]) -> bytes:
    """A row for each card. A cell is too small for a picture, so they are only counted."""

    def row(record: Record) -> list[str]:
        cells = {**record, "kind": "card" if record["askable"] else "section"}
        cells |= {name: "\n".join(record.get(name, ())) for name in ("options", "path")}
        return [str(cells.get(name, "")) for name in _CSV_HEADER]

    return spreadsheet([_CSV_HEADER, *map(row, records)])


def read_csv(text: str) -> Iterator[Found]:
    """The cards of a file that starts with `CSV_START`."""
    header, *rows = csv.reader(io.StringIO(text, newline=""))
    for row in filter(any, rows):
        cells = (cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell for cell in row)
        record: dict[str, Any] = dict(zip(header, cells, strict=False))
        record |= {name: record[name].split("\n") for name in ("options", "path") if record.get(name)}
        record |= dict.fromkeys(SIDES) | {"pictures": record.get("pictures", "").strip("0")}
        yield (found := entry({**record, "askable": record.get("kind") != "section"}))
        if record["pictures"] and isinstance(found, Entry):
            yield Omission(found.front, Reason.MEDIA_ABSENT, found.place)


def write_markdown(records: Sequence[Record], media: Mapping[str, Media]) -> bytes:
    """A heading for each deck, section and front. What Markdown cannot show goes in a comment."""
    blocks = [MARKDOWN_MARK]
    for deck, in_deck in groupby(records, key=lambda record: record["deck"]):
        blocks.append(f"# {_one_line(deck)}")
        section = ""
        for record in in_deck:
            if record["section"] != section:
                section = record["section"]
                blocks.append(f"## {_one_line(section)}".rstrip())
            blocks += filter(None, _blocks(record))
    blocks += (f"[{digest}]: {data_address(each)}" for digest, each in media.items())
    return ("\n\n".join(blocks) + "\n").encode()


def _blocks(record: Record) -> Iterator[str]:
    details = {key: record.get(key) for key in _IN_COMMENT} | {"section": not record["askable"]}
    comment = json.dumps({key: value for key, value in details.items() if value}).replace(">", "\\u003e")
    yield f"### {_one_line(record['front'])}\n<!-- {comment} -->"
    yield from (f"![front][{digest}]" for digest in record.get("front_media", ()))
    options, right = record.get("options", ()), record["back"].split("\n")
    yield "\n".join(f"- [{'x' if option in right else ' '}] {_one_line(option)}" for option in options)
    if [option for option in options if option in right] != right:
        yield _escaped(record["back"])
    yield from (f"![back][{digest}]" for digest in record.get("back_media", ()))


def read_markdown(text: str, gallery: Gallery) -> Iterator[Found]:
    """The cards of a file that starts with `MARKDOWN_MARK`, with any that were added to it by hand."""
    stored = {name: gallery.link(address) for name, address in _STORED.findall(text)}
    parts = _HEADING.split(_STORED.sub("", text))
    deck = section = ""
    for marks, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        title = _unescaped((heading or "").strip())
        if len(marks) < 3:
            deck, section = (deck, title) if len(marks) == 2 else (title, "")
            if body.strip():
                yield Entry(title or "Notes", _unescaped(body.strip()), section, askable=False)
            continue
        comment = _DETAILS.match(body)
        details = json.loads(comment[1]) if comment else {}
        body = body[comment.end() if comment else 0 :]
        options = [(_unescaped(option), tick != " ") for tick, option in _OPTION.findall(body)]
        back = _unescaped(_SHOWN.sub("", _OPTION.sub("", body)).strip())
        record = {
            **details,
            "deck": deck,
            "section": section,
            "askable": not details.get("section"),
            "front": title,
            "back": back or "\n".join(option for option, ticked in options if ticked),
            "options": [option for option, _ in options],
        }
        for side in SIDES:
            shown = (stored.get(name, "") for where, name in _SHOWN.findall(body) if side.startswith(where))
            record[side] = gallery.digests("".join(shown))
        found = entry(record)
        yield replace(found, reason=Reason.NO_KEY) if options and isinstance(found, Omission) else found


def _escaped(text: str) -> str:
    return _UNSEEN.sub(lambda space: f"&#{ord(space[0])};", _MARKUP.sub(r"\\\g<0>", text))


def _one_line(text: str) -> str:
    return _escaped(text).replace("\n", "<br>")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or (chr(int(found[2])) if found[2] else "\n"), text)
