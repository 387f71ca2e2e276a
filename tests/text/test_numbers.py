import pytest

from bot.text.numbers import numbers_in, with_digits


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("in twenty five days", "in 25 days"),
        ("the Twenty-First of May", "the 21st of May"),
        ("a hundred and five bones", "105 bones"),
        ("three point five", "3.5"),
        ("seven oh five", "7 05"),
        ("someone often", "someone often"),
    ],
)
def test_number_words_become_digits(words, digits):
    assert with_digits(words) == digits


def test_small_lone_numbers_can_stay_words():
    assert with_digits("one of the twelve", keep_below=3) == "one of the 12"


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("questions one, 2 and the third", [1, 2, 3]),
        ("minus forty", [-40]),
        ("pages 3-5", [3, 5]),
        ("ten minus four", [10, 4]),
        ("1,250.5 or two million", [1250.5, 2e6]),
        ("none", []),
    ],
)
def test_numbers_are_found(words, numbers):
    assert numbers_in(words) == numbers
