"""The commands for decks: decks, course, remove and export. They act as the owner."""

import json
import os
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.ops.errors import VivaError
from bot.ops.settings import Settings

if TYPE_CHECKING:
    from bot.store.database import Database
    from bot.store.decks import Deck


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("export")(export_cards)
    app.command("decks")(list_decks)
    app.command("course")(set_course)
    app.command("remove")(remove_deck)


def export_cards(
    deck: Annotated[str | None, typer.Option(help="Only this deck: its name, file name or id.")] = None,
    format: Annotated[
        str | None, typer.Option(help="jsonl, csv, md or apkg. Default: the output's extension, or jsonl.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    reviews: Annotated[
        bool, typer.Option("--reviews", help="Write your review log, as jsonl or csv.")
    ] = False,
) -> None:
    """Write your cards, with your fixes, or your review log."""
    from bot.library import exporting
    from bot.library.report import deck_names
    from bot.notes import export
    from bot.store import learners

    suffix = output.suffix.lower().lstrip(".") if output else ""
    format = (format or (suffix if suffix in export.FORMATS else "jsonl")).lower().replace("markdown", "md")
    if format == "apkg" and output is None and sys.stdout.isatty():
        raise VivaError("An Anki package is not text. Name a file for it with -o.")
    with database(existing=output is not None) as db:  # Or a good export would be overwritten with nothing.
        owner, visible = learners.owner(db), _decks(db)
        chosen = [_named(visible, deck)] if deck else visible
        if reviews:
            data = exporting.reviews_file(db, owner, format, chosen[0].id if deck else None)
        else:
            data = exporting.cards_file(db, owner, chosen, format)
    if output is None or str(output) == "-":
        typer.echo(data, nl=False)
        return
    if any(each.origin == str(output.resolve()) for each in visible) and output.exists():
        raise VivaError(
            f"{output} is a file that you imported, and Viva never writes to those. Choose another name."
        )
    try:
        _write_privately(output, data)
    except OSError as error:
        raise VivaError(f"Cannot write {output}: {error.strerror}.") from error
    written = "your reviews" if reviews else deck_names([each.name for each in chosen]) or "no cards"
    typer.echo(f"Wrote {written} to {output}.", err=True)


def _write_privately(path: Path, data: bytes) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            with suppress(OSError):  # Some drives have no modes.
                os.fchmod(file.fileno(), 0o600)
        file.write(data)


def list_decks(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a deck.")] = False,
) -> None:
    """List your decks."""
    from bot.store import imports

    with database() as db:
        found = _decks(db)
        with db.read() as conn:
            sizes = imports.sizes(conn)
    rows = [
        {
            "name": deck.name,
            "course": deck.course,
            "cards": sizes.get((deck.id, True), 0),
            "sections": sizes.get((deck.id, False), 0),
            "seen by": "you" if deck.learner_id else "everyone" if deck.public else "invited",
            "source": deck.source,
            "id": deck.id,
        }
        for deck in found
    ]
    if as_json:
        typer.echo("".join(json.dumps(row) + "\n" for row in rows), nl=False)
    else:
        print_table(rows, "There are no decks yet. Add your notes with: viva import FILE")


def set_course(
    course: Annotated[str, typer.Argument(help='The course\'s name, or "" for none.')],
    decks: Annotated[list[str], typer.Argument(help="Each deck's name, file name or id.")],
) -> None:
    """Put decks in a course."""
    from bot.library import courses
    from bot.library.report import deck_names
    from bot.store import learners

    with database() as db:
        owner, visible = learners.owner(db), _decks(db)
        chosen = [_named(visible, deck) for deck in decks]
        with db.write() as conn:
            for deck in chosen:
                course = courses.put(conn, owner, deck.id, course)
    names = deck_names([deck.name for deck in chosen])
    typer.echo(f"Put {names} in the course “{course}”." if course else f"Put {names} in no course.")


def remove_deck(deck: Annotated[str, typer.Argument(help="The deck's name, file name or id.")]) -> None:
    """Take a deck out of use. Importing its file again brings it back with its progress."""
    from bot.store import decks
    from bot.store.schema import utcnow

    with database() as db:
        found = _named(_decks(db), deck)
        with db.write() as conn:
            decks.retire(conn, found.id, utcnow())
    typer.echo(
        f"Removed “{found.name}”. Its progress is kept, and comes back if you import {found.source} again."
    )


def database(*, existing: bool = False) -> "closing[Database]":
    """The home's database, for the length of a command. With `existing`, a new one is not made."""
    from bot.store import migrate
    from bot.store.database import Database

    settings = Settings.from_env()
    if existing and not migrate.has_tables(settings):
        place = "the database at VIVA_DATABASE_URL" if settings.database_url else settings.home
        advice = "Check the URL" if settings.database_url else "Set VIVA_HOME to the home that has it"
        raise VivaError(f"There is no data of Viva's in {place}. {advice}.")
    return closing(Database.open(settings))


def print_table(rows: list[dict[str, Any]], if_none: str) -> None:
    """Print rows in columns, under their keys."""
    if not rows:
        typer.echo(if_none)
        return
    table = [
        [name.capitalize() for name in rows[0]],
        *([str(value) for value in row.values()] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        typer.echo("  ".join(map(str.ljust, cells, widths)).rstrip())


def _decks(db: "Database") -> list["Deck"]:
    from bot.store import decks, learners

    owner = learners.owner(db)
    with db.read() as conn:
        return decks.visible(conn, owner)


def _named(decks: list["Deck"], wanted: str) -> "Deck":
    """The one deck with this id, name or file. A near miss is only suggested, since it may be removed."""
    from difflib import get_close_matches

    text = wanted.casefold()
    found = [deck for deck in decks if text in (deck.id, deck.name.casefold())] or [
        deck for deck in decks if text == deck.source.casefold() or deck.origin == str(Path(wanted).resolve())
    ]
    if len(found) == 1:
        return found[0]
    if found:
        options = " or ".join(f"“{deck.name}” ({deck.id})" for deck in found)
        raise VivaError(f"“{wanted}” could be {options}. Give the name or id.")
    close = get_close_matches(wanted, [deck.name for deck in decks], n=1, cutoff=0.5)
    raise VivaError(
        f"There is no deck “{wanted}”. "
        + (f"Did you mean “{close[0]}”?" if close else "`viva decks` lists them.")
    )
