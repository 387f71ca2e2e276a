"""Finds the passage that answers a question, and judges whether it really does."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.explain import evidence, unspaced
from bot.explain.candidates import Survey
from bot.explain.evidence import Lead
from bot.explain.hearing import reheard
from bot.explain.judge import confidence_in, merit
from bot.explain.passages import Passage
from bot.explain.query import Query, parse
from bot.explain.shelf import Shelf
from bot.explain.words import fold, stem
from bot.store.cards import Card
from bot.text.lexicon import is_english

SURE = 0.7  # The least confidence at which it answers: high, since a wrong passage is worse than none.
_LIKELY = 0.4  # The least for a description, which shares few words with even the right card.
_DESCRIPTION = 5  # Terms from which a question describes its subject rather than naming it.
_CAPITALISED = re.compile(r"(?<![.?!] )(?<!^)\b[A-Z]\w+")
_FAVOUR = 1.5  # What a card under discussion gains in the ranking of a follow-up.
_RELATED = 0.33  # The least cosine at which a card is worth offering in place of an answer.


@dataclass(frozen=True)
class Finding:
    """What the notes have for a question."""

    survey: Survey
    passages: tuple[Passage, ...] = ()  # The best of each of a few related cards, best first.
    confidence: float = 0.0  # That the first one answers.

    @property
    def query(self) -> Query:
        """The question as it was read."""
        return self.survey.query

    @property
    def found(self) -> bool:
        """Whether the notes answer the question."""
        return self.confidence >= least_confidence(sum(term.needed for term in self.query.terms))

    @property
    def cards(self) -> list[Card]:
        """The related cards, best first."""
        return [passage.card for passage in self.passages]


def least_confidence(terms: float) -> float:
    """The confidence from which a question of so many terms is answered."""
    return _LIKELY if terms >= _DESCRIPTION else SURE


def search(shelf: Shelf, text: str, favoured: Collection[str] = ()) -> Finding:
    """Look for the answer to a question, leaning towards the favoured cards."""
    query = parse(text, shelf)
    finding = _look_up(Survey(query, shelf), favoured)
    if finding.found or query.unspaced or (heard := reheard(query.text, shelf)) == query.text:
        return finding
    other = _look_up(Survey(replace(parse(heard, shelf), corrected=True), shelf), favoured)
    return other if other.confidence >= SURE else finding


def _look_up(survey: Survey, favoured: Collection[str]) -> Finding:
    if not survey.query.terms or not survey.shelf.live.any():
        return Finding(survey)
    if survey.query.unspaced:
        return Finding(survey, *unspaced.look_up(survey))
    leads = sorted(
        evidence.gather(survey),
        key=lambda lead: -merit(lead.measures) - _FAVOUR * (lead.passage.card.id in favoured),
    )
    if not leads:
        return Finding(survey)
    confidence = _confidence(survey, leads[0])
    worthy = [
        lead
        for lead in leads
        if lead.measures["near"] >= _RELATED or (lead is leads[0] and confidence >= _LIKELY)
    ]
    return Finding(survey, tuple(lead.passage for lead in worthy), confidence)


def _strangers(survey: Survey) -> list[str]:
    """The question's capitalised words that no card has. Unlike other words, names cannot be paraphrases."""
    terms = zip(survey.query.terms, survey.counts, strict=True)
    lacking = {term.stem for term, counts in terms if not counts.any()}
    return [name for name in _CAPITALISED.findall(survey.query.sentence) if stem(fold(name)) in lacking]


def _confidence(survey: Survey, lead: Lead) -> float:
    strangers = _strangers(survey)
    if any(name.isupper() and not is_english(fold(name)) for name in strangers):
        return 0.0
    confidence = confidence_in(evidence.examined(lead).measures)
    return 0.0 if strangers and confidence < SURE else confidence
