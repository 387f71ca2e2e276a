"""Works out which deck a file is."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath

from sqlalchemy.engine import Connection

from bot.library import matching
from bot.notes.reading import Entry
from bot.store import decks, imports
from bot.store.decks import Deck
from bot.store.imports import StoredCard
from bot.store.learners import OWNER_ID

NO_PATH = "-"  # The origin of an upload or of standard input.
LONGEST_NAME = 120
_EDITED = 0.5  # Under a deck's name, a file with this share of the smaller one's cards is that deck.
_RENAMED = 0.9  # Under another name it needs this share of the cards of each,
_GROWN = 0.75  # or this share of its own, if the deck's file has gone from its path.


@dataclass(frozen=True)
class Source:
    """Where a file came from."""

    name: str
    origin: str = NO_PATH  # Its full path, if it has one.
    learner_id: str | None = None  # Who uploaded it.
    title: str = ""  # A name for its deck, in place of the file's.
    named: bool = True  # False where nobody chose the name, which then tells nothing.

    @property
    def importer_id(self) -> str:
        """Who brings it in. At the command line, that is the owner."""
        return self.learner_id or OWNER_ID

    @property
    def has_path(self) -> bool:
        """Whether it is a file on this machine."""
        return self.origin not in (NO_PATH, decks.CHAT)


def editable(conn: Connection, source: Source) -> list[Deck]:
    """The decks that a file from this source could update, removed ones too, oldest first."""
    return decks.editable_by(conn, source.importer_id)


def find_deck(conn: Connection, source: Source, entries: Sequence[Entry]) -> Deck | None:
    """The deck that this file made before: by its path, by its name, or as plainly that deck renamed."""
    own = [deck for deck in editable(conn, source) if deck.origin not in ("", decks.CHAT)]
    if source.has_path:
        if same := [deck for deck in own if deck.origin == source.origin]:
            return max(reversed(same), key=lambda deck: deck.retired_at is None)
        own = [deck for deck in own if not _has_its_file(deck)]  # Two files on disk are two decks.
    own.reverse()  # The newest first, and the removed last.
    own.sort(key=lambda deck: deck.retired_at is not None)
    namesakes = [deck for deck in own if deck.source.casefold() == source.name.casefold()]
    by_name = [deck for deck in namesakes if _goes_by_name(deck, source)]
    if len(namesakes) == 1 and by_name:
        return by_name[0]
    shares = [(matching.edited_share(_live(conn, deck), entries), deck) for deck in namesakes]
    share, best = max(shares, key=lambda pair: pair[0], default=(0, None))
    if share >= _EDITED:
        return best
    if by_name:
        return by_name[0]
    others = (deck for deck in own if deck not in namesakes and (source.has_path or not _has_its_file(deck)))
    return next((deck for deck in others if _is_renamed(conn, deck, entries)), None)


def _has_its_file(deck: Deck) -> bool:
    """Unlike `Path.exists`, this is quick, and takes a folder that may not be read for one that is gone."""
    return deck.origin != NO_PATH and deck.retired_at is None and os.path.exists(deck.origin)  # noqa: PTH110


def _goes_by_name(deck: Deck, source: Source) -> bool:
    """Whether both came the same way, and with nothing but a name to know them by."""
    same_way = (deck.origin, deck.learner_id) == (source.origin, source.learner_id)
    return same_way and source.named and deck.retired_at is None


def _is_renamed(conn: Connection, deck: Deck, entries: Sequence[Entry]) -> bool:
    size = imports.size(conn, deck.id)
    needed = max(_RENAMED * size, (_RENAMED if deck.origin == NO_PATH else _GROWN) * len(entries))
    return min(size, len(entries)) >= needed > 0 and matching.shared(_live(conn, deck), entries) >= needed


def _live(conn: Connection, deck: Deck) -> list[StoredCard]:
    return [card for card in imports.stored(conn, deck.id) if card.retired_at is None]


def exported_from(conn: Connection, candidates: Sequence[Deck], entries: Sequence[Entry]) -> Deck | None:
    """The deck that these cards of an export came from, or that an earlier import of them made."""
    ids = [entry.foreign_id for entry in entries if entry.foreign_id]
    held = imports.holders(conn, [deck.id for deck in candidates], ids)
    best = max(candidates, key=lambda deck: (held[deck.id], deck.retired_at is None), default=None)
    return best if best and 2 * held[best.id] >= len(ids) > 0 else None


def free_name(conn: Connection, source: Source, *, own_id: str | None = None) -> str:
    """A name for a file's deck that none of the decks beside it has."""
    taken = {name.casefold() for name in decks.names(conn, source.importer_id, but=own_id)}
    stem = source.title or PurePath(source.name).stem.strip() or "notes"
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
