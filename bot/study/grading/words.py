"""The ways in which the grader compares words."""

import re
import unicodedata
from decimal import Decimal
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
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {name: value for value, name in enumerate(_SMALL.split())}
_VALUES |= {name: 10 * value for value, name in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_NAMES = "|".join([*_VALUES, *_SCALES])
_DIGITS = r"(?:(?<![\w)])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.\d+)?"
NUMBER = re.compile(
    rf"(?:\b(?:minus|negative) )?(?:(?<![^\W_]){_DIGITS}(?: (?:{'|'.join(_SCALES)})\b)?"
    rf"|\b(?:{_NAMES})\b(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )(?:{_NAMES})\b){{0,12}}"
    rf"(?: point(?: (?:{_NAMES})\b){{1,12}})?)"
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
    return word in _VALUES or not (is_stop(word.partition("'")[0]) or _NEGATION.fullmatch(word))


def stems(text: str) -> list[str]:
    """The stems of a text's content words, in order."""
    return [str(_VALUES.get(word, stem(word))) for word in words(text) if is_content(word)]


def negations(text: str) -> int:
    """How many times a text denies something."""
    return len(_NEGATION.findall(fold(text)))


def numbers(text: str) -> list[Decimal]:
    """The numbers of a text, whether in digits or spelled out."""
    return [_value(match) for match in NUMBER.findall(fold(text))]


def _value(phrase: str) -> Decimal:
    sign, _, rest = phrase.partition(" ")
    if sign in {"minus", "negative"}:
        return -_value(rest)
    if sign[-1].isdigit():
        return Decimal(sign.replace(",", "")) * _SCALES.get(rest, 1)
    whole, _, fraction = phrase.partition(" point ")
    total = group = 0
    for name in re.findall(r"\w+", whole.replace(" and ", " ")):
        if name == "hundred":
            group = max(group, 1) * 100
        elif name in _SCALES:
            total, group = total + max(group, 1) * _SCALES[name], 0
        elif 10 <= group < 100 and _VALUES[name] >= 10:  # A year, as in "nineteen eighty".
            group = group * 100 + _VALUES[name]
        else:
            group += _VALUES[name]
    return Decimal(f"{total + group}.{''.join(str(_VALUES.get(name, '')) for name in fraction.split())}")


def clip(text: str, limit: int) -> str:
    """A text's first words, on one line."""
    return " ".join(text.split()[:limit])


def share(part: set[Any], within: set[Any]) -> float:
    """How much of one set lies in another."""
    return len(part & within) / len(part) if part else 0.0
