from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

import pytest

from bot.ops.errors import VivaError
from bot.store.reviews import Review
from bot.study import queue, scheduling
from bot.study.plans import planning
from bot.text.dates import find_day
from tests.support import add_deck

WEDNESDAY = date(2030, 1, 23)


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("My exam is on the 19th", "2030-02-19"),
        ("it's on the 31st", "2030-01-31"),
        ("the twenty fifth", "2030-01-25"),
        ("my first exam is on march 3rd", "2030-03-03"),
        ("the 25th of next month", "2030-02-25"),
        ("2 January", "2031-01-02"),
        ("I may sit it on 4 May 2031", "2031-05-04"),
        ("2030-06-01", "2030-06-01"),
        ("19/2", "2030-02-19"),
        ("2/19/30", "2030-02-19"),
        ("in three weeks", "2030-02-13"),
        ("10 days to go", "2030-02-02"),
        ("tomorrow at 9.30 am", "2030-01-24"),
        ("on friday", "2030-01-25"),
        ("wednesday", "2030-01-30"),
        ("friday next week", "2030-02-01"),
    ],
)
def test_an_exam_day_is_read_from_words(words, day):
    assert find_day(words, WEDNESDAY) == date.fromisoformat(day)


@pytest.mark.parametrize("words", ["make me a plan", "I may fail", "I sat there with 3 friends"])
def test_words_without_a_day_give_none(words):
    assert find_day(words, WEDNESDAY) is None


@pytest.mark.parametrize(("words", "cause"), [("on 3/4", "two ways"), ("30 February", "no such day")])
def test_a_day_is_never_guessed(words, cause):
    with pytest.raises(VivaError, match=cause):
        find_day(words, WEDNESDAY)


@pytest.mark.parametrize("missed", [set(), {0, 3, 4}])
def test_following_the_plan_covers_the_deck_before_the_exam(desk, missed):
    made = add_deck(desk.db, "Law", [(f"Question {n}?", f"Answer {n}") for n in range(23)])
    desk = replace(
        desk, now=datetime(2030, 1, 9, 12, tzinfo=timezone.utc), learner=replace(desk.learner, zone="UTC")
    )
    message, asks = planning.respond(desk, "My exam is on the 19th", "")
    assert "Saturday 19 January" in message.text
    assert not asks
    desk.commit()
    seen = set()
    for day in sorted(set(range(9)) - missed):
        later = replace(desk, now=desk.now + timedelta(days=day))
        with desk.db.read() as reading:
            while planning.today(reading, later).new:
                for card_id in queue.choose(later, "", 5):
                    with desk.db.write() as conn:
                        scheduling.record(conn, desk.learner.id, Review(card_id, later.now, "correct", 3))
                    seen.add(card_id)
    assert seen == {card.id for card in made}


def test_a_plan_can_be_shown_and_dropped(desk):
    add_deck(desk.db, "Law", [("Question?", "Answer")])
    assert planning.respond(desk, "plan my revision", "")[1]
    for words, told in [
        ("in 12 days", "in 12 days"),
        ("what is my plan", "Your exam is in"),
        ("cancel it", "dropped"),
    ]:
        message, _ = planning.respond(
            replace(desk, now=desk.now.replace(hour=12), learner=replace(desk.learner, zone="UTC")), words, ""
        )
        assert told in message.text
        desk.commit()
    assert planning.respond(desk, "what is my plan", "")[1]
