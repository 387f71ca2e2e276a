"""The summary of a quiz, and the marked report of a mock exam. Both add up to the questions set."""

from collections import Counter
from dataclasses import replace

from bot.store.standing import DRILL
from bot.study import grading, scheduling
from bot.study.quiz import forms, items, marking
from bot.study.quiz.state import Mark, Phase, Quiz, Result, Step
from bot.text.phrasing import count, listed, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_POINTS = {Result.CORRECT: 1.0, Result.PARTIAL: 0.5}
_ANSWER_LENGTH = 300
NAMES = {
    Result.CORRECT: "right",
    Result.PARTIAL: "partly right",
    Result.INCORRECT: "wrong",
    Result.UNJUDGED: "not marked",
    Result.SHOWN: "not answered",
    Result.SKIPPED: "skipped",
    Result.UNREACHED: "not reached",
}
_HELPED = "right with help"
_PROGRESS = Choice("My progress", "/progress")


def close(desk: Desk, quiz: Quiz) -> Quiz:
    """The sitting once it is over, with a mark for every question that was set."""
    if quiz.phase is Phase.IDLE:
        return quiz
    marks = [
        Mark(card_id, _front(desk, card_id) if quiz.exam else "", Result.UNREACHED)
        for card_id in quiz.unreached
    ]
    if quiz.exam and (reviewed := {mark.card_id for mark in quiz.marks if mark.review}):
        desk.on_commit(lambda conn: scheduling.rebuild(conn, desk.learner.id, reviewed))
    topic = "" if quiz.topic.startswith("card:") else quiz.topic
    return replace(quiz, phase=Phase.IDLE, queue=(), marks=(*quiz.marks, *marks), topic=topic)


def _front(desk: Desk, card_id: str) -> str:
    card = items.load(desk, card_id)
    return (
        marking.unanswered(card, forms.free(card), Result.UNREACHED).label if card else "A card that is gone"
    )


def end(desk: Desk, quiz: Quiz) -> Step:
    """Close the sitting, and tell how it went."""
    closed = close(desk, quiz)
    if quiz.phase is Phase.IDLE:
        return Step(quiz, Message.saying(Move.QUIZ_END, "No quiz is running.", Choice("Quiz me", "/quiz")))
    if quiz.practice:
        again = Choice("Another like it", "/harder"), Choice("Quiz me", "/quiz")
        return Step(closed, Message.saying(Move.QUIZ_END, "That was practice, so no card has moved.", *again))
    if quiz.exam:
        message = report(desk, closed)
    elif all(mark.result is Result.UNREACHED for mark in closed.marks):
        text = "Stopped, with nothing marked. Come back whenever you like."
        message = Message.saying(Move.QUIZ_END, text, Choice("Quiz me", "/quiz"), _PROGRESS)
    else:
        message = Message(Move.QUIZ_END, _summary(closed), choices=_choices(closed))
    if quiz.phase is Phase.DONE and not quiz.exam:
        message = replace(message, blocks=(*message.blocks, say("Another round?")))
    return Step(closed, message)


def _choices(quiz: Quiz) -> tuple[Choice, ...]:
    return Choice("Another round", f"/{'exam' if quiz.exam else 'quiz'} {quiz.topic}".strip()), _PROGRESS


def _name(mark: Mark) -> str:
    return _HELPED if mark.helped and mark.result is Result.CORRECT else NAMES[mark.result]


def tally(quiz: Quiz) -> str:
    """What became of each question of a closed quiz, in one phrase."""
    counts = Counter(map(_name, quiz.firsts))
    right = f"{counts.pop(NAMES[Result.CORRECT], 0)} of {len(quiz.firsts)} right first time"
    return listed([right, *(f"{counts[name]} {name}" for name in (_HELPED, *NAMES.values()) if counts[name])])


def _summary(quiz: Quiz) -> tuple[Block, ...]:
    score = f"Quiz over: {tally(quiz)}."
    settled = {NAMES[Result.CORRECT], NAMES[Result.SKIPPED], NAMES[Result.UNREACHED]}
    shaky = {mark.card_id: mark for mark in quiz.firsts if _name(mark) not in settled}
    if not shaky:
        right = sum(mark.result is Result.CORRECT for mark in quiz.firsts)
        return (
            say(
                score + f" I'll bring {'it' if right == 1 else 'them'} back before you forget." * (right > 0)
            ),
        )
    mended = {mark.card_id for mark in quiz.marks if mark.retry and mark.result is Result.CORRECT}
    entries = (
        Block(Kind.ITEM, f"{mark.label} ({'right the second time' if card_id in mended else _name(mark)})")
        for card_id, mark in shaky.items()
    )
    return (say(f"{score} To look at again:"), *entries)


def score(quiz: Quiz) -> str:
    """A closed mock exam's score, out of all that was set."""
    earned, marks = sum(_POINTS.get(mark.result, 0) for mark in quiz.firsts), len(quiz.firsts)
    return f"{earned:g} out of {count(marks, 'mark')} ({earned / max(marks, 1):.0%})"


def report(desk: Desk, quiz: Quiz) -> Message:
    """A closed mock exam's marks as they now stand, with the learner's answers beside the notes'."""
    blocks = [say(f"Mock exam over: {score(quiz)}. Partly right earns half.")]
    for number, mark in enumerate(quiz.firsts, 1):
        line = f"{number}. {mark.label} ({NAMES[mark.result]})"
        line += f"\nYou said: {shorten(mark.answer, _ANSWER_LENGTH)}" if mark.answer else ""
        blocks.append(Block(Kind.HIT if mark.result is Result.CORRECT else Kind.ITEM, line))
        settled = mark.result in (Result.CORRECT, Result.UNREACHED)
        if card := None if settled else items.load(desk, mark.card_id, mark.seed):
            is_drill = card.id.startswith(DRILL)
            points = () if is_drill or card.options else grading.key_points(card.front, card.back)
            text = shorten(" ".join(points) or card.back, _ANSWER_LENGTH)
            blocks.append(Block(Kind.QUOTE, text, card.deck, "" if is_drill else card.id, card.back_media))
    if unjudged := [str(n) for n, mark in enumerate(quiz.firsts, 1) if mark.result is Result.UNJUDGED]:
        blocks.append(say(f"I could not mark {listed(unjudged)}: if you were right, say so, and it counts."))
    if any(mark.answer for mark in quiz.marks):
        blocks.append(say("If a mark is unfair, say for example “I was right on 2”."))
    return Message(Move.QUIZ_END, tuple(blocks), choices=_choices(quiz))
