"""What a quiz remembers between turns."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from bot.store.standing import DRILL
from bot.turn.reply import Message


class Phase(str, Enum):
    """Where a quiz stands."""

    IDLE = "idle"
    ASKED = "asked"  # A question is open.
    RATING = "rating"  # The learner is to mark their own answer.
    GRADED = "graded"  # The answer was shown and the quiz waits.
    READY = "ready"  # Within a turn: the next question is to be asked.
    DONE = "done"  # Within a turn: no question is left.


class Form(str, Enum):
    """How a card is asked."""

    FREE = "free"
    CLOZE = "cloze"
    CHOICE = "choice"
    TERM = "term"  # The definition is given, and the term is wanted.
    DRILL = "drill"


class Result(str, Enum):
    """How a question ended."""

    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    UNJUDGED = "unjudged"
    SHOWN = "shown"
    SKIPPED = "skipped"
    UNREACHED = "unreached"  # A mock exam was stopped before it.


@dataclass(frozen=True)
class Question:
    """A card as it was put to the learner, and how far they have got with it."""

    card_id: str
    form: Form
    prompt: str
    expected: str = ""  # The answer, where it is not the card's back.
    options: tuple[str, ...] = ()
    seed: int = 0  # Of a drill.
    retry: bool = False  # It was asked earlier in this quiz.
    hints: int = 0
    answers: tuple[str, ...] = ()  # The partial answers so far.
    made: tuple[str, ...] = ()  # The key points that they make,
    missing: tuple[str, ...] = ()  # and those that they lack.
    given: str = ""  # All that hints and prompts have shown.
    version: str = ""  # A digest of the card as it was asked, by which a later edit is known.
    note: str = ""  # Of a question made for practice: the notes' words that it is marked against.
    media: tuple[str, ...] = ()

    def reads_as(self, other: "Question | None") -> bool:
        """Whether another question looks the same on the screen, and is on the same card."""
        shown = ("card_id", "prompt", "options", "media")
        return other is not None and all(getattr(self, name) == getattr(other, name) for name in shown)

    @property
    def keys(self) -> list[str]:
        """The right options of a multiple choice, in the order shown."""
        right = {self.expected, *self.expected.split("\n")}
        return [option for option in self.options if option in right]


@dataclass(frozen=True)
class Mark:
    """What became of one question."""

    card_id: str
    label: str
    result: Result
    retry: bool = False
    answer: str = ""
    own_words: bool = False  # The answer was a wording of the card's back, worth remembering if it was right.
    seed: int = 0  # Of a drill.
    review: str = ""  # The id of the review that stands for it, if there is one.
    at: str = ""  # When that review was made.
    helped: bool = False  # There was a hint, or the answer had been shown.
    feedback: tuple[str, ...] = ()  # What was wrong with the answer.
    missed: tuple[str, ...] = ()  # The key points that it left out or went against.

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Mark":
        """The mark that a slot holds."""
        return cls(**{**_tuples(data), "result": Result(data["result"])})


@dataclass(frozen=True)
class Quiz:
    """A sitting. Once it has ended it is kept for its marks, which can still be disputed."""

    phase: Phase = Phase.IDLE
    queue: tuple[str, ...] = ()
    question: Question | None = None  # The open one, or else the last.
    marks: tuple[Mark, ...] = ()
    topic: str = ""
    form: Form | None = None  # The form that the learner asked for.
    exam: bool = False
    asked: int = 0
    preface: str = ""  # To be said before its first question.
    practice: bool = False  # Its question is on something just shown, or made up, so it makes no review.
    lesson: bool = False  # It is a lesson's, and a miss gets one more try at once.

    @property
    def firsts(self) -> list[Mark]:
        """The marks of the numbered questions, without those of the cards that came back."""
        return [mark for mark in self.marks if not mark.retry]

    @property
    def unreached(self) -> list[str]:
        """The cards of the questions that were set and have no mark yet."""
        marked = {mark.card_id for mark in self.marks if not mark.card_id.startswith(DRILL)}
        question = self.question
        is_open = question and self.phase is Phase.ASKED and not (question.answers or question.retry)
        waiting = [card_id for card_id in self.queue if card_id not in marked]
        return [question.card_id, *waiting] if question and is_open else waiting

    def moved_on(self) -> "Quiz":
        """The quiz with its question closed."""
        return replace(self, phase=Phase.READY if self.queue else Phase.DONE)

    def to_json(self) -> dict[str, Any]:
        """The quiz as a slot holds it."""
        question = self.question and dict(vars(self.question))
        return {**vars(self), "question": question, "marks": [dict(vars(mark)) for mark in self.marks]}

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> "Quiz":
        """The quiz that a slot holds."""
        if not data:
            return cls()
        question = data["question"]
        parts = {
            "phase": Phase(data["phase"]),
            "form": data["form"] and Form(data["form"]),
            "question": question and Question(**{**_tuples(question), "form": Form(question["form"])}),
            "marks": tuple(map(Mark.from_json, data["marks"])),
        }
        return cls(**{**_tuples(data), **parts})


def _tuples(data: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}


@dataclass(frozen=True)
class Step:
    """A quiz's next state, and what the tutor says on the way."""

    quiz: Quiz
    message: Message
    offers_explanation: bool = False
    then: Message | None = None
