"""Pictures and sounds. Each is stored once, and is seen by whoever sees a deck that holds it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import (
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    String,
    Table,
    bindparam,
    exists,
    func,
    select,
)
from sqlalchemy.engine import Connection

from bot.store.decks import VISIBLE, decks, viewer
from bot.store.learners import Learner, Role, learners
from bot.store.scans import scans
from bot.store.schema import batches, metadata, upsert

media = Table(
    "media",
    metadata,
    Column("digest", String, primary_key=True),  # SHA-256 of the data.
    Column("type", String, nullable=False),
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

deck_media = Table(
    "deck_media",
    metadata,
    Column("deck_id", String, ForeignKey("decks.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", String, ForeignKey("media.digest"), primary_key=True, index=True),
)


class Content(Protocol):
    """A picture or a sound, from a file or from here."""

    @property
    def type(self) -> str: ...
    @property
    def data(self) -> bytes: ...


@dataclass(frozen=True)
class Media:
    """A stored picture or sound."""

    type: str  # Such as image/png.
    data: bytes


_HELD = deck_media.c.digest == media.c.digest
_SEEN = select(media.c.type, media.c.data).where(
    media.c.digest == bindparam("digest"), exists().select_from(deck_media.join(decks)).where(_HELD, VISIBLE)
)


def get(conn: Connection, learner: Learner, digest: str) -> Media | None:
    """A picture or sound, if the learner may see it."""
    row = conn.execute(_SEEN, {**viewer(learner), "digest": digest}).first()
    return Media(row.type, bytes(row.data)) if row else None


def held(conn: Connection, deck_id: str) -> set[str]:
    """The digests that a deck holds."""
    return set(conn.scalars(select(deck_media.c.digest).where(deck_media.c.deck_id == deck_id)))


def add(conn: Connection, deck_id: str, by_digest: Mapping[str, Content]) -> None:
    """Let a deck hold these."""
    for digest, item in by_digest.items():
        if not conn.scalar(select(media.c.digest).where(media.c.digest == digest)):
            row = {"digest": digest, "type": item.type, "size": len(item.data), "data": item.data}
            conn.execute(media.insert(), row)
    upsert(conn, deck_media, *({"deck_id": deck_id, "digest": digest} for digest in by_digest))


def release(conn: Connection, deck_id: str, digests: Collection[str]) -> None:
    """Let a deck hold these no more."""
    for some in batches(list(digests)):
        conn.execute(
            deck_media.delete().where(deck_media.c.deck_id == deck_id, deck_media.c.digest.in_(some))
        )
    if digests:
        drop_unheld(conn)


def drop_unheld(conn: Connection) -> None:
    """Delete what no deck holds."""
    conn.execute(media.delete().where(~exists().where(_HELD)))


def stored_by(conn: Connection, learner_id: str) -> int:
    """The bytes of media and of unread scans in a learner's own decks, removed ones included."""
    return _bytes(conn, decks.c.learner_id == learner_id)


def stored_by_guests(conn: Connection) -> int:
    """The bytes that all guests' decks hold."""
    return _bytes(
        conn, decks.c.learner_id.in_(select(learners.c.id).where(learners.c.role == Role.GUEST.value))
    )


def _bytes(conn: Connection, which_decks: Any) -> int:
    digests = select(deck_media.c.digest).join(decks).where(which_decks)
    held = select(func.sum(media.c.size)).where(media.c.digest.in_(digests))
    unread = select(func.sum(func.length(scans.c.data))).select_from(scans.join(decks)).where(which_decks)
    return sum(int(conn.scalar(query) or 0) for query in (held, unread))
