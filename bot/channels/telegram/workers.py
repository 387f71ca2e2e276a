"""Room for reading and writing files, apart from the turns."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.channels.rate import RateLimiter
from bot.ops.errors import VivaError

T = TypeVar("T")

FILES_AT_ONCE = 2
FILES_A_MINUTE, FILES_IN_A_BURST = 10, 50


class FileWorkers:
    """Threads of their own, so that a long import holds up nobody's turn."""

    def __init__(self) -> None:
        self.room = asyncio.Semaphore(4 * FILES_AT_ONCE)  # For downloads that wait in memory.
        self._threads = ThreadPoolExecutor(FILES_AT_ONCE, "telegram-files")
        self._rate = RateLimiter(FILES_A_MINUTE, FILES_IN_A_BURST)

    def count(self, chat: int) -> None:
        """Refuse a chat that sends or asks for too many files."""
        if not self._rate.allow(chat):
            raise VivaError("That's a lot of files at once. Please wait a minute and try again.")

    def run(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Do some work in one of the threads."""
        return asyncio.wrap_future(self._threads.submit(work, *arguments))
