"""Matches words that are misspelt or misheard, whether in the question or in the notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from bot.explain.shelf import Shelf
from bot.explain.words import FUNCTION_WORDS, WORD, fold, stem
from bot.text.lexicon import common_words, is_english, rarity

_SOUNDS = {
    "ay": "a", "be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d", "ee": "e", "eff": "f", "gee": "g",
    "aitch": "h", "eye": "i", "jay": "j", "kay": "k", "el": "l", "ell": "l", "em": "m", "en": "n", "and": "n",
    "oh": "o", "pee": "p", "pea": "p", "cue": "q", "are": "r", "ess": "s", "tee": "t", "tea": "t", "you": "u",
    "vee": "v", "ex": "x", "why": "y", "zee": "z", "zed": "z", "by": "bi", "bye": "bi", "buy": "bi",
    "one": "1", "won": "1", "to": "2", "two": "2 to", "too": "2 to", "2": "to", "three": "3", "for": "4",
    "four": "4 for", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
    "twelve": "12", "end": "n",
}  # fmt: skip
_LIKE_SOUNDS = [(re.compile(old), new) for old, new in (("ph", "f"), ("c(?=[eiy])|z", "s"), ("[cq]", "k"))]
_LIKE_VOWELS = [
    (re.compile(old), new)
    for old, new in (
        (r"(?<=.)y", "i"),
        ("ea|ie", "ee"),
        ("[iu]r", "er"),
        ("ue$|eu$|ew$", "oo"),
        (r"([^aeiou])\1", r"\1"),
    )
]
_UNSOUNDED = re.compile(r"(?<=.)[aeiouyh]|(.)(?=\1)")
_LONGEST_RUN = 6
_SPELT_OUT = re.compile(r"(?<![\w'’])(?:[b-z][ .-] ?)(?:[a-z][ .-] ?)+[a-z]\b", re.I)


def repaired(text: str, shelf: Shelf) -> str:
    """A question with its spoken forms and its misspelt words written as the notes write them."""
    return WORD.sub(lambda match: _corrected(match[0], shelf), _joined(text, shelf))


def misspellings(word: str, shelf: Shelf) -> list[str]:
    """The words of the notes that seem to be this one, where either is misspelt or misheard."""
    if len(word) < 4 or not word.isalpha():
        return []
    close = [other for other in near(word, vocabulary(shelf)) if stem(other) != stem(word)]
    alike = [] if shelf.writes(word) else [other for other in close if heard(other) == heard(word)]
    return (alike or [other for other in close if _same_word(word, other, noted=shelf.has(stem(word)))])[:2]


def _same_word(word: str, other: str, *, noted: bool) -> bool:
    long = min(len(word), len(other)) >= 6
    if is_english(other):
        return not noted and word not in common_words() and rarity(other) > 0.5 and _is_slight(word, other)
    if noted or is_english(word):
        swapped = sorted(word) == sorted(other) and _is_slight(other, word)
        return swapped or (
            long and (_is_slight(other, word) or (not noted and _sound(word) == _sound(other)))
        )
    return _is_slip(word, other)


def _joined(text: str, shelf: Shelf) -> str:
    """Closes up "d n a" and "see oh two", where the notes have the word that they sound out."""
    matches, at, parts, done = list(WORD.finditer(text)), 0, [], 0
    while at < len(matches):
        runs = (matches[at : at + size] for size in range(min(_LONGEST_RUN, len(matches) - at), 1, -1))
        found = ((run, word) for run in runs for word in _sounded([fold(match[0]) for match in run], shelf))
        run, word = next(found, ([], ""))
        if run:
            parts += [text[done : run[0].start()], word]
            done = run[-1].end()
        at += len(run) or 1
    rest = "".join([*parts, text[done:]])
    return _SPELT_OUT.sub(lambda match: "".join(WORD.findall(match[0])).upper(), rest)


def readings(run: list[str]) -> Iterator[tuple[str, ...]]:
    """Some words as they stand, and with any of them as the letter or digit that it sounds like."""
    return product(*([word, *_SOUNDS.get(word, "").split()] for word in run))


def _sounded(run: list[str], shelf: Shelf) -> Iterator[str]:
    letters = sum(len(word) == 1 for word in run)
    if "and" in (run[0], run[-1]) or (all(word in FUNCTION_WORDS for word in run) and letters < len(run)):
        return
    for reading in readings(run):
        whole = "".join(reading)
        short = shelf.acronym(whole) or shelf.acronym(whole.removesuffix("s"))
        known = short or shelf.writes(whole) or shelf.writes(whole.removesuffix("s"))
        if not known or whole in FUNCTION_WORDS or (len(whole) < 3 and not letters):
            continue
        written = short or shelf.compound(whole)
        if list(reading) == run and not short:
            # Two real words may be meant as two. Those are tried both ways, as aliases.
            broken = not shelf.compound(whole) and any(
                word.isalpha() and not is_english(word) for word in run
            )
            if broken or letters >= 2:
                yield written or whole
        elif (written or not whole.isalpha()) and (run[0] != "a" or letters == len(run)):
            yield written or whole


def _corrected(written: str, shelf: Shelf) -> str:
    word = fold(written)
    if word in FUNCTION_WORDS or (is_english(word) and not shelf.expansions(word)):
        return written
    if shelf.writes(word) or shelf.writes(word.removesuffix("s")) or len(word) < 3 or not word.isalpha():
        return shelf.acronym(word) or shelf.compound(word) or written
    # A word that is no better spelt than this one stays an alias, so that the question is not made worse.
    slips = [other for other in near(word, vocabulary(shelf)) if _is_slip(word, other)]
    slips = [other for other in slips if is_english(other) or _is_slight(word, other)]
    if written.isupper():  # Acronyms that differ by a letter are different things.
        slips = [other for other in slips if sorted(other) == sorted(word)]
    elif written.islower() and not slips:  # With a capital, it may well be a name.
        slips = [other for other in near(word, [_common()]) if _is_slight(word, other)]
    ranks = common_words()
    slips.sort(key=lambda other: (_edits(word, other), ranks.get(other, len(ranks))))
    return shelf.acronym(slips[0]) or slips[0] if slips else written


def _edits(wrong: str, right: str) -> float:
    """How unlikely a slip is. Letters are more often left out than replaced."""
    return OSA.distance(wrong, right) - 0.4 * (len(right) > len(wrong))


def vocabulary(shelf: Shelf) -> list[set[str]]:
    """The words of each deck."""
    return [index.words for index in shelf.indexes]


@cache
def _common() -> list[str]:
    return list(common_words())


def near(word: str, lists: Sequence[Collection[str]]) -> list[str]:
    """The words within a few edits of one, nearest first."""
    most = 2 if len(word) < 6 else 3
    found = {
        (distance, other)
        for choices in lists
        for other, distance, _ in process.extract(
            word, choices, scorer=OSA.distance, score_cutoff=most, limit=60
        )
    }
    return [other for distance, other in sorted(found) if distance and other.isalpha()]


def _is_slight(wrong: str, right: str) -> bool:
    """Whether one letter was left out or two were swapped, which seldom makes another term."""
    dropped = len(right) == len(wrong) + 1 and LCSseq.similarity(wrong, right) == len(wrong)
    return (
        wrong[0] == right[0]
        and OSA.distance(wrong, right) == 1
        and (dropped or sorted(wrong) == sorted(right))
    )


def _is_slip(wrong: str, right: str) -> bool:
    """Whether a non-word may be meant for a word. In a longer one, more may have gone wrong."""
    size, edits = min(len(wrong), len(right)), OSA.distance(wrong, right)
    one, other = _sound(wrong), _sound(right)
    if size < 6 or one[0] != other[0]:
        return _is_slight(wrong, right) or (size >= 5 and edits == 1 and one == other)
    if edits == 1 or (edits == 2 and one == other):
        return True
    return size >= 7 and OSA.distance(one, other) <= (edits == 2 or len(one) <= 5 or size >= 11)


def heard(word: str) -> str:
    """One spelling for words that sound the same, which a transcript cannot tell apart."""
    for pattern, replacement in (*_LIKE_SOUNDS, *_LIKE_VOWELS):
        word = pattern.sub(replacement, word)
    return word


def _sound(word: str) -> str:
    """A word's consonants, as they sound."""
    for pattern, replacement in _LIKE_SOUNDS:
        word = pattern.sub(replacement, word)
    return _UNSOUNDED.sub("", word)
