"""What a turn has to work with: the learner, the clock, chance, storage and the channel's abilities."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from sqlalchemy.engine import Connection

from bot.store import decks
from bot.store.database import Database
from bot.store.decks import Deck, course_of
from bot.store.learners import Learner
from bot.turn.reply import Effect

Write = Callable[[Connection], object]


@dataclass(frozen=True)
class Medium:
    """A channel's name and what it can do."""

    name: str
    pictures: bool = False
    pushes: bool = False  # It can start a conversation, as a reminder must.
    spoken: bool = False  # The learner hears the reply and has no screen.
    links: bool = True  # False where anyone in reach speaks as the learner, and must not get a link code.
    effects: frozenset[Effect] = frozenset()  # Those that it carries out.


@dataclass(frozen=True)
class Desk:
    """One turn's surroundings.

    A turn reads at will but only queues its writes. They are committed together with the
    conversation, before the learner is told, so a turn happens whole or not at all.
    """

    db: Database
    learner: Learner
    now: datetime
    medium: Medium = Medium("terminal")
    random: Random = field(default_factory=Random)
    deck: str | None = None  # The one deck that the learner opened the chat on.
    course: str = ""  # The course that they chose to stay within.
    notify: Callable[[str], None] = lambda _: None  # Tells the learner of a wait, where the channel can.
    writes: list[Write] = field(default_factory=list)

    def decks(self, conn: Connection) -> list[Deck]:
        """The decks within reach of this turn, oldest first."""
        seen = decks.visible(conn, self.learner)
        if any(deck.id == self.deck for deck in seen):
            return [deck for deck in seen if deck.id == self.deck or deck.origin == decks.CHAT]
        return [deck for deck in seen if self.course and course_of(deck) == self.course] or seen

    def on_commit(self, write: Write) -> None:
        """Queue a write for the end of the turn."""
        self.writes.append(write)

    def commit(self) -> None:
        """Make the queued writes, in order and in one transaction."""
        with self.db.write() as conn:
            for write in self.writes:
                write(conn)
        self.writes.clear()
