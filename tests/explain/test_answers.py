import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.explain import moves
from bot.explain.moves import comparing, following, summaries
from bot.turn.reply import Move
from tests.explain.notes import quotes


@pytest.mark.parametrize(
    ("question", "front"),
    [
        ("hang on whats igneous rock again", "What is igneous rock?"),
        ("Which stones have the remains of ancient animals in them?", "Sedimentary rock"),
        ("wat is sedimentry rok", "Sedimentary rock"),
        ("What is stratigraphy?", "stratigrpahy"),
        ("um what is g p r", "ground penetrating radar (GPR)"),
        ("what is x ray diffraction", "XRD"),
        ("what is see oh two", "CO2"),
        ("XRD是什么？", "XRD"),
    ],
)
def test_finds_the_card_however_it_is_asked_for(asker, question, front):
    assert asker.front(question) == front


@pytest.mark.parametrize(
    "question",
    [
        "What is metamorphic rock?",
        "How do tsunamis form?",
        "What is XRF?",
        "what is acid rain",
        "How is an EDX used to identify a mineral from its pattern?",
        "Who started rock and roll?",
        "什么是台风？",
    ],
)
def test_refuses_near_misses(asker, question):
    message = asker(question)
    assert (message.move, message.cards, quotes(message)) == (Move.NOT_IN_NOTES, (), [])


def test_a_refusal_offers_the_nearest_topics_and_to_add_a_note(asker):
    choices = {choice.label: choice.say for choice in asker("What is metamorphic rock?").choices}
    assert choices["igneous rock"].startswith("/explain card:")
    assert choices["Add a note"] == "/add metamorphic rock ::"


def test_a_buried_fact_is_quoted_alone_with_its_source(asker):
    message = asker("What is liquefaction?")
    [block] = message.blocks
    assert block.text.startswith("Wet sandy ground") and "P waves" not in block.text
    assert block.label.startswith("Geology › Describe how") and (block.card,) == message.cards


def test_a_card_about_a_name_beats_one_that_mentions_it(asker):
    assert asker.front("magma") == "Magma"


def test_talk_around_a_topic_is_answered_on_the_topic(asker):
    message = asker("magma is a total mystery to me", moves.explain, "magma")
    assert quotes(message) == ["Magma is molten rock below the surface."]


def test_a_table_answers_with_one_row_and_its_headers(asker):
    assert quotes(asker("What streak does pyrite have?")) == ["Mineral: Pyrite; Hardness: 6; Streak: black"]


def test_braces_and_markup_are_shown_as_typed(asker):
    assert "d = {} and <class 'int'> keys, max_value * 2" in asker("storing samples").text


def test_a_cloze_card_is_quoted_as_its_whole_sentence(asker):
    assert quotes(asker("What is a moraine?")) == ["A glacier leaves a ridge of rubble called a moraine."]


def test_the_reply_is_in_the_language_of_the_question(asker):
    assert quotes(asker("请问季风是什么意思？"))[0].startswith("季风是")
    assert quotes(asker("What is a monsoon?"))[0].startswith("A monsoon is")


def test_it_says_how_it_read_a_misspelt_question(asker):
    assert asker("explain igneus rock").blocks[0].text == "I took that as “igneous rock”."


def test_a_question_with_it_is_about_what_was_just_discussed(asker):
    asker("What is igneous rock?")
    assert "when magma cools" in asker("how does it form?").text


def test_with_nothing_to_go_on_it_asks(asker):
    for move in (moves.explain, comparing.compare, following.elaborate, following.example):
        message = asker("", move)
        assert message.move is Move.CLARIFY and message.choices


def test_compare_prefers_a_card_that_contrasts(asker):
    message = asker("erosion vs weathering", comparing.compare)
    assert message.move is Move.COMPARE and "whereas" in quotes(message)[0] and len(message.cards) == 1


def test_compare_sets_two_cards_side_by_side(asker):
    asker("What is fog?")
    message = asker("how is that different from a monsoon?", comparing.compare, "monsoon")
    [(names, cells)] = [block.rows for block in message.blocks]
    assert names == ("", "Fog", "Monsoon")
    assert [cell.split(" is ")[0] for cell in cells[1:]] == ["Fog", "A monsoon"]


def test_compare_names_the_side_that_the_notes_lack(asker):
    message = asker("What's the difference between fog and hail?", comparing.compare)
    assert message.move is Move.NOT_IN_NOTES and "“hail”" in message.text


MOVES = [moves.explain, comparing.compare, following.elaborate, following.simplify, summaries.summarize]
PIECES = [
    "rock",
    "it",
    "vs",
    "what is",
    "(",
    "\\1",
    "季风",
    "card:",
    "deck:",
    "?",
    "İ",
    "\0",
    "a b c",
    "²",
    "mean",
]


@settings(max_examples=30)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=5), st.sampled_from(MOVES))
def test_any_text_gets_a_reply(asker, pieces, move):
    text = " ".join(pieces)
    assert asker(text, move, text).text
