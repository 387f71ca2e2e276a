"""Where a learner stands with the cards that they can be asked: due, unseen, weak."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from random import Random

import numpy as np
from sqlalchemy import bindparam, exists, select
from sqlalchemy.engine import Connection

from bot.store import memory
from bot.store.cards import fixes
from bot.store.memory import DRILL, Layout
from bot.store.reviews import SCHEDULE_COLUMNS, Schedule, reviews, schedules
from bot.store.schema import Moment, batches

__all__ = ["DRILL", "SPANS", "Standing", "least", "schedules_of", "studied_between"]

_MANY = 300  # The places of more cards than this, such as a topic's, are remembered.
_SET_ASIDE = select(fixes.c.card_id).where(
    fixes.c.learner_id == bindparam("learner"), fixes.c.flagged | fixes.c.hidden
)
_SOME = select(schedules.c.card_id, *SCHEDULE_COLUMNS).where(
    schedules.c.learner_id == bindparam("learner"), schedules.c.card_id.in_(bindparam("ids", expanding=True))
)
SPANS = 16  # Looked at in one query.
_BOUNDS = [bindparam(f"bound{number}", type_=Moment) for number in range(SPANS + 1)]
_STUDIED = select(
    *(
        exists().where(
            reviews.c.learner_id == bindparam("learner"), reviews.c.at >= start, reviews.c.at < end
        )
        for end, start in pairwise(_BOUNDS)
    )
)


class Standing:
    """One learner and some decks that they may see. Its arrays have an entry for each card, in order."""

    def __init__(
        self, conn: Connection, learner_id: str, deck_ids: Sequence[str], *, drills: bool = True
    ) -> None:
        self.deck_ids = deck_ids
        parts = memory.of_decks(conn, learner_id, deck_ids, drills=drills)
        self._layouts = tuple(part.layout for part in parts)
        self._starts = np.cumsum([0, *(len(layout.ids) for layout in self._layouts)])
        filled = [part.columns for part in parts if part.layout.ids] or [np.zeros((4, 0))]
        self.due, self.reviewed, self.stability, self.misses = (
            filled[0] if len(filled) == 1 else np.hstack(filled)
        )
        self._in_use = np.ones(len(self.due), bool)
        self._in_use[self.places(conn.scalars(_SET_ASIDE, {"learner": learner_id}).all())] = False
        self._of_decks = self._starts[-2] if drills else self._starts[-1]

    @cached_property
    def seen(self) -> np.ndarray:
        """Which cards have a schedule and are in use."""
        return (self.stability > 0) & self._in_use

    @cached_property
    def fresh(self) -> np.ndarray:
        """Which cards are in use and were never reviewed."""
        return (self._in_use & ~self.seen)[: self._of_decks]

    def places(self, ids: Sequence[str]) -> np.ndarray:
        """Where those of some cards that are here stand in the arrays."""
        if len(ids) > _MANY:
            return _places_of_many(self._layouts, tuple(ids))
        return _places(self._layouts, ids)

    def ids(self, places: Sequence[int] | np.ndarray) -> list[str]:
        """The cards at some places."""
        parts = np.searchsorted(self._starts, places, "right") - 1
        return [
            self._layouts[at].ids[place - self._starts[at]] for at, place in zip(parts, places, strict=True)
        ]

    def weakest(self, now: datetime, limit: int, *, due_by: datetime | None = None) -> list[str]:
        """Reviewed cards, likeliest forgotten first."""
        places = np.flatnonzero(self.seen & (self.due < due_by.timestamp()) if due_by else self.seen)
        # Recall falls as elapsed time over stability rises, whatever the curve's parameters.
        holding = (self.reviewed[places] - now.timestamp() - 1) / self.stability[places]
        return self.ids(places[least(holding, limit)])

    def unseen(self, limit: int) -> list[str]:
        """Cards never reviewed, in the order of the decks and of their files."""
        return self.ids(np.flatnonzero(self.fresh)[:limit])

    def sample(self, limit: int, random: Random) -> list[str]:
        """Cards drawn at random."""
        places = np.flatnonzero(self._in_use[: self._of_decks])
        return self.ids(places[random.sample(range(len(places)), min(limit, len(places)))])

    def count_due(self, until: datetime) -> int:
        """How many cards fall due before an instant."""
        return int(np.count_nonzero(self.seen & (self.due < until.timestamp())))

    def count_unseen(self) -> int:
        """How many cards were never reviewed."""
        return int(np.count_nonzero(self.fresh))

    def count_askable(self) -> int:
        """How many cards there are to learn."""
        return int(np.count_nonzero(self._in_use[: self._of_decks]))


def studied_between(conn: Connection, learner_id: str, bounds: Sequence[datetime]) -> Sequence[bool]:
    """Whether a learner studied in each of `SPANS` spans of time, whose bounds are given latest first."""
    values = {bound.key: moment for bound, moment in zip(_BOUNDS, bounds, strict=True)}
    return conn.execute(_STUDIED, {"learner": learner_id, **values}).one()


def schedules_of(conn: Connection, learner_id: str, ids: Sequence[str]) -> dict[str, Schedule]:
    """The schedules of those of some cards that have one."""
    rows = (row for some in batches(ids) for row in conn.execute(_SOME, {"learner": learner_id, "ids": some}))
    return {row[0]: Schedule(*row[1:]) for row in rows if row.stability}


def least(values: np.ndarray, limit: int) -> np.ndarray:
    """The places of the smallest values, smallest first, without sorting the rest."""
    some = np.sort(np.argpartition(values, limit)[:limit]) if limit < len(values) else np.arange(len(values))
    return some[np.argsort(values[some], kind="stable")]


def _places(layouts: tuple[Layout, ...], ids: Sequence[str]) -> np.ndarray:
    found, start = [], 0
    for layout in layouts:
        found += [start + layout.places[card_id] for card_id in layout.places.keys() & ids] if ids else []
        start += len(layout.ids)
    return np.array(sorted(found), int)


_places_of_many = lru_cache(maxsize=128)(_places)
