"""Alexa's requests and responses, as JSON."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from dateutil.parser import isoparse

from bot.channels.alexa.intents import FREE_INTENT, FREE_SLOT
from bot.ops.errors import VivaError

# Alexa takes 8,000 characters of each and 24 KB in all.
_CARD_LENGTH = 2500


class RefusedError(VivaError):
    """A request that is malformed, or that cannot be shown to come from Alexa."""


@dataclass(frozen=True)
class Envelope:
    """The parts of a request that the skill reads."""

    kind: str
    id: str
    sent_at: datetime
    skill_id: str
    user: str
    intent: str
    slots: Mapping[str, str]  # Only those that were filled.
    attributes: Mapping[str, Any]

    @classmethod
    def parse(cls, body: bytes) -> "Envelope":
        """Read a request's body, which is not yet trusted."""
        try:
            data = json.loads(body)
            request, session = data["request"], data.get("session", {})
            caller = data["context"]["System"] if "context" in data else session
            intent = request.get("intent", {})
            return cls(
                kind=str(request["type"]),
                id=str(request["requestId"]),
                sent_at=isoparse(request["timestamp"]),
                skill_id=str(caller["application"]["applicationId"]),
                user=str(caller["user"]["userId"]),
                intent=str(intent.get("name", "")),
                slots={
                    name: str(slot["value"])
                    for name, slot in (intent.get("slots") or {}).items()
                    if slot.get("value")
                },
                attributes=dict(session.get("attributes") or {}),
            )
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise RefusedError("The body is not an Alexa request.") from None


def silence() -> dict[str, Any]:
    """The response to a request that may not be answered with speech."""
    return {"version": "1.0", "response": {}}


def farewell(text: str) -> dict[str, Any]:
    """Say something and end the session."""
    return {"version": "1.0", "response": {"outputSpeech": _speech(text), "shouldEndSession": True}}


def prompt(
    text: str, reprompt: str, *, elicit: bool, card: str = "", attributes: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Say something and listen. With `elicit`, whatever the learner says next arrives in their own words."""
    response: dict[str, Any] = {
        "outputSpeech": _speech(text),
        "reprompt": {"outputSpeech": _speech(reprompt)},
        "shouldEndSession": False,
    }
    if card:
        response["card"] = {"type": "Simple", "title": "Viva", "content": card[:_CARD_LENGTH]}
    if elicit:
        slots = {FREE_SLOT: {"name": FREE_SLOT, "confirmationStatus": "NONE"}}
        intent = {"name": FREE_INTENT, "confirmationStatus": "NONE", "slots": slots}
        response["directives"] = [
            {"type": "Dialog.ElicitSlot", "slotToElicit": FREE_SLOT, "updatedIntent": intent}
        ]
    return {"version": "1.0", "sessionAttributes": dict(attributes or {}), "response": response}


def _speech(text: str) -> dict[str, str]:
    # Not SSML, so nothing in a note can be taken for a tag.
    return {"type": "PlainText", "text": text}
