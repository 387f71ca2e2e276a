"""The decks and courses that a learner studies."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy.engine import Connection

from bot.explain.names import best_named, deck_named
from bot.store.decks import Deck, course_of
from bot.turn.desk import Desk

__all__ = ["best_named", "by_course", "courses_named", "deck_named", "shelf"]


def shelf(conn: Connection, desk: Desk) -> list[Deck]:
    """The learner's decks, those likeliest to be wanted first: their own, then the newest."""
    newest_first = reversed(desk.decks(conn))
    return sorted(newest_first, key=lambda deck: deck.learner_id is None)


def by_course(among: Sequence[Deck]) -> dict[str, list[Deck]]:
    """Some decks under their courses' names."""
    courses = defaultdict(list)
    for deck in among:
        courses[course_of(deck)].append(deck)
    return dict(courses)


def courses_named(among: Sequence[Deck], words: str) -> list[str]:
    """The courses that some words may name: by any part of their own name, or else of one of their decks'."""
    decks = best_named([deck.name for deck in among], words)
    of_decks = dict.fromkeys(course_of(deck) for deck in among if deck.name in decks)
    return best_named(list(by_course(among)), words) or list(of_decks)
