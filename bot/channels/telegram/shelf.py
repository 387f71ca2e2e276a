"""A chat's own commands: listing, exporting and removing decks, and the learner's own data."""

import asyncio
import json
import re

from telegram.constants import ChatAction

from bot.accounts import access
from bot.channels import work
from bot.channels.telegram.chat import Chat, file_name
from bot.channels.telegram.workers import FileWorkers
from bot.library import exporting
from bot.notes import export
from bot.ops.errors import VivaError
from bot.store import decks
from bot.store.database import Database
from bot.store.decks import Deck
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow
from bot.turn.reply import Choice, Effect, Message

MENU = {
    "decks": "List, export or remove your decks",
    "export": "Get a deck as a file",
    "mydata": "Export or erase your data",
}

_FORMAT_NAMES = {"md": "Markdown", "csv": "CSV", "apkg": "Anki", "jsonl": "JSON Lines"}
_FORMAT_WORDS = {name.lower(): format for format, name in _FORMAT_NAMES.items()} | {
    format: format for format in export.FORMATS
}
_FORMAT = re.compile(rf"(?:^| )(?:as |to |in |for )?\.?({'|'.join(_FORMAT_WORDS)})$", re.IGNORECASE)
# Alone, /remove is the tutor's, and is about the open card.
_COMMAND = re.compile(r"/(decks?|export|remove(?= )|mydata|erase)(?: (.*))?", re.IGNORECASE)
_ERASE = "everything"


class Shelf:
    """The learners' decks and data, as a chat reaches them."""

    def __init__(self, db: Database, workers: FileWorkers) -> None:
        self._db, self._workers = db, workers

    async def obey(self, chat: Chat, learner: Learner, text: str) -> bool:
        """Carry out the text if it is one of these commands, and tell whether it was."""
        command = _COMMAND.fullmatch(text)
        if not command:
            return False
        step = {
            "export": self._export,
            "remove": self._remove,
            "mydata": self._send_data,
            "erase": self._erase,
        }
        await step.get(command[1].lower(), self._browse)(chat, learner, (command[2] or "").strip())
        return True

    async def carry_out(self, chat: Chat, learner: Learner, message: Message) -> None:
        """Do what the tutor has settled with the learner about their data."""
        if message.effect is Effect.DELETE:
            await self._erase(chat, learner, _ERASE)
        elif deck := (message.result or {}).get("topic"):
            await self._export(chat, learner, deck)
        else:
            await chat.say(
                message.text, Choice("A deck's cards", "/export"), Choice("All my data", "/mydata")
            )

    async def _browse(self, chat: Chat, learner: Learner, name: str) -> None:
        if deck := await self._choose(chat, learner, name, "/deck {}"):
            ref = f"deck:{deck.id}"
            choices = [
                Choice("Quiz me", f"/quiz {ref}"),
                Choice("Teach me", f"/teach {ref}"),
                Choice("Cheat sheet", f"/sheet {ref}"),
                Choice("Summary", f"/summary {ref}"),
                Choice("Export", f"/export {ref}"),
            ]
            if deck.learner_id == learner.id:
                choices.append(Choice("Remove", f"/remove {ref}"))
            await chat.say(await asyncio.to_thread(self._about, deck), *choices)

    async def _export(self, chat: Chat, learner: Learner, argument: str) -> None:
        wanted = _FORMAT.search(argument)
        format = _FORMAT_WORDS[wanted[1].lower()] if wanted else ""
        deck = await self._choose(chat, learner, _FORMAT.sub("", argument), f"/export {{}} {format}")
        if deck and not format:
            choices = (
                Choice(name, f"/export deck:{deck.id} {format}") for format, name in _FORMAT_NAMES.items()
            )
            await chat.say(f"In which format shall I send “{deck.name}”?", *choices)
        elif deck:
            self._workers.count(chat.id)
            async with chat.showing(ChatAction.UPLOAD_DOCUMENT):
                data = await self._workers.run(exporting.cards_file, self._db, learner, [deck], format)
            await chat.send_file(file_name(deck.name, format), data, f"“{deck.name}”, with your fixes.")

    async def _remove(self, chat: Chat, learner: Learner, argument: str) -> None:
        name = argument.removesuffix(" now")
        deck = await self._choose(chat, learner, name, "/remove {}")
        if deck and deck.learner_id != learner.id:
            await chat.say(
                f"“{deck.name}” is shared, so it can only be removed on the computer that runs Viva."
            )
        elif deck and name == argument:
            await chat.say(
                f"Remove “{deck.name}”? Your progress is kept.",
                Choice("Remove it", f"/remove deck:{deck.id} now"),
            )
        elif deck:
            await asyncio.to_thread(self._retire, deck)
            await chat.say(f"Removed “{deck.name}”. Send the file again to bring it back with your progress.")

    async def _send_data(self, chat: Chat, learner: Learner, _: str) -> None:
        self._workers.count(chat.id)
        data = await self._workers.run(
            lambda: json.dumps(access.export_data(self._db, learner), indent=1).encode()
        )
        await chat.send_file("viva-data.json", data, "All that I keep about you. /erase deletes it.")

    async def _erase(self, chat: Chat, learner: Learner, argument: str) -> None:
        if argument.lower() != _ERASE:
            # Typed, since a button could be hit by accident, or weeks later.
            await chat.say(
                "This deletes your own decks, progress, reminders and conversations in every channel, "
                f"for good. To go ahead, type: /erase {_ERASE}"
            )
            return
        await asyncio.to_thread(access.erase, self._db, learner.id)
        again = (
            "" if learner.role is Role.GUEST else " To study your shared decks again, you'll need a new link."
        )
        await chat.say(f"All your data is deleted.{again}")

    async def _choose(self, chat: Chat, learner: Learner, name: str, command: str) -> Deck | None:
        """The deck that is named. If that is unclear, offer each as a button that fills in `command`."""
        visible = await asyncio.to_thread(self._visible, learner)
        if not visible:
            raise VivaError("You have no decks yet. Send me a file of notes.")
        wanted = name.strip().casefold()
        exact = [
            deck
            for deck in visible
            if wanted in (f"deck:{deck.id}", deck.name.casefold(), deck.source.casefold())
        ]
        found = exact or [deck for deck in visible if wanted in deck.name.casefold()]
        if len(found) == 1:
            return found[0]
        choices = (
            Choice(deck.name, command.format(f"deck:{deck.id}").strip())
            for deck in reversed(found or visible)
        )
        await chat.say("Which deck?" if found else "I can't find that deck. These are yours:", *choices)
        return None

    def _about(self, deck: Deck) -> str:
        with self._db.read() as conn:
            under_way = work.progress(conn, [deck.id]).get(deck.id)
        whose = "yours alone" if deck.learner_id else "a shared deck"
        course = f", in the course “{deck.course}”" if deck.course else ""
        return f"“{deck.name}” is {whose}{course}. {under_way.text if under_way else ''}".strip()

    def _visible(self, learner: Learner) -> list[Deck]:
        with self._db.read() as conn:
            return decks.visible(conn, learner)

    def _retire(self, deck: Deck) -> None:
        with self._db.write() as conn:
            decks.retire(conn, deck.id, utcnow())
