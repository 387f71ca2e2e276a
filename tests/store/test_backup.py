"""Backups, restores and the move to PostgreSQL."""

import threading
from contextlib import closing
from datetime import date, datetime, time

import pytest
from sqlalchemy import JSON, select

from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import backup, decks, learners, reviews
from bot.store.database import Database
from bot.store.migrate import all_tables
from bot.store.schema import Moment, Texts, utcnow
from tests.support import add_deck

SAMPLES = {
    str: "é",
    int: 7,
    float: 0.1,
    bool: True,
    time: time(8, 30),
    bytes: b"\0\xff",
    date: date(2024, 2, 29),
    datetime: utcnow(),
}


def sample(column):
    if isinstance(column.type, JSON):
        return {"key": [1, None]}
    if isinstance(column.type, Texts):
        return ("é", "")
    return SAMPLES[datetime if isinstance(column.type, Moment) else column.type.python_type]


def fill(db):
    """One row in every table, whatever tables there are."""
    with db.write() as conn:
        for table in all_tables().sorted_tables:
            conn.execute(table.insert(), {column.name: sample(column) for column in table.columns})


def contents(db):
    with db.read() as conn:
        return {
            table.name: conn.execute(
                select(*(c for c in table.columns if c is not decks.decks.c.revision))
            ).all()
            for table in all_tables().sorted_tables
        }


def test_a_restore_brings_back_every_table_and_saves_what_it_replaces(any_db, tmp_path):
    fill(any_db)
    before = contents(any_db)
    backup.save(any_db, tmp_path / "backup.db")
    add_deck(any_db, "Later", [("a", "b")])
    later = contents(any_db)
    backup.restore(any_db, tmp_path / "backup.db", tmp_path / "replaced.db")
    assert contents(any_db) == before
    backup.restore(any_db, tmp_path / "replaced.db", tmp_path / "again.db")
    assert contents(any_db) == later
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0


def test_a_restored_deck_has_a_revision_that_no_server_has_seen(db, tmp_path):
    backup.save(db, tmp_path / "empty.db")
    deck_id = add_deck(db, "Biology", [("a", "b")])[0].deck_id
    backup.save(db, tmp_path / "full.db")
    with db.write() as conn:
        for _ in range(5):
            decks.touch(conn, deck_id)
        [seen] = decks.every(conn)
    for name in ("empty", "full"):
        backup.restore(db, tmp_path / f"{name}.db", tmp_path / f"before-{name}.db")
    with db.read() as conn:
        assert decks.every(conn)[0].revision > seen.revision


def test_a_backup_is_one_instant_while_others_write(any_db, tmp_path):
    owner, begun, done = learners.owner(any_db), threading.Event(), threading.Event()

    def study():
        while not done.is_set():
            review = reviews.Review(str(utcnow()), utcnow(), "correct", 3)
            with any_db.write() as conn:
                reviews.append(conn, owner.id, [review])
                reviews.set_schedules(
                    conn, owner.id, {review.card_id: reviews.Schedule(review.at, review.at, 1, 1)}
                )
            begun.set()

    writer = threading.Thread(target=study)
    writer.start()
    begun.wait(30)
    try:
        backup.save(any_db, tmp_path / "copy" / "viva.db")
    finally:
        done.set()
        writer.join()
    with closing(Database.open(Settings(tmp_path / "copy"))) as copy:
        saved = contents(copy)
    assert len(saved["reviews"]) == len(saved["schedules"]) > 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"my notes", "not a backup"),
        (lambda data: b"", "not a backup"),
    ],
)
def test_a_bad_backup_changes_nothing(db, tmp_path, spoil, cause):
    fill(db)
    before, path = contents(db), tmp_path / "backup.db"
    backup.save(db, path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(VivaError, match=cause):
        backup.restore(db, path, tmp_path / "replaced.db")
    assert contents(db) == before


def test_a_backup_overwrites_nothing(db, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(VivaError, match="already exists"):
        backup.save(db, tmp_path / "notes.txt")


def test_moving_to_postgres_needs_an_empty_database(db, postgres_url, tmp_path):
    fill(db)
    with closing(Database.open(Settings(tmp_path, postgres_url))) as target:
        learners.owner(target)
        backup.move(db, target)
        assert contents(target) == contents(db)
        with pytest.raises(VivaError, match="already holds data"):
            backup.move(db, target)
