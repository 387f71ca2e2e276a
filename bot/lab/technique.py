"""How a technique is declared, what it is given and what it makes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from random import Random
from typing import Any

from bot.lab.given import Given, Setting
from bot.turn.reply import Block

Reader = Callable[[str], dict[str, Any]]


class Area(str, Enum):
    """The headings under which techniques are listed."""

    TEXT = "Text"
    STRUCTURE = "Structure"
    VECTORS = "Vectors"
    LANGUAGE_MODELS = "Language models"
    NETWORKS = "Networks"
    APPLICATIONS = "Applications"
    METRICS = "Metrics"


class Takes(Enum):
    """The input that a technique works on, which tells a request for it from talk about it."""

    TEXT = "text"
    PASSAGE = "passage"  # Several sentences.
    PAIR = "pair"  # Two texts or two vectors.
    NUMBER = "number"
    NUMBERS = "numbers"
    EITHER = "either"  # Numbers or a text.


@dataclass(frozen=True)
class Bench:
    """What a demo may use besides its input."""

    random: Random = field(default_factory=Random)
    notify: Callable[[str], None] = lambda _: None
    reader: Reader | None = None  # The tutor's own language understanding.


@dataclass(frozen=True)
class Drawing:
    """A picture yet to be drawn, since many channels cannot show one."""

    draw: Callable[[Any], None]  # Takes a matplotlib figure.
    alt: str
    size: tuple[float, float] = (6.0, 3.6)


@dataclass(frozen=True)
class Demo:
    """A worked example."""

    steps: Sequence[Block | str]  # A string is the tutor's own words.
    outcome: str  # One sentence that stands alone, for a learner who only hears the reply.
    result: Any  # The outcome as JSON data.
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Drill:
    """A problem whose answer is checked by computation."""

    question: str
    hint: str
    answer: str
    solution: str
    check: Callable[[str], bool] = field(compare=False, repr=False)
    title: str = ""


@dataclass(frozen=True)
class Technique:
    """Something that the lab can run.

    `names` and `verbs` are comma-separated phrases; case, hyphens, plurals and -ise/-ize do not matter.
    A phrase ending in * also has an everyday sense, so it takes more evidence to count.
    The id must be one of the phrases.
    """

    id: str
    title: str
    area: Area
    run: Callable[[Given, Bench], Demo]
    names: str
    example: str  # The input used where the learner gives none, and shown as the right form.
    takes: Takes = Takes.TEXT
    verbs: str = ""  # Commands that take the input straight after them.
    settings: tuple[Setting, ...] = ()
    drill: Callable[[Random], Drill] | None = None
    topic: str = ""  # What notes call it, where that is not its title.
    notation: str = ""  # A pattern for a request that needs no name, such as a sentence with a [MASK].
    broad: bool = False  # It gives way to a technique named beside it, as tokenization does to BPE.

    @property
    def subject(self) -> str:
        """What to look for in the notes."""
        return self.topic or self.title

    def problem(self, seed: int | str) -> Drill:
        """The drill that a seed stands for."""
        assert self.drill
        return replace(self.drill(Random(f"{self.id}:{seed}")), title=self.title)
