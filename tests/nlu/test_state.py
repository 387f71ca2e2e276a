"""The same words mean different things in different states."""

import pytest

from bot.dialog.nlu.evidence import is_polar
from bot.dialog.nlu.implicature import with_implicature
from bot.dialog.nlu.intents import Guess
from bot.dialog.nlu.reading import Reader
from bot.dialog.nlu.situation import OpenCard
from bot.turn.reply import Act

SKIP_GRAM = "How does skip-gram learn?", "It predicts the neighbouring words from the middle word."
GATES = "Which LSTM gate erases memory?", "The forget gate."


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("you skip the middle word and predict its neighbours", SKIP_GRAM),
        ("is it the forget gate?", GATES),
        ("Which LSTM gate erases memory?", GATES),
        ("gate memory cell sigmoid state", GATES),
        ("it's the usual one that everybody knows about", GATES),
        ("la puerta del olvido", GATES),
        ("stop", ("arrêter", "stop")),
        ("Skip.", ("sauter", "to jump, to skip")),
        ("help", ("Hilfe", "help (noun)")),
        ("I don't know", ("je ne sais pas", "I don't know")),
        ("good morning", ("buenas noches", "good night")),
        ("yes", ("Do whales lay eggs?", "No.")),
        ("nope", ("Do whales lay eggs?", "They bear live young.")),
        ("tokenize the sentence first", ("What comes before tagging?", "Tokenizing the sentence.")),
    ],
)
def test_an_answer_may_look_like_something_else(asked, text, card):
    assert asked(text, *card) == "answer"


@pytest.mark.parametrize(
    ("text", "card", "intent"),
    [
        ("skip", SKIP_GRAM, "skip"),
        ("I forget", GATES, "give_up"),
        ("wait, what is an LSTM?", GATES, "explain"),
        ("stop", ("What ends translation?", "A stop codon, which binds a release factor."), "stop"),
        ("thanks", GATES, "thank"),
        ("no", GATES, "deny"),
        ("hint", ("Do whales lay eggs?", "No."), "ask_hint"),
        ('tokenize "dogs bark loudly"', GATES, "demo"),
    ],
)
def test_a_command_stays_one_though_the_card_shares_its_words(asked, text, card, intent):
    assert asked(text, *card) == intent


@pytest.mark.parametrize("text", ["b", "C", "the third one", "repeat", "Pass"])
def test_options_are_answers(asked, text):
    assert asked(text, "Which keyword does nothing?", "pass", ["repeat", "pass", "break"]) == "answer"


@pytest.mark.parametrize(
    ("front", "back", "polar"),
    [
        ("Is glass a liquid?", "It is an amorphous solid.", True),
        ("In Python, are strings mutable?", "They are not.", True),
        ("Bats are birds.", "False: they are mammals.", True),
        ("What is glass?", "No single compound, but a mixture.", False),
        ("Can you name a noble gas?", "Neon", False),
    ],
)
def test_which_cards_take_yes_or_no(front, back, polar):
    assert is_polar(OpenCard(front, back)) is polar


def test_tiredness_declines_an_offer_and_ends_a_quiz(parse, asked):
    assert parse("I'm so sleepy", expecting="quiz").intent == "deny"
    assert asked("I'm so sleepy") == "stop"


@pytest.mark.parametrize("text", ["Bristol", "UTC+3", "8pm", "weekdays at 7", "the second one", "May 30th"])
def test_a_time_that_was_asked_for(parse, text):
    assert parse(text, expecting="time").intent == "inform"


def test_a_learner_asked_for_a_time_may_answer_the_open_question(asked):
    assert asked("it filters the blood", expecting="time") == "answer"
    assert asked("at 9pm", expecting="time") == "inform"


@pytest.mark.parametrize(
    ("text", "slots", "intent"),
    [
        ("Insulin lowers blood sugar", {"expecting": "correction"}, "inform"),
        ("never mind", {"expecting": "correction"}, "deny"),
        ("what is insulin?", {"expecting": "correction"}, "explain"),
        ("What is insulin?", {"expecting": "note"}, "inform"),
        ("what is insulin?", {"expecting": "note", "pending": {"front": "Pancreas"}}, "explain"),
        ("arrêter :: stop", {"expecting": "note"}, "inform"),
        ("quiz me", {"expecting": "note"}, "start_quiz"),
    ],
)
def test_the_text_of_a_card_that_was_asked_for(parse, text, slots, intent):
    assert parse(text, **slots).intent == intent


async def test_a_side_question_is_explained_and_makes_no_review(student):
    await student.say("/quiz ribosome")
    assert await student.moves("wait, what is osmosis?") == ["explain", "repeat"]
    assert not student.reviews()


@pytest.mark.parametrize(
    ("remark", "intent"),
    [("the kitchen is flooding", "deny"), ("I have a quiet evening ahead of me", "affirm")],
)
def test_the_entailment_model_settles_a_remark_that_the_examples_leave_open(remark, intent):
    reading = Reader([]).read(remark)
    even = Guess({"affirm": 0.5, "deny": 0.5}, Act.CONSTATIVE)
    assert with_implicature(even, reading).intent == intent
