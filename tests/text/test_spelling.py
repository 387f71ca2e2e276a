import pytest

from bot.text.spelling import is_misspelling, meant, repaired, written_out


@pytest.mark.parametrize(
    ("typed", "full"),
    [
        ("wat r the causes lol", "what are the causes"),
        ("thats not in ur notes tho", "that is not in your notes though"),
        ("who ruled UR in 2000 BC", "who ruled UR in 2000 BC"),
        ("solve for u and r", "solve for u and r"),
        ("what is r", "what is r"),
    ],
)
def test_shorthand_is_written_out_but_acronyms_and_variables_stay(typed, full):
    assert written_out(typed) == full


def test_only_non_words_are_repaired():
    assert (
        repaired("the membrnae of a call", {"membrane", "cell"}, {"call"}.__contains__)
        == "the membrane of a call"
    )


@pytest.mark.parametrize(("typed", "other"), [("hypotonic", "hypertonic"), ("sulfite", "sulfate")])
def test_a_term_is_no_slip_for_its_opposite(typed, other):
    assert meant(typed, {other}) is None and not is_misspelling(typed, other)
