"""What reading a file gives: its cards, and what was left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from bot.ops.errors import VivaError


class UnreadableError(VivaError):
    """A file cannot be imported. The message is the cause, worded to follow the file's name."""


@dataclass(frozen=True)
class PastReview:
    """A review made in another program."""

    at: datetime
    rating: int  # 1 again, 2 hard, 3 good, 4 easy.


@dataclass(frozen=True)
class Entry:
    """A card as a file has it, before it has an identity."""

    front: str
    back: str
    section: str = ""
    place: str = ""
    hint: str = ""
    askable: bool = True
    foreign_id: str = ""
    history: tuple[PastReview, ...] = ()
    path: tuple[str, ...] = ()  # The headings above it, outermost first.
    options: tuple[str, ...] = ()
    front_media: tuple[str, ...] = ()
    back_media: tuple[str, ...] = ()


class Reason(str, Enum):
    """Why part of a file is no card."""

    NO_ANSWER = "no answer in the file (it may have been a picture)"
    NO_QUESTION = "no question"
    PLACEHOLDER = "only a placeholder for an answer"
    PICTURE = "a side is only a picture or a sound"
    NO_TEXT = "no text layer"
    PREAMBLE = "a title or introduction"
    BOILERPLATE = "contents, credits or references"
    TOO_LONG = "too long for a card"


@dataclass(frozen=True)
class Omission:
    """Something in a file that was left out."""

    what: str
    reason: Reason
    place: str = ""


Found = Entry | Omission


@dataclass(frozen=True)
class Reading:
    """Everything found in one file, in its order."""

    entries: tuple[Entry, ...]
    omissions: tuple[Omission, ...] = ()

    @classmethod
    def of(cls, found: Iterable[Found]) -> "Reading":
        """Sort what a reader found into cards and omissions."""
        items = list(found)
        entries = tuple(item for item in items if isinstance(item, Entry))
        return cls(entries, tuple(item for item in items if isinstance(item, Omission)))
