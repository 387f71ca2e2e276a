"""Exporting, deleting and signing out. The dialog settles what is wanted, and the channel does it."""

from actions.turn import Turn, TutorAction
from bot.turn.reply import Effect, Message, Move, say

_ELSEWHERE = {
    Effect.EXPORT: "I can't hand you a file here. Export your notes and your data in the web chat, "
    "under Notes and You, or with “viva export” at the command line.",
    Effect.DELETE: "I can't delete your data from here, so nothing has changed. "
    "Do it in the web chat, under You.",
    Effect.SIGN_OUT: "There is no sign-in to end here. In the web chat you can sign out, under You.",
}


def _can(turn: Turn, effect: Effect) -> bool:
    """Whether the channel can do it. If not, say where it can be done."""
    if effect not in turn.desk.medium.effects:
        turn.say(Message.saying(Move.ACCOUNT, _ELSEWHERE[effect]))
    return effect in turn.desk.medium.effects


def _do(turn: Turn, effect: Effect, text: str) -> None:
    named = {"topic": turn.request.topic} if turn.request.topic else None
    turn.say(Message(Move.ACCOUNT, (say(text),), effect=effect, result=named))


class ExportData(TutorAction):
    called = "action_export_data"

    def act(self, turn: Turn) -> None:
        if _can(turn, Effect.EXPORT):
            _do(turn, Effect.EXPORT, "Here is how to take your notes and your data with you.")


class DeleteData(TutorAction):
    called = "action_delete_data"

    def act(self, turn: Turn) -> None:
        question = (
            "That erases the decks that you uploaded, your own cards, reviews, plans, reminders and "
            "conversation, on every linked device. It cannot be undone. Shall I delete it all?"
        )
        if _can(turn, Effect.DELETE) and turn.confirm(Move.ACCOUNT, question):
            _do(turn, Effect.DELETE, "I am deleting your data.")


class SignOut(TutorAction):
    called = "action_sign_out"

    def act(self, turn: Turn) -> None:
        if _can(turn, Effect.SIGN_OUT) and turn.confirm(
            Move.ACCOUNT, "Shall I sign you out here? To come back you will need a sign-in or link code."
        ):
            _do(turn, Effect.SIGN_OUT, "I am signing you out.")
