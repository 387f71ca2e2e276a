"""Hides the words of an answer that matter."""

import re
from collections.abc import Callable, Collection

from bot.text.language import is_stop, lemma

# Scripts written without spaces have no words to find, so pairs of characters stand in.
WORD = re.compile(
    r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u4e00-\u9fff][^\W_\u3040-\u30ff\u4e00-\u9fff]*"
)


def lemmas(text: str) -> set[str]:
    """The dictionary forms of a text's meaningful words."""
    return {lemma(word) for word in WORD.findall(text) if not is_stop(word)}


def telling(text: str, known: str) -> list[str]:
    """The lemmas that `text` adds to `known`, likeliest to be the crux first."""
    weights: dict[str, int] = {}
    seen = lemmas(known)
    for word in WORD.findall(text):
        if (
            not is_stop(word)
            and lemma(word) not in seen
            and (len(word) > 1 or word.isdigit() or not word.isascii())
        ):
            # Long words, names and numbers carry the most, and adverbs little for their length.
            weight = len(word) + 6 * (word[-1].isupper() or word[-1].isdigit()) - 6 * word.endswith("ly")
            weights.setdefault(lemma(word), weight)
    return sorted(weights, key=lambda word: -weights[word])


def hide(text: str, hidden: Collection[str], mask: Callable[[str], str]) -> str:
    """The text with every form of the hidden lemmas masked."""
    return WORD.sub(lambda word: mask(word[0]) if lemma(word[0]) in hidden else word[0], text)


def gap(_: str) -> str:
    """A mask that tells nothing."""
    return "_____"


def initial(word: str) -> str:
    """A mask that tells a word's length, and its first letter unless that is much of it."""
    shown = word[0] if len(word) > 2 and not word[0].isdigit() else ""
    return shown + "_" * (len(word) - len(shown))


def written(text: str, wanted: str) -> str:
    """The first form of a lemma in a text."""
    return next(word for word in WORD.findall(text) if lemma(word) == wanted)
