"""Says why an answer got its mark."""

from dataclasses import replace

from bot.study.quiz import items
from bot.study.quiz.ending import NAMES
from bot.study.quiz.state import Mark, Phase, Quiz, Result, Step
from bot.text.phrasing import shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_ANSWER_LENGTH = 200


def why(desk: Desk, quiz: Quiz, mark: Mark) -> Step:
    """What was wrong or missing in an answer. No mark changes."""
    card = items.load(desk, mark.card_id, mark.seed)
    if not mark.answer:
        text = f"You gave no answer to “{mark.label}”, so there is nothing to put right."
        return Step(
            quiz, Message.saying(Move.FEEDBACK, text, Choice("Explain it", f"/explain card:{mark.card_id}"))
        )
    opening = f"On “{mark.label}” you said “{shorten(mark.answer, _ANSWER_LENGTH)}”"
    verdict = (
        "I could not mark it" if mark.result is Result.UNJUDGED else f"it is marked {NAMES[mark.result]}"
    )
    blocks = [say(" ".join((f"{opening}, and {verdict}.", *mark.feedback)))]
    if mark.missed:
        lead = "Your notes add:" if mark.result is Result.CORRECT else "What your notes have and it lacks:"
        blocks += [say(lead), *(Block(Kind.ITEM, point) for point in mark.missed)]
    elif card and not quiz.practice:
        blocks += [say("I marked it against this:"), items.quoted(card)]
    question = quiz.question
    if quiz.phase is Phase.ASKED and question and question.card_id == mark.card_id:
        told = " ".join(mark.missed) or (card.back if card else "")
        quiz = replace(quiz, question=replace(question, given=f"{question.given} {told}"))
    choices = () if mark.result is Result.CORRECT else (Choice("I was right", "/right", expires=True),)
    return Step(quiz, Message(Move.FEEDBACK, tuple(blocks), (mark.card_id,), choices))
