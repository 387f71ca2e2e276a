"""What a chat needs when it opens: the history, what to try, and what this server can do."""

from datetime import timedelta

from bot.channels import listening
from bot.channels.web.call import Call, Json
from bot.channels.web.chat import WIDGET_PREFIX, key_prefix
from bot.channels.web.shown import shown
from bot.dialog.commands import COMMANDS
from bot.store import browsing
from bot.store import decks as deck_store
from bot.store.cards import Card
from bot.store.decks import Deck
from bot.study.queue import due_count
from bot.turn import conversations
from bot.turn.conversations import Exchange
from bot.tutor.admission import MAX_MESSAGE

HISTORY = 50
_AWAY = timedelta(hours=3)
_SAMPLE = 50
_SHORT_FRONT = 34


def state(call: Call) -> Json:
    """The chat's state. `deck` names the one deck to stay within, by its name, file name or id."""
    wanted = call.query("deck")
    with call.db.read() as conn:
        decks = deck_store.visible(conn, call.learner)
        history = conversations.history(conn, call.learner.id, HISTORY)
    deck = _named(decks, wanted)
    desk = call.desk(deck.id if deck else None)
    own = key_prefix(desk.deck)
    history = [each for each in history if _is_shown(each.key or "", own)]
    courses = list(dict.fromkeys(map(deck_store.course_of, decks)))
    in_course = [each for each in decks if deck_store.course_of(each) == desk.course] or decks
    due = due_count(desk) if history else 0
    away = history and desk.now - history[-1].at > _AWAY
    missing = wanted and not deck and call.tutor.ready
    return {
        "ready": call.tutor.ready,
        "role": call.learner.role.value if call.learner.id else None,
        "deck": deck and deck.id,
        "course": desk.course if desk.course in courses else "",
        "courses": courses,
        "title": deck.name if deck else "What shall we study?",
        "missing": f"No public deck is called “{wanted}”, so this chat covers them all." if missing else None,
        "away": _welcome_back(due) if away else None,
        "suggestions": _suggestions(call, deck or (in_course[-1] if decks else None), due),
        "history": [_past(exchange, own) for exchange in history],
        "commands": [
            {"name": f"/{name}", "about": command.about}
            for name, command in COMMANDS.items()
            if command.about
        ],
        "maxMessage": MAX_MESSAGE,
        "speech": {
            "available": listening.available(),
            "howToEnable": listening.HOW_TO_ENABLE,
            "notCaught": listening.NOT_CAUGHT,
            "maxSeconds": listening.MAX_SECONDS,
        },
    }


def _named(decks: list[Deck], name: str) -> Deck | None:
    wanted = name.strip().casefold()
    return next(
        (deck for deck in decks if wanted in (deck.id, deck.name.casefold(), deck.source.casefold())), None
    )


def _is_shown(key: str, own: str) -> bool:
    """A widget on one deck shows its own turns alone, and every other chat all the rest."""
    return key.startswith(own) or not (key.startswith(WIDGET_PREFIX) or own.startswith(WIDGET_PREFIX))


def _past(exchange: Exchange, own: str) -> Json:
    key = exchange.key.removeprefix(own) if exchange.key and exchange.key.startswith(own) else ""
    return {"said": exchange.said, "key": key, "reply": shown(exchange.reply)}


def _welcome_back(due: int) -> str:
    waiting = {0: "Nothing is due.", 1: "1 card is due."}.get(due, f"{due:,} cards are due.")
    return f"Welcome back. {waiting}"


def _suggestions(call: Call, deck: Deck | None, due: int) -> list[Json]:
    rows = [
        ("Review what is due", "/quiz due", "The cards that you are about to forget")
        if due
        else ("Quiz me", "/quiz", "A short round, answered in your own words")
    ]
    if card := deck and _sample_card(call, deck):
        label = card.front if card.front.endswith("?") else f"Explain {card.front}"
        rows.append((label, f"/explain card:{card.id}", "Ask anything, and see the source"))
    rows += [
        ("What do the notes cover?", "/topics", "Every topic, to read or be quizzed on"),
        ("What can you do?", "/help", "Lessons, mock exams, plans and cheat sheets"),
    ]
    return [{"label": label, "say": say, "about": about} for label, say, about in rows]


def _sample_card(call: Call, deck: Deck) -> Card | None:
    """A card whose front fits on a button."""
    with call.db.read() as conn:
        cards = browsing.page(conn, call.learner, browsing.Wanted(deck.id), 0, _SAMPLE)
    short = [card for card in cards if len(card.front) <= _SHORT_FRONT and card.front.isprintable()]
    return max(short, key=lambda card: card.front.endswith("?"), default=None)
