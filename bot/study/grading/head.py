"""The small fitted part of the grader. `scripts/fit_grader.py` writes its weights.

Two logistic regressions read the entailment model's inner state, its logits and the measures of wording: is
the answer correct, and if not, is it partly so? A third reading tells how well each key point was made.
"""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from bot.models.entailment import LABELS
from bot.study.grading.attempt import Attempt
from bot.study.grading.features import features
from bot.turn.reply import Verdict

WEIGHTS = Path(__file__).with_name("head.npz")
_CONTRADICTION = 2
_AGAINST = np.log(0.35)
# In log-odds. Most training answers are wrong on purpose and a learner's are not, so a doubt goes their way,
# unless they have used the opposite of one of the note's words.
_LENIENCY = 0.45


@dataclass(frozen=True)
class Evidence:
    """All that is known of an attempt."""

    points: np.ndarray  # The model's state over each key point, given the answer.
    answer: np.ndarray  # Its state over the answer, given the notes.
    signs: np.ndarray  # Its log-probabilities in both directions, and the measures of wording.
    denied: np.ndarray  # Whether it takes each key point to be contradicted.
    goes_against: bool  # Whether it finds a contradiction in either direction.
    flipped: bool

    @classmethod
    def of(cls, attempt: Attempt, forward: np.ndarray, backward: np.ndarray) -> "Evidence":
        """Gather the results of an attempt's two inferences."""
        logits = np.array([forward[0, :LABELS], backward[0, :LABELS]])
        chances = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
        signs = np.r_[chances.ravel(), list(features(attempt).values())]
        against = chances[:, _CONTRADICTION]
        denied = (forward[1:, :LABELS].argmax(axis=1) == _CONTRADICTION) & (against[0] > np.log(0.5))
        doubts = bool(against.max() > _AGAINST), bool(attempt.alignment.flipped)
        return cls(forward[1:, LABELS:], backward[1, LABELS:], signs, denied, *doubts)

    @property
    def vector(self) -> np.ndarray:
        """What the regressions weigh: both directions' states, then the signs."""
        return np.r_[self.points.mean(axis=0), self.answer, self.signs]


@dataclass(frozen=True)
class Judgement:
    """A verdict, with how strongly each key point was made and whether it was denied."""

    verdict: Verdict
    made: np.ndarray
    denied: np.ndarray
    goes_against: bool


def apply(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """A linear function whose last weight is its constant."""
    return inputs @ weights[:-1] + weights[-1]


@dataclass(frozen=True)
class Head:
    """From evidence to a verdict."""

    correct: np.ndarray
    partial: np.ndarray
    made: np.ndarray

    def judge(self, evidence: Evidence) -> Judgement:
        """The likeliest verdict."""
        bar = _LENIENCY if evidence.flipped else -_LENIENCY
        if apply(self.correct, evidence.vector) > bar:
            verdict = Verdict.CORRECT
        else:
            verdict = Verdict.PARTIAL if apply(self.partial, evidence.vector) > bar else Verdict.INCORRECT
        return Judgement(verdict, apply(self.made, evidence.points), evidence.denied, evidence.goes_against)

    def save(self, path: Path) -> None:
        """Write the weights, for `load` to read."""
        np.savez(path, **{name: array.astype(np.float32) for name, array in vars(self).items()})

    @classmethod
    def load(cls, path: Path) -> "Head":
        """The head that `save` wrote."""
        with np.load(path) as saved:
            return cls(*(saved[field.name] for field in fields(cls)))


@cache
def fitted() -> Head:
    """The head that comes with Viva."""
    return Head.load(WEIGHTS)
