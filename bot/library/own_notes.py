"""Makes a card out of what a learner says, in a deck of their own."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.engine import Connection

from bot.explain.questions import forms
from bot.store import cards as card_store
from bot.store import decks as deck_store
from bot.store.cards import Card

DECK = deck_store.CHAT_DECK
LONGEST_FRONT, LONGEST_BACK = 500, 4000
MOST_CARDS, MOST_OF_A_GUEST = 10_000, 200  # Anyone can be a guest, any number of times.

_STATEMENT = re.compile(r"(.+?) (is|are|was|were|means|stands for) \S.*", re.I | re.S)
_QUESTIONS = {"means": "What does {} mean?", "stands for": "What does {} stand for?"}


@dataclass(frozen=True)
class Draft:
    """A card in the making. Either side may be missing."""

    front: str = ""
    back: str = ""


def draft(text: str) -> Draft:
    """As much of a card as a lone text gives: "X is Y" gives both sides."""
    if text.endswith(("?", "？")):
        return Draft(front=text)
    if (match := _STATEMENT.fullmatch(text)) and forms.is_name(match[1]):
        verb = match[2].lower()
        name = re.sub(r"^(?:The|An?) ", lambda article: article[0].lower(), match[1])
        return Draft(_QUESTIONS.get(verb, f"What {verb} {{}}?").format(name), text[0].upper() + text[1:])
    return Draft(front=text) if len(text.split()) <= 4 else Draft(back=text)


def own_cards(conn: Connection, learner_id: str) -> list[Card]:
    """The cards that a learner has added in conversation."""
    deck_id = deck_store.chat_deck(conn, learner_id)
    return card_store.in_deck(conn, deck_id) if deck_id else []


def save(conn: Connection, learner_id: str, card: Draft) -> None:
    """Add a card to the learner's own deck, making the deck if need be."""
    deck_id = (
        deck_store.chat_deck(conn, learner_id)
        or deck_store.create(conn, DECK, DECK, origin=deck_store.CHAT, learner_id=learner_id).id
    )
    card_store.append(conn, deck_id, [(card.front, card.back)])


def withdraw(conn: Connection, learner_id: str, card: Draft, now: datetime) -> None:
    """Take a card that was added out of use."""
    if deck_id := deck_store.chat_deck(conn, learner_id):
        cards = card_store.cards
        same = cards.c.deck_id == deck_id, cards.c.front == card.front, cards.c.back == card.back
        conn.execute(cards.update().where(*same, cards.c.retired_at.is_(None)).values(retired_at=now))
        deck_store.touch(conn, deck_id)
