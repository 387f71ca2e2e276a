"""The decks that a learner studies."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz
from sqlalchemy.engine import Connection

from bot.store.decks import Deck
from bot.turn.desk import Desk

_FILLER = re.compile(r"\b(?:the|my|deck|notes|file|cards)\b|\.\w{2,4}$")


def shelf(conn: Connection, desk: Desk) -> list[Deck]:
    """The learner's decks, those likeliest to be wanted first: their own, then the newest."""
    newest_first = reversed(desk.decks(conn))
    return sorted(newest_first, key=lambda deck: deck.learner_id is None)


def deck_named(among: Sequence[Deck], words: str) -> Deck | None:
    """The deck that some words name, by its id, its name or its file."""
    wanted = _plain(words)
    for deck in reversed(among):
        if words == f"deck:{deck.id}":
            return deck
        if wanted and max(fuzz.ratio(wanted, _plain(name)) for name in (deck.name, deck.source)) >= 90:
            return deck
    return None


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _FILLER.sub(" ", name.casefold())))
