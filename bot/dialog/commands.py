"""Typed commands, which name their intent and so bypass classification."""

import difflib
import re
from dataclasses import dataclass
from typing import Any

from bot.turn.reply import Act


@dataclass(frozen=True)
class Command:
    """What a typed command stands for."""

    intent: str
    about: str
    act: Act = Act.DIRECTIVE


COMMANDS = {
    "explain": Command("explain", "Explain a topic from your notes"),
    "compare": Command("compare", "Compare two topics"),
    "example": Command("ask_example", "Give an example"),
    "more": Command("elaborate", "Tell me more"),
    "simpler": Command("simplify", "Put it more simply"),
    "summary": Command("summarize", "Sum up a topic or deck"),
    "topics": Command("list_topics", "List what your notes cover"),
    "add": Command("add_note", "Add a card: front :: back"),
    "demo": Command("demo", "Work an example step by step"),
    "quiz": Command("start_quiz", "Start a quiz, on a topic or on what is due"),
    "exam": Command("start_exam", "Sit a mock exam"),
    "answer": Command("answer", "Answer the open question", Act.CONSTATIVE),
    "hint": Command("ask_hint", "Get a hint"),
    "reveal": Command("give_up", "Show the answer"),
    "repeat": Command("ask_repeat", "Say that again"),
    "skip": Command("skip", "Skip this question"),
    "next": Command("go_on", "Go on to the next question"),
    "stop": Command("stop", "End the quiz"),
    "right": Command("claim_right", "Mark my answer as right", Act.CONSTATIVE),
    "partly": Command("claim_partly", "Mark my answer as partly right", Act.CONSTATIVE),
    "wrong": Command("claim_wrong", "Mark my answer as wrong", Act.CONSTATIVE),
    "flag": Command("flag_card", "Flag this card as wrong"),
    "fix": Command("fix_card", "Correct this card's answer"),
    "progress": Command("ask_progress", "See your progress"),
    "remind": Command("remind", "Set or change a reminder"),
    "plan": Command("plan", "Plan for an exam"),
    "link": Command("link", "Join your progress across devices"),
    "help": Command("ask_help", "See what Viva can do"),
    "start": Command("greet", "Say hello", Act.ACKNOWLEDGEMENT),
    "yes": Command("affirm", "Accept an offer", Act.COMMISSIVE),
    "no": Command("deny", "Decline an offer", Act.COMMISSIVE),
}

_TYPED = re.compile(r"/(?P<name>[a-z_]+)(?:\s+(?P<argument>.*))?", re.IGNORECASE | re.DOTALL)
_PATH = re.compile(r"(?<![\w/])/\w")
_UNKNOWN = Command("nlu_fallback", "")


def parse_command(text: str, expected_answer: str = "") -> dict[str, Any] | None:
    """Rasa's parse data for a typed command, with its argument as the text and the topic.

    A mistyped command is not taken for an answer, unless the expected answer holds something like "/etc".
    """
    match = _TYPED.fullmatch(text)
    if not match:
        return None
    name = match["name"].lower()
    if name not in COMMANDS and _PATH.search(expected_answer):
        return None
    command = COMMANDS.get(name, _UNKNOWN)
    argument = (match["argument"] or "") if name in COMMANDS else text
    entities = [{"entity": command.act.value, "value": command.act.value}]
    if argument:
        entities.append({"entity": "topic", "value": argument})
    likely = [name] if name in COMMANDS else difflib.get_close_matches(name[:30], COMMANDS, 2)
    return {
        "text": argument,
        "intent": {"name": command.intent, "confidence": 1.0},
        "intent_ranking": [{"name": COMMANDS[near].intent, "confidence": 1 / len(likely)} for near in likely],
        "entities": entities,
        "typed": True,
    }
