"""What channels do with a learner outside a conversation: sign in, link, export and erase."""

import base64
import json
import secrets as chance
from datetime import timedelta
from typing import Any

from bot.accounts import linking
from bot.ops.errors import VivaError
from bot.store import belongings, imports, learners, scrubbing, secrets
from bot.store import members as member_store
from bot.store.database import Database
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow


def issue(db: Database, purpose: str, learner_id: str, lifetime: timedelta) -> str:
    """A new secret that stands for a learner, safe in a URL."""
    secret, now = chance.token_urlsafe(24), utcnow()
    with db.write() as conn:
        secrets.prune(conn, now)
        secrets.add(conn, purpose, secret, learner_id, now + lifetime)
    return secret


def holder(db: Database, purpose: str, secret: str, *, spend: bool = False) -> Learner | None:
    """The learner whom a secret stands for. With `spend`, it works this once."""
    with db.write() if spend else db.read() as conn:
        learner_id = secrets.holder(conn, purpose, secret, utcnow())
        if not learner_id or (spend and not secrets.remove(conn, purpose, secret)):
            return None
        return learners.get(conn, learner_id)


def revoke(db: Database, purpose: str, secret: str) -> None:
    """Make a secret useless."""
    with db.write() as conn:
        secrets.remove(conn, purpose, secret)


def redeem(db: Database, learner_id: str, code: str) -> Learner | None:
    """Join a learner with the one who was given a link code. Raises a VivaError after too many wrong ones."""
    with db.write() as conn:
        return linking.redeem(conn, learner_id, code, utcnow())


def merge(db: Database, learner_id: str, other_id: str) -> Learner | None:
    """Join two learners whom the channel knows to be one person."""
    with db.write() as conn:
        return linking.join(conn, learner_id, other_id)


def export_data(db: Database, learner: Learner) -> dict[str, Any]:
    """Everything kept about a learner, as JSON data."""
    with db.read() as conn:
        data, about = belongings.dump(conn, learner.id), imports.reviewed_cards(conn, learner)
    for review in data["reviews"]:
        _, review["deck"], review["question"] = about.get(review["card_id"], ("", "", ""))
    return json.loads(json.dumps(data, default=_as_text))


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()


def erase(db: Database, learner_id: str) -> None:
    """Delete a learner with their decks, progress and conversations, from the database's file too."""
    with db.write() as conn:
        belongings.erase(conn, learner_id)
    scrubbing.scrub(db)


def members(db: Database) -> list[member_store.Member]:
    """The learners who were let in, other than the owner."""
    with db.read() as conn:
        return member_store.every(conn)


def remove_member(db: Database, learner_id: str) -> None:
    """Make an invited learner a guest. Their own notes and progress stay theirs."""
    with db.write() as conn:
        learner = learners.get(conn, learner_id)
        if not learner or learner.role is not Role.MEMBER:
            raise VivaError(f"No invited learner has the id {learner_id}. `viva learners` lists them.")
        learners.set_role(conn, learner_id, Role.GUEST)
