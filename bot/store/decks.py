"""Decks, and who may see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Boolean, Column, Integer, String, Table, bindparam, func, or_, select
from sqlalchemy.engine import Connection

from bot.store.learners import OWNER_ID, Learner, Role
from bot.store.schema import Moment, learner_column, metadata, new_id, utcnow

CHAT, CHAT_DECK = "chat:", "My notes"  # The origin and name of the deck that a learner dictates.

decks = Table(
    "decks",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("source", String, nullable=False),
    Column("origin", String, nullable=False),
    learner_column(index=True),
    Column("public", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", Moment, nullable=False, default=utcnow),
    Column("retired_at", Moment),
    Column("course", String, nullable=False, server_default=""),
)


@dataclass(frozen=True)
class Deck:
    """The cards of one file."""

    id: str
    name: str
    source: str  # The file's name.
    origin: str = ""  # Where the file was last imported from.
    learner_id: str | None = None  # Who uploaded it; None for a deck imported at the command line.
    public: bool = False
    revision: int = 0  # Rises with every change to its cards, so that copies in memory can be checked.
    retired_at: datetime | None = None
    course: str = ""  # The name of the course that it belongs to, if any.


COLUMNS = [decks.c[name] for name in Deck.__dataclass_fields__]

# The one statement of who sees what. Execute a query that holds it with `viewer(learner)`.
ALLOWED = or_(
    decks.c.learner_id == bindparam("viewer"),
    decks.c.learner_id.is_(None) & (decks.c.public | bindparam("let_in", type_=Boolean)),
)
VISIBLE = decks.c.retired_at.is_(None) & ALLOWED
_IN_ORDER = select(*COLUMNS).order_by(decks.c.created_at, decks.c.id)
_VISIBLE = _IN_ORDER.where(VISIBLE)


def course_of(deck: Deck) -> str:
    """The name of a deck's course. A deck that was put in none is a course of its own."""
    return deck.course or deck.name


def viewer(learner: Learner) -> dict[str, Any]:
    """The parameters of `VISIBLE`."""
    return {"viewer": learner.id, "let_in": learner.role is not Role.GUEST}


def visible(conn: Connection, learner: Learner, only: str | None = None) -> list[Deck]:
    """The decks that a learner may see, oldest first; just deck `only` where that is among them."""
    found = [Deck(*row) for row in conn.execute(_VISIBLE, viewer(learner))]
    return [deck for deck in found if deck.id == only] or found


def every(conn: Connection, *, retired: bool = False) -> list[Deck]:
    """Everyone's decks, oldest first. Never show these to a learner."""
    query = _IN_ORDER if retired else _IN_ORDER.where(decks.c.retired_at.is_(None))
    return [Deck(*row) for row in conn.execute(query)]


def get(conn: Connection, deck_id: str) -> Deck | None:
    """A deck, whoever may see it."""
    row = conn.execute(_IN_ORDER.where(decks.c.id == deck_id)).first()
    return Deck(*row) if row else None


def may_edit(learner: Learner, deck: Deck) -> bool:
    """Whether a deck is the learner's to change: their own or, for the owner, a shared one."""
    return deck.learner_id == learner.id or (deck.learner_id is None and learner.role is Role.OWNER)


def editable_by(conn: Connection, learner_id: str) -> list[Deck]:
    """The decks that a learner may edit, removed ones too, oldest first."""
    return [Deck(*row) for row in conn.execute(_IN_ORDER.where(_editable(learner_id)))]


def count_editable(conn: Connection, learner_id: str) -> tuple[int, int]:
    """How many decks a learner may edit, and how many of those are removed."""
    return tuple(
        conn.execute(select(func.count(), func.count(decks.c.retired_at)).where(_editable(learner_id))).one()
    )


def _editable(learner_id: str) -> Any:
    own = decks.c.learner_id == learner_id
    return own | decks.c.learner_id.is_(None) if learner_id == OWNER_ID else own


def names(conn: Connection, learner_id: str, but: str | None) -> list[str]:
    """The names of the shared decks and of a learner's own that are in use, but for one deck."""
    beside = decks.c.learner_id.is_(None) | (decks.c.learner_id == learner_id)
    return conn.scalars(
        select(decks.c.name).where(beside, decks.c.retired_at.is_(None), decks.c.id != but)
    ).all()


def courses(conn: Connection, learner: Learner) -> list[str]:
    """The courses that a learner's decks were put in."""
    return conn.scalars(select(decks.c.course).where(VISIBLE).distinct(), viewer(learner)).all()


def chat_deck(conn: Connection, learner_id: str) -> str | None:
    """The id of the deck that a learner dictates cards to, if they have one."""
    own = (decks.c.learner_id == learner_id) & (decks.c.origin == CHAT) & decks.c.retired_at.is_(None)
    return conn.scalar(select(decks.c.id).where(own).order_by(decks.c.created_at).limit(1))


def create(
    conn: Connection,
    name: str,
    source: str,
    *,
    origin: str = "",
    learner_id: str | None = None,
    public: bool = False,
    course: str = "",
) -> Deck:
    """Add an empty deck."""
    deck = Deck(new_id(), name, source, origin, learner_id, public, course=course)
    conn.execute(decks.insert(), vars(deck))
    return deck


def touch(conn: Connection, deck_id: str, **changes: Any) -> None:
    """Record that a deck or its cards changed."""
    conn.execute(decks.update().where(decks.c.id == deck_id).values(revision=decks.c.revision + 1, **changes))


def retire(conn: Connection, deck_id: str, now: datetime) -> None:
    """Take a deck out of use, keeping its cards and their history."""
    touch(conn, deck_id, retired_at=now)
