"""Makes the typed request out of Rasa's parse data: the one place where entities are read."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.dialog.commands import COMMANDS
from bot.text.dates import When
from bot.turn.reply import Act
from bot.turn.request import WORDED, Intent, Pointer, Request

SURE = 0.75  # Below this confidence, whatever destroys asks first.
_ACTS = {command.intent: command.act for command in COMMANDS.values()}
_ACCEPTING = {Intent.AFFIRM, Intent.GO_ON, Intent.ACKNOWLEDGE}


def request_in(parse_data: Mapping[str, Any], slots: Mapping[str, Any]) -> Request:
    """The request that an utterance makes, given the slots before it."""
    intent, text = Intent(parse_data["intent"]["name"]), parse_data["text"]
    found: dict[str, list[Any]] = defaultdict(list)
    for entity in parse_data["entities"]:
        found[entity["entity"]].append(entity["value"])
    if intent is Intent.INFORM:
        _fit_to_question(found, slots.get("expecting"), text)
    one = {name: values[0] for name, values in found.items() if values}
    offered = (slots.get("pending") or {}).get("offered") if intent in _ACCEPTING else None
    ranking = parse_data.get("intent_ranking", ()) if intent is Intent.UNCLEAR else ()
    return Request(
        intent,
        topics=(offered,) if offered else tuple(found["topic"]),
        words=text if intent in WORDED else "",
        course=one.get("course", ""),
        times=tuple(map(When.from_json, found["time"])),
        old_time=When.from_json(one["old_time"]) if "old_time" in one else None,
        count=one.get("count"),
        numbers=tuple(found["number"]),
        form=one.get("form", ""),
        front=one.get("front", ""),
        back=one.get("back", ""),
        zone=one.get("zone"),
        code=one.get("code", ""),
        pointer=Pointer(one["pointer"]) if "pointer" in one else None,
        everything="all" in one,
        also="also" in one,
        act=next((act for act in Act if act.value in one), Act.DIRECTIVE),
        typed=bool(parse_data.get("typed")),
        sure=parse_data["intent"].get("confidence", 1) >= SURE,
        guesses=tuple(Intent(guess["name"]) for guess in ranking),
    )


def _fit_to_question(found: dict[str, list[Any]], expecting: str | None, text: str) -> None:
    """Read an answer as the detail that was asked for. Where no entity gives it, the whole utterance does."""
    if expecting in ("note", "correction") and not (found["front"] or found["back"]):
        found["back"] = [text]
    elif expecting in ("zone", "topic") and not (any(found[expecting]) or found["all"]):
        found[expecting] = [text]
        found["time"] = []  # A time of day here tells the zone.
    elif expecting == "which":
        found["old_time"] += found.pop("time", [])


def parse_data_of(request: Request) -> dict[str, Any]:
    """Rasa's parse data for a request that came ready made, from a button."""
    request = replace(request, act=_ACTS.get(request.intent.value, request.act))
    intent = {"name": request.intent.value, "confidence": 1.0}
    return {"text": request.words, "intent": intent, "entities": [], "request": request}
