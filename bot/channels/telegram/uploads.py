"""Files and photos that a chat sends: importing them, and the choices that an import leaves."""

import asyncio
import io
import re
import time
from collections.abc import Sequence

from PIL import Image

from bot.channels.allowance import Allowance
from bot.channels.telegram.chat import MAX_DOWNLOAD, Chat
from bot.channels.telegram.followups import Followups
from bot.channels.telegram.incoming import Incoming
from bot.channels.telegram.layout import shortened
from bot.channels.telegram.workers import FileWorkers
from bot.channels.work import Progress, progress
from bot.library import importing, scans, undo
from bot.library.report import Report
from bot.ops.errors import TooLongError, VivaError
from bot.store import browsing, cards, fixes
from bot.store.database import Database
from bot.store.learners import Learner
from bot.store.schema import utcnow
from bot.study.days import zone_of
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

LOOK_SECONDS = 10.0  # Between looks at background work.
_FOLLOWED_FOR = 6 * 3600  # Work that lacks the memory to go on would be looked at for ever.
_LONG_IMPORT = 15  # Seconds.
_SHOWN_OF_A_SCAN = 3000  # Characters.
_COMMAND = re.compile(r"/(import|unimport|fixes)(?: (.*))?", re.IGNORECASE)
_CHOICES = {"replace": "Replace the deck", "add": "Add to it", "separate": "Make a new deck"}


class Uploads:
    """The notes that learners send."""

    def __init__(
        self, db: Database, allowance: Allowance, workers: FileWorkers, followups: Followups
    ) -> None:
        self._db, self._allowance, self._workers, self._followups = db, allowance, workers, followups

    async def take(self, chat: Chat, learner: Learner, update: Incoming) -> None:
        """Import a document as the learner's own deck, and report on it."""
        limit = min(MAX_DOWNLOAD, importing.MAX_UPLOAD)
        if update.size > limit:
            raise TooLongError(
                f"That file is over the {limit // 2**20} MB that I can take here. Please split it."
            )
        await self._import(chat, learner, update.text, [update.ref])

    async def take_photos(self, chat: Chat, learner: Learner, photos: Sequence[Incoming]) -> None:
        """Import a photo, or an album as the pages of one deck, which is named by the caption."""
        caption = next((photo.text for photo in photos if photo.text), "")
        taken = utcnow().astimezone(zone_of(learner))
        title = " ".join(re.findall(r"[\w'’-]+", caption))[:60] or f"Photo of {taken:%d %b %Hh%Mm%S}"
        name = f"{title}.pdf" if photos[1:] else f"{title}.jpg"
        await self._import(chat, learner, name, [photo.ref for photo in photos])

    async def obey(self, chat: Chat, learner: Learner, text: str) -> bool:
        """Carry out the text if it is from one of an import's buttons, and tell whether it was."""
        if not (command := _COMMAND.fullmatch(text)):
            return False
        match command[1].lower(), (command[2] or "").split(maxsplit=2):
            case "import", [choice, files, name] if choice in _CHOICES:
                await self._import(chat, learner, name, files.split(",")[:10], importing.Choice(choice))
            case "import", _:
                await chat.say("Send me a file of notes, or a photo of a page.")
            case "unimport", words:
                await chat.say(await self._workers.run(undo.undo, self._db, learner.id, *words[:1]))
            case _, words:
                await chat.send(await asyncio.to_thread(self._settle, learner, *words[:2]))
        return True

    async def _import(
        self,
        chat: Chat,
        learner: Learner,
        name: str,
        files: Sequence[str],
        choice: importing.Choice | None = None,
    ) -> None:
        self._workers.count(chat.id)
        async with chat.showing(), self._workers.room:
            pages = [await chat.download(file) for file in files]
            data = await self._workers.run(_as_pdf, pages) if pages[1:] else pages[0]
            reading = self._workers.run(self._add, learner, name, data, choice)
            await asyncio.wait([reading], timeout=_LONG_IMPORT)
            if not reading.done():
                await chat.say("Still reading it. I'll tell you when it's ready.")
            report = await reading
        if report.question:
            again = f"{','.join(files)} {name}"
            await chat.say(
                report.question, *(Choice(label, f"/import {key} {again}") for key, label in _CHOICES.items())
            )
            return
        ways = await asyncio.to_thread(self._ways_in, learner, report.deck.id)
        if report.conflicts:
            ways.append(Choice("Choose between fix and edit", "/fixes"))
        if report.undo:
            ways.append(Choice("Undo", f"/unimport {report.undo}"))
        await chat.say(report.text, *ways)
        self._followups.start((chat.id, report.deck.id), self._follow(chat, learner, report))

    def _add(self, learner: Learner, name: str, data: bytes, choice: importing.Choice | None) -> Report:
        most, size = self._allowance.room(self._db, learner, name)
        return importing.add_upload(
            self._db, learner.id, name, data, max_cards=most, max_media=size, choice=choice
        )

    async def _follow(self, chat: Chat, learner: Learner, report: Report) -> None:
        """Keep one message up to date with a deck's background work, and show what a scan gave."""
        deck_id, is_scanning = report.deck.id, bool(report.scanning)
        sent, told = None, ""
        until = time.monotonic() + _FOLLOWED_FOR
        while time.monotonic() < until:
            work = await asyncio.to_thread(self._progress, deck_id)
            if is_scanning and (read := await asyncio.to_thread(self._what_was_read, learner, deck_id)):
                await chat.send(read)
                is_scanning, sent = False, None
            is_done = not work or work.finished
            if work and work.total and work.text != told and (sent or not is_done):
                ways: list[Choice] = (
                    await asyncio.to_thread(self._ways_in, learner, deck_id) if is_done else []
                )
                message, told = Message.saying(Move.NOTE, work.text, *ways), work.text
                sent = sent if await chat.edit(sent, message) else await chat.send(message)
            if is_done:
                return
            await asyncio.sleep(LOOK_SECONDS / 5 if is_scanning or not sent else LOOK_SECONDS)

    def _progress(self, deck_id: str) -> Progress | None:
        with self._db.read() as conn:
            return progress(conn, [deck_id]).get(deck_id)

    def _what_was_read(self, learner: Learner, deck_id: str) -> Message | None:
        with self._db.read() as conn:
            if not (outcome := scans.outcome(conn, deck_id)):
                return None
            read = "\n\n".join(
                f"{card.front}\n{card.back}" for card in cards.seen_in(conn, learner, deck_id, limit=50)
            )
        quoted = [Block(Kind.QUOTE, shortened(read, _SHOWN_OF_A_SCAN), "What I read")] if read else []
        return Message(Move.NOTE, (say(outcome), *quoted), choices=tuple(self._ways_in(learner, deck_id)))

    def _ways_in(self, learner: Learner, deck_id: str) -> list[Choice]:
        """How a deck can be studied. One with nothing to ask offers no quiz."""
        with self._db.read() as conn:
            size = browsing.sizes(conn, learner).get(deck_id, browsing.Size())
        ways = [
            (size.cards, "Quiz me on it", "/quiz"),
            (size.cards + size.sections, "Teach me it", "/teach"),
            (size.cards + size.sections, "Sum it up", "/summary"),
            (size.written, "Check the written cards", "/written"),
        ]
        return [Choice(label, f"{command} deck:{deck_id}") for count, label, command in ways if count]

    def _settle(self, learner: Learner, winner: str = "", card_id: str = "") -> Message:
        """Record a choice between a fix and the file's edit, if one is given, and put the next."""
        with self._db.write() as conn:
            waiting = fixes.conflicts(conn, learner)
            if winner in ("mine", "file") and any(card.card_id == card_id for card in waiting):
                fixes.settle(conn, learner.id, card_id, keep=winner == "mine")
                waiting = [card for card in waiting if card.card_id != card_id]
        if not waiting:
            return Message.saying(Move.NOTE, "No more of your fixes hide an edit of the file.")
        card = waiting[0]
        blocks = (
            say(f"You fixed this card of “{card.deck}”, and the file has changed it since."),
            Block(Kind.QUOTE, f"{card.front}\n{card.back}", "As you fixed it"),
            Block(Kind.QUOTE, f"{card.file_front}\n{card.file_back}", "As the file has it now"),
        )
        choices = (
            Choice("Keep my fix", f"/fixes mine {card.card_id}"),
            Choice("Use the file's", f"/fixes file {card.card_id}"),
        )
        return Message(Move.NOTE, blocks, choices=choices)


def _as_pdf(photos: Sequence[bytes]) -> bytes:
    """Photos as the pages of a scan. Telegram has made each a JPEG of at most 2,560 pixels a side."""
    file = io.BytesIO()
    try:
        first, *rest = (Image.open(io.BytesIO(photo), formats=["JPEG"]) for photo in photos)
        first.save(file, "PDF", save_all=True, append_images=rest, resolution=200, quality=90)
    except OSError as error:
        raise VivaError("I couldn't open one of those photos. Please send them again.") from error
    return file.getvalue()
