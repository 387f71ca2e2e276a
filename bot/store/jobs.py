"""The queue of background work. A job is leased to one worker, and is free again if that worker dies."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum
from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, String, Table, Text, func, or_, select
from sqlalchemy.engine import Connection

from bot.store.cards import cards
from bot.store.decks import decks
from bot.store.schema import Moment, batches, metadata, new_id, upsert

LEASE = timedelta(seconds=20)
_FIRST_DELAY = timedelta(seconds=30)
_DOUBLINGS = 7


class State(str, Enum):
    """Where a job stands."""

    WAITING = "waiting"
    DONE = "done"
    OUTDATED = "outdated"  # Done, for a text that its deck no longer has.
    REFUSED = "refused"  # Past a quota.


jobs = Table(
    "jobs",
    metadata,
    Column("deck_id", String, ForeignKey("decks.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("detail", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("state", String, nullable=False),
    Column("priority", BigInteger, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("holder", String, nullable=False),
    Column("held_until", Moment),
    Index(None, "state", "kind"),
)


@dataclass(frozen=True)
class Job:
    """One piece of work on a deck."""

    deck_id: str
    kind: str
    key: str = ""  # Tells it from the deck's other jobs of its kind.
    position: int = 0  # Of the card that it concerns. Earlier ones go first.
    detail: str = ""  # Whatever else its kind needs to know.
    size: int = 0  # In words, for a quota.
    state: str = State.WAITING.value
    priority: int = 0  # Higher ones go first.
    failures: int = 0
    holder: str = ""  # The claim that has it.


_COLUMNS = [jobs.c[name] for name in Job.__dataclass_fields__]
_WAITING = jobs.c.state == State.WAITING.value
_OPEN = select(*_COLUMNS).join(decks).where(_WAITING, decks.c.retired_at.is_(None))


def add(conn: Connection, *new: Job) -> None:
    """Queue jobs. One that was queued before starts afresh, and whoever holds it loses it."""
    upsert(conn, jobs, *({**vars(job), "holder": "", "held_until": None} for job in new))


def remove(conn: Connection, deck_id: str, kind: str, keys: Sequence[str]) -> None:
    """Forget jobs."""
    for some in batches(keys):
        conn.execute(
            jobs.delete().where(jobs.c.deck_id == deck_id, jobs.c.kind == kind, jobs.c.key.in_(some))
        )


def of_deck(conn: Connection, deck_id: str, kind: str) -> list[Job]:
    """A deck's jobs of one kind, in any state."""
    query = select(*_COLUMNS).where(jobs.c.deck_id == deck_id, jobs.c.kind == kind)
    return [Job(*row) for row in conn.execute(query)]


def waiting(conn: Connection, kinds: Collection[str]) -> bool:
    """Whether any job of these kinds is not done yet."""
    return conn.execute(_OPEN.where(jobs.c.kind.in_(kinds)).limit(1)).first() is not None


def first_free(conn: Connection, kinds: Collection[str], now: datetime) -> Job | None:
    """The job of these kinds that is next in turn."""
    row = conn.execute(_free(now).where(jobs.c.kind.in_(kinds)).limit(1)).first()
    return Job(*row) if row else None


def claim(conn: Connection, like: Job, limit: int, now: datetime) -> list[Job]:
    """Lease the next free jobs of one job's deck and kind."""
    query = _free(now).where(jobs.c.deck_id == like.deck_id, jobs.c.kind == like.kind).limit(limit)
    holder = new_id()
    rows = conn.execute(query.with_for_update(skip_locked=True, of=jobs))
    claimed = [replace(Job(*row), holder=holder) for row in rows]
    for job in claimed:
        conn.execute(jobs.update().where(*_is(job)).values(holder=holder, held_until=now + LEASE))
    return claimed


def renew(conn: Connection, claimed: Iterable[Job], now: datetime) -> None:
    """Extend a lease."""
    for job in claimed:
        _set_held(conn, job, held_until=now + LEASE)


def finish(conn: Connection, job: Job) -> bool:
    """Mark a claimed job as done, and say whether it was still this claim's to finish."""
    return _set_held(conn, job, state=State.DONE.value, holder="", held_until=None)


def release(conn: Connection, claimed: Iterable[Job]) -> None:
    """Give jobs back undone."""
    for job in claimed:
        _set_held(conn, job, holder="", held_until=None)


def postpone(conn: Connection, claimed: Iterable[Job], now: datetime) -> None:
    """Give back jobs that failed. Each waits twice as long as the last time, up to an hour or so."""
    for job in claimed:
        delay = _FIRST_DELAY * 2 ** min(job.failures, _DOUBLINGS)
        _set_held(conn, job, holder="", held_until=now + delay, failures=job.failures + 1)


def retry_now(conn: Connection) -> None:
    """End the wait of every job that was postponed."""
    conn.execute(jobs.update().where(_WAITING, jobs.c.holder == "").values(held_until=None))


def hurry(conn: Connection, card_ids: Sequence[str], now: datetime) -> None:
    """Put the jobs under these cards' headings first, and the rest of their decks next."""
    named = select(cards.c.deck_id, cards.c.section).where(cards.c.id.in_(card_ids)).distinct()
    topics = conn.execute(named).all()
    for deck_id in {deck_id for deck_id, _ in topics}:
        own = jobs.update().where(_WAITING, jobs.c.deck_id == deck_id)
        conn.execute(own.where(jobs.c.priority == 0).values(priority=1))
        headings = [heading for of, heading in topics if of == deck_id]
        under = select(cards.c.position).where(cards.c.deck_id == deck_id, cards.c.section.in_(headings))
        conn.execute(own.where(jobs.c.position.in_(under)).values(priority=urgency(now)))


def urgency(now: datetime) -> int:
    """The priority that puts a job ahead of all that were asked for earlier."""
    return int(now.timestamp() * 1000)


def counts(conn: Connection, deck_ids: Sequence[str]) -> dict[tuple[str, str, str], int]:
    """How many jobs there are by deck, kind and state."""
    by = (jobs.c.deck_id, jobs.c.kind, jobs.c.state)
    query = select(*by, func.count()).group_by(*by)
    rows = (row for some in batches(deck_ids) for row in conn.execute(query.where(jobs.c.deck_id.in_(some))))
    return {(deck_id, kind, state): number for deck_id, kind, state, number in rows}


def spent(conn: Connection, learner_id: str) -> int:
    """The size of all the work that a learner's own decks have had or been promised."""
    query = select(func.coalesce(func.sum(jobs.c.size), 0)).select_from(jobs.join(decks))
    return int(
        conn.scalar(query.where(decks.c.learner_id == learner_id, jobs.c.state != State.REFUSED.value))
    )


def decks_without(conn: Connection, kind: str) -> list[str]:
    """The decks in use that have never had a job of a kind."""
    had = select(jobs.c.deck_id).where(jobs.c.kind == kind)
    return list(conn.scalars(select(decks.c.id).where(decks.c.retired_at.is_(None), decks.c.id.notin_(had))))


def _free(now: datetime) -> Any:
    is_free = or_(jobs.c.held_until.is_(None), jobs.c.held_until <= now)
    return _OPEN.where(is_free).order_by(jobs.c.priority.desc(), jobs.c.position, jobs.c.key)


def _is(job: Job) -> tuple[Any, ...]:
    return jobs.c.deck_id == job.deck_id, jobs.c.kind == job.kind, jobs.c.key == job.key


def _set_held(conn: Connection, job: Job, **values: Any) -> bool:
    change = jobs.update().where(*_is(job), jobs.c.holder == job.holder).values(**values)
    return bool(conn.execute(change).rowcount)
