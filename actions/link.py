"""Joining a learner's channels."""

from sqlalchemy.engine import Connection

from actions.turn import Turn, TutorAction
from bot.accounts import linking
from bot.ops.errors import VivaError
from bot.turn.reply import Message, Move


class Link(TutorAction):
    called = "action_link"

    def act(self, turn: Turn) -> None:
        if not turn.desk.medium.links:
            turn.say(
                Message.saying(Move.LINK, "Linking is not available here. Use the web chat or the terminal.")
            )
            return
        code = turn.request.code
        turn.say(Message.saying(Move.LINK, _redeem(turn, linking.digits_of(code)) if code else _offer(turn)))


def _offer(turn: Turn) -> str:
    desk, code = turn.desk, linking.new_code()
    desk.on_commit(lambda conn: linking.keep_code(conn, desk.learner.id, code, desk.now))
    return (
        f"Your link code is {code}. Within {linking.CODE_MINUTES} minutes, send “/link {code}” from your "
        "other device or app. Keep it to yourself: whoever uses it shares your notes and progress."
    )


def _redeem(turn: Turn, code: str) -> str:
    desk = turn.desk
    with desk.db.read() as conn:
        holder = linking.holder_of(conn, desk.learner.id, code, desk.now)
    if holder == desk.learner.id:
        return "That is this chat's own code. Send it from your other device or app."

    def redeem(conn: Connection) -> None:
        if not linking.redeem(conn, desk.learner.id, code, desk.now) and holder:
            raise VivaError("That code has just been used. Ask for a new one with /link.")

    desk.on_commit(redeem)
    if holder:
        return "Linked. Your notes and progress from both are now together."
    return "That code is wrong, used or out of date. Ask for a new one with /link on your other device."
