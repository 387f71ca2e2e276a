"""How like each training example an utterance is: the kernel of the intent and act classifiers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from bot.dialog.nlu.reading import Reading

_MEANING_SHARE = 0.85  # The rest is that of the letters.
_SHARPNESS = 0.8
_DIMENSIONS = 192  # The main axes of the examples' vectors. The other half adds time and no accuracy.


def _grams(reading: Reading) -> list[str]:
    text = f" {' '.join(reading.words)} "
    return sorted({text[start : start + size] for size in (3, 4) for start in range(len(text) - size + 1)})


class _GramIndex:
    """The cosine between the TF-IDF weights of an utterance's letter n-grams and of each example's."""

    def __init__(self, examples: Sequence[Reading]) -> None:
        counts = Counter(gram for reading in examples for gram in _grams(reading))
        self._numbers = {gram: number for number, gram in enumerate(counts)}
        self._idf = 1 + np.log(len(examples) / np.array(list(counts.values()), np.float32))
        rows = [self._weigh(reading) for reading in examples]
        numbers, weights = map(np.concatenate, zip(*rows, strict=True))
        starts = np.cumsum([0, *(len(row[0]) for row in rows)])
        self._postings = sparse.csc_matrix((weights, numbers, starts), (len(counts), len(rows))).tocsr()

    def cosines(self, reading: Reading) -> np.ndarray:
        numbers, weights = self._weigh(reading)
        return self._postings[numbers].T @ weights

    def among_examples(self) -> np.ndarray:
        return (self._postings.T @ self._postings).toarray()

    def _weigh(self, reading: Reading) -> tuple[np.ndarray, np.ndarray]:
        numbers = np.array([self._numbers[gram] for gram in _grams(reading) if gram in self._numbers], int)
        weights = self._idf[numbers]
        return numbers, weights / np.linalg.norm(weights)


class Likeness:
    """Compares by meaning and by letters.

    For one utterance it multiplies with einsum, which stays on this thread where BLAS would wake its pool.
    """

    def __init__(self, examples: Sequence[Reading]) -> None:
        self._letters = _GramIndex(examples)
        vectors = np.array([reading.vector for reading in examples])
        self._centre = vectors.mean(axis=0)
        self._axes = np.linalg.eigh(np.cov(vectors.T))[1].T[-_DIMENSIONS:].astype(np.float32, order="C")
        self._vectors = np.array([self.direction(reading) for reading in examples])

    def direction(self, reading: Reading) -> np.ndarray:
        """A text's vector without what all texts share, at unit length."""
        offset = np.einsum("ij,j->i", self._axes, reading.vector - self._centre)
        return offset / np.linalg.norm(offset)

    def to_examples(self, reading: Reading) -> np.ndarray:
        """An utterance's likeness to each example, up to 1."""
        meaning = np.einsum("ij,j->i", self._vectors, self.direction(reading))
        return _blend(meaning, self._letters.cosines(reading))

    def among_examples(self) -> np.ndarray:
        """Each example's likeness to each other."""
        letters = self._letters.among_examples()
        return _blend(self._vectors @ self._vectors.T, letters)


def _blend(meaning: np.ndarray, letters: np.ndarray) -> np.ndarray:
    """It works in place, since each array of the examples with themselves takes a quarter of a gigabyte."""
    meaning *= _SHARPNESS * _MEANING_SHARE
    letters *= _SHARPNESS * (1 - _MEANING_SHARE)
    meaning += letters
    meaning -= _SHARPNESS
    return np.exp(meaning, out=meaning)
