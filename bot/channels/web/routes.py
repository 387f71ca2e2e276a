"""Every route of the web channel, and who may reach it."""

from collections.abc import Callable
from typing import Any

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import BaseRoute, Mount, Route

from bot.channels.web import account, cards, chat, decks, media, progress, uploads, welcome
from bot.channels.web.assets import assets
from bot.channels.web.call import Call, endpoint
from bot.channels.web.limits import Limits
from bot.channels.web.site import Guard, Site
from bot.tutor.admission import Tutor


def routes(tutor: Tutor, site: Site) -> list[BaseRoute]:
    """The files, the chat's API for the page and the widget, and the rest of the API for the page alone."""
    limits = Limits.of(tutor.settings.env)

    def route(method: str, path: str, handler: Callable[[Call], Any], *, open_to_all: bool = False) -> Route:
        return Route(path, endpoint(tutor, limits, handler, open_to_all=open_to_all), methods=[method])

    def guard(others: frozenset[str] | None) -> Middleware:
        return Middleware(Guard, site=site, others=others)

    chatting = [
        route("GET", "/state", welcome.state, open_to_all=True),
        route("GET", "/cards/{card}", cards.show, open_to_all=True),
        route("POST", "/session", account.start_session, open_to_all=True),
        route("POST", "/messages", chat.message),
        route("POST", "/transcript", chat.transcript),
        route("POST", "/sequel", chat.sequel),
        route("GET", "/media/{digest}", media.show, open_to_all=True),
        route("GET", "/export", account.export_cards),
        route("GET", "/data", account.export_data),
        route("DELETE", "/data", account.erase),
        route("DELETE", "/session", account.end_session),
    ]
    managing = [
        route("GET", "/decks", decks.listing, open_to_all=True),
        route("POST", "/decks", uploads.upload),
        route("DELETE", "/imports/{import}", uploads.take_back),
        route("GET", "/decks/{deck}/scan", uploads.scan),
        route("PATCH", "/decks/{deck}", decks.move),
        route("DELETE", "/decks/{deck}", decks.remove),
        route("GET", "/cards", cards.listing, open_to_all=True),
        route("PATCH", "/cards/{card}", cards.fix),
        route("POST", "/cards/{card}/fix", cards.settle),
        route("GET", "/progress", progress.show, open_to_all=True),
        route("GET", "/due", progress.due, open_to_all=True),
    ]
    cors = Middleware(
        CORSMiddleware,
        allow_origins=site.widget_origins,
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["Authorization"],
        max_age=7200,
    )
    return [
        *(Route(path, asset.serve, middleware=[guard(None)]) for path, asset in assets().items()),
        Mount("/api/chat", routes=chatting, middleware=[guard(site.widget_origins), cors]),
        Mount("/api", routes=managing, middleware=[guard(frozenset())]),
    ]
