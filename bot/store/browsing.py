"""Queries for looking through cards: pages, searches and counts."""

import glob
import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import and_, bindparam, case, func, select
from sqlalchemy.engine import Connection

from bot.store.cards import Card, Fix, cards, columns, fixes
from bot.store.decks import VISIBLE, decks, viewer
from bot.store.learners import Learner, Role, learners

_LIVE = cards.c.retired_at.is_(None)
_FRONT = func.coalesce(fixes.c.front, cards.c.front)
_BACK = func.coalesce(fixes.c.back, cards.c.back)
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


def _holds(conn: Connection, text: Any, word: str) -> Any:
    """Whether a text holds a word, in any letter case."""
    sqlite = conn.dialect.name == "sqlite"
    if word.isascii():
        return (text if sqlite else func.lower(text)).contains(word.lower(), autoescape=True)
    # SQLite, and PostgreSQL in the C locale, fold the case of ASCII alone.
    plain = glob.escape if sqlite else re.escape
    pattern = "".join(f"[{char}{char.swapcase()[0]}]" if char.isalpha() else plain(char) for char in word)
    return text.op("GLOB", is_comparison=True)(f"*{pattern}*") if sqlite else text.regexp_match(pattern)


def page(conn: Connection, learner: Learner, wanted: Wanted, start: int, size: int) -> list[Card]:
    """Cards in their files' order; in a search, those that match by their front come first."""
    query = _CARDS.where(fixes.c.hidden.is_(True) if wanted.removed else fixes.c.hidden.isnot(True))
    if wanted.words:
        in_front = [_holds(conn, _FRONT, word) for word in wanted.words]
        anywhere = [
            front | _holds(conn, _BACK, word) for front, word in zip(in_front, wanted.words, strict=True)
        ]
        query = query.where(*anywhere).order_by(case((and_(*in_front), 0), else_=1))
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


def sizes(conn: Connection, learner: Learner) -> dict[str, tuple[int, int]]:
    """For each of the learner's decks, how many cards it has and how many of those they removed."""
    counted = select(cards.c.deck_id, func.count()).select_from(cards.join(decks)).where(VISIBLE, _LIVE)
    hidden = counted.join(fixes).where(fixes.c.learner_id == learner.id, fixes.c.hidden)
    total, removed = (
        dict(conn.execute(query.group_by(cards.c.deck_id), viewer(learner)).all())
        for query in (counted, hidden)
    )
    return {deck_id: (count, removed.get(deck_id, 0)) for deck_id, count in total.items()}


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
