"""Who may study with the bot."""

import re
from datetime import timedelta
from enum import Enum

from bot.accounts import access
from bot.ops.errors import VivaError
from bot.store import learners
from bot.store.database import Database
from bot.store.learners import Learner, Role
from bot.store.telegram import CHANNEL

JOINED = "/joined"  # Stands for the code that let a stranger in.
REFUSAL = (
    "Sorry, this is a private study bot. Ask its owner for an invitation link. "
    "If you already study with it on the web, type /link there and send me the code."
)
_LAPSED = "Sorry, that invitation has been used or has expired. Please ask for a new one."
_WRONG_CODE = "Sorry, that code is wrong or has expired. Type /link where you already study to get a new one."


class NotLetInError(VivaError):
    """Someone may not study here."""


class Invitation(str, Enum):
    """Whom a link lets in. Each value is the purpose of its secret."""

    FRIEND = "telegram invitation"  # One person.
    CLASS = "telegram class invitation"  # Everyone who has the link.
    OWNER = "telegram owner"


def invite(db: Database, username: str, kind: Invitation, lifetime: timedelta) -> str:
    """A link that opens the bot and lets its holder in."""
    secret = access.issue(db, kind.value, learners.owner(db).id, lifetime)
    return f"https://t.me/{username}?start={secret}"


def withdraw(db: Database, link: str) -> bool:
    """Make an invitation useless, and tell whether it was still good."""
    secret = link.strip().rpartition("start=")[2]
    return any(access.holder(db, kind.value, secret, spend=True) for kind in Invitation)


def is_let_in(learner: Learner, is_open: bool) -> bool:
    """Whether the bot may talk to this learner. Guests lose it when it is closed again."""
    return is_open or learner.role is not Role.GUEST


def find(db: Database, chat: int) -> Learner | None:
    """The learner in a private chat, if they have been here before."""
    with db.read() as conn:
        return learners.find(conn, CHANNEL, str(chat))


def admit(db: Database, chat: int, text: str, is_open: bool) -> tuple[Learner, str]:
    """The learner in a private chat, and their words without the secret that let them in.

    Raises NotLetInError for someone who may not study.
    """
    learner = find(db, chat)
    if invited := re.fullmatch(r"(?:/start |\S+\?start=)([\w-]{9,})", text):
        learner, text = _accept(db, chat, learner, invited[1]), "/start"
    if is_open and not learner:
        learner = learners.identify(db, CHANNEL, str(chat), Role.GUEST)
    code = re.fullmatch(r"(/?link |/start )?(\d{4}[ -]?\d{4})", text, re.IGNORECASE)
    if learner and is_let_in(learner, is_open):
        return learner, f"/link {code[2]}" if code and code[1] else text
    if not code:
        raise NotLetInError(_LAPSED if invited else REFUSAL)
    # Wrong tries are counted by learner, so even a stranger has to be one.
    joined = access.redeem(db, learners.identify(db, CHANNEL, str(chat), Role.GUEST).id, code[2])
    if not joined or not is_let_in(joined, is_open):
        raise NotLetInError(REFUSAL if joined else _WRONG_CODE)
    return joined, JOINED


def _accept(db: Database, chat: int, learner: Learner | None, secret: str) -> Learner | None:
    """Who the chat is once it has shown a secret. Someone who is in already does not use up an invitation."""
    if owner := access.holder(db, Invitation.OWNER.value, secret, spend=True):
        return access.merge(db, learners.identify(db, CHANNEL, str(chat), Role.GUEST).id, owner.id)
    if learner and learner.role is not Role.GUEST:
        return learner
    if not (
        access.holder(db, Invitation.CLASS.value, secret)
        or access.holder(db, Invitation.FRIEND.value, secret, spend=True)
    ):
        return learner
    learner = learners.identify(db, CHANNEL, str(chat), Role.MEMBER)
    with db.write() as conn:
        learners.set_role(conn, learner.id, Role.MEMBER)
    return Learner(learner.id, Role.MEMBER, learner.zone)
