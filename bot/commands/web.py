"""`viva sign-in`."""

from dataclasses import replace
from typing import Annotated

import typer

from bot.ops.settings import Settings


def register(app: typer.Typer) -> None:
    """Add the command."""

    @app.command("sign-in")
    def sign_in(
        port: Annotated[int, typer.Option(help="The port that Viva is served on.")] = Settings.port,
        reset: Annotated[
            bool,
            typer.Option("--reset", help="First sign the owner out of every browser and void earlier links."),
        ] = False,
    ) -> None:
        """Print a fresh link that signs the owner in to the web chat."""
        from bot.channels.web import sessions
        from bot.channels.web.site import Site
        from bot.store.database import Database

        settings = replace(Settings.from_env(), port=port)
        site, db = Site.of(settings), Database.open(settings)
        if reset:
            sessions.sign_out_owner(db)
        typer.echo(sessions.sign_in_link(db, site))
