import json
from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ops.errors import VivaError
from bot.text.dates import When, read_when, read_whens

WEDNESDAY = date(2030, 1, 23)


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("My exam is on the 19th", "2030-02-19"),
        ("it's on the 31st", "2030-01-31"),
        ("on the 30", "2030-01-30"),
        ("the twenty fifth", "2030-01-25"),
        ("the twenty-first of March", "2030-03-21"),
        ("my first exam is on march 3rd", "2030-03-03"),
        ("my second biology exam is on friday", "2030-01-25"),
        ("my 2nd year exam is on Thursday", "2030-01-24"),
        ("the 3rd paper is on the 9th", "2030-02-09"),
        ("the 25th of next month", "2030-02-25"),
        ("2 January", "2031-01-02"),
        ("23 jan", "2030-01-23"),
        ("Sept. 4", "2030-09-04"),
        ("29 February", "2032-02-29"),
        ("Friday the 1st", "2030-02-01"),
        ("I may sit it on 4 May 2031", "2031-05-04"),
        ("19 January 1999", "1999-01-19"),
        ("2030-06-01", "2030-06-01"),
        ("19/2", "2030-02-19"),
        ("2/19/30", "2030-02-19"),
        ("19.02.2030", "2030-02-19"),
        ("on 19.2", "2030-02-19"),
        ("in three weeks", "2030-02-13"),
        ("in twenty five days", "2030-02-17"),
        ("in a week and a half", "2030-02-02"),
        ("in two weeks and three days", "2030-02-09"),
        ("in a fortnight", "2030-02-06"),
        ("10 days to go", "2030-02-02"),
        ("plan the next ten days", "2030-02-02"),
        ("5 days ago", "2030-01-18"),
        ("yesterday", "2030-01-22"),
        ("last friday", "2030-01-18"),
        ("tomorrow at 9.30 am", "2030-01-24"),
        ("tomorrow at 14.00", "2030-01-24"),
        ("on Friday at 9.30", "2030-01-25"),
        ("the day after tomorrow", "2030-01-25"),
        ("wednesday", "2030-01-30"),
        ("this wednesday", "2030-01-23"),
        ("friday next week", "2030-02-01"),
        ("next week on thursday", "2030-01-31"),
        ("a week from friday", "2030-02-01"),
        ("two weeks on monday", "2030-02-11"),
        ("a week tomorrow", "2030-01-31"),
        ("friday week", "2030-02-01"),
        ("friday in two weeks", "2030-02-08"),
        ("three days before the 19th", "2030-02-16"),
        ("the end of the month", "2030-01-31"),
        ("end of february", "2030-02-28"),
        ("mid June", "2030-06-15"),
        ("I've only got until thursday", "2030-01-24"),
        ("ten cards a day, exam tonight", "2030-01-23"),
    ],
)
def test_a_day_is_read(words, day):
    assert read_when(words).date(WEDNESDAY) == date.fromisoformat(day)


@pytest.mark.parametrize(
    "words", ["make me a plan", "I may fail", "I sat there with 3 friends", "my second exam", "the first one"]
)
def test_other_words_name_no_time(words):
    assert not read_when(words)


@pytest.mark.parametrize(
    ("words", "clocks"),
    [
        ("friday at 9.30", ["09:30"]),
        ("at seven thirty every evening", ["19:30"]),
        ("six forty-five am", ["06:45"]),
        ("at seven oh five pm", ["19:05"]),
        ("quarter to eight in the morning", ["07:45"]),
        ("twenty five past six", ["18:25"]),
        ("on 28 March at 9am", ["09:00"]),
        ("at one", ["13:00"]),
        ("the 7 P.M. one", ["19:00"]),
        ("twice a day, at 9 and 9", ["09:00", "21:00"]),
        ("chapter 3 at noon", ["12:00"]),
    ],
)
def test_a_time_of_day_is_read(words, clocks):
    assert [f"{clock.at:%H:%M}" for clock in read_when(words).clocks] == clocks


@pytest.mark.parametrize(
    ("words", "when"),
    [
        ("in an hour and a half", When(delay=timedelta(minutes=90))),
        ("in 1h30m", When(delay=timedelta(minutes=90))),
        ("in a quarter of an hour", When(delay=timedelta(minutes=15))),
        ("20 minutes", When(delay=timedelta(minutes=20))),
        ("for a week", When(length=timedelta(7))),
        ("an hour earlier", When(shift=timedelta(hours=-1))),
        ("push it back 30 minutes", When(shift=timedelta(minutes=30))),
        ("every second day", When(every=2)),
        ("every other friday", When(every=14, weekdays=frozenset({4}))),
        ("mon-wed", When(every=1, weekdays=frozenset({0, 1, 2}))),
        ("not on weekends", When(every=1, weekdays=frozenset(range(5)), narrows=True)),
    ],
)
def test_a_delay_or_a_rhythm_is_read(words, when):
    assert read_when(words) == when


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("on 3/4", "two ways"),
        ("30 February", "no such day"),
        ("feb 30", "no such day"),
        ("2030-13-01", "no such day"),
        ("31/13", "no such day"),
        ("the 45th", "no such day"),
        ("the 31st of next month", "no such day"),
        ("at 25:00", "isn't a time"),
        ("every hour", "by the day or the week"),
        ("at 7pm " * 100, "too long"),
    ],
)
def test_an_impossible_time_gives_the_reason(words, cause):
    with pytest.raises(VivaError, match=cause):
        read_when(words).date(WEDNESDAY)


def test_two_rhythms_are_kept_apart():
    assert read_whens("weekdays at 8 and sundays at 10") == [
        read_when("weekdays at 8"),
        read_when("sundays at 10"),
    ]
    assert len(read_whens("mondays and fridays at 8 and 10")) == 1


def test_a_later_answer_completes_an_earlier():
    assert read_when("tomorrow") | read_when("6pm") == read_when("tomorrow at 6pm")
    assert read_when("25:00") | read_when("6pm") == read_when("6pm")


PIECES = """every day other week at in on to for until 0 7 12 31 99 7pm 00:00 24:00 half past ago from quarter
an_hour days monday fri weekends except tomorrow tonight feb 29th later the_second one 0000-00-00 0/0 1/1/0000
99999999999999999999 years next month end_of ² ٣ 9.30 before"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join) | st.text(max_size=30))
def test_any_words_are_read_and_survive_json(words):
    when = read_when(words.replace("_", " "))
    assert When.from_json(json.loads(json.dumps(when.to_json()))) == when
    with suppress(VivaError):
        when.date(WEDNESDAY)


def test_two_days_are_not_guessed_between():
    assert "two days" in read_when("the 12th, the 19th").fault
    assert read_when("12 June, a Monday, and I start today").date(WEDNESDAY) == date(2030, 6, 12)
