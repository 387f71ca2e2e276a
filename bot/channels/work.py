"""The background work on a deck, as channels show it."""

from collections.abc import Sequence

from sqlalchemy.engine import Connection

from bot.library import jobs, scans

Progress = scans.Progress | jobs.Progress


def progress(conn: Connection, deck_ids: Sequence[str]) -> dict[str, Progress]:
    """For each deck that has any: the reading of its scan while that lasts, then the writing of questions."""
    reading = {deck_id: scans.progress(conn, deck_id) for deck_id in deck_ids}
    unread = {deck_id: scan for deck_id, scan in reading.items() if scan and not scan.finished}
    return {**jobs.progress(conn, deck_ids), **unread}
