"""How fast the web channel's callers may act, and how much an anonymous learner may store."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from ipaddress import ip_network

from starlette.exceptions import HTTPException

from bot.channels.allowance import Allowance
from bot.channels.rate import RateLimiter

GUEST_UPLOAD = 10 * 2**20
GUEST_FIXES = 200_000  # Characters.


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
    allowance: Allowance

    @classmethod
    def of(cls, env: Mapping[str, str]) -> "Limits":
        """The limits that the settings give."""
        return cls({pace: RateLimiter(*pace.value) for pace in Pace}, Allowance.of(env))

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
