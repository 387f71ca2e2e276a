"""A conversation agent for Home Assistant, over the Wyoming protocol.

The protocol names no user and has no authentication, so the agent speaks for the owner and listens
on loopback unless told otherwise. The conversation is the owner's own, so it outlives any connection.
"""

import ipaddress
from typing import TYPE_CHECKING

from bot.channels.channel import Channel
from bot.ops.errors import VivaError

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor


def open_channel(tutor: "Tutor") -> Channel | None:
    """The agent, if `VIVA_WYOMING_PORT` is set."""
    env = tutor.settings.env
    port, host = env.get("VIVA_WYOMING_PORT"), env.get("VIVA_WYOMING_HOST", "127.0.0.1")
    if port is None:
        return None
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise VivaError("VIVA_WYOMING_PORT must be a port number, such as 10700.")
    try:
        is_private = ipaddress.ip_address(host).is_loopback
    except ValueError:
        raise VivaError("VIVA_WYOMING_HOST must be an IP address of this computer.") from None
    from bot.channels.wyoming.agent import Agent

    notices = [f"Home Assistant: add the Wyoming integration with host {host} and port {port}."]
    if not is_private:
        notices.append(
            "Wyoming has no sign-in: anyone who can reach that port can hear your notes and answer as you."
        )
    return Channel(run=lambda: Agent(tutor).serve(host, int(port)), notices=notices)
