"""A home that release 0.1.0 wrote, with a row in every table, must outlive every migration."""

import zipfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, select
from typer.testing import CliRunner

from bot.accounts import access
from bot.cli import build_app
from bot.library import importing, upkeep
from bot.notes.read import read
from bot.ops.settings import Settings
from bot.store import cards, decks, fixes, learners, migrate, reviews
from bot.store.database import Database
from bot.turn import conversations
from bot.turn.desk import Medium
from bot.tutor.admission import Tutor, Utterance


@pytest.fixture
def released(tmp_path):
    with zipfile.ZipFile(Path(__file__).parent / "released/home.zip") as archive:
        archive.extractall(tmp_path / "released")
    return tmp_path / "released"


def rows(settings):
    """Every table's rows, read without Viva's own declarations, and without upgrading."""
    with closing(Database.connect(settings)) as db, db.read() as conn:
        (found := MetaData()).reflect(conn)
        tables = (table for table in found.sorted_tables if table.name != "alembic_version")
        return {table.name: [dict(row) for row in conn.execute(select(table)).mappings()] for table in tables}


def as_released(settings, before):
    """Put these rows in the tables of the first migration."""
    with closing(Database.connect(settings)) as db, db.write() as conn:
        command.upgrade(migrate.alembic_config(conn), "0001")
        (tables := MetaData()).reflect(conn)
        for name, some in before.items():
            conn.execute(tables.tables[name].insert(), some)


def lost(before, after):
    """The rows that are not there with all their values. Schedules and vectors are derived."""

    def kept(row, table):
        stored = {name: value for name, value in row.items() if name != "revision"}
        return any(stored.items() <= other.items() for other in after[table])

    own = (table for table in before if table not in ("schedules", "vectors"))
    return [(table, row) for table in own for row in before[table] if not kept(row, table)]


def assert_whole(db):
    owner = learners.owner(db)
    assert access.holder(db, "door", "a lasting secret").role is learners.Role.GUEST
    with db.read() as conn:
        knots, tides = decks.visible(conn, owner)
        seen = cards.seen_in(conn, owner, knots.id)
        assert (knots.public, tides.public, [card.flagged for card in seen]) == (True, False, [0, 0, 1, 0])
        schedule = reviews.schedule(conn, owner.id, seen[0].id)
        assert schedule.due - schedule.last_review == timedelta(days=12)  # It was stored as 1.
        settled = learners.find(conn, "test", "settled")
        assert cards.get(conn, settled, seen[-1].id).back == "A loose loop between the two ends."
        assert (reviews.count(conn, settled.id), fixes.conflicts(conn, settled)) == (1, [])
        assert len(conversations.history(conn, settled.id)) == 10


def test_it_opens_whole(released, any_settings):
    before = rows(Settings(released))
    assert all(before.values()) and len(before) == 18
    settings = any_settings if any_settings.database_url else Settings(released)
    if settings.database_url:
        as_released(settings, before)
    with closing(Database.open(settings)) as db:
        upkeep.after_upgrade(db)
        assert lost(before, rows(settings)) == []
        assert_whole(db)


def test_its_backup_restores(released, any_settings):
    env = {"VIVA_HOME": str(any_settings.home), "VIVA_DATABASE_URL": any_settings.database_url}
    saved = (released / "backup.db").read_bytes()
    CliRunner().invoke(build_app(), ["restore", str(released / "backup.db")], env=env, catch_exceptions=False)
    assert lost(rows(Settings(released)), rows(any_settings)) == []
    with closing(Database.open(any_settings)) as db:
        assert_whole(db)
    assert (released / "backup.db").read_bytes() == saved


def test_its_files_import_again_onto_their_cards(released):
    text = b"Q: What is a bight?\nA: A slack curve in a rope.\n\nQ: What is a fid?\nA: A spike."
    source = importing.Source("knots.txt", "/notes/knots.txt")
    with closing(Database.open(Settings(released))) as db:
        report = importing.store(db, source, read("knots.txt", text), choice=importing.Choice.ADD)
        assert (report.added, report.changed, report.returned) == (
            (),
            ("What is a bight?",),
            ("What is a fid?",),
        )
        with db.read() as conn:
            assert len(fixes.conflicts(conn, learners.find(conn, "test", "settled"))) == 1


async def test_its_conversations_carry_on(released, tutor):
    settings = Settings(released)
    upgraded = Tutor(settings, Database.open(settings))
    await upgraded.start()

    async def say(name, text, **options):
        with upgraded.db.read() as conn:
            learner = learners.find(conn, "test", name)
        return await upgraded.hear(learner.id, Utterance(text, Medium("test"), **options))

    async def move(name, text):
        return (await say(name, text)).messages[0].move.value

    assert (await say("asked", "anything", key="asked 0")).messages[0].move.value == "explain"
    assert (await say("asked", "3")).messages[0].verdict.value == "correct"
    assert await move("graded", "/right") == "regrade"
    assert await move("examined", "/answer a knot") == "verdict"
    assert "quiz_end" in [message.move.value for message in (await say("examined", "/stop")).messages]
    assert await move("choosing", "/answer A") == "verdict"
    assert await move("offered", "/yes") == "question"
    assert await move("zoneless", "London") != "error"  # What the last turn asked for may lapse.
    assert "19:00" in (await say("settled", "/remind")).text
    assert await move("settled", "/plan") == "plan"
    assert "fortnight" in (await say("settled", "/explain spring tide")).text
    await upgraded.close()
    await upgraded.warming
