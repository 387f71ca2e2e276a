"""Correcting a mark or a note."""

from abc import abstractmethod

from actions.quiz import quiz_of, take
from actions.turn import Expecting, Turn, TutorAction
from bot.store.cards import Card
from bot.study.quiz import disputes, items
from bot.study.quiz.state import Result
from bot.turn.focus import Focus
from bot.turn.reply import Message, Move

_CLAIMS = {
    "claim_right": Result.CORRECT,
    "affirm": Result.CORRECT,
    "claim_partly": Result.PARTIAL,
    "claim_wrong": Result.INCORRECT,
    "deny": Result.INCORRECT,
}
_WHICH = Message.saying(
    Move.REGRADE, "Which card do you mean? Ask me about it first, then tell me what is wrong."
)


class Regrade(TutorAction):
    called = "action_regrade"

    def act(self, turn: Turn) -> None:
        take(turn, disputes.regrade(turn.desk, quiz_of(turn), _CLAIMS[turn.intent], turn.text))


def _card_meant(turn: Turn, named: str | None = None) -> Card | None:
    """The card named, or else the last one whose answer the learner has seen."""
    quiz, ids = quiz_of(turn), Focus.from_json(turn.get("focus")).cards
    unanswered = turn.get("phase") == "asked" and quiz.question and not quiz.question.answers
    if (
        unanswered
        and quiz.question
        and ids[:1] == (quiz.question.card_id,)
        and quiz.marks
        and "this" not in turn.text.lower()
    ):
        ids = (quiz.marks[-1].card_id,)
    card_id = named or turn.pending.get("card") or next(iter(ids), None)
    card = items.load(turn.desk, card_id) if card_id else None
    return card if disputes.can_fix(card) else None


class ChangeCard(TutorAction):
    """An action on the card under discussion, which "undo" takes back."""

    @abstractmethod
    def change(self, turn: Turn, card: Card) -> None:
        """Make the change."""

    def act(self, turn: Turn) -> None:
        undone = disputes.undone_card(turn.text)
        card = _card_meant(turn, undone)
        if not card:
            turn.say(_WHICH)
        elif undone is not None:
            turn.say(disputes.undo(turn.desk, card))
        else:
            self.change(turn, card)


class FlagCard(ChangeCard):
    called = "action_flag_card"

    def change(self, turn: Turn, card: Card) -> None:
        take(turn, disputes.flag(turn.desk, quiz_of(turn), card))
        if_declined = "The card stays flagged. “/fix undo” brings it back as it was."
        turn.expect(Expecting.CORRECTION, card=card.id, if_declined=if_declined)


class FixCard(ChangeCard):
    called = "action_fix_card"

    def change(self, turn: Turn, card: Card) -> None:
        if back := turn.text if turn.typed or turn.intent == "inform" else disputes.correction_in(turn.text):
            turn.say(disputes.fix(turn.desk, card, back))
        else:
            turn.say(Message.saying(Move.REGRADE, f"What should the answer to “{card.front}” say?"))
            turn.expect(Expecting.CORRECTION, card=card.id)
