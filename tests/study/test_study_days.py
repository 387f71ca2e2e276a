"""Time between reviews is counted in study days, as Anki counts it."""

import json
import os
import subprocess
from datetime import datetime, timedelta, timezone
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.store import learners, reviews
from bot.store.reviews import Review
from bot.study import scheduling
from bot.study.days import study_day

UTC = ZoneInfo("UTC")
EVENING = datetime(2025, 3, 27, 20, tzinfo=timezone.utc)
ANKI = """
import json, sys
from anki.collection import Collection
col = Collection(sys.argv[1])
col.set_config("fsrs", True)
states = []
for log in json.load(sys.stdin):
    note = col.new_note(col.models.by_name("Basic"))
    note.fields[0] = str(len(states))
    col.add_note(note, 1)
    card = note.card_ids()[0]
    for number, (at, rating) in enumerate(log):
        row = at, card, rating, min(number, 1)
        col.db.execute("insert into revlog values (?, ?, 0, ?, 1, 1, 2500, 0, ?)", *row)
    states.append(col.compute_memory_state(card).stability)
print(json.dumps(states))
"""


def log_of(gaps, ratings):
    times = [EVENING + sum(gaps[:number], timedelta()) for number in range(len(ratings))]
    return [Review("card", at, "", rating) for at, rating in zip(times, ratings, strict=True)]


@pytest.mark.parametrize("zone", [UTC, ZoneInfo("Europe/London"), ZoneInfo("Pacific/Auckland")])
@pytest.mark.parametrize("minutes", [-10, 0, 10])
def test_studying_a_little_earlier_or_later_each_day_makes_no_difference(zone, minutes):
    schedule = scheduling.replay(log_of([timedelta(days=1, minutes=minutes)] * 5, [1, 3, 3, 3, 3, 3]), zone)
    assert (study_day(schedule.due, zone) - study_day(schedule.last_review, zone)).days == 12


def test_a_day_has_passed_once_it_is_four_in_the_morning():
    at_once, at_three, at_five = (
        scheduling.replay(log_of([timedelta(hours=hours)], [3, 3]), UTC).stability for hours in (0, 7, 9)
    )
    assert at_once == at_three < at_five


def test_stabilities_are_those_that_anki_computes(tmp_path):
    if not (python := os.environ.get("VIVA_ANKI_PYTHON")):
        pytest.skip("VIVA_ANKI_PYTHON does not name a Python that has the anki library")
    chance = Random(0)
    logs = [
        log_of([timedelta(hours=chance.uniform(1, 60)) for _ in range(6)], chance.choices([1, 3, 3, 4], k=7))
        for _ in range(30)
    ]
    given = [[(int(r.at.timestamp() * 1000) + n, r.rating) for r in log] for n, log in enumerate(logs)]
    command = [python, "-c", ANKI, tmp_path / "collection.anki2"]
    theirs = subprocess.check_output(command, input=json.dumps(given).encode(), env={"TZ": "UTC"})
    ours = [scheduling.replay(log, UTC).stability for log in logs]
    assert ours == pytest.approx(json.loads(theirs.splitlines()[-1]), rel=0.01)


def test_a_taught_card_comes_up_next_day_and_counts_as_no_review(db):
    owner, right = learners.owner(db).id, Review("new", EVENING + timedelta(days=1), "correct", 3)
    with db.write() as conn:
        scheduling.introduce(conn, owner, ["new"], EVENING)
        taught = reviews.schedule(conn, owner, "new")
        assert (taught.due - EVENING, taught.misses, reviews.count(conn, owner)) == (timedelta(days=1), 0, 0)
        scheduling.record(conn, owner, right)
        assert reviews.schedule(conn, owner, "new").stability == scheduling.replay([right], UTC).stability


def test_withdrawing_a_cards_only_review_leaves_it_unseen(db):
    owner, review = learners.owner(db).id, Review("card", EVENING, "correct", 3)
    with db.write() as conn:
        scheduling.record(conn, owner, review)
        scheduling.withdraw(conn, owner, review)
        assert (reviews.schedule(conn, owner, "card"), reviews.count(conn, owner)) == (None, 0)
