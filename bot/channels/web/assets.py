"""The page, the widget and their files, served from memory so that a busy start-up does not delay them."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

FOLDER = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_AT_ROOT = {"index.html": "/", "widget.js": "/widget.js"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
    # The files hold no secrets, and the widget imports them from other sites.
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
}


@dataclass(frozen=True)
class Asset:
    """One file, ready to send."""

    plain: bytes
    media_type: str
    tag: str

    @classmethod
    def read(cls, path: Path) -> "Asset":
        """Load a file."""
        plain = path.read_bytes()
        tag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
        return cls(plain, _TYPES[path.suffix], tag)

    @cached_property
    def packed(self) -> bytes:
        """The file compressed, when it is first asked for."""
        return gzip.compress(self.plain, 6)

    async def serve(self, request: Request) -> Response:
        """The file, or word that the browser's copy is current."""
        headers = {**_HEADERS, "ETag": self.tag}
        if request.headers.get("if-none-match") == self.tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self.packed, 200, {**headers, "Content-Encoding": "gzip"}, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


def assets() -> dict[str, Asset]:
    """Every file, by the path that it is served at."""
    names = (path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*") if path.suffix in _TYPES)
    return {_AT_ROOT.get(name, f"/static/{name}"): Asset.read(FOLDER / name) for name in names}
