"""The learner's last word: on a mark, and on a note that is wrong."""

import re
from dataclasses import replace

from fsrs import Rating

from bot.store import cards, wordings
from bot.store.cards import Card
from bot.store.standing import DRILL
from bot.study.quiz import marking
from bot.study.quiz.state import Mark, Phase, Quiz, Result, Step
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, Verdict, say

_RATINGS = {Result.CORRECT: Rating.Good, Result.PARTIAL: Rating.Hard, Result.INCORRECT: Rating.Again}
_NAMES = {Result.CORRECT: "right", Result.PARTIAL: "partly right", Result.INCORRECT: "wrong"}
_NUMBERED = re.compile(r"(?:^|\b(?:question|number|q|on) ?#?)(\d{1,2})\W*$", re.IGNORECASE)
_CORRECTION = re.compile(
    r"\b(?:should (?:say|be|read)|"
    r"(?:change|fix|correct|update|set|edit|replace)\b.{0,40}? (?:to say|to|with)|"
    r"(?:right|correct|real) answer is)\b:?\s*(.+)|:\s+(.+)",
    re.IGNORECASE | re.DOTALL,
)
_UNDO = re.compile(
    r"undo card:(\w+)|(?:\w+ ){0,3}(?:undo|unflag|restore|revert|remove the flag|(?:bring|put) .{1,20} back)"
    r"(?: (?:it|that|this|my|the|to|original|old|card|fix|flag|change|edit|answer|note|please))*\W*",
    re.IGNORECASE,
)


def regrade(desk: Desk, quiz: Quiz, claim: Result, text: str) -> Step:
    """Set the latest mark, or that of a numbered question, to what the learner says it should be."""
    if quiz.exam and quiz.phase is not Phase.IDLE:
        return Step(quiz, Message.saying(Move.REGRADE, "You can dispute any mark once you have the report."))
    index = _disputed(quiz, text)
    if index is None:
        return Step(quiz, Message.saying(Move.REGRADE, "There is no mark to change yet."))
    before = quiz.marks[index]
    mark = replace(before, result=claim)
    if before.result is not claim:
        # Seeing the answer first makes it recognition, which is less than recall.
        capped = claim is Result.CORRECT and before.result is Result.SHOWN
        mark = marking.review(desk, mark, Rating.Hard if capped else _RATINGS[claim])
    remembered = _keep_wording(desk, before, claim)
    changed = replace(quiz, marks=(*quiz.marks[:index], mark, *quiz.marks[index + 1 :]))
    open_question = quiz.question if quiz.phase is Phase.ASKED else None
    is_open = bool(open_question and open_question.answers and index == len(quiz.marks) - 1)
    if quiz.phase is not Phase.IDLE and not (
        open_question and open_question.retry and open_question.card_id == mark.card_id
    ):
        changed = marking.with_return(changed, mark)
    if is_open or quiz.phase in (Phase.GRADED, Phase.RATING):
        changed = changed.moved_on()
    if before.result is claim:
        told = f"“{mark.label}” stays marked {_NAMES[claim]}."
    else:
        told = f"I have marked “{mark.label}” {_NAMES[claim]} and rescheduled it."
    told += " I'll accept that wording from now on." if remembered else ""
    return Step(changed, Message(Move.REGRADE, (say(told),), (mark.card_id,), verdict=Verdict(claim.value)))


def _disputed(quiz: Quiz, text: str) -> int | None:
    answered = [index for index, mark in enumerate(quiz.marks) if mark.result is not Result.SKIPPED]
    firsts = [index for index, mark in enumerate(quiz.marks) if not mark.retry]
    if (numbered := _NUMBERED.search(text)) and 0 < int(numbered[1]) <= len(firsts):
        index = firsts[int(numbered[1]) - 1]
        return index if index in answered else None
    return answered[-1] if answered else None


def _keep_wording(desk: Desk, mark: Mark, claim: Result) -> bool:
    if not mark.own_words or not mark.answer or mark.result is claim:
        return False
    change = wordings.remember if claim is Result.CORRECT else wordings.forget
    desk.on_commit(lambda conn: change(conn, desk.learner.id, mark.card_id, mark.answer))
    return claim is Result.CORRECT


def correction_in(text: str) -> str:
    """The new answer in a request such as "it should say ...", if there is one."""
    match = _CORRECTION.search(text)
    return (match[1] or match[2]).strip().strip('"“”') if match else ""


def undone_card(text: str) -> str | None:
    """The id that "undo" names, empty if it names none, or None if the text is not "undo"."""
    match = _UNDO.fullmatch(text)
    return match and (match[1] or "")


def can_fix(card: Card | None) -> bool:
    """A drill is computed, and has no note to be wrong."""
    return card is not None and not card.id.startswith(DRILL)


def _undo_choice(card: Card) -> Choice:
    return Choice("Undo", f"/fix undo card:{card.id}")


def flag(desk: Desk, quiz: Quiz, card: Card) -> Step:
    """Keep a doubted card out of the learner's quizzes until they fix it."""
    desk.on_commit(lambda conn: cards.fix(conn, desk.learner.id, card.id, flagged=True))
    quiz = replace(quiz, queue=tuple(card_id for card_id in quiz.queue if card_id != card.id))
    if quiz.phase is Phase.ASKED and quiz.question and quiz.question.card_id == card.id:
        quiz = replace(quiz, phase=Phase.GRADED)
    blocks = (
        say("I have flagged this card, and won't ask it until it is fixed:"),
        Block(Kind.QUOTE, card.back, card.source, card.id),
        say("What should it say? Your file stays as it is."),
    )
    return Step(
        quiz,
        Message(Move.REGRADE, blocks, (card.id,), (_undo_choice(card), Choice("Leave it flagged", "/no"))),
    )


def fix(desk: Desk, card: Card, back: str) -> Message:
    """Give a card another back, for this learner alone."""
    desk.on_commit(lambda conn: cards.fix(conn, desk.learner.id, card.id, back=back, flagged=False))
    blocks = (say("Fixed, for you alone. The card now says:"), Block(Kind.QUOTE, back, card.source, card.id))
    return Message(Move.REGRADE, blocks, (card.id,), (_undo_choice(card),))


def undo(desk: Desk, card: Card) -> Message:
    """Go back to what the file says."""
    desk.on_commit(lambda conn: cards.fix(conn, desk.learner.id, card.id, back=None, flagged=False))
    return Message(
        Move.REGRADE, (say("The card is as your file has it again, and back in your quizzes."),), (card.id,)
    )
