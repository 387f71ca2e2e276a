"""The reads and bulk writes of an import."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.engine import Connection

from bot.store.cards import Origin, cards, fixes
from bot.store.decks import ALLOWED, decks, viewer
from bot.store.learners import Learner
from bot.store.reviews import reviews, schedules
from bot.store.schema import batches

_LOCK = 0x76697661_01  # Any number, so long as every worker uses the same.


class StoredCard(NamedTuple):
    """A card as its file last had it."""

    id: str
    position: int
    front: str
    back: str
    section: str
    place: str
    hint: str
    askable: bool
    foreign_id: str
    retired_at: datetime | None
    path: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    front_media: tuple[str, ...] = ()
    back_media: tuple[str, ...] = ()


def take_turn(conn: Connection) -> None:
    """Wait until no other worker is importing. On SQLite, being in a write transaction already means that."""
    if conn.dialect.name == "postgresql":
        conn.execute(select(func.pg_advisory_xact_lock(_LOCK)))


def any_deck(conn: Connection) -> bool:
    """Whether there has ever been a deck."""
    return conn.scalar(select(decks.c.id).limit(1)) is not None


def stored(conn: Connection, deck_id: str) -> list[StoredCard]:
    """The cards that a deck has from its file, in order, then those that were retired."""
    query = select(*(cards.c[name] for name in StoredCard._fields)).where(
        cards.c.deck_id == deck_id, cards.c.origin == Origin.NOTES.value
    )
    return [
        StoredCard(*row)
        for row in conn.execute(query.order_by(cards.c.retired_at.isnot(None), cards.c.position))
    ]


def size(conn: Connection, deck_id: str) -> int:
    """How many cards in use a deck has from its file."""
    own = (cards.c.deck_id == deck_id) & (cards.c.origin == Origin.NOTES.value)
    return conn.scalar(select(func.count()).where(own, cards.c.retired_at.is_(None)))


def studied(conn: Connection, deck_id: str) -> set[str]:
    """The ids of a deck's cards that anyone has reviewed or fixed."""
    own = select(cards.c.id).where(cards.c.deck_id == deck_id)
    reviewed = own.where(cards.c.id.in_(select(schedules.c.card_id)))
    return set(conn.scalars(reviewed.union(own.where(exists().where(fixes.c.card_id == cards.c.id)))))


def holders(conn: Connection, deck_ids: Sequence[str], ids: Sequence[str]) -> Counter[str]:
    """How many of these cards each deck has, under those ids or as imported copies."""
    wanted = set(ids)
    query = select(cards.c.deck_id, cards.c.id, cards.c.foreign_id)
    rows = (row for some in batches(deck_ids) for row in conn.execute(query.where(cards.c.deck_id.in_(some))))
    return Counter(row.deck_id for row in rows if row.id in wanted or row.foreign_id in wanted)


def insert(conn: Connection, deck_id: str, new: Sequence[StoredCard]) -> None:
    """Add cards to a deck."""
    if new:
        conn.execute(cards.insert(), [{"deck_id": deck_id, **card._asdict()} for card in new])


def insert_written(conn: Connection, deck_id: str, new: Sequence[tuple[StoredCard, str]]) -> None:
    """Add written cards to a deck, each with the id of its passage."""
    if new:
        about = {"deck_id": deck_id, "origin": Origin.WRITTEN.value}
        conn.execute(cards.insert(), [about | card._asdict() | {"passage_id": of} for card, of in new])


def retire(conn: Connection, ids: Sequence[str], now: datetime) -> None:
    """Take cards out of use."""
    for some in batches(ids):
        conn.execute(cards.update().where(cards.c.id.in_(some)).values(retired_at=now))


def update(conn: Connection, changed: Sequence[StoredCard]) -> None:
    """Overwrite the cards with these ids."""
    rows: list[dict[str, Any]] = [
        dict(zip(("card", *card._fields[1:]), card, strict=True)) for card in changed
    ]
    if rows:
        conn.execute(cards.update().where(cards.c.id == bindparam("card")), rows)


def sizes(conn: Connection) -> Mapping[tuple[str, bool], int]:
    """How many cards in use there are, by deck and by whether they can be asked."""
    query = select(cards.c.deck_id, cards.c.askable, func.count()).where(cards.c.retired_at.is_(None))
    return {
        (deck_id, askable): count
        for deck_id, askable, count in conn.execute(query.group_by(cards.c.deck_id, cards.c.askable))
    }


def review_times(conn: Connection, learner_id: str, card_ids: Sequence[str]) -> set[tuple[str, datetime]]:
    """When a learner reviewed each of these cards."""
    mine = select(reviews.c.card_id, reviews.c.at).where(reviews.c.learner_id == learner_id)
    return {
        (row.card_id, row.at)
        for some in batches(card_ids)
        for row in conn.execute(mine.where(reviews.c.card_id.in_(some)))
    }


def reviewed_cards(conn: Connection, learner: Learner) -> dict[str, tuple[str, str, str]]:
    """The deck's id and name, and the front, of each card that a learner has reviewed, retired or not."""
    reviewed = select(reviews.c.card_id).where(reviews.c.learner_id == learner.id)
    query = select(cards.c.id, decks.c.id, decks.c.name, cards.c.front).join(decks)
    rows = conn.execute(query.where(cards.c.id.in_(reviewed), ALLOWED), viewer(learner))
    return {card_id: (deck_id, name, front) for card_id, deck_id, name, front in rows}
