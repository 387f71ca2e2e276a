"""Anki's review log, reduced to the reviews that Anki's own FSRS counts."""

import json
import sqlite3
from datetime import datetime, timezone
from itertools import groupby

from bot.notes.reading import PastReview

_LEARNING, _RELEARNING, _FILTERED, _MANUAL = 0, 2, 3, 4
_LOG = "SELECT cid, id, ease, type, factor FROM revlog WHERE id BETWEEN 0 AND ? ORDER BY cid, id"


def by_card(db: sqlite3.Connection, tables: set[str]) -> dict[int, tuple[PastReview, ...]]:
    """Each card's reviews, oldest first."""
    has_three_buttons = _scheduler(db, tables) < 2
    log = db.execute(_LOG, [datetime.now(timezone.utc).timestamp() * 1000])
    found = {}
    for card_id, rows in groupby(log, key=lambda row: row["cid"]):
        found[card_id] = tuple(
            PastReview(
                datetime.fromtimestamp(row["id"] / 1000, timezone.utc),
                # The first scheduler had no Hard while learning, so its 2 is Good and its 3 is Easy.
                row["ease"]
                + (has_three_buttons and row["type"] in (_LEARNING, _RELEARNING) and row["ease"] in (2, 3)),
            )
            for row in _counted(list(rows))
        )
    return found


def _counted(rows: list[sqlite3.Row]) -> list[sqlite3.Row]:
    """The graded reviews since the card was last reset or last began to be learnt, previews aside."""
    kept: list[sqlite3.Row] = []
    for row in reversed(rows):
        if row["type"] == _FILTERED and not row["factor"]:
            continue
        is_before_learning = kept and kept[-1]["type"] == _LEARNING and row["type"] != _LEARNING
        if is_before_learning or (row["type"] == _MANUAL and not row["factor"]):
            break
        if 1 <= row["ease"] <= 4 and row["type"] < _MANUAL:
            kept.append(row)
    return kept[::-1]


def _scheduler(db: sqlite3.Connection, tables: set[str]) -> int:
    if "config" in tables:
        row = db.execute("SELECT val FROM config WHERE key = 'schedVer'").fetchone()
        return int(row[0]) if row else 1
    collection = dict(db.execute("SELECT * FROM col").fetchone() or {}) if "col" in tables else {}
    return int(json.loads(collection["conf"]).get("schedVer", 1)) if collection.get("conf") else 2
