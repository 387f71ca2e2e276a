"""Recovers a term of the notes that was heard as other words, such as "tech tonics"."""

import re
from collections.abc import Iterator

from bot.explain.shelf import Shelf
from bot.explain.spelling import heard, near, readings, vocabulary
from bot.explain.words import FUNCTION_WORDS, WORD, fold, stem
from bot.text.lexicon import is_english, rarity

_LONGEST_RUN = 3
_MOST_STRANGE = 3  # With more words that the notes lack, a question is about something else.
_SHORTEST_KEY = 4
_TECHNICAL = 0.68  # The rarity from which an English word may be a term.
_BLURS = [
    (re.compile(old), new)
    for old, new in (
        (r"(?<=[^st])h", ""),
        ("x", "ks"),
        ("[ei][aeiou]*", "i"),
        ("a[aeiou]*", "a"),
        ("[ou][aeiou]*", "o"),
        (r"(.)\1+", r"\1"),
    )
]


def reheard(text: str, shelf: Shelf) -> str:
    """A question with a term of the notes in place of words that sound like it and that the notes lack."""
    matches = list(WORD.finditer(text))
    said = [fold(match[0]) for match in matches]
    strange = [at for at, word in enumerate(said) if word not in FUNCTION_WORDS and not shelf.has(stem(word))]
    if len(strange) > _MOST_STRANGE:
        return text
    for size in range(_LONGEST_RUN, 0, -1):
        for start in range(len(said) - size + 1):
            end = start + size
            if any(start <= at < end for at in strange):
                for term in _terms_like(said[start:end], shelf):
                    return text[: matches[start].start()] + term + text[matches[end - 1].end() :]
    return text


def _terms_like(run: list[str], shelf: Shelf) -> Iterator[str]:
    for whole in dict.fromkeys(map("".join, readings(run))):
        key = _key(whole)
        if len(key) < _SHORTEST_KEY or not whole.isalpha():
            continue
        for word in near(whole, vocabulary(shelf)):
            # One real word that sounds like another is more often meant than misheard.
            technical = not is_english(word) or (len(run) > 1 and rarity(word) >= _TECHNICAL)
            if technical and _key(word) == key:
                yield shelf.acronym(word) or shelf.compound(word) or word


def _key(word: str) -> str:
    """A word's sounds, with its vowels blurred into three."""
    word = heard(word)
    for pattern, replacement in _BLURS:
        word = pattern.sub(replacement, word)
    return word
