"""Progress and the exam plan."""

from actions.turn import Expecting, Turn, TutorAction
from bot.study.plans import planning
from bot.study.progress import report


class Progress(TutorAction):
    called = "action_progress"

    def act(self, turn: Turn) -> None:
        turn.say(report.report(turn.desk))


class Plan(TutorAction):
    called = "action_plan"

    def act(self, turn: Turn) -> None:
        topic = turn.pending.get("subject") or next(iter(turn.topics), "")
        message, asks = planning.respond(turn.desk, turn.text, topic)
        turn.say(message)
        if asks:
            turn.expect(Expecting.DATE, subject=topic)
