"""Starts a quiz and puts its questions."""

import re
from dataclasses import replace

from bot.store import reviews
from bot.store.cards import Card
from bot.store.standing import DRILL
from bot.study import queue
from bot.study.quiz import forms, items
from bot.study.quiz.state import Form, Phase, Question, Quiz, Step
from bot.text.dates import NUMBERS
from bot.text.phrasing import count, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

QUIZ_SIZE, EXAM_SIZE, MAX_SIZE = 5, 10, 50

NEXT = Choice("Next question", "/next", expires=True)
STOP = Choice("Stop", "/stop", expires=True)
_SKIP = Choice("Skip", "/skip", expires=True)
HELPS = (Choice("Hint", "/hint", expires=True), Choice("Show answer", "/reveal", expires=True), _SKIP, STOP)

_SIZE = re.compile(
    rf"\b(\d{{1,3}}|{'|'.join(NUMBERS)})[ -]"
    r"(?:(?:more|quick|new|hard|easy|multiple[ -]choice) )*(?:question|card|mcq)s?\b",
    re.IGNORECASE,
)
_FORMS = {
    Form.CHOICE: re.compile(r"\bmulti(?:ple)?[ -]?choice\b|\bmcqs?\b", re.IGNORECASE),
    Form.CLOZE: re.compile(
        r"\bcloze\b|\bfill[ -]in(?:[ -]the[ -](?:blank|gap)s?)?\b|\bgap[ -]fill\b", re.IGNORECASE
    ),
    Form.TERM: re.compile(
        r"\bin reverse\b|\bterms? from (?:the )?definitions?\b|\b(?:guess|name) the terms?\b", re.IGNORECASE
    ),
}
_EDGES = re.compile(
    r"^(?:\W|(?:on|about|from|in|with|questions?)\b)+|(?:[\s,.?!]|\b(?:with|in|as|questions?))+$",
    re.IGNORECASE,
)
_SAME_AGAIN = re.compile(
    r"\b(?:try|that|it|this|one) again\b|\banother (?:go|try|shot)\b|\bretry\b", re.IGNORECASE
)
_ANYTHING = re.compile(
    r"(?:what'?s |what is )?due|all|anything|everything|(?:my )?(?:notes|weak \w+)", re.IGNORECASE
)


def subject_of(topic: str) -> str:
    """A requested topic without the words that ask for a length or a form."""
    for pattern in (_SIZE, *_FORMS.values()):
        topic = pattern.sub("", topic)
    topic = _EDGES.sub("", topic[:300])
    return "" if _ANYTHING.fullmatch(topic) else topic


def sets_terms(text: str) -> bool:
    """Whether a request asks for a length or a form."""
    return any(pattern.search(text) for pattern in (_SIZE, *_FORMS.values()))


def _form_in(text: str) -> Form | None:
    return next((form for form, pattern in _FORMS.items() if pattern.search(text)), None)


def reformed(desk: Desk, quiz: Quiz, card: Card, text: str) -> Step | None:
    """The open question in the easier form that a request for help names, if it names one that fits."""
    form, before = _form_in(text), quiz.question
    if not form or not before or before.form is not Form.FREE or before.answers or form is Form.TERM:
        return None
    question = replace(forms.make(desk, card, form, 0), retry=before.retry)
    quiz = replace(quiz, question=question)
    return Step(quiz, _put(Move.HINT, "Try it this way:", quiz, question)) if question.form is form else None


def going_on(desk: Desk, quiz: Quiz, text: str) -> Quiz:
    """A waiting quiz after "ask me another", or after "let me try again"."""
    if quiz.question and _SAME_AGAIN.search(text):
        card_id = quiz.question.card_id
        return replace(quiz, queue=(card_id, *(other for other in quiz.queue if other != card_id))).moved_on()
    return (None if quiz.queue else start(desk, "", "")) or quiz.moved_on()


def start(desk: Desk, text: str, topic: str, *, exam: bool = False) -> Quiz | None:
    """A quiz that is ready for its first question, or None if there is nothing to ask."""
    asked = _SIZE.search(text)
    size = (NUMBERS.get(asked[1].lower()) or int(asked[1])) if asked else EXAM_SIZE if exam else QUIZ_SIZE
    ids = queue.choose(desk, topic, max(1, min(size, MAX_SIZE)), exam=exam)
    return Quiz(Phase.READY, tuple(ids), topic=topic, form=_form_in(text), exam=exam) if ids else None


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


def ask_next(desk: Desk, quiz: Quiz) -> tuple[Step, Card] | None:
    """Open the next question whose card is still there."""
    for index, card_id in enumerate(quiz.queue):
        seed = desk.random.getrandbits(31)
        if card := items.load(desk, card_id, seed):
            retry = not card_id.startswith(DRILL) and any(mark.card_id == card_id for mark in quiz.marks)
            question = replace(_question(desk, quiz, card, seed), retry=retry)
            quiz = replace(
                quiz,
                phase=Phase.ASKED,
                queue=quiz.queue[index + 1 :],
                question=question,
                asked=quiz.asked + 1,
            )
            return Step(quiz, _put(Move.QUESTION, _heading(quiz, question), quiz, question)), card
    return None


def _question(desk: Desk, quiz: Quiz, card: Card, seed: int) -> Question:
    if card.id.startswith(DRILL):
        return Question(card.id, Form.DRILL, card.front, seed=seed)
    named = not quiz.asked and quiz.topic == f"card:{card.id}"
    with desk.db.read() as conn:
        schedule = None if quiz.exam or named else reviews.schedule(conn, desk.learner.id, card.id)
    return forms.make(desk, card, quiz.form, schedule.misses if schedule else 0)


def _heading(quiz: Quiz, question: Question) -> str:
    if question.retry:
        return "One from earlier, once more:"
    done = {mark.card_id for mark in quiz.marks if not mark.card_id.startswith(DRILL)}
    number = sum(not mark.retry for mark in quiz.marks) + 1
    total = number + sum(card_id not in done for card_id in quiz.queue)
    if quiz.exam and number == 1:
        return f"Mock exam: {count(total, 'question')}, no help, and marks at the end. Question 1:"
    return f"Question {number} of {total}:"


def again(quiz: Quiz, lead: str) -> Message:
    """The open question, put once more."""
    assert quiz.question
    return _put(Move.REPEAT, lead, quiz, quiz.question)


def choices_for(quiz: Quiz, question: Question) -> tuple[Choice, ...]:
    """The buttons of an open question."""
    letters = (
        Choice(letter, f"/answer {letter}", expires=True) for letter in forms.LETTERS[: len(question.options)]
    )
    return (*letters, *((_SKIP, STOP) if quiz.exam else HELPS))


def _put(move: Move, lead: str, quiz: Quiz, question: Question) -> Message:
    options = (
        Block(Kind.OPTION, text, letter)
        for letter, text in zip(forms.LETTERS, question.options, strict=False)
    )
    return Message(
        move,
        (say(lead), Block(Kind.ASK, question.prompt), *options),
        cards=(question.card_id,),
        choices=choices_for(quiz, question),
        correct_option=question.options.index(question.expected)
        if question.options and not quiz.exam
        else None,
    )
