"""Lets the writer add to a reply after its turn is over, with no lock or connection held."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import structlog

from bot.ops.logs import describe
from bot.store.database import Database
from bot.study.aids import sequels
from bot.turn import conversations
from bot.turn.reply import Reply
from bot.tutor.turns import Speaker, learner_id_of

_THREADS = 4
_MOST_WAITING = 16  # Past this the writer is minutes behind, and the quote stands alone.
_RECENT = 20  # A reply further back than this many turns stays in the history as it was sent.


class Finisher:
    """Runs the writer for replies, on threads that no turn needs."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._threads = ThreadPoolExecutor(_THREADS, "sequel")
        self._waiting = 0

    async def finish(self, speaker: Speaker, reply: Reply) -> AsyncIterator[Reply]:
        """The whole reply each time that it has grown. The last is final, and is kept in the history."""
        if not reply.unfinished or self._waiting >= _MOST_WAITING:
            yield _settled(reply)
            return
        loop, grown = asyncio.get_running_loop(), asyncio.Queue[Reply]()
        self._waiting += 1
        work = loop.run_in_executor(
            self._threads,
            self._write,
            speaker,
            reply,
            lambda more: loop.call_soon_threadsafe(grown.put_nowait, more),
        )
        work.add_done_callback(self._done)
        while reply.unfinished:
            reply = await grown.get()
            yield reply

    async def finished(self, speaker: Speaker, reply: Reply, seconds: float | None = None) -> Reply:
        """The final reply, or as much of it as there is after some seconds."""

        async def follow() -> None:
            nonlocal reply
            async for grown in self.finish(speaker, reply):
                reply = grown

        if reply.unfinished:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(follow(), seconds)
        return _settled(reply)

    def close(self) -> None:
        """Start no more writing."""
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _done(self, _: object) -> None:
        self._waiting -= 1

    def _write(self, speaker: Speaker, sent: Reply, tell: Callable[[Reply], object]) -> None:
        reply = sent
        try:
            for at, message in enumerate(sent.messages):
                for grown in sequels.growing(message) if message.sequel else ():
                    reply = replace(reply, messages=(*reply.messages[:at], grown, *reply.messages[at + 1 :]))
                    if grown.sequel:
                        tell(reply)
            self._keep(learner_id_of(self._db, speaker), sent, reply)
        except Exception as error:
            structlog.get_logger().error("a reply was left as it was sent", **describe(error))
        finally:
            tell(_settled(reply))

    def _keep(self, learner_id: str, sent: Reply, reply: Reply) -> None:
        with self._db.write() as conn:
            recent = conversations.history(conn, learner_id, _RECENT)
            # Linking renumbers turns, so the number alone may by now be another's.
            if any((past.reply.turn, past.reply.text) == (sent.turn, sent.text) for past in recent):
                conversations.amend(conn, learner_id, sent.turn, reply.messages)


def _settled(reply: Reply) -> Reply:
    if not reply.unfinished:
        return reply
    return replace(reply, messages=tuple(replace(message, sequel=None) for message in reply.messages))
