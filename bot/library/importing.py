"""Brings files into the library of decks: reads them, stores their cards and history, and indexes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Any

from bot.library import courses, identity, scans, storing
from bot.library.identity import Source
from bot.library.indexing import Progress, indexed
from bot.library.report import Report
from bot.library.storing import store
from bot.library.updates import Choice
from bot.notes import isolated, limits
from bot.notes.limits import MAX_UPLOAD
from bot.notes.reading import Reading, UnreadableError
from bot.ops.settings import project_dir
from bot.store import imports
from bot.store.database import Database

__all__ = [
    "MAX_UPLOAD",
    "Choice",
    "Report",
    "Source",
    "add_data",
    "add_file",
    "add_starter_course",
    "add_upload",
    "store",
]


def add_file(
    db: Database, path: Path, *, root: Path | None = None, progress: Progress | None = None, **options: Any
) -> Report:
    """Add or update the deck of a file on this machine, with `updates.Options`.

    `root` is the folder that is being imported, if one is: the file's pictures may be anywhere in it.
    """
    from bot.notes.read import read

    path = Path(path)
    with _naming(str(path)):
        limits.check_size(path.stat().st_size, limits.MAX_FILE)
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE + 1)  # A pipe has no size.
    source = Source(_file_name(path.name), named=False)
    if path.is_file():
        source = Source(source.name, str(path.resolve()).encode(errors="replace").decode())
    if root and courses.is_name(folder := courses.tidied(root.resolve().name)):
        options["folder"] = folder
    return _add(db, source, data, partial(read, source.name, data, path=path, root=root), progress, options)


def add_data(
    db: Database, source: Source, data: bytes, *, progress: Progress | None = None, **options: Any
) -> Report:
    """Add or update a deck from what the owner gave on standard input."""
    from bot.notes.read import read

    return _add(db, source, data, partial(read, source.name, data), progress, options)


def add_upload(
    db: Database,
    learner_id: str,
    name: str,
    data: bytes,
    *,
    progress: Progress | None = None,
    max_cards: int | None = None,
    max_media: int | None = None,
    course: str = "",
    choice: Choice | None = None,
) -> Report:
    """Add a deck that is this learner's alone, or update one of theirs.

    `max_cards` lowers the limit on its size, and `max_media` sets one on the bytes of its media.
    If the report has a question, nothing was changed: ask it, and come back with the `choice`.
    """
    source = Source(_file_name(name), learner_id=learner_id)

    def read(**given: Any) -> Reading:
        limits.check_size(len(data), MAX_UPLOAD)
        reading = isolated.read(source.name, data, **given)
        limits.check_count(sum(len(e.history) for e in reading.entries), limits.UPLOAD_REVIEWS, "reviews")
        limits.check_count(
            len(reading.entries), limits.MAX_CARDS if max_cards is None else max_cards, "cards"
        )
        size = sum(len(item.data) for item in reading.media.values()) + len(data) * bool(reading.scans)
        if max_media is not None and size > max(max_media, 0):
            room = max(max_media, 0) / limits.MEGABYTE
            raise UnreadableError(
                f"its pictures and sounds need more than the {room:.1f} MB that you have left."
            )
        return reading

    return _add(db, source, data, read, progress, {"course": course, "choice": choice})


def _add(
    db: Database,
    source: Source,
    data: bytes,
    read: Callable[..., Reading],
    progress: Progress | None,
    options: dict[str, Any],
) -> Report:
    if progress:
        progress(f"Reading {source.name}")
    with _naming(source.name):
        reading, warning = read(), ""
        try:
            if reading.scans:
                with db.read() as conn:
                    scans.check(conn, source, reading, data)
        except UnreadableError as error:
            if not reading.entries:
                raise
            reading = read(recognised=dict.fromkeys(reading.scans, ()))
            warning = f"Its scanned pages were not read: {error}"
    report = store(db, source, reading, file=data, **options)
    return indexed(db, replace(report, warning=warning or report.warning), progress)


def add_starter_course(db: Database) -> list[Report]:
    """Give a home that has never had a deck the starter course, as public decks."""
    with db.read() as conn:
        if imports.any_deck(conn):
            return []
    from bot.notes.read import read

    files = []
    for path in sorted((project_dir() / "data" / "course").glob("*.md")):
        data = path.read_bytes()
        title = data.decode().partition("\n")[0].lstrip("# ").strip()
        files.append((Source(path.name, str(path), title=title), read(path.name, data)))
    return [indexed(db, report) for report in storing.store_first(db, files)]


def _file_name(name: str) -> str:
    """The last part of a name that someone else chose, fit to store and show."""
    path = PureWindowsPath("".join(filter(str.isprintable, name)).strip())
    return (path.stem[: identity.LONGEST_NAME] + path.suffix[:12]) or "notes"


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise UnreadableError(f"Cannot import {name}: {error}") from error
    except OSError as error:
        raise UnreadableError(
            f"Cannot import {name}: {(error.strerror or 'it cannot be read').lower()}."
        ) from error
