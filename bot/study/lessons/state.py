"""What a lesson remembers between turns."""

from dataclasses import dataclass

from bot.text.phrasing import shorten
from bot.turn.reply import Block


@dataclass(frozen=True)
class Step:
    """One idea, in the notes' words."""

    headings: tuple[str, ...]
    quotes: tuple[Block, ...]
    cards: tuple[str, ...] = ()  # The askable cards whose answers it holds.

    @property
    def heading(self) -> str:
        """What it is about."""
        return shorten("; ".join(self.headings), 140)


@dataclass(frozen=True)
class Lesson:
    """A topic's steps, and how many of them the learner has been shown."""

    topic: str
    steps: tuple[Step, ...]
    shown: int = 0
    tested: int = 0  # How many had been shown when the last question was asked.
    abridged: bool = False  # The topic has more than fits one lesson.
