"""Connections to PostgreSQL that give up on a server which does not answer.

No setting of the server's can do that, and a hung server's kernel still acknowledges every packet.
"""

import selectors
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg2
from psycopg2 import extensions
from sqlalchemy import create_engine, event, exc
from sqlalchemy.engine import Connection, Engine, make_url

from bot.ops.errors import StorageError

CONNECT_SECONDS = 4  # Also for the first answer on a connection that was idle.
_SPARE_SECONDS = 5  # For a statement, beyond its wait for a lock.
_SHAPE = "VIVA_DATABASE_URL must look like postgresql://user:password@host:5432/database"
_EVENTS = {extensions.POLL_READ: selectors.EVENT_READ, extensions.POLL_WRITE: selectors.EVENT_WRITE}

_thread = threading.local()


def engine_for(url: str, lock_seconds: float) -> Engine:
    """A pool of connections. The URL's options are libpq's, and win over Viva's."""
    scheme, _, rest = url.partition("://")
    if scheme.partition("+")[0] not in {"postgres", "postgresql"}:
        raise StorageError(f"{_SHAPE}.")
    try:  # Neither error is quoted: it may hold part of the password.
        parsed = make_url(f"postgresql://{rest}")
        connect_seconds = int(parsed.query.get("connect_timeout", CONNECT_SECONDS))
    except (ValueError, TypeError, exc.ArgumentError):
        raise StorageError(f"{_SHAPE}, with numbers for the port and any connect_timeout.") from None

    class Link(extensions.connection):
        patience = connect_seconds or None, lock_seconds + _SPARE_SECONDS

    extensions.set_wait_callback(_wait)
    engine = create_engine(
        parsed,
        future=True,
        hide_parameters=True,
        pool_size=16,
        max_overflow=24,
        pool_timeout=lock_seconds,
        pool_pre_ping=True,
        pool_use_lifo=True,
        connect_args={"connection_factory": Link},
    )
    engine.link_class = Link

    @event.listens_for(engine, "connect")
    def configure(link: Any, _: Any) -> None:
        # Not as an option at start-up, which PgBouncer refuses.
        with link, link.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, false) WHERE current_setting('lock_timeout') = '0'",
                [f"{lock_seconds}s"],
            )

    try:
        extensions.make_dsn(**_arguments(engine))
    except psycopg2.ProgrammingError as error:
        cause = str(error).strip().removeprefix("invalid dsn: ")
        raise StorageError(f"VIVA_DATABASE_URL has an {cause}.") from None
    return engine


def _arguments(engine: Engine) -> dict[str, Any]:
    return engine.dialect.create_connect_args(engine.url)[1]


def connect(engine: Engine) -> Any:
    """A connection outside the pool."""
    return psycopg2.connect(connection_factory=engine.link_class, **_arguments(engine))


def check_sessions(conn: Connection) -> None:
    """Refuse a pooler that passes a session around, since locks that belong to it would go astray."""
    first = _session(conn)
    if first == conn.connection.get_backend_pid():  # A pooler makes that number up, so there is none.
        return
    with conn.engine.connect() as other:
        if _session(other) == first or _session(conn) != first:
            raise StorageError(
                "The database is behind a pooler in transaction mode, and Viva needs whole sessions. "
                "Set pool_mode = session, or connect to PostgreSQL directly."
            )


def _session(conn: Connection) -> int:
    with conn.begin():
        return conn.exec_driver_sql("SELECT pg_backend_pid()").scalar()


@contextmanager
def waiting(seconds: float) -> Iterator[None]:
    """Let this thread wait so long for each answer, in place of the usual."""
    before, _thread.seconds = getattr(_thread, "seconds", None), seconds
    try:
        yield
    finally:
        _thread.seconds = before


def _wait(link: Any) -> None:
    """What psycopg2 calls in place of blocking. It closes the connection if this raises."""
    when_idle, when_working = getattr(link, "patience", (None, None))
    usual = when_working if link.status == extensions.STATUS_BEGIN else when_idle
    seconds = getattr(_thread, "seconds", None) or usual
    while (state := link.poll()) != extensions.POLL_OK:
        with selectors.DefaultSelector() as selector:
            selector.register(link.fileno(), _EVENTS[state])
            if not selector.select(seconds):
                raise psycopg2.OperationalError(f"the server did not answer within {seconds:g} seconds")
