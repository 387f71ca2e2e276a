import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.telegram.buttons import keyboard, meaning_of
from bot.channels.telegram.layout import pages
from bot.channels.telegram.polls import as_quiz
from bot.turn.reply import Block, Choice, Kind, Message, Move, say, table
from tests.telegram.limits import check_markup, check_text

texts = st.text("ab .\n<>&*_`😀я", max_size=300)
blocks = st.builds(Block, st.sampled_from(Kind), texts, st.sampled_from(["", "A"]))


def ink(text):
    return "".join(text.split())


@given(st.lists(blocks, max_size=6), st.integers(8, 200))
def test_pages_stay_within_the_limit_and_lose_no_character(some, limit):
    laid = pages(some, limit)
    for page in laid:
        check_text(page.text, [entity.to_dict() for entity in page.entities], limit)
        assert page.text.strip()
    assert ink("".join(page.text for page in laid)) == ink("".join(block.plain for block in some))


def test_a_table_goes_row_by_row_with_the_names_in_bold():
    [page] = pages([table([("", "Wall", "Valves"), ("Artery", "Thick", ""), ("Vein", "Thin", "Yes")])])
    assert page.text == "Artery\n• Wall: Thick\n\nVein\n• Wall: Thin\n• Valves: Yes"
    assert [(entity.type, entity.length) for entity in page.entities] == [("bold", 6), ("bold", 4)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("One two three.\n\nFour.\nFive six seven.", "One two three."),
        ("One two. Three four. Five six seven", "One two. Three four."),
        ("one two three four five six seven", "one two three four five"),
        ("😀" * 20, "😀" * 13),
    ],
)
def test_a_long_text_is_cut_at_the_best_place(text, first):
    assert pages([say(text)], 27)[0].text == first


def test_a_block_that_fits_a_page_is_not_cut():
    assert [page.text for page in pages([say("a b c"), say("d e f g")], 10)] == ["a b c", "d e f g"]


def test_code_stays_code_on_every_page_and_keeps_its_indent():
    laid = pages([Block(Kind.CODE, "\n".join(["    x = 1"] * 900))])
    assert len(laid) == 3
    assert all(page.text.startswith("    x") and page.entities[0].type == "pre" for page in laid)


def test_no_page_has_more_than_a_hundred_styles():
    assert [len(page.entities) for page in pages([Block(Kind.QUOTE, "x", "y")] * 60)] == [100, 20]


@given(st.lists(st.builds(Choice, texts, texts.filter(bool), st.booleans()), min_size=1, max_size=12))
def test_every_button_is_within_the_limits_and_reads_back(choices):
    markup, stored = keyboard(choices, 7)
    check_markup(markup.to_dict())
    data = [button.callback_data for row in markup.inline_keyboard for button in row]
    expected = [(choice.say, 7) for choice in choices]
    assert [meaning_of(one) or stored[one] for one in data] == expected


@pytest.mark.parametrize(
    ("question", "option", "correct", "fits"),
    [
        ("Why?", "x", 0, True),
        ("Why?", "x", None, False),
        ("?" * 301, "x", 0, False),
        ("Why?", "x" * 98, 0, False),
    ],
)
def test_only_what_fits_becomes_a_quiz_poll(question, option, correct, fits):
    parts = (Block(Kind.ASK, question), Block(Kind.OPTION, option, "A"), Block(Kind.OPTION, "y", "B"))
    assert bool(as_quiz(Message(Move.QUESTION, parts, correct_option=correct))) is fits
