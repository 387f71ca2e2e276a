"""The first, quick stage of search: every passage scored by its terms and its vectors."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bot.explain.index.shelf import Shelf
from bot.explain.index.vectors import DEEP_WIDTH, of_texts
from bot.explain.questions.forms import is_story
from bot.explain.questions.terms import stems_of
from bot.explain.search.likeness import likeness
from bot.explain.search.query import Query, Term

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5  # BM25's k1 and b.


@dataclass(frozen=True)
class Survey:
    """How every passage of a shelf stands to a query."""

    query: Query
    shelf: Shelf
    _vectors: dict[int, np.ndarray] = field(default_factory=dict)

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each passage holds each term: a row a term."""
        return np.array([self._count(term) for term in self.query.terms])

    @cached_property
    def weights(self) -> np.ndarray:
        """Each term's share of the question: more where it is rare in English and rare in the notes."""
        # The constants keep a small deck, whose counts say little, from swaying the weights.
        idf = np.log((self.shelf.live.sum() + 30) / ((self.counts > 0).sum(axis=1) + 1.5))
        weights = idf * [0.2 + term.rarity for term in self.query.terms]
        return weights / weights.sum()

    @cached_property
    def lexical(self) -> np.ndarray:
        """Each passage's BM25 score, as a share of the most that it could be."""
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * self.shelf.lengths)
        return np.einsum("t,tc->c", self.weights, self.counts / (self.counts + damping))

    @cached_property
    def coverage(self) -> np.ndarray:
        """The share of the question's terms that each passage holds."""
        return np.einsum("t,tc->c", self.weights, self.counts > 0)

    def vectors(self, width: int) -> np.ndarray:
        """The question's vector, and that of the question in the notes' words where they differ."""
        if width not in self._vectors:
            sentence = reworded = self.query.sentence
            for alias in self.query.aliases:
                reworded = alias.put_in(reworded)
            self._vectors[width] = of_texts(
                list(dict.fromkeys([sentence, reworded])), deep=width == DEEP_WIDTH
            )
        return self._vectors[width]

    @cached_property
    def nearness(self) -> np.ndarray:
        """Each passage's best cosine with the question."""
        return np.zeros(len(self.shelf.live)) if self.query.unspaced else self.shelf.nearness(self.vectors)

    def held(self, text: str) -> float:
        """The share of the question's terms that a text holds."""
        stems = stems_of(text)
        return (
            float(self.weights @ [term.is_in(stems) for term in self.query.terms])
            if self.query.terms
            else 0.0
        )

    def matched(self, text: str) -> np.ndarray:
        """For each term, 1 where a text holds it, and otherwise how like it any of the text's words is."""
        held = np.array([term.is_in(stems_of(text)) for term in self.query.terms])
        found = held.astype(float)
        found[~held] = likeness(
            [term.word for term, has in zip(self.query.terms, held, strict=True) if not has], text
        )
        return found

    @cached_property
    def promise(self) -> np.ndarray:
        """How likely each passage is to be worth a closer look."""
        return self.nearness + (0.1 if is_story(self.query.text) else 0.4) * self.lexical

    def _count(self, term: Term) -> np.ndarray:
        return np.max(
            [np.min([self.shelf.counts(one) for one in form], axis=0) for form in term.forms], axis=0
        )


def top(scores: np.ndarray, count: int) -> list[int]:
    """The places of the highest scores above zero, highest first."""
    some = np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    return [int(place) for place in some[np.lexsort((some, -scores[some]))] if scores[place] > 0]
