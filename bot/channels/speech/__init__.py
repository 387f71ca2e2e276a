"""The one spoken rendering of a reply, which every voice channel shares."""

from bot.channels.speech.scripts import ON_SCREEN, spoken
from bot.channels.speech.turns import NOT_CAUGHT, Speech, talk

__all__ = ["NOT_CAUGHT", "ON_SCREEN", "Speech", "spoken", "talk"]
