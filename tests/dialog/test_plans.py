"""Exam plans, made and changed in conversation on Wednesday 6 January 2027."""

from datetime import timedelta

import pytest

from bot.library import courses
from bot.store.reviews import Review
from bot.study import queue, scheduling
from bot.study.plans import planning
from bot.turn.reply import Move
from bot.turn.request import Request


def cards(subject, number):
    return [(f"{subject} question {n}?", f"Answer {n}") for n in range(number)]


@pytest.fixture
def kim(kim):
    kim.law = kim.add("Law", *cards("Law", 23))
    return kim


@pytest.fixture
def busy(kim):
    """A learner with three courses."""
    kim.add("Physics", *cards("Physics", 4))
    kim.add("Botany", *cards("Botany", 6))
    return kim


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("My exam is on the 19th", "2027-01-19"),
        ("my exam is on Friday at 9.30", "2027-01-08"),
        ("the exam is tomorrow at 14.00", "2027-01-07"),
        ("I have an exam in twenty five days", "2027-01-31"),
        ("my final is in a week and a half", "2027-01-16"),
        ("my second biology exam is on friday", "2027-01-08"),
        ("my 2nd year exam is on Thursday", "2027-01-07"),
        ("my exam moved from the 12th to the 19th", "2027-01-19"),
        ("my exam is not the 19th, the 21st", "2027-01-21"),
        ("my first exam is on march 3rd", "2027-03-03"),
        ("/plan 2027-06-01", "2027-06-01"),
        ("/plan 19/2", "2027-02-19"),
    ],
)
def test_the_day_that_is_meant_is_planned_for(kim, words, day):
    kim.say(words)
    assert (kim.last.move, kim.last.date, kim.exams) == (Move.PLAN, day, {"Law": day})


def test_a_date_is_said_back_in_full_and_with_its_year_if_that_is_another(kim):
    assert "on Tuesday 19 January, in 13 days" in kim.say("my exam is on the 19th")
    assert "on Sunday 2 January 2028" in kim.agree("my exam is on 2 January")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("5 days ago", "Friday 1 January has passed"),
        ("19 January 1999", "19 January 1999 has passed"),
        ("on 3/4", "two ways"),
        ("30 February", "no such day"),
        ("in 5 years", "two years"),
    ],
)
def test_a_day_that_cannot_be_is_refused_and_asked_for_again(kim, words, cause):
    assert cause in kim.say(f"/plan {words}")
    assert (kim.last.date, kim.exams) == (None, {})
    kim.say("the 20th")
    assert kim.exams == {"Law": "2027-01-20"}


@pytest.mark.parametrize(
    "words",
    [
        "I forget when my exam is",
        "don't cancel my plan",
        "please do not delete my study plan",
        "did you drop my plan?",
        "remind me when my exam is",
    ],
)
def test_a_plan_is_not_dropped_by_talk_about_it(kim, words):
    assert "Tuesday 19 January" in kim.say("my exam is on the 19th", words)
    assert kim.exams == {"Law": kim.last.date} == {"Law": "2027-01-19"}


@pytest.mark.parametrize("words", ["cancel my plan", "cancel my exam on the 19th", "scrap the revision plan"])
def test_a_plan_is_dropped_by_name_and_can_be_brought_back(kim, words):
    kim.say("my exam is on the 19th")
    assert "dropped the plan for your exam in “Law” on Tuesday 19 January" in kim.agree(words)
    assert (kim.last.date, kim.exams) == (None, {})
    kim.say("undo")
    assert kim.exams == {"Law": "2027-01-19"}


def test_dropping_the_plan_of_another_day_asks_first(kim):
    assert kim.say("my exam is on the 19th", "cancel my exam on the 25th").startswith("Shall I drop")
    kim.say("no")
    assert kim.exams


def test_a_new_date_says_what_it_replaces_and_can_be_undone(kim):
    kim.say("my exam is on the 19th")
    assert "replaces the one for your exam in “Law” on Tuesday 19 January" in kim.agree(
        "my exam is on the 21st"
    )
    kim.press("Undo")
    assert kim.exams == {"Law": "2027-01-19"}


@pytest.mark.parametrize("missed", [set(), {0, 3, 4}])
def test_following_the_plan_covers_the_deck_before_the_exam(kim, missed):
    kim.say("my exam is on the 16th")
    seen, start = set(), kim.now
    for day in sorted(set(range(9)) - missed):
        kim.now = start + timedelta(days=day)
        with kim.db.read() as reading:
            while planning.today(reading, kim.desk).new:
                for card_id in queue.choose(kim.desk, "", 5):
                    with kim.db.write() as conn:
                        scheduling.record(conn, kim.id, Review(card_id, kim.now, "correct", 3))
                    seen.add(card_id)
    assert seen == {card.id for card in kim.law}


def test_todays_cards_are_all_of_todays_share(kim):
    assert "12 new cards" in kim.say("my exam is on Friday")
    assert Request.from_command(kim.last.choices[0].say).count == 12


def test_a_plan_keeps_its_decks(kim):
    kim.say("my exam is on the 19th", "/add Capital of Peru :: Lima")
    kim.add("Physics", *cards("Physics", 4))
    with kim.db.read() as conn:
        assert planning.today(conn, kim.desk).standing.count_askable() == 23


def test_a_deck_that_joins_a_course_joins_its_plan(kim):
    tort = kim.add("Tort", *cards("Tort", 4))
    kim.say("/plan law on the 19th")
    with kim.db.write() as conn:
        courses.put(conn, kim.learner, tort[0].deck_id, "Law")
        assert planning.today(conn, kim.desk).standing.count_askable() == 27


def test_each_course_has_its_own_plan(busy):
    busy.say("my law exam is on the 19th", "my physics exam is on the 12th")
    assert busy.exams == {"Law": "2027-01-19", "Physics": "2027-01-12"}
    shown = busy.say("/plan")
    assert shown.index("Physics") < shown.index("Law")
    assert "Which shall I drop?" in busy.say("cancel my plan")
    busy.agree("physics")
    assert busy.exams == {"Law": "2027-01-19"}


def test_within_a_course_the_plan_is_that_courses(busy):
    busy.slots["course"] = "Botany"
    assert "6 cards in “Botany”" in busy.say("my exam is on the 19th")
    busy.slots["course"] = "Law"
    assert "no plan yet" in busy.say("/plan")


@pytest.mark.parametrize(
    "words", ["no i only want the plan to cover botany, not law and physics", "make the plan just for botany"]
)
def test_a_plan_is_narrowed_and_keeps_its_date(busy, words):
    assert "33 cards" in busy.say("my exam is on the 19th")
    assert "6 cards in “Botany”" in busy.agree(words)
    assert busy.exams == {"Botany": "2027-01-19"}


def test_a_course_with_an_exam_of_its_own_leaves_the_plan_for_all(busy):
    busy.say("my exam is on the 19th")
    assert "Tuesday 19 January keeps “Botany” and “Physics”" in busy.agree("my law exam is on 3 February")
    assert busy.exams == {"": "2027-01-19", "Law": "2027-02-03"}
    busy.say("undo")
    assert busy.exams == {"": "2027-01-19"}


def test_an_exam_in_an_unknown_subject_replaces_no_plan_unasked(kim):
    assert "no course or deck called “chemistry”" in kim.say(
        "/plan 19 January", "my chemistry exam is on Friday"
    )
    assert kim.exams == {"Law": "2027-01-19"}
