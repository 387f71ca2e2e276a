"""Listing, uploading and removing decks."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.channels.bodies import read_body
from bot.channels.web.call import Call, Json, Notify, with_notices
from bot.channels.web.limits import CHARACTERS_A_CARD, FULL_GUESTS, GUEST_UPLOAD, Pace
from bot.library import importing
from bot.ops.errors import BusyError, VivaError
from bot.store import browsing
from bot.store import decks as deck_store
from bot.store.decks import Deck
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow

MAX_NAME = 255
AT_ONCE = 2
_importing: set[str] = set()  # Learners' ids; touched only from the event loop.


def _max_upload(learner: Learner) -> int:
    return min(GUEST_UPLOAD, importing.MAX_UPLOAD) if learner.role is Role.GUEST else importing.MAX_UPLOAD


def _may_remove(learner: Learner, deck: Deck) -> bool:
    return deck.learner_id == learner.id or learner.role is Role.OWNER


def listing(call: Call) -> Json:
    """The learner's decks, and how large a file they may add."""
    with call.db.read() as conn:
        decks, sizes = deck_store.visible(conn, call.learner), browsing.sizes(conn, call.learner)

    def described(deck: Deck) -> Json:
        total, removed = sizes.get(deck.id, (0, 0))
        rights = {"own": deck.learner_id is not None, "removable": _may_remove(call.learner, deck)}
        return {"id": deck.id, "name": deck.name, "cards": total - removed, "removed": removed, **rights}

    return {
        "decks": [described(deck) for deck in decks],
        "guest": call.learner.role is Role.GUEST,
        "maxUpload": _max_upload(call.learner),
    }


def remove(call: Call) -> Json:
    """Retire a deck with its history: one's own or, for the owner, a shared one."""
    with call.db.write() as conn:
        deck = next(
            (deck for deck in deck_store.visible(conn, call.learner) if deck.id == call.query("deck")), None
        )
        if not deck or not _may_remove(call.learner, deck):
            raise HTTPException(404, "You have no such deck to remove.")
        deck_store.retire(conn, deck.id, utcnow())
    return {}


async def upload(call: Call) -> Json | Response:
    """Import the request's body as the file `name`, telling of the progress."""
    call.keep(Pace.UPLOADS)
    name = call.query("name").strip()
    if not 0 < len(name) <= MAX_NAME:
        raise HTTPException(400, f"The file needs a name of at most {MAX_NAME} characters.")
    data = await read_body(call.request, _max_upload(call.learner))

    def add(notify: Notify) -> Json:
        room = _room(call, name)
        report = importing.add_upload(call.db, call.learner.id, name, data, progress=notify, max_cards=room)
        text = report.text.removeprefix(f"{report.deck.source}: ")
        return {
            "report": text[0].upper() + text[1:],
            "deck": {"id": report.deck.id, "name": report.deck.name},
        }

    async def work(notify: Notify) -> Json:
        with _slot(call.learner.id):
            return await asyncio.to_thread(add, notify)

    return await with_notices(work)


@contextmanager
def _slot(learner_id: str) -> Iterator[None]:
    """One import for a learner and few in all, so that they leave threads and cores for conversation."""
    if learner_id in _importing or len(_importing) >= AT_ONCE:
        raise BusyError("Waiting for other notes to be read…")
    _importing.add(learner_id)
    try:
        yield
    finally:
        _importing.discard(learner_id)


def _room(call: Call, name: str) -> int | None:
    """How many cards a guest's file may hold. Other learners have no such bound."""
    if call.learner.role is not Role.GUEST:
        return None
    allowed = call.limits.guest_cards
    with call.db.read() as conn:
        cards, characters = browsing.stored_by(conn, call.learner.id, replacing=name)
        everyones = browsing.stored_by_guests(conn)
    if everyones >= allowed * FULL_GUESTS:
        raise VivaError(
            "This Viva takes no more notes from guests. Ask its owner to import them or let you in."
        )
    if cards >= allowed or characters >= allowed * CHARACTERS_A_CARD:
        raise VivaError(
            f"You have used a guest's space of {allowed:,} cards. Ask this Viva's owner to let you in."
        )
    return allowed - cards
