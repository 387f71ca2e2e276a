"""Runs the custom actions in this process, through `rasa_sdk`'s executor."""

from functools import cache
from typing import Any

from rasa.core.actions.action import RemoteAction
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import BotUttered, Event, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa_sdk.executor import ActionExecutor


@cache
def executor() -> ActionExecutor:
    """The executor, with every action of `actions/` registered."""
    actions = ActionExecutor()
    actions.register_package("actions")
    return actions


class LocalAction(RemoteAction):
    """A custom action without the HTTP call, the copy of the domain and history, or the schema check.

    In stock Rasa that check alone is most of a short turn.
    """

    async def run(
        self, output_channel: Any, nlg: Any, tracker: DialogueStateTracker, domain: Domain
    ) -> list[Event]:
        state = {
            "sender_id": tracker.sender_id,
            "slots": tracker.current_slot_values(),
            "latest_message": tracker.latest_message.parse_data,
            "latest_action_name": tracker.latest_action_name,
        }
        result = await executor().run({"next_action": self.name(), "tracker": state})
        said = [BotUttered(data={"custom": response["custom"]}) for response in result["responses"]]
        return [*said, *map(_event, result["events"])]


def _event(data: dict[str, Any]) -> Event:
    # Rasa finds an event's class by walking all their subclasses, and nearly every event here sets a slot.
    return (
        SlotSet(data["name"], data["value"])
        if data["event"] == SlotSet.type_name
        else Event.from_parameters(data)
    )
