"""What the writer has made: cards with the sentences that they came from, and wrong options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Column, ForeignKey, String, Table, func, select
from sqlalchemy.engine import Connection

from bot.store.cards import Card, Origin, cards
from bot.store.schema import Texts, batches, metadata, new_id, upsert


def _card_key() -> Column:
    return Column("card_id", String, ForeignKey("cards.id", ondelete="CASCADE"), primary_key=True)


evidence = Table("evidence", metadata, _card_key(), Column("sentences", Texts, nullable=False))

wrong_options = Table(
    "wrong_options",
    metadata,
    _card_key(),
    Column("digest", String, nullable=False),  # Of the two sides that they were written for.
    Column("options", Texts, nullable=False),
)


@dataclass(frozen=True)
class WrittenCard:
    """A card of the writer's, in use or retired."""

    id: str
    front: str
    back: str
    passage_id: str
    position: int
    retired_at: datetime | None
    sentences: tuple[str, ...]  # Empty for one that came back in an export.


_WRITTEN = cards.c.origin == Origin.WRITTEN.value


def in_deck(conn: Connection, deck_id: str) -> list[WrittenCard]:
    """Every card that was ever written for a deck."""
    own = (cards.c[name] for name in list(WrittenCard.__dataclass_fields__)[:-1])
    query = select(*own, evidence.c.sentences).select_from(cards.outerjoin(evidence))
    return [WrittenCard(*row) for row in conn.execute(query.where(cards.c.deck_id == deck_id, _WRITTEN))]


def save(
    conn: Connection, section: Card, front: str, back: str, sentences: Sequence[str], card_id: str = ""
) -> str:
    """Store a card beside its section. With `card_id` it takes the place, and the history, of that card."""
    card_id = card_id or new_id()
    sides = {"id": card_id, "front": front, "back": back, "origin": Origin.WRITTEN.value}
    upsert(conn, cards, sides | _beside(section))
    save_evidence(conn, {card_id: sentences})
    return card_id


def save_evidence(conn: Connection, by_card: Mapping[str, Sequence[str]]) -> None:
    """Record the sentences that some cards came from."""
    upsert(conn, evidence, *({"card_id": card_id, "sentences": own} for card_id, own in by_card.items()))


def move(conn: Connection, card_id: str, section: Card) -> None:
    """Put a card in use beside the section that now has its sentences."""
    conn.execute(cards.update().where(cards.c.id == card_id).values(_beside(section)))


def _beside(section: Card) -> dict[str, object]:
    shared = {name: getattr(section, name) for name in ("deck_id", "position", "section", "place", "path")}
    return shared | {"passage_id": section.id, "retired_at": None}


def retire(conn: Connection, card_ids: Sequence[str], now: datetime) -> None:
    """Take cards out of use, keeping their history."""
    for some in batches(card_ids):
        conn.execute(cards.update().where(cards.c.id.in_(some)).values(retired_at=now))


def quotes(conn: Connection, card_ids: Sequence[str]) -> dict[str, str]:
    """The words of the notes that each written card came from. Ask only about cards that may be seen."""
    asked = (select(evidence).where(evidence.c.card_id.in_(some)) for some in batches(card_ids))
    return {card_id: " ".join(sentences) for query in asked for card_id, sentences in conn.execute(query)}


def quote(conn: Connection, card_id: str) -> str:
    """The words of the notes that one written card came from, or nothing."""
    return quotes(conn, [card_id]).get(card_id, "")


def counts(conn: Connection, deck_ids: Sequence[str]) -> dict[str, int]:
    """How many written cards each deck has in use."""
    query = select(cards.c.deck_id, func.count()).where(_WRITTEN, cards.c.retired_at.is_(None))
    asked = (query.where(cards.c.deck_id.in_(some)).group_by(cards.c.deck_id) for some in batches(deck_ids))
    return {deck_id: number for one in asked for deck_id, number in conn.execute(one)}


def options(conn: Connection, card_id: str, digest: str) -> tuple[str, ...] | None:
    """A card's wrong options, or None if none were tried for the sides with this digest."""
    own = (wrong_options.c.card_id == card_id, wrong_options.c.digest == digest)
    found: tuple[str, ...] | None = conn.scalar(select(wrong_options.c.options).where(*own))
    return found


def save_options(conn: Connection, card_id: str, digest: str, wrong: Sequence[str]) -> None:
    """Keep a card's wrong options."""
    upsert(conn, wrong_options, {"card_id": card_id, "digest": digest, "options": wrong})
