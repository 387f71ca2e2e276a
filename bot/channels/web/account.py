"""Sessions, and a learner's own data: taking it away and deleting it."""

import asyncio
import json

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.accounts import access
from bot.channels.web import sessions
from bot.channels.web.call import Call, Json, download, field
from bot.channels.web.limits import Pace
from bot.library import exporting
from bot.notes.export import FORMATS
from bot.store import decks as deck_store
from bot.store import learners
from bot.store.learners import Role

CONFIRMATION = "delete"


async def start_session(call: Call) -> Json:
    """A session for the owner, given their link's secret, and otherwise for a new guest."""
    if secret := field(await call.body(), "link", str):
        return {"session": await asyncio.to_thread(sessions.sign_in, call.db, secret, call.session)}
    call.limits.keep(Pace.NEW_GUESTS, call.address)
    return {"session": await asyncio.to_thread(lambda: sessions.start(call.db, sessions.new_guest(call.db)))}


def end_session(call: Call) -> Json:
    """Sign this browser out."""
    access.revoke(call.db, sessions.SESSION, call.session)
    return {"session": None, "done": "You are signed out."}


def export_cards(call: Call) -> Response:
    """The cards of one deck or all, as this learner sees them."""
    call.keep(Pace.EXPORTS)
    format = call.query("format")
    if format not in FORMATS:
        raise HTTPException(400, f"The format must be one of: {', '.join(FORMATS)}.")
    with call.db.read() as conn:
        decks = [
            deck for deck in deck_store.visible(conn, call.learner) if call.query("deck") in ("", deck.id)
        ]
    if not decks:
        raise HTTPException(404, "You have no such deck to export.")
    return download(exporting.cards_file(call.db, call.learner, decks, format), f"cards.{format}")


def export_data(call: Call) -> Response:
    """Everything kept about the learner."""
    call.keep(Pace.EXPORTS)
    return download(json.dumps(access.export_data(call.db, call.learner), indent=1).encode(), "viva.json")


async def erase(call: Call) -> Json:
    """Delete the learner, if they have typed the word for it."""
    if field(await call.body(), "confirm", str) != CONFIRMATION:
        raise HTTPException(400, f"Type “{CONFIRMATION}” to confirm. Nothing was deleted.")
    return await asyncio.to_thread(start_afresh, call)


def start_afresh(call: Call) -> Json:
    """Delete the learner. The owner stays signed in, with a new session."""
    access.erase(call.db, call.learner.id)
    is_owner = call.learner.role is Role.OWNER
    session = sessions.start(call.db, learners.owner(call.db)) if is_owner else None
    return {"session": session, "done": "Your data has been deleted."}
