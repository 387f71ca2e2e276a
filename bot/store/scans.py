"""Scans and photos that wait for OCR, and what was read from their pages."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Column, ForeignKey, Integer, LargeBinary, String, Table, Text, func, select
from sqlalchemy.engine import Connection

from bot.store.decks import decks
from bot.store.schema import metadata, upsert

scans = Table(
    "scans",
    metadata,
    Column("deck_id", String, ForeignKey("decks.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", String, nullable=False),  # Of the file.
    Column("name", String, nullable=False),
    Column("pages", JSON, nullable=False),  # Those that have no text layer.
    Column("import_id", String, nullable=False),
    Column("choice", String, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("data", LargeBinary),  # The file, until it has been read.
)

scanned_pages = Table(
    "scanned_pages",
    metadata,
    Column("deck_id", String, ForeignKey("scans.deck_id", ondelete="CASCADE"), primary_key=True),
    Column("page", Integer, primary_key=True, autoincrement=False),
    Column("lines", JSON, nullable=False),
)


@dataclass(frozen=True)
class Scan:
    """The file that a deck was last given, where it needs OCR."""

    deck_id: str
    digest: str
    name: str
    pages: list[int]
    import_id: str
    choice: str = ""  # What the learner said to do with cards that the file lacks.
    outcome: str = ""  # The report, once it has been read.


def put(conn: Connection, scan: Scan, data: bytes) -> None:
    """Keep a deck's file until it is read. The pages that were read of the very same file stay."""
    conn.execute(scans.delete().where(scans.c.deck_id == scan.deck_id, scans.c.digest != scan.digest))
    upsert(conn, scans, vars(scan) | {"data": data})
    failed = [page for page, lines in pages_read(conn, scan.deck_id).items() if lines is None]
    own = scanned_pages.c.deck_id == scan.deck_id
    conn.execute(scanned_pages.delete().where(own, scanned_pages.c.page.in_(failed)))


def get(conn: Connection, deck_id: str) -> Scan | None:
    """A deck's scan."""
    query = select(*(scans.c[name] for name in Scan.__dataclass_fields__)).where(scans.c.deck_id == deck_id)
    row = conn.execute(query).first()
    return Scan(*row) if row else None


def file_of(conn: Connection, deck_id: str) -> bytes | None:
    """The file that waits to be read."""
    data = conn.scalar(select(scans.c.data).where(scans.c.deck_id == deck_id))
    return data and bytes(data)


def save_page(conn: Connection, deck_id: str, page: int, lines: list[Any] | None) -> None:
    """Keep what was read from a page: None if it could not be read."""
    upsert(conn, scanned_pages, {"deck_id": deck_id, "page": page, "lines": lines})


def pages_read(conn: Connection, deck_id: str) -> dict[int, list[Any] | None]:
    """The lines of each page that has been read."""
    query = select(scanned_pages.c.page, scanned_pages.c.lines).where(scanned_pages.c.deck_id == deck_id)
    return dict(conn.execute(query).all())


def count_read(conn: Connection, deck_id: str) -> int:
    """How many pages have been read."""
    return conn.scalar(select(func.count()).where(scanned_pages.c.deck_id == deck_id))


def finish(conn: Connection, scan: Scan, outcome: str) -> None:
    """Drop the file, and keep the report."""
    this = (scans.c.deck_id == scan.deck_id) & (scans.c.digest == scan.digest)
    conn.execute(scans.update().where(this).values(outcome=outcome, data=None))


def drop(conn: Connection, deck_id: str) -> None:
    """Forget a deck's scan."""
    conn.execute(scans.delete().where(scans.c.deck_id == deck_id))


def pages_waiting(conn: Connection, learner_id: str) -> int:
    """How many pages are in a learner's files that are still to be read."""
    mine = (
        select(scans.c.pages)
        .join(decks)
        .where(decks.c.learner_id == learner_id, scans.c.outcome == "", decks.c.retired_at.is_(None))
    )
    return sum(map(len, conn.scalars(mine)))
