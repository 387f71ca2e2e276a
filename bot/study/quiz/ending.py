"""The summary of a quiz, and the marked report of a mock exam."""

from dataclasses import replace

from bot.study import grading
from bot.study.quiz import items
from bot.study.quiz.state import Mark, Phase, Quiz, Result, Step
from bot.text.phrasing import count, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_POINTS = {Result.CORRECT: 1.0, Result.PARTIAL: 0.5}
_NAMES = {
    Result.CORRECT: "right",
    Result.PARTIAL: "partly right",
    Result.INCORRECT: "wrong",
    Result.UNJUDGED: "not marked",
    Result.SHOWN: "not answered",
    Result.SKIPPED: "skipped",
}


def end(desk: Desk, quiz: Quiz) -> Step:
    """Close the sitting."""
    firsts = [mark for mark in quiz.marks if not mark.retry]
    tried = [mark for mark in firsts if mark.result is not Result.SKIPPED]
    if quiz.phase is Phase.IDLE:
        blocks = [say("No quiz is running.")]
    elif not tried:
        blocks = [say("Stopped, with nothing marked. Come back whenever you like.")]
    else:
        blocks = _report(desk, firsts) if quiz.exam else _summary(quiz, tried)
    if quiz.phase is Phase.DONE:
        blocks.append(say("Another round?"))
    topic = "" if quiz.topic.startswith("card:") else quiz.topic
    choices = (
        Choice("Another round" if tried else "Quiz me", f"/quiz {topic}".strip()),
        Choice("My progress", "/progress"),
    )
    return Step(
        replace(quiz, phase=Phase.IDLE, queue=(), topic=topic),
        Message(Move.QUIZ_END, tuple(blocks), choices=choices),
    )


def _summary(quiz: Quiz, tried: list[Mark]) -> list[Block]:
    right = sum(mark.result is Result.CORRECT for mark in tried)
    partly = sum(mark.result is Result.PARTIAL for mark in tried)
    score = f"Quiz over: {right} of {len(tried)} right first time" + (
        f", and {partly} partly right." if partly else "."
    )
    missed = [mark for mark in tried if mark.result is not Result.CORRECT]
    if not missed:
        return [say(f"{score} I'll bring {'it' if right == 1 else 'them'} back before you forget.")]
    mended = {mark.card_id for mark in quiz.marks if mark.retry and mark.result is Result.CORRECT}
    entries = (
        Block(
            Kind.ITEM,
            f"{mark.label} ({'right the second time' if mark.card_id in mended else _NAMES[mark.result]})",
        )
        for mark in {mark.card_id: mark for mark in missed}.values()
    )
    return [say(f"{score} To look at again:"), *entries]


def _report(desk: Desk, marks: list[Mark]) -> list[Block]:
    judged = sum(mark.result is not Result.UNJUDGED for mark in marks)
    score = sum(_POINTS.get(mark.result, 0) for mark in marks)
    share = f" ({score / judged:.0%})" if judged else ""
    blocks = [
        say(f"Mock exam over: {score:g} out of {count(judged, 'mark')}{share}. Partly right earns half.")
    ]
    for number, mark in enumerate(marks, 1):
        line = f"{number}. {mark.label} ({_NAMES[mark.result]})"
        blocks.append(Block(Kind.HIT if mark.result is Result.CORRECT else Kind.ITEM, line))
        card = mark.result is not Result.CORRECT and items.load(desk, mark.card_id, mark.seed)
        if card:
            points = grading.key_points(card.front, card.back) if card.deck_id else ()
            blocks.append(
                Block(
                    Kind.QUOTE,
                    shorten(" ".join(points) or card.back, 300),
                    card.deck,
                    card.deck_id and card.id,
                )
            )
    return [*blocks, say("If a mark is unfair, say for example “I was right on 2”.")]
