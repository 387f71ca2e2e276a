"""How fast the web channel's callers may act, and how much an anonymous learner may store."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from ipaddress import ip_network

from starlette.exceptions import HTTPException

from bot.channels.rate import RateLimiter
from bot.ops.errors import VivaError

GUEST_UPLOAD = 10 * 2**20
GUEST_MEDIA = 20 * 2**20
GUEST_CARDS = 2000
GUEST_FIXES = 200_000  # Characters.
CHARACTERS_A_CARD = 1000  # On average: the allowance of text that goes with the allowance of cards.
FULL_GUESTS = 100  # All guests together may store as much as this many can alone.


class Pace(Enum):
    """What is limited: how many a minute, and how many at once."""

    REQUESTS = (1200, 600)
    MESSAGES = (120, 60)
    RECORDINGS = (30, 20)
    UPLOADS = (10, 30)
    EXPORTS = (6, 12)
    NEW_GUESTS = (20, 300)  # For one address, which a whole lecture hall may share.


@dataclass(frozen=True)
class Limits:
    """One server process's limiters, and the guests' allowance."""

    limiters: Mapping[Pace, RateLimiter]
    guest_cards: int

    @classmethod
    def of(cls, env: Mapping[str, str]) -> "Limits":
        """Read `VIVA_WEB_GUEST_CARDS`."""
        cards = env.get("VIVA_WEB_GUEST_CARDS", str(GUEST_CARDS))
        if not cards.isdecimal():
            raise VivaError(f"VIVA_WEB_GUEST_CARDS must be a whole number, not {cards!r}.")
        return cls({pace: RateLimiter(*pace.value) for pace in Pace}, int(cards))

    def keep(self, pace: Pace, caller: str) -> None:
        """Refuse a caller who is past a pace."""
        if not self.limiters[pace].allow(caller):
            raise HTTPException(429, "That is faster than Viva allows. Wait a moment.")


def network_of(address: str) -> str:
    """What counts as one address: with IPv6, a single machine may use its whole /64."""
    try:
        return str(ip_network((address, 64), strict=False)) if "." not in address else address
    except ValueError:
        return address
