"""All that the notes have on a topic, in their order: what summaries, lessons and quizzes walk through."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from bot.explain import names, passages
from bot.explain.index.shelf import Shelf
from bot.explain.passages import Passage
from bot.explain.questions import forms
from bot.explain.questions.terms import content, is_unspaced, stems_of
from bot.explain.search.candidates import Survey, top
from bot.explain.search.definitions import defining
from bot.explain.search.finding import Finding, search
from bot.explain.search.query import parse
from bot.models.embedding import embed

CARD = "card:"
MOST_CARDS = 300  # Of a deck or a heading. A larger one is sampled evenly.
_MENTIONS = 24  # Passages of a topic that has no heading.
_ALIKE = 0.6  # A cosine at which a passage is on a topic without naming it.
_WEIGHED = 90  # Sentences that a summary is chosen from.

T = TypeVar("T")


@dataclass(frozen=True)
class Outline:
    """A topic's name, and its passages in the notes' order."""

    name: str
    passages: tuple[Passage, ...]


def outline(shelf: Shelf, topic: str) -> Outline | None:
    """The outline of a card, deck, course or heading, or else of whatever is said on a topic."""
    if topic.startswith(CARD):
        cards = shelf.cards([topic.removeprefix(CARD)])
        own = [shelf.opening(card).card for card in cards]
        return Outline(name_of(shelf.opening(own[0])), passages.split(own[0])) if own else None
    name, ids = grouped_under(shelf, topic)
    if ids:
        cards = shelf.cards(spread([id_ for id_ in ids if not shelf.source_of(id_)], MOST_CARDS))
        return Outline(name, _readable(part for card in cards for part in passages.split(card)))
    if topic.startswith("deck:"):
        return None
    finding = search(shelf, topic)
    found = sorted(on_topic(finding), key=lambda part: _order(shelf, part, finding))
    return Outline(finding.query.subject, _readable(found)) if found else None


def grouped_under(shelf: Shelf, topic: str) -> tuple[str, list[str]]:
    """The name and the cards of the deck, course, listed topic or heading that some words name."""
    wanted = content(forms.subject(topic)) or topic.split()
    groups = {deck.id: shelf.topics(deck.id) for deck in shelf.decks}
    course = next((name for name in shelf.courses.values() if content(name) == wanted), None)
    deck = names.deck_named(shelf.decks, topic)
    listed = [
        one for own in groups.values() for one in own if (content(one.name) or one.name.split()) == wanted
    ]
    is_exact = course or (deck and topic == f"deck:{deck.id}")
    if listed and not is_exact:
        return listed[0].name, [card_id for group in listed for card_id in group.card_ids]
    heading = ("", []) if is_exact else _under_heading(shelf, topic)
    if heading[1] or not (course or deck):
        return heading
    decks = [id_ for id_, name in shelf.courses.items() if name == course] or [deck.id if deck else ""]
    ids = {card_id for id_ in decks for group in groups[id_] for card_id in group.card_ids}
    in_order = (id_ for one in decks if one in shelf.by_deck for id_ in _with_made(shelf, one, None))
    return course or (deck.name if deck else ""), [id_ for id_ in in_order if id_ in ids]


def _under_heading(shelf: Shelf, topic: str) -> tuple[str, list[str]]:
    """The heading that has the topic's words and few others. Of several such, the one with most under it."""
    query, best = parse(topic, shelf), (0.0, 0, "", ("",))
    needed = [term for term in query.terms if term.needed]
    for deck_id, index in shelf.by_deck.items():
        for path, numbers in index.headings.items():
            if needed and all(term.is_in(stems_of(path[-1])) for term in needed):
                own = [word for word in forms.key_words(path[-1]) if not forms.is_aspect(word)]
                share = query.asked_share(" ".join(own)) + 0.1 * query.asked_share(path[-1])
                best = max(best, (share, len(numbers), deck_id, path))
    share, _, deck_id, path = best
    if share < 0.66:
        return "", []
    return path[-1], [id_ for id_ in _with_made(shelf, deck_id, path) if id_ not in shelf.hidden]


def _with_made(shelf: Shelf, deck_id: str, path: tuple[str, ...] | None) -> list[str]:
    index = shelf.by_deck[deck_id]
    ids = [index.ids[number] for number in index.headings[path]] if path else index.ids
    return [one for id_ in ids for one in (id_, *index.made.get(id_, ()))]


def on_topic(finding: Finding, anchor: Passage | None = None) -> list[Passage]:
    """The passages on what was searched for, best first, within the subject of the best or of `anchor`."""
    survey, shelf, query = finding.survey, finding.survey.shelf, finding.query
    if not query.terms:
        return list(passages.split(anchor.card)) if anchor else []
    likely = survey.promise * ((survey.coverage > 0.5) | (survey.nearness >= _ALIKE))
    near = shelf.at(top(likely, 2 * _MENTIONS))
    naming = [part for part in near.values() if query.is_in(part.titled)]
    anchor = anchor or next(iter(finding.passages[: finding.found] + naming), None)
    if not anchor:
        return []
    alike = [part for place, part in near.items() if survey.nearness[place] >= _ALIKE]
    rivals = [part for part, share in zip(finding.passages, finding.shares, strict=True) if share > 0.03]
    found: list[Passage] = []
    for part in dict.fromkeys([anchor, *naming, *rivals[: 4 * finding.found], *alike]):
        is_about = query.is_in(part.card.front) or (
            part is anchor and not (query.is_name or passages.is_section(part.card))
        )
        if shelf.are_akin(anchor, part):
            whole = set((passages.whole(part.card) if is_about else part.paragraph()).sentences)
            own = [one for one in passages.split(part.card) if one.sentences[0] in whole]
            found += own if is_about or part is anchor else [part]
    return list(dict.fromkeys(found))[:_MENTIONS]


def _order(shelf: Shelf, part: Passage, finding: Finding) -> tuple[bool, int, int, int]:
    """The notes' order, but that the topic's own cards come first, and the deck with the best passage."""
    decks = [*(one.card.deck_id for one in finding.passages[:1]), *shelf.by_deck]
    return (
        not finding.query.is_in(part.card.front),
        decks.index(part.card.deck_id),
        part.card.position,
        part.start,
    )


def _readable(parts: Iterable[Passage]) -> tuple[Passage, ...]:
    """Passages without translations or bare questions, and with a short paragraph's made one."""
    every = [part for part in parts if not all(one.text.endswith("?") for one in part.sentences)]
    spaced = {part.card.id for part in every if not is_unspaced(part.text)}
    kept: list[Passage] = []
    for part in every:
        if is_unspaced(part.text) and part.card.id in spaced:
            continue
        last = kept[-1] if kept and kept[-1].card == part.card else None
        both = last.of([*last.sentences, *part.sentences]) if last else part
        if (
            last
            and last.sentences[-1].paragraph == part.sentences[0].paragraph
            and both.size <= passages.MOST_WORDS
        ):
            kept[-1] = both
        else:
            kept.append(part)
    return tuple(kept)


def opening(finding: Finding) -> Passage:
    """Where an answer begins. For a thing asked for by name, that is its own card or its definition."""
    best, query = finding.passages[0], finding.query
    if not query.is_name or query.unspaced:
        return best
    score, sentence = defining(query, best)
    if score > 0.6:
        return best.of(one for one in best.sentences if one.number >= sentence.start or not best.start)
    name = forms.name_in(best.card.front)
    titled = query.asked_share(name) == 1 and finding.survey.held(name) > 0.99
    return passages.first(best.card) if titled else best


def definition(finding: Finding, words: int = 45) -> Passage:
    """The sentence or two that say what a thing that was found is."""
    start = opening(finding)
    score, sentence = defining(finding.query, start)
    rest = [
        one for one in start.paragraph().sentences if one.number >= (sentence if score > 0.6 else start).start
    ]
    return start.of(rest).cut_to(words)


def name_of(part: Passage) -> str:
    """What a passage's card is about, in few words where its front allows."""
    card = part.card
    named = card.back.partition("\n")[0] if passages.is_cloze(card) else card.front
    return forms.name_in(named) or " ".join(card.front.split())[:200]


def key_points(found: Outline, words: int = 200, asked: str = "") -> list[Passage]:
    """The sentences that best cover an outline within so many words, in its order, one passage a card."""
    if sum(part.size for part in found.passages) <= words:
        return passages.joined(found.passages)
    singles = [one for part in found.passages for one in part.each()]
    leading = [one for one in singles if _opens(one)]
    pool = spread(leading, _WEIGHED) + spread(
        [one for one in singles if not _opens(one)], _WEIGHED - len(leading)
    )
    vectors = embed([asked or found.name, *(one.text for one in pool)])
    worth = vectors[1:] @ (vectors[0] + vectors[1:].mean(axis=0)) / 2
    worth += [
        0.15 * _opens(one) + 0.1 * _is_labelled(one) - one.size / 500 - ("?" in one.text[-2:]) for one in pool
    ]
    worth[0] += 0.3
    chosen: list[Passage] = []
    for _ in pool:
        best = int(worth.argmax())
        point, worth[best] = pool[best], -np.inf
        if sum(part.size for part in passages.joined([*chosen, point])) <= words or not chosen:
            chosen.append(point)
            # What is left of the same heading, the same paragraph and the same thought now adds less.
            worth -= [0.03 * (one.path == point.path) + 0.06 * _are_neighbours(one, point) for one in pool]
            worth -= 2 * np.maximum(vectors[1:] @ vectors[1 + best] - 0.75, 0)
    return passages.joined(sorted(chosen, key=singles.index))


def _opens(one: Passage) -> bool:
    """Whether a sentence is the first of its line or its entry, a label apart."""
    own = one.sentences[0]
    return "\n" in own.gap or own.is_item or _is_labelled(one)


def _is_labelled(one: Passage) -> bool:
    own = one.sentences[0]
    return own.is_item or any(up.number == own.number - 1 and passages.leads_in(up) for up in own.above)


def _are_neighbours(one: Passage, other: Passage) -> bool:
    same = one.card is other.card and one.sentences[0].paragraph == other.sentences[0].paragraph
    return same and not one.sentences[0].is_item


def spread(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items, evenly spaced."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def unsearched(shelf: Shelf, topic: str) -> Finding:
    """A topic that can be recognised in passages, but that no model has looked for."""
    return Finding(Survey(parse(topic, shelf), shelf))
