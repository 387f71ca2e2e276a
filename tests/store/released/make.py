"""Makes `home.zip`: a home and its backup, as release 0.1.0 (commit a82bbb0) wrote them.

It imports that commit's modules, so run it with a checkout of that commit's own Python:
`.venv/bin/python PATH/TO/make.py`. The result is released data, and is never made again by a later commit.
"""

import asyncio
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from datetime import datetime, timedelta, timezone
from pathlib import Path

from bot.desk import Medium
from bot.settings import Settings

from bot import accounts, library
from bot.notes.read import read
from bot.store import backup, cards, decks, learners, secrets, spoken, telegram
from bot.store.database import Database
from bot.store.learners import Role
from bot.store.reviews import Review
from bot.study import scheduling
from bot.tutor import Tutor, Utterance

KNOTS = """Q: How many strands does a plain plait have?
A: 3

Q: What is a bowline for?
A: It makes a fixed loop that does not slip under load.

Q: What is a sheet bend for?
A: It joins two ropes of different thickness.

Q: What is whipping?
A: Twine bound round the end of a rope to stop it fraying.

Q: What is a bight?
A: A slack curve in the middle of a rope.
"""
TIDES = """# Tides

## Spring tides

A spring tide is a tide of the greatest range in a fortnight. It comes when the sun and the moon pull in line.
The water then climbs further up the beach than on other days, and it also goes much further out.

Boats that were left on the mud at the top of such a tide may not float again for two weeks.
Harbour tables give the height of each high water, so that a skipper can plan when to come and go.

## The turn of the stream

The stream runs hardest in the third and fourth hours, and then it eases.
It stops for a short time before it turns. Divers wait for **slack water** before they go down.
The pause is shorter in a narrow channel than in an open bay.

Wind against the stream raises a short, steep sea. Small boats do well to round a headland near the turn,
when the water is at its calmest and the race has not yet formed.
"""


def add(db, name, text, **options):
    source = library.Source(name, f"/notes/{name}")
    deck = library.store(db, source, read(name, text.encode()), **options).deck
    with db.read() as conn:
        return cards.in_deck(conn, deck.id)


async def converse(tutor, knots):
    plait, bowline, _, whipping, bight = (f"/quiz card:{card.id}" for card in knots)
    scripts = {
        "asked": ["/explain spring tide", plait],
        "graded": [bowline, "/answer for hanging pictures"],
        "examined": ["/exam knots", "/answer a kind of soup"],
        "choosing": ["multiple choice quiz on knots"],
        "offered": ["/explain whipping", "/start"],
        "settled": [
            *(whipping, "/answer a sailors' punishment", "/right", "/stop"),
            *(bight, "/fix A loose loop between the two ends.", "/stop"),
            *("/add Was heißt Knoten? :: knot", "/plan in 300 days", "/remind every day at 7pm"),
        ],
        "zoneless": ["/remind every day at 8am"],
    }
    for name, script in scripts.items():
        learner = learners.identify(tutor.db, "test", name, Role.MEMBER)
        if name == "settled":
            with tutor.db.write() as conn:
                learners.set_zone(conn, learner.id, "Europe/London")
        for number, text in enumerate(script):
            await tutor.hear(learner.id, Utterance(text, Medium("test"), key=f"{name} {number}"))


def fill_the_rest(db, knots):
    guest = learners.identify(db, "telegram", "1001", Role.GUEST)
    library.add_upload(db, guest.id, "flags.csv", b"Blue Peter,About to sail\nYellow jack,Healthy on board\n")
    accounts.issue(db, "session", guest.id, timedelta(days=30))
    removed = add(db, "old.txt", "Q: What is a fathom?\nA: Six feet.\n")
    first = datetime(2026, 6, 1, 20, tzinfo=timezone.utc)
    with db.write() as conn:
        decks.retire(conn, removed[0].deck_id, first)
        secrets.add(conn, "door", "a lasting secret", guest.id, first + timedelta(days=36500))
        learners.set_zone(conn, "owner", "UTC")
        for day, rating in enumerate([1, 3, 3, 3, 3, 3]):  # Each a little earlier than the day before.
            at = first + day * timedelta(hours=23, minutes=50)
            verdict = "correct" if rating > 1 else "incorrect"
            scheduling.record(conn, "owner", Review(knots[0].id, at, verdict, rating))
        cards.fix(conn, "owner", knots[2].id, hidden=True)
        cards.fix(conn, "owner", knots[3].id, flagged=True)
        spoken.reach(conn, "owner", 1, 1)
        telegram.take_charge(conn, 7, "study_bot", "worker")
        telegram.accept(conn, 7, 1, 1001, {"update_id": 1})
        telegram.offer(conn, guest.id, {"key": ("/quiz", 1)})


async def main(home):
    settings = Settings(home)
    db = Database.open(settings)
    add(db, "knots.txt", KNOTS + "\nQ: What is a fid?\nA: A spike for opening strands.\n", public=True)
    knots = add(db, "knots.txt", KNOTS)
    assert {card.askable for card in add(db, "tides.md", TIDES)} == {True, False}
    tutor = Tutor(settings, db)
    await tutor.start()
    await converse(tutor, knots)
    await tutor.close()
    await tutor.warming
    fill_the_rest(db, knots)
    backup.save(db, home / "backup.db")
    db.close()
    with closing(sqlite3.connect(home / "viva.db")) as conn:
        for (table,) in conn.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            assert conn.execute(f"SELECT count(*) FROM {table}").fetchone()[0], table
    with zipfile.ZipFile(Path(__file__).with_name("home.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("viva.db", "backup.db"):
            archive.write(home / name, name)


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))
