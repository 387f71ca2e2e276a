"""The agent's side of the Wyoming protocol."""

import asyncio
from contextlib import suppress
from typing import Any, cast

from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info
from wyoming.ping import Ping, Pong

from bot import __version__
from bot.channels.speech import NOT_CAUGHT, talk
from bot.ops.errors import VivaError
from bot.store import learners
from bot.turn.desk import Medium
from bot.tutor.admission import Tutor, Utterance

MEDIUM = Medium("wyoming", spoken=True, links=False)
MAX_EVENT = 2**16  # Bytes.
MAX_CONNECTIONS = 64
IDLE_SECONDS = 60


class _BoundedReader:
    """A stream that refuses an oversized event before reading it, which the library would not."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader = reader
        self.readline = reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > MAX_EVENT:
            raise ValueError("The event is too large.")
        return await self._reader.readexactly(size)


class Agent:
    """Answers `describe` and `transcript` events."""

    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor
        self._clients: set[asyncio.StreamWriter] = set()
        self._info = _describe()

    async def serve(self, host: str, port: int) -> None:
        """Listen until cancelled. The library's own server is not used, since it takes over SIGTERM."""
        try:
            server = await asyncio.start_server(self._attend, host, port, limit=MAX_EVENT)
        except OSError as error:
            advice = "Change VIVA_WYOMING_PORT or VIVA_WYOMING_HOST."
            raise VivaError(f"Cannot listen for Home Assistant on {host} port {port}. {advice}") from error
        try:
            await server.serve_forever()
        finally:
            for writer in self._clients:
                writer.close()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients.add(writer)
        try:
            with suppress(ConnectionError):
                while len(self._clients) <= MAX_CONNECTIONS and (event := await _next_event(reader)):
                    if answer := await self._answer(event):
                        await async_write_event(answer, writer)
        finally:
            self._clients.discard(writer)
            writer.close()

    async def _answer(self, event: Event) -> Event | None:
        if Describe.is_type(event.type):
            return self._info
        if Ping.is_type(event.type):
            return Pong(event.data.get("text")).event()
        return await self._hear(event.data.get("text")) if Transcript.is_type(event.type) else None

    async def _hear(self, text: object) -> Event:
        if not isinstance(text, str) or not text.strip():
            return NotHandled(NOT_CAUGHT).event()
        try:
            owner = await asyncio.to_thread(learners.owner, self._tutor.db)
            speech = await talk(self._tutor, owner.id, Utterance(text, MEDIUM))
        except VivaError as error:
            return NotHandled(str(error)).event()
        return Handled(speech.text, continue_conversation=bool(speech.cue)).event()


async def _next_event(reader: asyncio.StreamReader) -> Event | None:
    """The next event; None once the client has left, gone quiet or sent something that is no event."""
    bounded = cast(asyncio.StreamReader, _BoundedReader(reader))
    # The library trusts the shape of what it reads.
    with suppress(asyncio.TimeoutError, EOFError, AttributeError, KeyError, TypeError, RecursionError):
        event = await asyncio.wait_for(async_read_event(bounded), IDLE_SECONDS)
        if event and isinstance(event.data, dict):
            return event
    return None


def _describe() -> Event:
    about: dict[str, Any] = {
        "name": "Viva",
        "attribution": Attribution("Viva", ""),
        "installed": True,
        "description": "Explains from your notes and quizzes you on them",
        "version": __version__,
    }
    model = HandleModel(**about, languages=["en"])
    return Info(handle=[HandleProgram(**about, models=[model])]).event()
