"""Classifies intents and dialog acts, with a head for each situation."""

import random
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.dialog.nlu.evidence import shared_words
from bot.dialog.nlu.examples import Example
from bot.dialog.nlu.fitting import Calibration, Ridge
from bot.dialog.nlu.likeness import Likeness
from bot.dialog.nlu.reading import Reader, Reading
from bot.dialog.nlu.situation import OpenCard, Situation
from bot.turn.reply import Act

_ACTS = tuple(Act)
_ACT_PRIOR = 0.1  # How much the acts usual for the likely intents count, beside the act's own score.
# Mistakes differ in cost. The notes search refuses what it does not cover, whereas a question turned
# away is lost; and the lab claims most demos for itself.
_LEANINGS = {
    "explain": 2.5,
    "answer": 2.0,
    "out_of_scope": 0.4,
    "demo": 0.4,
    "add_note": 0.5,
    "fix_card": 0.5,
}


@dataclass(frozen=True)
class Guess:
    """What an utterance may be."""

    intents: dict[str, float]  # Probabilities, the highest first.
    act: Act

    @property
    def intent(self) -> str:
        """The likeliest intent."""
        return next(iter(self.intents))

    def among(self, intents: Collection[str]) -> "Guess":
        """This guess, given that the intent is one of some."""
        return self._of({intent: self.intents[intent] for intent in intents})

    def merged(self, intents: Collection[str], *, into: str) -> "Guess":
        """This guess, with several intents taken as one."""
        rest = {intent: chance for intent, chance in self.intents.items() if intent not in intents}
        return self._of({**rest, into: 1 - sum(rest.values())})

    def weighed(self, factors: Mapping[str, float]) -> "Guess":
        """This guess, with further evidence for or against some intents."""
        return self._of({intent: chance * factors.get(intent, 1) for intent, chance in self.intents.items()})

    def _of(self, chances: Mapping[str, float]) -> "Guess":
        total, ranked = sum(chances.values()), sorted(chances.items(), key=lambda pair: -pair[1])
        return Guess({intent: chance / total for intent, chance in ranked}, self.act)


@dataclass(frozen=True)
class _Head:
    """A classifier fitted on the examples of one situation."""

    rows: np.ndarray  # Which examples those are.
    intents: list[str]
    weights: np.ndarray  # For every intent and then for every act, a weight for each of them.
    calibration: Calibration
    leanings: np.ndarray
    usual_acts: np.ndarray  # For each intent, the share of its examples that perform each act.

    def guess(self, scores: np.ndarray, cues: np.ndarray) -> Guess:
        chances = self.calibration(scores[: len(self.intents)], cues)
        chances *= self.leanings
        chances /= chances.sum()
        acts = scores[len(self.intents) :] + _ACT_PRIOR * np.log(chances @ self.usual_acts + 1e-9)
        ranked = dict(sorted(zip(self.intents, chances.tolist(), strict=True), key=lambda pair: -pair[1]))
        return Guess(ranked, _ACTS[acts.argmax()])


class IntentModel:
    """Kernel ridge regression on likeness to the examples, then weighed with the open card's evidence."""

    def __init__(self, examples: Sequence[Example], reader: Reader) -> None:
        self._reader = reader
        examples = sorted(examples, key=lambda example: not example.is_universal)
        self._likeness = Likeness([example.reading for example in examples])
        ridge = Ridge(self._likeness.among_examples(), sum(example.is_universal for example in examples))
        self._heads = {situation: self._fit(situation, examples, ridge) for situation in Situation}

    @lru_cache(maxsize=512)  # noqa: B019  (A process has one model, for life.)
    def guess(self, reading: Reading, situation: Situation, card: OpenCard | None = None) -> Guess:
        """Classify an utterance."""
        head = self._heads[situation]
        scores = np.einsum("ij,j->i", head.weights, self._likeness.to_examples(reading)[head.rows])
        return head.guess(scores, self._cues(reading, card if situation is Situation.ASKED else None))

    def _fit(self, situation: Situation, everything: Sequence[Example], ridge: Ridge) -> _Head:
        rows = np.flatnonzero([situation in example.situations for example in everything])
        examples = [everything[row] for row in rows]
        names = sorted({example.intent for example in examples})
        intents = np.array([[example.intent == name for name in names] for example in examples], np.float32)
        acts = np.array([[example.act is act for act in _ACTS] for example in examples], np.float32)
        targets = np.hstack([intents, acts])
        weights, unseen = ridge.fit(rows, targets, _by_card(examples))
        cards = _open_cards(examples) if situation is Situation.ASKED else [None] * len(examples)
        cues = np.array([self._cues(one.reading, card) for one, card in zip(examples, cards, strict=True)])
        calibration = Calibration.fit(unseen[:, : len(names)], cues, intents)
        leanings = np.array([_LEANINGS.get(name, 1) for name in names])
        usual_acts = intents.T @ acts / intents.sum(axis=0)[:, None]
        return _Head(rows, names, np.ascontiguousarray(weights.T), calibration, leanings, usual_acts)

    def _cues(self, reading: Reading, card: OpenCard | None) -> np.ndarray:
        """A constant, the length, any negation, and nearness to the card in words and in meaning."""
        cues = np.zeros(6)
        cues[:3] = 1, np.log1p(len(reading.words)) - 2, reading.is_negated
        if card:
            back = self._likeness.direction(self._reader.read(card.back))
            cues[3:] = 4 * np.append(shared_words(reading, card), self._likeness.direction(reading) @ back)
        return cues


def _by_card(examples: Sequence[Example]) -> list[list[int]]:
    """The examples of each card. A learner's card is a new one, so they must not vouch for one another."""
    groups = defaultdict(list)
    for index, example in enumerate(examples):
        if example.card:
            groups[example.card].append(index)
    return list(groups.values())


def _open_cards(examples: Sequence[Example]) -> list[OpenCard | None]:
    """Each example's card. A command or a wild guess is the same under any card, so it is dealt one."""
    cards = [example.card for example in examples if example.card]
    deal = random.Random(0).choice
    return [example.card or (deal(cards) if cards else None) for example in examples]
