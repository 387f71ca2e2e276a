"""Cards that come with their own options, and cards whose answer is a picture."""

import pytest
from fsrs import Rating

from bot.store.cards import cards
from bot.study.quiz.options import picked
from bot.turn.reply import Kind, Move, Verdict
from tests.study.capitals import answer, ratings

GASES = ("Neon", "Oxygen", "Argon", "Chlorine", "Nitrogen")


async def ask(student, back, **columns):
    (card,) = student.add(("Which are noble gases?", back))
    with student.tutor.db.write() as conn:
        conn.execute(cards.update().where(cards.c.id == card.id).values(**columns))
    question = (await student.say(f"/quiz card:{card.id}")).messages[0]
    return {block.text: block.label for block in question.blocks if block.kind is Kind.OPTION}


@pytest.mark.parametrize(
    ("said", "options"),
    [
        ("b", {"Oxygen"}),
        ("E)", {"Nitrogen"}),
        ("I think it's the third one", {"Argon"}),
        ("A and C", {"Neon", "Argon"}),
        ("a, c", {"Neon", "Argon"}),
        ("a c", {"Neon", "Argon"}),
        ("argon & neon", {"Neon", "Argon"}),
        ("f", set()),
        ("a noble one", set()),
    ],
)
def test_an_answer_picks_options(said, options):
    assert picked(GASES, said) == options


def test_an_option_that_is_a_letter_is_told_from_the_letter_of_an_option():
    vitamins = ("C", "D", "A", "K")
    assert (picked(vitamins, "C"), picked(vitamins, "C)")) == ({"C"}, {"A"})


async def test_a_card_is_asked_with_its_own_options_and_counts_as_recall(student):
    letters = await ask(student, "Neon", options=GASES)
    assert set(letters) == set(GASES)
    assert (await answer(student, letters["Neon"])).verdict is Verdict.CORRECT
    assert (ratings(student), student.reviews()[0].answer) == ([Rating.Good], "Neon")


@pytest.mark.parametrize(
    ("chosen", "verdict"),
    [(GASES[:3:2], Verdict.CORRECT), (GASES[:1], Verdict.PARTIAL), (GASES, Verdict.INCORRECT)],
)
async def test_several_right_options_are_all_wanted(student, chosen, verdict):
    letters = await ask(student, "Neon\nArgon", options=GASES)
    assert (await answer(student, ", ".join(letters[gas] for gas in chosen))).verdict is verdict


@pytest.mark.parametrize("last", ["All of the above", "A and B"])
async def test_options_that_name_others_keep_their_order(student, last):
    options = ("Neon", "Argon", "Xenon", "Radon", last)
    assert tuple(await ask(student, last, options=options)) == options


async def test_a_picture_is_shown_and_rated_by_the_learner(student):
    await ask(student, "", back_media=("digest",))
    shown = (await student.say("/reveal")).messages[0]
    assert (shown.move, shown.blocks[0].media) == (Move.REVEAL, ("digest",))
    await student.say("/right")
    assert ratings(student) == [Rating.Good]
