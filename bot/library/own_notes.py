"""Makes a card out of what a learner says, in a deck of their own."""

import re
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.engine import Connection

from bot.explain import wording
from bot.store import cards as card_store
from bot.store import decks as deck_store
from bot.store.cards import Card
from bot.turn.desk import CHAT_ORIGIN

DECK = "My notes"
LONGEST_FRONT, LONGEST_BACK = 500, 4000
MOST_CARDS, MOST_OF_A_GUEST = 10_000, 200  # Anyone can be a guest, any number of times.

_COURTESY = r"(?:ok|okay|hey|so|please|(?:can|could|would) (?:you|i)|let['’]?s|let me|i(?:['’]d)? \w+ to)"
_NOTE = "(?:(?:an?|the|this|that|one|another) )?(?:new |quick )?(?:flash ?card|card|note)s?"
_MY_NOTES = "(?:to|in|into) (?:my|the) (?:notes|deck|cards|flashcards)"
_MAKE = f"(?:add|make|create|save|write|take|put)(?: me)?(?: {_NOTE}| this| that| it| something)?(?: down)?"
_JOT = "(?:note|jot)(?: this| that| it)?(?: down)?|remember(?: this)?|new (?:flash ?card|card|note)"
_REQUEST = re.compile(
    rf"(?:{_COURTESY}[\s,]+)*(?:{_MAKE}(?: {_MY_NOTES})?|{_JOT})\b(?: for me| please)?"
    r"(?: (?:that says|which says|that|saying|about|on|for|with)\b)?[\s,.?!-]*(?::(?!:))?\s*",
    re.I,
)
_DESTINATION = re.compile(rf",? {_MY_NOTES}\W*$", re.I)
_LABELLED = re.compile(
    r"(?:front|question|q)\s*[:=]\s*(.+?)[\s,;]+(?:back|answer|a)\s*[:=]\s*(.+)", re.I | re.S
)
_SPLITS = [
    re.compile(pattern, re.S)
    for pattern in (r"(.+?[?？])\s*(\S.*)", r"([^\n]+?)(?::\s|：| = | [-–—] |\n)\s*(\S.*)")
]
_STATEMENT = re.compile(r"(.+?) (is|are|was|were|means|stands for) \S.*", re.I | re.S)
_QUESTIONS = {"means": "What does {} mean?", "stands for": "What does {} stand for?"}


@dataclass(frozen=True)
class Draft:
    """A card in the making. Either side may be missing."""

    front: str = ""
    back: str = ""


def without_request(text: str) -> str:
    """What is left of "make a card saying …" to go on the card."""
    match = _REQUEST.match(text.strip())
    return _DESTINATION.sub("", text.strip()[match.end() if match else 0 :])


def draft(text: str) -> Draft:
    """As much of a card as a text gives."""
    text = text.strip()
    # Spaces tell the separator from a name such as std::vector.
    if separator := re.search(r"(?:^|\s)::(?:\s|$)", text) or re.search("::", text):
        return Draft(text[: separator.start()].strip(), text[separator.end() :].strip())
    if match := next(filter(None, (pattern.fullmatch(text) for pattern in (_LABELLED, *_SPLITS))), None):
        return Draft(match[1].strip(), match[2].strip())
    if text.endswith(("?", "？")):
        return Draft(front=text)
    if (match := _STATEMENT.fullmatch(text)) and wording.is_name(match[1]):
        verb = match[2].lower()
        name = re.sub(r"^(?:The|An?) ", lambda article: article[0].lower(), match[1])
        return Draft(_QUESTIONS.get(verb, f"What {verb} {{}}?").format(name), text[0].upper() + text[1:])
    return Draft(front=text) if len(text.split()) <= 4 else Draft(back=text)


def own_cards(conn: Connection, learner_id: str) -> list[Card]:
    """The cards that a learner has added in conversation."""
    deck_id = _own_deck(conn, learner_id)
    return card_store.in_deck(conn, deck_id) if deck_id else []


def save(conn: Connection, learner_id: str, card: Draft) -> None:
    """Add a card to the learner's own deck, making the deck if need be."""
    deck_id = (
        _own_deck(conn, learner_id)
        or deck_store.create(conn, DECK, DECK, origin=CHAT_ORIGIN, learner_id=learner_id).id
    )
    card_store.append(conn, deck_id, [(card.front, card.back)])


def _own_deck(conn: Connection, learner_id: str) -> str | None:
    decks = deck_store.decks.c
    own = (decks.learner_id == learner_id) & (decks.origin == CHAT_ORIGIN) & decks.retired_at.is_(None)
    return conn.scalar(select(decks.id).where(own).order_by(decks.created_at).limit(1))
