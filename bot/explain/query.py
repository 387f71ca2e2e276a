"""A question as search uses it: a clean sentence, its terms, and the notes' other names for them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bot.explain import filler, spelling, wording
from bot.explain.shelf import Shelf
from bot.explain.words import FUNCTION_WORDS, WORD, bigrams, content, fold, stem, words
from bot.text.lexicon import is_english, rarity

_MOST_ALIASES = 4


@dataclass(frozen=True)
class Alias:
    """Some words of a question, and what the notes may have in their place."""

    said: tuple[str, ...]
    noted: str

    def put_in(self, sentence: str) -> str:
        """The sentence in the notes' words."""
        pattern = r"\W+".join(map(re.escape, self.said))
        return re.sub(rf"\b{pattern}\b", lambda _: self.noted, sentence, flags=re.I)


@dataclass(frozen=True)
class Term:
    """A word that an answer should hold."""

    stem: str
    forms: tuple[tuple[str, ...], ...]  # A text holds the term if it has every stem of any one of these.
    rarity: float
    needed: bool = True  # False for a word such as "drawback", which an answer may do without.

    def is_in(self, stems: set[str]) -> bool:
        """Whether a text with these stems holds it."""
        return any(stems.issuperset(form) for form in self.forms)


@dataclass(frozen=True)
class Query:
    """A question, ready for search."""

    text: str  # Repaired, and without filler.
    terms: tuple[Term, ...]
    aliases: tuple[Alias, ...] = ()
    unspaced: bool = False  # It is in Chinese or the like, which the models cannot read.
    corrected: bool = False

    @property
    def sentence(self) -> str:
        """The question for the models."""
        return wording.as_sentence(self.text)

    @property
    def subject(self) -> str:
        """What it asks about."""
        return wording.subject(self.text)

    @property
    def is_name(self) -> bool:
        """Whether it asks for a thing by name."""
        return wording.is_name(self.subject)

    @property
    def phrases(self) -> list[tuple[Term, Term]]:
        """The pairs of terms that stand side by side."""
        by_stem = {term.stem: term for term in self.terms if term.needed}
        stems = [stem(word) for word in words(self.text)]
        return [(by_stem[one], by_stem[two]) for one, two in pairwise(stems) if {one, two} <= by_stem.keys()]

    def worded_for(self, stems: set[str]) -> str:
        """The sentence, with the names that a text with these stems uses."""
        sentence = self.sentence
        for alias in self.aliases:
            if stems.issuperset(content(alias.noted)) and not stems.issuperset(map(stem, alias.said)):
                sentence = alias.put_in(sentence)
        return sentence


def parse(text: str, shelf: Shelf) -> Query:
    """Read a question in the light of the notes' vocabulary."""
    question = filler.without_chinese_asking(filler.asked(text))
    if pairs := bigrams(question):
        stems = dict.fromkeys([*pairs, *content(question)])
        return Query(question, tuple(Term(one, ((one,),), 1.0) for one in stems), unspaced=True)
    fixed = spelling.repaired(question, shelf)
    keys = wording.key_words(fixed)
    aliases = tuple(dict.fromkeys(_aliases(fixed, keys, shelf)))[:_MOST_ALIASES]
    terms = {}
    before = {word: last for last, word in pairwise(words(fixed)) if last in keys}
    for word in keys:
        others = (tuple(content(alias.noted)) for alias in aliases if word in alias.said)
        needed = wording.is_needed(word, before.get(word, "")) or all(map(wording.is_aspect, keys))
        forms = ((stem(word),), *filter(None, others))
        terms[stem(word)] = Term(stem(word), forms, rarity(word) if needed else 0.1, needed)
    corrected = "".join(WORD.findall(fold(fixed))) != "".join(WORD.findall(fold(question)))
    return Query(fixed, tuple(terms.values()), aliases, corrected=corrected)


def _aliases(text: str, keys: list[str], shelf: Shelf) -> Iterator[Alias]:
    said = words(text)
    for word in keys:
        longs = shelf.expansions(word) or shelf.expansions(word.removesuffix("s"))
        if not is_english(word) or word.upper() in text or len(keys) == 1:
            yield from (Alias((word,), long) for long in longs)
        yield from (Alias((word,), other) for other in spelling.misspellings(word, shelf))
    for size in range(6, 1, -1):
        for run in zip(*(said[start:] for start in range(size)), strict=False):
            if run[0] in keys:
                yield from (Alias(run, noted) for noted in _short_for(run, shelf))


def _short_for(run: tuple[str, ...], shelf: Shelf) -> Iterator[str]:
    """The one word that the notes have for several: their acronym, or the words closed up."""
    if len(run) <= 3 and shelf.has(stem(whole := "".join(run))) and stem(whole) != stem(run[0]):
        yield whole
    if run[-1] in FUNCTION_WORDS:
        return
    stems = content(" ".join(run))
    yield from shelf.short_for(tuple(stems))
    plain = all(word == "of" or word not in FUNCTION_WORDS for word in run)
    for initials in {"".join(word[0] for word in run), "".join(one[0] for one in stems)}:
        # Where the notes never spell an acronym out, three or more words are unlikely to fit by chance.
        short = shelf.acronym(initials) if len(initials) >= 3 and plain else None
        if short and all(content(long)[-1:] == stems[-1:] for long in shelf.expansions(initials)):
            yield short
