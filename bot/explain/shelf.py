"""The decks that one learner may search, as that learner sees them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from bot.explain import vectors
from bot.explain.index import Index
from bot.explain.indexes import index_of
from bot.explain.topics import Topic
from bot.store import cards as card_store
from bot.store.cards import Card
from bot.turn.desk import Desk


class Shelf:
    """Several indexes as one. Its arrays have an entry for each of their cards, in order."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        with desk.db.read() as conn:
            self.decks = desk.decks(conn)
            fixes = card_store.fixes_of(conn, desk.learner.id)
        self.by_deck = {deck.id: index for deck in self.decks if (index := index_of(desk.db, deck))}
        self.unread = [deck for deck in self.decks if deck.id not in self.by_deck]
        changed = [card_id for card_id, fix in fixes.items() if fix.front is not None or fix.back is not None]
        self.hidden = {card_id for card_id, fix in fixes.items() if fix.hidden}
        fixed = tuple(card for card in self.cards(changed) if card.deck_id in self.by_deck)
        self.indexes = [*self.by_deck.values(), _own_index(fixed)]
        self._starts = np.cumsum([0, *(len(index.ids) for index in self.indexes)])
        self.live = np.ones(self._starts[-1], bool)
        for start, index in zip(self._starts, self.by_deck.values(), strict=False):
            self.live[
                [start + index.numbers[id_] for id_ in {*changed, *self.hidden} if id_ in index.numbers]
            ] = False

    def cards(self, ids: Sequence[str]) -> list[Card]:
        """Those of the cards that the learner may see, in the order asked."""
        if not ids:
            return []
        with self.desk.db.read() as conn:
            return card_store.get_many(conn, self.desk.learner, ids)

    def at(self, places: Iterable[int]) -> dict[int, Card]:
        """The cards at some places of the arrays, but for any that have just been removed."""
        ids = {}
        for place in places:
            index, number = self._locate(place)
            ids[index.ids[number]] = place
        return {ids[card.id]: card for card in self.cards(list(ids))}

    def vectors(self, place: int) -> np.ndarray:
        """The vectors of the card at a place."""
        index, number = self._locate(place)
        return index.vectors(number)

    def named(self, stems: tuple[str, ...]) -> list[Card]:
        """The cards whose front is just the name with these stems."""
        return self.cards([index.ids[index.named[stems]] for index in self.indexes if stems in index.named])

    def topics(self, deck_id: str) -> list[Topic]:
        """A deck's topics, without the cards that the learner hid."""
        topics = self.by_deck[deck_id].topics if deck_id in self.by_deck else []
        if self.hidden:
            topics = [
                Topic(topic.name, tuple(id_ for id_ in topic.card_ids if id_ not in self.hidden))
                for topic in topics
            ]
        return [topic for topic in topics if topic.card_ids]

    def has(self, term: str) -> bool:
        """Whether the notes hold a stem."""
        return any(index.has(term) for index in self.indexes)

    def writes(self, word: str) -> bool:
        """Whether the notes hold a word, spelt just so."""
        return any(word in index.words for index in self.indexes)

    def counts(self, term: str) -> np.ndarray:
        """How often each card holds a stem."""
        return np.concatenate([index.counts(term) for index in self.indexes]) * self.live

    def nearness(self, vectors_of: Callable[[int], np.ndarray]) -> np.ndarray:
        """Each card's best cosine with any of some vectors, which are asked for by width."""
        return np.concatenate([index.nearness(vectors_of) for index in self.indexes]) * self.live

    def acronym(self, key: str) -> str | None:
        """An acronym as the notes write it, if they do."""
        return next((index.acronyms[key] for index in self.indexes if key in index.acronyms), None)

    def compound(self, key: str) -> str | None:
        """The notes' hyphenated form of a closed-up word, if they have one."""
        return next((index.compounds[key] for index in self.indexes if key in index.compounds), None)

    def expansions(self, key: str) -> list[str]:
        """What the notes say that an acronym stands for, or else the one front that has its initials."""
        stated = {long for index in self.indexes for long in index.expansions.get(key, ())}
        if stated or not self.acronym(key):
            return sorted(stated)
        names = {name for index in self.indexes for name in index.initialled.get(key, ())}
        return list(names) if len(names) == 1 else []

    def short_for(self, stems: tuple[str, ...]) -> list[str]:
        """The acronyms that the notes define as the phrase with these stems."""
        return sorted({index.short_for[stems] for index in self.indexes if stems in index.short_for})

    @cached_property
    def lengths(self) -> np.ndarray:
        """Each card's length, as a multiple of the mean."""
        lengths = np.concatenate([index.lengths for index in self.indexes])
        return lengths * len(lengths) / max(lengths.sum(), 1)

    def _locate(self, place: int) -> tuple[Index, int]:
        which = int(np.searchsorted(self._starts, place, "right")) - 1
        return self.indexes[which], place - self._starts[which]


@lru_cache(maxsize=128)
def _own_index(cards: tuple[Card, ...]) -> Index:
    """An index of the cards that a learner has reworded. They are few, so their vectors are not stored."""
    return Index(cards, {card.id: _own_vectors(card) for card in cards})


@lru_cache(maxsize=2048)
def _own_vectors(card: Card) -> np.ndarray:
    return vectors.of_cards([card], deep=True)[0]
