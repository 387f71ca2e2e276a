"""Queries for looking through cards: pages, searches and counts."""

import glob
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import LargeBinary, and_, bindparam, case, cast, func, select
from sqlalchemy.engine import Connection

from bot.store.cards import Card, Fix, Origin, cards, columns, fixes
from bot.store.decks import VISIBLE, decks, viewer
from bot.store.learners import Learner, Role, learners

_MARKS = {"'": "’‘ʼ", '"': "“”„", "-": "‐‑–—"}
# Latin, Greek and Cyrillic, and the extended blocks of the first two.
_ALPHABETS = (range(0x41, 0x590), range(0x1E00, 0x2000))

_LIVE = cards.c.retired_at.is_(None)
_FRONT = func.coalesce(fixes.c.front, cards.c.front)
_BACK = func.coalesce(fixes.c.back, cards.c.back)
_WRITTEN = cards.c.origin == Origin.WRITTEN.value
_HIDDEN = func.coalesce(fixes.c.hidden, False)
# Unlike `cards.SEEN`, this includes the cards that the learner removed, so that they can be brought back.
_CARDS = (
    select(*columns(_FRONT, _BACK), func.coalesce(fixes.c.flagged, False))
    .select_from(cards.join(decks))
    .outerjoin(fixes, (fixes.c.card_id == cards.c.id) & (fixes.c.learner_id == bindparam("viewer")))
    .where(VISIBLE, _LIVE)
)


@dataclass(frozen=True)
class Wanted:
    """Which cards to list."""

    deck_id: str = ""
    words: tuple[str, ...] = ()
    removed: bool = False
    written: bool = False  # Only the writer's cards.


@dataclass(frozen=True)
class Size:
    """What a deck holds for one learner."""

    cards: int = 0  # Those that can be asked.
    written: int = 0  # Of those, the writer's.
    sections: int = 0
    removed: int = 0


@cache
def _spellings() -> dict[str, str]:
    """For each plain letter or mark, all that stand for it: in any case, with any accent, or curly."""
    found = {plain: plain + others for plain, others in _MARKS.items()}
    for char in map(chr, chain(*_ALPHABETS)):
        if char.isalpha():
            found[_plain(char)] = found.get(_plain(char), "") + char
    return found


def _plain(char: str) -> str:
    mark = next((plain for plain, others in _MARKS.items() if char in others), None)
    is_letter = char.isalpha() and any(ord(char) in letters for letters in _ALPHABETS)
    return mark or (unicodedata.normalize("NFD", char.lower())[0] if is_letter else char)


def _holds(conn: Connection, text: Any, word: str) -> Any:
    """Whether a text holds a word, whatever the case, accents and style of apostrophe of either."""
    sqlite = conn.dialect.name == "sqlite"
    plain = "".join(map(_plain, unicodedata.normalize("NFC", word)))
    escape = glob.escape if sqlite else re.escape
    pattern = "".join(f"[{_spellings()[char]}]" if char in _spellings() else escape(char) for char in plain)
    loosely = text.op("GLOB", is_comparison=True)(f"*{pattern}*") if sqlite else text.regexp_match(pattern)
    # The pattern is slow, and only text outside ASCII needs it.
    size = func.length(cast(text, LargeBinary)) if sqlite else func.octet_length(text)
    simply = (text if sqlite else func.lower(text)).contains(plain, autoescape=True)
    return simply | ((size > func.length(text)) & loosely)


def page(conn: Connection, learner: Learner, wanted: Wanted, start: int, size: int) -> list[Card]:
    """Cards in their files' order; in a search, those that match by their front come first."""
    query = _CARDS.where(fixes.c.hidden.is_(True) if wanted.removed else fixes.c.hidden.isnot(True))
    if wanted.words:
        in_front = [_holds(conn, _FRONT, word) for word in wanted.words]
        anywhere = [
            front | _holds(conn, _BACK, word) for front, word in zip(in_front, wanted.words, strict=True)
        ]
        query = query.where(*anywhere).order_by(case((and_(*in_front), 0), else_=1))
    if wanted.written:
        query = query.where(_WRITTEN)
    if wanted.deck_id:
        query = query.where(cards.c.deck_id == wanted.deck_id)
    query = query.order_by(cards.c.deck_id, cards.c.position).offset(start).limit(size)
    return [Card(*row) for row in conn.execute(query, viewer(learner))]


def one(conn: Connection, learner: Learner, card_id: str) -> tuple[Card, Fix] | None:
    """A card of the learner's decks, even one that they removed, with what they changed."""
    query = _CARDS.add_columns(fixes.c.front, fixes.c.back, _HIDDEN).where(cards.c.id == card_id)
    if not (row := conn.execute(query, viewer(learner)).first()):
        return None
    *fields, front, back, hidden = row
    card = Card(*fields)
    return card, Fix(front, back, card.flagged, hidden)


def sizes(conn: Connection, learner: Learner) -> dict[str, Size]:
    """The size of each of the learner's decks."""
    kinds = (~_HIDDEN & cards.c.askable, ~_HIDDEN & _WRITTEN, ~_HIDDEN & ~cards.c.askable, _HIDDEN)
    query = _CARDS.with_only_columns(cards.c.deck_id, *(func.count(case((kind, 1))) for kind in kinds))
    rows = conn.execute(query.group_by(cards.c.deck_id), viewer(learner))
    return {deck_id: Size(*counts) for deck_id, *counts in rows}


def stored_by(conn: Connection, learner_id: str, replacing: str) -> tuple[int, int]:
    """The cards and characters that a learner keeps, retired ones too, apart from a file being replaced."""
    replaced = (decks.c.source == replacing) & _LIVE & decks.c.retired_at.is_(None)
    characters = func.coalesce(func.sum(func.length(cards.c.front) + func.length(cards.c.back)), 0)
    query = select(func.count(), characters).select_from(cards.join(decks))
    return tuple(conn.execute(query.where(decks.c.learner_id == learner_id, ~replaced)).one())


def fixed_by(conn: Connection, learner_id: str) -> int:
    """How many characters a learner's fixes hold."""
    length = func.length(func.coalesce(fixes.c.front, "")) + func.length(func.coalesce(fixes.c.back, ""))
    return conn.scalar(select(func.coalesce(func.sum(length), 0)).where(fixes.c.learner_id == learner_id))


def stored_by_guests(conn: Connection) -> int:
    """How many cards all anonymous learners keep."""
    query = select(func.count()).select_from(cards.join(decks).join(learners))
    return conn.scalar(query.where(learners.c.role == Role.GUEST.value))
