"""Finds the passages that answer a question, and judges whether they really do."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bot.explain.index.shelf import Shelf
from bot.explain.passages import Passage
from bot.explain.questions.terms import fold, stem
from bot.explain.search import evidence, unspaced
from bot.explain.search.candidates import Survey
from bot.explain.search.evidence import Lead, Thread
from bot.explain.search.judge import confidence_in, in_doubt, merit
from bot.explain.search.query import Query, parse
from bot.explain.search.repair import reheard
from bot.models.relevance import relevance
from bot.store.cards import Card
from bot.text.lexicon import is_english

SURE = 0.6  # The least confidence at which it answers: high, since a wrong passage is worse than none.
EXAMINED = 3  # The leads that the reader reads.
_LIKELY = 0.35  # The least for a description, which shares few words with even the right passage.
_DESCRIPTION = 4  # Terms from which a question describes its subject rather than naming it.
_CAPITALISED = re.compile(r"(?<![.?!] )(?<!^)\b[A-Z]\w+")
_SAME_SUBJECT = 1.5  # What a passage gains in merit by being of the course under discussion.
_RELATED = 0.3  # The least cosine at which a passage is worth offering in place of an answer.


@dataclass(frozen=True)
class Finding:
    """What the notes have for a question."""

    survey: Survey
    leads: tuple[Lead, ...] = ()  # Best first.
    shares: tuple[float, ...] = ()  # For each, the probability that it is the best.
    confidence: float = 0.0  # That the first one answers.

    @property
    def query(self) -> Query:
        """The question as it was read."""
        return self.survey.query

    @property
    def found(self) -> bool:
        """Whether the notes answer the question."""
        return bool(self.leads) and self.confidence >= least_confidence(self.leads[0].measures)

    @property
    def passages(self) -> list[Passage]:
        """The related passages, best first."""
        return [lead.passage for lead in self.leads]

    @property
    def cards(self) -> list[Card]:
        """The related cards, best first."""
        return list(dict.fromkeys(lead.passage.card for lead in self.leads))

    def measure(self, name: str) -> float:
        """One of the best passage's measures."""
        return self.leads[0].measures.get(name, 0.0) if self.leads else 0.0


def least_confidence(measures: Mapping[str, float]) -> float:
    """The confidence from which a passage is given: less for a description, or a follow-up that it fits."""
    is_described = measures.get("terms", 0) >= _DESCRIPTION or measures.get("fresh_matched", 0) > 0.9
    return _LIKELY if is_described else SURE


def search(shelf: Shelf, text: str, thread: Thread = Thread()) -> Finding:  # noqa: B008
    """Look for the answer to a question."""
    query = parse(text, shelf)
    finding = _look_up(Survey(query, shelf), thread)
    if finding.found or query.unspaced or (heard := reheard(query.text, shelf)) == query.text:
        return finding
    other = _look_up(Survey(replace(parse(heard, shelf), corrected=True), shelf), thread)
    return other if other.confidence >= SURE else finding


def ranked(survey: Survey, thread: Thread) -> list[tuple[float, Lead]]:
    """The likeliest passages with their merits, best first, before the reader has read any."""
    if not survey.query.terms or not survey.shelf.live.any():
        return []
    shelf = survey.shelf
    last = [shelf.opening(card) for card in shelf.cards(thread.cards[:1])]
    scored = []
    for lead in evidence.gather(survey, thread):
        akin = any(shelf.are_akin(lead.passage, part) for part in last)
        is_rejected = thread.rejects and lead.measures["seen"] > 0.5
        if (akin or not (last and thread.fresh)) and not is_rejected:
            scored.append((merit(lead.measures) + _SAME_SUBJECT * akin, lead))
    return sorted(scored, key=lambda pair: -pair[0])


def best_sentences(survey: Survey, part: Passage, words: int) -> Passage:
    """Those sentences of a passage that answer a question best, within so many words if one will fit."""
    singles = part.each()
    if len(singles) < 2:
        return part
    logits = relevance([(survey.query.sentence, one.text) for one in singles])
    scores = [
        logit + 8 * survey.held(one.sentences[0].text) for logit, one in zip(logits, singles, strict=True)
    ]
    first, *rest = (singles[at].sentences[0] for at in np.argsort(scores)[::-1])
    return part.of([first]).grown(rest, words)


def _look_up(survey: Survey, thread: Thread) -> Finding:
    if survey.query.unspaced:
        parts, confidence = unspaced.look_up(survey)
        leads = tuple(Lead(part, survey.query.text, {}) for part in parts)
        return Finding(survey, leads, tuple(float(lead is leads[0]) for lead in leads), confidence)
    scored = ranked(survey, thread)
    if not scored:
        return Finding(survey)
    # The slower models are asked only about those that they could still put first.
    close = [(score, lead) for score, lead in scored[:EXAMINED] if score > scored[0][0] - 2.5]
    again = _rescored(close, [evidence.examined(lead) for _, lead in close])
    doubted = again[: in_doubt([lead.measures for _, lead in again])]
    if doubted:
        again[: len(doubted)] = _rescored(doubted, evidence.reviewed([lead for _, lead in doubted]))
    scored[: len(close)] = again
    confidence = _confidence(survey, scored[0][1])
    worthy = [pair for pair in scored if pair[1].measures["near"] >= _RELATED or confidence >= _LIKELY]
    odds = np.exp([score - scored[0][0] for score, _ in worthy])
    return Finding(survey, tuple(lead for _, lead in worthy), tuple(odds / odds.sum()), confidence)


def _rescored(scored: list[tuple[float, Lead]], measured: list[Lead]) -> list[tuple[float, Lead]]:
    """Leads in the order that a further measure puts them in. The best is not put below the others."""
    scores = [
        score - merit(old.measures) + merit(new.measures)
        for (score, old), new in zip(scored, measured, strict=True)
    ]
    shifted = [score - max(scores) + max(scored[0][0], *scores) for score in scores]
    return sorted(zip(shifted, measured, strict=True), key=lambda pair: -pair[0])


def _confidence(survey: Survey, lead: Lead) -> float:
    """Unlike other words, an acronym or a name that the notes lack cannot be a paraphrase."""
    terms = zip(survey.query.terms, survey.counts, strict=True)
    lacking = {term.stem for term, counts in terms if not counts.any()}
    strangers = [name for name in _CAPITALISED.findall(survey.query.sentence) if stem(fold(name)) in lacking]
    if any(name.isupper() and not is_english(fold(name)) for name in strangers):
        return 0.0
    confidence = confidence_in(lead.measures)
    is_story = lead.measures["terms"] >= 2 * _DESCRIPTION  # A hypothetical's people are made up.
    return 0.0 if strangers and confidence < SURE and not is_story else confidence
