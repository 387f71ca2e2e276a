"""Progress."""

from actions.turn import Turn, TutorAction
from bot.study.progress import report


class Progress(TutorAction):
    called = "action_progress"

    def act(self, turn: Turn) -> None:
        turn.say(report.report(turn.desk))
