"""One turn, from the stored conversation to the committed one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.ops.errors import VivaError
from bot.store import learners, locks
from bot.store.database import Database
from bot.store.learners import Role
from bot.store.schema import utcnow
from bot.turn import conversations
from bot.turn.conversations import Exchange
from bot.turn.desk import Desk, Medium
from bot.turn.reply import Choice, Message, Move, Reply
from bot.turn.request import Intent, Request
from bot.tutor.screens import BEHIND, Screen

if TYPE_CHECKING:
    from bot.dialog.manager import DialogManager

# Control characters and halves of surrogate pairs, which no database or terminal should be given.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u200b]")

_BLANK = Message.saying(
    Move.CLARIFY,
    "I didn't get any words there. Ask me about your notes, or say “quiz me”.",
    Choice("Quiz me", "/quiz"),
    Choice("Help", "/help"),
)


@dataclass(frozen=True)
class Utterance:
    """Something that a learner said, and how it came."""

    text: str
    medium: Medium
    key: str | None = None  # The channel's name for it: a second delivery gets the first reply.
    turn: int | None = None  # The last turn that its screen showed, or that of its button.
    deck: str | None = None  # The deck to stay within.


@dataclass(frozen=True)
class Address:
    """A learner as a channel knows them. Their first utterance creates them, with `role`."""

    channel: str
    name: str
    role: Role


Speaker = str | Address  # A learner's id, or their address.


def learner_id_of(db: Database, speaker: Speaker) -> str:
    """Who a speaker is."""
    if isinstance(speaker, Address):
        return learners.identify(db, speaker.channel, speaker.name, speaker.role).id
    return speaker


def take_turn(
    db: Database,
    dialog: "DialogManager",
    speaker: Speaker,
    utterance: Utterance,
    notify: Callable[[str], None],
) -> Reply:
    """Answer an utterance. All that the reply says was done is committed before it is returned."""
    text = _UNPRINTABLE.sub("", utterance.text).strip()
    if not text:
        return Reply((_BLANK,))
    learner_id = learner_id_of(db, speaker)
    with locks.lock(db, f"learner:{learner_id}"), db.read() as conn:
        learner = learners.get(conn, learner_id)
        if not learner:
            raise VivaError("Your account was just linked or deleted. Please say that again.")
        if utterance.key and (before := conversations.heard(conn, learner_id, utterance.key)):
            return before.reply
        conversation = conversations.load(conn, learner_id)
        name = f"{speaker.channel}:{speaker.name}" if isinstance(speaker, Address) else utterance.medium.name
        screen = Screen(name, utterance.turn, utterance.deck)
        slots = screen.slots(conversation)
        course = slots.get("course", "")
        desk = Desk(
            db, learner, utcnow(), utterance.medium, deck=utterance.deck, course=course, notify=notify
        )
        behind = screen.is_behind(conversation) and screen.bears_on(dialog.understand(text, slots))
        outcome = dialog.respond(Request(Intent.ASK_REPEAT).command if behind else text, slots, desk)
        if not outcome.messages:
            raise LookupError("no rule or story says what to do")
        reply = Reply((BEHIND,) * behind + outcome.messages, outcome.act, conversation.turn + 1)
        exchange = Exchange(desk.now, text, reply, utterance.key)
        after = screen.after(conversation, outcome.slots, reply)
        # First, because a later write may merge this learner into another.
        desk.writes.insert(0, lambda conn: conversations.save(conn, learner_id, after, exchange))
        desk.commit()
    return reply
