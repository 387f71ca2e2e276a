"""The skill's endpoint."""

import asyncio
from typing import Any

import structlog
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.channels.alexa.envelope import Envelope, RefusedError, farewell, prompt, silence
from bot.channels.alexa.intents import words_for
from bot.channels.alexa.verification import Verifier
from bot.channels.bodies import read_body
from bot.channels.rate import RateLimiter
from bot.channels.speech import NOT_CAUGHT, Speech, talk
from bot.ops.errors import VivaError
from bot.store import learners
from bot.store.learners import Learner, Role
from bot.store.schema import utcnow
from bot.turn.desk import Medium
from bot.tutor.admission import Tutor, Utterance

PATH = "/webhooks/alexa"
MEDIUM = Medium("alexa", spoken=True)
MAX_BODY = 2**17
DEADLINE = 6.0  # Seconds. Alexa waits about 8, and the journey takes some.
_SPARE = 1.0  # Of those, what the writer must leave for the rest of the turn.
# Amazon's own words for closing a skill, which must work even while the tutor cannot be asked.
_LEAVING = {"/stop", "stop", "cancel", "exit", "quit"}

ONE_MOMENT = "I need a moment. Say go on to hear my reply."
HOW_TO_LINK = "To study your own notes, type slash link in Viva's chat. Then tell me: link, and the code."
HOW_TO_ANSWER = "Start your answer with: my answer is."
WHAT_NEXT = "You can say: quiz me, explain a topic, or stop."
TOO_FAST = "That is more than I can take at once. Try again in a minute."

log = structlog.get_logger()


class Skill:
    """Turns Alexa's requests into turns of the tutor."""

    def __init__(self, tutor: Tutor, verifier: Verifier, deadline: float = DEADLINE) -> None:
        self.route = Route(PATH, self._endpoint, methods=["POST"])
        self._tutor = tutor
        self._verifier = verifier
        self._deadline = deadline
        self._rate = RateLimiter(per_minute=120, burst=120)
        self._running: set[asyncio.Task[Any]] = set()  # The loop itself keeps no hold on a task.

    async def _endpoint(self, request: Request) -> Response:
        clock = asyncio.get_running_loop().time
        due = clock() + self._deadline
        try:
            envelope = await self._verifier.verify(
                request.headers, await read_body(request, MAX_BODY), utcnow()
            )
        except RefusedError as error:
            log.warning("alexa.refused", reason=str(error))
            raise HTTPException(400, str(error)) from None
        return JSONResponse(await self._respond(envelope, due - clock()))

    async def _respond(self, envelope: Envelope, seconds: float) -> dict[str, Any]:
        if envelope.kind not in ("LaunchRequest", "IntentRequest"):
            return silence()  # The session has ended. An open question waits for the next one.
        if not self._rate.allow(envelope.user):
            return farewell(TOO_FAST)
        text, key = _utterance(envelope)
        if not text:
            cue = envelope.attributes.get("cue", WHAT_NEXT)
            return prompt(NOT_CAUGHT, cue, elicit=True, attributes=envelope.attributes)
        turn = asyncio.create_task(self._turn(envelope, Utterance(text, MEDIUM, key), seconds))
        self._running.add(turn)
        turn.add_done_callback(self._running.discard)
        # The turn is never cancelled: when it is late, its key fetches the reply afterwards.
        if (await asyncio.wait([turn], timeout=seconds))[0]:
            return turn.result()
        if text in _LEAVING:
            return farewell("Goodbye.")
        return prompt(ONE_MOMENT, ONE_MOMENT, elicit=_may_elicit(envelope), attributes={"late": [text, key]})

    async def _turn(self, envelope: Envelope, utterance: Utterance, seconds: float) -> dict[str, Any]:
        try:
            learner = await asyncio.to_thread(
                learners.identify, self._tutor.db, "alexa", envelope.user, Role.GUEST
            )
            speech = await talk(self._tutor, learner.id, utterance, seconds=seconds - _SPARE)
        except VivaError as error:
            return farewell(str(error))
        return _render(speech, envelope, utterance.text, learner)


def _utterance(envelope: Envelope) -> tuple[str, str]:
    """What to tell the tutor, and the key by which it knows a second telling."""
    text = "/start" if envelope.kind == "LaunchRequest" else words_for(envelope.intent, envelope.slots)
    if "late" in envelope.attributes and text not in _LEAVING:
        late_text, late_key = envelope.attributes["late"]
        return late_text, late_key
    return text, f"alexa:{envelope.id}"


def _may_elicit(envelope: Envelope) -> bool:
    # Eliciting a slot in reply to a launch is reported to fail.
    return envelope.kind == "IntentRequest"


def _render(speech: Speech, envelope: Envelope, said: str, learner: Learner) -> dict[str, Any]:
    if speech.finished:
        return farewell(speech.text)
    lines = [speech.text]
    if learner.role is Role.GUEST and (
        said in ("/help", "help") or (said == "/start" and speech.reply.turn == 1)
    ):
        lines.append(HOW_TO_LINK)
    elicit, cue = _may_elicit(envelope), speech.cue or WHAT_NEXT
    if speech.asks and not elicit:
        lines.append(HOW_TO_ANSWER)
    elif not speech.cue and not speech.text.endswith("?"):
        lines.append("What next?")
    return prompt(" ".join(lines), cue, elicit=elicit, card=speech.reply.text, attributes={"cue": cue})
