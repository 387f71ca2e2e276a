"""Makes the typed request out of Rasa's parse data: the one place where entities are read."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from bot.text.dates import When
from bot.turn.reply import Act
from bot.turn.request import WORDED, Intent, Pointer, Request

SURE = 0.75  # Below this confidence, whatever destroys asks first.
_ACCEPTING = {Intent.AFFIRM, Intent.GO_ON, Intent.ACKNOWLEDGE}


def request_in(parse_data: Mapping[str, Any], slots: Mapping[str, Any]) -> Request:
    """The request that an utterance makes, given the slots before it."""
    intent, text = Intent(parse_data["intent"]["name"]), parse_data["text"]
    found: dict[str, list[Any]] = defaultdict(list)
    for entity in parse_data["entities"]:
        found[entity["entity"]].append(entity["value"])
    one = {name: values[0] for name, values in found.items()}
    offered = (slots.get("pending") or {}).get("offered") if intent in _ACCEPTING else None
    if intent is Intent.INFORM and (detail := _unmarked(slots.get("expecting"), one)):
        one[detail], found[detail] = text, [text]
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


def _unmarked(expecting: str | None, entities: Mapping[str, Any]) -> str | None:
    """The detail that was asked for, where the whole utterance has to stand for it."""
    if expecting in ("note", "correction"):
        return None if entities.keys() & {"front", "back"} else "back"
    return expecting if expecting in ("zone", "topic") and not entities.get(expecting) else None


def parse_data_of(request: Request) -> dict[str, Any]:
    """Rasa's parse data for a request that came ready made, from a button."""
    intent = {"name": request.intent.value, "confidence": 1.0}
    entities = [{"entity": "topic", "value": topic} for topic in request.topics]
    return {"text": request.words, "intent": intent, "entities": entities, "typed": True, "request": request}
