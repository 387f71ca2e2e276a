"""The small fitted part of the grader. `scripts/fit_grader.py` writes its weights.

Three linear probes read the entailment model's inner state. Two logistic regressions then weigh the probes,
the model's own logits and the wording: is the answer correct, and if not, is it partly so?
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


@dataclass(frozen=True)
class Evidence:
    """All that is known of an attempt."""

    points: np.ndarray  # The model's state over each key point, given the answer.
    answer: np.ndarray  # Its state over the answer, given the notes.
    denied: np.ndarray  # Whether it takes each key point to be contradicted.
    signs: np.ndarray  # Its log-probabilities in both directions, and the measures of wording.

    @classmethod
    def of(cls, attempt: Attempt, forward: np.ndarray, backward: np.ndarray) -> "Evidence":
        """Gather the results of an attempt's two inferences."""
        logits = np.array([forward[0, :LABELS], backward[0, :LABELS]])
        chances = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
        signs = np.r_[chances.ravel(), list(features(attempt).values())]
        denied = (forward[1:, :LABELS].argmax(axis=1) == _CONTRADICTION) & (
            chances[0, _CONTRADICTION] > np.log(0.5)
        )
        return cls(forward[1:, LABELS:], backward[1, LABELS:], denied, signs)

    @property
    def state(self) -> np.ndarray:
        """Both directions' states as one vector."""
        return np.r_[self.points.mean(axis=0), self.answer]


@dataclass(frozen=True)
class Judgement:
    """A verdict, with how strongly each key point was made and whether it was denied."""

    verdict: Verdict
    made: np.ndarray
    denied: np.ndarray


def apply(weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """A linear function whose last weight is its constant."""
    return inputs @ weights[:-1] + weights[-1]


@dataclass(frozen=True)
class Probes:
    """Linear readings of the entailment model's state."""

    right: np.ndarray
    incomplete: np.ndarray
    made: np.ndarray

    def summarise(self, evidence: Evidence) -> np.ndarray:
        """What the regressions weigh."""
        made = apply(self.made, evidence.points)
        readings = [
            apply(self.right, evidence.state),
            apply(self.incomplete, evidence.state),
            made.mean(),
            made.min(),
        ]
        return np.r_[readings, evidence.signs]


@dataclass(frozen=True)
class Head:
    """From evidence to a verdict."""

    probes: Probes
    correct: np.ndarray
    partial: np.ndarray

    def judge(self, evidence: Evidence) -> Judgement:
        """The likeliest verdict."""
        verdict = self.decide(self.probes.summarise(evidence))
        return Judgement(verdict, apply(self.probes.made, evidence.points), evidence.denied)

    def decide(self, summary: np.ndarray) -> Verdict:
        """The verdict for what the probes made of the evidence."""
        if apply(self.correct, summary) > 0:
            return Verdict.CORRECT
        return Verdict.PARTIAL if apply(self.partial, summary) > 0 else Verdict.INCORRECT

    def save(self, path: Path) -> None:
        """Write the weights, for `load` to read."""
        arrays = {**vars(self.probes), "correct": self.correct, "partial": self.partial}
        np.savez(path, **{name: array.astype(np.float32) for name, array in arrays.items()})

    @classmethod
    def load(cls, path: Path) -> "Head":
        """The head that `save` wrote."""
        with np.load(path) as saved:
            return cls(
                Probes(*(saved[field.name] for field in fields(Probes))), saved["correct"], saved["partial"]
            )


@cache
def fitted() -> Head:
    """The head that comes with Viva."""
    return Head.load(WEIGHTS)
