"""Connections and transactions, on SQLite or PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import create_engine, event, exc
from sqlalchemy.engine import Connection, Engine
from sqlalchemy.pool import QueuePool

from bot.ops.errors import StorageError
from bot.ops.settings import Settings

FILE_NAME = "viva.db"
LOCK_SECONDS = 15
_PROBE_SECONDS = 1.5
_LONG_SECONDS = 3600


class Database:
    """A pool of connections that any thread may use."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        # SQLite makes a second writer sleep and poll; a lock hands over at once.
        self._writer = threading.Lock()
        self._thread = threading.local()

    @classmethod
    def open(cls, settings: Settings) -> "Database":
        """Connect to the home's database, creating or upgrading its tables."""
        from bot.store.migrate import upgrade

        db = cls.connect(settings)
        if db.shared:
            from bot.store import postgres

            with db.read() as conn:
                postgres.check_sessions(conn)
        upgrade(db)
        return db

    @classmethod
    def connect(cls, settings: Settings) -> "Database":
        """Connect to the home's database as it is."""
        if not settings.database_url:
            return cls(_sqlite(settings.home))
        from bot.store import postgres

        return cls(postgres.engine_for(settings.database_url, LOCK_SECONDS))

    def is_up(self) -> bool:
        """Whether the database answers. It takes three seconds at most to find that a server hangs."""
        try:
            with self._waiting(_PROBE_SECONDS), self.read() as conn:
                conn.exec_driver_sql("SELECT 1 FROM learners LIMIT 1")
        except StorageError:
            return False
        return True

    def patiently(self) -> AbstractContextManager[None]:
        """Let this thread's statements take as long as those on a whole database may."""
        return self._waiting(_LONG_SECONDS)

    def _waiting(self, seconds: float) -> AbstractContextManager[None]:
        if not self.shared:
            return nullcontext()
        from bot.store import postgres

        return postgres.waiting(seconds)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection for queries."""
        if held := getattr(self._thread, "conn", None):
            with self._explained():
                yield held
        else:
            with self._explained(), self.engine.connect() as conn:
                yield conn

    @contextmanager
    def hold(self) -> Iterator[Connection]:
        """Keep one connection for all that this thread reads and writes in the block."""
        with self.read() as conn:
            self._thread.conn = conn
            try:
                yield conn
            finally:
                self._thread.conn = None

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction, durable once the block ends. Keep it short, and never nest it."""
        with self.read() as conn, self._writing():
            conn.rollback()  # A held connection's reads have begun a transaction of their own.
            with conn.begin():
                if not self.shared:
                    conn.exec_driver_sql("BEGIN IMMEDIATE")
                yield conn

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """A connection outside any transaction, while the process's other writers to SQLite wait."""
        with self.read() as conn, self._writing():
            conn.rollback()
            yield conn

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self.shared:
            yield
            return
        if not self._writer.acquire(timeout=LOCK_SECONDS):
            raise StorageError("The database cannot be used: database is locked")
        try:
            yield
        finally:
            self._writer.release()

    def close(self) -> None:
        """Close every connection."""
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except exc.TimeoutError as error:
            raise StorageError("The database cannot be used: every connection is taken") from error
        except exc.DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            if self.shared:
                place = f"{self.engine.url.host or 'local'}:{self.engine.url.port or 5432}"
                raise StorageError("The database cannot be used just now.", f"{place}: {cause}") from error
            raise StorageError(f"The database cannot be used: {cause}") from error


def _sqlite(home: Path) -> Engine:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (home / FILE_NAME).exists():
            (home / FILE_NAME).touch(mode=0o600)
    except OSError as error:
        raise StorageError(
            f"Cannot keep data in {home}: {error.strerror}. Set VIVA_HOME to another folder."
        ) from error
    engine = create_engine(
        f"sqlite:///{home / FILE_NAME}",
        future=True,
        hide_parameters=True,
        poolclass=QueuePool,
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        connect_args={"check_same_thread": False, "timeout": LOCK_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "cache_size=-16000"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
