"""All that the notes have on a topic, in their order: what summaries, lessons and quizzes walk through."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.explain import names, passages
from bot.explain.index.shelf import Shelf
from bot.explain.passages import Passage
from bot.explain.questions import forms
from bot.explain.questions.terms import content, is_unspaced, stems_of
from bot.explain.search.candidates import Survey, top
from bot.explain.search.definitions import defining
from bot.explain.search.finding import Finding, search
from bot.explain.search.query import Query, parse

CARD = "card:"
MOST_CARDS = 300  # Of a deck or a heading. A larger one is sampled evenly.
_MENTIONS = 24  # Passages of a topic that has no heading.
_ALIKE = 0.6  # A cosine at which a passage is on a topic without naming it.
_NEXT = 6  # Sections after a topic's own that may be parts of it.
_THIN = 350  # Words. A topic with more of its own takes in only what names it.
_FOLLOWS = 0.6  # The cosine with it that such a section needs, unless its heading was introduced.

T = TypeVar("T")


@dataclass(frozen=True)
class Outline:
    """A topic's name, and its passages in the notes' order."""

    name: str
    passages: tuple[Passage, ...]
    asked: str = ""  # The words that it was found by, which may pick a side of it.


def outline(shelf: Shelf, topic: str, words: int = 0) -> Outline | None:
    """The outline of a card, deck, course or heading, or else of whatever is said on a topic.

    One that is shorter than `words` goes on with what else its course has on the topic.
    """
    if topic.startswith(CARD):
        own = [shelf.opening(card).card for card in shelf.cards([topic.removeprefix(CARD)])]
        return Outline(name_of(shelf.opening(own[0])), passages.split(own[0])) if own else None
    name, ids = grouped_under(shelf, topic)
    if ids:
        cards = shelf.cards(spread([id_ for id_ in ids if not shelf.source_of(id_)], MOST_CARDS))
        main = [part for card in cards for part in passages.split(card)]
    elif not topic.startswith("deck:"):
        finding = search(shelf, topic)
        name, main = finding.query.subject, on_topic(finding)
        main = [part for part in main if part.teaches] or main
        if main and finding.query.is_name:  # It opens with the definition, and the mentions come after.
            best = max(main, key=lambda part: defining(finding.query, part)[0] > 0.8)
            first = [part for part in main if part.card == best.card and part.start >= best.start]
            main = sorted(first, key=_order) + sorted(set(main) - set(first), key=_order)
        else:
            main.sort(key=_order)
    else:
        return None
    left = words - sum(part.size for part in main)
    if main and left > 0 and not topic.startswith("deck:"):
        main += _further(unsearched(shelf, topic).survey, main, left)
    return Outline(name, _readable(main), "" if topic.startswith("deck:") else topic) if main else None


def _further(survey: Survey, main: Sequence[Passage], words: int) -> list[Passage]:
    """More on a topic, in the notes' order: under headings that name it, just after it, or mentioning it."""
    shelf, query, last = survey.shelf, survey.query, main[-1].card
    if not query.terms:
        return []
    index, worth = shelf.by_deck[last.deck_id], dict[Passage, float]()
    after = index.ids[index.numbers.get(last.id, len(index.ids)) + 1 :][:_NEXT]
    centre, introduced = shelf.vectors(main[0])[1], stems_of(" ".join(part.text for part in main))
    # A heading with headings of its own under it has said where the topic ends.
    is_thin = sum(part.size for part in main) < _THIN
    is_flat = is_thin and passages.is_section(last) and len({part.path for part in main}) == 1
    for card in shelf.cards(after if is_flat else ()):
        vector = shelf.vectors(passages.first(card))[1]
        is_near = len(vector) == len(centre) and vector @ centre >= _FOLLOWS
        if not (is_near or introduced.issuperset(content(card.front))):
            break
        worth |= dict.fromkeys(passages.split(card), 0.9)
    for place, part in shelf.at(top(survey.promise, 4 * _MENTIONS)).items():
        is_under = query.is_in(passages.title(part.card))
        if is_under or query.is_in(part.text) or (is_thin and survey.nearness[place] >= _ALIKE):
            own = passages.split(part.card) if is_under else [part]
            worth |= {one: max(worth.get(one, 0), survey.promise[place] + 0.4 * is_under) for one in own}
    chosen: list[Passage] = []
    for part in sorted(worth, key=lambda part: -worth[part]):
        if words > 0 and part not in main and part.teaches and shelf.are_akin(main[0], part):
            chosen.append(part)
            words -= part.size
    return sorted(chosen, key=_order)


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
    heading = ("", []) if is_exact else _under_heading(shelf, topic)
    if listed and not is_exact:
        own = [card_id for group in listed for card_id in group.card_ids]
        # The list of topics puts a title's opening text apart from the headings under it.
        return heading if set(own) < set(heading[1]) else (listed[0].name, own)
    if heading[1] or not (course or deck):
        return heading
    decks = [id_ for id_, name in shelf.courses.items() if name == course] or [deck.id if deck else ""]
    ids = {card_id for id_ in decks for group in groups[id_] for card_id in group.card_ids}
    in_order = (id_ for one in decks if one in shelf.by_deck for id_ in _with_made(shelf, one, None))
    return course or (deck.name if deck else ""), [id_ for id_ in in_order if id_ in ids]


def _under_heading(shelf: Shelf, topic: str) -> tuple[str, list[str]]:
    """The heading that has the topic's words and few others. Of several such, the one with most under it."""
    query = parse(topic, shelf)
    best: tuple[float, int, str, tuple[str, ...]] = (0, 0, "", ())
    needed = [term for term in query.terms if term.needed]
    for deck_id, index in shelf.by_deck.items():
        for path, numbers in index.headings.items():
            if needed and all(term.is_in(stems_of(path[-1])) for term in needed):
                own = [word for word in forms.key_words(path[-1]) if not forms.is_aspect(word)]
                share = query.asked_share(" ".join(own)) + 0.1 * query.asked_share(path[-1])
                best = max(best, (share, len(numbers), deck_id, path))
    share, _, deck_id, path = best
    if share < 1:
        return "", []
    return path[-1], [id_ for id_ in _with_made(shelf, deck_id, path) if id_ not in shelf.hidden]


def _with_made(shelf: Shelf, deck_id: str, path: tuple[str, ...] | None) -> list[str]:
    index = shelf.by_deck[deck_id]
    ids = [index.ids[number] for number in index.headings.get(path, ())] if path else index.ids
    return [one for id_ in ids for one in (id_, *index.made.get(id_, ()))]


def on_topic(finding: Finding, anchor: Passage | None = None) -> list[Passage]:
    """The passages on what was searched for, best first, within the subject of the best or of `anchor`."""
    survey, shelf, query = finding.survey, finding.survey.shelf, finding.query
    if not query.terms:
        return list(passages.split(anchor.card)) if anchor else []
    likely = survey.promise * ((survey.coverage > 0.5) | (survey.nearness >= _ALIKE))
    near = shelf.at(top(likely, 2 * _MENTIONS))
    naming = [part for part in near.values() if query.is_in(part.titled)]
    headed = [part for part in finding.passages if finding.found and _is_headed(query, part)]
    anchor = anchor or next(iter(headed + finding.passages[: finding.found] + naming), None)
    if not anchor:
        return []
    alike = [part for place, part in near.items() if survey.nearness[place] >= _ALIKE and query.is_name]
    rivals = [part for part, share in zip(finding.passages, finding.shares, strict=True) if share > 0.03]
    found: list[Passage] = []
    for part in dict.fromkeys([anchor, *naming, *rivals[: 4 * finding.found], *alike]):
        if not shelf.are_akin(anchor, part):
            continue
        described = part is anchor and not query.is_name
        if query.is_in(part.card.front) or (described and not passages.is_section(part.card)):
            found += passages.split(part.card)
        elif described and (headed or survey.held(part.card.front) > 0.5):
            cards = shelf.cards(_with_made(shelf, part.card.deck_id, part.path))
            found += [one for card in cards if not shelf.source_of(card.id) for one in passages.split(card)]
        else:
            whole = (part.paragraph() if part is anchor or not query.is_name else part).sentences
            found += [one for one in passages.split(part.card) if one.sentences[0] in whole]
    return list(dict.fromkeys(found))[:_MENTIONS]


def _is_headed(query: Query, part: Passage) -> bool:
    """Whether a description of a topic has all the words of a passage's heading, and those are several."""
    is_full = len(forms.key_words(part.card.front)) > 1 and query.asked_share(part.card.front) == 1
    return is_full and not query.is_name and passages.is_section(part.card)


def _order(part: Passage) -> tuple[str, int, int]:
    return part.card.deck, part.card.position, part.start


def _readable(parts: Sequence[Passage]) -> tuple[Passage, ...]:
    """Passages without translations or exercises, and with a short paragraph's made one."""
    every = [part for part in parts if part.teaches] or parts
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
    if not query.is_bare or query.unspaced:
        return best
    score, sentence = defining(query, best)
    if score > 0.6:
        is_own = not best.start and query.is_in(best.card.front)
        own = best.sentences if is_own else sentence.paragraph().sentences
        return best.of(
            one for one in best.sentences if one in own and (one.number >= sentence.start or is_own)
        )
    shelf = finding.survey.shelf
    for card in shelf.cards(
        _under_heading(shelf, query.subject)[1][:1] if passages.is_section(best.card) else ()
    ):
        if card.deck_id == best.card.deck_id:
            return next((part for part in passages.split(card) if part.teaches), best)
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


def spread(items: Sequence[T], count: int) -> list[T]:
    """Up to `count` items, evenly spaced."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def unsearched(shelf: Shelf, topic: str) -> Finding:
    """A topic that can be recognised in passages, but that no model has looked for."""
    return Finding(Survey(parse(topic, shelf), shelf))
