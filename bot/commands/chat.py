"""`viva chat`."""

import asyncio

import typer

from bot.ops.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(chat)


def chat() -> None:
    """Study in the terminal. From a pipe, each line is one message."""
    from bot.channels import terminal
    from bot.ops import logs
    from bot.store.database import Database
    from bot.tutor.admission import Tutor

    settings = Settings.from_env()
    logs.configure(settings)
    asyncio.run(terminal.chat(Tutor(settings, Database.open(settings))))
