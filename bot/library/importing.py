"""Brings files into the library of decks: reads them, stores their cards and history, and indexes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from sqlalchemy.engine import Connection

from bot.library import merge
from bot.library.merge import Source
from bot.library.report import Report
from bot.notes import isolated, limits
from bot.notes.limits import MAX_UPLOAD
from bot.notes.reading import Entry, Reading, UnreadableError
from bot.ops.errors import VivaError
from bot.ops.settings import project_dir
from bot.store import decks, imports, learners, reviews
from bot.store.database import Database
from bot.store.decks import Deck
from bot.store.schema import utcnow

__all__ = ["MAX_UPLOAD", "Report", "add_data", "add_file", "add_starter_course", "add_upload", "store"]

Progress = Callable[[str], None]
_LONGEST_NAME = 120
_VERDICTS = {1: "incorrect", 2: "partial", 3: "correct", 4: "correct"}


def add_file(
    db: Database, path: Path, *, public: bool = False, dry_run: bool = False, progress: Progress | None = None
) -> Report:
    """Add or update the deck of a file on this machine."""
    path = Path(path)
    with _naming(str(path)):
        limits.check_size(path.stat().st_size, limits.MAX_FILE)
        with path.open("rb") as file:
            data = file.read(limits.MAX_FILE + 1)  # A pipe has no size.
    origin = str(path.resolve()).encode(errors="replace").decode() if path.is_file() else merge.NO_PATH
    return add_data(
        db, Source(_file_name(path.name), origin), data, public=public, dry_run=dry_run, progress=progress
    )


def add_data(
    db: Database,
    source: Source,
    data: bytes,
    *,
    public: bool = False,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Add or update a deck from what the owner gave at the command line."""
    from bot.notes.read import read

    if progress:
        progress(f"Reading {source.name}")
    with _naming(source.name):
        reading = read(source.name, data)
    report = store(db, source, reading, public=public, dry_run=dry_run)
    return report if dry_run else _indexed(db, report, progress)


def add_upload(
    db: Database,
    learner_id: str,
    name: str,
    data: bytes,
    *,
    progress: Progress | None = None,
    max_cards: int | None = None,
) -> Report:
    """Add or update a deck that is this learner's alone. `max_cards` lowers the limit on its size."""
    source = Source(_file_name(name), learner_id=learner_id)
    with _naming(source.name):
        limits.check_size(len(data), MAX_UPLOAD)
        if progress:
            progress(f"Reading {source.name}")
        reading = isolated.read(source.name, data)
        limits.check_count(sum(len(e.history) for e in reading.entries), limits.UPLOAD_REVIEWS, "reviews")
        limits.check_count(
            len(reading.entries), limits.MAX_CARDS if max_cards is None else max_cards, "cards"
        )
    return _indexed(db, store(db, source, reading), progress)


def add_starter_course(db: Database) -> list[Report]:
    """Give a home that has never had a deck the starter course, as public decks."""
    with db.read() as conn:
        if imports.any_deck(conn):
            return []
    from bot.notes.read import read

    courses = []
    for path in sorted((project_dir() / "data" / "course").glob("*.md")):
        data = path.read_bytes()
        title = data.decode().partition("\n")[0].lstrip("# ").strip()
        courses.append((Source(path.name, str(path), title=title), read(path.name, data)))
    with db.write() as conn:
        imports.take_turn(conn)
        if imports.any_deck(conn):  # Another worker was quicker.
            return []
        reports = [_merge(conn, source, reading, public=True, dry_run=False) for source, reading in courses]
    return [_indexed(db, report, None) for report in reports]


def store(
    db: Database, source: Source, reading: Reading, *, public: bool = False, dry_run: bool = False
) -> Report:
    """Make a deck match a reading, wholly or not at all."""
    if dry_run:
        with db.read() as conn:
            return _merge(conn, source, reading, public=public, dry_run=True)
    if source.learner_id is None:
        learners.owner(db)  # Whose any history is.
    with db.write() as conn:
        imports.take_turn(conn)
        return _merge(conn, source, reading, public=public, dry_run=False)


def _merge(conn: Connection, source: Source, reading: Reading, *, public: bool, dry_run: bool) -> Report:
    known = merge.find_deck(conn, source, reading.entries)
    changes = merge.changes(imports.stored(conn, known.id) if known else [], reading.entries, utcnow())
    was_removed = bool(known and known.retired_at)
    deck = _deck_for(conn, source, known, public=public, dry_run=dry_run)
    learner_id = source.learner_id or learners.OWNER_ID
    history = _new_history(conn, learner_id, changes.ids, reading.entries)
    if not dry_run:
        imports.insert(conn, deck.id, changes.inserts)
        imports.update(conn, changes.updates)
        if changes.inserts or changes.updates or deck != known:
            decks.touch(
                conn,
                deck.id,
                name=deck.name,
                source=deck.source,
                origin=deck.origin,
                public=deck.public,
                retired_at=None,
            )
            deck = replace(deck, revision=deck.revision + 1)
        _add_history(conn, learner_id, history)
    askable = sum(entry.askable for entry in reading.entries)
    added = tuple(card.front for card in changes.inserts)
    new_ids = {card.id for card in changes.inserts}
    everything = [
        e.front for card_id, e in zip(changes.ids, reading.entries, strict=True) if card_id not in new_ids
    ]
    return Report(
        deck,
        is_new=known is None,
        cards=askable,
        sections=len(reading.entries) - askable,
        added=added,
        changed=tuple(changes.changed),
        removed=tuple(changes.removed),
        returned=tuple(everything if was_removed else changes.returned),
        left_out=reading.omissions,
        reviews=len(history),
        dry_run=dry_run,
    )


def _deck_for(conn: Connection, source: Source, known: Deck | None, *, public: bool, dry_run: bool) -> Deck:
    """The deck as it is to be. One that is in use stays public; one that was removed comes back as asked."""
    if known is None:
        name = merge.free_name(conn, source)
        if dry_run:
            return Deck("", name, source.name, source.origin, source.learner_id, public)
        return decks.create(
            conn, name, source.name, origin=source.origin, learner_id=source.learner_id, public=public
        )
    in_use = known.retired_at is None
    name = (
        known.name
        if in_use and known.source == source.name
        else merge.free_name(conn, source, own_id=known.id)
    )
    public = public or (known.public and in_use)
    return replace(known, name=name, source=source.name, origin=source.origin, public=public, retired_at=None)


def _new_history(
    conn: Connection, learner_id: str, ids: Sequence[str], entries: Sequence[Entry]
) -> list[reviews.Review]:
    """The file's reviews that an earlier import has not already brought."""
    past = [
        (card_id, review) for card_id, entry in zip(ids, entries, strict=True) for review in entry.history
    ]
    have = imports.review_times(conn, learner_id, list({card_id for card_id, _ in past}))
    return [
        reviews.Review(card_id, r.at, _VERDICTS[r.rating], r.rating)
        for card_id, r in past
        if (card_id, r.at) not in have
    ]


def _add_history(conn: Connection, learner_id: str, history: list[reviews.Review]) -> None:
    if history:
        from bot.study import scheduling

        reviews.append(conn, learner_id, history)
        scheduling.rebuild(conn, learner_id, list({review.card_id for review in history}))


def _indexed(db: Database, report: Report, progress: Progress | None) -> Report:
    from bot.explain import index_deck

    def tell(done: int, total: int) -> None:
        if progress:
            progress(f"Indexing {report.deck.source}: {done:,} of {total:,}")

    try:
        index_deck(db, report.deck.id, tell)
    except VivaError as error:
        return replace(report, warning=f"The cards are saved, but not yet indexed for search. {error}")
    return report


def _file_name(name: str) -> str:
    """The last part of a name that someone else chose, fit to store and show."""
    path = PureWindowsPath("".join(filter(str.isprintable, name)).strip())
    return (path.stem[:_LONGEST_NAME] + path.suffix[:12]) or "notes"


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
