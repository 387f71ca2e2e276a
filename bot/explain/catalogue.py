"""What the rest of the tutor asks of search: cards by topic, topics and key terms."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from bot.explain import related, response, wording
from bot.explain.indexes import begin, index_of
from bot.explain.shelf import Shelf
from bot.explain.topics import Topic
from bot.explain.vectors import DEEP
from bot.explain.words import words
from bot.models.embedding import EMBEDDER
from bot.models.network import load
from bot.models.relevance import RANKER, READER
from bot.store import cards as card_store
from bot.store import decks as deck_store
from bot.store.cards import Card
from bot.store.database import Database
from bot.store.decks import Deck
from bot.text.language import sentences
from bot.text.lexicon import is_english, rarity
from bot.turn.desk import Desk

MODELS = (EMBEDDER, DEEP, RANKER, READER)
MOST_TERMS = 500  # From one deck.
_TERM_RARITY = 0.85
_CARDS = card_store.cards.c
_FRONTS = (
    select(_CARDS.front)
    .where(_CARDS.deck_id == bindparam("deck"), _CARDS.retired_at.is_(None))
    .order_by(_CARDS.position)
    .limit(MOST_TERMS)
)


def find_cards(desk: Desk, topic: str, limit: int = 50) -> list[Card]:
    """The cards on a topic, best first. Empty if the notes lack it."""
    shelf = Shelf(desk)
    if topic.startswith(response.CARD):
        return shelf.cards([topic.removeprefix(response.CARD)])
    if grouped := related.grouped_under(shelf, topic):
        return shelf.cards(grouped[:limit])
    return [] if topic.startswith("deck:") else list(related.material(shelf, topic, limit).cards)


def topic_groups(desk: Desk) -> list[Topic]:
    """The topics of the decks that a learner sees. Those of one name are one topic."""
    shelf = Shelf(desk)
    merged: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for deck in shelf.decks:
        for topic in shelf.topics(deck.id):
            merged[topic.name] += topic.card_ids
    return [Topic(name, card_ids) for name, card_ids in merged.items()]


def terms(db: Database, decks: Sequence[Deck]) -> list[str]:
    """Some decks' technical names and acronyms, those with a card of their own first."""
    names, acronyms = [], []
    for deck in decks:
        if index := index_of(db, deck):
            with db.read() as conn:
                fronts = conn.scalars(_FRONTS, {"deck": deck.id}).all()
            names += [name for name in map(wording.name_in, fronts) if _is_technical(name)]
            acronyms += [
                short
                for key, short in index.acronyms.items()
                if key in index.expansions or not is_english(key)
            ][:MOST_TERMS]
    return list(dict.fromkeys([*names, *acronyms]))


def _is_technical(name: str) -> bool:
    return len(name.split()) <= 3 and any(rarity(word) >= _TERM_RARITY for word in words(name))


def warm(db: Database) -> None:
    """Load the models, and the indexes of the decks that learners share."""
    with db.read() as conn:
        shared = [deck for deck in deck_store.every(conn) if deck.learner_id is None]
    entries = [begin(db, deck, awaited=True) for deck in shared]
    for spec in MODELS:
        load(spec)
    sentences("Ready.")
    is_english("unready")
    for entry in entries:
        entry.settled.wait()
