"""Takes jobs from the queue and does them. Any number of workers may share a database."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.library import scans, survey, writing
from bot.library.jobs import ORDERED, QUESTIONS, SURVEY, wanted
from bot.ops.errors import StorageError
from bot.store import jobs
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.schema import utcnow
from bot.writer import options
from bot.writer.model import Model

GiveWay = Callable[[], None]  # Returns once no learner is waiting for a reply.


@dataclass(frozen=True)
class Writing:
    """A kind of job that needs the language model, which does several at a time."""

    run: Callable[[Database, Sequence[Job], Model, GiveWay], None]
    batch: int


# A job is done when its function returns. One that must happen just once finishes it in its own transaction.
PLAIN: dict[str, Callable[[Database, Job], None]] = {SURVEY: survey.survey, scans.KIND: scans.run}
WRITING = {
    QUESTIONS: Writing(writing.write_cards, 16),
    ORDERED: Writing(writing.write_cards, 16),
    options.KIND: Writing(writing.write_options, 16),
}


def catch_up(db: Database) -> None:
    """Queue the decks that were imported before there was a queue."""
    with db.read() as conn:
        missed = jobs.decks_without(conn, SURVEY)
    for deck_id in missed:
        with db.write() as conn:
            wanted(conn, deck_id)


def do_plain(db: Database, kinds: Collection[str] = PLAIN.keys()) -> bool:
    """Do the next job that needs no language model, and say whether there was one."""
    if not (first := _next(db, kinds)):
        return False
    with _claiming(db, first, 1) as claimed:
        for job in claimed:
            PLAIN[job.kind](db, job)
    return True


def do_writing(db: Database, model: Model, give_way: GiveWay = lambda: None) -> bool:
    """Do the next batch of the writer's jobs, fetching the model first, and say whether there was one."""
    if not (first := _next(db, WRITING)):
        return False
    model.prepare()
    with _claiming(db, first, WRITING[first.kind].batch) as claimed:
        if claimed:
            WRITING[first.kind].run(db, claimed, model, give_way)
    return True


def _next(db: Database, kinds: Collection[str]) -> Job | None:
    with db.read() as conn:
        return jobs.first_free(conn, list(kinds), utcnow())


@contextmanager
def _claiming(db: Database, first: Job, limit: int) -> Iterator[list[Job]]:
    with db.write() as conn:
        claimed = jobs.claim(conn, first, limit, utcnow())
    over = threading.Event()
    threading.Thread(target=_renew, args=(db, claimed, over), name="lease", daemon=True).start()
    try:
        yield claimed
    except Exception:
        with db.write() as conn:
            jobs.postpone(conn, claimed, utcnow())
        raise
    except KeyboardInterrupt:
        with db.write() as conn:
            jobs.release(conn, claimed)
        raise
    else:
        with db.write() as conn:
            for job in claimed:
                jobs.finish(conn, job)
    finally:
        over.set()


def _renew(db: Database, claimed: Sequence[Job], over: threading.Event) -> None:
    while not over.wait(jobs.LEASE.total_seconds() / 3):
        with suppress(StorageError), db.write() as conn:  # At worst another worker does the job instead.
            jobs.renew(conn, claimed, utcnow())
