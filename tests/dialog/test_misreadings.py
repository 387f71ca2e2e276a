"""Requests whose words once misled the tutor, each with others of its kind."""

import pytest

from bot.store.reminders import State
from bot.turn.reply import Effect, Move, Verdict
from tests.dialog.talker import Talker

CATALYST = ("What is a catalyst?", "A substance that speeds up a reaction without being used up.")
CAPITALS = {"Peru": "Lima", "Kenya": "Nairobi", "Norway": "Oslo", "Cuba": "Havana"}


@pytest.mark.parametrize(
    "words",
    [
        "don't stop reminding me",
        "did you cancel my reminders?",
        "please never delete my reminders",
        "have my reminders been paused?",
        "remind me about stop words at 7pm",
        "remind me about skip-gram at 7pm",
        "remind me to revise cancel culture at 7pm",
    ],
)
def test_a_reminder_outlives_words_that_only_mention_stopping(kim, words):
    kim.say("remind me every day at 7pm")
    [daily] = kim.reminders
    kim.say(words)
    assert daily in kim.reminders and daily.state is State.ON
    assert (kim.last.move, kim.last.reminders) == (Move.REMINDER, len(kim.reminders))


def test_a_week_from_friday_is_not_this_friday(kim):
    kim.say("remind me a week from friday", "9am")
    assert kim.dues == ["Fri 15 Jan 09:00"]


def test_a_new_reminder_while_a_zone_is_awaited_is_no_zone(tutor, db):
    new = Talker(tutor.dialog, db, zone=None)
    assert "Which time zone" in new.say("remind me at 7pm", "/remind on 28 March at 9am")
    assert "on Sunday 28 March at 09:00" in new.say("Lisbon")


@pytest.fixture
def shown(kim):
    """A learner who has just seen a card's answer."""
    (kim.card,) = kim.add("Chemistry", CATALYST)
    kim.say(f"/quiz card:{kim.card.id}", "/reveal")
    return kim


@pytest.mark.parametrize(
    "words", ["I want to fix this card to make it clearer", "can I edit that card to be shorter"]
)
def test_the_purpose_of_a_fix_is_not_its_text(shown, words):
    shown.say(words)
    assert shown.slots["expecting"] == "correction"
    assert "Something that makes a reaction faster" in shown.say("Something that makes a reaction faster")


@pytest.mark.parametrize("words", ["that card is garbage, delete it", "get rid of this card"])
def test_a_card_is_removed_and_brought_back(shown, words):
    assert CATALYST[0] in shown.agree(words)
    shown.say("/stop", "/quiz deck:" + shown.card.deck_id)
    assert shown.last.move is not Move.QUESTION
    shown.say("undo", "/quiz deck:" + shown.card.deck_id)
    assert shown.last.move is Move.QUESTION


@pytest.fixture
def examined(kim):
    """A learner who has got every question of a mock exam wrong."""
    kim.add("Capitals", *((f"What is the capital of {land}?", city) for land, city in CAPITALS.items()))
    kim.say("/exam")
    kim.order = []
    for _ in CAPITALS:
        kim.order += kim.messages[-1].cards
        kim.say("/answer Gotham")
    return kim


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("question 2 was right", [2]),
        ("I was right on 1 and 2", [1, 2]),
        ("Q1 was right", [1]),
        ("I was right on the first one", [1]),
        ("my answer to number three was correct", [3]),
        ("I was wrong on 12", []),
        ("I was right on 12", []),
    ],
)
def test_only_the_questions_that_are_named_are_regraded(examined, words, numbers):
    examined.agree(words)
    marked = [card for one in examined.messages if one.verdict is Verdict.CORRECT for card in one.cards]
    assert marked == [examined.order[number - 1] for number in numbers]
    assert sum(mark["result"] == "correct" for mark in examined.slots["quiz"]["marks"]) == len(numbers)


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("export my notes", Effect.EXPORT),
        ("can I download all my data", Effect.EXPORT),
        ("delete my data", Effect.DELETE),
        ("erase my account please", Effect.DELETE),
        ("sign out", Effect.SIGN_OUT),
        ("log me out", Effect.SIGN_OUT),
    ],
)
def test_a_request_about_the_account_reaches_a_channel_that_can_do_it(tutor, db, kim, words, effect):
    assert "web chat" in kim.say(words)
    assert (kim.last.move, kim.last.effect) == (Move.ACCOUNT, None)
    web = Talker(tutor.dialog, db, channel="web", effects=frozenset(Effect))
    web.say(words)
    if effect is not Effect.EXPORT:
        assert web.last.effect is None
        web.say("yes")
    assert web.last.effect is effect


@pytest.mark.parametrize("then", [["no"], ["never mind"], ["I see"], ["/help", "/yes"], ["/delete_data"]])
def test_nothing_but_a_yes_to_the_question_deletes(tutor, db, then):
    web = Talker(tutor.dialog, db, channel="web", effects=frozenset(Effect))
    web.say("delete my data")
    for line in then:
        web.say(line)
        assert not any(message.effect for message in web.messages)


@pytest.mark.parametrize("words", ["please stop", "I'd like to stop now", "that's enough for today"])
def test_a_request_to_stop_after_a_wrong_answer_stops(kim, words):
    kim.add("Capitals", *((f"What is the capital of {land}?", city) for land, city in CAPITALS.items()))
    kim.say("/quiz", "/answer Gotham", words)
    assert [message.move for message in kim.messages] == [Move.QUIZ_END]


@pytest.mark.parametrize(
    "words", ["I would rather not, thank you", "sorry, I'm afraid I can't right now", "I must decline"]
)
def test_a_formal_no_declines_an_offer(kim, words):
    kim.add("Chemistry", CATALYST)
    kim.say("hello", words)
    assert [message.move for message in kim.messages] == [Move.DECLINED]


@pytest.mark.parametrize("words", ["that doesnt tell me what it is lol", "ur not making sense"])
async def test_texting_words_are_neither_typos_nor_acronyms(student, words):
    await student.say("what is osmosis?")
    reply = await student.say(words)
    assert "I took that as" not in reply.text and "stand" not in reply.text
    assert reply.messages[0].move is not Move.NOT_IN_NOTES


@pytest.mark.parametrize("code", ["abc", "12", "1234 567x"])
def test_a_malformed_link_code_is_wrong(kim, code):
    assert "That code is wrong" in kim.say(f"/link {code}")
