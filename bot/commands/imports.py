"""The commands that bring files in: import, undo and fixes. They act as the owner."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.commands.decks import database
from bot.ops.errors import StorageError, VivaError

if TYPE_CHECKING:
    from bot.library.report import Report
    from bot.store.database import Database

_CHOICES = ("replace", "add", "separate")


def register(app: typer.Typer) -> None:
    """Add the commands."""
    app.command("import")(import_notes)
    app.command("undo")(undo_import)
    app.command("fixes")(settle_fixes)


def import_notes(
    paths: Annotated[
        list[Path], typer.Argument(help="Files or folders of notes; - for standard input.", readable=False)
    ],
    course: Annotated[
        str, typer.Option(help="Put the decks in this course. Default: the folder's name.")
    ] = "",
    public: Annotated[
        bool, typer.Option("--public", help="Show the decks to anonymous learners too.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Remove what a file lacks, however much.")
    ] = False,
    add: Annotated[bool, typer.Option("--add", help="Keep the cards that a file lacks.")] = False,
    separate: Annotated[bool, typer.Option("--separate", help="Make a new deck of each file.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Report what would happen, and change nothing.")
    ] = False,
    name: Annotated[str, typer.Option(help="The file name to give standard input.")] = "",
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Name every card in the report.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Report as one JSON object a file.")] = False,
) -> None:
    """Add or update one deck for each file."""
    from bot.library.updates import Choice
    from bot.store.schema import new_id

    chosen = [Choice(word) for word, given in zip(_CHOICES, (replace, add, separate), strict=True) if given]
    if len(chosen) > 1:
        raise VivaError("Give only one of --replace, --add and --separate.")
    options = {"public": public, "course": course, "dry_run": dry_run, "import_id": new_id()}
    may_ask, failed = sys.stdin.isatty() and not (dry_run or as_json), False
    with database() as db:
        for path, root in [file for given in paths for file in _files(given)]:
            try:
                report = _add(db, path, root, name, choice=next(iter(chosen), None), **options)
                if report.question and may_ask and path.is_file() and (answer := _ask(report.question)):
                    report = _add(db, path, root, name, choice=Choice(answer), **options)
                report = report if dry_run else _with_scan_read(db, report)
            except StorageError:
                raise
            except VivaError as error:  # One bad file does not hold up the others.
                typer.echo(str(error), err=True)
                failed = True
                continue
            typer.echo(json.dumps(report.to_json()) if as_json else _described(report, verbose=verbose))
            failed |= bool(report.question) and not dry_run
        if not dry_run:
            _finish(db)
    if failed:
        raise typer.Exit(1)


def _with_scan_read(db: "Database", report: "Report") -> "Report":
    """Read a file's scanned pages now. If this is interrupted, a server or `viva prepare` goes on with it."""
    from dataclasses import replace
    from subprocess import SubprocessError

    from rich.console import Console

    from bot.library import scans, worker

    if not report.scanning or report.question:
        return report
    with Console(stderr=True).status("") as status, suppress(SubprocessError):
        while True:
            with db.read() as conn:
                progress = scans.progress(conn, report.deck.id)
            if progress and progress.finished:
                if progress.outcome.startswith(scans.FAILED):
                    raise VivaError(progress.outcome)
                return replace(report, scanning=0, outcome=progress.outcome)
            status.update(progress.text if progress else "")
            if not worker.do_plain(db, [scans.KIND]):
                break
    return report


def _finish(db: "Database") -> None:
    """Bring written cards into line with their notes now, since no server may be running to do it."""
    from bot.library import jobs, worker

    while worker.do_plain(db, [jobs.SURVEY]):
        pass


def _ask(question: str) -> str | None:
    from rich.prompt import Prompt
    from rich.text import Text

    answer = Prompt.ask(Text(question), choices=[*_CHOICES, "skip"], default="skip")
    return answer if answer in _CHOICES else None


def _described(report: "Report", *, verbose: bool) -> str:
    advice = {
        "Import it again with --replace, --add or --separate.": report.question,
        "`viva undo` takes this import back.": report.removed and report.undo,
        "`viva fixes` lets you choose between your fixes and the file.": report.conflicts,
    }
    text = report.describe(None) if verbose else report.text
    return "\n".join([text, *(line for line, applies in advice.items() if applies)])


def _add(db: "Database", path: Path, root: Path | None, name: str, **options: Any) -> "Report":
    from rich.console import Console
    from rich.text import Text

    from bot.library import importing
    from bot.notes.limits import MAX_FILE

    with Console(stderr=True).status("") as status:
        options["progress"] = lambda step: status.update(Text(step))
        if str(path) != "-":
            return importing.add_file(db, path, root=root, **options)
        source = importing.Source(name or "notes", named=bool(name))
        return importing.add_data(db, source, sys.stdin.buffer.read(MAX_FILE + 1), **options)


def _files(path: Path) -> Iterator[tuple[Path, Path | None]]:
    """A file itself, or the notes anywhere in a folder and that folder, hidden and lock files aside."""
    from bot.notes.read import SUFFIXES

    if not path.is_dir():
        yield path, None
        return
    notes: list[Path] = []
    others: list[Path] = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        for file in (Path(folder, name) for name in names if not name.startswith((".", "~$"))):
            (notes if file.suffix.lower() in SUFFIXES and file.is_file() else others).append(file)
    if not notes:
        raise VivaError(
            f"There are no notes in {path}. Viva looks for {', '.join(sorted(SUFFIXES))}. "
            "To have photos of pages read, name the files."
        )
    if others:
        kinds = ", ".join(sorted({file.suffix.lower() or "no extension" for file in others}))
        typer.echo(
            f"Passed over {len(others):,} of the files in {path}, which are not notes ({kinds}).", err=True
        )
    yield from ((file, path) for file in sorted(notes))


def undo_import() -> None:
    """Take back your last import, or upload. Progress is kept."""
    from bot.library import undo
    from bot.store.learners import OWNER_ID

    with database() as db:
        typer.echo(undo.undo(db, OWNER_ID))
        _finish(db)


def settle_fixes(
    keep: Annotated[bool, typer.Option("--keep", help="Keep all your fixes.")] = False,
    drop: Annotated[bool, typer.Option("--drop", help="Take all the files' edits.")] = False,
) -> None:
    """Choose between your fix of a card and a later edit of its file."""
    from bot.library.report import brief
    from bot.store import fixes, learners

    if keep and drop:
        raise VivaError("Give only one of --keep and --drop.")
    with database() as db:
        owner = learners.owner(db)
        with db.read() as conn:
            conflicts = fixes.conflicts(conn, owner)
        for each in conflicts:
            yours, theirs = f"{each.front} → {each.back}", f"{each.file_front} → {each.file_back}"
            typer.echo(f"{each.deck}\n  Your fix: {brief(yours, 2000)}\n  The file: {brief(theirs, 2000)}")
            if keep or drop or sys.stdin.isatty():
                kept = keep or (not drop and typer.confirm("Keep your fix?", default=True))
                with db.write() as conn:
                    fixes.settle(conn, owner.id, each.card_id, keep=kept)
                typer.echo("Kept your fix." if kept else "Took the file's text.")
    if not conflicts:
        typer.echo("None of your fixes hides an edit of its file.")
    elif not (keep or drop or sys.stdin.isatty()):
        typer.echo("Choose with --keep or --drop, or one by one in a terminal.")
