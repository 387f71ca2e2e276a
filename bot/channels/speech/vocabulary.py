"""The words of a learner's decks that a recognizer would not expect.

Nothing here knows which card is open. A term is favoured because the decks use it, or because it
sounds like what was heard, so the right answer has no advantage over a wrong one from the same notes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz, process

from bot.models import whisper
from bot.store import cards, decks, learners
from bot.store.database import Database
from bot.store.decks import Deck
from bot.text import spelling

_MOST_TERMS = 5000
_COMMONEST = 30
_ALIKE = 16
_SOUNDS_ALIKE, _SPELT_ALIKE = 78, 60  # Out of 100.
_SAID_TO_THE_TUTOR = ("quiz me", "hint", "skip", "A", "B", "C", "D")
_LONGEST_RUN = 3  # An unknown word is heard as up to this many known ones.

_WORD = re.compile(r"\b(?=\S\S)[A-Za-z][A-Za-z0-9]{0,29}(?:-[A-Za-z]{2,15})?\b")
_ROUGHLY = (("-", ""), ("x", "ks"), ("2", "to"), ("[aeiouy]+", "a"), (r"(.)\1+", r"\1"))


def _sound(word: str) -> str:
    """Looser than a typist's misspelling, since a recognizer gets any vowel wrong."""
    return spelling.respelt(spelling.heard(word.lower()), _ROUGHLY)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z0-9]+", text.lower()))


@dataclass(frozen=True)
class Vocabulary:
    """Rare terms, those on the most cards first, and roughly how each sounds."""

    terms: tuple[str, ...]
    sounds: tuple[str, ...]
    known: frozenset[str]  # Every word of the decks, in lower case.

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Vocabulary":
        """The vocabulary of some cards' texts."""
        counts = Counter(word for text in texts for word in dict.fromkeys(_WORD.findall(text)))
        # A capital that only starts a sentence is no part of the word.
        words = dict.fromkeys(
            word.lower() if word[1:].islower() and word.lower() in counts else word
            for word, _ in counts.most_common()
        )
        is_rare = whisper.load().is_rare
        rare = (word for word in words if len(word) > 1 and is_rare(word) and is_rare(word.lower()))
        terms = tuple(islice(rare, _MOST_TERMS))
        known = frozenset(part for word in words for part in word.lower().split("-"))
        return cls(terms, tuple(map(_sound, terms)), known)

    def hints(self, heard: str) -> list[str]:
        """The terms to listen for: at first the commonest, then those like any stray word that was heard."""
        if not heard:
            return [*self.terms[:_COMMONEST], *_SAID_TO_THE_TUTOR]
        words = _words(heard)
        runs = (
            words[start : start + size] for start in range(len(words)) for size in range(1, _LONGEST_RUN + 1)
        )
        stray = {"".join(run) for run in runs if not self.known.issuperset(run)}
        alike = dict.fromkeys(term for _, term in sorted(match for run in stray for match in self._like(run)))
        new = [term for term in alike if term.lower() not in words]
        # The nearest go last, where they count most.
        return [*(term for term in self.terms if term.lower() in words), *new[-_ALIKE:]] if new else []

    def mend(self, first: str, second: str) -> str:
        """Replace only stray words, so that a hint can never turn one of the decks' terms into another."""
        old, new = first.split(), second.split()
        changes = SequenceMatcher(None, list(map(_words, old)), list(map(_words, new)), autojunk=False)
        mended: list[str] = []
        for change, start, end, new_start, new_end in changes.get_opcodes():
            is_stray = not self.known.issuperset(_words(" ".join(old[start:end])))
            mended += new[new_start:new_end] if change == "replace" and is_stray else old[start:end]
        return " ".join(mended)

    def _like(self, word: str) -> Iterator[tuple[float, str]]:
        near = process.extract(
            _sound(word), self.sounds, scorer=fuzz.ratio, score_cutoff=_SOUNDS_ALIKE, limit=3
        )
        for _, sound, index in near:
            if (spelt := fuzz.ratio(word, self.terms[index].lower())) >= _SPELT_ALIKE:
                yield sound + spelt, self.terms[index]


def vocabulary_of(db: Database, learner_id: str) -> Vocabulary:
    """The vocabulary of the decks that a learner may see."""
    with db.read() as conn:
        learner = learners.get(conn, learner_id)
        visible = decks.visible(conn, learner) if learner else []
    return _of_decks(db, tuple(visible))


@lru_cache(maxsize=16)  # A deck carries its revision, so an import makes a new entry.
def _of_decks(db: Database, visible: tuple[Deck, ...]) -> Vocabulary:
    with db.read() as conn:
        texts = [f"{card.front} {card.back}" for deck in visible for card in cards.in_deck(conn, deck.id)]
    return Vocabulary.of(texts)
