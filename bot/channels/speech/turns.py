"""A turn with a learner who only listens."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.channels.speech.scripts import awaits_answer, script
from bot.channels.speech.transcripts import as_typed
from bot.store import spoken
from bot.store.database import Database
from bot.turn import conversations
from bot.turn.reply import Move, Reply
from bot.turn.request import Intent

if TYPE_CHECKING:
    from bot.tutor.admission import Tutor, Utterance

NOT_CAUGHT = "I didn't catch that. Could you say it again?"
PATIENCE = 10.0  # Seconds: about as long as a listener bears silence.
_LONGEST_COMMAND = 40  # Characters.


@dataclass(frozen=True)
class Speech:
    """What to say to one utterance."""

    text: str
    reply: Reply  # For a screen.
    cue: str = ""  # What to say again if the learner stays silent.
    finished: bool = False  # The learner has asked to stop, so stop listening.
    continues: bool = False  # It reads on in an earlier reply.

    @property
    def asks(self) -> bool:
        """Whether a question is open."""
        return awaits_answer(self.reply)


async def talk(
    tutor: "Tutor",
    learner_id: str,
    utterance: "Utterance",
    notify: Callable[[str], None] | None = None,
    *,
    seconds: float = PATIENCE,
) -> Speech:
    """Hear a transcript. "More" goes on with a long reply, from whichever connection or worker it comes.

    The writer is waited for until `seconds` have passed in all; what it has written by then is said.
    """
    due = time.monotonic() + seconds
    last = await asyncio.to_thread(_last_reply, tutor.db, learner_id)
    intent = await _bare_intent(tutor, utterance.text)
    # After a mark or in a lesson, "go on" asks for what comes next instead.
    waits = any(choice.say == "/next" for choice in last.choices)
    wants_more = intent is Intent.ELABORATE or (intent is Intent.GO_ON and not waits)
    if wants_more and (rest := await asyncio.to_thread(_more, tutor.db, learner_id, last)):
        return rest
    reply = await tutor.hear(learner_id, replace(utterance, text=as_typed(utterance.text, last)), notify)
    if reply.unfinished:
        reply = await tutor.finished(learner_id, reply, max(due - time.monotonic(), 0))
    words = script(reply)
    first = reply.messages[0].move
    # Where the card's answer is "stop", that word gets a verdict, or in an exam the next question.
    if intent in (Intent.STOP, Intent.GOODBYE) and first not in (Move.VERDICT, Move.QUESTION):
        summary = words.parts[0] if first in (Move.QUIZ_END, Move.LESSON_END, Move.ERROR) else ""
        return Speech(f"{summary} Goodbye.".lstrip(), reply, finished=True)
    return Speech(words.say(), reply, words.cue)


async def _bare_intent(tutor: "Tutor", text: str) -> Intent | None:
    """What a few words surely ask for, by themselves and about no topic."""
    await tutor.started()
    if not tutor.dialog or not 0 < len(text.strip()) <= _LONGEST_COMMAND:
        return None
    request = await asyncio.to_thread(tutor.dialog.understand, text.strip(), {})
    return request.intent if request.sure and not request.topics else None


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
    return Speech(words.say(part + 1), last, words.cue, continues=True)
