"""Listing decks, putting them in courses and removing them."""

import asyncio

from starlette.exceptions import HTTPException

from bot.channels import work
from bot.channels.web.call import Call, Json, field
from bot.channels.web.uploads import max_upload
from bot.library import courses, undo
from bot.store import browsing, fixes
from bot.store import decks as deck_store
from bot.store.decks import Deck
from bot.store.learners import Role
from bot.store.schema import utcnow

_CONFLICTS_AT_ONCE = 50


def listing(call: Call) -> Json:
    """The learner's decks, what their last imports have left to choose, and how large a file they may add."""
    with call.db.read() as conn:
        decks, sizes = deck_store.visible(conn, call.learner), browsing.sizes(conn, call.learner)
        under_way = work.progress(conn, [deck.id for deck in decks])
        conflicts = fixes.conflicts(conn, call.learner)[:_CONFLICTS_AT_ONCE]
        last = call.learner.id and undo.last(conn, call.learner.id)

    def described(deck: Deck) -> Json:
        progress = under_way.get(deck.id)
        return {
            **{name: getattr(deck, name) for name in ("id", "name", "course")},
            **vars(sizes.get(deck.id, browsing.Size())),
            "own": deck.learner_id is not None,
            "editable": deck_store.may_edit(call.learner, deck),
            "work": progress
            and {name: getattr(progress, name) for name in ("done", "total", "finished", "text")},
        }

    return {
        "decks": [described(deck) for deck in decks],
        "conflicts": [vars(conflict) for conflict in conflicts],
        "undo": {"id": last.id, "decks": last.decks} if last else None,
        "guest": call.learner.role is Role.GUEST,
        "maxUpload": max_upload(call.learner),
    }


async def move(call: Call) -> Json:
    """Put a deck in the `course`, or with a blank one in none."""
    course = field(await call.body(), "course", str) or ""

    def apply() -> Json:
        with call.db.write() as conn:
            return {"course": courses.put(conn, call.learner, call.query("deck"), course)}

    return await asyncio.to_thread(apply)


def remove(call: Call) -> Json:
    """Retire a deck with its history: one's own or, for the owner, a shared one."""
    with call.db.write() as conn:
        deck = next(
            (deck for deck in deck_store.visible(conn, call.learner) if deck.id == call.query("deck")), None
        )
        if not deck or not deck_store.may_edit(call.learner, deck):
            raise HTTPException(404, "You have no such deck to remove.")
        deck_store.retire(conn, deck.id, utcnow())
    return {}
