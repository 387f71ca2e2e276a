"""The names that this server answers to, and the other sites that may call it."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from bot.ops.errors import VivaError
from bot.ops.settings import Settings

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[\w.:-]+")
_EVERY_INTERFACE = {"", "0.0.0.0", "::"}


def origin_of(url: str) -> str | None:
    """A URL's origin as a browser writes it; None if it is no web address."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host) or "@" in parts.netloc:
        return None
    suffix = "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{_bracketed(host)}{suffix}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _checked(setting: str, url: str) -> str:
    if origin := origin_of(url):
        return origin
    raise VivaError(f"{setting} takes addresses like https://course.example.edu, not {url!r}.")


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


@dataclass(frozen=True)
class Site:
    """Where the page is, and where the widget may be."""

    url: str
    names: frozenset[str]
    public_origin: str | None
    widget_origins: frozenset[str]

    @classmethod
    def of(cls, settings: Settings) -> "Site":
        """Read `VIVA_PUBLIC_URL` and `VIVA_WEB_ORIGINS`."""
        public = settings.env.get("VIVA_PUBLIC_URL")
        origin = _checked("VIVA_PUBLIC_URL", public) if public else None
        host = "127.0.0.1" if settings.host in _EVERY_INTERFACE else settings.host.lower()
        listed = settings.env.get("VIVA_WEB_ORIGINS", "").replace(",", " ").split()
        return cls(
            url=(public or f"http://{_bracketed(host)}:{settings.port}").rstrip("/") + "/",
            names=frozenset(filter(None, ("localhost", host, urlsplit(origin or "").hostname))),
            public_origin=origin,
            widget_origins=frozenset(_checked("VIVA_WEB_ORIGINS", each) for each in listed),
        )

    def answers_to(self, host_header: str) -> bool:
        """Whether a Host is this server's. DNS rebinding needs a name, so any numeric address is."""
        host = urlsplit(origin_of(f"http://{host_header}") or "").hostname or ""
        return host in self.names or _is_address(host)

    def is_own(self, origin: str, host_header: str) -> bool:
        """Whether an Origin is that of Viva's own page."""
        return origin in (self.public_origin, f"http://{host_header}", f"https://{host_header}")


class Guard:
    """Refuses a request for another Host, or from an Origin that is not the page's or in `others`."""

    def __init__(self, app: ASGIApp, site: Site, others: frozenset[str] | None) -> None:
        self._app = app
        self._site = site
        self._others = others  # None admits every origin.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope))
        await (JSONResponse({"error": refusal}, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.answers_to(host):
            return "Viva does not answer to this name. Its owner can allow it with VIVA_PUBLIC_URL."
        if (
            origin is None
            or self._others is None
            or origin in self._others
            or self._site.is_own(origin, host)
        ):
            return None
        return "This site may not make that request. The widget's sites are listed in VIVA_WEB_ORIGINS."
