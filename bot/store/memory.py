"""Each learner's schedules for a deck, as arrays that are kept in memory and brought up to date on use.

A turn then costs the same on a deck of 50,000 cards as on one of 50. The database stays the truth: a deck's
revision and the schedules' stamps tell what has changed, whichever worker changed it.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from sqlalchemy import Float, bindparam, cast, extract, func, select
from sqlalchemy.engine import Connection, Engine

from bot.store.cards import cards
from bot.store.decks import decks
from bot.store.reviews import schedules

DRILL = "drill:"  # How the id of a drill begins. It is scheduled like a card, and belongs to no deck.
_MOST_ROWS = 600_000  # Kept in all, at about 40 bytes each.
_OVERHEAD = 40  # What an entry costs besides its rows, in rows.
_FEW = 2_000  # More changes than this are fetched deck by deck.

T = TypeVar("T")


def _seconds(moment: Any) -> Any:
    return cast(extract("epoch", moment), Float)


_MINE = schedules.c.learner_id == bindparam("learner")
_ROWS = select(
    schedules.c.card_id,
    _seconds(schedules.c.due),
    _seconds(schedules.c.last_review),
    schedules.c.stability,
    schedules.c.misses,
).where(_MINE)
_OF_DECK = _ROWS.join_from(cards, schedules, cards.c.id == schedules.c.card_id).where(
    cards.c.deck_id == bindparam("deck")
)
_OF_DRILLS = _ROWS.where(schedules.c.card_id.startswith(DRILL))
_CHANGED = _ROWS.where(schedules.c.stamp > bindparam("stamp")).limit(_FEW)
_STAMP = select(func.coalesce(func.max(schedules.c.stamp), 0)).where(_MINE)
_REVISIONS = select(decks.c.id, decks.c.revision).where(decks.c.id.in_(bindparam("decks", expanding=True)))
_ASKABLE = (
    select(cards.c.id)
    .where(cards.c.deck_id == bindparam("deck"), cards.c.askable, cards.c.retired_at.is_(None))
    .order_by(cards.c.position)
)


@dataclass(frozen=True, eq=False)
class Layout:
    """A deck's askable cards, in order."""

    ids: Sequence[str]

    @cached_property
    def places(self) -> dict[str, int]:
        """Where each card is."""
        return {card_id: place for place, card_id in enumerate(self.ids)}


@dataclass(frozen=True)
class Memory:
    """A column for each card: when it is due and was reviewed, in Unix time, its stability and its misses."""

    layout: Layout
    columns: np.ndarray  # A card that is unseen has no stability.
    stamp: int = 0

    def with_rows(self, rows: Iterable[Sequence[Any]], stamp: int) -> "Memory":
        """A copy with some schedules changed. Those of other decks are passed over."""
        places = self.layout.places
        own = [row for row in rows if row[0] in places]
        columns = self.columns.copy() if own else self.columns
        if own:
            columns[:, [places[row[0]] for row in own]] = np.array([row[1:] for row in own], float).T
        return replace(self, columns=columns, stamp=stamp)


def _blank(layout: Layout) -> Memory:
    return Memory(layout, np.zeros((4, len(layout.ids))))


class _Recent:
    """The values used last, up to a number of rows."""

    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, tuple[Any, Any, int]] = OrderedDict()
        self._rows = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable, version: Any) -> Any:
        with self._lock:
            if key not in self._values or self._values[key][0] != version:
                return None
            self._values.move_to_end(key)
            return self._values[key][1]

    def put(self, key: Hashable, version: Any, value: T, rows: int) -> T:
        with self._lock:
            self._rows += rows + _OVERHEAD - self._values.pop(key, (0, 0, 0))[2]
            self._values[key] = version, value, rows + _OVERHEAD
            while self._rows > _MOST_ROWS and len(self._values) > 1:
                self._rows -= self._values.popitem(last=False)[1][2]
        return value


_kept: WeakKeyDictionary[Engine, _Recent] = WeakKeyDictionary()


def of_decks(conn: Connection, learner_id: str, deck_ids: Sequence[str], *, drills: bool) -> list[Memory]:
    """A learner's memory of each deck, in the order asked, and last of the drills that they have done."""
    kept, about = _kept.setdefault(conn.engine, _Recent()), {"learner": learner_id}
    stamp = conn.scalar(_STAMP, about)
    revisions = dict(conn.execute(_REVISIONS, {"decks": list(deck_ids)}).all()) if deck_ids else {}
    changes: dict[int, list[Any]] = {}

    def current(name: str, version: Any, load: Callable[[], Memory]) -> Memory:
        memory = kept.get((learner_id, name), version)
        if memory and memory.stamp == stamp:
            return memory
        if memory and memory.stamp not in changes:
            changes[memory.stamp] = conn.execute(_CHANGED, {**about, "stamp": memory.stamp}).all()
        rows = changes[memory.stamp] if memory else []
        grown = name == DRILL and any(row[0].startswith(DRILL) for row in rows)
        memory = memory.with_rows(rows, stamp) if 0 < len(rows) < _FEW and not grown else load()
        return kept.put((learner_id, name), version, memory, len(memory.layout.ids))

    def of_deck(deck_id: str) -> Memory:
        if not (layout := kept.get(deck_id, revisions[deck_id])):
            ids = conn.scalars(_ASKABLE, {"deck": deck_id}).all()
            layout = kept.put(deck_id, revisions[deck_id], Layout(ids), 4 * len(ids))
        return _blank(layout).with_rows(conn.execute(_OF_DECK, {**about, "deck": deck_id}), stamp)

    def of_drills() -> Memory:
        rows = conn.execute(_OF_DRILLS, about).all()
        return _blank(Layout([row[0] for row in rows])).with_rows(rows, stamp)

    found = [current(each, revisions[each], partial(of_deck, each)) for each in deck_ids if each in revisions]
    # A restore raises every deck's revision, and may take stamps back.
    return [*found, current(DRILL, max(revisions.values(), default=0), of_drills)] if drills else found
