"""`viva learners`: who has been let in, and putting one out."""

from typing import Annotated

import typer

from bot.commands.decks import database, print_table


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command("learners")(list_learners)


def list_learners(
    remove: Annotated[
        str, typer.Option(metavar="ID", help="Make this learner a guest, who sees only public decks.")
    ] = "",
) -> None:
    """List the invited learners, or remove one."""
    from bot.accounts import access
    from bot.library.report import brief

    with database(existing=True) as db:
        if remove:
            access.remove_member(db, remove)
            typer.echo(
                f"Removed {remove}, who is now a guest and keeps their own notes and progress. "
                "A class link would let them in again: withdraw it with `viva invite`."
            )
            return
        members = access.members(db)
    rows = [
        {
            "id": member.id,
            "known as": brief(", ".join(member.addresses)),
            "joined": f"{member.joined:%Y-%m-%d}",
            "last seen": f"{member.last_seen:%Y-%m-%d}" if member.last_seen else "never",
        }
        for member in members
    ]
    print_table(rows, "Nobody has been invited.")
