"""Anki packages, in all three formats of collection."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import zstandard

from bot.notes import limits
from bot.notes.formats.anki import history, own_notes
from bot.notes.formats.anki.cards import NoteType, Template
from bot.notes.media import Gallery, Source
from bot.notes.reading import Entry, Found, UnreadableError

# Newest first: beside a newer one, collection.anki2 only holds a card that asks to upgrade Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_CARDS = """
    SELECT cards.*, guid, mid, flds, tags FROM cards JOIN notes ON notes.id = nid ORDER BY notes.id, cards.ord
"""
_SUSPENDED = -1


def read(package: ZipFile, gallery: Gallery) -> Iterator[Found]:
    """The cards as Anki would show them, each with its reviews."""
    gallery.source = _media(package)
    with TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        _unpack(package, path)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            db.create_collation(
                "unicase", lambda a, b: (a.casefold() > b.casefold()) - (a.casefold() < b.casefold())
            )
            db.execute("PRAGMA trusted_schema=OFF")
            db.row_factory = sqlite3.Row
            yield from _cards(db, gallery)


def _unpack(package: ZipFile, path: Path) -> None:
    name = next((name for name in _COLLECTIONS if name in package.namelist()), None)
    if name is None:
        raise UnreadableError(
            "it is from a newer Anki. Export it again with “Support older Anki versions” ticked."
        )
    limits.check_size(package.getinfo(name).file_size, limits.MAX_UNPACKED, "unpacked, it is")
    with package.open(name) as member, path.open("wb") as out:
        stream = zstandard.ZstdDecompressor().stream_reader(member) if name.endswith("b") else member
        while chunk := stream.read(limits.MEGABYTE):
            out.write(chunk)
            limits.check_size(out.tell(), limits.MAX_UNPACKED, "unpacked, it is")


def _media(package: ZipFile) -> Source:
    """Finds a file by the name that notes call it. The latest format compresses each, and their list."""
    members = set(package.namelist())
    is_latest = _COLLECTIONS[0] in members

    def unpacked(member: str | None, limit: int) -> bytes | None:
        if member is None or member not in members:
            return None
        with package.open(member) as file:
            return (zstandard.ZstdDecompressor().stream_reader(file) if is_latest else file).read(limit + 1)

    listed = unpacked("media", limits.MAX_TEXT) or b""
    if is_latest:
        entries = [dict(_message(entry)) for _, entry in _message(listed)]
        files = {entry[1].decode(): str(entry.get(255, number)) for number, entry in enumerate(entries)}
    else:
        files = {name: member for member, name in json.loads(listed or "{}").items()}
    return lambda name: unpacked(files.get(name) or files.get(unescape(name)), limits.MAX_PICTURE)


def _cards(db: sqlite3.Connection, gallery: Gallery) -> Iterator[Found]:
    limits.check_count(db.execute("SELECT count(*) FROM cards").fetchone()[0], limits.MAX_CARDS, "cards")
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    kinds, decks = _from_tables(db) if "notetypes" in tables else _from_json(db)
    reviews = history.by_card(db, tables)
    rows = [dict(row) for row in db.execute(_CARDS)]
    has_subdecks = len({row["odid"] or row["did"] for row in rows}) > 1
    for row in rows:
        deck = decks.get(row["odid"] or row["did"], "").replace("\x1f", "::")
        for number, found in enumerate(_card(kinds[row["mid"]], row, deck, has_subdecks, gallery)):
            if isinstance(found, Entry) and not number:
                askable = found.askable and row.get("queue") != _SUSPENDED
                found = replace(found, history=reviews.get(row["id"], ()), askable=askable)
            yield found


def _card(
    kind: NoteType, row: dict[str, Any], deck: str, has_subdecks: bool, gallery: Gallery
) -> list[Found]:
    values = row["flds"].split("\x1f")
    if kind.fields == own_notes.FIELDS and kind.name.startswith(own_notes.NAME):
        return [own_notes.card(values, gallery, guid=str(row["guid"]), tags=row["tags"], deck=deck)]
    note, path = dict(zip(kind.fields, values, strict=False)), tuple(deck.split("::")) if has_subdecks else ()
    details = {"section": "".join(path[-1:]), "foreign_id": f"{row['guid']}/{row['ord']}"}
    if "Question Mask" in note or "::image-occlusion:" in row["flds"]:
        from bot.notes.formats.anki import occlusion

        found = occlusion.cards(note, row["ord"] + 1, gallery, **details)
    else:
        found = kind.cards(note, row["ord"], gallery, **details)
    return [replace(each, path=path) if isinstance(each, Entry) else each for each in found]


def _from_json(db: sqlite3.Connection) -> tuple[dict[int, NoteType], dict[int, str]]:
    models, decks = map(json.loads, db.execute("SELECT models, decks FROM col").fetchone())
    kinds = {
        int(key): NoteType(
            model["name"],
            tuple(field["name"] for field in model["flds"]),
            tuple(Template(t["qfmt"], t["afmt"]) for t in model["tmpls"]),
            model.get("css", ""),
        )
        for key, model in models.items()
    }
    return kinds, {int(key): deck["name"] for key, deck in decks.items()}


def _from_tables(db: sqlite3.Connection) -> tuple[dict[int, NoteType], dict[int, str]]:
    kinds = {}
    for kind in map(dict, db.execute("SELECT * FROM notetypes").fetchall()):
        fields = db.execute("SELECT name FROM fields WHERE ntid = ? ORDER BY ord", [kind["id"]])
        configs = db.execute("SELECT config FROM templates WHERE ntid = ? ORDER BY ord", [kind["id"]])
        formats = [dict(_message(config)) for (config,) in configs]
        kinds[kind["id"]] = NoteType(
            kind["name"],
            tuple(field for (field,) in fields),
            tuple(Template(each.get(1, b"").decode(), each.get(2, b"").decode()) for each in formats),
            css=dict(_message(kind.get("config", b""))).get(3, b"").decode(),
        )
    return kinds, dict(db.execute("SELECT id, name FROM decks"))


def _message(data: bytes) -> list[tuple[int, Any]]:
    """The fields of a protocol buffer, each after its number."""
    from google.protobuf.empty_pb2 import Empty
    from google.protobuf.unknown_fields import UnknownFieldSet

    message = Empty.FromString(data)
    return [(field.field_number, field.data) for field in UnknownFieldSet(message)]
