"""Rasa's own command line, on Viva's project and with Viva's actions."""

import os
import sys
from pathlib import Path
from typing import Any

import rasa.core.actions.action
from rasa.__main__ import main
from rasa.shared.core.events import BotUttered, Event
from sanic import Sanic

from actions.turn import current_desk, current_reader
from bot.dialog.local_action import LocalAction
from bot.dialog.manager import DialogManager
from bot.dialog.requests import request_in
from bot.dialog.training import ARCHIVE, trained_model
from bot.library import importing
from bot.ops.settings import Settings, project_dir
from bot.store import learners
from bot.store.database import Database
from bot.store.schema import utcnow
from bot.turn.desk import Desk

_CONVERSING = {"shell", "run", "interactive"}


def run(args: list[str], scratch: Path) -> None:
    """Run `rasa ARGS` with a scratch home, and with any server on loopback."""
    os.chdir(project_dir())
    os.environ["RASA_CACHE_DIRECTORY"] = str(
        scratch / "rasa"
    )  # Its keys miss changes to a component's helpers.
    command, options = next(iter(args), ""), {arg.partition("=")[0] for arg in args}
    if command in {"test", *_CONVERSING} and not options & {
        "-m",
        "--model",
        "-h",
        "--help",
        "actions",
        "--cross-validation",
    }:
        args = [*args, "--model", str(trained_model() / ARCHIVE)]
    if command in _CONVERSING:
        _use_local_actions(Database.open(Settings(scratch / "home")))
    serve = Sanic.run

    def on_loopback(app: Sanic, host: str | None = None, *rest: Any, **named: Any) -> None:
        serve(app, "127.0.0.1", *rest, **named)

    Sanic.run = on_loopback  # type: ignore[method-assign, assignment]
    sys.argv = ["rasa", *args]
    main()


def _use_local_actions(db: Database) -> None:
    importing.add_starter_course(db)

    class ShellAction(LocalAction):
        async def run(self, output_channel: Any, nlg: Any, tracker: Any, domain: Any) -> list[Event]:
            parse_data = tracker.latest_message.parse_data
            parse_data["request"] = request_in(parse_data, tracker.current_slot_values())
            desk = Desk(db, learners.owner(db), utcnow())
            current_desk.set(desk)
            current_reader.set(lambda text: DialogManager(trained_model()).read(text))
            events = await super().run(output_channel, nlg, tracker, domain)
            del parse_data["request"]  # Rasa saves the tracker as JSON.
            desk.commit()
            return [
                BotUttered(event.data["custom"].text) if isinstance(event, BotUttered) else event
                for event in events
            ]

    rasa.core.actions.action.RemoteAction = ShellAction
