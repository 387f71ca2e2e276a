"""Starts a quiz or a mock exam."""

from dataclasses import dataclass, replace

from bot.study import queue
from bot.study.quiz import options
from bot.study.quiz.state import Form, Phase, Quiz
from bot.text.phrasing import shorten
from bot.turn.desk import Desk
from bot.turn.reply import Choice, Message, Move

QUIZ_SIZE, EXAM_SIZE, MAX_SIZE = 5, 10, 50


@dataclass(frozen=True)
class Terms:
    """The quiz that a learner asked for."""

    topic: str = ""
    size: int | None = None
    form: Form | None = None
    exam: bool = False


def start(desk: Desk, terms: Terms, lately: str = "") -> Quiz | None:
    """A quiz that is ready for its first question, or None if there is nothing to ask."""
    usual = EXAM_SIZE if terms.exam else MAX_SIZE if terms.topic == queue.DUE else QUIZ_SIZE
    ids = queue.choose(
        desk, terms.topic, max(1, min(terms.size or usual, MAX_SIZE)), exam=terms.exam, lately=lately
    )
    if terms.form is Form.CHOICE:
        options.prepare(desk, ids)
    return Quiz(Phase.READY, tuple(ids), topic=terms.topic, form=terms.form, exam=terms.exam) if ids else None


def going_on(desk: Desk, quiz: Quiz) -> Quiz:
    """A waiting quiz after "ask me another"."""
    return (None if quiz.queue else start(desk, Terms())) or quiz.moved_on()


def retrying(quiz: Quiz) -> Quiz:
    """A quiz that is to ask its last question again at once."""
    assert quiz.question
    card_id = quiz.question.card_id
    if quiz.phase is Phase.IDLE:
        return Quiz(Phase.READY, (card_id,))
    return replace(quiz, queue=(card_id, *(other for other in quiz.queue if other != card_id))).moved_on()


def nothing_to_ask(desk: Desk, topic: str) -> Message:
    """Why a quiz did not start."""
    by_ear = " that can be asked aloud" if desk.medium.spoken else ""
    if not topic:
        return Message.saying(
            Move.NOT_IN_NOTES, f"You have no cards{by_ear} yet. Give me some notes, or add a card with /add."
        )
    about = "there" if topic.startswith(("card:", "deck:")) else f"on “{shorten(topic, 60)}” in your notes"
    choices = Choice("Quiz me on anything", "/quiz"), Choice("List my topics", "/topics")
    return Message.saying(Move.NOT_IN_NOTES, f"I found no cards {about}{by_ear}.", *choices)
