"""Reads a file in a process of its own, so that no upload can hang the server or use up its memory."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from bot.notes import limits
from bot.notes.reading import Reading, Recognised, UnreadableError

_AT_ONCE = threading.BoundedSemaphore(2)
_PACKAGE_ROOT = Path(__file__).resolve().parents[2]


def read(
    name: str, data: bytes, *, recognised: Recognised | None = None, seconds: float = limits.UPLOAD_SECONDS
) -> Reading:
    """A file's cards, or an UnreadableError if they take too long or too much memory."""
    command = [sys.executable, "-m", __name__]
    # openpyxl loads NumPy, whose buffers for each core would count against the memory limit.
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    try:
        with _AT_ONCE:
            child = subprocess.run(
                command,
                input=pickle.dumps((name, data, recognised)),
                capture_output=True,
                timeout=seconds,
                cwd=_PACKAGE_ROOT,
                env=env,
            )
    except subprocess.TimeoutExpired:
        raise UnreadableError(
            f"reading it took more than {seconds:g} seconds. Split it into smaller files."
        ) from None
    if child.returncode:
        raise UnreadableError("it is damaged, or needs too much memory to read.")
    outcome = pickle.loads(child.stdout)
    if isinstance(outcome, UnreadableError):
        raise outcome
    return outcome


def _limit_resources() -> None:
    """Cap memory, and processor time in case the server dies first. Not every system has these limits."""
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (limits.UPLOAD_SECONDS,) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (limits.UPLOAD_MEMORY,) * 2)


def _serve() -> None:
    from bot.notes.read import read as read_here

    _limit_resources()
    outcome: Reading | UnreadableError
    try:
        with contextlib.redirect_stdout(sys.stderr):
            name, data, recognised = pickle.load(sys.stdin.buffer)
            outcome = read_here(name, data, recognised=recognised)
    except UnreadableError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
