"""The invited learners, as the owner sees them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.engine import Connection

from bot.store.conversations import exchanges
from bot.store.learners import Role, identities, learners


@dataclass(frozen=True)
class Member:
    """Enough to tell who someone is, and nothing of what they study."""

    id: str
    joined: datetime
    last_seen: datetime | None
    addresses: list[str]  # Each a channel and the name that it knows them by.


def every(conn: Connection) -> list[Member]:
    """The members, earliest first."""
    is_member, addresses = learners.c.role == Role.MEMBER.value, defaultdict(list)
    for row in conn.execute(select(identities).join(learners).where(is_member)):
        addresses[row.learner_id].append(f"{row.channel} {row.address}")
    last_seen = select(func.max(exchanges.c.at)).where(exchanges.c.learner_id == learners.c.id)
    query = select(learners.c.id, learners.c.created_at, last_seen.scalar_subquery()).where(is_member)
    rows = conn.execute(query.order_by(learners.c.created_at))
    return [Member(learner_id, joined, seen, addresses[learner_id]) for learner_id, joined, seen in rows]
