"""Hides the words of an answer that matter."""

import re
from collections.abc import Callable, Collection

from bot.study.grading import names_term
from bot.study.grading.tokens import negations
from bot.text.language import is_stop, lemma
from bot.text.lexicon import rarity
from bot.text.spelling import is_typo

# Scripts written without spaces have no words to find, so pairs of characters stand in.
WORD = re.compile(
    r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u4e00-\u9fff][^\W_\u3040-\u30ff\u4e00-\u9fff]*"
)

_LONGEST = 30  # Words of a point that are looked for in a prompt, which may have cut it short.
# Words that hold a sentence together on any subject, so that recalling one shows nothing.
_FRAMING = frozenset(
    """able achieve address allow approach aspect basically called certain concept consist deal describe
    different example generally handle help idea important include involve issue kind know let like lot main
    mean method need occur overcome perform problem provide refer require simply solve sort specific tackle
    technique term thing try type typically use usually utilise utilize various way""".split()  # noqa: SIM905
)


def lemmas(text: str) -> set[str]:
    """The dictionary forms of a text's meaningful words."""
    return {lemma(word) for word in WORD.findall(text) if not is_stop(word)}


def telling(text: str, known: str) -> list[str]:
    """The lemmas of the key words that `text` adds to `known`, likeliest to be the crux first."""
    weights: dict[str, float] = {}
    seen = lemmas(known) | _FRAMING
    for word in WORD.findall(text):
        if (
            not is_stop(word)
            and lemma(word) not in seen
            and (word[1:] or word.isdigit() or not word.isascii())
        ):
            # Rare words, acronyms and numbers carry the most, and adverbs little for their rarity.
            marked = word[-1].isupper() or word[-1].isdigit()
            weight = rarity(word.lower()) + len(word) / 50 + 0.6 * marked - 0.5 * word.endswith("ly")
            weights.setdefault(lemma(word), weight)
    return sorted(weights, key=lambda word: -weights[word])


def fills(point: str, shown: str, answer: str) -> bool:
    """Whether an answer gives the words that were blanked out of a point when `shown` last had it."""
    found = WORD.findall(point)[:_LONGEST]
    if not found:
        return False
    pattern = r"[^\w]*?".join(rf"(?:{re.escape(word)}|({re.escape(word[0])}?_+)(?!_))" for word in found)
    outlines = (match.groups() for match in reversed(list(re.finditer(pattern, shown))))
    blanked = next(filter(any, outlines), ())
    wanted = {word for word, blank in zip(found, blanked, strict=False) if blank}
    given = WORD.findall(answer)
    # A heap of guesses fills nothing, and nor does the right word denied.
    strays = lemmas(answer) - lemmas(point)
    if not wanted or len(strays) > len(wanted) or negations(answer) > negations(point):
        return False
    if len(wanted) == 1:
        (word,) = wanted
        return names_term(word, answer) or (not strays and lemma(word) in map(lemma, given))
    return all(
        any(lemma(one) == lemma(word) or is_typo(one.lower(), word.lower()) for one in given)
        for word in wanted
    )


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
