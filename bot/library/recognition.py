"""Runs OCR in a process of its own, which gives way to turns and takes its memory and crashes with it."""

import contextlib
import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.library import page_pictures
from bot.notes.reading import ScannedLine

_SURE = 0.9  # A line is doubtful if the model is on average less sure than this of its characters.
_SECONDS_A_PAGE = 60  # Of processor time: on a busy machine, giving way may take much longer.
_LONGEST_WAIT = 3600
_MEMORY = 4 * 2**30
_PACKAGE_ROOT = Path(__file__).resolve().parents[2]

Pages = dict[int, list[ScannedLine] | None]  # None for a page that cannot be drawn.


def recognise(data: bytes, pages: Sequence[int]) -> Pages:
    """The lines on some pages of a file. Raises a SubprocessError if the process fails or takes too long."""
    child = subprocess.run(
        [sys.executable, "-W", "ignore", "-m", __name__],
        input=pickle.dumps((data, list(pages))),
        capture_output=True,
        timeout=_LONGEST_WAIT,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Its buffers for each core would count as memory.
        cwd=_PACKAGE_ROOT,
        check=True,
    )
    return pickle.loads(child.stdout)


def _recognise_here(data: bytes, pages: Sequence[int]) -> Pages:
    import numpy as np

    from bot.models.ocr import Recogniser

    recogniser = Recogniser()
    found: Pages = {}
    for page in pages:
        try:
            picture = np.array(page_pictures.render(data, page))
        except (OSError, ValueError, RuntimeError, MemoryError):
            found[page] = None
        else:
            lines = recogniser(picture)
            found[page] = [ScannedLine(*line[:5], doubtful=line.confidence < _SURE) for line in lines]
    return found


def _serve() -> None:
    data, pages = pickle.load(sys.stdin.buffer)
    os.nice(10)
    with contextlib.suppress(ValueError, OSError):  # Not every system has these limits.
        resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS_A_PAGE * (len(pages) + 1),) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY,) * 2)
    with contextlib.redirect_stdout(sys.stderr):
        found = _recognise_here(data, pages)
    pickle.dump(found, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
