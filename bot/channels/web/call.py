"""One call of the API: who makes it, what it carries, and how its outcome is sent."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from inspect import iscoroutinefunction
from typing import Any, TypeVar
from urllib.parse import quote

import structlog
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from bot.accounts import access
from bot.channels.bodies import read_json
from bot.channels.web.limits import Limits, Pace, network_of
from bot.channels.web.sessions import SESSION
from bot.ops.errors import BusyError, VivaError
from bot.ops.logs import describe
from bot.store.database import Database
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow
from bot.turn import conversations
from bot.turn.desk import Desk, Medium
from bot.turn.reply import Effect
from bot.tutor.admission import Tutor

WEB = Medium("web", pictures=True, effects=frozenset(Effect))
NOBODY = Learner("", Role.GUEST)  # A visitor with no session, who may look at what is public.
MAX_JSON = 256 * 2**10
_HEARTBEAT = 15  # Seconds; a proxy closes a stream that stays silent.
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_running: set[asyncio.Future] = set()  # The event loop holds its tasks only weakly.

T = TypeVar("T")
Json = dict[str, Any]
Notify = Callable[[str | Json], None]  # Takes word of a wait, or a draft of the outcome.


@dataclass(frozen=True)
class Call:
    """A request, with the learner whose session it carries."""

    request: Request
    tutor: Tutor
    limits: Limits
    learner: Learner
    session: str

    @property
    def db(self) -> Database:
        """The tutor's database."""
        return self.tutor.db

    @property
    def address(self) -> str:
        """Where the request came from."""
        return network_of(self.request.client.host if self.request.client else "")

    def desk(self, deck: str | None = None) -> Desk:
        """The learner's desk, within the course that they chose, for reading."""
        with self.db.read() as conn:
            course = conversations.load(conn, self.learner.id).slots.get("course", "")
        return Desk(self.db, self.learner, utcnow(), WEB, deck=deck, course=course)

    def keep(self, pace: Pace) -> None:
        """Refuse the call if its learner, or failing one its address, is going too fast."""
        self.limits.keep(pace, self.learner.id or self.address)

    def query(self, name: str) -> str:
        """A parameter of the URL, or ""."""
        return _storable(self.request.path_params.get(name) or self.request.query_params.get(name, ""))

    async def body(self) -> Json:
        """The request's JSON object."""
        return await read_json(self.request, MAX_JSON)


def field(body: Json, name: str, kind: type[T]) -> T | None:
    """A member of a JSON object, which is absent or of the right type."""
    value = body.get(name)
    if value is not None and type(value) is not kind:
        raise HTTPException(400, f"The field {name!r} has the wrong type.")
    return _storable(value) if isinstance(value, str) else value  # type: ignore[return-value]


def _storable(text: str) -> str:
    """Text without NUL and lone surrogates, which a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _line(data: Json) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def endpoint(
    tutor: Tutor, limits: Limits, handler: Callable[[Call], Any], *, open_to_all: bool
) -> Callable[[Request], Awaitable[Response]]:
    """Serve a handler that returns JSON data or a response. One that is not async runs in a thread."""

    async def serve(request: Request) -> Response:
        session = request.headers.get("authorization", "").removeprefix("Bearer ")
        learner = await asyncio.to_thread(access.holder, tutor.db, SESSION, session) if session else None
        call = Call(request, tutor, limits, learner or NOBODY, session)
        call.keep(Pace.REQUESTS)
        if not learner and not open_to_all:
            raise HTTPException(401, "You have been signed out.")
        outcome = await (handler(call) if iscoroutinefunction(handler) else asyncio.to_thread(handler, call))
        if isinstance(outcome, Response):
            return outcome
        return Response(_line(outcome), 200, _HEADERS, "application/json")

    return serve


async def with_notices(work: Callable[[Notify], Awaitable[Json]]) -> Json | Response:
    """The outcome of some work, streamed as JSON lines after any notices that it gives from any thread.

    The work goes on if the browser leaves, so a turn is never cut in half.
    """
    loop = asyncio.get_running_loop()
    notices: asyncio.Queue[Json | None] = asyncio.Queue()

    def notify(notice: str | Json) -> None:
        loop.call_soon_threadsafe(notices.put_nowait, {"notice": notice})

    task = asyncio.ensure_future(work(notify))
    _running.add(task)
    task.add_done_callback(_running.discard)
    task.add_done_callback(lambda _: notices.put_nowait(None))

    async def next_line() -> str | None:
        try:
            notice = await asyncio.wait_for(notices.get(), _HEARTBEAT)
        except asyncio.TimeoutError:
            return "\n"
        return _line(notice) if notice else None

    async def lines(line: str | None) -> AsyncIterator[str]:
        while line:
            yield line
            line = await next_line()
        try:
            yield _line(task.result())
        except VivaError as error:  # Too late for a status line.
            yield _line({"error": str(error), "status": 503 if isinstance(error, BusyError) else 400})
        except Exception as error:
            structlog.get_logger().error("a web request failed", **describe(error))
            yield _line({"error": "Something went wrong in Viva. Please try again.", "status": 500})

    if first := await next_line():
        return StreamingResponse(
            lines(first), 200, {**_HEADERS, "X-Accel-Buffering": "no"}, "application/jsonl"
        )
    return task.result()


def download(data: bytes, name: str) -> Response:
    """A file to save."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, 200, {**_HEADERS, "Content-Disposition": disposition}, "application/octet-stream")
