"""Adding a note in conversation."""

from dataclasses import dataclass

from actions.turn import Change, Expecting, Turn, TutorAction
from bot.library import own_notes
from bot.library.own_notes import Draft
from bot.store.learners import Role
from bot.turn.reply import Block, Choice, Kind, Message, Move, say
from bot.turn.request import Intent, Request

_CANCEL = Choice("Never mind", "/no")


@dataclass(frozen=True)
class NoteAdded(Change):
    """A card was added to the learner's own deck."""

    card: Draft

    def revert(self, turn: Turn) -> str:
        desk = turn.desk
        desk.on_commit(lambda conn: own_notes.withdraw(conn, desk.learner.id, self.card, desk.now))
        return f"The card “{self.card.front}” is no longer in “{own_notes.DECK}”."


class AddNote(TutorAction):
    """Makes a card in the learner's own deck, asking for whichever side is missing."""

    called = "action_add_note"

    def act(self, turn: Turn) -> None:
        card = _read(turn)
        if len(card.front) > own_notes.LONGEST_FRONT or len(card.back) > own_notes.LONGEST_BACK:
            limits = f"{own_notes.LONGEST_FRONT} characters and a back {own_notes.LONGEST_BACK:,}"
            turn.say(
                Message.saying(
                    Move.NOTE, f"That is too long, so I have not saved it. A front may have {limits}."
                )
            )
        elif card.front and card.back:
            turn.say(_save(turn, card))
        else:
            so_far = Request(Intent.ADD_NOTE, front=card.front, back=card.back)
            turn.ask(Expecting.NOTE, Message.saying(Move.NOTE, _ask(card), _CANCEL), so_far, front=card.front)


def _read(turn: Turn) -> Draft:
    """The card that the request gives, with any side given just before."""
    request = turn.request
    before = turn.waiting if turn.expected is Expecting.NOTE else None
    if request.front and request.back:
        return Draft(request.front, request.back)
    lone = request.front or request.back
    if before and (before.front or before.back) and lone not in ("", before.front, before.back):
        return Draft(
            before.front or lone, before.back or lone
        )  # It is the missing side, whatever it looks like.
    return Draft(front=lone) if request.front or not lone else own_notes.draft(lone)


def _ask(card: Draft) -> str:
    if card.front:
        return f"What should your note on “{card.front}” say?"
    if card.back:
        return "What question or heading should go on the front of that card?"
    return "What should the note say? Give me a question and its answer, or write it as front :: back."


def _save(turn: Turn, card: Draft) -> Message:
    learner_id = turn.desk.learner.id
    with turn.desk.db.read() as conn:
        own = own_notes.own_cards(conn, learner_id)
    if any(Draft(other.front, other.back) == card for other in own):
        return Message.saying(Move.NOTE, f"That card is already in “{own_notes.DECK}”.")
    most = own_notes.MOST_OF_A_GUEST if turn.desk.learner.role is Role.GUEST else own_notes.MOST_CARDS
    if len(own) >= most:
        full = f"“{own_notes.DECK}” is full at {most:,} cards, so I have not saved that."
        return Message.saying(Move.NOTE, f"{full} Import a file instead.")
    turn.desk.on_commit(lambda conn: own_notes.save(conn, learner_id, card))
    undo = turn.record(NoteAdded(card), f"adding the card “{card.front}”")
    blocks = (
        say(f"Added to “{own_notes.DECK}”, which only you see."),
        Block(Kind.QUOTE, card.back, card.front),
    )
    return Message(
        Move.NOTE,
        blocks,
        choices=(Choice("Add another", "/add"), Choice("Quiz me", f"/quiz {own_notes.DECK}"), undo),
    )
