"""One learner's reminders during a turn, and the reply that tells what was done to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.store import learners, reminders, telegram
from bot.store.reminders import Reminder
from bot.study.days import zone_of
from bot.study.reminders import timetable, zones
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

ZONE_FORMS = "Name a city or a country, give an offset such as UTC+2, or tell me what time it is there."
TIME_FORMS = "Say, for example, “every day at 7pm”, “weekdays at 8:30” or “tomorrow morning”."


@dataclass(frozen=True)
class Response:
    """What to say, and if that asks for something, what is `wanted` and the `words` that it completes."""

    message: Message
    pending: Mapping[str, str] = field(default_factory=dict)


def button(label: str, words: str) -> Choice:
    """A button that says something about reminders."""
    return Choice(label, f"/remind {words}".strip())


class Diary:
    """Shows the reminders as they will be once the turn's writes are made."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.now = desk, desk.now
        self.zone = zone_of(desk.learner)
        self.zone_known = desk.learner.zone is not None
        self._said: list[Block] = []
        with desk.db.read() as conn:
            kept = reminders.of_learner(conn, desk.learner.id)
            self._linked = learners.address_of(conn, desk.learner.id, telegram.CHANNEL) is not None
            self._bot = telegram.bot_name(conn)
        self.reachable = desk.medium.pushes or self._linked
        self.mine = [one for one in kept if timetable.next_after(one, self.now, self.zone)]

    @property
    def zone_name(self) -> str:
        """The zone as people say it."""
        return zones.say_zone(self.zone.key, self.now)

    def move_to(self, zone: str) -> None:
        """Change the learner's zone. Reminders keep their hour on the learner's clock."""
        self.zone, self.zone_known = ZoneInfo(zone), True
        self.desk.on_commit(partial(learners.set_zone, learner_id=self.desk.learner.id, zone=zone))
        for one in self.mine:
            # A one-off whose hour has passed in the new zone keeps its instant.
            self.keep(timetable.rescheduled(one, self.now, self.zone) or timetable.pinned(one))

    def keep(self, reminder: Reminder) -> None:
        """Add or replace a reminder."""
        self.mine = reminders.in_order([*(one for one in self.mine if one.id != reminder.id), reminder])
        self.desk.on_commit(partial(reminders.save, reminder=reminder))

    def drop(self, reminder: Reminder) -> None:
        """Delete a reminder."""
        self.mine = [one for one in self.mine if one.id != reminder.id]
        self.desk.on_commit(partial(reminders.remove, reminder=reminder))

    def describe(self, reminder: Reminder) -> str:
        """A reminder in words."""
        return timetable.describe(reminder, self.now, self.zone if self.zone_known else None)

    def moment(self, moment: datetime) -> str:
        """An instant in words."""
        return timetable.say_moment(moment, self.now, self.zone if self.zone_known else None)

    def say(self, text: str) -> None:
        """Add a paragraph to the reply."""
        self._said.append(say(text))

    def show(self) -> None:
        """Add the list of reminders to the reply."""
        for one in self.mine:
            following = timetable.next_after(one, self.now, self.zone)
            note = f" (next {self.moment(following)})" if one.every and following else ""
            note = note if one.state is reminders.State.ON else " (paused)"
            self._said.append(Block(Kind.ITEM, self.describe(one) + note))

    def ask_zone(self, words: str, *choices: Choice, question: str = "") -> Response:
        """Ask where the learner is, in order to go on with `words`."""
        self.say(question or f"Which time zone are you in? {ZONE_FORMS}")
        return self.end(*choices, wanted="zone", words=words, warn=not question)

    def end(self, *choices: Choice, warn: bool = False, **pending: str) -> Response:
        """The reply. With `warn`, a channel that cannot push says so."""
        if warn and not self.desk.medium.pushes:
            # Ahead of a question, so that the reply still ends with it.
            self._said.insert(len(self._said) - bool(pending), say(self._cannot_push()))
            choices += () if self._linked or pending else (Choice("Link Telegram", "/link"),)
        return Response(Message(Move.REMINDER, tuple(self._said), choices=choices), pending)

    def _cannot_push(self) -> str:
        lead = "I can't message you first here, so reminders"
        if self._linked:
            return f"{lead} go to your Telegram."
        if self._bot:
            return f"{lead} only arrive on Telegram: ask me for a link code and send it to @{self._bot}."
        return (
            f"{lead} only arrive on Telegram. Once whoever runs Viva has turned that on, "
            "ask me for a link code and send it to the bot."
        )
