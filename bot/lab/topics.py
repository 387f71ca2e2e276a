"""The techniques and drills that belong to a topic of the notes."""

from bot.lab import vocabulary as v
from bot.lab.catalogue import catalogue, mentions
from bot.lab.given import words_of
from bot.lab.technique import Drill, Technique
from bot.ops.errors import VivaError
from bot.turn.reply import Choice

DRILL = "drill:"
_TOPIC_WORDS = 60
_DRILL_WORDS = frozenset({"drill", "drills", "calculations", "computations", "sums"})
_PLAIN = v.GLUE | v.ASK | _DRILL_WORDS | {"define", "explain", "describe", "why", "differ", "difference"}


def techniques_for(topic: str) -> list[Technique]:
    """The techniques that a topic names, the most particular first."""
    words = words_of(topic[: 20 * _TOPIC_WORDS])[:_TOPIC_WORDS]
    found = mentions(words)
    inside = {index for mention in found for index in range(mention.start, mention.end)}
    others = {word for index, word in enumerate(words) if index not in inside} - _PLAIN
    # "Attention deficit" and "product recall" are no topics of the lab's.
    if others and not others & v.FIELD and all(mention.everyday for mention in found):
        return []
    named = {
        mention.technique.id: mention.technique
        for mention in found
        if not (mention.verb and mention.everyday)
    }
    return sorted(named.values(), key=lambda technique: technique.broad)


def offer(text: str) -> Choice | None:
    """The button that runs a topic's technique, if it has one."""
    return next((Choice("Try it", f"/demo {technique.id}") for technique in techniques_for(text)), None)


def drills_for(topic: str) -> list[str]:
    """The ids of the drills on a topic, on an area such as "metrics", or, for "drills", of all."""
    techniques = list(catalogue().values())
    words = set(words_of(topic))
    subject = words - _DRILL_WORDS - {"evaluation", "neural", "some", "the", "on"}
    if topic.startswith(DRILL):
        techniques = [each for each in techniques if DRILL + each.id == topic.strip()]
    elif subject or not words & _DRILL_WORDS:
        area = [each for each in techniques if set(words_of(each.area.value)) == subject]
        techniques = area or techniques_for(topic)
    return [DRILL + each.id for each in techniques if each.drill]


def drill(drill_id: str, seed: int | str) -> Drill:
    """A drill's problem. The same seed always gives the same one."""
    technique = catalogue().get(drill_id.removeprefix(DRILL))
    if not technique or not technique.drill:
        raise VivaError(f"There is no drill called {drill_id}.")
    return technique.problem(seed)
