"""Turns the end of a question into a mark, a review and the quiz's next state."""

from dataclasses import replace
from datetime import datetime

from fsrs import Rating

from bot.store.cards import Card
from bot.store.reviews import Review
from bot.store.standing import DRILL
from bot.study import scheduling
from bot.study.quiz.state import Form, Mark, Question, Quiz, Result
from bot.text.phrasing import shorten
from bot.turn.desk import Desk

_RETURNING = {Result.INCORRECT, Result.PARTIAL, Result.SHOWN}


def rating_for(quiz: Quiz, question: Question, result: Result, share: float = 0) -> Rating:
    """How well a card was recalled, from the verdict, the share of its points made, and the help used."""
    shown = any(mark.card_id == question.card_id and mark.result is Result.SHOWN for mark in quiz.marks)
    if shown and question.form is not Form.DRILL:
        return Rating.Again
    if result is Result.CORRECT:
        helped = question.hints or question.given or question.form not in (Form.FREE, Form.DRILL)
        return Rating.Hard if helped else Rating.Good
    return Rating.Hard if result is Result.PARTIAL and share >= 0.5 and not question.hints else Rating.Again


def review(desk: Desk, mark: Mark, rating: Rating) -> Mark:
    """Record a mark as a review, in place of the one that stood for it."""
    at = datetime.fromisoformat(mark.at) if mark.at else desk.now
    entry = Review(mark.card_id, at, mark.result.value, int(rating), mark.answer, mark.review or None)
    desk.on_commit(lambda conn: scheduling.record(conn, desk.learner.id, entry))
    return replace(mark, review=entry.id, at=at.isoformat())


def with_mark(
    desk: Desk, quiz: Quiz, card: Card, result: Result, answer: str = "", rating: Rating | None = None
) -> Quiz:
    """The quiz with its open question marked. A partial answer's mark is replaced, so that it counts once."""
    question = quiz.question
    assert question
    label = shorten(card.section if question.form is Form.DRILL else card.front, 70)
    mark, marks = (
        Mark(card.id, label, result, question.retry, answer, question.form is Form.FREE, question.seed),
        quiz.marks,
    )
    if question.answers:
        mark, marks = replace(mark, review=marks[-1].review, at=marks[-1].at), marks[:-1]
    return replace(quiz, marks=(*marks, review(desk, mark, rating) if rating else mark))


def with_return(quiz: Quiz, mark: Mark) -> Quiz:
    """The quiz with a missed card put back once before its end, or taken out if the mark has come right."""
    if quiz.exam or mark.retry:
        return quiz
    if mark.card_id.startswith(DRILL):
        first_miss = (
            sum(other.card_id == mark.card_id for other in quiz.marks) == 1 and mark.card_id not in quiz.queue
        )
        return (
            replace(quiz, queue=(*quiz.queue, mark.card_id))
            if first_miss and mark.result in _RETURNING
            else quiz
        )
    rest = tuple(card_id for card_id in quiz.queue if card_id != mark.card_id)
    return replace(quiz, queue=(*rest, mark.card_id) if mark.result in _RETURNING else rest)
