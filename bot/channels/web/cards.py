"""Browsing and searching cards, and fixing or removing them for oneself."""

import asyncio
import re

from starlette.exceptions import HTTPException

from bot.channels.web.call import Call, Json, field
from bot.channels.web.limits import GUEST_FIXES
from bot.store import browsing, fixes, reviews, written
from bot.store import cards as card_store
from bot.store.cards import Card
from bot.store.learners import Role

PAGE = 50
MAX_SIDE = 20_000
MAX_QUERY = 200
_PREVIEW = 200
_TERM = re.compile(r'["“„]([^"“”]+)["”“]|(\S+)')
_PUNCTUATION = "\"'“”„‘’«».,;:?!"


def brief(card: Card) -> Json:
    """A card as a list shows it."""
    sides = {"front": card.front[:_PREVIEW], "back": card.back[:_PREVIEW]}
    facts = {name: getattr(card, name) for name in ("id", "deck", "section", "flagged", "askable", "origin")}
    return {**facts, **sides, "media": bool(card.front_media or card.back_media)}


def _terms(query: str) -> tuple[str, ...]:
    """The words and the quoted phrases of a search, without the punctuation around them."""
    found = (phrase or word for phrase, word in _TERM.findall(query))
    return tuple(" ".join(term.strip(_PUNCTUATION).split()) or term for term in found)


def listing(call: Call) -> Json:
    """A page of the cards that hold every word of `q`, of all or of the `list` "removed" or "written"."""
    start, words, kind = call.query("start") or "0", call.query("q"), call.query("list")
    if not start.isdecimal() or len(start) > 9:
        raise HTTPException(400, "The start must be a whole number.")
    if len(words) > MAX_QUERY:
        raise HTTPException(400, f"A search can be {MAX_QUERY} characters at most.")
    wanted = browsing.Wanted(call.query("deck"), _terms(words), kind == "removed", kind == "written")
    with call.db.read() as conn:
        found = browsing.page(conn, call.learner, wanted, int(start), PAGE + 1)
    return {"cards": [brief(card) for card in found[:PAGE]], "more": len(found) > PAGE}


def show(call: Call) -> Json:
    """A whole card, with what the learner changed and when it is due."""
    with call.db.read() as conn:
        found = browsing.one(conn, call.learner, call.query("card"))
        schedule = reviews.schedule(conn, call.learner.id, call.query("card"))
        passage = found and found[0].passage_id and written.quotes(conn, [found[0].id]).get(found[0].id)
    if not found:
        raise HTTPException(404, "That card is no longer in your notes.")
    card, own = found
    due = schedule and schedule.due.isoformat()
    return {
        **vars(card),
        "removed": own.hidden,
        "fixed": bool(own.front or own.back),
        "due": due,
        "passage": passage,
    }


async def fix(call: Call) -> Json:
    """Change the learner's own copy of a card. A side of null goes back to the file's."""
    body = await call.body()
    changes: Json = {side: _side(body, side) for side in ("front", "back") if side in body}
    switches = {"hidden": field(body, "removed", bool), "flagged": field(body, "flagged", bool)}
    changes |= {name: value for name, value in switches.items() if value is not None}

    def apply() -> Json:
        card_id = show(call)["id"]
        with call.db.write() as conn:
            card_store.fix(conn, call.learner.id, card_id, **changes)
            adds_text = call.learner.role is Role.GUEST and (changes.get("front") or changes.get("back"))
            if adds_text and browsing.fixed_by(conn, call.learner.id) > GUEST_FIXES:
                raise HTTPException(413, f"A guest's fixes can hold {GUEST_FIXES:,} characters in all.")
        return show(call)

    return await asyncio.to_thread(apply)


async def settle(call: Call) -> Json:
    """Choose between the learner's fix of a card, with `keep`, and the file's later edit."""
    keep = field(await call.body(), "keep", bool)
    if keep is None:
        raise HTTPException(400, "Say whether to keep the fix.")

    def apply() -> Json:
        card_id = show(call)["id"]
        with call.db.write() as conn:
            fixes.settle(conn, call.learner.id, card_id, keep=keep)
        return show(call)

    return await asyncio.to_thread(apply)


def _side(body: Json, name: str) -> str | None:
    text = field(body, name, str)
    if text is None:
        return None
    if not text.strip():
        raise HTTPException(400, "A card needs both a front and a back.")
    if len(text) > MAX_SIDE:
        raise HTTPException(413, f"A side of a card can be {MAX_SIDE:,} characters at most.")
    return text.strip()
