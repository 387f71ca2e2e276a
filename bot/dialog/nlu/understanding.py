"""Settles an utterance's intent and act in the dialog's state."""

from collections import defaultdict
from collections.abc import Sequence

from bot.dialog.nlu.evidence import is_from_card, is_polar
from bot.dialog.nlu.examples import Example
from bot.dialog.nlu.intents import Guess, IntentModel
from bot.dialog.nlu.reading import Reader, Reading
from bot.dialog.nlu.situation import OpenCard, Side, Situation, State
from bot.turn.reply import Act

_ANSWER = Guess({"answer": 1.0}, Act.CONSTATIVE)
_YES_OR_NO = {"affirm", "deny"}
_PLEASANTRIES = {"greet", "goodbye", "thank", "acknowledge", "smalltalk", *_YES_OR_NO}
_PHRASE_WORDS = 5
_BETWEEN_SIDES = ("?", "？", "::", "\n", " = ", " - ")
_AWAITED = {"inform", "remind", "plan", *_YES_OR_NO}
_CARD_TEXT = {Side.BACK: {"answer"}, Side.FRONT: {"answer", "explain", "compare"}}


class Understanding:
    """The classifier, and the few things that the state makes certain."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._reader = Reader(example.reading.text for example in examples)
        self._model = IntentModel(examples, self._reader)

    def guess(self, reading: Reading, state: State) -> Guess:
        """What an utterance is, said in this state."""
        if state.dictating:
            return self._dictated(reading, state.dictating)
        if state.card and is_from_card(reading.text, state.card):
            return _ANSWER
        guess = self._model.guess(reading, state.situation, state.card)
        if state.card is None:
            return guess
        if state.situation is Situation.AWAITING:
            # A learner who asked for a reminder mid-quiz may go straight back to the open question.
            awaited = guess.intent in _AWAITED
            return guess if awaited else self.guess(reading, State(Situation.ASKED, state.card))
        return _ANSWER if self._answers_in_kind(guess.intent, state.card) else guess

    def _answers_in_kind(self, intent: str, card: OpenCard) -> bool:
        """Whether a yes, a no or a pleasantry is the kind of thing that the card asks for."""
        if intent in _YES_OR_NO and is_polar(card):
            return True
        if intent not in _PLEASANTRIES or len(card.back.split()) > _PHRASE_WORDS:
            return False
        back = self._model.guess(self._reader.read(card.back), Situation.ASKED)
        return back.intent in _PLEASANTRIES

    def _dictated(self, reading: Reading, side: Side) -> Guess:
        """Whatever is not a command or a question to the tutor is the text that it asked for."""
        guess = _ANSWER if _has_two_sides(reading.text) else self._model.guess(reading, Situation.ASKED)
        chances: dict[str, float] = defaultdict(float)
        for intent, chance in guess.intents.items():
            chances["inform" if intent in _CARD_TEXT[side] else intent] += chance
        return Guess(dict(sorted(chances.items(), key=lambda pair: -pair[1])), guess.act)


def _has_two_sides(text: str) -> bool:
    """Whether a text has a front and a back, such as a question and then its answer."""
    return any(text.partition(mark)[2].strip("?! ") for mark in _BETWEEN_SIDES)
