"""The second stage of search: what speaks for and against each of a few passages."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.explain import passages
from bot.explain.passages import Passage
from bot.explain.questions import forms
from bot.explain.questions.terms import is_unspaced, stems_of
from bot.explain.search.candidates import Survey, top
from bot.explain.search.definitions import defining
from bot.models.entailment import relate
from bot.models.relevance import best_answer, relevance
from bot.store.cards import Card

LEADS = 12  # Passages that the ranker reads.
_OF_A_CARD = 4
_READ = 3  # The margin at which the reader is believed.
_MENTIONS = 40  # Passages that are looked through for a definition.
GIVES_REASON = re.compile(
    r"\b(?:because|since|so|therefore|thus|hence|why|reasons?|rationale|due to|caus\w+|lead\w* to|result\w*"
    r"|in order to|allow\w*|enabl\w+|makes?|means|otherwise|if|as a|to (?:avoid|prevent|keep|ensure))\b|->|→",
    re.I,
)


@dataclass(frozen=True)
class Thread:
    """What a question goes on from."""

    cards: tuple[str, ...] = ()  # Those just quoted.
    shown: frozenset[str] = frozenset()  # The keys of sentences that a follow-up has already been given.
    fresh: Survey | None = None  # Of a follow-up's own words, where the question has the last one's too.
    rejects: bool = False  # The learner has said that what was shown is not what they meant.
    within: tuple[str, ...] = ()  # The only cards to look at, if any are given.


@dataclass(frozen=True)
class Lead:
    """A passage, and the measures by which it is ranked and judged."""

    passage: Passage
    question: str  # In this card's words.
    measures: dict[str, float]
    answer: str = ""  # The words that the reader picked out, where it found any.


def gather(survey: Survey, thread: Thread) -> list[Lead]:
    """A lead for each of the likeliest passages."""
    local = survey.shelf.places(thread.cards)
    found = _candidates(survey, thread, local)
    questions = [survey.query.worded_for(stems_of(card_text(part.card))) for part in found.values()]
    logits = relevance([(asked, part.titled) for asked, part in zip(questions, found.values(), strict=True)])
    leads = []
    for (place, part), question, logit in zip(found.items(), questions, logits, strict=True):
        measures = {"ranker": logit / 10, **_measures(survey, part)}
        leads.append(Lead(part, question, measures | _of_thread(thread, part, local[place])))
    return leads


def examined(lead: Lead) -> Lead:
    """A lead with a measure that is too slow to take of them all."""
    answer, margin = best_answer(lead.question, lead.passage.titled)
    return replace(lead, measures={**lead.measures, "reader": margin / 10}, answer=answer * (margin > _READ))


def reviewed(leads: Sequence[Lead]) -> list[Lead]:
    """Leads with the slowest measure: the entailment model's log odds that each answers its question."""
    pairs = [(lead.passage.titled, f'This text answers the question "{lead.question}"') for lead in leads]
    chances = np.clip([relation.entailed for relation in relate(pairs)], 1e-4, 1 - 1e-4)
    odds = np.log(chances / (1 - chances)) / 5
    return [
        replace(lead, measures={**lead.measures, "entails": float(one)})
        for lead, one in zip(leads, odds, strict=True)
    ]


def card_text(card: Card) -> str:
    """All of a card that is searched."""
    return "\n".join([*passages.path_of(card), card.front, card.back])


def _candidates(survey: Survey, thread: Thread, local: np.ndarray) -> dict[int, Passage]:
    """Definitions of the thing named, those by the last answer, those with most terms, and the nearest."""
    shelf, promise, first = survey.shelf, survey.promise, []
    if thread.within:
        return shelf.at(top((promise + 1) * shelf.places(thread.within), LEADS))
    if survey.query.is_bare:
        mentions = shelf.at(top(promise * (survey.coverage > 0.75), _MENTIONS))
        scores = {place: defining(survey.query, part)[0] for place, part in mentions.items()}
        first = sorted((place for place in scores if scores[place] > 0.5), key=lambda at: -scores[at])[:3]
    if thread.fresh:
        promise = promise + 0.4 * thread.fresh.promise
        first += top(promise * local, 3)
    first += top(survey.lexical * (survey.coverage > 0.5), 2)
    found = shelf.at(dict.fromkeys([*first, *top(promise, 3 * LEADS)]))
    taken: Counter[str] = Counter()
    chosen: dict[int, Passage] = {}
    for place, part in found.items():
        if (
            len(chosen) < LEADS
            and taken[part.card.id] < _OF_A_CARD
            and part.states
            and not is_unspaced(part.text)
        ):
            taken[part.card.id] += 1
            chosen[place] = part
    return chosen or dict(list(found.items())[:LEADS])


def _measures(survey: Survey, part: Passage) -> dict[str, float]:
    query, card, text = survey.query, part.card, card_text(part.card)
    wanted = survey.shelf.vectors(part)
    near, card_near = (np.array(wanted) @ survey.vectors(len(wanted[0])).T).max(axis=1).tolist()
    rarities = np.array([term.rarity * term.needed for term in query.terms])
    questions = sum(len(one.text) for one in part.sentences if one.text.endswith("?"))
    defines = defining(query, part)[0] if query.is_bare else 0.0
    matched = survey.matched(part.titled)
    held = np.array([term.is_in(stems_of(text)) for term in query.terms])
    return {
        "near": near,
        "card_near": card_near,
        "passage_coverage": survey.held(part.titled),
        "matched": float(survey.weights @ matched),
        "unmatched": float(((1 - matched) * [term.needed for term in query.terms]).max()),
        "front_coverage": survey.held(card.front),
        "front_asked": query.asked_share(card.front),
        "anchor": float((rarities * held).max()),
        "missing": float((rarities * ~held).max()),
        "unknown": float((rarities * ~survey.counts.any(axis=1)).max()),
        "broken": 0.0 if defines > 0.6 else query.broken(text),
        "terms": sum(term.needed for term in query.terms),
        "named": float(query.is_name),
        "bare": float(query.is_bare),
        "story": float(forms.is_story(query.text)),
        "defines": defines,
        "opening": float(part == passages.first(card)),
        "reason": float(forms.asks_why(query.text) and bool(GIVES_REASON.search(part.text))),
        "listed": float(
            forms.asks_for_list(query.text) and (part.text.count("\n") > 1 or "(2)" in part.text)
        ),
        "factual": float(forms.asks_for_fact(query.text)),
        "asking": max(questions / (len(part.text) + 1), 0.4 * (not part.teaches)),
    }


def _of_thread(thread: Thread, part: Passage, local: bool) -> dict[str, float]:
    fresh, seen = thread.fresh, sum(key in thread.shown for key in part.keys) / len(part.keys)
    if not fresh:
        return dict.fromkeys(("follows", "local", "fresh_coverage", "fresh_matched", "fresh_near"), 0.0) | {
            "seen": seen
        }
    vector = fresh.shelf.vectors(part)[0]
    return {
        "follows": 1.0,
        "seen": seen,
        "local": float(local),
        "fresh_coverage": fresh.held(part.titled),
        "fresh_matched": float(fresh.weights @ fresh.matched(part.titled)),
        "fresh_near": float((fresh.vectors(len(vector)) @ vector).max()),
    }
