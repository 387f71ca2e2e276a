"""The web chat and the widget: static files, and the API that both call."""

from typing import TYPE_CHECKING

from bot.channels.channel import Channel

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor


def open_channel(tutor: "Tutor") -> Channel:
    """The web channel, which is always on."""
    # Imported here so that `viva sign-in` can use this package without loading the tutor.
    from bot.channels.web.routes import routes
    from bot.channels.web.sessions import sign_in_link
    from bot.channels.web.site import Site

    site = Site.of(tutor.settings)
    link = sign_in_link(tutor.db, site)
    return Channel(routes(tutor, site), notices=[f"Open this link to study, signed in as the owner: {link}"])
