"""Fits the grader's head and prints its cross-validated figures.

    python -m scripts.fit_grader [PUBLIC.jsonl ...]

It learns from the model-labelled answers in data/grading/ and from any public sets named: JSON Lines with
`front`, `back`, `answer`, `label` and `question_id`. The shipped weights use SciEntsBank's training split
(Dzikovska et al. 2013, SemEval-2013 Task 7, CC BY-SA 3.0). The entailment model's outputs are cached, so
only a first run is slow.
"""

import argparse
import json
import random
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track
from sklearn.linear_model import LogisticRegression, Ridge

from bot.models.entailment import ENTAILER, Inference, entail
from bot.ops.settings import cache_dir, project_dir
from bot.study.grading.attempt import Attempt
from bot.study.grading.grader import read
from bot.study.grading.head import WEIGHTS, Evidence, Head, Probes
from bot.study.grading.points import rubric
from bot.turn.reply import Verdict

FOLDS = 6
BATCH = 32
PROBE_PENALTY = 5000
HEAD_FREEDOM = 0.05
OWN = "own"
CREDIT = {Verdict.CORRECT: 1.0, Verdict.PARTIAL: 0.5, Verdict.INCORRECT: 0.0}


@dataclass(frozen=True)
class Case:
    """A labelled answer."""

    front: str
    back: str
    answer: str
    label: Verdict
    source: str
    group: str  # Cases of one group are held out together: a card, or a public set's whole topic.


@dataclass(frozen=True)
class Sample:
    """Cases as arrays."""

    evidence: np.ndarray
    credit: np.ndarray
    three_way: (
        np.ndarray
    )  # Public sets call partial answers incorrect, so they say nothing of the difference.
    fold: np.ndarray

    def where(self, chosen: np.ndarray) -> "Sample":
        """The chosen cases."""
        return Sample(*(column[chosen] for column in vars(self).values()))


def rows(path: Path) -> list[dict]:
    """The objects of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def own_cases() -> list[Case]:
    """The project's own answers."""
    cards = [
        card for path in sorted((project_dir() / "data" / "grading").glob("*.jsonl")) for card in rows(path)
    ]
    return [
        Case(card["front"], card["back"], given["answer"], Verdict(given["label"]), OWN, card["front"])
        for card in cards
        for given in card["answers"]
    ]


def public_cases(path: Path, per_question: int) -> list[Case]:
    """A fixed sample of a public set, with as many answers to each question."""
    found = rows(path)
    random.Random(0).shuffle(found)
    by_question = defaultdict(list)
    for row in found:
        topic = row["question_id"].partition("_")[0]
        case = Case(row["front"], row["back"], row["answer"], Verdict(row["label"]), path.stem, topic)
        by_question[row["question_id"]].append(case)
    return [case for cases in by_question.values() for case in cases[:per_question]]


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


def gather(cases: Sequence[Case]) -> Sample:
    """Read every case just as the grader does."""
    cards = [rubric(case.front, case.back) for case in cases]
    attempts = [Attempt.of(card, read(card, case.answer)) for card, case in zip(cards, cases, strict=True)]
    with closing(sqlite3.connect(cache_dir() / "grader-fit.sqlite")) as store:
        store.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result BLOB)")
        results = entail_once([one for attempt in attempts for one in attempt.inferences()], store)
    evidence = list(map(Evidence.of, attempts, results[::2], results[1::2]))
    groups = {group: place for place, group in enumerate(dict.fromkeys(case.group for case in cases))}
    return Sample(
        np.array(evidence),
        np.array([CREDIT[case.label] for case in cases]),
        np.array([case.source == OWN for case in cases]),
        np.array([groups[case.group] % FOLDS for case in cases]),
    )


def linear(model: Ridge | LogisticRegression, inputs: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Fit on standardised inputs, and return weights that apply to raw ones."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    model.fit((inputs - mean) / spread, target)
    weights = model.coef_.ravel() / spread
    return np.r_[weights, np.ravel(model.intercept_) - mean @ weights]


def fit_probes(sample: Sample) -> Probes:
    """Ridge regressions, held firmly since there are about as many weights as cases."""
    states = np.array([one.state for one in sample.evidence])
    points = np.array([one.points.mean(axis=0) for one in sample.evidence])
    short = sample.three_way & (sample.credit < 1)
    return Probes(
        right=linear(Ridge(PROBE_PENALTY), states, 1.0 * (sample.credit == 1)),
        incomplete=linear(Ridge(PROBE_PENALTY), states[short], 1.0 * (sample.credit[short] > 0)),
        made=linear(Ridge(PROBE_PENALTY), points, sample.credit),
    )


def held_out_summaries(sample: Sample) -> np.ndarray:
    """Each case as summed up by probes that never saw its group, which is how they will meet real answers."""
    probes = [fit_probes(sample.where(sample.fold != fold)) for fold in range(FOLDS)]
    return np.array(
        [probes[fold].summarise(one) for one, fold in zip(sample.evidence, sample.fold, strict=True)]
    )


def fit_head(probes: Probes, sample: Sample, summaries: np.ndarray) -> Head:
    """The two regressions over the probes."""
    short = sample.three_way & (sample.credit < 1)
    # Balanced, since most training answers are wrong on purpose and a learner's are not.
    regression = LogisticRegression(C=HEAD_FREEDOM, class_weight="balanced", max_iter=500)
    return Head(
        probes,
        correct=linear(regression, summaries, sample.credit == 1),
        partial=linear(regression, summaries[short], sample.credit[short] > 0),
    )


def report(cases: Sequence[Case], verdicts: Sequence[Verdict]) -> None:
    """Print agreement on correct or not, overall and for each label, and on all three verdicts."""
    marks = defaultdict(list)
    for case, verdict in zip(cases, verdicts, strict=True):
        agrees = (verdict is Verdict.CORRECT) == (case.label is Verdict.CORRECT)
        marks[case.source, "all"].append(agrees)
        marks[case.source, f"of {case.label.value}"].append(agrees)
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
    parser.add_argument("--per-question", type=int, default=14, help="answers taken to each public question")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    cases = own_cases() + [
        case for path in options.public for case in public_cases(path, options.per_question)
    ]
    sample = gather(cases)
    probes, summaries = fit_probes(sample), held_out_summaries(sample)
    others = [sample.fold != fold for fold in range(FOLDS)]
    heads = [fit_head(probes, sample.where(chosen), summaries[chosen]) for chosen in others]
    report(cases, [heads[fold].decide(summary) for fold, summary in zip(sample.fold, summaries, strict=True)])
    fit_head(probes, sample, summaries).save(options.output)


if __name__ == "__main__":
    main()
