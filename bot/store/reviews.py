"""The append-only log of reviews, and the schedules that follow from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone

from sqlalchemy import (
    Column,
    Float,
    Index,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    exists,
    func,
    select,
    text,
)
from sqlalchemy.engine import Connection

from bot.store.learners import learners
from bot.store.schema import Moment, batches, learner_column, metadata, new_id, upsert

# Verdicts of entries that rate nothing.
TAUGHT = "taught"  # A lesson showed the card.
WITHDRAWN = "withdrawn"  # The entry that it replaces was taken back.

_UNRATED = text("rating = 0")

# `card_id` is no foreign key: a drill is reviewed like a card without being one.
reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    learner_column(nullable=False),
    Column("card_id", String, nullable=False),
    Column("at", Moment, nullable=False),
    Column("verdict", String, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("answer", Text, nullable=False),
    Column("replaces", String),
    Index(None, "learner_id", "card_id", "at"),
    Index(None, "learner_id", "at", "replaces"),
    Index("ix_reviews_unrated", "learner_id", sqlite_where=_UNRATED, postgresql_where=_UNRATED),
)

schedules = Table(
    "schedules",
    metadata,
    learner_column(primary_key=True),
    Column("card_id", String, primary_key=True),
    Column("due", Moment, nullable=False),
    Column("last_review", Moment, nullable=False),
    Column("stability", Float, nullable=False),
    Column("difficulty", Float, nullable=False),
    Column("misses", Integer, nullable=False),
    # Rises with a learner's every change, so that a copy in memory can catch up. 0 is to be computed again.
    Column("stamp", Integer, nullable=False, server_default="0"),
    Index(None, "learner_id", "due"),
    Index(None, "learner_id", "stamp"),
)


@dataclass(frozen=True)
class Review:
    """One verdict on one card. A correction is a further entry that replaces it."""

    card_id: str
    at: datetime
    verdict: str
    rating: int  # FSRS's: 1 again, 2 hard, 3 good, 4 easy. 0 is none.
    answer: str = ""
    replaces: str | None = None
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Schedule:
    """How well a learner knows a card, and when it comes back."""

    due: datetime
    last_review: datetime
    stability: float
    difficulty: float
    misses: int = 0  # Failures since it was last recalled on a later day.


_NEVER = datetime(9000, 1, 1, tzinfo=timezone.utc)
# Stands in for a schedule whose reviews were all withdrawn, so that its going has a stamp.
UNSEEN = Schedule(_NEVER, _NEVER, stability=0, difficulty=0)


SCHEDULE_COLUMNS = [schedules.c[name] for name in Schedule.__dataclass_fields__]
_MINE = reviews.c.learner_id == bindparam("learner")
_LOG = select(*(reviews.c[name] for name in Review.__dataclass_fields__)).where(_MINE).order_by(reviews.c.at)
_CARD_LOG = _LOG.where(reviews.c.card_id == bindparam("card"))
_CARDS_LOG = (
    _LOG.where(reviews.c.card_id.in_(bindparam("cards", expanding=True)))
    .order_by(None)
    .order_by(reviews.c.card_id, reviews.c.at)
)
# An entry that rates nothing is either no review or takes one back. Both counts are read from an index.
_COUNT = select(
    select(func.count()).where(_MINE, reviews.c.replaces.is_(None)).scalar_subquery()
    - select(func.count()).where(_MINE, _UNRATED).scalar_subquery()
)
_STAMP = select(func.max(schedules.c.stamp)).where(schedules.c.learner_id == bindparam("learner"))
_SCHEDULE = select(*SCHEDULE_COLUMNS).where(
    schedules.c.learner_id == bindparam("learner"), schedules.c.card_id == bindparam("card")
)


def append(conn: Connection, learner_id: str, entries: Iterable[Review]) -> None:
    """Add entries to the log."""
    if rows := [{"learner_id": learner_id, **vars(entry)} for entry in entries]:
        conn.execute(reviews.insert(), rows)


def log(conn: Connection, learner_id: str, card_id: str | None = None) -> list[Review]:
    """A learner's entries, corrections included, oldest first."""
    rows = conn.execute(_CARD_LOG if card_id else _LOG, {"learner": learner_id, "card": card_id})
    return [Review(*row) for row in rows]


def log_of(conn: Connection, learner_id: str, card_ids: Sequence[str]) -> list[Review]:
    """A learner's entries for some cards, each card's oldest first."""
    rows = (conn.execute(_CARDS_LOG, {"learner": learner_id, "cards": some}) for some in batches(card_ids))
    return [Review(*row) for some in rows for row in some]


def standing(entries: list[Review]) -> list[Review]:
    """The ratings that no correction replaces."""
    replaced = {entry.replaces for entry in entries}
    return [entry for entry in entries if entry.rating and entry.id not in replaced]


def count(conn: Connection, learner_id: str) -> int:
    """How many reviews a learner has; one that was corrected counts once."""
    return conn.scalar(_COUNT, {"learner": learner_id})


def schedule(conn: Connection, learner_id: str, card_id: str) -> Schedule | None:
    """A card's schedule, once it has been reviewed."""
    row = conn.execute(_SCHEDULE, {"learner": learner_id, "card": card_id}).first()
    return Schedule(*row) if row and row.stability else None


def set_schedules(conn: Connection, learner_id: str, by_card: Mapping[str, Schedule]) -> None:
    """Store schedules."""
    about = {"learner_id": learner_id, "stamp": (conn.scalar(_STAMP, {"learner": learner_id}) or 0) + 1}
    upsert(
        conn, schedules, *({**about, "card_id": card_id, **vars(each)} for card_id, each in by_card.items())
    )


def outdated(conn: Connection, limit: int) -> list[tuple[str, list[str]]]:
    """Learners with schedules that an earlier rule made, each with up to `limit` of those cards."""
    old = schedules.c.stamp == 0
    behind = conn.scalars(
        select(learners.c.id).where(exists().where(old, schedules.c.learner_id == learners.c.id))
    )
    cards = select(schedules.c.card_id).where(old).limit(limit)
    return [(each, conn.scalars(cards.where(schedules.c.learner_id == each)).all()) for each in behind.all()]
