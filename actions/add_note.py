"""Adding a note in conversation."""

from actions.turn import Expecting, Turn, TutorAction
from bot.library import own_notes
from bot.library.own_notes import Draft
from bot.store.learners import Role
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_CANCEL = Choice("Never mind", "/no")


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
            turn.say(Message.saying(Move.NOTE, _ask(card), _CANCEL))
            turn.expect(Expecting.NOTE, front=card.front, back=card.back)


def _read(turn: Turn) -> Draft:
    """The card that this utterance gives, with any side given just before."""
    if turn.intent != "inform":
        return own_notes.draft(turn.text if turn.typed else own_notes.without_request(turn.text))
    front, back = turn.pending.get("front", ""), turn.pending.get("back", "")
    if front or back:
        return Draft(front or turn.text.strip(), back or turn.text.strip())
    return own_notes.draft(turn.text)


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
    blocks = (
        say(f"Added to “{own_notes.DECK}”, which only you see."),
        Block(Kind.QUOTE, card.back, card.front),
    )
    return Message(
        Move.NOTE,
        blocks,
        choices=(Choice("Add another", "/add"), Choice("Quiz me", f"/quiz {own_notes.DECK}")),
    )
