import pytest

from actions.reminders.setting import MAX_REMINDERS
from bot.store import learners, telegram
from bot.store.reminders import State


def test_what_is_missing_is_asked_for_and_the_zone_only_once(newcomer):
    assert newcomer.say("remind me tomorrow") == "At what time?"
    assert "Which time zone" in newcomer.say("half past six")
    assert not newcomer.reminders
    assert "tomorrow at 18:30" in newcomer.say("I'm in Munich")
    assert "time zone" not in newcomer.say("remind me on friday at 9am")
    assert newcomer.dues == ["Thu 07 Jan 17:30", "Fri 08 Jan 08:00"]


def test_a_delay_needs_no_zone(newcomer):
    assert newcomer.say("remind me in 20 minutes") == "I'll remind you in 20 minutes."
    assert newcomer.dues == ["Wed 06 Jan 14:20"]


def test_a_new_request_may_replace_the_answer_to_a_question(newcomer):
    newcomer.say("remind me at 7pm", "no, remind me in an hour")
    assert newcomer.dues == ["Wed 06 Jan 15:00"]


def test_buttons_finish_and_correct_a_reminder(sam):
    sam.say("remind me tomorrow")
    sam.press("08:00")
    sam.say("remind me on friday at 7")
    sam.press("I meant 07:00")
    assert "every day at 07:00" in sam.press("Every day")
    assert len(sam.reminders) == 2


def test_a_new_hour_replaces_the_old_unless_both_are_wanted(sam):
    assert "replaces the one at 19:00" in sam.say("every day at 7pm", "remind me every day at 8pm")
    assert sam.dues == ["Wed 06 Jan 20:00"]
    sam.press("Keep both")
    sam.say("every day at 8pm")
    assert sam.dues == ["Wed 06 Jan 19:00", "Wed 06 Jan 20:00"]


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("make it 8", "Wed 06 Jan 20:00"),
        ("change my reminder to 8am", "Thu 07 Jan 08:00"),
        ("move my 7pm reminder to 9", "Wed 06 Jan 21:00"),
        ("move it from 7 to half past seven", "Wed 06 Jan 19:30"),
        ("remind me at 6pm instead", "Wed 06 Jan 18:00"),
        ("6pm instead of 7pm", "Wed 06 Jan 18:00"),
        ("make it an hour earlier", "Wed 06 Jan 18:00"),
        ("push it back 30 minutes", "Wed 06 Jan 19:30"),
        ("change it to weekends", "Sat 09 Jan 19:00"),
        ("7pm is too late, can you do 5", "Wed 06 Jan 17:00"),
        ("actually only on weekends", "Sat 09 Jan 19:00"),
        ("not on wednesdays", "Thu 07 Jan 19:00"),
        ("pause my reminders for a week", "Wed 13 Jan 19:00"),
        ("no reminders until monday", "Mon 11 Jan 19:00"),
        ("skip today's reminder", "Thu 07 Jan 19:00"),
        ("don't remind me tonight", "Thu 07 Jan 19:00"),
    ],
)
def test_a_daily_reminder_is_changed_and_stays_daily(sam, words, due):
    sam.say("every day at 7pm", words)
    assert sam.dues == [due]
    assert sam.reminders[0].every == 1 and sam.reminders[0].state is State.ON


def test_ruling_out_a_day_keeps_the_others_as_they_were(sam):
    assert "every Monday, Tuesday, Wednesday and Thursday at" in sam.say("weekdays at 7pm", "not on fridays")


def test_skipping_tomorrow_keeps_today(sam):
    sam.say("every day at 7pm", "don't remind me tomorrow")
    assert sam.dues == ["Wed 06 Jan 19:00"]
    sam.now = sam.reminders[0].due
    assert "next on Friday 8 January" in sam.say("list")


@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("pause my reminders", "resume"),
        ("turn reminders off", "turn them back on"),
        ("stop them for now", "unmute"),
    ],
)
def test_reminders_are_paused_and_resumed(sam, off, on):
    assert "(paused)" in sam.say("every day at 7pm", off, "what reminders do I have?")
    assert sam.reminders[0].state is State.PAUSED
    sam.now = sam.now.replace(day=20)
    sam.say(on)
    assert (sam.dues, sam.reminders[0].state) == (["Wed 20 Jan 19:00"], State.ON)


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["stop reminding me"], []),
        (["cancel all my reminders"], []),
        (["delete the morning one"], ["19:00", "16:00"]),
        (["cancel my 7pm reminder"], ["08:00", "16:00"]),
        (["cancel reminder 2"], ["08:00", "16:00"]),
        (["remove the one on friday"], ["08:00", "19:00"]),
        (["cancel my reminder", "the last one"], ["08:00", "19:00"]),
        (["cancel my reminder", "1"], ["19:00", "16:00"]),
        (["cancel my reminder", "all of them"], []),
        (["cancel my 11pm reminder"], ["08:00", "19:00", "16:00"]),
        (["cancel my reminder", "never mind"], ["08:00", "19:00", "16:00"]),
    ],
)
def test_only_the_reminders_that_are_meant_are_cancelled(sam, lines, left):
    sam.say("every day at 8am and 7pm", "friday at 4pm", *lines)
    assert [due[-5:] for due in sam.dues] == left


@pytest.mark.parametrize("words", ["cancel", "forget it", "no, never mind"])
def test_backing_out_of_a_question_cancels_no_reminder(sam, words):
    assert "nothing has changed" in sam.say("every day at 7pm", "remind me tomorrow", words)
    assert len(sam.reminders) == 1


def test_a_topics_reminder_is_cancelled_alone_and_can_be_brought_back(sam):
    sam.say("every day at 7pm", "every other monday at 9am to revise osmosis")
    before = sam.say("list")
    sam.say("stop reminding me about osmosis")
    assert sam.dues == ["Wed 06 Jan 19:00"]
    sam.press("Undo")
    assert sam.say("list") == before


def test_one_of_several_is_chosen_by_its_button(sam):
    sam.say("every day at 8am and 7pm", "change my reminder")
    sam.press("every day at 19:00")
    sam.say("9")
    assert [due[-5:] for due in sam.dues] == ["08:00", "21:00"]


def test_a_button_cannot_touch_another_learners_reminder(sam, talker):
    sam.say("every day at 7pm")
    other = talker("2")
    assert "can't find" in other.say("every day at 8pm", f"/cancel_reminder id={sam.reminders[0].id}")
    assert sam.reminders and other.reminders


def test_there_is_a_limit(sam):
    for minutes in range(1, MAX_REMINDERS + 2):
        reply = sam.say(f"in {minutes} minutes")
    assert "at most" in reply and len(sam.reminders) == MAX_REMINDERS


def test_a_channel_that_cannot_push_says_so_and_how_to_link_one(talker, db):
    web = talker(channel="web")
    reply = web.say("remind me every day at 7pm")
    assert "can't message you first" in reply and "I'll remind" not in reply and web.reminders
    assert "/link" in [choice.say for choice in web.last.choices]
    with db.write() as conn:
        telegram.take_charge(conn, 1, "study_bot", "worker")
    assert "@study_bot" in web.say("list")
    with db.write() as conn:
        learners.bind(conn, "telegram", "7", web.id)
    assert "go to your Telegram" in web.say("list")


async def test_the_dialog_brings_the_answers_back_to_the_reminder(student):
    assert await student.moves("remind me to study every evening") == ["reminder"]
    reply = await student.say("Lisbon")
    assert "every day at 19:00" in reply.text and "Lisbon time" in reply.text
    assert "Cancelled" in (await student.say("stop reminding me")).text


def test_cancelling_by_a_topic_that_no_reminder_has_asks_first(sam):
    assert sam.say("every day at 7pm", "cancel the reminder about law").startswith("Do you want me to cancel")
    assert (len(sam.reminders), sam.last.reminders) == (1, 1)
    sam.say("yes")
    assert (sam.reminders, sam.last.reminders) == ([], 0)


@pytest.mark.parametrize(
    "change",
    ["pause my reminders", "make it 9pm", "my time zone is Tokyo", "every day at 6am", "stop reminding me"],
)
def test_any_change_can_be_undone(sam, change):
    sam.say("every day at 7pm")
    before = sam.reminders, sam.learner.zone
    sam.agree(change)
    assert (sam.reminders, sam.learner.zone) != before
    sam.say("undo")
    assert (sam.reminders, sam.learner.zone) == before
