"""An answer laid beside its card, cut down to what the entailment model has time to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from bot.models.embedding import embed
from bot.models.entailment import Inference
from bot.study.grading.contrasts import Alignment, align
from bot.study.grading.points import Rubric
from bot.study.grading.shorthand import plain
from bot.study.grading.tidying import Wording
from bot.study.grading.tokens import clip, stems
from bot.text.sentences import sentences

# In words. Together they bound the time of a verdict, however long the back or the answer.
_QUESTION = 40
_ANSWER = 80
_POINTS = 70
_EXCERPT = 80
_STATEMENT = 45
_STATEMENTS = 24

_MUCH_NEARER = 0.12


@dataclass(frozen=True)
class Attempt:
    """An answer to a card, with the cosine of the answer to each part of the card."""

    rubric: Rubric
    wording: Wording
    answer: str  # As much of it as is read.
    to_question: float
    to_points: np.ndarray
    to_statements: np.ndarray

    @classmethod
    def of(cls, rubric: Rubric, wording: Wording) -> "Attempt":
        """Lay an answer beside a card."""
        answer = _gist(wording.text, rubric)
        cosines = _vectors(rubric) @ embed([answer])[0]
        split = 1 + len(rubric.points)
        return cls(rubric, wording, answer, float(cosines[0]), cosines[1:split], cosines[split:])

    @property
    def rewording(self) -> str | None:
        """Another statement that the answer is much nearer to than to the one key point.

        Notes often say a thing twice, or bury it, so the rules that chose the point get no last word.
        A fragment or an aside never stands in for it.
        """
        if len(self.rubric.points) > 1 or self.to_statements.max() < self.to_points[0] + _MUCH_NEARER:
            return None
        nearest = self.rubric.statements[int(self.to_statements.argmax())]
        return nearest if nearest in self.rubric.wholes else None

    @cached_property
    def near(self) -> list[str]:
        """The statements with the key points, and then those nearest to the answer."""
        statements = [clip(plain(text), _STATEMENT) for text in self.rubric.statements[:_STATEMENTS]]
        asked = [any(point in text for point in self.rubric.points) for text in self.rubric.statements]
        return _best(statements, self.to_statements + asked[:_STATEMENTS], _EXCERPT)

    @cached_property
    def alignment(self) -> Alignment:
        """How the answer's words of direction stand to the note's."""
        return align(self.answer, self.near)

    def inferences(self) -> tuple[Inference, Inference]:
        """Does the answer make the key points? Do the notes bear the answer out?"""
        question = " ".join(self.rubric.question.split()[-_QUESTION:])
        claims = self.rubric.points if self.rewording is None else (self.rewording,)
        points = tuple(clip(plain(claim), _POINTS // len(claims)) for claim in claims)
        if len(points) > 1:
            points = tuple(map(_closed, points))
        return (
            Inference(f"{question} {self.answer}", points),
            Inference(f"{question} {' '.join(map(_closed, self.near))}", (self.answer,)),
        )


@lru_cache(maxsize=256)
def _vectors(rubric: Rubric) -> np.ndarray:
    texts = [
        clip(text, _STATEMENT) for text in (rubric.question, *rubric.points, *rubric.statements[:_STATEMENTS])
    ]
    distinct = list(dict.fromkeys(texts))
    return embed(distinct)[[distinct.index(text) for text in texts]]


def _gist(answer: str, rubric: Rubric) -> str:
    """Of a long answer, the sentences that have most to do with the key points."""
    if len(answer.split()) <= _ANSWER:
        return answer
    wanted = set(stems(" ".join(rubric.points)))
    parts = [clip(sentence, _ANSWER) for sentence in sentences(answer)]
    scores = [len(wanted.intersection(stems(part))) + 2 / (place + 1) for place, part in enumerate(parts)]
    return " ".join(_best(parts, np.array(scores), _ANSWER))


def _best(texts: Sequence[str], scores: np.ndarray, room: int) -> list[str]:
    """The best texts that fit in so many words, in their own order."""
    chosen = []
    for index in np.argsort(-scores, kind="stable"):
        if (size := len(texts[index].split())) <= room:
            chosen.append(index)
            room -= size
    return [texts[index] for index in sorted(chosen)]


def _closed(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else text + "."
