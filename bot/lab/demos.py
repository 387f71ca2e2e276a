"""Answers a request for a demo with a message."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.lab import charts
from bot.lab.catalogue import catalogue
from bot.lab.given import Given, InputError, words_of
from bot.lab.request import Request, recognise
from bot.lab.technique import Area, Bench, Demo, Technique
from bot.lab.topics import DRILL, techniques_for
from bot.lab.vocabulary import GLUE, REQUEST
from bot.lab.wording import input_alone
from bot.ops.errors import ModelError
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_MENU = re.compile(r"(?i)\b(?:demos|lab|techniques|what (?:else )?can you|list)\b")
# The words of a request that leaves its technique to be understood, as "try it" does.
_POINTING = (REQUEST | GLUE | {"instead", "practice", "real", "different", "more", "same"}) - {
    "demos",
    "what",
}
_STARTERS = ("bpe", "pos", "tfidf", "f1")
NO_SUCH_DEMO = Message.saying(Move.DEMO, "I have no demo of that.", Choice("List the demos", "/demo"))


@dataclass(frozen=True)
class Shown:
    """The lab's reply, and the technique that it is about."""

    message: Message
    technique: Technique | None = None


def demonstrate(text: str, bench: Bench, *, topics: Sequence[str] = (), pictures: bool = False) -> Shown:
    """Run the technique that a text names, or else the first that a topic under discussion does."""
    request, given = recognise(text), input_alone(text)
    asked = text[: text.rfind(given)] if given else text
    if not asked.strip() and not given:
        return Shown(menu())
    # In "try it on stemming is fun", the name is part of the input.
    if not (request and (request.likely or recognise(asked))) and _POINTING.issuperset(words_of(asked)):
        discussed = [technique for topic in topics for technique in techniques_for(topic)]
        request = Request((discussed[0],), given, asked) if discussed else request
        if not request and not topics:
            return Shown(menu())
    if not request:
        return Shown(menu() if _MENU.search(text) else NO_SUCH_DEMO)
    technique = request.techniques[0]
    try:
        message = _message(request, bench, pictures)
    except InputError as error:
        blocks = (say(f"{error} For example:"), say(f"/demo {technique.id} {technique.example}"))
        message = Message(Move.DEMO, blocks, choices=(Choice("Run that example", f"/demo {technique.id}"),))
    except ModelError as error:
        message = Message.saying(Move.ERROR, str(error))
    return Shown(message, technique)


def menu() -> Message:
    """What the lab can run."""
    techniques = catalogue()
    listed = {area: [each.title for each in techniques.values() if each.area is area] for area in Area}
    blocks = (
        say("I can run these step by step, on your input or on an example of mine:"),
        *(Block(Kind.ITEM, f"{area.value}: {', '.join(titles)}") for area, titles in listed.items()),
        say("Say “show me BPE on low lower lowest”, or just “demo dropout”."),
    )
    choices = tuple(
        Choice(techniques[each].title, f"/demo {each}") for each in _STARTERS if each in techniques
    )
    return Message(Move.DEMO, blocks, choices=choices, result=list(techniques))


def _message(request: Request, bench: Bench, pictures: bool) -> Message:
    blocks: list[Block] = []
    demos: dict[str, Demo] = {}
    for technique in request.techniques:
        given = Given.read(request.input, request.asked, technique.settings)
        heading = technique.title
        if not given.raw:
            example = Given.read(technique.example, settings=technique.settings)
            given = Given(example.raw, given.asked, {**example.values, **given.values})
            heading += (
                f", on an example: {example.raw if given.values != example.values else technique.example}"
            )
        try:
            demo = demos[technique.id] = technique.run(given, bench)
        except InputError as error:
            if not demos:
                raise
            blocks.append(say(f"{technique.title}: {error}"))
            continue
        blocks += [
            say(step) if isinstance(step, str) else step for step in (heading, *demo.steps, demo.outcome)
        ]
    first = request.techniques[0]
    if not request.input:
        blocks.append(say("To use your own input, say “try it on …”."))
    drawing = next((demo.drawing for demo in demos.values() if demo.drawing and pictures), None)
    results = {name: demo.result for name, demo in demos.items()}
    drills = (Choice("Drill me", f"/quiz {DRILL}{first.id}"),) if first.drill else ()
    return Message(
        Move.DEMO,
        tuple(blocks),
        choices=(*drills, Choice("Explain it", f"/explain {first.subject}")),
        picture=charts.picture(drawing.draw, drawing.alt, size=drawing.size) if drawing else None,
        result=_as_json(results if len(results) > 1 else results[first.id]),
    )


def _as_json(result: object) -> object:
    """A result as plain JSON data, without floating point's dust."""
    text = json.dumps(result, default=lambda array: array.tolist(), allow_nan=False)
    return json.loads(text, parse_float=lambda digits: float(f"{float(digits):.12g}"))
