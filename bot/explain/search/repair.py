"""Writes a question's misspelt, spelt-out and misheard words as the notes write them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from bot.explain.index.shelf import Shelf
from bot.explain.questions.terms import FUNCTION_WORDS, WORD, fold, stem
from bot.text.lexicon import common_words, is_english, rarity
from bot.text.spelling import consonants, heard, is_misspelling, is_slight, near, respelt

_SOUNDS = {
    "ay": "a", "be": "b", "bee": "b", "see": "c", "sea": "c", "dee": "d", "ee": "e", "eff": "f", "gee": "g",
    "aitch": "h", "eye": "i", "jay": "j", "kay": "k", "el": "l", "ell": "l", "em": "m", "en": "n", "and": "n",
    "oh": "o", "pee": "p", "pea": "p", "cue": "q", "are": "r", "ess": "s", "tee": "t", "tea": "t", "you": "u",
    "vee": "v", "ex": "x", "why": "y", "zee": "z", "zed": "z", "by": "bi", "bye": "bi", "buy": "bi",
    "one": "1", "won": "1", "to": "2", "two": "2 to", "too": "2 to", "2": "to", "three": "3", "for": "4",
    "four": "4 for", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
    "twelve": "12", "end": "n",
}  # fmt: skip
_BLURS = (
    ("(?<=[^st])h", ""),
    ("x", "ks"),
    ("[ei][aeiou]*", "i"),
    ("a[aeiou]*", "a"),
    ("[ou][aeiou]*", "o"),
    (r"(.)\1+", r"\1"),
)
_MOST_STRANGE = 3  # With more words that the notes lack, a question is about something else.
_EVERYDAY = 0.4  # The rarity of words that hardly anyone misspells badly.
_TECHNICAL = 0.68  # The rarity from which an English word may be a term.
_LONGEST_RUN = 6
_SPELT_OUT = re.compile(r"(?<![\w'’])(?:[b-z][ .-] ?)(?:[a-z][ .-] ?)+[a-z]\b", re.I)


def repaired(text: str, shelf: Shelf) -> str:
    """A question with its spoken forms and its misspelt words written as the notes write them."""
    return WORD.sub(lambda match: _corrected(match[0], shelf), _joined(text, shelf))


def misspellings(word: str, shelf: Shelf) -> list[str]:
    """The words of the notes that seem to be this one, where either is misspelt or misheard."""
    if len(word) < 4 or not word.isalpha():
        return []
    close = [other for other in _near(word, shelf) if stem(other) != stem(word)]
    alike = [] if shelf.writes(word) else [other for other in close if heard(other) == heard(word)]
    return (alike or [other for other in close if _same_word(word, other, noted=shelf.has(stem(word)))])[:2]


def _same_word(word: str, other: str, *, noted: bool) -> bool:
    long = min(len(word), len(other)) >= 6
    if is_english(other):
        return not noted and word not in common_words() and rarity(other) > 0.5 and is_slight(word, other)
    if noted or is_english(word):
        swapped = sorted(word) == sorted(other) and is_slight(other, word)
        return swapped or (
            long and (is_slight(other, word) or (not noted and consonants(word) == consonants(other)))
        )
    return is_misspelling(word, other)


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


def _readings(run: list[str]) -> Iterator[tuple[str, ...]]:
    """Some words as they stand, and with any of them as the letter or digit that it sounds like."""
    return product(*([word, *_SOUNDS.get(word, "").split()] for word in run))


def _sounded(run: list[str], shelf: Shelf) -> Iterator[str]:
    letters = sum(len(word) == 1 for word in run)
    if "and" in (run[0], run[-1]) or (all(word in FUNCTION_WORDS for word in run) and letters < len(run)):
        return
    for reading in _readings(run):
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
    if shelf.expansions(word) and not shelf.writes(word):
        return written.upper()
    if shelf.writes(word) or shelf.writes(word.removesuffix("s")) or len(word) < 3 or not word.isalpha():
        return shelf.acronym(word) or shelf.compound(word) or written
    # A word that is no better spelt than this one stays an alias, so that the question is not made worse.
    slips = [other for other in _near(word, shelf) if is_misspelling(word, other)]
    # Nor is a long word far from an everyday one taken for it: it is more likely a term that the notes lack.
    slips = [one for one in slips if is_slight(word, one) or (is_english(one) and rarity(one) > _EVERYDAY)]
    if written.isupper():  # Acronyms that differ by a letter are different things.
        slips = [other for other in slips if sorted(other) == sorted(word)]
    elif written.islower() and not slips:  # With a capital, it may well be a name.
        slips = sorted((one for one in near(word, _common()) if is_slight(word, one)), key=rarity)
        if len(word) == 3:  # Three letters may be an acronym, and are near some word whatever they are.
            slips = [one for one in slips if rarity(one) < _EVERYDAY]
    return shelf.acronym(slips[0]) or slips[0] if slips else written


@cache
def _common() -> list[str]:
    return list(common_words())


def _near(word: str, shelf: Shelf) -> list[str]:
    return near(word, *(index.words for index in shelf.indexes))


def reheard(text: str, shelf: Shelf) -> str:
    """A question with a term of the notes in place of words that sound like it and that the notes lack."""
    matches = list(WORD.finditer(text))
    said = [fold(match[0]) for match in matches]
    strange = [at for at, word in enumerate(said) if word not in FUNCTION_WORDS and not shelf.has(stem(word))]
    if len(strange) > _MOST_STRANGE:
        return text
    for size in (3, 2, 1):
        for start in range(len(said) - size + 1):
            end = start + size
            if any(start <= at < end for at in strange):
                for term in _terms_like(said[start:end], shelf):
                    return text[: matches[start].start()] + term + text[matches[end - 1].end() :]
    return text


def _terms_like(run: list[str], shelf: Shelf) -> Iterator[str]:
    for whole in dict.fromkeys(map("".join, _readings(run))):
        key = respelt(heard(whole), _BLURS)
        if len(key) < 4 or not whole.isalpha():
            continue
        for word in _near(whole, shelf):
            # One real word that sounds like another is more often meant than misheard.
            technical = not is_english(word) or (len(run) > 1 and rarity(word) >= _TECHNICAL)
            if technical and respelt(heard(word), _BLURS) == key:
                yield shelf.acronym(word) or shelf.compound(word) or word
