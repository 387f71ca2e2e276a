"""Flagging, correcting and removing a card, for one learner alone."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from actions.quiz import keep, quiz_of
from actions.turn import Change, Expecting, Turn, TutorAction
from bot.store import cards
from bot.store.cards import Card, Fix
from bot.store.standing import DRILL
from bot.study.quiz import items
from bot.study.quiz.state import Phase
from bot.text.phrasing import shorten
from bot.turn.focus import Focus
from bot.turn.reply import Block, Choice, Kind, Message, Move, say
from bot.turn.request import Pointer, Request

_WHICH = Message.saying(
    Move.REGRADE, "Which card do you mean? Ask me about it first, then tell me what is wrong."
)


@dataclass(frozen=True)
class CardChange(Change):
    """The learner's copy of a card as it was."""

    card_id: str
    name: str
    back: str | None
    flagged: bool
    hidden: bool

    def revert(self, turn: Turn) -> str:
        _write(turn, self.card_id, back=self.back, flagged=self.flagged, hidden=self.hidden)
        state = "still flagged" if self.flagged else "in your quizzes"
        return (
            f"{self.name} is as {'your file has it' if self.back is None else 'it was'} again, and {state}."
        )


def _name(card: Card) -> str:
    return f"“{shorten(card.front, 80)}”"


def _write(turn: Turn, card_id: str, **changes: str | bool | None) -> None:
    turn.desk.on_commit(lambda conn: cards.fix(conn, turn.desk.learner.id, card_id, **changes))


def _change(turn: Turn, card: Card, doing: str, **changes: str | bool | None) -> Choice:
    """Change the learner's copy of a card, and return the button that takes it back."""
    with turn.desk.db.read() as conn:
        before = cards.fixes_of(conn, turn.desk.learner.id).get(card.id, Fix())
    _write(turn, card.id, **changes)
    change = CardChange(card.id, _name(card), before.back, before.flagged, before.hidden)
    return turn.record(change, f"{doing} {_name(card)}")


def _card_meant(turn: Turn) -> Card | None:
    """The card named, or else the last one whose answer the learner has seen."""
    quiz, ids = quiz_of(turn), Focus.from_json(turn.get("focus")).cards
    question = quiz.question if quiz.phase is Phase.ASKED else None
    asked_about = turn.waiting if turn.expected is Expecting.CORRECTION else None
    if (topic := (asked_about or turn.request).topic).startswith("card:"):
        ids = (topic.removeprefix("card:"),)
    elif question and turn.request.pointer is Pointer.THIS:
        ids = (question.card_id,)
    elif question and not question.answers and ids[:1] == (question.card_id,) and quiz.marks:
        ids = (quiz.marks[-1].card_id,)
    return items.load(turn.desk, ids[0]) if ids and not ids[0].startswith(DRILL) else None


def _take_out_of_quiz(turn: Turn, card: Card) -> None:
    quiz = quiz_of(turn)
    quiz = replace(quiz, queue=tuple(card_id for card_id in quiz.queue if card_id != card.id))
    is_open = quiz.phase is not Phase.IDLE and quiz.question and quiz.question.card_id == card.id
    keep(turn, replace(quiz, phase=Phase.GRADED) if is_open else quiz)


class OnCard(TutorAction):
    """An action on the card under discussion."""

    @abstractmethod
    def change(self, turn: Turn, card: Card, request: Request) -> None:
        """Make the change. The request names the card."""

    def act(self, turn: Turn) -> None:
        if card := _card_meant(turn):
            self.change(turn, card, replace(turn.request, topics=(f"card:{card.id}",)))
        else:
            turn.say(_WHICH)


class FlagCard(OnCard):
    called = "action_flag_card"

    def change(self, turn: Turn, card: Card, request: Request) -> None:
        if request.back:
            _fix(turn, card, request.back)
            return
        if not request.sure and not turn.confirm(
            Move.REGRADE, f"Shall I flag {_name(card)} as wrong?", request
        ):
            return
        undo = _change(turn, card, "flagging", flagged=True)
        _take_out_of_quiz(turn, card)
        blocks = (
            say("I have flagged this card, and won't ask it until it is fixed:"),
            Block(Kind.QUOTE, card.back, card.source, card.id),
            say("What should it say? Your file stays as it is."),
        )
        message = Message(Move.REGRADE, blocks, (card.id,), (undo, Choice("Leave it flagged", "/no")))
        declined = "The card stays flagged. “Undo” brings it back as it was."
        turn.ask(Expecting.CORRECTION, message, request, if_declined=declined)


class FixCard(OnCard):
    called = "action_fix_card"

    def change(self, turn: Turn, card: Card, request: Request) -> None:
        if not request.back:
            question = Message.saying(Move.REGRADE, f"What should the answer to {_name(card)} say?")
            turn.ask(Expecting.CORRECTION, question, replace(request, sure=True))
        elif (
            request.sure
            or turn.expected is Expecting.CORRECTION
            or turn.confirm(
                Move.REGRADE, f"Shall I change the answer to {_name(card)} to “{request.back}”?", request
            )
        ):
            _fix(turn, card, request.back)


def _fix(turn: Turn, card: Card, back: str) -> None:
    undo = _change(turn, card, "fixing", back=back, flagged=False)
    lead = f"Fixed, for you alone. The card said “{shorten(card.back, 120)}”, and now says:"
    turn.say(
        Message(Move.REGRADE, (say(lead), Block(Kind.QUOTE, back, card.source, card.id)), (card.id,), (undo,))
    )


def restore_card(turn: Turn) -> None:
    """Go back to what the file says."""
    if not (card := _card_meant(turn)):
        turn.say(_WHICH)
        return
    undo = _change(turn, card, "restoring", back=None, flagged=False)
    text = f"{_name(card)} is as your file has it again, and back in your quizzes."
    turn.say(Message(Move.REGRADE, (say(text),), (card.id,), (undo,)))


def remove(turn: Turn, card: Card) -> Choice:
    """Hide a card from the learner, and return the button that brings it back."""
    _take_out_of_quiz(turn, card)
    return _change(turn, card, "removing", hidden=True)


class RemoveCard(OnCard):
    called = "action_remove_card"

    def change(self, turn: Turn, card: Card, request: Request) -> None:
        question = f"Shall I remove the {'card' if card.askable else 'whole section'} {_name(card)}?"
        if (request.sure and card.askable) or turn.confirm(Move.REGRADE, question, request):
            undo = remove(turn, card)
            text = f"I have removed {_name(card)}, for you alone. Your file stays as it is."
            turn.say(Message(Move.REGRADE, (say(text),), (card.id,), (undo,)))
