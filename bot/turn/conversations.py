"""Where each learner's conversation stands, and what was lately said in it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.engine import Connection, Row

from bot.store.conversations import conversations, exchanges
from bot.turn.reply import Act, Message, Move, Reply

KEPT_TURNS = 500
_PRUNE_EVERY = 50
_CODE = re.compile(r"(?<!\w)\d(?:[ ,-]{0,2}\d){7}(?!\w)")


@dataclass(frozen=True)
class Conversation:
    """The dialog's slots after a number of turns."""

    turn: int = 0
    slots: dict[str, Any] = field(default_factory=dict)
    fresh_from: int = 0  # The earliest turn whose buttons still hold.

    @property
    def is_busy(self) -> bool:
        """Whether a quiz or a lesson is under way."""
        return self.slots.get("phase", "idle") not in ("idle", "done") or bool(self.slots.get("teaching"))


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
    # A link code, typed or said, is kept nowhere but as a digest.
    words = "/link" if any(message.move is Move.LINK for message in reply.messages[:1]) else exchange.said
    said = {"key": exchange.key, "at": exchange.at, "said": words, "act": reply.act.value}
    conn.execute(_ADD, {**row, **said, "messages": _stored(reply.messages)})
    # Not an upsert, which SQLAlchemy would compile afresh at every turn.
    if not conn.execute(_ADVANCE, {"learner": learner_id, **vars(conversation)}).rowcount:
        conn.execute(conversations.insert(), {**row, **vars(conversation)})
    if reply.turn % _PRUNE_EVERY == 0:
        _prune(conn, learner_id)


def _prune(conn: Connection, learner_id: str) -> None:
    """By count, since numbers may have gaps."""
    mine = exchanges.c.learner_id == learner_id
    latest = select(exchanges.c.turn).where(mine).order_by(exchanges.c.turn.desc())
    if first_old := conn.scalar(latest.offset(KEPT_TURNS).limit(1)):
        conn.execute(exchanges.delete().where(mine, exchanges.c.turn <= first_old))


def join(conn: Connection, learner_id: str, other_id: str, into: str) -> None:
    """Make two learners' conversations one, which is `into`'s, with the latest exchanges of both in order.

    It goes on as that of whoever spoke last, unless only the other is in a quiz or a lesson.
    Every earlier button is void.
    """
    both = [learner_id, other_id]
    query = (
        select(exchanges).where(exchanges.c.learner_id.in_(both)).order_by(exchanges.c.at, exchanges.c.turn)
    )
    rows = [dict(row) for row in conn.execute(query).mappings()][-KEPT_TURNS:]
    if not rows:
        return
    states = {each: load(conn, each) for each in both}
    last = rows[-1]["learner_id"]
    survivor = max(both, key=lambda each: (states[each].is_busy, each == last))
    turn = sum(state.turn for state in states.values())
    for number, row in enumerate(rows, turn - len(rows) + 1):
        row.update(learner_id=into, turn=number)
    for table in (exchanges, conversations):
        conn.execute(table.delete().where(table.c.learner_id.in_(both)))
    conn.execute(_ADD, rows)
    # A question that is not at the end of the joined history is asked again before it is marked.
    joined = Conversation(turn, states[survivor].slots, turn if survivor == last else turn + 1)
    conn.execute(conversations.insert(), {"learner_id": into, **vars(joined)})


def amend(conn: Connection, learner_id: str, turn: int, messages: Sequence[Message]) -> None:
    """Store a turn's reply again, once more has been added to it."""
    this = exchanges.update().where(exchanges.c.learner_id == learner_id, exchanges.c.turn == turn)
    conn.execute(this.values(messages=_stored(messages)))


def _stored(messages: Sequence[Message]) -> list[Any]:
    return [
        json.loads(_CODE.sub("••••••••", json.dumps(each.to_json(), ensure_ascii=False)))
        if each.move is Move.LINK
        else each.to_json()
        for each in messages
    ]


def heard(conn: Connection, learner_id: str, key: str) -> Exchange | None:
    """The exchange that an utterance already made."""
    row = conn.execute(_BY_KEY, {"learner": learner_id, "key": key}).first()
    return _exchange(row) if row else None


def history(conn: Connection, learner_id: str, limit: int = 50) -> list[Exchange]:
    """The latest exchanges, oldest first."""
    query = select(exchanges).where(_MINE).order_by(exchanges.c.turn.desc()).limit(limit)
    return [_exchange(row) for row in conn.execute(query, {"learner": learner_id})][::-1]
