"""Fits the grader's head and prints the whole grader's cross-validated figures.

    python -m scripts.fit_grader [PUBLIC.jsonl ...]

It learns from the model-labelled answers in data/grading/ and from any public sets named: JSON Lines with
`front`, `back`, `answer`, `label` and `question_id`. The shipped weights use SciEntsBank's training split
(Dzikovska et al. 2013, SemEval-2013 Task 7, CC BY-SA 3.0). The entailment model's outputs are cached, so
only a first run is slow.
"""

import argparse
import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import Ridge

from bot.models.entailment import ENTAILER, Inference, entail
from bot.ops.settings import cache_dir
from bot.study.grading.attempt import Attempt
from bot.study.grading.grader import attempt_at, concluded, settled
from bot.study.grading.head import WEIGHTS, Evidence, Head
from bot.study.grading.points import rubric
from bot.turn.reply import Verdict
from scripts.grading_cases import DERIVED, OWN, Case, derived_cases, own_cases, public_cases

FOLDS = 6
BATCH = 32
STATE_SPREAD = 0.035  # The prior's spread for a weight on one standardised input of the model's state,
SIGN_SPREAD = 0.14  # for one on a measure of wording,
CARD_SPREAD = 0.6  # and for a card's own strictness.
POINT_PENALTY = 5000
OWN_WEIGHT = 1.5
CREDIT = {Verdict.CORRECT: 1.0, Verdict.PARTIAL: 0.5, Verdict.INCORRECT: 0.0}


@dataclass(frozen=True)
class Sample:
    """Cases as arrays."""

    evidence: np.ndarray
    vectors: np.ndarray
    credit: np.ndarray
    own: np.ndarray  # Public sets call partial answers incorrect, so they say nothing of the difference.
    card: np.ndarray

    @classmethod
    def of(cls, cases: Sequence[Case], evidence: Sequence[Evidence]) -> "Sample":
        """Put cases beside their evidence."""
        return cls(
            np.array(evidence),
            np.array([one.vector for one in evidence], np.float32),
            np.array([CREDIT[case.label] for case in cases]),
            np.array([case.source in (OWN, DERIVED) for case in cases]),
            numbered([case.group for case in cases]),
        )

    def where(self, chosen: np.ndarray) -> "Sample":
        """The chosen cases."""
        return Sample(*(column[chosen] for column in vars(self).values()))


def numbered(names: Sequence[str]) -> np.ndarray:
    """Each name as its place among the distinct ones."""
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    return np.array([places[name] for name in names])


def entail_once(inferences: Sequence[Inference], store: sqlite3.Connection) -> list[np.ndarray]:
    """The model's results, worked out only where the store lacks them."""
    keys = {one: json.dumps([ENTAILER.folder.name, one.premise, one.claims]) for one in inferences}

    def stored(one: Inference) -> bytes:
        row = store.execute("SELECT result FROM results WHERE key = ?", (keys[one],)).fetchone()
        return row[0] if row else b""

    missing = sorted((one for one in keys if not stored(one)), key=lambda one: len(keys[one]))
    for start in track(range(0, len(missing), BATCH), "Reading answers"):
        batch = missing[start : start + BATCH]
        results = [
            (keys[one], row.astype(np.float16).tobytes())
            for one, row in zip(batch, entail(batch), strict=True)
        ]
        with store:
            store.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", results)
    return [
        np.frombuffer(stored(one), np.float16).reshape(len(one.claims) + 1, -1).astype(np.float32)
        for one in inferences
    ]


def gather(attempts: Sequence[Attempt]) -> list[Evidence]:
    """Read every attempt just as the grader does."""
    with closing(sqlite3.connect(cache_dir() / "grader-fit.sqlite")) as store:
        store.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result BLOB)")
        results = entail_once([one for attempt in attempts for one in attempt.inferences()], store)
    return list(map(Evidence.of, attempts, results[::2], results[1::2]))


def logistic(sample: Sample, target: np.ndarray) -> np.ndarray:
    """A logistic regression, as weights that apply to raw vectors.

    Each card has an intercept of its own, which is then thrown away. Otherwise the weights would learn which
    cards have many right answers, and that says nothing of a new card.
    """
    size, signs = sample.vectors.shape[1], len(sample.evidence[0].signs)
    mean = sample.vectors.mean(axis=0)
    priors = np.r_[np.full(size - signs, STATE_SPREAD), np.full(signs, SIGN_SPREAD)]
    scale = (priors / (sample.vectors.std(axis=0) + 1e-3)).astype(np.float32)
    inputs, cards = (sample.vectors - mean) * scale, sample.card.max() + 1
    weight = np.where(sample.own, OWN_WEIGHT, 1)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        free, constant = values[:-1], values[-1]
        scores = inputs @ free[:size].astype(np.float32) + CARD_SPREAD * free[size:][sample.card] + constant
        errors = weight * (expit(scores) - target)
        slopes = np.r_[
            errors.astype(np.float32) @ inputs, CARD_SPREAD * np.bincount(sample.card, errors, cards)
        ]
        cost = weight @ (np.logaddexp(0, scores) - target * scores) + free @ free / 2
        return cost, np.r_[slopes + free, errors.sum()]

    best = minimize(loss, np.zeros(size + cards + 1), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    weights = best[:size] * scale
    return np.r_[weights, best[-1] - mean @ weights]


def ridge(inputs: np.ndarray, target: np.ndarray, penalty: float) -> np.ndarray:
    """A ridge regression on standardised inputs, as weights that apply to raw ones."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    model = Ridge(penalty).fit((inputs - mean) / spread, target)
    weights = model.coef_ / spread
    return np.r_[weights, model.intercept_ - mean @ weights]


def fit(sample: Sample) -> Head:
    """The head for some cases."""
    correct = logistic(sample, sample.credit == 1)
    short = sample.where(sample.own & (sample.credit < 1))
    partial = logistic(short, short.credit > 0)
    points = sample.vectors[:, : sample.evidence[0].points.shape[1]]
    return Head(correct, partial, ridge(points, sample.credit, POINT_PENALTY))


def held_out(
    cases: Sequence[Case], attempts: Sequence[Attempt], sample: Sample, groups: Sequence[str]
) -> list[Verdict]:
    """The grader's verdict on each case, with a head that never saw the case's group."""
    folds = numbered(groups) % FOLDS
    heads = [fit(sample.where(folds != fold)) for fold in range(FOLDS)]
    return [
        (
            settled(case.front, case.back, case.answer) or concluded(attempt, heads[fold].judge(evidence))
        ).verdict
        for case, attempt, evidence, fold in zip(cases, attempts, sample.evidence, folds, strict=True)
    ]


def report(cases: Sequence[Case], verdicts: Sequence[Verdict]) -> None:
    """Print agreement on correct or not, by label and by kind of answer, and on all three verdicts."""
    marks = defaultdict(list)
    for case, verdict in zip(cases, verdicts, strict=True):
        agrees = verdict is not Verdict.UNJUDGED and (verdict is Verdict.CORRECT) == (
            case.label is Verdict.CORRECT
        )
        for name in filter(None, ("all", f"of {case.label.value}", case.kind)):
            marks[case.source, name].append(agrees)
        if case.source == OWN:
            marks[case.source, "three-way"].append(verdict is case.label)
    for (source, name), found in sorted(marks.items()):
        print(f"{source:20} {name:14} {np.mean(found):.3f} of {len(found)}")


def main() -> None:
    """Fit, report and save."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("public", nargs="*", type=Path, help="public sets to learn from as well")
    parser.add_argument("--per-question", type=int, default=26, help="answers taken to each public question")
    parser.add_argument("--by-topic", action="store_true", help="hold out a public set's whole topics")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    own = own_cases()
    public = [case for path in options.public for case in public_cases(path, options.per_question)]
    cases = [*own, *derived_cases(own), *public]
    attempts = [attempt_at(rubric(case.front, case.back), case.answer) for case in cases]
    sample = Sample.of(cases, gather(attempts))
    fit(sample).save(options.output)
    groups = [case.topic if options.by_topic else case.group for case in cases]
    report(cases, held_out(cases, attempts, sample, groups))


if __name__ == "__main__":
    main()
