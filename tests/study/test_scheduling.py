from dataclasses import replace
from datetime import date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store import learners, reviews
from bot.store.reviews import Review
from bot.study import queue, scheduling
from bot.study.days import end_of_day, study_day, zone_of
from bot.study.progress.figures import overview
from tests.support import add_deck

START = datetime(2030, 3, 1, 12, tzinfo=timezone.utc)
LONDON, UTC = ZoneInfo("Europe/London"), ZoneInfo("UTC")


def study(desk, *entries):
    with desk.db.write() as conn:
        reviews.append(conn, desk.learner.id, entries)
        scheduling.rebuild(conn, desk.learner.id)


def test_a_card_that_is_right_forty_times_has_a_capped_interval():
    log = [Review("card", START, "correct", 3)]
    for _ in range(39):
        log.append(Review("card", scheduling.replay(log, UTC).due, "correct", 3))
    schedule = scheduling.replay(log, UTC)
    assert (schedule.due - schedule.last_review).days == scheduling.MAX_INTERVAL_DAYS


@pytest.mark.parametrize(
    ("utc", "day"),
    [("2030-03-10 01:00", 9), ("2030-03-10 04:00", 10), ("2030-03-31 02:59", 30), ("2030-03-31 03:00", 31)],
)
def test_the_day_turns_at_four_in_the_learners_zone_through_summer_time(utc, day):
    moment = datetime.fromisoformat(f"{utc}+00:00")
    assert study_day(moment, LONDON) == date(2030, 3, day)
    assert end_of_day(moment, LONDON).hour == 4


def test_a_backlog_gives_a_short_session_likeliest_forgotten_first(desk):
    made = add_deck(desk.db, "Backlog", [(f"Question {n}?", f"Answer {n}") for n in range(1400)])
    study(
        desk,
        *(Review(card.id, desk.now - timedelta(days=30 + n), "correct", 3) for n, card in enumerate(made)),
    )
    assert queue.due_count(desk) == 1400
    assert queue.choose(desk, "", 5) == [card.id for card in made[:-6:-1]]


def test_due_cards_come_before_new_ones_and_those_before_the_rest(desk):
    known, new, due = add_deck(desk.db, "Three", [(f"Question {n}?", f"Answer {n}") for n in range(3)])
    study(
        desk,
        Review(known.id, desk.now, "correct", 3),
        Review(due.id, desk.now - timedelta(days=9), "incorrect", 1),
    )
    assert queue.choose(desk, "", 5) == [due.id, new.id, known.id]


def test_a_streak_counts_days_in_a_row_up_to_yesterday(desk):
    (card,) = add_deck(desk.db, "One", [("Question?", "Answer")])
    desk = replace(desk, now=START, learner=replace(desk.learner, zone="UTC"))
    study(desk, *(Review(card.id, START - timedelta(days=ago), "correct", 3) for ago in (6, 3, 2, 1)))
    assert overview(desk).streak == 3
    assert overview(replace(desk, now=START + timedelta(days=1))).streak == 0


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 4), st.booleans()), min_size=1, max_size=8))
def test_the_stored_schedule_is_always_that_of_the_corrected_log(db, steps):
    owner, card, at, standing = learners.owner(db).id, Review("", START, "", 1).id, START, []
    with db.write() as conn:
        for days, rating, corrects in steps:
            replaced = standing.pop() if corrects and standing else None
            at += timedelta(days=0 if replaced else days, seconds=0 if replaced else 1)
            standing.append(Review(card, at, "correct", rating, replaces=replaced and replaced.id))
            scheduling.record(conn, owner, standing[-1])
        assert reviews.schedule(conn, owner, card) == scheduling.replay(standing, zone_of(learners.owner(db)))


def test_a_card_missed_each_day_keeps_failing_though_it_is_right_just_after():
    log = [
        Review("card", START + timedelta(hours=hours), "", rating)
        for hours, rating in [(0, 1), (0.1, 3), (24, 1), (24.1, 3)]
    ]
    assert scheduling.replay(log, UTC).misses == 2
    assert scheduling.replay([*log, Review("card", START + timedelta(days=2), "", 3)], UTC).misses == 0


def test_recall_is_ninety_percent_after_as_many_days_as_the_stability():
    assert scheduling.recall([3, 40, 5], [3, 40, 0]) == pytest.approx([0.9, 0.9, 1])


def test_coming_reviews_are_counted_on_their_days_with_overdue_ones_today(desk):
    late, fresh = add_deck(desk.db, "Two", [("One?", "1"), ("Two?", "2")])
    desk = replace(desk, now=START, learner=replace(desk.learner, zone="UTC"))
    study(
        desk,
        Review(late.id, START - timedelta(days=50), "correct", 3),
        Review(fresh.id, START, "incorrect", 1),
    )
    figures = overview(desk)
    assert [number for _, number in figures.coming[:3]] == [1, 1, 0]
    assert figures.weak == [fresh, late]
