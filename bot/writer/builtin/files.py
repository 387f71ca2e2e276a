"""Where the built-in model is kept, and whether this machine has room for it."""

import shutil
from contextlib import suppress
from pathlib import Path

import psutil

from bot.models import hub

NAME = "ibm-granite/granite-3.3-2b-instruct"
GB = 1e9
DOWNLOAD = 5.07 * GB
DISK = 8.5 * GB  # The download, and two converted forms of it. One of them stays.
MEMORY_TO_CONVERT = 5.2 * GB
MEMORY_TO_RUN = 3.5 * GB

_CGROUP = Path("/sys/fs/cgroup")


def folder() -> Path:
    """The converted model's folder. Its number rises when conversion changes."""
    return hub.folder_for("writer", NAME, "1")


def is_fetched() -> bool:
    """Whether a conversion has finished."""
    return (folder() / "manifest.json").exists()


def downloaded() -> int:
    """How many bytes of the download are here, whichever process is fetching it."""
    with suppress(OSError):  # A file is renamed when it is whole.
        return hub.fetched_bytes(NAME)
    return 0


def shortage() -> str:
    """A sentence on what this machine lacks for the model's next step, or nothing."""
    advice = "Viva goes on without it. VIVA_LLM_URL can name a server to use instead."
    needed, free = MEMORY_TO_RUN if is_fetched() else MEMORY_TO_CONVERT, free_memory()
    if free < needed:
        return f"The writer needs {needed / GB:.1f} GB of free memory and there is {free / GB:.1f}. {advice}"
    if not is_fetched():
        needed, free = DISK - downloaded(), free_disk()
        if free < needed:
            return (
                f"The writer needs {needed / GB:.1f} GB of free disk and there is {free / GB:.1f}. {advice}"
            )
    return ""


def free_memory() -> int:
    """The bytes that can be had without swapping, within a container's limit if there is one."""
    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError, KeyError):  # The limit is "max" where there is none.
        used = dict(line.split() for line in (_CGROUP / "memory.stat").read_text().splitlines())["anon"]
        return min(free, int((_CGROUP / "memory.max").read_text()) - int(used))
    return free


def free_disk() -> int:
    """The bytes free where the cache is, or will be."""
    return shutil.disk_usage(next(path for path in folder().parents if path.exists())).free
