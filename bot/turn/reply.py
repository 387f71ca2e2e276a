"""What the tutor says, in one structured form that every channel renders in its own way.

No text here is markup: a channel escapes all of it.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

GAP = "[…]"  # Stands in a front for the words that the learner must supply.


class Move(str, Enum):
    """What a message does."""

    EXPLAIN = "explain"
    COMPARE = "compare"
    EXAMPLE = "example"
    ELABORATE = "elaborate"
    SIMPLIFY = "simplify"
    SUMMARY = "summary"
    TOPICS = "topics"
    NOT_IN_NOTES = "not_in_notes"
    DEMO = "demo"
    NOTE = "note"
    CHECK = "check"
    LESSON = "lesson"
    LESSON_END = "lesson_end"
    AID = "aid"
    COURSE = "course"
    QUESTION = "question"
    VERDICT = "verdict"
    HINT = "hint"
    REVEAL = "reveal"
    REPEAT = "repeat"
    SKIP = "skip"
    REGRADE = "regrade"
    FEEDBACK = "feedback"
    QUIZ_END = "quiz_end"
    PROGRESS = "progress"
    REMINDER = "reminder"
    PLAN = "plan"
    LINK = "link"
    ACCOUNT = "account"
    UNDO = "undo"
    SOCIAL = "social"
    DECLINED = "declined"
    CLARIFY = "clarify"
    HELP = "help"
    OUT_OF_SCOPE = "out_of_scope"
    ERROR = "error"


class Act(str, Enum):
    """The kind of thing that a learner's utterance does."""

    CONSTATIVE = "constative"
    DIRECTIVE = "directive"
    COMMISSIVE = "commissive"
    ACKNOWLEDGEMENT = "acknowledgement"


class Verdict(str, Enum):
    """The mark for an answer."""

    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    UNJUDGED = "unjudged"


class Stance(str, Enum):
    """What the notes say to a learner's claim."""

    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNKNOWN = "unknown"


class Effect(str, Enum):
    """Something that only a channel can do, each in its own way, once it has shown the message."""

    EXPORT = "export"
    DELETE = "delete"  # The learner has confirmed it.
    SIGN_OUT = "sign_out"


class Kind(str, Enum):
    """What a block's text is, which decides how it is shown or spoken."""

    SAY = "say"  # The tutor's own words.
    ASK = "ask"  # A quiz question.
    OPTION = "option"  # One answer of a multiple choice; its label is the letter.
    QUOTE = "quote"  # The notes' words; its label names the source.
    CODE = "code"  # Lines whose columns matter.
    TABLE = "table"  # Its cells are in `rows`, headers first; its text says the same line by line.
    REWORDING = "rewording"  # The writer's words; its label says so.
    ITEM = "item"  # One entry of a list.
    HIT = "hit"  # A key point that the answer made.
    MISSED = "missed"  # A key point that it left out.
    CONTRADICTED = "contradicted"  # A key point that it went against.


MARKS = {Kind.ITEM: "•", Kind.HIT: "✓", Kind.MISSED: "○ Missing:", Kind.CONTRADICTED: "✗ Your notes say:"}


@dataclass(frozen=True)
class Block:
    """One paragraph or list entry of a message."""

    kind: Kind
    text: str
    label: str = ""
    card: str = ""  # The card that a quote comes from, for opening it whole.
    media: tuple[str, ...] = ()  # The digests of the pictures and sounds that go with it.
    rows: tuple[tuple[str, ...], ...] = ()

    @property
    def listed(self) -> bool:
        """Whether it is an entry of a list, and so sits close to its neighbours."""
        return self.kind in MARKS or self.kind is Kind.OPTION

    @property
    def plain(self) -> str:
        """The block as plain text."""
        if self.kind is Kind.OPTION:
            return f"{self.label}) {self.text}"
        if self.kind is Kind.REWORDING:
            return f"{self.label}: {self.text}"
        if self.kind in (Kind.QUOTE, Kind.TABLE) and self.label:
            return f"{self.text}\n— {self.label}"
        return f"{MARKS[self.kind]} {self.text}" if self.kind in MARKS else self.text

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Block":
        """The block as a message's JSON holds it."""
        rows, media = tuple(map(tuple, data.get("rows", ()))), tuple(data.get("media", ()))
        return cls(**{**data, "kind": Kind(data["kind"]), "rows": rows, "media": media})


def table(rows: Sequence[Sequence[str]]) -> Block:
    """A table whose first row and first column name the others."""
    headers, *body = rows
    lines = (
        "\n".join(
            [row[0], *(f"• {name}: {cell}" for name, cell in zip(headers[1:], row[1:], strict=True) if cell)]
        )
        for row in body
    )
    return Block(Kind.TABLE, "\n\n".join(lines), rows=tuple(map(tuple, rows)))


def say(text: str) -> Block:
    """The tutor's own words."""
    return Block(Kind.SAY, text)


@dataclass(frozen=True)
class Choice:
    """A button. Pressing it is the same as typing `say`, a command; `Request.button` makes one."""

    label: str
    say: str
    # True where it acts on the open question: the channel sends the reply's turn back with it.
    expires: bool = False


@dataclass(frozen=True)
class Picture:
    """A PNG and its description."""

    png: bytes
    alt: str

    @property
    def url(self) -> str:
        """The picture as a `data:` URL."""
        return "data:image/png;base64," + base64.b64encode(self.png).decode()


@dataclass(frozen=True)
class Sequel:
    """Words that the writer is to add to a message once it has been sent."""

    kind: str  # "simpler", "analogy" or "mnemonic".
    texts: tuple[str, ...]  # The passage, or the entries of the list.


@dataclass(frozen=True)
class Document:
    """A sheet to keep: lines of the notes under their headings."""

    title: str
    parts: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Message:
    """One move of the tutor."""

    move: Move
    blocks: tuple[Block, ...]
    cards: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    picture: Picture | None = None
    verdict: Verdict | None = None
    reviews: int | None = None
    result: Any = None
    correct_option: int | None = None  # For a channel's native quiz; never sent to a learner's client.
    stance: Stance | None = None
    date: str | None = None  # On a plan: the exam's day after this turn, as YYYY-MM-DD.
    reminders: int | None = None  # On a reminder: how many are active after this turn.
    written: bool = False  # The writer worded some of it.
    effect: Effect | None = None
    sequel: Sequel | None = None
    document: Document | None = None

    @classmethod
    def saying(cls, move: Move, text: str, *choices: Choice) -> "Message":
        """A message of the tutor's own words alone."""
        return cls(move, (say(text),), choices=choices)

    @property
    def text(self) -> str:
        """The message as plain text."""
        gaps = ["\n" if block.listed else "\n\n" for block in self.blocks]
        return "".join(gap + block.plain for gap, block in zip(gaps, self.blocks, strict=True)).lstrip("\n")

    def to_json(self) -> dict[str, Any]:
        """The message as JSON data, which `from_json` reads back."""
        picture = self.picture and {
            "png": base64.b64encode(self.picture.png).decode(),
            "alt": self.picture.alt,
        }
        return {
            **vars(self),
            "move": self.move.value,
            "blocks": [{**vars(block), "kind": block.kind.value} for block in self.blocks],
            "cards": list(self.cards),
            "choices": [dict(vars(choice)) for choice in self.choices],
            "picture": picture,
            "verdict": self.verdict and self.verdict.value,
            "stance": self.stance and self.stance.value,
            "effect": self.effect and self.effect.value,
            "sequel": self.sequel and dict(vars(self.sequel)),
            "document": self.document and dict(vars(self.document)),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Message":
        """The message that `to_json` wrote."""
        picture = data["picture"]
        parts = {
            "move": Move(data["move"]),
            "blocks": tuple(map(Block.from_json, data["blocks"])),
            "cards": tuple(data["cards"]),
            "choices": tuple(Choice(**choice) for choice in data["choices"]),
            "picture": picture and Picture(base64.b64decode(picture["png"]), picture["alt"]),
            "verdict": data["verdict"] and Verdict(data["verdict"]),
            "stance": data.get("stance") and Stance(data["stance"]),
            "effect": data.get("effect") and Effect(data["effect"]),
        }
        if sequel := data.get("sequel"):
            parts["sequel"] = Sequel(sequel["kind"], tuple(sequel["texts"]))
        if document := data.get("document"):
            listed = tuple((heading, tuple(lines)) for heading, lines in document["parts"])
            parts["document"] = Document(document["title"], listed)
        return cls(**{**data, **parts})


@dataclass(frozen=True)
class Reply:
    """All that the tutor says to one utterance."""

    messages: tuple[Message, ...]
    act: Act = Act.DIRECTIVE
    turn: int = 0  # Its number in the learner's conversation; 0 where the turn was not recorded.
    replayed: bool = False  # The utterance had been heard before, and this is what was said then.

    @property
    def text(self) -> str:
        """The reply as plain text."""
        return "\n\n".join(message.text for message in self.messages)

    @property
    def unfinished(self) -> bool:
        """Whether the writer has yet to add to it."""
        return any(message.sequel for message in self.messages)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The buttons that the reply leaves the learner with: those of its last message."""
        return self.messages[-1].choices if self.messages else ()
