"""Viva, a conversational tutor for a student's own notes."""

from bot.ops import privacy

__version__ = "0.1.0"

privacy.silence_telemetry()
