"""Progress, what to do next, and worry."""

from collections.abc import Callable

from actions.lessons import lesson_of
from actions.turn import Expecting, Turn, TutorAction
from bot.study.progress import coach, report
from bot.turn.desk import Desk
from bot.turn.reply import Message
from bot.turn.request import Intent

_OFFERS = {Intent.START_QUIZ: Expecting.QUIZ, Intent.TEACH: Expecting.LESSON}


class Progress(TutorAction):
    called = "action_progress"

    def act(self, turn: Turn) -> None:
        turn.say(report.report(turn.desk))


def _advise(turn: Turn, adviser: Callable[[Desk, str], tuple[Message, coach.Advice | None]]) -> None:
    lesson = lesson_of(turn)
    message, advice = adviser(turn.desk, lesson.topic if lesson else "")
    turn.say(message)
    if advice and (what := _OFFERS.get(advice.request.intent)):
        turn.expect(what, offered=advice.request.topic)


class Recommend(TutorAction):
    called = "action_recommend"

    def act(self, turn: Turn) -> None:
        _advise(turn, coach.recommend)


class Reassure(TutorAction):
    called = "action_reassure"

    def act(self, turn: Turn) -> None:
        _advise(turn, coach.reassure)
