"""The moves that answer from the notes."""

from collections.abc import Callable
from dataclasses import replace

from actions.turn import Turn, TutorAction
from bot import lab
from bot.explain import answering, following, overview
from bot.explain.response import Request, Response
from bot.turn.focus import Focus
from bot.turn.reply import Move

_WITH_DEMO = {Move.EXPLAIN, Move.EXAMPLE, Move.ELABORATE, Move.SIMPLIFY, Move.NOT_IN_NOTES}


def _respond(turn: Turn, move: Callable[[Request], Response]) -> None:
    response = move(Request(turn.desk, turn.text, turn.topics, Focus.from_json(turn.get("focus"))))
    message = response.message
    subject = turn.text if message.move is Move.NOT_IN_NOTES else response.focus.topic
    if message.move in _WITH_DEMO and (demo := lab.offer(subject)):
        message = replace(message, choices=(*message.choices, demo))
    turn.say(message)
    turn.set("focus", response.focus.to_json())


class Explain(TutorAction):
    """Quotes the passage that answers a question, or says that the notes lack it."""

    called = "action_explain"

    def act(self, turn: Turn) -> None:
        _respond(turn, answering.explain)


class Compare(TutorAction):
    """Contrasts two things."""

    called = "action_compare"

    def act(self, turn: Turn) -> None:
        _respond(turn, answering.compare)


class Example(TutorAction):
    """Quotes an example."""

    called = "action_example"

    def act(self, turn: Turn) -> None:
        _respond(turn, following.example)


class Elaborate(TutorAction):
    """Goes on with what has not been shown."""

    called = "action_elaborate"

    def act(self, turn: Turn) -> None:
        _respond(turn, following.elaborate)


class Simplify(TutorAction):
    """Gives the shortest definition."""

    called = "action_simplify"

    def act(self, turn: Turn) -> None:
        _respond(turn, following.simplify)


class Summarize(TutorAction):
    """Sums up a topic or a deck."""

    called = "action_summarize"

    def act(self, turn: Turn) -> None:
        _respond(turn, overview.summarize)


class ListTopics(TutorAction):
    """Lists what the notes cover."""

    called = "action_list_topics"

    def act(self, turn: Turn) -> None:
        _respond(turn, overview.list_topics)
