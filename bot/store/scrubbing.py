"""Makes deleted rows vanish from a SQLite file and its log.

Deleting zeroes a row, but older copies of it stay in the log, and in the unused parts of pages that were
split. Only rewriting the file clears those. A mark in the file's header says that this is owed.
"""

import threading
import time
from weakref import WeakKeyDictionary

import structlog
from sqlalchemy.engine import Connection

from bot.ops.errors import StorageError
from bot.ops.logs import describe
from bot.store.database import Database

_QUICK_SECONDS = 1  # A rewrite holds up every turn. After one that took longer,
_REST = 20  # the next waits this many times as long.
_RETRY_SECONDS = 60

_resting: WeakKeyDictionary[Database, threading.Timer] = WeakKeyDictionary()


def owe(conn: Connection) -> None:
    """Mark the file, in the transaction that deletes, so that a crash only puts the scrubbing off."""
    if conn.dialect.name == "sqlite":
        conn.exec_driver_sql("PRAGMA user_version = 1")


def scrub(db: Database) -> None:
    """Rewrite the file if that is owed, and empty its log. What cannot be done now is done later."""
    if db.shared:
        return
    try:
        with db.read() as conn:
            if not conn.exec_driver_sql("PRAGMA user_version").scalar():
                return
        with db.alone() as conn:
            began, may_rewrite = time.monotonic(), db not in _resting
            if may_rewrite:
                conn.exec_driver_sql("VACUUM")
            is_blocked = not _empty_log(conn)
            if may_rewrite and not is_blocked:
                conn.exec_driver_sql("PRAGMA user_version = 0")
            if is_blocked:  # By a long reader, such as a backup.
                _rest(db, _RETRY_SECONDS)
            elif (took := time.monotonic() - began) > _QUICK_SECONDS:
                _rest(db, _REST * took)
    except StorageError as error:
        structlog.get_logger().error("deleted rows are not yet scrubbed from the file", **describe(error))
        _rest(db, _RETRY_SECONDS)


def _empty_log(conn: Connection) -> bool:
    """Writers wait while this waits for readers, so it does not wait long."""
    usual = conn.exec_driver_sql("PRAGMA busy_timeout").scalar()
    conn.exec_driver_sql(f"PRAGMA busy_timeout = {_QUICK_SECONDS * 1000}")
    try:
        return not conn.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        conn.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")


def _rest(db: Database, seconds: float) -> None:
    def resume() -> None:
        del _resting[db]
        scrub(db)

    timer = threading.Timer(seconds, resume)
    timer.daemon = True
    if _resting.setdefault(db, timer) is timer:
        timer.start()
