"""The channel's settings."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.ops.errors import VivaError

WEBHOOK_PATH = "/webhooks/telegram"
_TELEGRAM = "https://api.telegram.org"
_ADDRESS = r"https?://[^\s/?#]+(/[^\s?#]*)?"


@dataclass(frozen=True)
class Config:
    """Which bot to run, and how."""

    token: str = field(repr=False)
    api_url: str = _TELEGRAM
    open: bool = False
    webhook_url: str | None = None

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> "Config | None":
        """The settings, or None where no token is set."""
        token = env.get("VIVA_TELEGRAM_TOKEN")
        if not token:
            return None
        if not re.fullmatch(r"\d{1,18}:[\w-]+", token, re.ASCII):
            raise VivaError(
                "VIVA_TELEGRAM_TOKEN is not a bot token. @BotFather gives one like 123456:ABC-def."
            )
        api_url = env.get("VIVA_TELEGRAM_API_URL", _TELEGRAM).rstrip("/")
        if not re.fullmatch(_ADDRESS, api_url):
            raise VivaError("VIVA_TELEGRAM_API_URL must look like http://127.0.0.1:8081.")
        webhook_url = None
        if _switch(env, "VIVA_TELEGRAM_WEBHOOK"):
            public = env.get("VIVA_PUBLIC_URL", "").rstrip("/")
            # A self-hosted Bot API server also delivers over plain HTTP.
            if not re.fullmatch(_ADDRESS, public) or (
                api_url == _TELEGRAM and not public.startswith("https:")
            ):
                raise VivaError(
                    "VIVA_TELEGRAM_WEBHOOK needs VIVA_PUBLIC_URL, this server's https:// address."
                )
            webhook_url = public + WEBHOOK_PATH
        return cls(token, api_url, _switch(env, "VIVA_TELEGRAM_OPEN"), webhook_url)

    @property
    def bot_id(self) -> int:
        """The bot's user id, which a token starts with."""
        return int(self.token.partition(":")[0])

    @property
    def webhook_secret(self) -> str:
        """What Telegram must send with each update. Every worker derives the same one."""
        return hmac.new(self.token.encode(), b"webhook", "sha256").hexdigest()


def _switch(env: Mapping[str, str], name: str) -> bool:
    value = env.get(name, "0")
    if value not in ("0", "1"):
        raise VivaError(f"{name} must be 1 or 0.")
    return value == "1"
