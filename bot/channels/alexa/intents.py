"""The skill's intents: how each is said to Alexa, and what the tutor is then told."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

FREE_INTENT, FREE_SLOT = "SayIntent", "words"
MAX_TERMS = 5000  # Far inside Amazon's limit on the size of a model.
_LONGEST_TERM = 140
_SLOT_TYPES = {
    FREE_SLOT: "AMAZON.SearchQuery",
    "answer": "AMAZON.SearchQuery",
    "claim": "AMAZON.SearchQuery",
    "topic": "TOPIC",
    "other": "TOPIC",
    "letter": "LETTER",
    "code": "AMAZON.NUMBER",
}
_SLOT = re.compile(r"\{(\w+)\}")
# While a slot is elicited, a carrier phrase arrives as part of its value.
_CARRIER = re.compile(r"^(?:my|the) answer is (?=\S)", re.IGNORECASE)


@dataclass(frozen=True)
class Intent:
    """What the tutor is told, with `{slot}`s filled in, and the phrases that lead there."""

    says: str
    samples: str = ""  # Parted by commas.

    @property
    def slots(self) -> list[str]:
        """Its slots' names."""
        return _SLOT.findall(self.says)


# "Yes", "no" and "next" stay plain words, since each may be a card's answer.
INTENTS = {
    FREE_INTENT: Intent("{words}", "I think {words}, it is {words}, it's {words}"),
    "AnswerIntent": Intent(
        "/answer {answer}", "my answer is {answer}, the answer is {answer}, answer {answer}"
    ),
    "PickIntent": Intent("{letter}", "{letter}, option {letter}, letter {letter}"),
    "QuizIntent": Intent(
        "/quiz {topic}",
        "quiz me, test me, start a quiz, quiz me on {topic}, quiz me about {topic}, test me on {topic}",
    ),
    "ExamIntent": Intent("/exam {topic}", "mock exam, start a mock exam, give me a mock exam on {topic}"),
    "ExplainIntent": Intent(
        "/explain {topic}",
        "explain {topic}, what is {topic}, what are {topic}, what does {topic} mean, tell me about {topic}",
    ),
    "TeachIntent": Intent(
        "/teach {topic}", "teach me {topic}, teach me about {topic}, give me a lesson on {topic}"
    ),
    "CourseIntent": Intent("/course {topic}", "list my courses, switch to {topic}, let's do {topic}"),
    "CheckIntent": Intent(
        "/check {claim}", "is it true that {claim}, check whether {claim}, check that {claim}"
    ),
    "CompareIntent": Intent(
        "/compare {topic} and {other}",
        "compare {topic} and {other}, compare {topic} with {other}, "
        "what is the difference between {topic} and {other}",
    ),
    "ExampleIntent": Intent("/example {topic}", "example, give me an example, give me an example of {topic}"),
    "SimplerIntent": Intent("/simpler", "simpler, say it more simply, I don't understand"),
    "MoreIntent": Intent("more", "more, tell me more, the rest"),
    "TopicsIntent": Intent("/topics", "topics, list my topics, what can I study"),
    "HintIntent": Intent("/hint", "hint, a hint, give me a hint, give me a clue"),
    "RevealIntent": Intent("/reveal", "I don't know, I give up, tell me the answer, show the answer"),
    "SkipIntent": Intent("/skip", "skip, skip it, skip this one, pass"),
    "RightIntent": Intent("/right", "I was right, I got it right, that was right"),
    "PartlyIntent": Intent("/partly", "partly, partly right, I was partly right"),
    "WrongIntent": Intent("/wrong", "I was wrong, I got it wrong, I got that wrong"),
    "WhyIntent": Intent("/why", "why, why was I wrong, what did I miss"),
    "UndoIntent": Intent("/undo", "undo, undo that, take that back"),
    "ProgressIntent": Intent("/progress", "progress, my progress, how am I doing, what is due"),
    "LinkIntent": Intent(
        "/link {code}", "link {code}, link code {code}, my code is {code}, link with code {code}"
    ),
    "AMAZON.YesIntent": Intent("yes"),
    "AMAZON.NoIntent": Intent("no"),
    "AMAZON.NextIntent": Intent("next"),
    "AMAZON.RepeatIntent": Intent("/repeat"),
    "AMAZON.StartOverIntent": Intent("/quiz"),
    "AMAZON.HelpIntent": Intent("/help"),
    "AMAZON.StopIntent": Intent("/stop"),
    "AMAZON.CancelIntent": Intent("/stop"),
    "AMAZON.NavigateHomeIntent": Intent("/stop"),
    "AMAZON.FallbackIntent": Intent(""),
}


def words_for(name: str, slots: Mapping[str, str]) -> str:
    """What to tell the tutor for an intent; nothing where Alexa caught nothing of use."""
    intent = INTENTS.get(name)
    if not intent:
        return ""
    # Only a lone topic is optional. Without its code, "/link" would give one out.
    if intent.slots != ["topic"] and any(slots.get(slot, "?") == "?" for slot in intent.slots):
        return ""
    values = defaultdict(str, slots)
    values["code"] = values["code"].zfill(8)  # It is read as a number, which drops leading zeros.
    return _CARRIER.sub("/answer ", intent.says.format_map(values).strip())


def interaction_model(terms: Iterable[str], invocation: str) -> dict[str, Any]:
    """The model for Amazon's developer console, with the decks' terms as the topics that Alexa expects."""
    cleaned = (" ".join(re.findall(r"[^\W_]+(?:['-][^\W_]+)*", term)) for term in terms)
    topics = list({term.lower(): term for term in cleaned if 1 < len(term) <= _LONGEST_TERM}.values())
    types = {"TOPIC": topics[:MAX_TERMS] or ["my notes"], "LETTER": [f"{letter}." for letter in "abcdefgh"]}
    language = {
        "invocationName": invocation,
        "intents": [_declare(name, intent) for name, intent in INTENTS.items()],
        "types": [
            {"name": name, "values": [{"name": {"value": value}} for value in values]}
            for name, values in types.items()
        ],
    }
    # Alexa allows elicitation only in a skill whose dialog model has a required slot.
    required = {
        "name": FREE_SLOT,
        "type": _SLOT_TYPES[FREE_SLOT],
        "elicitationRequired": True,
        "confirmationRequired": False,
        "prompts": {"elicitation": "Elicit.Words"},
    }
    dialog = {
        "delegationStrategy": "SKILL_RESPONSE",
        "intents": [{"name": FREE_INTENT, "confirmationRequired": False, "prompts": {}, "slots": [required]}],
    }
    prompts = [{"id": "Elicit.Words", "variations": [{"type": "PlainText", "value": "What is your answer?"}]}]
    return {"interactionModel": {"languageModel": language, "dialog": dialog, "prompts": prompts}}


def _declare(name: str, intent: Intent) -> dict[str, Any]:
    slots = [
        {"name": slot, "type": _SLOT_TYPES[slot], "samples": [f"{{{slot}}}"] if slot == FREE_SLOT else []}
        for slot in intent.slots
    ]
    return {"name": name, "slots": slots, "samples": intent.samples.split(", ") if intent.samples else []}
