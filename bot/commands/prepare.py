"""`viva prepare`."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import typer

from bot.ops.settings import Settings

if TYPE_CHECKING:
    from bot.store.database import Database

_LOOK_SECONDS = 1.0
_LOG_SECONDS = 10.0  # Between the lines of progress, where there is no terminal to redraw.


def register(app: typer.Typer) -> None:
    app.command()(prepare)


def prepare() -> None:
    """Do now the background work that the decks are waiting for, such as writing questions."""
    from bot.library import jobs as requests
    from bot.library import worker
    from bot.store import decks, jobs
    from bot.store.database import Database
    from bot.store.learners import OWNER_ID
    from bot.writer import choice

    model = choice.current()
    kinds = [*worker.PLAIN, *(worker.WRITING if model else ())]
    with closing(Database.open(Settings.from_env())) as db:
        worker.catch_up(db)
        with db.write() as conn:
            jobs.retry_now(conn)
        with _showing(lambda: _progress(db)):
            while _waiting(db, kinds):
                if not (worker.do_plain(db) or (model and worker.do_writing(db, model))):
                    time.sleep(_LOOK_SECONDS)  # Another worker has the rest, or had it when it died.
                    with db.write() as conn:
                        jobs.retry_now(conn)
        with db.read() as conn:
            names = {deck.id: deck.name for deck in decks.every(conn) if deck.learner_id in (None, OWNER_ID)}
            progress = requests.progress(conn, list(names))
    lines = [f"{names[deck_id]}: {one.text}" for deck_id, one in progress.items()]
    typer.echo("\n".join(lines) or "Nothing is waiting.")


def _waiting(db: "Database", kinds: list[str]) -> bool:
    from bot.store import jobs

    with db.read() as conn:
        return jobs.waiting(conn, kinds)


def _progress(db: "Database") -> str:
    from bot.store import decks, jobs
    from bot.writer import choice
    from bot.writer.model import State

    if (status := choice.status()).state is State.FETCHING:
        return status.text
    with db.read() as conn:
        counts = jobs.counts(conn, [deck.id for deck in decks.every(conn)])
    parts = []
    for kind in sorted({kind for _, kind, state in counts if state == jobs.State.WAITING}, reverse=True):
        done, left = (
            sum(number for (_, of, has), number in counts.items() if (of, has) == (kind, state))
            for state in (jobs.State.DONE, jobs.State.WAITING)
        )
        parts.append(f"{kind} {done:,} of {done + left:,}")
    return f"Preparing: {', '.join(parts)}" if parts else ""


@contextmanager
def _showing(line: Callable[[], str]) -> Iterator[None]:
    from rich.console import Console
    from rich.text import Text

    console, over = Console(stderr=True), threading.Event()

    def show() -> None:
        last = ""
        while not over.wait(_LOOK_SECONDS if console.is_terminal or not last else _LOG_SECONDS):
            if (text := line()) and text != last:
                (status.update if console.is_terminal else console.print)(Text(text))
                last = text

    with console.status("Preparing") as status:
        watcher = threading.Thread(target=show, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
