"""The labelled answers that the grader's head is fitted on: written, derived from those, and public."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bot.ops.settings import project_dir
from bot.study.grading.opposites import are_opposed
from bot.study.grading.tokens import is_content, words
from bot.turn.reply import Verdict

OWN = "own"
DERIVED = "derived"
_TURNS = (
    "increases decreases, increase decrease, higher lower, more less, rises falls, faster slower, "
    "larger smaller, before after, inside outside, stronger weaker, longer shorter, same different, "
    "high low, positive negative, gains loses, most least, bigger smaller, raises lowers"
)


@dataclass(frozen=True)
class Case:
    """A labelled answer."""

    front: str
    back: str
    answer: str
    label: Verdict
    source: str
    group: str  # Cases of one group are held out together: a card, or a public set's question.
    kind: str = ""

    @property
    def topic(self) -> str:
        """A public question's topic, with which its id opens. The project's own cards each stand alone."""
        return self.group if self.source in (OWN, DERIVED) else self.group.partition("_")[0]


def rows(path: Path) -> list[dict]:
    """The objects of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def own_cases() -> list[Case]:
    """The project's own answers."""
    cards = [card for path in sorted(_folder().glob("*.jsonl")) for card in rows(path)]
    return [
        Case(
            card["front"], card["back"], one["answer"], Verdict(one["label"]), OWN, card["front"], one["tag"]
        )
        for card in cards
        for one in card["answers"]
    ]


def derived_cases(own: list[Case]) -> list[Case]:
    """For each card: an empty answer, another card's, and its right ones turned round or padded out."""
    empty = (_folder() / "empty.txt").read_text(encoding="utf-8").splitlines()
    right = defaultdict(list)
    for case in own:
        if case.label is Verdict.CORRECT:
            right[case.front].append(replace(case, source=DERIVED))
    strangers = [cases[0].answer for cases in right.values()][:200]
    return [case for cases in right.values() for case in _derived(cases, empty, strangers)]


def _derived(right: list[Case], empty: list[str], strangers: list[str]) -> Iterator[Case]:
    case = right[0]
    chance = random.Random(case.front)  # A card's cases stay the same as others are added.

    def wrong(answer: str, kind: str) -> Case:
        return replace(case, answer=answer, label=Verdict.INCORRECT, kind=kind)

    topic = " ".join([word for word in words(case.front) if is_content(word)][-3:])
    yield wrong(chance.choice(empty).replace("{}", topic), "empty")
    story = chance.choice([line for line in empty if len(line) > 200])
    stranger, lot = chance.choice(strangers), chance.random()
    if lot < 0.12:
        yield wrong(story, "empty")
    elif lot < 0.2:
        yield replace(case, answer=f"{case.answer.rstrip('.')}. {story.partition('. ')[0]}.", kind="padded")
    elif lot < 0.4 and not {*words(stranger)} & {*filter(is_content, words(case.back))}:
        yield wrong(stranger, "unrelated")
    turns = {a: b for pair in _TURNS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}
    for one in right[:3]:
        # Only a word that the note takes a side on is sure to make the answer wrong when it is turned.
        sided = [
            w
            for w in words(one.answer)
            if w in turns and any(are_opposed(turns[w], n) for n in words(one.back))
        ]
        if sided:
            yield wrong(re.sub(rf"\b{sided[-1]}\b", turns[sided[-1]], one.answer, flags=re.I), "turned")


def public_cases(path: Path, per_question: int) -> list[Case]:
    """A fixed sample of a public set, with as many answers to each question."""
    found = rows(path)
    random.Random(0).shuffle(found)
    by_question = defaultdict(list)
    for row in found:
        case = Case(
            row["front"], row["back"], row["answer"], Verdict(row["label"]), path.stem, row["question_id"]
        )
        by_question[row["question_id"]].append(case)
    return [case for cases in by_question.values() for case in cases[:per_question]]


def _folder() -> Path:
    return project_dir() / "data" / "grading"
