"""What a home needs after an upgrade, a restore or a crash. With nothing to do, it costs two queries."""

from bot.store import scrubbing
from bot.store.database import Database
from bot.study import scheduling


def after_upgrade(db: Database) -> None:
    """Compute again the schedules of an earlier release, and clear away what was deleted."""
    scheduling.catch_up(db)
    scrubbing.scrub(db)
