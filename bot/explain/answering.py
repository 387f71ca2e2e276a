"""The moves that answer a question: explain and compare."""

import re
from dataclasses import replace

from bot.explain import evidence, following, overview, passages, reference, related, response, wording
from bot.explain.passages import Passage
from bot.explain.response import Request, Response
from bot.explain.search import SURE, Finding, search
from bot.explain.words import UNSPACED_RUN, content, is_unspaced, words
from bot.store.cards import Card
from bot.text.lexicon import rarity
from bot.turn.reply import Block, Choice, Move, say

_CONTRAST = re.compile(
    r"\b(?:whereas|while|unlike|but|differ\w*|instead|than|vs|versus|contrast|opposite)\b", re.I
)
_TAIL = 60  # A last passage this short is shown with the one before it.
_SOME = 0.4  # The share of a side's words that a card needs for the models' word to be taken.
_EVERYDAY = 0.62  # The rarity below which a word outside the topic may be mere chatter.


def explain(request: Request) -> Response:
    """Answer a question with the passage that answers it."""
    if request.names_card:
        return _of_card(request, request.card) if request.card else response.gone(request)
    if request.text.startswith("deck:"):
        return overview.summarize(request)
    if len(wording.sides(request.question)) == 2:
        return compare(request)
    return following.within(request, Move.EXPLAIN) or _answer(request)


def _answer(request: Request, move: Move = Move.EXPLAIN) -> Response:
    question, follows = request.question, bool(request.it) and reference.points_back(request.question)
    if not wording.key_words(question) and not UNSPACED_RUN.search(question):
        if request.discussed:
            return _of_card(request, request.discussed)
        return response.which(request, "What shall I explain?", "summary")
    if follows:
        question = reference.resolved(question, request.it)
    finding = search(request.shelf, question, request.focus.cards if follows else ())
    reworded = finding.query.corrected
    if not finding.found and (name := wording.lightly_asked(question)):
        named = search(request.shelf, name)
        finding, reworded = (named, True) if named.found else (finding, reworded)
    if not finding.found and (other := _second_reading(request)):
        finding, reworded = other, True
    if not finding.found:
        if related.grouped_under(request.shelf, question):
            return overview.summarize(replace(request, topics=[question]))
        return response.refusing(request, finding)
    query, passage = finding.query, _opening(finding)
    taken = [say(f"I took that as “{query.subject if query.is_name else query.text}”.")] if reworded else []
    if finding.confidence < SURE:
        taken.append(say("I'm not certain, but this looks like what you mean:"))
    topic = request.focus.topic if follows else _topic(finding)
    return response.quoting(request, move, topic, [*taken, passage])


def _topic(finding: Finding) -> str:
    """What "it" will mean: the thing asked about by name, or else what the answering card is about."""
    query = finding.query
    plain = query.is_name and all(term.needed for term in query.terms)
    return query.subject if plain else response.topic_of(finding.cards[0])


def _second_reading(request: Request) -> Finding | None:
    """An answer to the topic alone, where the rest of the utterance is chatter rather than a question."""
    if len(request.topics) != 1 or not wording.is_name(topic := request.topics[0]):
        return None
    own = set(content(topic))
    rest = [word for word in wording.key_words(request.question) if not own.issuperset(content(word))]
    if not rest or not reference.is_chatty(request.text, topic):
        return None
    if wording.is_question(request.question) and max(map(rarity, rest)) > _EVERYDAY:
        return None
    finding = search(request.shelf, topic)
    return finding if finding.confidence > 0.8 else None


def _opening(finding: Finding) -> Passage:
    """The passage to show. A card that is about the very thing named is begun at its beginning."""
    best, query = finding.passages[0], finding.query
    name = wording.name_in(best.card.front)
    titled = evidence.asked_share(query, name) == 1 and evidence.coverage(finding.survey, name) > 0.99
    if query.is_name and titled and not query.unspaced:
        return passages.first(best.card)
    runs_on = best.start and not best.sentences[0].alone and not best.sentences[0].gap.startswith("\n\n")
    if len(best.text) < _TAIL and runs_on:
        before = max(part.start for part in passages.split(best.card) if part.start < best.start)
        return passages.whole(best.card).part(before, best.start + len(best.sentences))
    return best


def _of_card(request: Request, card: Card) -> Response:
    passage = passages.first(card, unspaced=is_unspaced(card.front))
    return response.quoting(request, Move.EXPLAIN, response.topic_of(card), [passage])


def compare(request: Request) -> Response:
    """Quote a card that contrasts two things, or else what the notes say of each."""
    if is_unspaced(request.question):  # Its sides cannot be told apart, so it is looked up whole.
        return _answer(request, Move.COMPARE)
    sides = wording.sides(request.question)
    if not sides:
        plain = len(request.topics) == 1 and request.topics[0] == request.text  # As after "/compare".
        sides = wording.sides(f"compare {request.question}") if plain else []
    sides = [side for side in sides or request.topics if not reference.is_pointer(side)][:2]
    if sides:  # Whatever stands before a colon only leads up to the first side.
        sides[0] = sides[0].rpartition(": ")[2] or sides[0]
    if len(sides) == 1 and request.it and content(request.it) != content(sides[0]):
        sides.insert(0, request.it)
    if len(sides) == 2 and all(side == request.it or _is_term(side) for side in sides):
        return _contrast(request, *sides)
    if not sides and not wording.key_words(request.question):
        return _with_what(request)
    return _answer(request, Move.COMPARE)


def _is_term(side: str) -> bool:
    """Whether a side of a comparison can be looked up alone, unlike "those without them"."""
    return wording.is_name(side) and not {"with", "without", "them", "not"} & set(words(side))


def _with_what(request: Request) -> Response:
    """Ask for the other side of a comparison, with related cards as choices."""
    if not request.it:
        return response.saying(request, Move.CLARIFY, "Which two things shall I compare?", response.TOPICS)
    names = (wording.name_in(card.front) for card in related.material(request.shelf, request.it, 6).cards)
    others = list(dict.fromkeys(name for name in names if name and content(name) != content(request.it)))
    choices = [Choice(response.clipped(name), f"/compare {request.it} vs {name}") for name in others[:3]]
    ask = f"What shall I compare “{request.it}” with?"
    return response.saying(request, Move.CLARIFY, ask, *choices, response.TOPICS)


def _contrast(request: Request, one: str, other: str) -> Response:
    shelf = request.shelf
    both = search(shelf, f"What is the difference between {one} and {other}?")
    each = [related.about(shelf, side) for side in (one, other)]
    topic = " and ".join(side.survey.query.subject for side in each)
    titled = [
        part for part in both.passages if all(side.mentions(part.card.front, loosely=True) for side in each)
    ]
    if titled:
        return response.quoting(request, Move.COMPARE, topic, _covering(titled[0], each))
    first = both.passages[0] if both.found else None
    if (
        first
        and _CONTRAST.search(first.titled)
        and all(side.mentions(first.titled, loosely=True) for side in each)
    ):
        return response.quoting(request, Move.COMPARE, topic, [first])
    findings = [search(shelf, side) for side in (one, other)]
    openings = [_opening(finding) if finding.found else None for finding in findings]
    if request.discussed and request.it in (one, other):
        openings[(one, other).index(request.it)] = passages.first(request.discussed)
    found = [opening for opening in openings if opening]
    if len(found) == 2:
        names = " with ".join(f"“{side.survey.query.subject}”" for side in each)
        remark = [say(f"No card contrasts {names}, so here is what your notes say of each.")]
        parts: list[Passage | Block] = [
            *(remark if found[0].card != found[1].card else []),
            *dict.fromkeys(found),
        ]
        return response.quoting(request, Move.COMPARE, topic, parts)
    if first and all(side.held(evidence.card_text(first.card)) > _SOME for side in each):
        return response.quoting(request, Move.COMPARE, topic, [first])
    missing = findings[openings.index(None)]
    return response.lacking(request, missing.query.subject, [*(part.card for part in found), *missing.cards])


def _covering(best: Passage, sides: list[related.Material]) -> list[Passage]:
    """A contrasting card's best passage, with another where that one leaves a side out."""
    parts, chosen = passages.split(best.card), [best]
    for side in sides:
        if not any(side.mentions(part.text, loosely=True) for part in chosen):
            chosen += [part for part in parts if side.mentions(part.text, loosely=True)][:1]
    return sorted(chosen[:2], key=lambda part: part.start)
