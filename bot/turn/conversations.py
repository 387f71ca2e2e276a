"""Where each learner's conversation stands, and what was lately said in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.engine import Connection, Row

from bot.store.conversations import conversations, exchanges
from bot.turn.reply import Act, Message, Reply

KEPT_TURNS = 500
_PRUNE_EVERY = 50


@dataclass(frozen=True)
class Conversation:
    """The dialog's slots after a number of turns."""

    turn: int = 0
    slots: dict[str, Any] = field(default_factory=dict)
    fresh_from: int = 0  # The earliest turn whose buttons still hold.


@dataclass(frozen=True)
class Exchange:
    """An utterance and its reply."""

    at: datetime
    said: str
    reply: Reply
    key: str | None = None  # The channel's name for the utterance, by which a second delivery is known.


_STATE = select(conversations.c.turn, conversations.c.slots, conversations.c.fresh_from).where(
    conversations.c.learner_id == bindparam("learner")
)
_MINE = exchanges.c.learner_id == bindparam("learner")
_BY_KEY = select(exchanges).where(_MINE, exchanges.c.key == bindparam("key"))
_ADD = exchanges.insert()
_ADVANCE = conversations.update().where(conversations.c.learner_id == bindparam("learner"))


def _exchange(row: Row) -> Exchange:
    reply = Reply(tuple(map(Message.from_json, row.messages)), Act(row.act), row.turn, replayed=True)
    return Exchange(row.at, row.said, reply, row.key)


def load(conn: Connection, learner_id: str) -> Conversation:
    """Where a learner's conversation stands."""
    row = conn.execute(_STATE, {"learner": learner_id}).first()
    return Conversation(*row) if row else Conversation()


def save(conn: Connection, learner_id: str, conversation: Conversation, exchange: Exchange) -> None:
    """Record a turn. Its number is a primary key, so two turns can never both follow the same one."""
    reply = exchange.reply
    row = {"learner_id": learner_id, "turn": reply.turn}
    said = {"key": exchange.key, "at": exchange.at, "said": exchange.said, "act": reply.act.value}
    conn.execute(_ADD, {**row, **said, "messages": _stored(reply.messages)})
    # Not an upsert, which SQLAlchemy would compile afresh at every turn.
    if not conn.execute(_ADVANCE, {"learner": learner_id, **vars(conversation)}).rowcount:
        conn.execute(conversations.insert(), {**row, **vars(conversation)})
    if reply.turn % _PRUNE_EVERY == 0:
        old = exchanges.c.turn <= reply.turn - KEPT_TURNS
        conn.execute(exchanges.delete().where(_MINE, old), {"learner": learner_id})


def amend(conn: Connection, learner_id: str, turn: int, messages: Sequence[Message]) -> None:
    """Store a turn's reply again, once more has been added to it."""
    this = exchanges.update().where(exchanges.c.learner_id == learner_id, exchanges.c.turn == turn)
    conn.execute(this.values(messages=_stored(messages)))


def _stored(messages: Sequence[Message]) -> list[Any]:
    return [message.to_json() for message in messages]


def heard(conn: Connection, learner_id: str, key: str) -> Exchange | None:
    """The exchange that an utterance already made."""
    row = conn.execute(_BY_KEY, {"learner": learner_id, "key": key}).first()
    return _exchange(row) if row else None


def history(conn: Connection, learner_id: str, limit: int = 50) -> list[Exchange]:
    """The latest exchanges, oldest first."""
    query = select(exchanges).where(_MINE).order_by(exchanges.c.turn.desc()).limit(limit)
    return [_exchange(row) for row in conn.execute(query, {"learner": learner_id})][::-1]
