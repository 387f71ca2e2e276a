"""Copies everything from one database to another: for backups, restores and the move to PostgreSQL.

A backup is a SQLite file whatever the database, so it can be restored to either.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timezone
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from sqlalchemy import Integer, Table, func, select
from sqlalchemy.engine import Connection

from bot.ops.errors import StorageError, VivaError
from bot.ops.settings import Settings
from bot.store import scrubbing
from bot.store.database import FILE_NAME, Database
from bot.store.decks import decks
from bot.store.learners import learners
from bot.store.media import media
from bot.store.migrate import all_tables
from bot.store.scans import scans
from bot.store.schema import utcnow

_EPOCH = datetime(2025, 1, 1, tzinfo=timezone.utc)
_BATCH = 2_000
_FILES_BATCH = 4  # Of rows that hold a whole file.
_NO_DAMAGE = ("is locked", "unable to open", "readonly", "disk is full")
_SQLITE = b"SQLite format 3\0"


def save(db: Database, path: Path) -> None:
    """Write the database as it stands at one instant to a new file. Learners may go on studying."""
    with db.read() as source, db.patiently():
        _begin_snapshot(source)
        _save(source, path)


def restore(db: Database, path: Path, replaced: Path | None) -> None:
    """Replace everything with a backup, in one transaction, after saving what is there to `replaced`."""
    with _opened(path) as backup, backup.read() as source, db.write() as target, db.patiently():
        _lock(target)
        scrubbing.owe(target)
        if replaced:
            _save(target, replaced)
        newest = target.scalar(select(func.max(decks.c.revision))) or 0
        for table in reversed(all_tables().sorted_tables):
            target.execute(table.delete())
        _copy(source, target)
        # A running server knows its copy of a deck by the revision, so none may be used twice.
        # The clock covers a deck that an earlier restore took away.
        clock = int((utcnow() - _EPOCH).total_seconds())
        target.execute(decks.update().values(revision=max(newest + 1, clock)))


def is_damaged(file: Path) -> bool:
    """Whether a SQLite file fails its own check. The file is only read."""
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as conn:
            return conn.execute("PRAGMA integrity_check").fetchone() != ("ok",)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if any(cause in str(error) for cause in _NO_DAMAGE):
            raise StorageError(f"The database cannot be used: {error}") from error
        return True


def restore_over_damage(settings: Settings, path: Path, aside: Path) -> None:
    """Move a home's damaged file and its log to `aside`, once the backup is ready to take their place."""
    try:
        with TemporaryDirectory(dir=settings.home, prefix=".viva-") as folder:
            with closing(Database.open(Settings(Path(folder)))) as fresh:
                restore(fresh, path, None)
            aside.parent.mkdir(mode=0o700, exist_ok=True)
            for suffix in ("-shm", "-wal", ""):
                if (part := settings.home / f"{FILE_NAME}{suffix}").exists():
                    part.replace(f"{aside}{suffix}")
            Path(folder, FILE_NAME).replace(settings.home / FILE_NAME)
    except OSError as error:
        raise VivaError(f"Cannot write in {settings.home}: {error.strerror}.") from error


def move(source_db: Database, target_db: Database) -> None:
    """Copy one database into another that holds nothing yet, leaving the first as it is."""
    with source_db.read() as source, target_db.write() as target, target_db.patiently():
        _begin_snapshot(source)
        _lock(target)
        # Any command creates the owner, so that row alone does not count.
        used = (
            table
            for table in all_tables().sorted_tables
            if target.scalar(select(func.count()).select_from(table)) > (table is learners)
        )
        if table := next((table.name for table in used), None):
            raise VivaError(
                f"The PostgreSQL database already holds data (in {table}). "
                f"Give an empty one, or use `viva restore`."
            )
        target.execute(learners.delete())
        _copy(source, target)


def _begin_snapshot(conn: Connection) -> None:
    """Make later queries on this connection see one state, without holding up writers."""
    conn.exec_driver_sql(
        "BEGIN" if conn.dialect.name == "sqlite" else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    )


def _lock(conn: Connection) -> None:
    """Keep other workers from writing. A write transaction on SQLite already does."""
    if conn.dialect.name == "postgresql":
        names = ", ".join(map(conn.dialect.identifier_preparer.format_table, all_tables().sorted_tables))
        conn.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def _save(source: Connection, path: Path) -> None:
    if path.exists():
        raise VivaError(f"{path} already exists. Choose another name.")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Built beside its place and then renamed, so that a backup is either whole or absent.
        with TemporaryDirectory(dir=path.parent, prefix=".viva-") as folder:
            with closing(Database.open(Settings(Path(folder)))) as copy:
                with copy.write() as target:
                    _copy(source, target)
                with copy.read() as conn:
                    conn.exec_driver_sql(
                        "PRAGMA journal_mode=DELETE"
                    )  # One file, which opens on read-only media.
            Path(folder, FILE_NAME).replace(path)
    except OSError as error:
        raise VivaError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """A checked copy of a backup, with its tables brought up to date. The backup itself is only read."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, FILE_NAME)
        try:
            with path.open("rb") as file:
                if file.read(len(_SQLITE)) != _SQLITE:
                    raise VivaError(f"{path} is not a backup of Viva. Nothing was changed.")
            copyfile(path, copy)
            if (
                log := path.with_name(f"{path.name}-wal")
            ).exists():  # It is a home's own file, with recent writes beside it.
                copyfile(log, copy.with_name(f"{FILE_NAME}-wal"))
        except OSError as error:
            raise VivaError(f"Cannot read {path}: {error.strerror}.") from error
        _check(copy, path)
        with closing(Database.open(Settings(Path(folder)))) as backup:
            yield backup


def _check(copy: Path, name: Path) -> None:
    if is_damaged(copy):
        raise VivaError(f"{name} is damaged. Nothing was changed.")
    with closing(sqlite3.connect(copy)) as conn:
        tables = {table for (table,) in conn.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not {learners.name, decks.name} <= tables:
        raise VivaError(f"{name} is not a backup of Viva. Nothing was changed.")


def _copy(source: Connection, target: Connection) -> None:
    for table in all_tables().sorted_tables:
        size = _FILES_BATCH if table in (media, scans) else _BATCH
        rows = source.execute(select(table).execution_options(stream_results=True, max_row_buffer=size))
        for batch in rows.mappings().partitions(size):
            target.execute(table.insert(), [dict(row) for row in batch])
        if target.dialect.name == "postgresql":
            _advance_counters(target, table)


def _advance_counters(conn: Connection, table: Table) -> None:
    """PostgreSQL does not notice that copied rows have used up a serial column's numbers."""
    for column in table.primary_key:
        if isinstance(column.type, Integer):
            counter = func.pg_get_serial_sequence(table.name, column.name)
            conn.execute(select(func.setval(counter, func.max(column))))
