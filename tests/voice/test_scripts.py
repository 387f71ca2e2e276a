from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.speech import spoken
from bot.channels.speech.scripts import (
    NEEDS_SCREEN,
    PART_LENGTH,
    QUESTION_NEEDS_SCREEN,
    SAY_MORE,
    Script,
    script,
)
from bot.channels.speech.transcripts import as_typed
from bot.turn.reply import Block, Choice, Kind, Message, Move, Reply, Verdict, say, table

HELPS = (Choice("Hint", "/hint"), Choice("Skip", "/skip"))
LETTERS = tuple(Choice(letter, f"/answer {letter}") for letter in "ABC")
QUESTION = Message(Move.QUESTION, (Block(Kind.ASK, "What pumps blood?"),), choices=HELPS)
OPTIONS = tuple(Block(Kind.OPTION, *option) for option in [("The heart", "a"), ("Bee", "b"), ("A vein", "c")])
CHOICE = Message(Move.QUESTION, (*QUESTION.blocks, *OPTIONS), choices=LETTERS + HELPS)
HINT = Message.saying(Move.HINT, "It is not B.", *CHOICE.choices)
WAITING = Message.saying(Move.VERDICT, "No.", Choice("Next", "/next"), Choice("I was right", "/right"))
LONG = Message(
    Move.EXPLAIN, (Block(Kind.QUOTE, "The river runs down to the wide grey sea. " * 25, "Maps › p. 2"),)
)


def reply(*messages):
    return Reply(messages)


def test_options_are_read_with_their_letters():
    assert spoken(reply(CHOICE)) == "What pumps blood? A: The heart. B: Bee. C: A vein. Is it A, B or C?"


def test_buttons_are_named_only_where_no_question_is_open():
    assert spoken(reply(QUESTION)) == "What pumps blood?"
    assert spoken(reply(WAITING)) == "No. You can say: Next or I was right."


def test_buttons_are_not_named_where_the_tutor_has_asked_in_words():
    offer = Message.saying(Move.SOCIAL, "Hello. Shall I quiz you?", Choice("Quiz me", "/quiz"))
    assert script(reply(offer)) == Script(("Hello.",), "Shall I quiz you?")


def test_after_a_hint_the_answer_is_asked_for():
    assert spoken(reply(HINT)) == "It is not B. Is it A, B or C?"


def test_feedback_is_said_without_its_marks():
    points = (
        Block(Kind.HIT, "it is a muscle"),
        Block(Kind.MISSED, "it pumps"),
        Block(Kind.MISSED, "it beats"),
    )
    partly = Message(Move.VERDICT, (say("Partly."), *points), verdict=Verdict.PARTIAL)
    right = Message(Move.VERDICT, (say("Right."), points[0]), verdict=Verdict.CORRECT)
    assert spoken(reply(partly)) == "Partly. You got: it is a muscle. You missed: it pumps. it beats."
    assert spoken(reply(right)) == "Right."


def test_every_part_of_a_long_reply_ends_with_the_open_question():
    words = script(reply(LONG, QUESTION))
    turns = [words.say(part) for part in range(len(words.parts))]
    assert [SAY_MORE in turn for turn in turns] == [True, True, False]
    assert all(turn.endswith("What pumps blood?") for turn in turns)
    assert " ".join(words.parts) == LONG.blocks[0].text.strip()


def test_a_sentence_too_long_for_one_part_is_broken_at_a_comma():
    run_on = Message.saying(Move.EXPLAIN, "and the river runs down to the sea, " * 20)
    assert all(part.endswith("the sea.") for part in script(reply(run_on)).parts)


def test_code_is_left_for_a_screen_and_the_words_round_it_are_said():
    blocks = (Block(Kind.QUOTE, "Loop.\n```\nwhile x: go\n```\nThen stop."), Block(Kind.CODE, "1  2"))
    assert spoken(reply(Message(Move.EXPLAIN, blocks))) == f"Loop. {NEEDS_SCREEN} Then stop."


def test_a_question_opened_on_a_screen_may_need_it():
    assert (
        spoken(reply(Message(Move.REPEAT, (Block(Kind.ASK, r"Solve \frac{x}{2}"),)))) == QUESTION_NEEDS_SCREEN
    )


def test_a_link_code_is_read_digit_by_digit():
    assert spoken(reply(Message.saying(Move.LINK, "Code: 0123 4567"))) == "Code: 0, 1, 2, 3, 4, 5, 6, 7."


@given(st.lists(st.builds(Block, st.sampled_from(Kind), st.text(max_size=900), st.just("a")), max_size=6))
def test_no_part_is_long(blocks):
    words = script(reply(Message(Move.EXPLAIN, tuple(blocks)), QUESTION))
    assert max(map(len, words.parts)) < 2 * PART_LENGTH


@pytest.mark.parametrize(
    ("heard", "last", "typed"),
    [
        ("See.", CHOICE, "/answer C"),
        ("See.", HINT, "/answer C"),
        ("Hint.", HINT, "Hint."),
        ("I think it's B", CHOICE, "/answer B"),
        ("Hey and see.", replace(CHOICE, choices=HELPS), "/answer A and C"),
        ("a vein", replace(CHOICE, choices=HELPS), "a vein"),
        ("Bee", CHOICE, "Bee"),
        ("See.", QUESTION, "See."),
        ("it makes a. t. p. for cells", QUESTION, "it makes ATP for cells"),
        ("Hint.", QUESTION, "Hint."),
        ("I was right!", WAITING, "/right"),
        ("I was right about the heart", WAITING, "I was right about the heart"),
        ("link oh one two three 45 67", QUESTION, "/link 01234567"),
        ("My code is 1234-5678.", WAITING, "/link 12345678"),
        ("link 12", WAITING, "link 12"),
    ],
)
def test_a_transcript_stands_for_what_would_be_typed(heard, last, typed):
    assert as_typed(heard, reply(last)) == typed


def test_a_table_is_read_row_by_row_and_a_rewording_is_announced():
    rows = [("", "Wall"), ("Artery", "Thick"), ("Vein", "Thin")]
    blocks = (Block(Kind.REWORDING, "They differ.", "In my words"), table(rows))
    assert (
        spoken(reply(Message(Move.AID, blocks)))
        == "In my words: They differ. Artery. Wall: Thick. Vein. Wall: Thin."
    )


def test_a_question_with_a_picture_needs_a_screen():
    pictured = Message(Move.QUESTION, (Block(Kind.ASK, "Name it.", media=("digest",)),))
    assert spoken(reply(pictured)) == QUESTION_NEEDS_SCREEN
