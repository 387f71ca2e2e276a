"""The pictures and sounds of cards, for those who may see their deck."""

import re

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.channels.web.call import Call
from bot.store import media

_HARMLESS = re.compile(r"image/(?:png|jpeg|gif|webp)|audio/[a-z0-9.-]+")
# Whatever the bytes are, no browser may take them for a page. Nor may it keep them past a deletion.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Disposition": "attachment",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "X-Content-Type-Options": "nosniff",
}


def show(call: Call) -> Response:
    """One picture or sound, by its digest."""
    with call.db.read() as conn:
        found = media.get(conn, call.learner, call.query("digest"))
    if not found or not _HARMLESS.fullmatch(found.type):
        raise HTTPException(404, "That picture or sound is no longer in your notes.")
    return Response(found.data, 200, _HEADERS, found.type)
