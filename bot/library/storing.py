"""Stores a file's reading wholly or not at all, and holds the database only for the writing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy.engine import Connection

from bot.library import identity, own_exports, scans, updates
from bot.library.identity import Source
from bot.library.report import Report
from bot.library.updates import Options, Update
from bot.notes.reading import Reading
from bot.store import decks, imports, journal, learners
from bot.store import scans as scan_store
from bot.store.database import Database
from bot.store.learners import OWNER_ID


def store(db: Database, source: Source, reading: Reading, *, file: bytes = b"", **given: Any) -> Report:
    """Make a deck match a reading, with `updates.Options`. An export may hold several decks.

    `file` is what was read, which is kept for a time if it needs OCR.
    """
    options = Options(**given)
    if source.learner_id is None and not options.dry_run:
        learners.owner(db)  # Whose the import is, and any history.
    while True:
        with db.read() as conn:
            before = decks.count_editable(conn, source.importer_id)
            steps = _plan(conn, source, reading, options, file)
            planned = [step for step in steps if isinstance(step, Update)]
            if options.dry_run or any(update.question for update in planned):
                return _joined([updates.preview(conn, s) if isinstance(s, Update) else s for s in steps])
        with db.write() as conn:
            imports.take_turn(conn)
            # If another import got in between, this one is planned again.
            same_decks = decks.count_editable(conn, source.importer_id) == before
            if same_decks and all(updates.is_current(conn, each) for each in planned):
                return _joined([_apply(conn, s, file) if isinstance(s, Update) else s for s in steps])


def store_first(db: Database, files: Sequence[tuple[Source, Reading]]) -> list[Report]:
    """Store public decks in a home that has never had one. They are no learner's import, to be undone."""
    options = Options(public=True)
    learners.owner(db)
    with db.write() as conn:
        imports.take_turn(conn)
        if imports.any_deck(conn):  # Another worker was quicker.
            return []
        reports = [updates.apply(conn, updates.plan(conn, *file, options, None)) for file in files]
        journal.forget(conn, OWNER_ID, options.import_id)
    return reports


def _plan(
    conn: Connection, source: Source, reading: Reading, options: Options, file: bytes
) -> list[Update | Report]:
    if any(entry.deck for entry in reading.entries):
        return list(own_exports.plan(conn, source, reading, options))
    update = updates.plan(conn, source, reading, options, identity.find_deck(conn, source, reading.entries))
    return [scans.foreseen(conn, update, file) if reading.scans else update]


def _apply(conn: Connection, update: Update, file: bytes) -> Report:
    report = updates.apply(conn, update)
    if update.reading.scans:
        scans.queue(conn, update, report.deck.id, file)
    else:
        scan_store.drop(conn, report.deck.id)
    return report


def _joined(reports: list[Report]) -> Report:
    first, *others = reports
    return replace(first, others=tuple(others), undo=max(report.undo for report in reports))
