"""Writes cards as an Anki package."""

import io
import json
import sqlite3
import time
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import genanki

from bot.notes.formats import own
from bot.notes.formats.anki import own_notes
from bot.notes.reading import Media

_TYPE_ID = 1_764_118_209  # Fixed, so that Anki takes every export for the same note type.
_SUFFIXES = {"mpeg": "mp3", "mp4": "m4a"}


def write(records: Sequence[own.Record], media: Mapping[str, Media]) -> bytes:
    """An Anki deck for each deck. A note is known by its card's id, so a later export updates it."""
    model = genanki.Model(
        _TYPE_ID,
        own_notes.NAME,
        fields=[{"name": name} for name in own_notes.FIELDS],
        templates=[
            {
                "name": "Card",
                "qfmt": "{{Front}}{{#Hint}}<br>{{hint:Hint}}{{/Hint}}",
                "afmt": "{{Front}}<hr id=answer>{{Back}}",
            }
        ],
        css=".card { font: 20px/1.4 sans-serif; white-space: pre-wrap; }",
    )
    kinds = {digest: each.type.partition("/")[2] for digest, each in media.items()}
    files = {digest: f"viva-{digest[:32]}.{_SUFFIXES.get(kind, kind)}" for digest, kind in kinds.items()}
    decks: dict[str, genanki.Deck] = {}
    for position, record in enumerate(records):
        tags = [] if record["askable"] else [own_notes.SECTION_TAG]
        note = genanki.Note(
            model, own_notes.fields(record, files), guid=record["id"], tags=tags, due=position
        )
        for made in note.cards:
            made.suspend = not record["askable"]
        if (name := record["deck"]) not in decks:
            decks[name] = genanki.Deck(2**31 + zlib.crc32(name.encode()), name)
        decks[name].add_note(note)
    return _packed(genanki.Package(list(decks.values())), {files[digest]: media[digest] for digest in media})


def _packed(package: genanki.Package, files: Mapping[str, Media]) -> bytes:
    """genanki's own way leaves a copy of the cards among the temporary files."""
    out = io.BytesIO()
    with TemporaryDirectory() as folder, ZipFile(out, "w", ZIP_DEFLATED) as archive:
        path, now = Path(folder, "collection.anki2"), time.time()
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("PRAGMA synchronous=OFF")
            package.write_to_db(db.cursor(), now, count(int(now * 1000)))
        archive.write(path, path.name)
        archive.writestr("media", json.dumps(dict(enumerate(files))))
        for number, media in enumerate(files.values()):
            archive.writestr(str(number), media.data, ZIP_STORED)
    return out.getvalue()
