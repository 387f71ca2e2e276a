"""Keeps the indexes of the decks in use, within a bound, and makes new ones without holding up a turn."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import structlog

from bot.explain.index import vectors
from bot.explain.index.deck import Index
from bot.store import cards as card_store
from bot.store import decks as deck_store
from bot.store.database import Database
from bot.store.decks import Deck

BUDGET = 96 << 20  # Bytes of learners' own indexes that are kept. The least recently used go first.
LARGE = 2_000_000  # Characters of a deck whose index a turn does not wait for.
_AT_ONCE = 6000  # Characters that are embedded before an index is first used. More are left for later.
_PATIENCE = 45  # Seconds that a turn waits at the very most, as when a model has still to load.
_IN_USE = 30  # Seconds for which an index is safe from eviction, so that two large ones cannot take turns.

log = structlog.get_logger()


@dataclass
class _Entry:
    """A deck's index, which is that of an earlier revision or none until the new one is made."""

    revision: int
    shared: bool
    awaited: bool  # Turns wait for it however large it is.
    index: Index | None = None
    used: float = 0.0
    settled: threading.Event = field(default_factory=threading.Event)  # There is no more point in waiting.


_entries: OrderedDict[tuple[Database, str], _Entry] = OrderedDict()
_lock = threading.Lock()
_embedding = threading.Lock()  # Long jobs take turns, which leaves processor time for conversations.


def index_of(db: Database, deck: Deck) -> Index | None:
    """A deck's index. While a large deck's is being made, the last revision's, or else None."""
    entry = begin(db, deck)
    entry.settled.wait(_PATIENCE)
    return entry.index


def begin(db: Database, deck: Deck, *, awaited: bool = False) -> _Entry:
    """Start to make a deck's index, unless that of this revision is there or under way."""
    with _lock:
        entry = _entries.get((db, deck.id))
        if entry is None or entry.revision < deck.revision:
            entry = _Entry(deck.revision, deck.learner_id is None, awaited, entry.index if entry else None)
            _entries[db, deck.id] = entry
            threading.Thread(target=_make, args=(db, deck.id, entry), name="index", daemon=False).start()
        _entries.move_to_end((db, deck.id))
        entry.used = time.monotonic()
    return entry


def index_deck(db: Database, deck_id: str, progress: Callable[[int, int], None] | None = None) -> None:
    """Embed the cards of a deck that are new or changed, reporting how many are done, and of how many."""
    with db.read() as conn:
        cards = vectors.searched(card_store.in_deck(conn, deck_id))
    deep = vectors.is_deep(cards)
    todo, done = vectors.stale(db, cards, deep=deep), 0
    for size in vectors.refresh(db, todo, deep=deep):
        done += size
        if progress:
            progress(done, len(todo))
    if todo:
        # Any process that made its index while vectors were missing now makes it again.
        with db.write() as conn:
            deck_store.touch(conn, deck_id)


def _make(db: Database, deck_id: str, entry: _Entry) -> None:
    def publish() -> None:
        entry.index = Index(every, vectors.stored(db, deck_id, cards, deep=deep))
        entry.settled.set()
        _evict()

    try:
        with db.read() as conn:
            every = card_store.in_deck(conn, deck_id)
        cards = vectors.searched(every)
        if vectors.size(cards) > LARGE and not entry.awaited:
            entry.settled.set()
        deep = vectors.is_deep(cards)
        missing = vectors.stale(db, cards, deep=deep)
        # From the far end, so that this and an import that is still running meet in the middle.
        batches = vectors.refresh(db, missing[::-1], deep=deep)
        if vectors.size(missing) > _AT_ONCE:
            publish()
            if _catch_up(db, deck_id, entry, batches):
                publish()
        else:
            try:
                list(batches)
            finally:
                publish()
    except Exception as error:
        # Only the type: another error's message might hold a card's text.
        log.warning("index not made", deck=deck_id, error=type(error).__name__)
        entry.revision = -1  # The next turn tries again.
    finally:
        entry.settled.set()


def _catch_up(db: Database, deck_id: str, entry: _Entry, batches: Iterator[int]) -> bool:
    """Embed what an import has not, unless the deck changes or the program ends. True if it got through."""
    while threading.main_thread().is_alive() and _entries.get((db, deck_id)) is entry:
        with _embedding:
            if next(batches, None) is None:
                return True
    return False


def _evict() -> None:
    with _lock:
        sizes = {key: entry.index.size for key, entry in _entries.items() if entry.index and not entry.shared}
        excess = sum(sizes.values()) - BUDGET
        for key, size in sizes.items():
            if excess > 0 and time.monotonic() - _entries[key].used >= _IN_USE:
                excess -= size
                del _entries[key]
