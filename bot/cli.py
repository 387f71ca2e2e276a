"""The `viva` command."""

import importlib
import os
import pkgutil
import sys
import threading
from contextlib import suppress

import typer

import bot.commands
from bot.ops.errors import VivaError, for_owner


def build_app() -> typer.Typer:
    """The command with every subcommand of `bot.commands`."""
    app = typer.Typer(
        help="Viva explains from your notes, quizzes you, and brings back what you are about to forget.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(bot.commands.__path__, "bot.commands."):
        importlib.import_module(module.name).register(app)
    return app


def main() -> None:
    """Run the command, turning a known failure into one line."""
    try:
        build_app()(prog_name="viva")
    except VivaError as error:
        print(f"viva: {for_owner(error)}", file=sys.stderr)
        _leave(1)
    except SystemExit as done:
        _leave(done.code)


def _leave(status: int | str | None) -> None:
    # Python aborts if it shuts down under a thread that is inside a model. Nothing is left unsaved by now.
    if isinstance(status, int) and any(thread.daemon for thread in threading.enumerate()):
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
