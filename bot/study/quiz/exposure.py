"""Whether the learner has had the open question's answer before their eyes."""

from bot.store.cards import Card
from bot.study.quiz import blanks, items
from bot.turn import conversations
from bot.turn.desk import Desk
from bot.turn.reply import Kind, Message, Move

_LOOK_BACK = 20  # Exchanges.
_MOST_OF_IT = 0.8
_OF_THE_QUIZ = {Move.QUESTION, Move.VERDICT, Move.HINT, Move.FEEDBACK}
_FROM_THE_NOTES = {Kind.QUOTE, Kind.TABLE, Kind.ITEM}


def was_shown(desk: Desk, card: Card) -> bool:
    """Whether an aside has quoted a card, or its answer from elsewhere, since it was asked."""
    asides: list[Message] = []
    with desk.db.read() as conn:
        latest = conversations.history(conn, desk.learner.id, 1)
        if latest and not any(message.move is Move.QUESTION for message in latest[0].reply.messages):
            latest = conversations.history(conn, desk.learner.id, _LOOK_BACK)
    for message in reversed([message for exchange in latest for message in exchange.reply.messages]):
        if message.move is Move.QUESTION:
            break
        if message.move not in _OF_THE_QUIZ:
            asides.append(message)
    quotes = [block for message in asides for block in message.blocks if block.kind in _FROM_THE_NOTES]
    if not quotes:
        return False
    if any(block.card == card.id and block.kind is Kind.QUOTE for block in quotes):
        return True
    wanted = blanks.lemmas(items.main_point(card)) - blanks.lemmas(card.front)
    asked = blanks.lemmas(card.front)
    return any(
        wanted and held & asked and len(held & wanted) >= _MOST_OF_IT * len(wanted)
        for held in (blanks.lemmas(block.text) for block in quotes)
    )
