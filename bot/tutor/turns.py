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
from bot.turn.conversations import Conversation, Exchange
from bot.turn.desk import Desk, Medium
from bot.turn.reply import Choice, Message, Move, Reply

if TYPE_CHECKING:
    from bot.dialog.manager import DialogManager

# Control characters and halves of surrogate pairs, which no database or terminal should be given.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u200b]")

# After these, earlier buttons no longer fit the open question.
_MOVING_ON = {Move.QUESTION, Move.VERDICT}

_BLANK = Message.saying(
    Move.CLARIFY,
    "I didn't get any words there. Ask me about your notes, or say “quiz me”.",
    Choice("Quiz me", "/quiz"),
    Choice("Help", "/help"),
)
_STALE = Message.saying(
    Move.CLARIFY,
    "That button was for an earlier message, so I have changed nothing.",
    Choice("Where were we?", "/repeat"),
)


@dataclass(frozen=True)
class Utterance:
    """Something that a learner said, and how it came."""

    text: str
    medium: Medium
    key: str | None = None  # The channel's name for it: a second delivery gets the first reply.
    turn: int | None = None  # From a button of that turn, which is void once the quiz has moved on.
    deck: str | None = None  # The deck to stay within.


@dataclass(frozen=True)
class Address:
    """A learner as a channel knows them. Their first utterance creates them, with `role`."""

    channel: str
    name: str
    role: Role


Speaker = str | Address  # A learner's id, or their address.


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
    if isinstance(speaker, Address):
        learner_id = learners.identify(db, speaker.channel, speaker.name, speaker.role).id
    else:
        learner_id = speaker
    with locks.lock(db, f"learner:{learner_id}"), db.read() as conn:
        learner = learners.get(conn, learner_id)
        if not learner:
            raise VivaError("Your account was just linked or deleted. Please say that again.")
        if utterance.key and (before := conversations.heard(conn, learner_id, utterance.key)):
            return before.reply
        conversation = conversations.load(conn, learner_id)
        if utterance.turn is not None and not conversation.fresh_from <= utterance.turn <= conversation.turn:
            return Reply((_STALE,))
        course = conversation.slots.get("course", "")
        desk = Desk(
            db, learner, utcnow(), utterance.medium, deck=utterance.deck, course=course, notify=notify
        )
        outcome = dialog.respond(text, conversation.slots, desk)
        if not outcome.messages:
            raise LookupError("no rule or story says what to do")
        reply = Reply(outcome.messages, outcome.act, conversation.turn + 1)
        exchange = Exchange(desk.now, text, reply, utterance.key)
        moves = {message.move for message in reply.messages}
        same_question = outcome.slots.get("phase") == "asked" and not moves & _MOVING_ON
        after = Conversation(
            reply.turn, outcome.slots, conversation.fresh_from if same_question else reply.turn
        )
        # First, because a later write may merge this learner into another.
        desk.writes.insert(0, lambda conn: conversations.save(conn, learner_id, after, exchange))
        desk.commit()
    return reply
