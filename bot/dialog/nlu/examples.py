"""The training examples, with their metadata checked."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rasa.shared.nlu.training_data.message import Message

from bot.dialog.nlu.reading import Reading
from bot.dialog.nlu.situation import OpenCard, Situation
from bot.ops.errors import ModelError
from bot.turn.reply import Act

READING = "reading"  # The key of a message's `Reading`.


class Mark(NamedTuple):
    """Where an entity stands in a text."""

    start: int
    end: int
    label: str  # Its name, such as "topic"; or that and its fixed value, such as "form:cloze".


@dataclass(frozen=True)
class Example:
    """An utterance and its labels."""

    reading: Reading
    intent: str
    act: Act
    situations: frozenset[Situation]
    card: OpenCard | None
    marks: tuple[Mark, ...] | None  # None where its entities are not marked.

    @property
    def is_universal(self) -> bool:
        """Whether it means the same in every state."""
        return len(self.situations) == len(Situation) and self.card is None

    @classmethod
    def from_message(cls, message: Message) -> "Example":
        """Take the labels from an example of `data/nlu/` that has been read."""
        labels = message.get("metadata", {}).get("intent", {})
        try:
            act = Act(labels.get("act"))
            situations = frozenset({*map(Situation, labels.get("when", Situation)), Situation.UNKNOWN})
            card = OpenCard(labels["front"], labels["back"]) if "front" in labels else None
        except (KeyError, ValueError) as error:
            raise ModelError(
                f"The metadata of the example {message.get('text')!r} is wrong ({error}). "
                "See docs/understanding.md."
            ) from error
        marks = tuple(_mark(entity) for entity in message.get("entities", ()))
        marked = None if labels.get("unmarked") else marks
        return cls(message.get(READING), message.get("intent"), act, situations, card, marked)


def _mark(entity: dict[str, Any]) -> Mark:
    label = entity["entity"] + (f":{entity['role']}" if "role" in entity else "")
    return Mark(entity["start"], entity["end"], label)
