"""Runs OCR in a process of its own, which gives way to turns and takes its memory and crashes with it."""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.library import page_pictures
from bot.notes.reading import ScannedLine

_SURE = 0.93  # A line is doubtful if the model is on average less sure than this of its characters.
_SECONDS_A_PAGE = 60
_PACKAGE_ROOT = Path(__file__).resolve().parents[2]

Pages = dict[int, list[ScannedLine] | None]  # None for a page that cannot be drawn.


def recognise(data: bytes, pages: Sequence[int]) -> Pages:
    """The lines on some pages of a file. Raises a SubprocessError if the process fails or takes too long."""
    child = subprocess.run(
        [sys.executable, "-W", "ignore", "-m", __name__],
        input=pickle.dumps((data, list(pages))),
        capture_output=True,
        timeout=_SECONDS_A_PAGE * (len(pages) + 1),
        cwd=_PACKAGE_ROOT,
        check=True,
    )
    return pickle.loads(child.stdout)


def recognise_here(data: bytes, pages: Sequence[int]) -> Pages:
    """The same, in this process."""
    import numpy as np

    from bot.models.ocr import Recogniser

    recogniser = Recogniser()
    found: Pages = {}
    for page in pages:
        try:
            picture = np.array(page_pictures.render(data, page))
        except (OSError, ValueError, RuntimeError):
            found[page] = None
        else:
            lines = recogniser(picture)
            found[page] = [ScannedLine(*line[:5], doubtful=line.confidence < _SURE) for line in lines]
    return found


if __name__ == "__main__":
    os.nice(10)
    with contextlib.redirect_stdout(sys.stderr):
        outcome = recognise_here(*pickle.load(sys.stdin.buffer))
    pickle.dump(outcome, sys.stdout.buffer)
