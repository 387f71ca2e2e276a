"""What is deleted must be gone from the files too."""

import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from bot.accounts import access
from bot.library import upkeep
from bot.store import belongings, cards, learners, scrubbing
from bot.store.learners import Role
from tests.support import add_deck


@pytest.fixture
def leaver(db):
    """A learner whose rows share pages with another's, and have been moved about by edits."""
    chance = Random(0)
    people = {word: learners.identify(db, "test", word, Role.GUEST) for word in ("marmalade", "porridge")}
    made = [
        (word, card)
        for _ in range(30)
        for word, learner in people.items()
        for card in add_deck(db, word, [(word, word * chance.randint(1, 30))] * 5, learner_id=learner.id)
    ]
    with db.write() as conn:
        for word, card in chance.choices(made, k=600):
            cards.fix(conn, people[word].id, card.id, back=word * chance.randint(1, 60))
    return people["marmalade"]


def on_disk(tmp_path, word):
    return any(word.encode() in file.read_bytes() for file in (tmp_path / "home").iterdir())


def test_deleted_text_is_gone_from_the_file_and_its_log_at_once(db, leaver, tmp_path):
    assert on_disk(tmp_path, "marmalade")
    access.erase(db, leaver.id)
    assert (on_disk(tmp_path, "marmalade"), on_disk(tmp_path, "porridge")) == (False, True)


def test_a_deletion_that_a_crash_cut_short_is_finished_at_the_next_start(db, leaver, tmp_path):
    with db.write() as conn:
        belongings.erase(conn, leaver.id)
    assert on_disk(tmp_path, "marmalade")
    upkeep.after_upgrade(db)
    assert not on_disk(tmp_path, "marmalade")


def test_a_deletion_during_a_backup_is_finished_after_it(db, leaver, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_RETRY_SECONDS", 0.1)
    with closing(sqlite3.connect(tmp_path / "home/viva.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM cards")
        access.erase(db, leaver.id)
    for _ in range(600):
        with db.read() as conn:
            if not conn.exec_driver_sql("PRAGMA user_version").scalar():
                break
        time.sleep(0.1)
    assert not on_disk(tmp_path, "marmalade")
