"""Going back to a request once the learner has given what it lacked, or agreed to it."""

from dataclasses import fields, replace

from actions.turn import Expecting, Turn, TutorAction
from bot.turn.reply import Message, Move
from bot.turn.request import Request

_KEPT = {"intent", "words", "act", "typed", "sure", "guesses"}


def completed(waiting: Request, answer: Request) -> Request:
    """A request with the details that an answer adds."""
    given = ((field, getattr(answer, field.name)) for field in fields(Request) if field.name not in _KEPT)
    details = {field.name: value for field, value in given if value != field.default}
    if len(waiting.times) == len(answer.times) == 1:
        details["times"] = (waiting.when | answer.when,)
    return replace(waiting, **details, sure=True)


class CompleteRequest(TutorAction):
    """Runs again the action that asked."""

    called = "action_complete_request"

    def act(self, turn: Turn) -> None:
        waiting = turn.waiting
        if waiting is None or turn.pending["action"] not in TutorAction.named:
            turn.say(Message.saying(Move.CLARIFY, "I have lost what that was for. Please ask me again."))
            return
        turn.agreed = turn.expected is Expecting.CONFIRMATION
        turn.request, turn.action = completed(waiting, turn.request), turn.pending["action"]
        turn.stood_for = turn.action
        TutorAction.named[turn.action]().act(turn)
