"""What the open card says about whether an utterance answers it."""

import re
from functools import lru_cache

import numpy as np

from bot.dialog.nlu.reading import Reading, plain_words
from bot.dialog.nlu.situation import OpenCard
from bot.text.language import is_stop

_STEM = 5  # Words that share this many first letters count as one.
_ALTERNATIVES = re.compile(r"[,;/]|\bor\b")
_MOST_ALTERNATIVE_WORDS = 8  # In a longer back, commas part clauses and not synonyms.
_ASIDE = re.compile(r"\(.*?\)")
_PARTICLES = {"to", "a", "an", "the"}
_POLAR_BACK = re.compile(r"\W*(yes|no|true|false)\s*([^\w\s]|$)", re.IGNORECASE)
_POLAR_FRONT = re.compile(
    r"true or false|yes or no|(^|[.:,]\s+)"
    r"(is|are|was|were|do|does|did|has|have|will|would|should|must|may|(can|could)(?! you))\b[^.?]*(\?|$)",
    re.IGNORECASE,
)


def shared_words(reading: Reading, card: OpenCard) -> np.ndarray:
    """The shares of an utterance's content words that are in the card's back alone, and in its front."""
    said, front, back = map(_stems, (reading.text, card.front, card.back))
    return np.array([len(said & (back - front)), len(said & front)]) / (len(said) + 1)


@lru_cache(maxsize=256)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in plain_words(text) if not is_stop(word) and "'" not in word)


def is_from_card(text: str, card: OpenCard) -> bool:
    """Whether a text is the card's back, one of the synonyms there, one of its options or its front."""
    wordings = [card.back, card.front, *card.options]
    if len(card.back.split()) <= _MOST_ALTERNATIVE_WORDS:
        wordings += _ALTERNATIVES.split(_ASIDE.sub("", card.back))
    said = _bare(text)
    return bool(said) and said in map(_bare, wordings)


@lru_cache(maxsize=256)
def _bare(text: str) -> tuple[str, ...]:
    words = tuple(plain_words(text))
    return words[1:] if len(words) > 1 and words[0] in _PARTICLES else words


def is_polar(card: OpenCard) -> bool:
    """Whether yes or no would answer the card."""
    return bool(_POLAR_BACK.match(card.back) or _POLAR_FRONT.search(card.front))
