"""Reads a remark about the learner's circumstances, made after an offer, as a yes or a no."""

import math

from bot.dialog.nlu.intents import Guess
from bot.dialog.nlu.reading import Reading
from bot.models.entailment import relate
from bot.turn.reply import Act

_BAD_TIME = "Now is a bad time for me to study."
_BIAS = 0.5  # The model is slow to grant that anything is entailed.
_FOR, _AGAINST = 1, 2  # The weights of its log odds, on the reply that they favour and on the other.
_OPEN = 0.02, 0.9999  # Outside these chances the classifier is left alone, and the large model is not run.
_LENGTHS = range(3, 30)  # In words.


def with_implicature(guess: Guess, reading: Reading) -> Guess:
    """A guess, weighed with the entailment model's view of a remark such as "my in-laws are at the door".

    The examples teach how such remarks are put. What they imply takes knowledge of the world.
    """
    is_open = _OPEN[0] < max(guess.intents["affirm"], guess.intents["deny"]) < _OPEN[1]
    if not (is_open and guess.act is Act.CONSTATIVE and len(reading.words) in _LENGTHS):
        return guess
    (relation,) = relate([(reading.text, _BAD_TIME)])
    odds = math.log(relation.entailed / relation.contradicted) + _BIAS
    favoured, other = ("deny", "affirm") if odds > 0 else ("affirm", "deny")
    return guess.weighed({favoured: math.exp(_FOR * abs(odds)), other: math.exp(-_AGAINST * abs(odds))})
