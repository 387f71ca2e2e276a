"""What the grader returns."""

from dataclasses import dataclass
from enum import Enum

from bot.turn.reply import Verdict


class Standing(str, Enum):
    """What an answer did with a key point."""

    HIT = "hit"
    MISSED = "missed"
    CONTRADICTED = "contradicted"


@dataclass(frozen=True)
class JudgedPoint:
    """A key point, in the note's words, and how the answer fared on it."""

    text: str
    standing: Standing


@dataclass(frozen=True)
class Grade:
    """A verdict and its grounds."""

    verdict: Verdict
    points: tuple[JudgedPoint, ...] = ()
    remark: str = ""

    @classmethod
    def uniform(cls, verdict: Verdict, points: tuple[str, ...], remark: str = "") -> "Grade":
        """A grade whose points were all made, if it is correct, or else all missed."""
        standing = Standing.HIT if verdict is Verdict.CORRECT else Standing.MISSED
        return cls(verdict, tuple(JudgedPoint(point, standing) for point in points), remark)
