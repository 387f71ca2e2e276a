"""Fits the weights by which search ranks passages and decides that the notes answer a question.

    python -m scripts.fit_search SQUAD_FILE

It learns from the model-labelled questions in search_cases/, and from a file in SQuAD's format of which
every third article is left out of the deck, so that its questions have to be refused. It prints each
set's figures as fitted on the other sets, then fits on all and writes bot/explain/search/weights.json.
"""

import json
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from bot import explain
from bot.explain import moves, thread
from bot.explain.index.shelf import Shelf
from bot.explain.moves.quoting import Inquiry
from bot.explain.passages import Passage
from bot.explain.search import evidence, judge
from bot.explain.search.candidates import Survey
from bot.explain.search.finding import EXAMINED, least_confidence, ranked
from bot.explain.search.query import parse
from bot.library import importing
from bot.ops.settings import Settings, project_dir
from bot.store.database import Database
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow
from bot.turn.desk import Desk
from bot.turn.focus import Focus

CASES = Path(__file__).with_name("search_cases")
PENALTY = 0.15

# Each weight's sign is fixed where it is known, so that no quirk of the cases can be learned.
FOR, AGAINST, EITHER = (0, None), (None, 0), (None, None)
RANK = {
    **dict.fromkeys(
        ["ranker", "near", "card_near", "long_near", "reader", "matched", "reason", "listed"], FOR
    ),
    **dict.fromkeys(["fresh_matched", "fresh_near", "fresh_reader", "named_opening", "story_near"], FOR),
    **dict.fromkeys(["missing", "broken", "described_front"], AGAINST),
    "local": (0, 2.5),  # The cases' notes are short, so their follow-ups seldom lead far.
    # The cases allow any passage that answers, but one about the thing named beats one that mentions it.
    "named_front": (1, None),
    "named_title": (3, None),
    "defines": (3, None),
    "asking": (None, -3),
    "stale": (None, -2),
}
JUDGE = {
    **dict.fromkeys(["ranker", "near", "card_near", "long_near", "story_near", "reader"], FOR),
    **dict.fromkeys(["complete_anchor", "defines", "fresh_matched", "reason"], FOR),
    **dict.fromkeys(["missing", "unknown", "broken", "brief_missing", "brief_unmatched"], AGAINST),
    **dict.fromkeys(
        ["brief_incomplete", "named_incomplete", "factual_unread", "anchored_unmatched"], AGAINST
    ),
    **dict.fromkeys(["bias", "brevity", "named", "follows", "loose"], EITHER),
}
RERANK = {"first": (0.5, None), "entails": FOR}
REJUDGE = {"first": FOR, "entails": FOR, "loose": EITHER, "bias": EITHER}
Bounds = Mapping[str, tuple[float | None, float | None]]
Weights = dict[str, np.ndarray]
HEADS: dict[str, Bounds] = {"rank": RANK, "judge": JUDGE, "rerank": RERANK, "rejudge": REJUDGE}


@dataclass(frozen=True)
class Case:
    """A question's leads, and which of them answer it."""

    question: str
    answerable: bool
    leads: list[dict[str, float]]
    right: list[bool]


def measure(notes: Sequence[Path], sets: dict[str, list[dict]]) -> dict[str, list[Case]]:
    """Import some notes into a new home, and gather the evidence for each question of some sets."""
    with tempfile.TemporaryDirectory() as home:
        db = Database.open(Settings(Path(home)))
        for path in notes:
            importing.add_file(db, path)
        explain.warm(db)
        desk = Desk(db, Learner("fit", Role.OWNER), utcnow())
        return {name: [case for row in rows if (case := case_of(desk, row))] for name, rows in sets.items()}


def case_of(desk: Desk, row: dict) -> Case | None:
    """The evidence for a question, unless it is of a kind that the weights play no part in."""
    shelf, focus = Shelf(desk), Focus()
    for text in row.get("before", ()):
        focus = moves.explain(Inquiry(desk, text, (), focus)).focus
    readings = thread.readings(shelf, row["question"], focus)
    reading = next((one for one in readings if one.topic), readings[0])
    query = parse(reading.question, shelf)
    leads = [] if query.unspaced else [lead for _, lead in ranked(Survey(query, shelf), reading.thread)]
    if not leads:
        return None
    # The slow models read only the leads that today's weights put first.
    read = sorted(map(evidence.examined, leads[:EXAMINED]), key=lambda lead: -judge.merit(lead.measures))
    doubted = judge.in_doubt([lead.measures for lead in read])
    leads = [*evidence.reviewed(read[:doubted]), *read[doubted:], *leads[EXAMINED:]]
    right = [answers(lead.passage, row) for lead in leads]
    answerable = bool(row.get("fronts") or row.get("phrases"))
    return Case(row["question"], answerable, [lead.measures for lead in leads], right)


def answers(passage: Passage, row: dict) -> bool:
    """Whether a passage is of one of a case's cards, and has one of its phrases, where it gives those."""
    of_card = passage.card.front in row.get("fronts", [passage.card.front])
    return of_card and any(phrase in passage.text for phrase in row.get("phrases", [""]))


def measure_all(squad: Path) -> dict[str, list[Case]]:
    """Every set of cases, by name. The prose is asked in one home of several courses."""

    def rows(path: Path) -> dict[str, list[dict]]:
        lines = (CASES / f"{path.stem}.jsonl").read_text(encoding="utf-8").splitlines()
        return {path.stem: [json.loads(line) for line in lines]}

    prose = sorted(CASES.glob("notes/*.md"))
    sets = measure(prose, {name: own for path in prose for name, own in rows(path).items()})
    for path in sorted(CASES.glob("notes/*.jsonl")):
        sets |= measure([path], rows(path))
    sets |= measure([next((project_dir() / "data" / "course").glob("*.md"))], rows(Path("course")))
    cards, questions = squad_cases(squad)
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "articles.jsonl")
        deck.write_text("\n".join(map(json.dumps, cards)))
        some = questions[::3]  # So that one style of question does not outweigh the rest.
        return sets | measure([deck], {"squad 1": some[: len(some) // 2], "squad 2": some[len(some) // 2 :]})


def squad_cases(path: Path) -> tuple[list[dict], list[dict]]:
    """The paragraphs of two articles in three as cards, and the questions on all of them."""
    data = json.loads(path.read_text(encoding="utf-8"))
    cards, questions = [], []
    for number, article in enumerate(data["data"] if isinstance(data, dict) else data):
        for place, paragraph in enumerate(article["paragraphs"], 1):
            fronts = [f"{article['title'].replace('_', ' ')} {place}"] * (number % 3 != 2)
            cards += [{"front": front, "back": paragraph["context"]} for front in fronts]
            for asked in paragraph["qas"]:
                phrases = [answer["text"] for answer in asked["answers"] if fronts]
                questions.append({"question": asked["question"], "fronts": fronts, "phrases": phrases})
    return cards, questions


def matrix(leads: Sequence[dict[str, float]], names: Bounds) -> np.ndarray:
    """A row of features for each lead."""
    return np.array([[row[name] for name in names] for row in map(judge.features, leads)])


def fit_choices(choices: Sequence[tuple[np.ndarray, Sequence[bool]]], bounds: Bounds) -> np.ndarray:
    """The weights under which a softmax over each choice's rows is likeliest to pick a right one."""
    rows = np.zeros((len(choices), evidence.LEADS, len(bounds)))
    present, right = np.zeros((2, len(choices), evidence.LEADS))
    for number, (features, marks) in enumerate(choices):
        rows[number, : len(marks)], present[number, : len(marks)], right[number, : len(marks)] = (
            features,
            1,
            marks,
        )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(rows @ weights) * present
        shares = odds / odds.sum(axis=1, keepdims=True)
        won = (shares * right).sum(axis=1, keepdims=True)
        slope = np.einsum("qc,qcf->f", shares - shares * right / won, rows)
        return PENALTY * weights @ weights / 2 - np.log(won).sum(), slope + PENALTY * weights

    return minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=list(bounds.values())).x


def decided(case: Case, weights: Weights) -> tuple[int, np.ndarray, np.ndarray | None]:
    """Which lead comes first; its features for judging; and those for judging again, if it was reviewed."""
    merits = matrix(case.leads, RANK) @ weights["rank"]
    first, reviewed = int(merits.argmax()), rerank_rows(case, weights)
    if "rerank" in weights and first < len(reviewed):
        first = int((reviewed @ weights["rerank"]).argmax())
    lead, row = case.leads[first], matrix([case.leads[first]], JUDGE)[0]
    if "judge" not in weights or "entails" not in lead:
        return first, row, None
    values = judge.on_review(lead, row @ weights["judge"])
    return first, row, np.array([values[name] for name in REJUDGE])


def rerank_rows(case: Case, weights: Weights) -> np.ndarray:
    """The features for ranking again of the leads that were reviewed."""
    merits = matrix(case.leads, RANK) @ weights["rank"]
    return np.array(
        [
            (merit, lead["entails"])
            for merit, lead in zip(merits, case.leads, strict=True)
            if "entails" in lead
        ]
    )


def fit(cases: Sequence[Case]) -> Weights:
    """The weights of each head, given those of the heads before it."""
    weights = {
        "rank": fit_choices([(matrix(one.leads, RANK), one.right) for one in cases if any(one.right)], RANK)
    }
    reviewed = [
        (rows, case.right[: len(rows)]) for case in cases if len(rows := rerank_rows(case, weights)) > 1
    ]
    weights["rerank"] = fit_choices([choice for choice in reviewed if any(choice[1])], RERANK)
    for head, place in (("judge", 0), ("rejudge", 1)):
        choices = []
        for case in cases:
            first, *stages = decided(case, weights)
            # Where the wrong passage comes first, to answer and to refuse are both wrong.
            if (
                first < EXAMINED
                and case.right[first] == case.answerable
                and (row := stages[place]) is not None
            ):
                choices.append((np.vstack([row, 0 * row]), [case.answerable, not case.answerable]))
        weights[head] = fit_choices(choices, HEADS[head])
    return weights


def figures(cases: Sequence[Case], weights: Weights) -> tuple[float, float, float]:
    """The shares that are right: of all cases, of the answerable and of the refusable."""
    marks = []
    for case in cases:
        first, row, again = decided(case, weights)
        odds = row @ weights["judge"] if again is None else again @ weights["rejudge"]
        answered = expit(odds) >= least_confidence(case.leads[first])
        marks.append(answered and case.right[first] if case.answerable else not answered)
    right, answerable = np.array(marks), np.array([case.answerable for case in cases])
    return right.mean(), right[answerable].mean(), right[~answerable].mean()


def report_and_save(sets: dict[str, list[Case]]) -> None:
    """Print the held-out figures, and write the weights fitted on everything."""
    print(f"{'set':12} {'cases':>5} {'all':>6} {'answer':>6} {'refuse':>6}")
    for name, cases in sets.items():
        others = [case for other, own in sets.items() if other != name for case in own]
        print(f"{name:12} {len(cases):5}", *(f"{share:6.2f}" for share in figures(cases, fit(others))))
    weights = {
        head: {name: round(float(weight), 3) for name, weight in zip(HEADS[head], values, strict=True)}
        for head, values in fit([case for cases in sets.values() for case in cases]).items()
    }
    judge.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    report_and_save(measure_all(Path(sys.argv[1])))
