"""A turn with a learner who only listens."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.channels.speech.scripts import awaits_answer, script
from bot.channels.speech.transcripts import as_typed, asks_for_more, is_farewell
from bot.store import spoken
from bot.store.database import Database
from bot.turn import conversations
from bot.turn.reply import Move, Reply

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor, Utterance

NOT_CAUGHT = "I didn't catch that. Could you say it again?"


@dataclass(frozen=True)
class Speech:
    """What to say to one utterance."""

    text: str
    reply: (
        Reply  # For a screen. Where the learner asked for more, it is the earlier reply, marked as replayed.
    )
    cue: str = ""  # What to say again if the learner stays silent.
    finished: bool = False  # The learner has asked to stop, so stop listening.

    @property
    def asks(self) -> bool:
        """Whether a question is open."""
        return awaits_answer(self.reply)


async def talk(
    tutor: "Tutor", learner_id: str, utterance: "Utterance", notify: Callable[[str], None] | None = None
) -> Speech:
    """Hear a transcript. "More" goes on with a long reply, from whichever connection or worker it comes."""
    last = await asyncio.to_thread(_last_reply, tutor.db, learner_id)
    if asks_for_more(utterance.text, last) and (
        rest := await asyncio.to_thread(_more, tutor.db, learner_id, last)
    ):
        return rest
    reply = await tutor.hear(learner_id, replace(utterance, text=as_typed(utterance.text, last)), notify)
    words = script(reply)
    first = reply.messages[0].move
    # Where the card's answer is "stop", that word gets a verdict, or in an exam the next question.
    if is_farewell(utterance.text) and first not in (Move.VERDICT, Move.QUESTION):
        summary = words.parts[0] if first in (Move.QUIZ_END, Move.ERROR) else ""
        return Speech(f"{summary} Goodbye.".lstrip(), reply, finished=True)
    return Speech(words.say(), reply, words.cue)


def _last_reply(db: Database, learner_id: str) -> Reply:
    with db.read() as conn:
        latest = conversations.history(conn, learner_id, limit=1)
    return latest[0].reply if latest else Reply(())


def _more(db: Database, learner_id: str, last: Reply) -> Speech | None:
    words = script(last)
    with db.write() as conn:
        part = spoken.part_reached(conn, learner_id, last.turn)
        if not words.has_more(part):
            return None
        spoken.reach(conn, learner_id, last.turn, part + 1)
    return Speech(words.say(part + 1), last, words.cue)
