"""Reads a remark about the learner's circumstances as a yes, a no or a wish to stop."""

import math

from bot.dialog.nlu.intents import Guess
from bot.dialog.nlu.reading import Reading
from bot.dialog.nlu.situation import Situation
from bot.models.entailment import relate
from bot.turn.reply import Act

_BAD_TIME = "Now is a bad time for me to study."
# Which way each intent leans: 1 where it means that now is a bad time.
_OFFERED, _BUSY = {"affirm": -1, "deny": 1}, {"stop": 1}
_LEANINGS = {
    Situation.OFFERED: _OFFERED,
    Situation.ASKED: _BUSY,
    Situation.GRADED: _BUSY,
    Situation.LESSON: _BUSY,
}
_FOR, _AGAINST = (
    0.5,
    1.2,
)  # The weights of the log odds, for an intent that they favour and one that they do not.
_OPEN = 0.02, 0.999  # Outside these chances the classifier is left alone, and the large model is not run.
_LENGTHS = range(3, 30)  # In words.


def with_implicature(guess: Guess, reading: Reading, situation: Situation) -> Guess:
    """A guess, weighed with the entailment model's view of a remark such as "my in-laws are at the door".

    The examples teach how such remarks are put. What they imply takes knowledge of the world.
    """
    leanings = _LEANINGS.get(situation, {})
    chance = max((guess.intents[intent] for intent in leanings), default=0)
    if (
        guess.act is not Act.CONSTATIVE
        or len(reading.words) not in _LENGTHS
        or not _OPEN[0] < chance < _OPEN[1]
    ):
        return guess
    (relation,) = relate([(reading.text, _BAD_TIME)])
    odds = math.log(relation.entailed / relation.contradicted)
    support = {intent: leaning * odds for intent, leaning in leanings.items()}
    return guess.weighed(
        {intent: math.exp(one * (_FOR if one > 0 else _AGAINST)) for intent, one in support.items()}
    )
