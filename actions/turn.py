"""What every action is given: the utterance, the dialog's state and the desk."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextvars import ContextVar
from enum import Enum
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from bot.study.quiz.state import Phase
from bot.turn.desk import Desk
from bot.turn.reply import Message

# Rasa's call of an action has no room for them, so whoever runs the turn sets these.
current_desk: ContextVar[Desk] = ContextVar("desk")
current_reader: ContextVar[Callable[[str], dict[str, Any]]] = ContextVar(
    "reader"
)  # Text to Rasa's parse data.


class Expecting(str, Enum):
    """What the tutor just offered or asked for: the `expecting` slot."""

    NOTHING = "nothing"
    QUIZ = "quiz"
    EXPLANATION = "explanation"
    REMINDER = "reminder"  # A time or a time zone.
    DATE = "date"
    CORRECTION = "correction"
    NOTE = "note"


class Turn:
    """An action's typed view of the tracker, and the replies and events that it makes."""

    def __init__(self, tracker: Tracker, desk: Desk) -> None:
        self.desk = desk
        self.messages: list[Message] = []
        self.changes: dict[str, Any] = {}
        self._tracker = tracker

    @property
    def text(self) -> str:
        """What the learner said; of a typed command, what follows its name."""
        return self._accepted or self._tracker.latest_message.get("text") or ""

    @property
    def intent(self) -> str:
        """The utterance's intent."""
        return self._tracker.latest_message["intent"]["name"]

    @property
    def typed(self) -> bool:
        """Whether the utterance was a typed command."""
        return bool(self._tracker.latest_message.get("typed"))

    @property
    def guesses(self) -> list[str]:
        """The intents that the utterance may have, likeliest first."""
        return [guess["name"] for guess in self._tracker.latest_message.get("intent_ranking", [])]

    @property
    def topics(self) -> list[str]:
        """What the utterance names as its subject; nothing where it only points back with "it"."""
        return [self._accepted] if self._accepted else list(self._tracker.get_latest_entity_values("topic"))

    @property
    def _accepted(self) -> str:
        """Accepting an offer is asking for what was offered."""
        return self.pending.get("offered", "") if self.intent in ("affirm", "go_on", "acknowledge") else ""

    @property
    def phase(self) -> Phase:
        """Where the quiz stands."""
        return Phase(self.get("phase"))

    @property
    def pending(self) -> dict[str, Any]:
        """What the tutor's last turn left with its offer or request."""
        return self._tracker.get_slot("pending") or {}

    def get(self, slot: str) -> Any:
        """A slot's value."""
        return self.changes.get(slot, self._tracker.get_slot(slot))

    def set(self, slot: str, value: Any) -> None:
        """Set a slot to JSON data."""
        self.changes[slot] = value

    def say(self, *messages: Message) -> None:
        """Add to the reply."""
        self.messages += messages

    def expect(self, what: Expecting, **about: Any) -> None:
        """Read the next utterance, and only that one, as a response to this offer or request."""
        self.changes |= {"expecting": what.value, "pending": about}


class TutorAction(Action, ABC):
    """A custom action that works on a `Turn`."""

    called: str  # Its name in `domain.yml`.

    def name(self) -> str:
        return self.called

    @abstractmethod
    def act(self, turn: Turn) -> None:
        """Reply and set slots."""

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        turn = Turn(tracker, current_desk.get())
        if tracker.latest_action_name == "action_listen":
            turn.changes = {"expecting": Expecting.NOTHING.value, "pending": None}
        self.act(turn)
        for message in turn.messages:
            dispatcher.utter_message(text=message.text, json_message=message.to_json())
        return [
            SlotSet(slot, value) for slot, value in turn.changes.items() if value != tracker.get_slot(slot)
        ]
