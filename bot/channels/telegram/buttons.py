"""Inline buttons, and reading a press back."""

import hashlib
import re
from collections.abc import Sequence

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import InlineKeyboardButtonLimit, InlineKeyboardMarkupLimit

from bot.channels.telegram.layout import shortened
from bot.turn.reply import Choice

# What a button says, and the turn that it was shown with.
Meaning = tuple[str, int | None]

_LABEL = 60
# About what a phone shows across without cutting labels.
_ROW_CHARACTERS, _ROW_BUTTONS = 32, 4


def keyboard(choices: Sequence[Choice], turn: int) -> tuple[InlineKeyboardMarkup | None, dict[str, Meaning]]:
    """The buttons, and the meanings that are too long to travel in them and so must be stored."""
    rows: list[list[InlineKeyboardButton]] = []
    stored: dict[str, Meaning] = {}
    for choice in choices[: InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER]:
        meaning = choice.say, turn or None
        data = f"{meaning[1] or ''}:{choice.say}"
        if len(data.encode()) > InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
            data = "#" + hashlib.sha256(data.encode()).hexdigest()[:24]
            stored[data] = meaning
        button = InlineKeyboardButton(
            shortened(" ".join(choice.label.split()) or "…", _LABEL), callback_data=data
        )
        if rows and _fits([*rows[-1], button]):
            rows[-1].append(button)
        else:
            rows.append([button])
    return InlineKeyboardMarkup(rows) if rows else None, stored


def meaning_of(data: str) -> Meaning | None:
    """What a button's data says by itself; None if it has to be looked up."""
    found = re.fullmatch(r"(\d{0,9}):(.+)", data, re.DOTALL)
    return (found[2], int(found[1]) if found[1] else None) if found else None


def _fits(row: list[InlineKeyboardButton]) -> bool:
    """Buttons share a row's width equally, so the longest label decides."""
    return len(row) <= _ROW_BUTTONS and len(row) * max(len(button.text) for button in row) <= _ROW_CHARACTERS
