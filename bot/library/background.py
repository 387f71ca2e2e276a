"""Works through the queue behind a running tutor, giving way to its turns."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

import structlog

from bot.library import worker
from bot.ops.errors import VivaError
from bot.ops.logs import describe
from bot.store import jobs
from bot.store.database import Database
from bot.store.schema import utcnow
from bot.writer import choice
from bot.writer.model import Model, State

POLL_SECONDS = 2.0
_REST_SECONDS = 30.0  # After a failure.
_CARDS_NOTED = 5

log = structlog.get_logger()


class Background:
    """One thread for plain jobs and one for the writer's, so that neither waits for the other's model."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._model: Model | None = None
        self._stopped = threading.Event()
        self._quiet = threading.Condition()
        self._turns = 0
        self._studied: Sequence[str] = ()
        self._told = ""
        self._caught_up = False

    def start(self) -> None:
        """Begin to work."""
        for step in (self._plain, self._write):
            threading.Thread(target=self._repeat, args=(step,), name="background", daemon=True).start()

    def stop(self) -> None:
        """Take no more jobs. One that is cut off is done again when its lease ends."""
        self._stopped.set()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Hold the work back for the length of a turn."""
        with self._quiet:
            self._turns += 1
        try:
            with self._model.paused() if self._model else nullcontext():
                yield
        finally:
            with self._quiet:
                self._turns -= 1
                self._quiet.notify_all()

    def studying(self, card_ids: Sequence[str]) -> None:
        """Note the cards that a learner was just shown, whose topic is then written first."""
        self._studied = card_ids[:_CARDS_NOTED] or self._studied

    def _give_way(self) -> None:
        with self._quiet:
            self._quiet.wait_for(lambda: not self._turns)

    def _repeat(self, step: Callable[[], bool]) -> None:
        pause = 0.0
        while not self._stopped.wait(pause):
            try:
                self._give_way()
                pause = 0 if step() else POLL_SECONDS
            except Exception as error:
                if not self._stopped.is_set():
                    self._tell(error)
                pause = _REST_SECONDS

    def _plain(self) -> bool:
        if not self._caught_up:
            worker.catch_up(self._db)
            self._caught_up = True
        return worker.do_plain(self._db)

    def _write(self) -> bool:
        with self._db.read() as conn:
            if not jobs.waiting(conn, list(worker.WRITING)):
                return False
        self._model = choice.current()
        if not self._model:
            return False
        if (status := self._model.status()).state is State.UNABLE:
            raise VivaError(status.text)
        studied, self._studied = self._studied, ()
        if studied:
            with self._db.write() as conn:
                jobs.hurry(conn, studied, utcnow())
        return worker.do_writing(self._db, self._model, self._give_way)

    def _tell(self, error: Exception) -> None:
        """Log a failure, but not the same one every half minute."""
        reason = str(error) if isinstance(error, VivaError) else type(error).__name__
        if (gist := "".join(filter(str.isalpha, reason))) != self._told:
            self._told = gist
            log.warning("background work is held up", reason=reason, **describe(error))
