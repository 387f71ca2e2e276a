"""Brings a database's tables up to date."""

import importlib
import pkgutil
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import MetaData, inspect
from sqlalchemy.engine import Connection

import bot.store
from bot.ops.errors import StorageError
from bot.ops.settings import Settings
from bot.store import scrubbing
from bot.store.database import FILE_NAME, Database
from bot.store.schema import metadata

_FOLDER = Path(__file__).parent / "migrations"


def all_tables() -> MetaData:
    """The metadata, once every module of the store has declared its tables."""
    for module in pkgutil.iter_modules(bot.store.__path__, "bot.store."):
        importlib.import_module(module.name)
    return metadata


def versions() -> list[str]:
    """The format versions, oldest first. They are read from file names, since Alembic is slow to import."""
    return sorted(file.name.partition("_")[0] for file in _FOLDER.glob("versions/[0-9]*.py"))


def has_tables(settings: Settings) -> bool:
    """Whether Viva has ever used this home or database. Asking creates nothing."""
    if not settings.database_url and not (settings.home / FILE_NAME).is_file():
        return False
    with closing(Database.connect(settings)) as db, db.read() as conn:
        return inspect(conn).has_table("alembic_version")


def is_current(conn: Connection) -> bool:
    """Whether the tables are this release's. Those of a later release are refused."""
    if not inspect(conn).has_table("alembic_version"):
        return False
    version = conn.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if version and version not in versions():
        raise StorageError(
            "This data was written by a newer version of Viva, and was left as it is. Update Viva."
        )
    return [version] == versions()[-1:]


def upgrade(db: Database) -> None:
    """Apply the migrations that a database lacks, all in one transaction."""
    with db.read() as conn:
        current = is_current(conn)
        if not db.shared:
            conn.exec_driver_sql("PRAGMA journal_mode=WAL")
    if not current:
        from alembic import command

        with db.patiently(), db.write() as conn:
            if db.shared:  # Workers may start together.
                conn.exec_driver_sql("SET LOCAL lock_timeout = 0")
                conn.exec_driver_sql("SELECT pg_advisory_xact_lock(0)")
            elif inspect(conn).has_table("alembic_version"):
                scrubbing.owe(conn)  # Of what an earlier release deleted.
            command.upgrade(alembic_config(conn), "head")


def alembic_config(conn: Connection) -> Any:
    """Alembic's configuration for one connection."""
    from alembic.config import Config

    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config
