"""Sends to one chat."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import ChatAction, MessageLimit, PollType
from telegram.error import BadRequest, TelegramError

from bot.channels.telegram import api
from bot.channels.telegram.buttons import Meaning, keyboard
from bot.channels.telegram.incoming import poll_key
from bot.channels.telegram.layout import Page, pages, shortened
from bot.channels.telegram.polls import Quiz, as_quiz
from bot.ops.errors import TooLongError, VivaError
from bot.store import learners, telegram
from bot.store.database import Database
from bot.turn.reply import Choice, Message, Move, Picture, Reply

T = TypeVar("T")

MAX_DOWNLOAD = 20 * 2**20
MAX_UPLOAD = 50 * 10**6
_ACTION_LASTS = 4.5
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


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

    async def reply(self, reply: Reply) -> None:
        """Send the tutor's reply."""
        for message in reply.messages:
            await self.send(message, reply.turn)

    async def send(self, message: Message, turn: int = 0) -> None:
        """Send a message in as many parts as it needs, with its buttons under the last."""
        if quiz := as_quiz(message):
            return await self._send_quiz(quiz, turn)
        markup = await self._keyboard(message.choices, turn)
        texts = pages(message.blocks)
        if not message.picture:
            return await self.send_pages(texts, markup)
        caption = Page(shortened(message.picture.alt, MessageLimit.CAPTION_LENGTH))
        if len(texts) == 1 and texts[0].fits(MessageLimit.CAPTION_LENGTH):
            caption = texts.pop()
        await self.send_pages(texts)
        return await self._send_photo(message.picture, caption, markup)

    async def send_pages(
        self, texts: Sequence[Page], markup: InlineKeyboardMarkup | None = None, **more: Any
    ) -> None:
        """Send texts that are laid out already."""
        for page in texts:
            await self._call(
                self.bot.send_message,
                text=page.text,
                entities=page.entities or None,
                reply_markup=markup if page is texts[-1] else None,
                link_preview_options=_NO_PREVIEW,
                **more,
            )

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

    async def _send_photo(self, picture: Picture, caption: Page, markup: InlineKeyboardMarkup | None) -> None:
        photo = {"photo": picture.png, "filename": "chart.png", "caption_entities": caption.entities or None}
        try:
            await self._call(self.bot.send_photo, caption=caption.text, reply_markup=markup, **photo)
        except BadRequest:  # Too large or too narrow for a photo; the words still matter.
            await self.send_pages([caption], markup)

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


async def _set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
