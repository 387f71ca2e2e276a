"""Importing a learner's file, and taking that back."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.channels.bodies import read_body
from bot.channels.web.call import Call, Json, Notify, with_notices
from bot.channels.web.limits import GUEST_UPLOAD, Pace
from bot.library import importing, scans, undo
from bot.ops.errors import BusyError
from bot.store import decks
from bot.store.learners import Learner, Role

MAX_NAME = 255
AT_ONCE = 2
_CHOICES = {"": None, **{choice.value: choice for choice in importing.Choice}}
_importing: set[str] = set()  # Learners' ids; touched only from the event loop.


def max_upload(learner: Learner) -> int:
    """How many bytes a learner's file may have."""
    return min(GUEST_UPLOAD, importing.MAX_UPLOAD) if learner.role is Role.GUEST else importing.MAX_UPLOAD


def scan(call: Call) -> Json:
    """The report on the learner's own scan, once it is read. Where nothing could be, its deck is gone."""
    with call.db.read() as conn:
        deck = decks.get(conn, call.query("deck"))
        if not deck or not decks.may_edit(call.learner, deck):
            raise HTTPException(404, "You have no such deck.")
        report = scans.outcome(conn, deck.id)
    return {"report": report, "failed": bool(report and report.startswith(scans.FAILED))}


def take_back(call: Call) -> Json:
    """Undo an import, if it is still the learner's last."""
    call.keep(Pace.UPLOADS)
    return {"report": undo.undo(call.db, call.learner.id, call.query("import"))}


async def upload(call: Call) -> Json | Response:
    """Import the request's body as the file `name`, telling of the progress.

    One that would remove much gives a `question` instead, and is then sent again with a `choice`.
    """
    call.keep(Pace.UPLOADS)
    name = call.query("name").strip()
    if not 0 < len(name) <= MAX_NAME:
        raise HTTPException(400, f"The file needs a name of at most {MAX_NAME} characters.")
    if call.query("choice") not in _CHOICES:
        raise HTTPException(400, f"The choice must be one of: {', '.join(filter(None, _CHOICES))}.")
    data = await read_body(call.request, max_upload(call.learner))

    def add(notify: Notify) -> Json:
        cards, size = call.limits.allowance.room(call.db, call.learner, name)
        report = importing.add_upload(
            call.db,
            call.learner.id,
            name,
            data,
            progress=notify,
            max_cards=cards,
            max_media=size,
            course=call.query("course"),
            choice=_CHOICES[call.query("choice")],
        )
        if report.question:
            return {"question": report.question}
        text = report.text.removeprefix(f"{report.file}: ")
        return {
            "report": text[0].upper() + text[1:],
            "deck": {"id": report.deck.id, "name": report.deck.name},
            "undo": report.undo,
            "scanning": bool(report.scanning),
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
