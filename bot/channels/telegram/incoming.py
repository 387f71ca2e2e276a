"""What an update asks of the bot."""

import time
from dataclasses import dataclass
from enum import Enum
from typing import Any

from telegram import CallbackQuery, ChatMemberUpdated, Message, Update
from telegram.constants import ChatMemberStatus, ChatType, MessageEntityType

from bot.channels.telegram import rich

# Telegram's notices of what someone did to the chat. They ask nothing; every other message gets an answer.
_NOTICES = (
    "pinned_message",
    "message_auto_delete_timer_changed",
    "chat_background_set",
    "write_access_allowed",
    "connected_website",
)
_MALFORMED = (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError)


class Event(str, Enum):
    """What happened."""

    TEXT = "text"
    FORWARD = "forward"
    EDIT = "edit"
    VOICE = "voice"
    FORWARDED_VOICE = "forwarded voice"
    DOCUMENT = "document"
    PHOTO = "photo"
    OTHER = "other"  # A video, a sticker or the like.
    PRESS = "press"
    VOTE = "vote"
    GROUP = "group"
    BLOCKED = "blocked"
    UNBLOCKED = "unblocked"


@dataclass(frozen=True)
class Incoming:
    """All that is kept of an update."""

    id: int
    received: float
    chat: int  # In a private chat, also the user's id.
    event: Event
    text: str = ""  # The words, a button's data, a file's name, or in a group the name that was called.
    ref: str = ""  # The id of a file or of a button press.
    message: int | None = None
    quoted: str = ""  # The text that it replies to.
    size: int = 0
    seconds: float = 0
    album: str = ""  # Photos and videos that were sent together come as an update each, and share this.

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Incoming":
        """The update that `vars` stored."""
        return cls(**{**data, "event": Event(data["event"])})


def parse(raw: dict[str, Any], bot_id: int) -> Incoming | None:
    """What an update means, or None where it asks nothing. Raises ValueError if it is malformed."""
    try:
        try:
            parts = _parts(Update.de_json(raw), bot_id)
        except _MALFORMED:
            if raw["message"]["chat"]["type"] != ChatType.PRIVATE:
                raise
            parts = {"chat": raw["message"]["chat"]["id"], "event": Event.OTHER}  # Newer than the library.
        if not parts:
            return None
        return Incoming(int(raw["update_id"]), time.time(), **{**parts, "chat": int(parts["chat"])})
    except _MALFORMED as error:
        raise ValueError("malformed update") from error


def poll_key(poll_id: str, option: int) -> str:
    """The name under which a poll's option is stored."""
    return f"#{poll_id}:{option}"


def _parts(update: Update, bot_id: int) -> dict[str, Any] | None:
    if message := update.message:
        parts = _private(message) if message.chat.type == ChatType.PRIVATE else _in_group(message, bot_id)
        return parts and {"chat": message.chat.id, "message": message.message_id, **parts}
    if (edited := update.edited_message) and _text(edited) and edited.chat.type == ChatType.PRIVATE:
        return {"chat": edited.chat.id, "event": Event.EDIT, "message": edited.message_id}
    if update.callback_query:
        return _press(update.callback_query)
    if (vote := update.poll_answer) and vote.user and vote.option_ids:
        return {"chat": vote.user.id, "event": Event.VOTE, "text": poll_key(vote.poll_id, vote.option_ids[0])}
    return _membership(update.my_chat_member) if update.my_chat_member else None


def _text(message: Message) -> str:
    return message.text or rich.plain(message.to_dict().get("rich_message", {}))


def _private(message: Message) -> dict[str, Any] | None:
    text, album = _text(message), message.media_group_id or ""
    if (document := message.document) and not message.animation:  # A GIF comes as both.
        file = {"ref": document.file_id, "size": document.file_size or 0}
        return {"event": Event.DOCUMENT, "text": document.file_name or "notes.txt", **file}
    if sound := message.voice or message.video_note or message.audio:
        file = {"ref": sound.file_id, "size": sound.file_size or 0, "seconds": sound.to_dict()["duration"]}
        return {"event": Event.FORWARDED_VOICE if message.forward_origin else Event.VOICE, **file}
    if message.forward_origin and not album and (text or message.caption):
        return {"event": Event.FORWARD, "text": text or message.caption}
    if message.photo:
        largest = max(message.photo, key=lambda size: size.width)
        return {"event": Event.PHOTO, "text": message.caption or "", "ref": largest.file_id, "album": album}
    if text:
        replied = message.reply_to_message
        quoted = message.quote.text if message.quote else replied and (_text(replied) or replied.caption)
        return {"event": Event.TEXT, "text": text, "quoted": quoted or ""}
    is_notice = any(getattr(message, name) for name in _NOTICES)
    return None if is_notice else {"event": Event.OTHER, "album": album}


def _in_group(message: Message, bot_id: int) -> dict[str, Any] | None:
    """Only whether the bot was spoken to: what people say in a group is never kept."""
    replied = message.reply_to_message
    if replied and replied.from_user and replied.from_user.id == bot_id:
        return {"event": Event.GROUP}
    calls = list(message.parse_entities([MessageEntityType.MENTION]).values())
    if (message.text or "").startswith("/"):
        calls = (message.text or "").split()[:1]
    names = " ".join(call.partition("@")[2].lower() for call in calls)
    return {"event": Event.GROUP, "text": names} if calls else None


def _press(query: CallbackQuery) -> dict[str, Any]:
    message = query.message
    if not message or message.chat.type != ChatType.PRIVATE:
        return {"chat": query.from_user.id, "event": Event.GROUP, "ref": query.id}
    parts = {"text": query.data or "", "ref": query.id, "message": message.message_id}
    return {"chat": query.from_user.id, "event": Event.PRESS, **parts}


def _membership(change: ChatMemberUpdated) -> dict[str, Any] | None:
    gone = (ChatMemberStatus.BANNED, ChatMemberStatus.LEFT)
    is_in, was_in = change.new_chat_member.status not in gone, change.old_chat_member.status not in gone
    if change.chat.type == ChatType.PRIVATE:
        return {"chat": change.chat.id, "event": Event.UNBLOCKED if is_in else Event.BLOCKED}
    joined = is_in and not was_in and change.chat.type != ChatType.CHANNEL
    return {"chat": change.chat.id, "event": Event.GROUP} if joined else None
