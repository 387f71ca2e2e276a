"""How workers that share PostgreSQL take turns and wake one another.

A SQLite home has one server, so there a lock is the process's own and nothing is announced.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import exc, text
from sqlalchemy.engine import Connection

from bot.store.database import Database

_LOCK = text("SELECT pg_advisory_lock(hashtextextended(:name, 0))")
_UNLOCK = text("SELECT pg_advisory_unlock(hashtextextended(:name, 0))")
_TRY_LOCK = text("SELECT pg_try_advisory_lock(hashtextextended(:name, 0))")

# Threads of one process wait here, without holding a connection. A lock lasts as long as someone wants it.
_local: WeakValueDictionary[tuple[Database, str], Any] = WeakValueDictionary()
_registry = threading.Lock()


@contextmanager
def lock(db: Database, name: str) -> Iterator[None]:
    """Wait for a named lock and hold it.

    The block's reads and writes share the lock's connection, so a worker that loses the lock cannot commit.
    """
    with _registry:
        local = _local.setdefault((db, name), threading.Lock())
    with local, db.hold() as conn:
        if db.shared:
            conn.execute(_LOCK, {"name": name})
        try:
            yield
        finally:
            if db.shared:
                _release(conn, name)


@contextmanager
def try_lock(db: Database, name: str) -> Iterator[bool]:
    """Hold a named lock if it is free, and yield whether it was."""
    if not db.shared:
        yield True
        return
    with db.read() as conn:
        taken = bool(conn.scalar(_TRY_LOCK, {"name": name}))
        conn.rollback()  # It may be held for days, which a transaction must not be.
        try:
            yield taken
        finally:
            if taken:
                _release(conn, name)


def _release(conn: Connection, name: str) -> None:
    # A lost connection has let go already, and must not undo the work done under the lock.
    if conn.invalidated:
        return
    with suppress(exc.DBAPIError):
        conn.rollback()
        conn.execute(_UNLOCK, {"name": name})


def announce(conn: Connection, topic: str) -> None:
    """Wake every worker that listens on a topic, once this transaction commits."""
    if conn.dialect.name == "postgresql":
        conn.execute(text("SELECT pg_notify(:topic, '')"), {"topic": topic})


async def listen(db: Database, topic: str, timeout: float) -> AsyncIterator[None]:
    """Yield at once, and then on each announcement or after `timeout` seconds without one."""
    import psycopg2

    while not db.shared:
        yield
        await asyncio.sleep(timeout)
    loop, woken = asyncio.get_running_loop(), asyncio.Event()
    while True:
        with suppress(psycopg2.Error), ExitStack() as stack:
            link = await asyncio.to_thread(_listener, db, topic)
            stack.callback(link.close)
            loop.add_reader(link.fileno(), woken.set)
            stack.callback(loop.remove_reader, link.fileno())
            while True:
                link.poll()
                link.notifies.clear()
                woken.clear()
                yield
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(woken.wait(), timeout)
        await asyncio.sleep(min(timeout, 1))


def _listener(db: Database, topic: str) -> Any:
    import psycopg2.sql

    from bot.store import postgres

    link = postgres.connect(db.engine)
    link.autocommit = True
    link.cursor().execute(psycopg2.sql.SQL("LISTEN {}").format(psycopg2.sql.Identifier(topic)))
    return link
