"""Learns from the notes what their acronyms stand for, and which of their terms name the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.explain.questions import forms
from bot.explain.questions.terms import COMPOUND, FUNCTION_WORDS, closed_up, content, is_unspaced, words
from bot.store.cards import Card

_SHORT = r"(?:[a-z]-?)?[A-Z][a-z]{0,2}[A-Z0-9][A-Za-z0-9]{0,5}(?:-[A-Z]{2,4})?"
ACRONYM = re.compile(rf"\b{_SHORT}\b")
_BRACKETED = re.compile(rf"\((?:or )?({_SHORT})\)")
_GLOSSED = re.compile(rf"\b({_SHORT})(?: ?[(:=] ?| (?:is|stands for|means|[-–—]) )(?=([^\n.,;()]{{6,80}}))")
_CLAUSE = re.compile(r"[^\n.,;:?()]*$")
_PROPER = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+){2,4}")
_ALSO_CALLED = re.compile(
    r"(?:, | \()(?:(?:also|commonly|sometimes|often) (?:known as|called|termed|referred to as)|a\.?k\.?a\.?) "
    r"(?:an? |the )?[“\"]?([\w -]{3,40}?)[”\"]? ?[,.()]"
)


class Aliases:
    """The other names by which some cards' terms go."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.acronyms: dict[str, str] = {}  # From each one's key to the way that the notes write it.
        self.compounds: dict[str, str] = {}  # From each hyphenated word, closed up, to the word.
        self.expansions: dict[str, set[str]] = defaultdict(set)
        self.synonyms: dict[tuple[str, ...], set[str]] = defaultdict(set)  # By a name's stems.
        self.initialled: dict[str, set[str]] = defaultdict(set)  # From initials to fronts' and proper names.
        self.spaced = not all(is_unspaced(f"{card.front} {card.back}") for card in cards)
        for card in cards:
            self._read(f"{card.front}\n{card.back}", forms.name_in(card.front))

    def _read(self, text: str, name: str) -> None:
        for long in (name, *_PROPER.findall(text)):
            for short in initials(long):
                self.initialled[short].add(" ".join(words(long)))
        if "-" in text:
            self.compounds.update((closed_up(found), found) for found in COMPOUND.findall(text.lower()))
        if found := ACRONYM.findall(text):
            self.acronyms.update((key(short), short.removesuffix("s")) for short in found)
            for short, long in definitions(text):
                self.expansions[short].add(long)
                self.synonyms[tuple(content(long))].add(self.acronyms.get(short, short))
        for match in _ALSO_CALLED.finditer(text):
            before = takewhile(lambda word: word not in FUNCTION_WORDS, reversed(_clause_before(match)))
            if 0 < len(own := list(before)[::-1]) <= 3:
                self.synonyms[tuple(content(match[1]))].add(" ".join(own))
                self.synonyms[tuple(content(" ".join(own)))].add(match[1])


def key(acronym: str) -> str:
    """An acronym as a word of the index: "ECGs" is "ecg"."""
    return closed_up(acronym.removesuffix("s"))


def spells(short: str, long: Sequence[str]) -> bool:
    """Whether some words' initials, with any letters that follow them, make up an acronym."""
    if not long:
        return not short
    word, rest = long[0], long[1:]
    if rest and word in FUNCTION_WORDS and spells(short, rest):
        return True
    shared = (size for size in range(1, min(len(short), len(word), 3) + 1) if short[:size] == word[:size])
    return any(spells(short[size:], rest) for size in shared)


def initials(name: str) -> set[str]:
    """The acronyms that a name could have, with and without its small words. Two letters fit too much."""
    every = words(name)
    forms = (every, [word for word in every if word not in FUNCTION_WORDS])
    return {"".join(word[0] for word in form) for form in forms if len(form) >= 3}


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym that a text spells out, with the words that it stands for."""
    for match in _BRACKETED.finditer(text):
        before = _clause_before(match)
        yield from _first(key(match[1]), [before[-size:] for size in range(2, 8)])
    for match in _GLOSSED.finditer(text):
        after = words(match[2])
        yield from _first(key(match[1]), [after[:size] for size in range(2, 8)])


def _clause_before(match: re.Match[str]) -> list[str]:
    return words(_CLAUSE.findall(match.string[max(match.start() - 100, 0) : match.start()])[0])


def _first(short: str, phrases: list[list[str]]) -> list[tuple[str, str]]:
    fitting = (
        long for long in phrases if len(long) > 1 and long[0] not in FUNCTION_WORDS and spells(short, long)
    )
    return [(short, " ".join(long)) for long in fitting][:1]
