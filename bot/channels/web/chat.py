"""A learner's messages, typed or spoken."""

import asyncio
import base64
import re
from dataclasses import replace
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.channels import listening
from bot.channels.bodies import read_body
from bot.channels.speech import talk
from bot.channels.web import account
from bot.channels.web.call import WEB, Call, Json, Notify, field, with_notices
from bot.channels.web.limits import Pace
from bot.channels.web.shown import shown
from bot.ops.errors import VivaError
from bot.store import learners
from bot.turn import conversations
from bot.turn.desk import Medium
from bot.turn.reply import Effect, Reply
from bot.tutor.admission import Utterance

WIDGET_PREFIX = "widget:"
HANDS_FREE = replace(WEB, pictures=False, spoken=True)
_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
_zones = cache(available_timezones)


def key_prefix(deck: str | None) -> str:
    """How the keys of a chat's messages start. A widget on one deck has a conversation of its own."""
    return f"{WIDGET_PREFIX}{deck}:" if deck else "web:"


async def message(call: Call) -> Json | Response:
    """Take a turn. With `speak`, it is taken by ear and the reply comes with its sound."""
    call.keep(Pace.MESSAGES)
    body = await call.body()
    speak = _audio_format(field(body, "speak", str))
    utterance = _utterance(body, HANDS_FREE if speak else WEB)
    if speak:
        call.keep(Pace.RECORDINGS)
    if not call.learner.zone and (zone := field(body, "zone", str)):
        await asyncio.to_thread(_record_zone, call, zone)

    async def typed(notify: Notify) -> Json:
        return await _outcome(call, await call.tutor.hear(call.learner.id, utterance, notify))

    async def aloud(notify: Notify) -> Json:
        speech = await talk(call.tutor, call.learner.id, utterance, notify)
        outcome = {"reply": shown(speech.reply)} if speech.continues else await _outcome(call, speech.reply)
        return {**outcome, "finished": speech.finished, **await _sound(speech.text, speak)}

    return await with_notices(aloud if speak else typed)


async def sequel(call: Call) -> Json | Response:
    """The reply to an earlier message, again and again as the writer adds to it."""
    call.keep(Pace.MESSAGES)
    key = _key(await call.body())

    def earlier() -> Reply:
        with call.db.read() as conn:
            if exchange := conversations.heard(conn, call.learner.id, key):
                return exchange.reply
        raise HTTPException(404, "No message had that key.")

    reply = await asyncio.to_thread(earlier)

    async def work(notify: Notify) -> Json:
        latest = reply
        async for latest in call.tutor.finish(call.learner.id, reply):
            notify(shown(latest))
        return {"reply": shown(latest)}

    return await with_notices(work)


async def transcript(call: Call) -> Json | Response:
    """The words in a recording. The page shows them, then sends them as it would typed ones."""
    call.keep(Pace.RECORDINGS)
    speak = _audio_format(call.query("speak"))
    audio = await read_body(call.request, listening.MAX_BYTES)

    async def work(_: Notify) -> Json:
        if text := await listening.transcribe(call.tutor, call.learner.id, audio):
            return {"text": text}
        return {
            "missed": listening.NOT_CAUGHT,
            **(await _sound(listening.NOT_CAUGHT, speak) if speak else {}),
        }

    return await with_notices(work)


async def _outcome(call: Call, reply: Reply) -> Json:
    """A reply. Any deletion or signing out that it tells of is done, and gives the session to go on in."""
    effects = {message.effect for message in reply.messages}
    if Effect.DELETE in effects:
        return {"reply": shown(reply), **await asyncio.to_thread(account.start_afresh, call)}
    if Effect.SIGN_OUT in effects:
        return {"reply": shown(reply), **await asyncio.to_thread(account.end_session, call)}
    return {"reply": shown(reply)}


def _key(body: Json) -> str:
    key, deck = field(body, "key", str) or "", field(body, "deck", str)
    if not _KEY.fullmatch(key):
        raise HTTPException(400, "A message needs a key of up to 64 letters, digits and hyphens.")
    if deck and not _KEY.fullmatch(deck):
        raise HTTPException(400, "The deck must be given by its id.")
    return key_prefix(deck) + key


def _utterance(body: Json, medium: Medium) -> Utterance:
    if (text := field(body, "text", str)) is None:
        raise HTTPException(400, "A message needs a text.")
    return Utterance(text, medium, _key(body), field(body, "turn", int), field(body, "deck", str) or None)


def _audio_format(name: str | None) -> Any:
    if name and name not in ("ogg", "wav"):
        raise HTTPException(400, "Speech comes as ogg or wav.")
    if name and not listening.available():
        raise VivaError(listening.HOW_TO_ENABLE)
    return name


async def _sound(text: str, format: Any) -> Json:
    try:
        return {"voice": base64.b64encode(await listening.voice(text, format)).decode()}
    except VivaError as error:  # The turn has happened, so its reply must still be shown.
        return {"voiceless": str(error)}


def _record_zone(call: Call, zone: str) -> None:
    if zone in _zones():
        with call.db.write() as conn:
            learners.set_zone(conn, call.learner.id, zone)
