"""Runs a technique on the learner's input."""

from dataclasses import replace

from actions.explain import Explain
from actions.turn import Turn, TutorAction, current_reader
from bot.lab.demos import NO_SUCH_DEMO, demonstrate
from bot.lab.technique import Bench
from bot.lab.topics import techniques_for
from bot.store import cards
from bot.turn.focus import Focus
from bot.turn.reply import Move
from bot.turn.request import Intent


class ShowDemo(TutorAction):
    """Work an example of the technique that is named, or of the one under discussion."""

    called = "action_demo"

    def act(self, turn: Turn) -> None:
        desk = turn.desk
        focus = Focus.from_json(turn.get("focus"))
        with desk.db.read() as conn:
            fronts = [card.front for card in cards.get_many(conn, desk.learner, focus.cards[:1])]
        topics = [topic for topic in (focus.topic, *fronts) if topic]
        bench = Bench(desk.random, desk.notify, current_reader.get(None))
        shown = demonstrate(turn.request.words, bench, topics=topics, pictures=desk.medium.pictures)
        if shown.message is NO_SUCH_DEMO and _explained(turn):
            return
        turn.say(shown.message)
        # A focus that is on this technique already stays, so that "more" carries on from what was shown.
        if shown.technique and [shown.technique] != techniques_for(focus.topic)[:1]:
            turn.set("focus", Focus(shown.technique.subject).to_json())


def _explained(turn: Turn) -> bool:
    """Answer "walk me through …" from the notes, if they have it."""
    changes, turn.request = dict(turn.changes), replace(turn.request, intent=Intent.EXPLAIN)
    Explain().act(turn)
    if turn.messages[0].move is Move.NOT_IN_NOTES:
        turn.messages, turn.changes = [], changes
    return bool(turn.messages)
