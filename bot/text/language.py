"""Words and lemmas, from spaCy's rules and lookup tables."""

import threading
from functools import cache, lru_cache
from typing import Any, cast

# spaCy's tokenizer and vocabulary are not thread-safe, and keep every new word unless told otherwise.
_lock = threading.RLock()


@cache
def _blank() -> Any:
    import spacy

    return spacy.blank("en")


def nlp() -> Any:
    """The English pipeline. The functions below are the thread-safe way to use it."""
    with _lock:
        return _blank()


@cache
def _lemmas() -> dict[str, str]:
    from spacy.util import load_language_data
    from spacy_lookups_data import en

    return cast(dict[str, str], load_language_data(en["lemma_lookup"]))


def tokens(text: str) -> list[str]:
    """The words and punctuation marks of a text."""
    with _lock, nlp().memory_zone():
        return [token.text for token in nlp().make_doc(text) if not token.is_space]


def lemma(word: str) -> str:
    """A word's dictionary form, in lower case."""
    word = word.lower()
    return _lemmas().get(word, word).lower()


def is_stop(word: str) -> bool:
    """Whether a word says nothing of the subject."""
    return word.lower() in _stop_words()


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(nlp().Defaults.stop_words)


def content_words(text: str) -> list[str]:
    """The lemmas of a text's words, without stop words and punctuation."""
    return [lemma(token) for token in tokens(text) if _is_content(token)]


@lru_cache(maxsize=50_000)
def _is_content(token: str) -> bool:
    return any(character.isalnum() for character in token) and not is_stop(token)
