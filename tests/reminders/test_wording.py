from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.text.dates import Clock, Day, When
from bot.turn.reply import Move
from bot.turn.request import Intent, Request


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("remind me every day at 7pm", "every day at 19:00"),
        ("Remind me daily at 7 P.M.", "every day at 19:00"),
        ("nudge me each morning", "every day at 08:00"),
        ("ping me at seven thirty every evening", "every day at 19:30"),
        ("every day at six forty-five am", "every day at 06:45"),
        ("remind me to study on weekdays at 08:30", "every weekday at 08:30"),
        ("mon-fri at 0730", "every weekday at 07:30"),
        ("from monday to friday at 18h", "every weekday at 18:00"),
        ("on weekends at noon", "every Saturday and Sunday at 12:00"),
        ("Mondays and Thursdays at 6.15pm", "every Monday and Thursday at 18:15"),
        ("every mon, wed and fri at 9am", "every Monday, Wednesday and Friday at 09:00"),
        ("every day except sunday at 19:30", "every day except Sunday at 19:30"),
        ("every day but not weekends at 5pm", "every weekday at 17:00"),
        ("every other day at half past six", "every other day at 18:30"),
        ("every other friday at ten to five", "every other Friday at 16:50"),
        ("every 3 days at 8 in the evening", "every 3 days at 20:00"),
        ("once a week at 10am", "every Wednesday at 10:00"),
        ("every week on sunday at 10am", "every Sunday at 10:00"),
        ("every night for two weeks", "every day at 20:00 until Tuesday 19 January"),
        ("daily at 9pm until the 19th", "every day at 21:00 until Tuesday 19 January"),
        ("every day at midnight", "every day at 00:00"),
        ("at 8am and 6pm every day", "every day at 08:00 and every day at 18:00"),
        ("twice a day, at 9 and 9", "every day at 09:00 and every day at 21:00"),
        ("weekdays at 8 and sundays at 10", "every weekday at 08:00 and every Sunday at 10:00"),
        ("remind me in 10", "today at 14:10"),
        ("remind me at 5", "today at 17:00"),
        ("remind me at 9", "today at 21:00"),
        ("remind me at 9am", "tomorrow at 09:00"),
        ("remind me tonight", "today at 20:00"),
        ("can you check in with me at 8 tonight", "today at 20:00"),
        ("tomorrow at quarter to eight in the morning", "tomorrow at 07:45"),
        ("the day after tomorrow at 1 pm", "on Friday 8 January at 13:00"),
        ("on friday evening", "on Friday 8 January at 19:00"),
        ("next wednesday at 9:05", "on Wednesday 13 January at 09:05"),
        ("on 19 January at 9:15", "on Tuesday 19 January at 09:15"),
        ("March 3rd, 4pm", "on Wednesday 3 March at 16:00"),
        ("on the 3rd at 10am", "on Wednesday 3 February at 10:00"),
        ("2027-02-01 at 16:00", "on Monday 1 February at 16:00"),
        ("in 20 minutes", "today at 14:20"),
        ("in half an hour", "today at 14:30"),
        ("in an hour and a half", "today at 15:30"),
        ("in 1h30m", "today at 15:30"),
        ("in 2 hours and 5 minutes", "today at 16:05"),
        ("two hours from now", "today at 16:00"),
        ("in three days at 7pm", "on Saturday 9 January at 19:00"),
        ("snooze for 10 minutes", "today at 14:10"),
        ("don't let me forget to study at 5pm", "today at 17:00"),
        ("remind me to stop gaming at 9pm", "today at 21:00"),
        ("remind me to do 20 cards at 9pm", "today at 21:00"),
        ("remind me to revise chapter 3 at 9pm", "today at 21:00"),
        ("remind me to study for 30 minutes at 9pm", "today at 21:00"),
        ("remind me at 5 when I'm in the library", "today at 17:00"),
        ("remind me to revise osmosis on friday at 6pm", "on Friday 8 January at 18:00, about osmosis"),
        ("remind me to revise astrology at 6pm", "today at 18:00"),
    ],
)
def test_a_reminder_is_set_in_words(sam, words, meaning):
    assert sam.say(words).replace(" (Thursday 7 January)", "").startswith(f"I'll remind you {meaning}.")
    assert sam.reminders


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("today at 9am", "already passed"),
        ("yesterday at 9pm", "already passed"),
        ("at 25:00", "isn't a time"),
        ("at 7:75", "isn't a time"),
        ("on feb 30 at 9am", "no such day"),
        ("on 3/4 at 9am", "two ways"),
        ("every hour", "by the day or the week"),
        ("every 0 days at 9am", "once a day to once a year"),
        ("in 99999999999999999999 years", "a year ahead"),
        ("weekends except weekends at 9am", "no day"),
        ("at 7pm " * 100, "too long"),
    ],
)
def test_an_impossible_time_is_refused_with_the_reason(sam, words, reason):
    assert reason in sam.say(f"remind me {words}")
    assert not sam.reminders
    assert "today at 18:00" in sam.say("6pm")


_WORDS = """remind_me every day other week at in on to for until 0 7 12 31 99 7pm 00:00 24:00 half past
quarter an_hour days monday fri weekends except tomorrow tonight feb 29th pause cancel move resume snooze
later the_second one all time_zone utc+2 utc-99 it's here list instead_of {} # ² ٣"""
_PIECES = [word.replace("_", " ") for word in _WORDS.split()]


def test_any_words_get_an_answer_and_leave_every_reminder_in_the_future(sam):
    @given(
        st.lists(
            st.lists(st.sampled_from(_PIECES), max_size=7).map(" ".join) | st.text(max_size=30), max_size=5
        )
    )
    def check(lines):
        sam.say("every day at 7pm", *lines)
        assert sam.last.text
        assert all(one.due > sam.now for one in sam.reminders)

    check()


@pytest.mark.parametrize(
    "when",
    [
        When(every=1, weekdays=frozenset({-1, 2})),
        When(every=-1),
        When(day=Day(plus=10**9)),
        When(day=Day(1, 99, 99)),
    ],
)
def test_a_mistyped_button_sets_nothing(sam, when):
    sam.say(Request(Intent.SET_REMINDER, times=(When((Clock(time(19)),)) | when,)).command)
    assert (sam.last.move, sam.reminders) == (Move.REMINDER, [])
