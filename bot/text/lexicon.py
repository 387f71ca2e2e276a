"""Which words are English, and how rare they are."""

import gzip
import json
import math
from functools import cache
from importlib.resources import files

from bot.models.embedding import EMBEDDER
from bot.models.network import load
from bot.text.language import lemma

_FIRST_WORD = "the"
_LAST_RANK = 60_000


@cache
def common_words() -> dict[str, int]:
    """The whole words of a WordPiece vocabulary with their ranks, for it lists them commonest first."""
    pieces = load(EMBEDDER).tokenizer.get_vocab()
    start = pieces[_FIRST_WORD]
    ranked = sorted((number - start, piece) for piece, number in pieces.items() if number >= start)
    return {"a": 0, "i": 0} | {piece: rank for rank, piece in ranked if piece.isalpha()}


@cache
def _dictionary() -> frozenset[str]:
    packed = files("spacy_lookups_data").joinpath("data/en_lemma_index.json.gz").read_bytes()
    return frozenset(
        word for words in json.loads(gzip.decompress(packed)).values() for word in words if word.isalpha()
    )


def is_english(word: str) -> bool:
    """Whether a lower-case word is spelt as some English word is."""
    return any(form in common_words() or form in _dictionary() for form in (word, lemma(word)))


def rarity(word: str) -> float:
    """From 0 for "the" to 1 for a word that everyday English lacks."""
    rank = min(common_words().get(form, _LAST_RANK) for form in (word, lemma(word)))
    return math.log1p(rank / 100) / math.log1p(_LAST_RANK / 100)
