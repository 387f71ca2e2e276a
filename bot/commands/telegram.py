"""`viva invite`."""

import asyncio
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from bot.ops.errors import VivaError
from bot.ops.settings import Settings

if TYPE_CHECKING:
    from bot.store.database import Database


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command()(invite)


def invite(
    me: Annotated[
        bool, typer.Option("--me", help="Your own link: Telegram then shares your progress.")
    ] = False,
    many: Annotated[bool, typer.Option("--many", help="A link that any number of people can use.")] = False,
    days: Annotated[
        int | None, typer.Option(min=1, max=366, help="How long it works. Default: 7, or 1 with --me.")
    ] = None,
    revoke: Annotated[str | None, typer.Option(metavar="LINK", help="Make a link useless.")] = None,
) -> None:
    """Print a link that lets someone study with your Telegram bot."""
    from bot.channels.telegram import access
    from bot.store.database import Database

    if me + many + bool(revoke) > 1:
        raise VivaError("Use only one of --me, --many and --revoke.")
    settings = Settings.from_env()
    db = Database.open(settings)
    if revoke:
        if not access.withdraw(db, revoke):
            raise VivaError("That link is unknown, used or expired.")
        typer.echo("That link no longer works. Those who have used it stay in.", err=True)
        return
    kind = access.Invitation.OWNER if me else access.Invitation.CLASS if many else access.Invitation.FRIEND
    days = days or (1 if me else 7)
    typer.echo(access.invite(db, _username(settings, db), kind, timedelta(days)))
    use = (
        "signs in as you, once"
        if me
        else f"shows {'anyone who has it' if many else 'one person'} the decks imported here"
    )
    typer.echo(
        f"Open it in Telegram within {days} day{'s' * (days > 1)} and press Start. It {use}.", err=True
    )


def _username(settings: Settings, db: "Database") -> str:
    """The name of the bot that the token stands for, or without one, of the bot that this home last ran."""
    from bot.channels.telegram.config import Config
    from bot.store import telegram

    if config := Config.from_env(settings.env):
        from bot.channels.telegram import api

        return asyncio.run(api.username(config))
    with db.read() as conn:
        name = telegram.bot_name(conn)
    if not name:
        raise VivaError(
            "No Telegram bot has run here. Get a token from @BotFather and set VIVA_TELEGRAM_TOKEN."
        )
    return name
