"""Fixes that hide a later edit of the file, and the learner's choice between the two."""

from dataclasses import dataclass

from sqlalchemy import case, or_, select
from sqlalchemy.engine import Connection

from bot.store.cards import SEEN, cards, fixes
from bot.store.decks import viewer
from bot.store.learners import Learner


@dataclass(frozen=True)
class Conflict:
    """A card as the learner fixed it, and as its file has had it since."""

    card_id: str
    deck: str
    front: str
    back: str
    file_front: str
    file_back: str


# A side that was not fixed is NULL, and so differs from nothing.
_HIDES = {
    side: (fixes.c[side] != cards.c[side]) & (fixes.c[f"replaced_{side}"] != cards.c[side])
    for side in ("front", "back")
}
_CONFLICTS = (
    SEEN.add_columns(cards.c.front.label("file_front"), cards.c.back.label("file_back"))
    .where(or_(*_HIDES.values()))
    .order_by(cards.c.deck_id, cards.c.position)
)


def conflicts(conn: Connection, learner: Learner, deck_id: str | None = None) -> list[Conflict]:
    """The learner's fixes that hide an edit which they have not yet ruled on."""
    query = _CONFLICTS.where(cards.c.deck_id == deck_id) if deck_id else _CONFLICTS
    return [Conflict(row[0], *row[2:5], *row[-2:]) for row in conn.execute(query, viewer(learner))]


def settle(conn: Connection, learner_id: str, card_id: str, *, keep: bool) -> None:
    """Keep a fix in spite of the file's edit, or else take the file's text for each side that it edited."""
    values = {}
    for side, hides in _HIDES.items():
        this = select(cards.c[side]).where(cards.c.id == card_id)
        values[f"replaced_{side}"] = this.scalar_subquery()
        if not keep:
            values[side] = case((this.where(hides).exists(), None), else_=fixes.c[side])
    conn.execute(
        fixes.update().where(fixes.c.learner_id == learner_id, fixes.c.card_id == card_id).values(values)
    )
