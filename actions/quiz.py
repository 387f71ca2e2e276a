"""Asking, answering and ending a quiz."""

import re
from abc import abstractmethod
from dataclasses import replace

from actions.turn import Expecting, Turn, TutorAction
from bot.store.cards import Card
from bot.study.quiz import answering, asking, ending, hints, items
from bot.study.quiz.state import Form, Phase, Question, Quiz, Step
from bot.turn import conversations
from bot.turn.desk import Desk
from bot.turn.focus import Focus
from bot.turn.reply import Choice, Message, Move

_POINTS_BACK = re.compile(
    r"\b(?:on|about|over|of) (?:it|that|this|these|those|them|what we)\b", re.IGNORECASE
)
_LINK_CODE = re.compile(r"/link \d")
_EVIDENCE_LENGTH = 1500


def quiz_of(turn: Turn) -> Quiz:
    """The quiz in the slots."""
    return Quiz.from_json(turn.get("quiz"))


def keep(turn: Turn, quiz: Quiz) -> None:
    """Put a quiz in the slots."""
    turn.set("quiz", quiz.to_json())
    turn.set("phase", quiz.phase.value)
    turn.set("exam", quiz.exam and quiz.phase is not Phase.IDLE)
    if quiz.phase is Phase.IDLE:
        turn.set("open_card", None)


def take(turn: Turn, step: Step) -> None:
    """Say a step's message and keep its quiz."""
    turn.say(step.message)
    keep(turn, step.quiz)
    if step.quiz.question and step.quiz.question.options and (evidence := turn.get("open_card")):
        turn.set("open_card", {**evidence, "options": list(step.quiz.question.options)})
    if step.offers_explanation:
        turn.expect(Expecting.EXPLANATION, offered=f"card:{step.message.cards[0]}")


def no_question(turn: Turn, move: Move) -> Message:
    """The reply to something that needs an open question."""
    if turn.phase is Phase.RATING:
        return Message.saying(
            move, "First tell me: were you right, partly right or wrong?", *answering.RATINGS
        )
    if turn.phase is Phase.GRADED:
        return Message.saying(move, "That question is done. Ready for the next?", asking.NEXT, asking.STOP)
    turn.expect(Expecting.QUIZ)
    return Message.saying(move, "No question is open. Shall I quiz you?", Choice("Quiz me", "/quiz"))


class StartQuiz(TutorAction):
    called = "action_start_quiz"
    exam = False

    def act(self, turn: Turn) -> None:
        topic = asking.subject_of(" and ".join(turn.topics))
        if not topic and _POINTS_BACK.search(turn.text):
            focus = Focus.from_json(turn.get("focus"))
            topic = f"card:{focus.cards[0]}" if focus.cards else focus.topic
        running = quiz_of(turn)
        plain = not topic and not self.exam and not asking.sets_terms(turn.text)
        if plain and running.phase is Phase.GRADED:
            keep(turn, asking.going_on(turn.desk, running, turn.text))
        elif quiz := asking.start(turn.desk, turn.text, topic, exam=self.exam):
            keep(turn, quiz)
        else:
            turn.say(asking.nothing_to_ask(turn.desk, topic))


class StartExam(StartQuiz):
    called = "action_start_exam"
    exam = True


class AskNext(TutorAction):
    called = "action_ask_next"

    def act(self, turn: Turn) -> None:
        quiz = quiz_of(turn)
        asked = asking.ask_next(turn.desk, quiz)
        if not asked:
            keep(turn, replace(quiz, phase=Phase.DONE, queue=()))
            return
        step, card = asked
        take(turn, step)
        question = step.quiz.question
        assert question
        back = question.expected if question.form in (Form.CLOZE, Form.TERM) else card.back
        evidence = {
            "front": card.front[:_EVIDENCE_LENGTH],
            "back": back[:_EVIDENCE_LENGTH],
            "options": list(question.options),
        }
        turn.set("open_card", evidence)
        turn.set(
            "focus", (Focus(card.front[:200], (card.id,)) if card.deck_id else Focus(card.section)).to_json()
        )


class OnOpenQuestion(TutorAction):
    """An action that needs an open question."""

    move: Move

    @abstractmethod
    def step(self, desk: Desk, quiz: Quiz, question: Question, card: Card, text: str) -> Step:
        """What happens to the question."""

    def act(self, turn: Turn) -> None:
        quiz = quiz_of(turn)
        if quiz.phase is not Phase.ASKED or not quiz.question:
            self.otherwise(turn, quiz)
        elif card := items.load(turn.desk, quiz.question.card_id, quiz.question.seed):
            take(turn, self.step(turn.desk, quiz, quiz.question, card, turn.text))
        else:
            take(
                turn,
                Step(
                    quiz.moved_on(), Message.saying(Move.SKIP, "That card has been removed from your notes.")
                ),
            )

    def otherwise(self, turn: Turn, quiz: Quiz) -> None:
        """Reply when no question is open."""
        turn.say(no_question(turn, self.move))


class Grade(OnOpenQuestion):
    called = "action_grade"
    move = Move.CLARIFY

    def step(self, desk: Desk, quiz: Quiz, question: Question, card: Card, text: str) -> Step:
        if not text:
            return Step(quiz, asking.again(quiz, "Give me your answer to this:"))
        return answering.answer(desk, quiz, question, card, text)

    def otherwise(self, turn: Turn, quiz: Quiz) -> None:
        if quiz.phase is not Phase.GRADED:
            super().otherwise(turn, quiz)
            return
        text = "That one is marked already. If the mark is unfair, say “I was right”; otherwise say “next”."
        turn.say(Message.saying(Move.CLARIFY, text, asking.NEXT, answering.I_WAS_RIGHT, asking.STOP))


class Hint(OnOpenQuestion):
    called = "action_hint"
    move = Move.HINT

    def step(self, desk: Desk, quiz: Quiz, question: Question, card: Card, text: str) -> Step:
        return asking.reformed(desk, quiz, card, text) or hints.hint(desk, quiz, question, card)


class Reveal(OnOpenQuestion):
    called = "action_reveal"
    move = Move.REVEAL

    def step(self, desk: Desk, quiz: Quiz, question: Question, card: Card, text: str) -> Step:
        return answering.reveal(desk, quiz, question, card)

    def otherwise(self, turn: Turn, quiz: Quiz) -> None:
        question = quiz.question if quiz.phase is Phase.GRADED else None
        if question and (card := items.load(turn.desk, question.card_id, question.seed)):
            turn.say(
                Message(
                    Move.REVEAL, items.answer_blocks(card, question), (card.id,), (asking.NEXT, asking.STOP)
                )
            )
        else:
            super().otherwise(turn, quiz)


class Skip(OnOpenQuestion):
    called = "action_skip"
    move = Move.SKIP

    def step(self, desk: Desk, quiz: Quiz, question: Question, card: Card, text: str) -> Step:
        return answering.skip(desk, quiz, question, card)

    def otherwise(self, turn: Turn, quiz: Quiz) -> None:
        if quiz.phase is Phase.IDLE:
            super().otherwise(turn, quiz)
        else:
            take(turn, Step(quiz.moved_on(), Message.saying(Move.SKIP, "Moving on.")))


class Repeat(TutorAction):
    called = "action_repeat"

    def act(self, turn: Turn) -> None:
        if turn.phase is Phase.ASKED:
            turn.say(asking.again(quiz_of(turn), "The question is:"))
            return
        with turn.desk.db.read() as conn:
            latest = conversations.history(conn, turn.desk.learner.id, 1)
        said = [message for exchange in latest for message in exchange.reply.messages]
        if not turn.desk.medium.links:  # Nor is a code that was given on another channel said again here.
            said = [message for message in said if not _LINK_CODE.search(message.text)]
        turn.say(*(Message(Move.REPEAT, m.blocks, m.cards, m.choices, m.picture) for m in said))
        if not said:
            turn.say(
                Message.saying(
                    Move.REPEAT, "I haven't said anything yet. Ask me about your notes, or say “quiz me”."
                )
            )
        turn.changes.clear()  # What was offered still stands.


class Resume(TutorAction):
    called = "action_resume"

    def act(self, turn: Turn) -> None:
        if turn.phase is Phase.ASKED:
            turn.say(asking.again(quiz_of(turn), "Back to the question:"))
        elif turn.phase is Phase.RATING:
            turn.say(
                Message.saying(Move.REPEAT, "So, were you right, partly right or wrong?", *answering.RATINGS)
            )
        else:
            turn.say(
                Message.saying(
                    Move.REPEAT, "Say “next” when you want to go on with the quiz.", asking.NEXT, asking.STOP
                )
            )


class WithholdHelp(TutorAction):
    called = "action_withhold_help"

    def act(self, turn: Turn) -> None:
        turn.say(Message.saying(Move.DECLINED, "No help in a mock exam. Answer as best you can, or skip it."))


class EndQuiz(TutorAction):
    called = "action_end_quiz"

    def act(self, turn: Turn) -> None:
        quiz = quiz_of(turn)
        step = ending.end(turn.desk, quiz)
        take(turn, step)
        if quiz.phase is Phase.DONE:
            turn.expect(Expecting.QUIZ, offered=step.quiz.topic)
