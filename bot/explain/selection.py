"""Chooses what best covers an outline within a number of words."""

import numpy as np

from bot.explain import passages
from bot.explain.outlines import Outline, spread
from bot.explain.passages import Passage
from bot.explain.questions import forms
from bot.explain.questions.terms import stem, stems_of
from bot.models.embedding import embed

_WEIGHED = 90  # Sentences that a summary is chosen from.


def key_points(found: Outline, words: int = 200, asked: str = "") -> list[Passage]:
    """The points of an outline, in its order, leaning to what was `asked`. With room, passages stay whole."""
    if sum(part.size for part in found.passages) <= words:
        return list(found.passages)
    asked = asked or found.asked
    whole = words >= 5 * passages.MOST_WORDS
    units = {one: part for part in found.passages for one in ([part] if whole else part.each())}
    leading, others = ([one for one in units if _opens(one) is wanted] for wanted in (True, False))
    pool = spread(leading, _WEIGHED) + spread(others, _WEIGHED - len(leading))
    vectors = embed([asked or found.name, *(one.text for one in pool)])
    worth = vectors[1:] @ (vectors[0] + vectors[1:].mean(axis=0)) / 2
    aspect = {stem(word) for word in forms.key_words(asked)} - stems_of(found.name)
    worth += [_standing(one, aspect) for one in pool]
    worth[0] += 0.3
    chosen: list[Passage] = []
    for _ in pool:
        best = int(worth.argmax())
        point, worth[best] = pool[best], -np.inf
        if sum(part.size for part in passages.joined([*chosen, point])) <= words or not chosen:
            chosen.append(point)
            # What is left of the same heading, the same paragraph and the same thought now adds less.
            worth -= [0.02 * (one.path == point.path) + _overlap(one, point) for one in pool]
            worth -= 2 * np.maximum(vectors[1:] @ vectors[1 + best] - 0.75, 0)
    kept = ([one for one in chosen if units[one] is part] for part in found.passages)
    return [passages.joined(own)[0] for own in kept if own]


def _standing(one: Passage, aspect: set[str]) -> float:
    """What a sentence gains by its place and form: entries, labelled lines and lists carry a topic."""
    own = one.sentences[0]
    is_entry = _opens(one) and (
        any(up.is_item for up in (own, *own.above[-1:]))
        or bool(passages.LABEL.match(one.text.rpartition("\n")[2]))
    )
    is_scrap = own.text.endswith("?") or (passages.size(own.text) < 5 and not _opens(one))
    gains = 0.12 * _opens(one) + 0.2 * is_entry + 0.1 * (own.text.count(", ") > 2)
    return gains + 0.25 * bool(aspect & stems_of(one.text)) - is_scrap


def _opens(one: Passage) -> bool:
    """Whether a sentence is the first of its line, a label apart."""
    own = one.sentences[0]
    labels = [up for up in own.above if up.number == own.number - 1 and passages.leads_in(up)]
    return any("\n" in sentence.gap for sentence in (own, *labels))


def _overlap(one: Passage, chosen: Passage) -> float:
    """What a sentence loses by one of its paragraph being chosen. An entry gains: a list is best whole."""
    own = one.sentences[0]
    if one.card is not chosen.card or own.paragraph != chosen.sentences[0].paragraph:
        return 0.0
    return -0.2 if own.is_item or (_opens(one) and any(up.is_item for up in own.above[-1:])) else 0.07
