import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store.cards import Card
from bot.study.quiz import blanks, forms, hints
from tests.support import CARDS

WORDS = st.sampled_from("the of a tort duty 12 breach Damages owed by neighbour 水 yes x is remedy".split())  # noqa: SIM905


def ladder(front, back, **options):
    card = Card("id", "deck", "Deck", front, back)
    return hints.ladder_for(card, forms.free(card), **options)


@pytest.mark.parametrize(("front", "back"), CARDS)
async def test_every_card_has_a_hint_and_what_a_hint_gave_earns_nothing(student, front, back):
    (card,) = student.add((front, back))
    await student.say(f"/quiz card:{card.id}")
    given = [(await student.say("/hint")).text for _ in ladder(front, back)]
    assert given == ladder(front, back) != []
    assert (await student.say(f"/answer {given[-1]}")).messages[0].verdict == "incorrect"


@given(st.lists(WORDS, min_size=1, max_size=14), st.booleans())
def test_the_hints_together_never_show_every_telling_word(words, spoken):
    back = " ".join(words)
    telling = set(blanks.telling(back, ""))
    shown = blanks.lemmas(" ".join(ladder("What is it?", back, spoken=spoken)))
    assert not telling or telling - shown


def test_a_yes_or_no_card_has_no_hint():
    assert ladder("Is ice denser than water?", "No") == []


@pytest.mark.parametrize(
    ("front", "prompt"),
    [
        ("Consideration", "What can you tell me about “Consideration”?"),
        ("Libel vs slander", "Libel vs slander: how do they differ?"),
        ("Explain estoppel", "Explain estoppel"),
    ],
)
def test_a_front_that_is_only_a_term_is_asked_as_a_question(front, prompt):
    assert (
        forms.free(
            Card("id", "deck", "Deck", front, "Something of value that each party gives to the other.")
        ).prompt
        == prompt
    )


POINT = "Use of a levee to tackle the problem"


def test_a_blank_is_a_key_word():
    assert blanks.telling(POINT, "") == ["levee"]
    assert (
        hints.nudge(POINT, "they build a levee") == "It goes like this: Use of a l____ to tackle the problem"
    )


@pytest.mark.parametrize(
    ("answer", "filled"),
    [
        ("levee", True),
        ("Levees", True),
        (POINT, True),
        ("not a levee", False),
        ("ladder", False),
        ("levee lake lock", False),
    ],
)
def test_filling_a_blank_counts(answer, filled):
    assert blanks.fills(POINT, f"Think hard. {hints.nudge(POINT, '')} What is missing?", answer) is filled


def test_every_blank_has_to_be_filled():
    point = "Silt raises the riverbed"
    shown = blanks.hide(point, {"silt", "riverbed"}, blanks.initial)
    assert blanks.fills(point, shown, "silt, riverbd")
    assert not blanks.fills(point, shown, "silt")
    assert not blanks.fills(point, point, "silt, riverbed")
