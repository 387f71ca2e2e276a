"""Turns the end of a question into a mark, a review and the quiz's next state."""

from dataclasses import replace
from datetime import datetime

from fsrs import Rating

from bot.store import reviews
from bot.store.cards import Card
from bot.store.reviews import Review
from bot.store.standing import DRILL
from bot.study import scheduling
from bot.study.grading import Grade, Standing
from bot.study.quiz import exposure
from bot.study.quiz.state import Form, Mark, Phase, Question, Quiz, Result
from bot.text.phrasing import shorten
from bot.turn.desk import Desk

POINT_LENGTH = 300
_RETURNING = {Result.INCORRECT, Result.PARTIAL, Result.SHOWN}


def graded(desk: Desk, quiz: Quiz, card: Card, answer: str, grade: Grade) -> Quiz:
    """The quiz with its open question marked. A partial answer's mark is replaced, so that it counts once."""
    question = quiz.question
    assert question
    shown = question.form is not Form.DRILL and (
        any(mark.card_id == card.id and mark.result is Result.SHOWN for mark in quiz.marks)
        or (not quiz.exam and exposure.was_shown(desk, card))
    )
    lacking = (point.text for point in grade.points if point.standing is not Standing.HIT)
    mark = replace(
        unanswered(card, question, Result(grade.verdict.value)),
        answer="\n".join((*question.answers, answer)),
        own_words=question.form is Form.FREE and not question.note,
        helped=bool(shown or question.hints or question.given),
        feedback=grade.feedback,
        missed=tuple(shorten(text, POINT_LENGTH) for text in lacking),
    )
    marks = quiz.marks
    if question.answers:
        mark, marks = replace(mark, review=marks[-1].review, at=marks[-1].at), marks[:-1]
    if mark.result is not Result.UNJUDGED:
        mark = review(desk, quiz, mark, Rating.Again if shown else _rating(card, question, mark, grade))
    return replace(quiz, marks=(*marks, mark))


def unanswered(card: Card, question: Question, result: Result) -> Mark:
    """The mark of a question that got no answer."""
    label = shorten(card.section if question.form is Form.DRILL else card.front, 70)
    return Mark(card.id, label, result, question.retry, seed=question.seed)


def passed(quiz: Quiz, card: Card, result: Result) -> Quiz:
    """The quiz with its open question skipped or shown, which is no review."""
    assert quiz.question
    return replace(quiz, marks=(*quiz.marks, unanswered(card, quiz.question, result)))


def _rating(card: Card, question: Question, mark: Mark, grade: Grade) -> Rating:
    """How well a card was recalled, from the verdict, the share of its points made, and the help used."""
    if mark.result is Result.CORRECT:
        easier = question.form not in (Form.FREE, Form.DRILL) and not card.options
        return Rating.Hard if mark.helped or easier else Rating.Good
    half = 2 * sum(point.standing is Standing.HIT for point in grade.points) >= max(1, len(grade.points))
    return Rating.Hard if mark.result is Result.PARTIAL and half and not question.hints else Rating.Again


def review(desk: Desk, quiz: Quiz, mark: Mark, rating: Rating) -> Mark:
    """Record a mark as a review, in place of the one that stood for it. Practice is not recorded."""
    if quiz.practice:
        return mark
    at = datetime.fromisoformat(mark.at) if mark.at else desk.now
    entry = Review(mark.card_id, at, mark.result.value, int(rating), mark.answer, mark.review or None)
    if quiz.exam and quiz.phase is not Phase.IDLE:
        # Progress is read from the schedules, so they wait for the report.
        desk.on_commit(lambda conn: reviews.append(conn, desk.learner.id, [entry]))
    else:
        desk.on_commit(lambda conn: scheduling.record(conn, desk.learner.id, entry))
    return replace(mark, review=entry.id, at=at.isoformat())


def with_return(quiz: Quiz, mark: Mark) -> Quiz:
    """The quiz with a missed card put back once before its end, or taken out if the mark has come right."""
    if quiz.exam or quiz.practice or mark.retry:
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
