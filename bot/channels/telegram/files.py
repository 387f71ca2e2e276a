"""Files in and out of a chat: importing notes, exporting and removing decks, and the learner's own data."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

from telegram.constants import ChatAction

from bot.accounts import access
from bot.channels.rate import RateLimiter
from bot.channels.telegram.chat import MAX_DOWNLOAD, Chat
from bot.channels.telegram.incoming import Incoming
from bot.library import importing
from bot.notes import export
from bot.ops.errors import TooLongError, VivaError
from bot.store import cards, decks
from bot.store.database import Database
from bot.store.decks import Deck
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow
from bot.turn.reply import Choice

MENU = {
    "decks": "List, export or remove your decks",
    "export": "Get a deck as a file",
    "mydata": "Export or erase your data",
}
FILES_AT_ONCE = 2
FILES_A_MINUTE, FILES_IN_A_BURST = 10, 50

_FORMAT_NAMES = {"md": "Markdown", "csv": "CSV", "apkg": "Anki", "jsonl": "JSON Lines"}
_FORMAT_WORDS = {name.lower(): format for format, name in _FORMAT_NAMES.items()} | {
    format: format for format in export.FORMATS
}
_FORMAT = re.compile(rf"(?:^| )(?:as |to |in |for )?\.?({'|'.join(_FORMAT_WORDS)})$", re.IGNORECASE)
_COMMAND = re.compile(r"/(decks?|export|remove|mydata|erase)(?: (.*))?", re.IGNORECASE)
_EXPORT_IN_WORDS = re.compile(
    r"(?:please |can you |can i )?(?:export|download) my (?:(.*) )?(?:decks?|notes|cards)\b(.*?)[.?!]?",
    re.IGNORECASE,
)
_LONG_IMPORT = 15  # Seconds.
_ERASE = "everything"


class Shelf:
    """The learners' decks and data, as a chat reaches them."""

    def __init__(self, db: Database) -> None:
        self._db = db
        # Threads of their own, so that a long import holds up nobody's turn.
        self._threads = ThreadPoolExecutor(FILES_AT_ONCE, "telegram-files")
        self._room = asyncio.Semaphore(4 * FILES_AT_ONCE)
        self._rate = RateLimiter(FILES_A_MINUTE, FILES_IN_A_BURST)

    async def take(self, chat: Chat, learner: Learner, update: Incoming) -> None:
        """Import a document as the learner's own deck, and report on it."""
        limit = min(MAX_DOWNLOAD, importing.MAX_UPLOAD)
        if update.size > limit:
            raise TooLongError(
                f"That file is over the {limit // 2**20} MB that I can take here. Please split it."
            )
        self._count(chat)
        async with chat.showing(), self._room:
            data = await chat.download(update.ref)
            work = self._threads.submit(importing.add_upload, self._db, learner.id, update.text, data)
            reading = asyncio.wrap_future(work)
            await asyncio.wait([reading], timeout=_LONG_IMPORT)
            if not reading.done():
                await chat.say("Still reading it. I'll tell you when it's ready.")
            report = await reading
        deck = f"deck:{report.deck.id}"
        await chat.say(
            report.text, Choice("Quiz me on it", f"/quiz {deck}"), Choice("Sum it up", f"/summary {deck}")
        )

    async def obey(self, chat: Chat, learner: Learner, text: str) -> bool:
        """Carry out the text if it is one of these commands, and tell whether it was."""
        if asked := _EXPORT_IN_WORDS.fullmatch(text[:200]):
            text = f"/export {asked[1] or ''}{asked[2]}"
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

    async def _browse(self, chat: Chat, learner: Learner, name: str) -> None:
        if deck := await self._choose(chat, learner, name, "/deck {}"):
            ref = f"deck:{deck.id}"
            choices = [
                Choice("Quiz me", f"/quiz {ref}"),
                Choice("Summary", f"/summary {ref}"),
                Choice("Export", f"/export {ref}"),
            ]
            if deck.learner_id == learner.id:
                choices.append(Choice("Remove", f"/remove {ref}"))
            await chat.say(
                f"“{deck.name}” is {'yours alone' if deck.learner_id else 'a shared deck'}.", *choices
            )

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
            self._count(chat)
            async with chat.showing(ChatAction.UPLOAD_DOCUMENT):
                data = await asyncio.wrap_future(self._threads.submit(self._written, learner, deck, format))
            stem = re.sub(r"[^\w .-]+", "_", deck.name)[:60].strip(" .") or "deck"
            await chat.send_file(f"{stem}.{format}", data, f"“{deck.name}”, with your fixes.")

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
        self._count(chat)
        work = self._threads.submit(
            lambda: json.dumps(access.export_data(self._db, learner), indent=1).encode()
        )
        await chat.send_file(
            "viva-data.json", await asyncio.wrap_future(work), "All that I keep about you. /erase deletes it."
        )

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

    def _count(self, chat: Chat) -> None:
        if not self._rate.allow(chat.id):
            raise VivaError("That's a lot of files at once. Please wait a minute and try again.")

    def _visible(self, learner: Learner) -> list[Deck]:
        with self._db.read() as conn:
            return decks.visible(conn, learner)

    def _written(self, learner: Learner, deck: Deck, format: str) -> bytes:
        with self._db.read() as conn:
            found = cards.seen_in(conn, learner, deck.id)
        if not found:
            raise VivaError(f"“{deck.name}” has no cards.")
        return export.export(found, format, {deck.id: deck.source})

    def _retire(self, deck: Deck) -> None:
        with self._db.write() as conn:
            decks.retire(conn, deck.id, utcnow())
