"""What the writer asks of a language model, whether it is built in or on a server."""

from collections.abc import Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from bot.ops.errors import ModelError


class WriterError(ModelError):
    """The language model could not be fetched, loaded or reached."""


@dataclass(frozen=True)
class Prompt:
    """A task, worked examples of it, and the text to do it on. Only `text` ever holds a learner's notes."""

    task: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int
    temperature: float = 0.0
    pattern: str = (
        ""  # A regular expression for the whole of a streamed answer, if the model can keep to one.
    )

    @property
    def messages(self) -> list[tuple[str, str]]:
        """The prompt as a chat: each message's role and content."""
        shown = (turn for given, due in self.examples for turn in (("user", given), ("assistant", due)))
        return [("system", self.task), *shown, ("user", self.text)]


class State(Enum):
    """Whether a model can write."""

    READY = "ready"
    OFF = "off"
    ABSENT = "absent"  # It is fetched when first needed.
    FETCHING = "fetching"
    UNABLE = "unable"


@dataclass(frozen=True)
class Status:
    """A model's state, and a sentence that tells it."""

    state: State
    text: str

    @property
    def ok(self) -> bool:
        """Whether nothing needs the owner's attention."""
        return self.state is not State.UNABLE


class Model(Protocol):
    """A language model. A text that it finished ends with a line break; one cut short does not."""

    def status(self) -> Status:
        """Its state, found without loading it or using the network."""

    def prepare(self) -> None:
        """Fetch it if need be, which may take minutes."""

    def write(self, prompts: Sequence[Prompt]) -> list[str]:
        """Answer several prompts as background work."""

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        """Answer a prompt piece by piece, ahead of all background work. Closing the stream stops it."""

    def paused(self) -> AbstractContextManager[None]:
        """Keep background work off this machine's processor for the length of a block."""

    def close(self) -> None:
        """Give back what it holds."""


def whole_lines(text: str) -> list[str]:
    """The lines of a model's text, without blank ones and one that was cut short."""
    return [line.strip() for line in text.split("\n")[:-1] if line.strip()]
