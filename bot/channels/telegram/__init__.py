"""The Telegram bot."""

from functools import partial
from typing import TYPE_CHECKING

from bot.channels.channel import Channel
from bot.channels.telegram.config import Config
from bot.ops.errors import VivaError

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor


def open_channel(tutor: "Tutor") -> Channel | None:
    """The bot, if `VIVA_TELEGRAM_TOKEN` is set. A wrong setting stops this channel alone."""
    try:
        config = Config.from_env(tutor.settings.env)
    except VivaError as error:
        return Channel(run=partial(_fail, error))
    if config is None:
        return None
    from bot.channels.telegram.service import Service

    service = Service(tutor, config)
    who = "Anyone may study the public decks" if config.open else "It is by invitation"
    notice = f"Telegram is on. {who}: `viva invite --me` prints your own link, `viva invite` a friend's."
    return Channel(routes=service.routes(), run=service.run, notices=[notice])


async def _fail(error: VivaError) -> None:
    raise error
