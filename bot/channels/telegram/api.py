"""Calls to the Bot API that outlast rate limits and outages."""

import asyncio
import logging
import time
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any, TypeVar

import structlog
from telegram import Bot
from telegram.error import BadRequest, EndPointNotFound, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from bot.channels.telegram.config import Config
from bot.ops.errors import VivaError

T = TypeVar("T")

WRONG_TOKEN = "Telegram does not accept VIVA_TELEGRAM_TOKEN. Copy the bot's token from @BotFather again."
LONG_POLL = 30
GIVE_UP_AFTER = 3600.0
UPDATE_KINDS = ("message", "edited_message", "callback_query", "poll_answer", "my_chat_member")

log = structlog.get_logger()


@asynccontextmanager
async def connect(config: Config) -> AsyncIterator[Bot]:
    """A client, whose failures leave the block as a VivaError without the token.

    `Bot.initialize` is left out, as its error for a wrong token quotes the token.
    """
    _keep_quiet()
    request = await asyncio.to_thread(HTTPXRequest, read_timeout=15, pool_timeout=15, media_write_timeout=120)
    addresses = f"{config.api_url}/bot", f"{config.api_url}/file/bot"
    try:
        async with request:
            yield Bot(config.token, *addresses, request=request, get_updates_request=request)
    except (InvalidToken, EndPointNotFound):
        raise VivaError(WRONG_TOKEN) from None
    except TelegramError as error:
        raise VivaError(f"Telegram cannot be used: {error.message.replace(config.token, '…')}") from None


async def username(config: Config) -> str:
    """The bot's name, asked of Telegram once."""
    async with connect(config) as bot:
        return (await bot.get_me()).username or ""


def _keep_quiet() -> None:
    # These libraries log addresses, which hold the token, and the text of messages.
    for name in ("telegram", "httpx", "httpcore"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)


async def fetch_updates(bot: Bot, offset: int | None) -> list[dict[str, Any]]:
    """Confirm the updates before `offset` and wait for more.

    They come unparsed: `get_updates` fails on the whole batch, for ever, if it cannot read one of them.
    """
    asking = {"offset": offset, "timeout": LONG_POLL, "allowed_updates": UPDATE_KINDS}
    return await bot.do_api_request("getUpdates", asking, read_timeout=LONG_POLL + 10)


def pauses(first: float = 0.25, longest: float = 15) -> Iterator[float]:
    """Ever longer waits between tries."""
    pause = first
    while True:
        yield pause
        pause = min(2 * pause, longest)


def wait_for(error: TelegramError, pause: float) -> float | None:
    """How long until the next try: what Telegram asks, or else `pause`. None if no wait will help."""
    if isinstance(error, RetryAfter):
        asked = error.retry_after
        return asked.total_seconds() if isinstance(asked, timedelta) else asked
    passing = isinstance(error, NetworkError) and not isinstance(error, BadRequest)
    # A bare TelegramError is an answer that is not JSON, as from a hotel's sign-in page.
    return pause if passing or type(error) is TelegramError else None


async def patiently(call: Callable[[], Awaitable[T]], limit: float = GIVE_UP_AFTER) -> T:
    """Make a call, again and again for up to `limit` seconds while Telegram is busy or out of reach."""
    deadline, waits, warned = time.monotonic() + limit, pauses(), False
    while True:
        try:
            return await call()
        except TelegramError as error:
            wait = wait_for(error, next(waits))
            if wait is None or time.monotonic() + wait > deadline:
                raise
            if not warned:
                log.warning(
                    "Telegram is busy or out of reach; Viva keeps trying.", cause=type(error).__name__
                )
            warned = True
        await asyncio.sleep(wait)
