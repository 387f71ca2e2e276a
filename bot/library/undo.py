"""Takes back a learner's last import."""

from sqlalchemy.engine import Connection

from bot.library import jobs
from bot.library.report import deck_names
from bot.ops.errors import VivaError
from bot.store import decks, imports, journal, scans
from bot.store.database import Database
from bot.store.journal import Step, last
from bot.store.schema import utcnow

__all__ = ["last", "undo"]


def undo(db: Database, learner_id: str, import_id: str | None = None) -> str:
    """Put the decks back as they were, and say so. With `import_id`, only if that import is the last.

    Reviews made since are kept, and count again if the cards come back.
    """
    with db.write() as conn:
        imports.take_turn(conn)
        latest = last(conn, learner_id)
        if not latest:
            raise VivaError("There is no import to undo.")
        if import_id not in (None, latest.id):
            raise VivaError(
                f"That is no longer your last import. The last was to {deck_names(latest.decks)}."
            )
        steps = journal.steps(conn, learner_id, latest.id)
        for step in steps:
            _revert(conn, step)
        journal.forget(conn, learner_id, latest.id)
        now = {deck.id: deck for deck in decks.editable_by(conn, learner_id)}
    touched = [now[deck_id] for deck_id in dict.fromkeys(step.deck_id for step in reversed(steps))]
    gone, back = ([deck.name for deck in touched if bool(deck.retired_at) is out] for out in (True, False))
    said = [f"removed {deck_names(gone)}"] if gone else []
    said += [f"put {deck_names(back)} back as before"] if back else []
    return f"Undid the last import: {', and '.join(said)}."


def _revert(conn: Connection, step: Step) -> None:
    now, fields = utcnow(), dict(step.deck)
    if not fields.pop("in_use"):
        fields["retired_at"] = now
    imports.update(conn, step.cards)
    imports.retire(conn, step.added, now)
    decks.touch(conn, step.deck_id, **fields)
    scans.drop(conn, step.deck_id)
    jobs.wanted(conn, step.deck_id)
