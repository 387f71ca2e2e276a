"""What a question is about: a card, or a drill dressed as one."""

from bot import lab
from bot.ops.errors import VivaError
from bot.store import cards
from bot.store.cards import Card
from bot.store.standing import DRILL
from bot.study import grading
from bot.study.quiz.state import Form, Question
from bot.turn.desk import Desk
from bot.turn.reply import Block, Kind

_WHOLE_BACK = 600  # A longer back is quoted by its key points.
_REACH = 12


def load(desk: Desk, card_id: str, seed: int = 0) -> Card | None:
    """A card as the learner sees it, unless it has been removed."""
    if not card_id.startswith(DRILL):
        with desk.db.read() as conn:
            return cards.get(conn, desk.learner, card_id)
    try:
        drill = lab.drill(card_id, seed)
    except VivaError:
        return None
    return Card(card_id, "", "Lab", drill.question, drill.solution, section=drill.title, hint=drill.hint)


def neighbours(desk: Desk, card: Card) -> list[Card]:
    """The cards beside one in its deck, which are the likeliest to be confused with it."""
    with desk.db.read() as conn:
        return cards.around(conn, desk.learner, card, _REACH)


def answer_blocks(card: Card, question: Question) -> tuple[Block, ...]:
    """The right answer, quoted."""
    if question.form is Form.DRILL:
        return (Block(Kind.CODE, card.back),)
    text = card.back
    if len(text) > _WHOLE_BACK:
        text = "\n".join(grading.key_points(card.front, card.back)) or text
    return (Block(Kind.QUOTE, text, card.source, card.id),)
