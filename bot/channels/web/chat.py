"""A learner's messages, typed or spoken."""

import asyncio
import base64
import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.channels import listening
from bot.channels.bodies import read_body
from bot.channels.speech import talk
from bot.channels.web.call import WEB, Call, Json, Notify, field, with_notices
from bot.channels.web.limits import Pace
from bot.ops.errors import VivaError
from bot.store import learners
from bot.turn.desk import Medium
from bot.turn.reply import Message, Reply
from bot.tutor.admission import Utterance

KEY_PREFIX = "web:"
HANDS_FREE = Medium("web", spoken=True)
_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
_zones = cache(available_timezones)


def shown(reply: Reply) -> Json:
    """What a browser is given of a reply. The fields are named one by one, so none is added unawares."""
    return {"turn": reply.turn, "messages": [_shown(message) for message in reply.messages]}


def _shown(message: Message) -> Json:
    return {
        "move": message.move.value,
        "verdict": message.verdict and message.verdict.value,
        "blocks": [{**vars(block), "kind": block.kind.value} for block in message.blocks],
        "choices": [vars(choice) for choice in message.choices],
        "picture": message.picture and {"url": message.picture.url, "alt": message.picture.alt},
    }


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
        return {"reply": shown(await call.tutor.hear(call.learner.id, utterance, notify))}

    async def aloud(notify: Notify) -> Json:
        speech = await talk(call.tutor, call.learner.id, utterance, notify)
        return {"reply": shown(speech.reply), "finished": speech.finished, **await _sound(speech.text, speak)}

    return await with_notices(aloud if speak else typed)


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


def _utterance(body: Json, medium: Medium) -> Utterance:
    text, key = field(body, "text", str), field(body, "key", str)
    if text is None or not key or not _KEY.fullmatch(key):
        raise HTTPException(400, "A message needs a text, and a key of up to 64 letters, digits and hyphens.")
    return Utterance(
        text, medium, KEY_PREFIX + key, field(body, "turn", int), field(body, "deck", str) or None
    )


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
