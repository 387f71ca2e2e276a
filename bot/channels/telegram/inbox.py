"""Updates wait in the database until they are answered: each chat's in order, and chats side by side."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import structlog
from sqlalchemy.exc import IntegrityError

from bot.channels.telegram import api
from bot.channels.telegram.incoming import Incoming
from bot.ops.errors import BusyError, StorageError
from bot.store import locks, telegram
from bot.store.database import Database

MAX_WAITING = 2000
MAX_WAITING_IN_CHAT = 200
_TOPIC = "telegram_updates"
_GRACE = 3.0  # For replies that are on their way out at shutdown.
_ALBUM = 10  # The most parts that one has.
_ALBUM_PAUSE = 1.0  # Nothing marks an album's last part, so it has ended once none has come for this long.

T = TypeVar("T")
Handler = Callable[..., Awaitable[None]]  # Of an update, or of all those of an album.

log = structlog.get_logger()


class Inbox:
    """One bot's unanswered updates."""

    def __init__(self, db: Database, bot_id: int) -> None:
        self._db, self._bot_id = db, bot_id
        self._woken = asyncio.Event()
        self._chats: dict[int, asyncio.Task[None]] = {}
        self._closing = False

    async def accept(self, updates: Iterable[Incoming]) -> bool:
        """Store updates, after which Telegram may forget them. False where it must keep them for now."""
        try:
            stored = await asyncio.to_thread(self._store, updates)
        except (StorageError, IntegrityError) as error:
            log.warning(
                "A Telegram update could not be stored, so Telegram keeps it.", cause=type(error).__name__
            )
            return False
        self._woken.set()
        return stored

    async def serve(self, handle: Handler) -> None:
        """Answer updates until cancelled, beginning with any that an earlier run left."""
        self._closing = False
        self._woken.set()
        try:
            while not self._closing:
                await self._woken.wait()
                self._woken.clear()
                for chat in (await asyncio.to_thread(self._backlog)).keys() - self._chats.keys():
                    self._chats[chat] = asyncio.create_task(self._work(chat, handle))
        finally:
            self._closing = True
            if working := list(self._chats.values()):
                await asyncio.wait(working, timeout=_GRACE)
                for task in working:
                    task.cancel()
                await asyncio.wait(working)

    async def watch(self) -> None:
        """Notice the updates that other workers store."""
        async for _ in locks.listen(self._db, _TOPIC, 5):
            self._woken.set()

    async def _work(self, chat: int, handle: Handler) -> None:
        try:
            while not self._closing and (updates := await self._gathered(chat)):
                await handle(*updates)
                await _stubbornly(self._finish, updates)
        except BusyError:  # The tutor is shutting down, so the update waits for the next run.
            self._closing = True
        finally:
            del self._chats[chat]
            self._woken.set()  # An update may have come in just as the chat was found empty.

    async def _gathered(self, chat: int) -> list[Incoming]:
        """A chat's oldest update, with the rest of its album if it begins one."""
        known: list[Incoming] = []
        found = await _stubbornly(self._next, chat)
        while found and found[0].album and found != known:
            await asyncio.sleep(_ALBUM_PAUSE)
            known, found = found, await _stubbornly(self._next, chat)
        return found

    def _store(self, updates: Iterable[Incoming]) -> bool:
        with self._db.write() as conn:
            waiting = Counter(telegram.backlog(conn, self._bot_id))
            if waiting.total() >= MAX_WAITING:
                return False
            for update in updates:
                if waiting[update.chat] < MAX_WAITING_IN_CHAT:
                    waiting[update.chat] += telegram.accept(
                        conn, self._bot_id, update.id, update.chat, vars(update)
                    )
                else:
                    log.warning("A Telegram chat is flooding; its message was dropped.")
            locks.announce(conn, _TOPIC)
        return True

    def _backlog(self) -> dict[int, int]:
        with self._db.read() as conn:
            return telegram.backlog(conn, self._bot_id)

    def _next(self, chat: int) -> list[Incoming]:
        with self._db.read() as conn:
            oldest = [
                Incoming.from_json(body) for body in telegram.oldest_in(conn, self._bot_id, chat, _ALBUM)
            ]
        return oldest[:1] + [one for one in oldest[1:] if one.album and one.album == oldest[0].album]

    def _finish(self, updates: list[Incoming]) -> None:
        with self._db.write() as conn:
            for update in updates:
                telegram.finish(conn, self._bot_id, update.id)


async def _stubbornly(step: Callable[[Any], T], argument: object) -> T:
    """Take a step in the database, waiting for as long as that is down."""
    waits = api.pauses()
    while True:
        try:
            return await asyncio.to_thread(step, argument)
        except StorageError:
            await asyncio.sleep(next(waits))
