"""Works out which deck a file is, and how that deck must change to match it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path, PurePath

from sqlalchemy.engine import Connection

from bot.library import matching
from bot.notes.reading import Entry
from bot.store import decks, imports
from bot.store.decks import Deck
from bot.store.imports import StoredCard
from bot.store.schema import new_id

NO_PATH = "-"  # The origin of an upload or of standard input.


@dataclass(frozen=True)
class Source:
    """Where a file came from."""

    name: str
    origin: str = NO_PATH  # Its full path, if it has one.
    learner_id: str | None = None  # Who uploaded it.
    title: str = ""  # A name for its deck, in place of the file's.


@dataclass
class Changes:
    """The rows to write, and the fronts to report."""

    ids: list[str] = field(default_factory=list)  # One for each entry.
    inserts: list[StoredCard] = field(default_factory=list)
    updates: list[StoredCard] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)


def find_deck(conn: Connection, source: Source, entries: Sequence[Entry]) -> Deck | None:
    """The deck that this file made before: the one from its path, or else the one that has its cards."""
    own = [
        deck
        for deck in decks.every(conn, retired=True)
        if deck.learner_id == source.learner_id and deck.origin
    ]
    if source.origin != NO_PATH and (same := [deck for deck in own if deck.origin == source.origin]):
        return same[-1]
    best, best_share = None, 0.0
    for deck in own:
        same_name = deck.source == source.name
        still_there = deck.origin != NO_PATH and Path(deck.origin).exists() and deck.retired_at is None
        if still_there and not same_name:
            continue
        old = [card for card in imports.stored(conn, deck.id) if card.retired_at is None]
        # Under another name, or beside the original, a part of a deck is a deck of its own.
        size = (min if same_name and not still_there else max)(len(old), len(entries))
        if 2 * min(len(old), len(entries)) < size:
            continue
        share = matching.shared(old, entries) / max(size, 1)
        if share >= 0.5 and share + same_name > best_share:
            best, best_share = deck, share + same_name
    return best


def free_name(conn: Connection, source: Source, *, own_id: str | None = None) -> str:
    """A name for a file's deck that none of the decks beside it has."""
    taken = {
        deck.name.casefold()
        for deck in decks.every(conn)
        if deck.learner_id in (None, source.learner_id) and deck.id != own_id
    }
    stem = source.title or PurePath(source.name).stem.strip() or "notes"
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def changes(old: Sequence[StoredCard], entries: Sequence[Entry], now: datetime) -> Changes:
    """What turns a deck's cards into these entries. A card that the file has lost is only retired."""
    pairs = matching.match(old, entries)
    result = Changes()
    for position, e in enumerate(entries):
        before = old[pairs[position]] if position in pairs else None
        card = StoredCard(
            before.id if before else new_id(),
            position,
            e.front,
            e.back,
            e.section,
            e.place,
            e.hint,
            e.askable,
            e.foreign_id,
            None,
            e.path,
            e.options,
            e.front_media,
            e.back_media,
        )
        result.ids.append(card.id)
        if before is None:
            result.inserts.append(card)
        elif card != before:
            result.updates.append(card)
            if before.retired_at:
                result.returned.append(card.front)
            elif (card.front, card.back, card.hint) != (before.front, before.back, before.hint):
                result.changed.append(card.front)
    kept = set(pairs.values())
    for index, card in enumerate(old):
        if index not in kept and card.retired_at is None:
            result.updates.append(card._replace(retired_at=now))
            result.removed.append(card.front)
    return result
