"""Rasa's REST format, for trusted programs."""

import asyncio
import base64
import hmac
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from bot.channels.bodies import read_json
from bot.channels.channel import Channel
from bot.store import learners, media
from bot.store.database import Database
from bot.store.learners import Role
from bot.study.aids.sheet import markdown
from bot.turn.desk import Medium
from bot.turn.reply import Message, Move, Reply
from bot.tutor.admission import Address, Tutor, Utterance

MEDIUM = Medium("rest", pictures=True)
MAX_BODY = 128 * 1024
MAX_NAME = 255


def require_token(request: Request, token: str) -> None:
    """Refuse a request that does not bear the token."""
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode("latin-1"), token.encode()):
        raise HTTPException(401, "A valid bearer token is needed.", {"WWW-Authenticate": "Bearer"})


def open_channel(tutor: Tutor) -> Channel | None:
    """The REST channel, if `VIVA_API_TOKEN` is set."""
    token = tutor.settings.env.get("VIVA_API_TOKEN")
    if not token:
        return None

    async def webhook(request: Request) -> JSONResponse:
        require_token(request, token)
        body = await read_json(request, MAX_BODY)
        sender, text = _name(body, "sender"), body.get("message")
        if not isinstance(text, str):
            raise HTTPException(400, "`message` must be a string.")
        key = f"rest:{_name(body, 'message_id')}" if "message_id" in body else None
        speaker = Address(MEDIUM.name, sender, Role.MEMBER)
        reply = await tutor.hear(speaker, Utterance(text, MEDIUM, key))
        if reply.unfinished:
            reply = await tutor.finished(speaker, reply)
        elements = [_element(sender, reply, message) for message in reply.messages]
        for element, message in zip(elements, reply.messages, strict=True):
            if digests := [digest for block in message.blocks for digest in block.media]:
                element |= await asyncio.to_thread(_attachments, tutor.db, sender, digests)
        return JSONResponse(elements)

    path = "/webhooks/rest/webhook"
    return Channel([Route(path, webhook, methods=["POST"])], notices=[f"REST channel: POST {path}"])


def _name(body: dict[str, Any], field: str) -> str:
    value = body.get(field)
    name = str(value) if type(value) in (str, int) else ""
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise HTTPException(400, f"`{field}` must be 1 to {MAX_NAME} printable characters.")
    return name


def _attachments(db: Database, sender: str, digests: list[str]) -> dict[str, str]:
    """A message's first picture and first sound as `data:` URLs, in the two fields that Rasa's format has."""
    with db.read() as conn:
        learner = learners.find(conn, MEDIUM.name, sender)
        found = [item for digest in digests if learner and (item := media.get(conn, learner, digest))]
    return {
        "image"
        if item.type.startswith("image/")
        else "attachment": f"data:{item.type};base64,{base64.b64encode(item.data).decode()}"
        for item in reversed(found)
    }


def _element(sender: str, reply: Reply, message: Message) -> dict[str, Any]:
    optional = {
        name: getattr(message, name) for name in ("verdict", "reviews", "result", "stance", "reminders")
    }
    custom: dict[str, Any] = {"move": message.move, "act": reply.act, "cards": message.cards}
    if message.move is Move.PLAN:
        custom["date"] = message.date
    if message.written:
        custom["written"] = True
    if message.document:
        custom["markdown"] = markdown(message.document)
    element: dict[str, Any] = {
        "recipient_id": sender,
        "text": message.text,
        "custom": custom | {name: value for name, value in optional.items() if value is not None},
    }
    if message.choices:
        element["buttons"] = [{"title": choice.label, "payload": choice.say} for choice in message.choices]
    if message.picture:
        element["image"] = message.picture.url
    return element
