"""The Bot API's documented limits, as checks that refuse a call the way Telegram does."""

import io
import re
from itertools import accumulate

from PIL import Image, UnidentifiedImageError

ENTITY_TYPES = {"bold", "italic", "code", "pre", "blockquote"}


class RefusedError(Exception):
    def __init__(self, code, description, **parameters):
        self.code, self.description, self.parameters = code, description, parameters


def need(condition, description):
    if not condition:
        raise RefusedError(400, f"Bad Request: {description}")


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_text(text, entities, limit):
    need(units(text) <= limit, "message is too long")
    need(len(entities) <= 100, "ENTITIES_TOO_LONG")
    edges = set(accumulate(map(units, text), initial=0))
    for entity in entities:
        need(entity["type"] in ENTITY_TYPES, "can't parse entities: unsupported type")
        ends = {entity["offset"], entity["offset"] + entity["length"]}
        need(
            len(ends) == 2 and ends <= edges, "entity begins or ends outside the text, or inside a character"
        )


def check_markup(markup):
    rows = markup["inline_keyboard"]
    need(sum(map(len, rows)) <= 100 and all(len(row) <= 8 for row in rows), "reply markup is too long")
    for button in (button for row in rows for button in row):
        need(button["text"].strip(), "text buttons are unallowed in the inline keyboard")
        need("url" in button or 1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")


def check_poll(call):
    options = call["options"]
    need(1 <= units(call["question"]) <= 300, "poll question length must not exceed 300")
    need(1 <= len(options) <= 12, "poll can't have more than 12 options")
    need(
        all(1 <= units(option["text"]) <= 100 for option in options),
        "poll options length must not exceed 100",
    )
    if call.get("type") == "quiz":
        right = call.get("correct_option_ids")
        need(right and all(0 <= index < len(options) for index in right), "wrong correct option ID specified")


def check_commands(commands):
    need(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        need(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        need(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")


def check_photo(data):
    need(len(data) <= 10 * 2**20, "file is too big for a photo")
    try:
        size = Image.open(io.BytesIO(data)).size
    except UnidentifiedImageError:
        need(False, "IMAGE_PROCESS_FAILED")
    need(sum(size) <= 10_000 and max(size) <= 20 * min(size), "PHOTO_INVALID_DIMENSIONS")


def check_send(method, call):
    need("parse_mode" not in call, "this server takes styles as entities only")
    check_text(call.get("caption", ""), call.get("caption_entities", []), 1024)
    if "reply_markup" in call:
        check_markup(call["reply_markup"])
    if method == "sendMessage":
        need(call.get("text", "").strip(), "message text is empty")
        check_text(call["text"], call.get("entities", []), 4096)
    elif method == "sendPoll":
        check_poll(call)
    elif method == "sendPhoto":
        check_photo(call["photo"])
    elif method == "sendAudio":
        need(call["filename"].endswith((".mp3", ".m4a")), "wrong audio format")
    elif method == "sendVoice":
        need(call["voice"].startswith(b"OggS") and b"OpusHead" in call["voice"][:100], "wrong voice format")
    elif method == "sendDocument":
        need(0 < len(call["document"]) <= 50 * 2**20, "file must be non-empty, and at most 50 MB")
