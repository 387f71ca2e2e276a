"""What reading a file gives: its cards, and what was left out."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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
class Media:
    """A picture or a sound, of a type that cannot run script."""

    data: bytes
    type: str  # Such as image/png or audio/mpeg.

    @property
    def digest(self) -> str:
        """The name that cards know it by."""
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True)
class ScannedLine:
    """A line that OCR found on a page. Its box is in pixels from the top left."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    doubtful: bool = False


Recognised = Mapping[int, Sequence[ScannedLine]]  # By page.


@dataclass(frozen=True)
class ExportedDeck:
    """The deck that a card of one of Viva's exports came from."""

    name: str
    source: str = ""  # The name of its file.
    course: str = ""


@dataclass(frozen=True)
class Entry:
    """A card as a file has it, before it has an identity. Its back is empty if a picture is the answer."""

    front: str
    back: str
    section: str = ""
    place: str = ""
    hint: str = ""
    askable: bool = True
    foreign_id: str = ""
    history: tuple[PastReview, ...] = ()
    path: tuple[str, ...] = ()  # The headings above it, outermost first.
    options: tuple[str, ...] = ()  # Of a multiple choice. The back holds the right ones, one a line.
    front_media: tuple[str, ...] = ()  # Keys of `Reading.media`.
    back_media: tuple[str, ...] = ()
    # Only Viva's own exports have these.
    deck: ExportedDeck | None = None
    origin: str = "notes"
    passage_id: str = ""  # The `foreign_id` of the section that a written card was made from.
    is_exact: bool = field(default=False, compare=False)  # Its text is to be kept just as it is.


class Reason(str, Enum):
    """Why part of a file is no card."""

    NO_ANSWER = "no answer in the file (it may have been a picture)"
    NO_QUESTION = "no question"
    PLACEHOLDER = "only a placeholder for an answer"
    NO_KEY = "a multiple choice whose right option the file does not give"
    PICTURE = "a side is a picture or sound that could not be kept"
    PICTURE_OPTIONS = "a multiple choice between pictures"
    MEDIA_ABSENT = "a picture or sound that did not come with the file"
    MEDIA_REFUSED = "a picture or sound that is too large, or of a kind that Viva does not show"
    NO_TEXT = "no text layer"
    PREAMBLE = "a title or introduction"
    BOILERPLATE = "contents, credits or references"
    PROPERTIES = "properties or comments"
    LABELS = "the labels of a drawing"
    COLUMN = "a column that is neither side of the cards"
    UNSUPPORTED = "a kind of question that Viva cannot ask"
    FORMULA = "a formula that could not be read"
    DAMAGED = "the file is damaged here"
    DOUBTFUL = "not clear enough in the scan"
    INCOMPLETE = "part of it could not be read"
    TOO_LONG = "too long for a card"


@dataclass(frozen=True)
class Omission:
    """Something in a file that was left out."""

    what: str
    reason: Reason
    place: str = ""


@dataclass(frozen=True)
class Scan:
    """A page that waits for OCR."""

    page: int


Found = Entry | Omission


@dataclass(frozen=True)
class Reading:
    """Everything found in one file, in its order."""

    entries: tuple[Entry, ...]
    omissions: tuple[Omission, ...] = ()
    media: Mapping[str, Media] = field(default_factory=dict)  # By digest.
    scans: tuple[int, ...] = ()  # The pages, counted from 1, that wait for OCR. A photo is page 1.

    @property
    def is_damaged(self) -> bool:
        """Whether part of the file could not be read, so that a card missing from it may still be there."""
        return any(omission.reason is Reason.DAMAGED for omission in self.omissions)
