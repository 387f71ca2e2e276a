"""Local speech for the channels that carry audio. Recordings stay in memory, and only until they are read."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, TypeVar

from bot.channels import speech
from bot.ops.errors import BusyError, TooLongError, VivaError
from bot.store.database import Database
from bot.turn.reply import Reply

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor

T = TypeVar("T")

MAX_SECONDS = 60
MAX_BYTES = 12 * 2**20  # Room for a minute of uncompressed stereo.
MAX_WAITING = 16
NOT_CAUGHT = speech.NOT_CAUGHT
HOW_TO_ENABLE = (
    "I can't listen yet, so please type it. To turn speech on, run ./run speech "
    "on the computer that runs Viva, then start Viva again."
)

# Threads of its own, so that a queue of recordings never holds up typed turns.
_workers = ThreadPoolExecutor(2, "speech")
_places = threading.BoundedSemaphore(MAX_WAITING)


@cache
def available() -> bool:
    """Whether the `speech` extra is installed."""
    return all(map(find_spec, ("av", "faster_whisper", "piper")))


async def transcribe(tutor: "Tutor", learner_id: str, audio: bytes) -> str | None:
    """What a learner said in a recording; None for silence or noise."""
    if len(audio) > MAX_BYTES:
        raise TooLongError(f"That recording is too large. Keep it under {MAX_SECONDS} seconds.")
    return await _in_turn(lambda: _transcribe(tutor.db, learner_id, audio))


async def voice(reply: Reply | str, format: Literal["ogg", "wav"]) -> bytes:
    """A reply, or words that are already meant for the ear, as a recording."""
    return await _in_turn(lambda: _record(reply, format))


async def _in_turn(job: Callable[[], T]) -> T:
    if not available():
        raise VivaError(HOW_TO_ENABLE)
    if not _places.acquire(blocking=False):
        raise BusyError("I have too many recordings to get through. Try again in a moment, or type it.")
    future = _workers.submit(job)
    future.add_done_callback(lambda _: _places.release())
    return await asyncio.wrap_future(future)


def _transcribe(db: Database, learner_id: str, audio: bytes) -> str | None:
    from bot.channels.speech.audio import decode
    from bot.channels.speech.vocabulary import vocabulary_of
    from bot.models import whisper

    samples = decode(audio, whisper.RATE, MAX_SECONDS)
    return whisper.load().transcribe(samples, vocabulary_of(db, learner_id))


def _record(reply: Reply | str, format: str) -> bytes:
    from bot.channels.speech.audio import encode
    from bot.models import piper

    text = reply if isinstance(reply, str) else speech.spoken(reply, rest=speech.ON_SCREEN)
    return encode(*piper.speak(text), format)
