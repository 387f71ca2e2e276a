"""What each recent import overwrote, so that it can be undone."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Column, ForeignKey, String, Table, func, select
from sqlalchemy.engine import Connection

from bot.store.decks import decks
from bot.store.imports import StoredCard
from bot.store.schema import Moment, learner_column, metadata, new_id

KEPT_IMPORTS = 10  # For each learner.

journal = Table(
    "import_journal",
    metadata,
    Column("id", String, primary_key=True),
    Column("import_id", String, nullable=False),  # Shared by the files of one command.
    learner_column(nullable=False, index=True),
    Column("deck_id", String, ForeignKey("decks.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("at", Moment, nullable=False),
    Column("deck", JSON, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("added", JSON, nullable=False),
)


@dataclass(frozen=True)
class Step:
    """How one deck was before one file."""

    deck_id: str
    deck: dict[str, Any]  # The fields that changed. `in_use` is False if it was new or removed.
    cards: list[StoredCard]  # Those that changed.
    added: list[str]  # The ids of those that were not there.


@dataclass(frozen=True)
class Undoable:
    """An import that can be undone."""

    id: str
    decks: tuple[str, ...]  # Their names.
    at: datetime


def record(conn: Connection, learner_id: str, import_id: str, step: Step, now: datetime) -> None:
    """Add a step to an import, and forget the learner's oldest imports."""
    rows = [
        card._asdict() | {"retired_at": card.retired_at and card.retired_at.isoformat()}
        for card in step.cards
    ]
    about = {"id": new_id(), "import_id": import_id, "learner_id": learner_id, "at": now}
    conn.execute(journal.insert(), about | vars(step) | {"cards": rows})
    for old in conn.scalars(_latest(learner_id).offset(KEPT_IMPORTS)).all():
        forget(conn, learner_id, old)


def _latest(learner_id: str) -> Any:
    mine = select(journal.c.import_id).where(journal.c.learner_id == learner_id)
    return mine.group_by(journal.c.import_id).order_by(func.max(journal.c.at).desc())


def _of(learner_id: str, import_id: str) -> Any:
    return (journal.c.learner_id == learner_id) & (journal.c.import_id == import_id)


def last(conn: Connection, learner_id: str) -> Undoable | None:
    """The learner's latest import that has not been undone."""
    if not (import_id := conn.scalar(_latest(learner_id).limit(1))):
        return None
    query = select(decks.c.name, journal.c.at).join(decks).where(_of(learner_id, import_id))
    names, times = zip(*conn.execute(query.order_by(journal.c.at)), strict=True)
    return Undoable(import_id, tuple(dict.fromkeys(names)), times[-1])


def steps(conn: Connection, learner_id: str, import_id: str) -> list[Step]:
    """An import's steps, last first."""
    rows = conn.execute(select(journal).where(_of(learner_id, import_id)).order_by(journal.c.at.desc()))
    return [Step(row.deck_id, row.deck, list(map(_card, row.cards)), row.added) for row in rows]


def media_of(conn: Connection, deck_id: str) -> set[str]:
    """The pictures and sounds that an undo would give back to a deck's cards."""
    recorded = conn.scalars(select(journal.c.cards).where(journal.c.deck_id == deck_id))
    return {digest for rows in recorded for row in rows for digest in row["front_media"] + row["back_media"]}


def forget(conn: Connection, learner_id: str, import_id: str) -> None:
    """Drop an import's steps."""
    conn.execute(journal.delete().where(_of(learner_id, import_id)))


def _card(row: dict[str, Any]) -> StoredCard:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in row.items()
    }
    fields["retired_at"] = row["retired_at"] and datetime.fromisoformat(row["retired_at"])
    return StoredCard(**fields)
