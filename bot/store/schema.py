"""What every table is made of. Each module of the store declares its own tables beside their queries."""

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timezone
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import Column, DateTime, ForeignKey, MetaData, String, Table, Text, TypeDecorator
from sqlalchemy.engine import Connection

metadata = MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})

T = TypeVar("T")


class Moment(TypeDecorator):
    """An instant, stored as UTC and read back aware."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.astimezone(timezone.utc).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.replace(tzinfo=timezone.utc)


class Texts(TypeDecorator):
    """A tuple of texts in one column. Most are empty, and cost nothing to read."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Sequence[str] | None, dialect: Any) -> str:
        return json.dumps(value, ensure_ascii=False) if value else ""

    def process_result_value(self, value: str | None, dialect: Any) -> tuple[str, ...]:
        return tuple(json.loads(value)) if value else ()


def learner_column(**options: Any) -> Column:
    """The column that makes a row a learner's own, to be merged and erased with them."""
    return Column("learner_id", String, ForeignKey("learners.id", ondelete="CASCADE"), **options)


def new_id() -> str:
    """A random identifier, short enough for a button."""
    return secrets.token_hex(8)


def utcnow() -> datetime:
    """The present instant."""
    return datetime.now(timezone.utc)


def upsert(conn: Connection, table: Table, *rows: Mapping[str, Any]) -> None:
    """Insert rows with like columns, or set those columns where the primary key is taken."""
    if rows:
        conn.execute(_upsert(conn.dialect.name, table, tuple(rows[0])), list(rows))


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Any:
    from sqlalchemy.dialects import postgresql, sqlite

    insert = (sqlite if dialect == "sqlite" else postgresql).insert(table)
    insert.inherit_cache = True
    key = [column.name for column in table.primary_key]
    changes = {name: insert.excluded[name] for name in columns if name not in key}
    if not changes:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=key, set_=changes)


def batches(items: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """Slices short enough for an `IN` list."""
    return (items[start : start + size] for start in range(0, len(items), size))
