"""Puts decks in courses."""

from sqlalchemy.engine import Connection

from bot.ops.errors import VivaError
from bot.store import decks
from bot.store.learners import Learner

LONGEST_NAME = 80
_EVERY_COURSE = "all"  # As in `/course all`.


def put(conn: Connection, learner: Learner, deck_id: str, course: str) -> str:
    """Put a deck in a course, or in none, and return the course's name as it is kept."""
    deck = next((deck for deck in decks.visible(conn, learner) if deck.id == deck_id), None)
    if not deck:
        raise VivaError("You have no such deck.")
    if not decks.may_edit(learner, deck):
        raise VivaError(f"“{deck.name}” is shared, so only this Viva's owner can change its course.")
    name = spelled(conn, learner, course)
    decks.touch(conn, deck_id, course=name)
    return name


def spelled(conn: Connection, learner: Learner, course: str) -> str:
    """A course's name on one line, in the capitals that the learner's other decks give it."""
    name = tidied(course)
    if not is_name(name):
        raise VivaError(f"A course needs a name of at most {LONGEST_NAME} characters, other than “all”.")
    known = decks.courses(conn, learner)
    return next((other for other in known if other.casefold() == name.casefold()), name)


def tidied(course: str) -> str:
    """A name on one line, with nothing unprintable."""
    return "".join(filter(str.isprintable, " ".join(course.split())))


def is_name(course: str) -> bool:
    """Whether a course can be called this."""
    return len(course) <= LONGEST_NAME and course.casefold() != _EVERY_COURSE
