"""Decides which drafted questions become cards."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from bot.models.embedding import embed
from bot.models.relevance import answerability
from bot.writer import support
from bot.writer.passages import Passage
from bot.writer.questions import Draft

LONGEST_BACK = 40  # Words.
_LONGEST_FRONT = 32
_EVIDENCE_WORDS = 80
_ENTAILED = 0.8
_ANSWERABLE = -4.0
_FROM_THE_NOTES = 0.7  # The share of an answer's words that the passage must have.
_GIVEN_AWAY = 0.7  # The share of them that the question must not have.
_SAME_QUESTION, _SAME_CARD, _LIKE_CARD = 0.93, 0.92, 0.75

_CITES_THE_NOTES = re.compile(
    r",? (?:according to|as (?:per|\w+ in)|based on|in) the (?:notes|text|passage)(?=\?)"
    r"|^(?:according to|based on|in) the (?:notes|text|passage), ",
    re.I,
)
_LEANS = re.compile(
    r"\b(?:this|these|here|above|mentioned|discussed|described|listed|aforementioned|latter|former|we|our)\b"
    r"|\bthe (?:given |provided |first |second |other |next )?(?:notes?|text|passage|author|example|scenario|"
    r"hypothetical|hypo|figure|table|graph|diagram|chapter|section|lecture|slide|professor|context(?! of)|"
    r"case(?! of)|following)\b|\b(?:figure|fig\.|table|slide|page) \d|\[link\]"
    r"|^(?:\w+ ){1,3}(?:it|they|he|she|that)\b(?! (?:\w+ )?(?:to|that|mean))",
    re.I,
)
_YES_OR_NO = re.compile(r"(?:is|are|was|were|do|does|did|can|could|will|would|should|must|has|have)\b", re.I)
_NO_ANSWER = re.compile(
    r"\b(?:the (?:notes?|text|passage)|not (?:specified|mentioned|provided|stated))\b", re.I
)


class Flaw(Enum):
    """Why a draft is no card."""

    MALFORMED = "is no open question with a short answer"
    LEANS = "does not stand alone"
    GIVEN_AWAY = "gives its answer away"
    FOREIGN = "has an answer in words that the passage lacks"
    REPEATS = "repeats another card"
    UNANSWERABLE = "cannot be answered from the passage"
    UNSUPPORTED = "is not entailed by the passage"


@dataclass(frozen=True)
class Vetted:
    """A draft that passed, and the sentences that bear it out."""

    front: str
    back: str
    sentences: tuple[str, ...]


class Known:
    """The cards that a new one must not repeat."""

    def __init__(self, cards: Sequence[Draft] = ()) -> None:
        self._cards = list(cards)
        self._fronts = embed([card.front for card in cards])
        self._wholes = embed([f"{card.front} {card.back}" for card in cards])

    def add(self, card: Draft) -> None:
        """Know one more."""
        front, whole = embed([card.front, f"{card.front} {card.back}"])
        self._cards.append(card)
        self._fronts, self._wholes = np.vstack([self._fronts, front]), np.vstack([self._wholes, whole])

    def twin(self, card: Draft) -> int | None:
        """The place of a known card that asks the same thing, in other words or the other way round."""
        if not self._cards:
            return None
        front, whole = embed([card.front, f"{card.front} {card.back}"])
        fronts, wholes = self._fronts @ front, self._wholes @ whole
        for index in np.flatnonzero((fronts >= _SAME_QUESTION) | (wholes >= _LIKE_CARD)):
            other = self._cards[index]
            asked, told = f"{other.front} {other.back}", f"{card.front} {card.back}"
            # Vectors alone take "general intent" for "specific intent", so the words must agree too.
            same_front = support.stems(card.front) == support.stems(other.front)
            same_back = support.share(card.back, asked) >= 0.75 and support.share(card.front, asked) >= 0.5
            if same_front or same_back or (wholes[index] >= _SAME_CARD and support.share(told, asked) >= 0.7):
                return int(index)
        return None


def choose(
    drafts: Sequence[Draft], passage: Passage, known: Known, room: int, give_way: Callable[[], None]
) -> list[Vetted]:
    """The first drafts that pass, as many as there is room for. They become known."""
    kept: list[Vetted] = []
    for draft in drafts:
        give_way()
        if len(kept) < room and isinstance(card := vet(draft, passage, known), Vetted):
            kept.append(card)
            known.add(Draft(card.front, card.back))
    return kept


def vet(draft: Draft, passage: Passage, known: Known) -> Vetted | Flaw:
    """A draft as a card, or the first flaw found in it. The cheap checks come first."""
    front, back = _capitalised(_CITES_THE_NOTES.sub("", draft.front)), _capitalised(draft.back)
    if flaw := flaw_of_wording(front, back):
        return flaw
    notes = f"{passage.topic}\n{passage.text}"
    if support.share(back, notes) < _FROM_THE_NOTES or not support.keeps_numbers(f"{front} {back}", passage):
        return Flaw.FOREIGN
    if known.twin(Draft(front, back)) is not None:
        return Flaw.REPEATS
    sentences = support.evidence(passage, back, _EVIDENCE_WORDS, about=front)
    if answerability(front, f"{passage.topic}: {' '.join(sentences)}") < _ANSWERABLE:
        return Flaw.UNANSWERABLE
    if support.relation(passage.topic, sentences, claim(front, back)).entailed < _ENTAILED:
        return Flaw.UNSUPPORTED
    return Vetted(front, back, sentences)


def claim(front: str, back: str) -> str:
    """A question and an answer as the entailment model reads them best."""
    return f"{front} {back.rstrip('.')}."


def flaw_of_wording(front: str, back: str) -> Flaw | None:
    """What is wrong with a card whatever its passage says."""
    is_short = len(front.split()) <= _LONGEST_FRONT and len(back.split()) <= LONGEST_BACK
    is_open = front.endswith("?") and front.count("?") == 1 and not _YES_OR_NO.match(front)
    if not (is_short and is_open) or back.endswith((":", "?")) or _NO_ANSWER.search(back):
        return Flaw.MALFORMED
    if _LEANS.search(front):
        return Flaw.LEANS
    new = support.stems(back) - support.stems(front)
    if not new or (support.share(back, front) >= _GIVEN_AWAY and len(new) < 2):
        return Flaw.GIVEN_AWAY
    return None


def _capitalised(text: str) -> str:
    """A text without Markdown's stars, opening with a capital unless its first word is like "mRNA"."""
    text = text.replace("**", "").strip()
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if len(first) > 1 and first.isalpha() and first.islower() else text
