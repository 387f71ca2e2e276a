"""The moves that go on from an explanation: more, an example, and more simply."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, islice

from bot.explain import evidence, passages, reference, related, response, wording
from bot.explain.passages import Passage
from bot.explain.related import Material
from bot.explain.response import Request, Response
from bot.explain.search import search
from bot.explain.words import FUNCTION_WORDS, content, is_unspaced, stem, words
from bot.text.lexicon import rarity
from bot.turn.reply import Block, Choice, Move, say

_CARDS = 10  # That are read for one topic.
_HARD = 0.68  # The rarity from which a word may need explaining.
_MOST_TERMS = 2
_EXAMPLE = re.compile(
    r"\b(?:for (?:example|instance)|examples?\s*(?:[:(-]|is\b|are\b|of\b|would\b|include)|e\.?g\b|ex[ .:]|"
    r"suppose\b|imagine\b|let us consider)|例如|比如|举例",
    re.I,
)
_WEAK_EXAMPLE = re.compile(r"\bsuch as\b|\blike [\"“']|\w ?(?:→|->) ?\w|[，（]如", re.I)
_ASKS_EXAMPLE = re.compile(r"\bexamples?\b", re.I)
_DEFINING = re.compile(r"\b(?:is|are|means?|refers? to|defined as)\b|[:=]| [-–—] |是")


def _following(
    request: Request, ask: str, command: str, move: Callable[[Request, str, Material], Response]
) -> Response:
    """Make a move on the topic that a request names, or else on the one under discussion."""
    if request.names_card and not request.card:
        return response.gone(request)
    named = next((topic for topic in request.topics if wording.key_words(topic) or not topic.isascii()), "")
    if request.card:
        topic, lead = response.topic_of(request.card), request.card
    elif named and content(named) != content(request.it):
        finding = search(request.shelf, named)
        if finding.found:
            topic, lead = finding.query.subject, finding.cards[0]
        elif request.discussed and not reference.is_object(request.question, named):
            topic, lead = request.it, request.discussed
        else:
            return response.refusing(request, finding)
    elif request.it and not request.focus.cards:
        return _after_demo(request, move)
    elif request.discussed:
        topic, lead = request.it, request.discussed
    else:
        return response.which(request, ask, command)
    return move(request, topic, related.material(request.shelf, topic, _CARDS, lead=lead))


def _after_demo(request: Request, move: Callable[[Request, str, Material], Response]) -> Response:
    """Make a move on a topic that has no card in focus, or on a part of its name that the notes have."""
    rare = [word for word in words(request.it) if rarity(word) >= wording.DISTINCTIVE]
    mentioned = []
    for topic in dict.fromkeys([request.it, *request.it.split(" and "), *rare]):
        material = related.material(request.shelf, topic, _CARDS)
        if material.about:
            return move(request, topic, material)
        if material.cards:
            mentioned.append((topic, material))
    if mentioned:
        return move(request, *mentioned[0])
    return response.refusing(request, search(request.shelf, request.it))


def elaborate(request: Request) -> Response:
    """Go on with what has not been shown yet."""
    if part := within(request, Move.ELABORATE):
        return part
    if request.it and wording.is_question(request.question) and reference.points_back(request.question):
        # "Why is it useful?" asks for more, but of a certain kind.
        finding = search(request.shelf, reference.resolved(request.question, request.it), request.focus.cards)
        if finding.found and set(request.focus.shown).isdisjoint(finding.passages[0].keys):
            return response.quoting(request, Move.ELABORATE, request.it, finding.passages[:1])
    return _following(request, "More on what?", "summary", _more)


def within(request: Request, move: Move) -> Response | None:
    """The part of the card under discussion that a request picks out, if it does and the card has it."""
    said = set(reference.part_named(request.question))
    wanted = set(map(stem, said))
    if not wanted or not request.discussed:
        return None
    found = [
        part.part(at, len(part.sentences))
        for part in passages.split(request.discussed)
        for at, sentence in enumerate(part.sentences)
        if wanted <= evidence.stems_of(sentence.text)
    ]
    shown = set(request.focus.shown)
    found.sort(
        key=lambda part: (
            is_unspaced(part.text),
            not said <= set(words(part.sentences[0].text)),
            part.keys[0] in shown,
        )
    )
    return response.quoting(request, move, request.focus.topic, found[:1]) if found else None


def _more(request: Request, topic: str, material: Material) -> Response:
    shown = set(request.focus.shown)
    parts = material.passages()
    # The card goes on from where it was left, and only then goes back to what was passed over.
    last = max(
        (part.start for part in parts if part.card == material.cards[0] and shown & set(part.keys)), default=0
    )
    parts.sort(
        key=lambda part: (
            part.card != material.cards[0],
            part.card == material.cards[0] and part.start < last,
        )
    )
    for part in parts:
        runs = groupby(enumerate(part.keys), key=lambda pair: pair[1] in shown)
        fresh = next(([at for at, _ in run] for seen, run in runs if not seen), None)
        if fresh:
            return response.quoting(request, Move.ELABORATE, topic, [part.part(fresh[0], fresh[-1] + 1)])
    return _nothing(
        request,
        Move.ELABORATE,
        f"That is all that your notes have on “{response.clipped(topic, 80)}”.",
        topic,
    )


def _nothing(request: Request, move: Move, text: str, topic: str, *choices: Choice) -> Response:
    return response.saying(
        request, move, text, *choices, response.quiz_on(topic), Choice("Add a note", "/add")
    )


def example(request: Request) -> Response:
    """Quote an example from the notes."""
    return _following(request, "An example of what?", "example", _example)


def _example(request: Request, topic: str, material: Material) -> Response:
    parts, name = material.passages(), response.clipped(topic, 80)
    found = [one for marker in (_EXAMPLE, _WEAK_EXAMPLE) for part in parts for one in _examples(part, marker)]
    found += [part for part in parts if not part.start and _ASKS_EXAMPLE.search(part.card.front)]
    # In a card on something else, an example counts only if it names the topic.
    found = [one for one in found if one.card.id in material.about or material.mentions(one.text)]
    found.sort(key=lambda one: one.card != material.cards[0])
    if not found:
        return _nothing(request, Move.EXAMPLE, f"Your notes give no example of “{name}”.", topic)
    fresh = [one for one in found if not set(one.keys) <= set(request.focus.shown)]
    again: list[Passage | Block] = [say(f"Your notes have no other example of “{name}” than this."), found[0]]
    if not fresh and len(found) > 1:
        return _nothing(
            request, Move.EXAMPLE, f"You have seen every example of “{name}” in your notes.", topic
        )
    return response.quoting(request, Move.EXAMPLE, topic, fresh[:1] if fresh else again)


def _examples(part: Passage, marker: re.Pattern[str]) -> Iterator[Passage]:
    """Each example in a passage. One that begins its sentence runs on to the passage's end."""
    for at, sentence in enumerate(part.sentences):
        if match := marker.search(sentence.text):
            runs_on = match.start() < 4 or sentence.text.endswith(":")
            yield part.part(at, len(part.sentences) if runs_on else at + 1)
            if runs_on:
                return


def simplify(request: Request) -> Response:
    """Give the shortest sentence that defines the topic, and explain its hard terms."""
    return _following(request, "What shall I put more simply?", "simpler", _simpler)


def _simpler(request: Request, topic: str, material: Material) -> Response:
    sentence = definition(material)
    parts: list[Passage | Block] = [say("The shortest way that your notes put it:"), sentence]
    terms = list(islice(_hard_terms(request, sentence, topic), _MOST_TERMS))
    for name, meaning in terms:
        parts += [say(f"And “{name}”:"), meaning]
    if not terms and request.focus.shown == tuple(sentence.keys):
        parts[0] = say("Your notes have nothing simpler than this:")
    return response.quoting(request, Move.SIMPLIFY, topic, parts)


def definition(material: Material) -> Passage:
    """The shortest sentence that says what the topic is. Failing that, how its best card begins."""
    parts = material.passages() or passages.split(material.cards[0])
    singles = [part.part(at, at + 1) for part in parts for at in range(len(part.sentences))]
    defining = [one for one in singles if _defines(material, one.text)]
    return min(defining, key=lambda one: len(one.text)) if defining else passages.lead(parts[0])


def _defines(material: Material, sentence: str) -> bool:
    verb = _DEFINING.search(sentence)
    if (
        not verb
        or len(sentence) - verb.end() < 20
        or sentence.endswith((":", "?"))
        or _EXAMPLE.match(sentence)
    ):
        return False
    head = wording.name_in(sentence[: verb.start()])
    query = material.survey.query
    return material.mentions(head) and (query.unspaced or evidence.asked_share(query, head) == 1)


def _hard_terms(request: Request, sentence: Passage, topic: str) -> Iterator[tuple[str, Passage]]:
    """The terms of a sentence that other cards are about, longest first, each with its definition."""
    said, used = words(sentence.text), {*content(topic), *content(sentence.card.front)}
    for size in (3, 2, 1):
        for at in range(len(said) - size + 1):
            phrase = said[at : at + size]
            stems = tuple(content(" ".join(phrase)))
            hard = size > 1 or rarity(phrase[0]) >= _HARD
            if hard and not {phrase[0], phrase[-1]} & FUNCTION_WORDS and not used.issuperset(stems):
                for card in request.shelf.named(stems)[:1]:
                    used.update(stems)
                    name = response.topic_of(card)
                    yield name, definition(related.material(request.shelf, name, _CARDS // 2, lead=card))
