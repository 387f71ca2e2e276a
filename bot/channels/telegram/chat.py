"""Sends to one chat."""

import asyncio
import mimetypes
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import structlog
from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import ChatAction, MessageLimit, PollType
from telegram.error import BadRequest, InvalidToken, TelegramError

from bot.channels.telegram import api
from bot.channels.telegram.buttons import Meaning, keyboard
from bot.channels.telegram.incoming import poll_key
from bot.channels.telegram.layout import Page, pages, shortened
from bot.channels.telegram.polls import Quiz, as_quiz
from bot.ops.errors import TooLongError, VivaError
from bot.store import learners, media, telegram
from bot.store.database import Database
from bot.store.media import Media
from bot.study.aids.sheet import markdown
from bot.turn.reply import Choice, Message, Move

T = TypeVar("T")

MAX_DOWNLOAD = 20 * 2**20
MAX_UPLOAD = 50 * 10**6
MAX_ATTACHED = 10
_PLAYED_AS = {"audio/mpeg": "audio", "audio/mp4": "audio", "audio/ogg": "voice"}
_ACTION_LASTS = 4.5
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
FILES_OUT_OF_REACH = (
    "A self-hosted Bot API server does not serve files. Start it with --local where Viva can read its "
    "folder, or have a proxy at VIVA_TELEGRAM_API_URL serve that folder under /file/bot."
)

log = structlog.get_logger()


@dataclass(frozen=True)
class Chat:
    """One chat. Each call waits out rate limits and outages for up to `patience` seconds."""

    bot: Bot
    db: Database
    id: int
    patience: float = api.GIVE_UP_AFTER

    async def say(self, text: str, *choices: Choice) -> None:
        """Send the channel's own words."""
        await self.send(Message.saying(Move.HELP, text, *choices))

    async def send(self, message: Message, turn: int = 0) -> int | None:
        """Send a message in as many parts as it needs, with its buttons under the last.

        Returns its id where it is one text, which can be edited.
        """
        attached = await self._attachments(message)
        if message.document:
            title = message.document.title
            await self.send_file(file_name(title, "md"), markdown(message.document).encode(), title)
        quiz, texts = as_quiz(message), pages(message.blocks)
        has_caption = len(attached) == len(texts) == 1 and texts[0].fits(MessageLimit.CAPTION_LENGTH)
        if quiz or not has_caption:
            for item in attached:
                await self._attach(
                    item,
                    Page(
                        shortened(message.picture.alt if message.picture else "", MessageLimit.CAPTION_LENGTH)
                    ),
                )
        if quiz:
            await self._send_quiz(quiz, turn)
            return None
        markup = await self._keyboard(message.choices, turn)
        if has_caption:
            await self._attach(attached[0], texts[0], markup)
            return None
        sent = await self.send_pages(texts, markup)
        return sent[0] if len(sent) == 1 else None

    async def edit(self, sent: int | None, message: Message, turn: int = 0) -> bool:
        """Replace a text that `send` sent. False where it is gone, or the new one does not fit in it."""
        texts = pages(message.blocks)
        if sent is None or len(texts) != 1:
            return False
        change = partial(
            self.bot.edit_message_text,
            texts[0].text,
            self.id,
            sent,
            entities=texts[0].entities or None,
            reply_markup=await self._keyboard(message.choices, turn),
            link_preview_options=_NO_PREVIEW,
        )
        try:
            await api.patiently(change, self.patience)
        except BadRequest as error:
            return "not modified" in error.message
        return True

    async def send_pages(
        self, texts: Sequence[Page], markup: InlineKeyboardMarkup | None = None, **more: Any
    ) -> list[int]:
        """Send texts that are laid out already, and return their ids."""
        sent = [
            await self._call(
                self.bot.send_message,
                text=page.text,
                entities=page.entities or None,
                reply_markup=markup if page is texts[-1] else None,
                link_preview_options=_NO_PREVIEW,
                **more,
            )
            for page in texts
        ]
        return [one.message_id for one in sent]

    async def send_file(self, name: str, data: bytes, caption: str) -> None:
        """Send a document."""
        if len(data) > MAX_UPLOAD:
            raise TooLongError("That file would pass Telegram's limit of 50 MB. The web chat can export it.")
        caption = shortened(caption, MessageLimit.CAPTION_LENGTH)
        await self._call(self.bot.send_document, document=data, filename=name, caption=caption)

    async def send_voice(self, ogg: bytes) -> None:
        """Send a voice note, unless the learner's privacy settings refuse them."""
        with suppress(BadRequest):
            await self._call(self.bot.send_voice, voice=ogg, filename="reply.ogg")

    async def download(self, file_id: str) -> bytes:
        """A file that the learner sent."""
        try:
            file = await api.patiently(partial(self.bot.get_file, file_id), self.patience)
            return bytes(await api.patiently(file.download_as_bytearray, self.patience))
        except (InvalidToken, OSError) as error:  # The library takes any 404 for a wrong token.
            log.error(FILES_OUT_OF_REACH)
            raise VivaError(
                "I can't fetch files from this bot's server. Its owner's log says why."
            ) from error
        except TelegramError as error:
            raise VivaError("Telegram wouldn't give me that file. It lets bots fetch up to 20 MB.") from error

    @asynccontextmanager
    async def showing(
        self, action: ChatAction = ChatAction.TYPING, *, after: float = 0
    ) -> AsyncIterator[None]:
        """Show "typing…" or the like while the block runs, if it takes longer than `after` seconds."""
        done = asyncio.Event()

        async def show() -> None:
            wait = after
            while not (wait and await _set_within(done, wait)):
                with suppress(TelegramError):
                    await self.bot.send_chat_action(self.id, action)
                wait = _ACTION_LASTS

        task = asyncio.create_task(show())
        try:
            yield
            done.set()
            # An action that arrived after the reply would linger on the screen.
            await asyncio.wait([task], timeout=0.5)
        finally:
            task.cancel()

    async def _attachments(self, message: Message) -> list[Media]:
        """A message's chart, and those of its cards' pictures and sounds that this chat may see."""
        digests = list(dict.fromkeys(digest for block in message.blocks for digest in block.media))

        def fetch() -> list[Media | None]:
            with self.db.read() as conn:
                learner = learners.find(conn, telegram.CHANNEL, str(self.id))
                return [media.get(conn, learner, digest) for digest in digests[:MAX_ATTACHED] if learner]

        chart = Media("image/png", message.picture.png) if message.picture else None
        return list(filter(None, [chart, *(await asyncio.to_thread(fetch) if digests else [])]))

    async def _attach(self, item: Media, caption: Page, markup: InlineKeyboardMarkup | None = None) -> None:
        """Send a picture or sound as what the apps show in place, or failing that as a file."""
        kind = "photo" if item.type.startswith("image/") else _PLAYED_AS.get(item.type)
        parts = {
            "filename": item.type.partition("/")[0] + (mimetypes.guess_extension(item.type) or ""),
            "caption": caption.text or None,
            "caption_entities": caption.entities or None,
            "reply_markup": markup,
        }
        if kind:
            with suppress(BadRequest):  # As for a picture that is too large or too narrow for a photo.
                await self._call(getattr(self.bot, f"send_{kind}"), **{kind: item.data}, **parts)
                return
        await self._call(self.bot.send_document, document=item.data, **parts)

    async def _send_quiz(self, quiz: Quiz, turn: int) -> None:
        await self.send_pages(pages(quiz.before))
        sent = await self._call(
            self.bot.send_poll,
            question=quiz.question,
            options=quiz.options,
            type=PollType.QUIZ,
            correct_option_ids=[quiz.correct],
            is_anonymous=False,  # Or Telegram does not tell the bot of the vote.
            reply_markup=await self._keyboard(quiz.others, turn),
        )
        assert sent.poll
        await self._offer(
            {poll_key(sent.poll.id, index): (say, turn) for index, say in enumerate(quiz.answers)}
        )

    async def _keyboard(self, choices: Sequence[Choice], turn: int) -> InlineKeyboardMarkup | None:
        markup, meanings = keyboard(choices, turn)
        if meanings:
            await self._offer(meanings)
        return markup

    async def _offer(self, meanings: Mapping[str, Meaning]) -> None:
        def store() -> None:
            with self.db.write() as conn:
                # The turn may have linked the chat to another learner.
                if learner := learners.find(conn, telegram.CHANNEL, str(self.id)):
                    telegram.offer(conn, learner.id, meanings)

        await asyncio.to_thread(store)

    async def _call(self, method: Callable[..., Awaitable[T]], **parameters: Any) -> T:
        return await api.patiently(partial(method, self.id, **parameters), self.patience)


def file_name(title: str, extension: str) -> str:
    """A name that any phone can save a file under."""
    stem = re.sub(r"[^\w .-]+", "_", title)[:60].strip(" .") or "notes"
    return f"{stem}.{extension}"


async def _set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
