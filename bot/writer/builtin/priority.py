"""Makes a child process use only the processor time that nothing else wants."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil


def step_back() -> None:
    """Take the lowest priority, be the first to go if memory runs out, and end with the parent."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
        # Alone in its group it is spared Ctrl-C, and is hung up on if its parent dies while it is suspended.
        os.setpgid(0, 0)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    threading.Thread(target=_follow, args=(psutil.Process().parent(),), daemon=True).start()


def _follow(parent: psutil.Process) -> None:
    with suppress(psutil.Error):
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(2)
