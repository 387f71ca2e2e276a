"""The commands that copy all of a home's data: backup, restore and move-to-postgres."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timezone
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.decks import database
from bot.ops.errors import VivaError
from bot.ops.settings import Settings


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("backup")(back_up)
    app.command("restore")(restore)
    app.command("move-to-postgres")(move_to_postgres)


def back_up(
    path: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. Default: backups/ in the home.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same, as an option.")] = None,
) -> None:
    """Save every deck and every learner's progress to one file. Safe while serving."""
    from bot.store import backup

    settings, path = Settings.from_env(), path or output
    if path is None or path.is_dir():
        path = _new_file(path or settings.home / "backups", "viva")
    with database(existing=True) as db:
        backup.save(db, path)
    typer.echo(f"Saved a backup to {path}")


def restore(
    path: Annotated[Path, typer.Argument(help="A file made by `viva backup`.", readable=False)],
) -> None:
    """Replace all data with a backup, first saving what is there."""
    from bot.library import upkeep
    from bot.store import backup
    from bot.store.database import FILE_NAME

    settings = Settings.from_env()
    file, folder = settings.home / FILE_NAME, settings.home / "backups"
    if not settings.database_url and file.exists() and backup.is_damaged(file):
        backup.restore_over_damage(settings, path, aside := _new_file(folder, "damaged"))
        outcome = f"The damaged database is set aside as {aside}. If Viva is running, start it again."
    else:
        with database() as db:
            backup.restore(db, path, replaced := _new_file(folder, "before-restore"))
        outcome = f"What it replaced is saved in {replaced}"
    with database() as db:
        upkeep.after_upgrade(db)
    typer.echo(f"Restored {path}. {outcome}")


def move_to_postgres() -> None:
    """Copy the home's SQLite data into the empty database at VIVA_DATABASE_URL."""
    from bot.store import backup
    from bot.store.database import FILE_NAME, Database

    settings = Settings.from_env()
    if not settings.database_url:
        raise VivaError("Set VIVA_DATABASE_URL to the PostgreSQL database to move to.")
    if not (settings.home / FILE_NAME).exists():
        raise VivaError(
            f"There is no data to move in {settings.home}. Set VIVA_HOME to the home that has it."
        )
    with (
        closing(Database.open(replace(settings, database_url=None))) as source,
        closing(Database.open(settings)) as target,
    ):
        backup.move(source, target)
    typer.echo(
        f"Copied everything to PostgreSQL. Keep VIVA_DATABASE_URL set; "
        f"{settings.home / FILE_NAME} is left as it was."
    )


def _new_file(folder: Path, prefix: str) -> Path:
    stem = f"{prefix}-{datetime.now(timezone.utc):%Y%m%d-%H%M%S}"
    paths = (folder / (f"{stem}.db" if number == 1 else f"{stem}-{number}.db") for number in count(1))
    return next(path for path in paths if not path.exists())
