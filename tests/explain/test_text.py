import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.explain import passages
from bot.explain.index import aliases
from bot.explain.questions import filler, forms, references
from bot.explain.questions.terms import stem
from bot.store.cards import Card


@pytest.mark.parametrize(
    ("said", "subject"),
    [
        ("um so could you please tell me about tides again", "tides"),
        ("wait, what does albedo mean?", "albedo"),
        ("I don't really get how tides work", "tides"),
        ("hang on whats a delta", "delta"),
        ("right angle", "right angle"),
        ("no-fault divorce", "no-fault divorce"),
        ("what is work?", "work"),
    ],
)
def test_filler_is_no_part_of_the_subject(said, subject):
    assert forms.subject(filler.asked(said)) == subject


@pytest.mark.parametrize(
    ("question", "points_back"),
    [
        ("why is it useful?", True),
        ("what are its drawbacks", True),
        ("who invented that?", True),
        ("what is a delta and how does it form?", False),
        ("why is it hard to predict eruptions?", False),
        ("what is it called when ice turns to vapour?", False),
    ],
)
def test_only_a_pronoun_with_no_antecedent_points_back(question, points_back):
    assert references.points_back(question) is points_back


@pytest.mark.parametrize(
    "question",
    [
        "tort vs crime",
        "compare a tort with a crime",
        "how does a tort differ from a crime?",
        "tort or crime, difference?",
    ],
)
def test_the_sides_of_a_comparison(question):
    assert forms.sides(question) == ["tort", "crime"]


def test_a_family_of_words_shares_a_stem_and_other_words_do_not():
    assert len({stem(word) for word in ("normalise", "normalized", "normalization")}) == 1
    assert stem("pointer") != stem("point")


def test_acronyms_are_learned_either_way_round():
    text = "We use magnetic resonance imaging (MRI). GDP stands for gross domestic product. Bones (NB) heal."
    assert dict(aliases.definitions(text)) == {
        "mri": "magnetic resonance imaging",
        "gdp": "gross domestic product",
    }


@given(
    st.lists(
        st.sampled_from(["word ", "Stop. ", "\n", "\n\n", "2. ", "x" * 300, "雨。", "  ", "a:"]), max_size=60
    )
)
def test_passages_are_short_and_lose_nothing(pieces):
    back = "".join(["A", *pieces])
    parts = passages.split(Card("c", "d", "Deck", "Front", back))
    assert "".join("".join(one.text for part in parts for one in part.sentences).split()) == "".join(
        back.split()
    )
    assert all(len(sentence.text) <= passages.LONGEST for part in parts for sentence in part.sentences)
