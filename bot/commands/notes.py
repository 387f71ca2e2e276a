"""The commands for decks: import, export, decks and remove. They act as the owner."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.ops.errors import StorageError, VivaError
from bot.ops.settings import Settings

if TYPE_CHECKING:
    from rich.status import Status

    from bot.library.report import Report
    from bot.store.database import Database
    from bot.store.decks import Deck


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("import")(import_notes)
    app.command("export")(export_cards)
    app.command("decks")(list_decks)
    app.command("remove")(remove_deck)


def import_notes(
    paths: Annotated[
        list[Path], typer.Argument(help="Files or folders of notes; - for standard input.", readable=False)
    ],
    public: Annotated[
        bool, typer.Option("--public", help="Show the decks to anonymous learners too.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")
    ] = False,
    name: Annotated[str, typer.Option(help="The file name to give standard input.")] = "notes",
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Name every card in the report.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Report as one JSON object a file.")] = False,
) -> None:
    """Add or update one deck for each file."""
    from rich.console import Console

    console, failed = Console(stderr=True), False
    with _database() as db:
        for path in [file for given in paths for file in _files(given)]:
            try:
                with console.status("") as status:
                    report = _add(db, path, name, public=public, dry_run=dry_run, status=status)
            except StorageError:
                raise
            except VivaError as error:  # One bad file does not hold up the others.
                typer.echo(str(error), err=True)
                failed = True
            else:
                typer.echo(
                    json.dumps(report.to_json())
                    if as_json
                    else report.describe(None)
                    if verbose
                    else report.text
                )
    if failed:
        raise typer.Exit(1)


def _add(db: "Database", path: Path, name: str, *, public: bool, dry_run: bool, status: "Status") -> "Report":
    from rich.text import Text

    from bot.library import importing
    from bot.library.merge import Source
    from bot.notes.limits import MAX_FILE

    def show(step: str) -> None:
        status.update(Text(step))

    if str(path) != "-":
        return importing.add_file(db, path, public=public, dry_run=dry_run, progress=show)
    data = sys.stdin.buffer.read(MAX_FILE + 1)
    return importing.add_data(db, Source(name), data, public=public, dry_run=dry_run, progress=show)


def _files(path: Path) -> Iterator[Path]:
    """A file itself, or the notes anywhere in a folder, hidden files and Office's lock files aside."""
    from bot.notes.read import SUFFIXES

    if not path.is_dir():
        yield path
        return
    notes: list[Path] = []
    others: list[Path] = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        for file in (Path(folder, name) for name in names if not name.startswith((".", "~$"))):
            (notes if file.suffix.lower() in SUFFIXES and file.is_file() else others).append(file)
    if not notes:
        raise VivaError(f"There are no notes in {path}. Viva looks for {', '.join(sorted(SUFFIXES))}.")
    if others:
        kinds = ", ".join(sorted({file.suffix.lower() or "no extension" for file in others}))
        typer.echo(
            f"Passed over {len(others):,} of the files in {path}, which are not notes ({kinds}).", err=True
        )
    yield from sorted(notes)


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
    from bot.library.report import counted
    from bot.notes import export
    from bot.store import cards, imports, learners
    from bot.store import reviews as review_store

    suffix = output.suffix.lower().lstrip(".") if output else ""
    format = (format or (suffix if suffix in export.FORMATS else "jsonl")).lower().replace("markdown", "md")
    if format == "apkg" and output is None and sys.stdout.isatty():
        raise VivaError("An Anki package is not text. Name a file for it with -o.")
    with _database() as db:
        owner, visible = learners.owner(db), _decks(db)
        chosen = [_named(visible, deck)] if deck else visible
        with db.read() as conn:
            if reviews:
                about = imports.reviewed_cards(conn, owner.id)
                log = [
                    r
                    for r in review_store.log(conn, owner.id)
                    if not deck or about.get(r.card_id, ("",))[0] == chosen[0].id
                ]
                data = export.export_reviews(
                    log, format, {card_id: known[1:] for card_id, known in about.items()}
                )
                written = counted(len(log), "review")
            else:
                found = [card for each in chosen for card in cards.seen_in(conn, owner, each.id)]
                data = export.export(found, format, {each.id: each.source for each in chosen})
                written = counted(len(found), "card")
    if output is None or str(output) == "-":
        typer.echo(data, nl=False)
        return
    if any(each.origin == str(output.resolve()) for each in visible) and output.exists():
        raise VivaError(
            f"{output} is a file that you imported, and Viva never writes to those. Choose another name."
        )
    try:
        output.write_bytes(data)
    except OSError as error:
        raise VivaError(f"Cannot write {output}: {error.strerror}.") from error
    typer.echo(f"Wrote {written} to {output}.", err=True)


def list_decks(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a deck.")] = False,
) -> None:
    """List your decks."""
    from bot.store import imports

    with _database() as db:
        found = _decks(db)
        with db.read() as conn:
            sizes = imports.sizes(conn)
    rows = [
        {
            "name": deck.name,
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
    elif not rows:
        typer.echo("There are no decks yet. Add your notes with: viva import FILE")
    else:
        table = [
            [name.capitalize() for name in rows[0]],
            *([str(value) for value in row.values()] for row in rows),
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for cells in table:
            typer.echo("  ".join(map(str.ljust, cells, widths)).rstrip())


def remove_deck(deck: Annotated[str, typer.Argument(help="The deck's name, file name or id.")]) -> None:
    """Take a deck out of use. Importing its file again brings it back with its progress."""
    from bot.store import decks
    from bot.store.schema import utcnow

    with _database() as db:
        found = _named(_decks(db), deck)
        with db.write() as conn:
            decks.retire(conn, found.id, utcnow())
    typer.echo(
        f"Removed “{found.name}”. Its progress is kept, and comes back if you import {found.source} again."
    )


def _database() -> "closing[Database]":
    from bot.store.database import Database

    return closing(Database.open(Settings.from_env()))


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
