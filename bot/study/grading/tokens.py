"""The ways in which the grader compares words."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from bot.text.language import is_stop, lemma

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_ENDING = re.compile(
    r"(?<=\w{4})(?:i[sz]ations?|i[sz]e[drs]?|i[sz]ing|ations?|ions?|ing|ally|ly|ity|ate|al|e[drs]?|s|y)$"
)
_NEGATION = re.compile(
    r"\b(?:no|not|never|none|neither|nor|nothing|nobody|without|cannot"
    r"|(?:do|does|did|is|are|was|were|ca|wo|could|would|should|has|have)n'?t)\b"
)
_LEAD_IN = re.compile(
    r"^(?:(?:um|uh|well|so|ok|i think|i guess|i['’]d say|maybe|the answer is|that['’]s|that is"
    r"|it['’]?s|it is(?= .{4})|just)"
    r"\b[, ]+){1,6}(?=\S)",
    re.I,
)
_NUMERALS = {
    name: str(number)
    for number, name in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    )
}

PADDING = frozenset(
    {"answer", "think", "guess", "called", "um", "uh", "approximately", "roughly", "exactly", "means"}
)


def fold(text: str) -> str:
    """A text without differences of case, width, quotation marks or spacing."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(text.translate(str.maketrans("’‘“”−–", "''\"\"--")).split())


def words(text: str) -> list[str]:
    """The folded words of a text."""
    return _WORD.findall(fold(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What a word shares with its inflections and its closest derivations."""
    return _ENDING.sub("", lemma(word.removesuffix("'s")))


def is_content(word: str) -> bool:
    """Whether a folded word says something of the subject."""
    return word in _NUMERALS or not (is_stop(word.partition("'")[0]) or _NEGATION.fullmatch(word))


def stems(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [_NUMERALS.get(word) or stem(word) for word in words(text) if is_content(word)]


def negations(text: str) -> int:
    """How many times a text denies something."""
    return len(_NEGATION.findall(fold(text)))


def without_lead_in(text: str) -> str:
    """An answer without the words that only lead up to it, such as "I think it's"."""
    return _LEAD_IN.sub("", text.strip())


def clip(text: str, limit: int) -> str:
    """A text's first words, on one line."""
    return " ".join(text.split()[:limit])


def share(part: set[Any], within: set[Any]) -> float:
    """How much of one set lies in another."""
    return len(part & within) / len(part) if part else 0.0
