"""Joins the learners that one person is on different channels."""

import secrets as chance
from datetime import datetime, timedelta

from sqlalchemy.engine import Connection

from bot.library.identity import Source, free_name
from bot.ops.errors import VivaError
from bot.store import belongings, decks, learners, secrets
from bot.store.learners import Learner, Role
from bot.study import scheduling
from bot.turn import conversations

CODE_DIGITS = 8
CODE_MINUTES = 10
_LIFETIME = timedelta(minutes=CODE_MINUTES)
_CODE, _WRONG_TRY = "link", "wrong link code"
_TRIES = 5
_TRIES_IN_ALL = 200  # Guests are free to make, so a limit for each is not enough.


class TooManyTriesError(VivaError):
    """Link codes are being guessed."""


def new_code() -> str:
    """A code that can be typed or said."""
    return f"{chance.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def keep_code(conn: Connection, learner_id: str, code: str, now: datetime) -> None:
    """Make `code` the learner's one live code."""
    secrets.prune(conn, now)
    secrets.remove_all(conn, _CODE, learner_id)
    secrets.add(conn, _CODE, code, learner_id, now + _LIFETIME)


def digits_of(text: str) -> str:
    """The code in an utterance, however it is spaced."""
    return "".join(filter(str.isdigit, text))


def holder_of(conn: Connection, learner_id: str, code: str, now: datetime) -> str | None:
    """The id of the learner who was given a code, for a learner who has tries left."""
    tries, all_tries = secrets.count(conn, _WRONG_TRY, now, learner_id), secrets.count(conn, _WRONG_TRY, now)
    if tries >= _TRIES or all_tries >= _TRIES_IN_ALL:
        raise TooManyTriesError(f"Too many wrong codes. Try again in {CODE_MINUTES} minutes.")
    return secrets.holder(conn, _CODE, code, now)


def redeem(conn: Connection, learner_id: str, code: str, now: datetime) -> Learner | None:
    """Join a learner with the one who was given the code, and return who they now are."""
    code = digits_of(code)
    other_id = holder_of(conn, learner_id, code, now)
    if not other_id or not secrets.remove(conn, _CODE, code):
        secrets.add(conn, _WRONG_TRY, chance.token_hex(), learner_id, now + _LIFETIME)
        return None
    return join(conn, learner_id, other_id)


def join(conn: Connection, learner_id: str, other_id: str) -> Learner | None:
    """Make two learners one, with the progress of both, and return that one."""
    one, other = learners.get(conn, learner_id), learners.get(conn, other_id)
    if not one or not other or one == other:
        return one
    # The one who is let further in survives; between equals, the other.
    giver, taker = sorted((one, other), key=lambda learner: list(Role).index(learner.role))
    conversations.join(conn, one.id, other.id, taker.id)
    belongings.hand_over(conn, giver.id, taker.id)
    _tell_decks_apart(conn, taker)
    if giver.zone and not taker.zone:
        learners.set_zone(conn, taker.id, giver.zone)
    scheduling.rebuild(conn, taker.id)
    return learners.get(conn, taker.id)


def _tell_decks_apart(conn: Connection, learner: Learner) -> None:
    names: set[str] = set()
    for deck in decks.visible(conn, learner):
        if deck.name.casefold() in names and deck.learner_id:
            decks.touch(
                conn, deck.id, name=free_name(conn, Source("", learner_id=learner.id, title=deck.name))
            )
        names.add(deck.name.casefold())
