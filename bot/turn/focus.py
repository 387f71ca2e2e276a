"""The common ground: what "it" and "more" refer to."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Focus:
    """What was just discussed."""

    topic: str = ""  # In the learner's words, or the card's front.
    cards: tuple[str, ...] = ()  # Best first.
    shown: tuple[str, ...] = ()  # Short keys of the latest passages already shown.

    @classmethod
    def from_json(cls, data: dict[str, Any] | None) -> "Focus":
        """The focus that a slot holds."""
        return cls(data["topic"], tuple(data["cards"]), tuple(data["shown"])) if data else cls()

    def to_json(self) -> dict[str, Any]:
        """The focus as a slot holds it."""
        return {"topic": self.topic, "cards": list(self.cards), "shown": list(self.shown)}
