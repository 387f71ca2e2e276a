"""Folders in the cache that are whole or else made again."""

import json
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from bot.ops.errors import ModelError

_MANIFEST = "manifest.json"


def ensure(folder: Path, build: Callable[[Path], object]) -> Path:
    """Return a cached folder, first having `build` fill it if it is missing, unfinished or damaged."""
    if is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not is_whole(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                (folder / _MANIFEST).write_text(json.dumps(_checksums(folder)))
    except OSError as error:
        raise ModelError(
            f"Cannot prepare {folder}: {error.strerror or error}. Free some space or set VIVA_CACHE."
        ) from error
    return folder


def is_whole(folder: Path) -> bool:
    """Whether a folder holds exactly what was built."""
    try:
        return json.loads((folder / _MANIFEST).read_text()) == _checksums(folder)
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _MANIFEST)
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            total = zlib.crc32(chunk, total)
    return total
