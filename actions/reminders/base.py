"""What the actions on reminders share: the time zone, asking first, undo, and the reply."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from actions.turn import Change, Expecting, Turn, TutorAction
from bot.ops.errors import VivaError
from bot.store import learners, telegram
from bot.store.reminders import Reminder, State
from bot.study.reminders import timetable, zones
from bot.study.reminders.agenda import Agenda
from bot.turn.reply import Block, Choice, Kind, Message, Move, say
from bot.turn.request import Intent, Request

TIME_FORMS = "Say, for example, “every day at 7pm”, “weekdays at 8:30” or “tomorrow morning”."
ZONE_FORMS = "Name a city or a country, give an offset such as UTC+2, or tell me what time it is there."
LIST = Request(Intent.LIST_REMINDERS).button("My reminders")
SET = Request(Intent.SET_REMINDER).button("Set a reminder")


@dataclass(frozen=True)
class RemindersChanged(Change):
    """Reminders were set, changed or cancelled, or the time zone was changed."""

    before: tuple[Reminder, ...]
    after: tuple[str, ...]  # The ids of those that were added or changed.
    zone: str | None  # The one that was left.

    def revert(self, turn: Turn) -> str:
        agenda = Agenda(turn.desk)
        agenda.drop(self.after)
        if self.zone:
            agenda.move_to(self.zone)
        for one in self.before:
            if again := timetable.rescheduled(one, agenda.now, agenda.zone):
                agenda.keep(replace(again, learner_id=turn.desk.learner.id))
        agenda.save()
        listed = "; ".join(_entry(agenda, one) for one in agenda.all)
        moved = f"You're on {agenda.zone_name} again. " if self.zone else ""
        return moved + (f"Your reminders: {listed}." if listed else "You have no reminders.")


def _entry(agenda: Agenda, reminder: Reminder) -> str:
    if reminder.state is not State.ON:
        return f"{agenda.describe(reminder)} (paused)"
    following = timetable.next_after(reminder, agenda.now, agenda.zone)
    note = f", next {agenda.moment(following)}" if reminder.every and following else ""
    return agenda.describe(reminder) + note


class Draft:
    """A reply about reminders in the making. Nothing is saved until it is sent."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.agenda = turn, Agenda(turn.desk)
        self._blocks: list[Block] = []
        with turn.desk.db.read() as conn:
            self._linked = learners.address_of(conn, turn.desk.learner.id, telegram.CHANNEL) is not None
            self._bot = telegram.bot_name(conn)
        self.reachable = turn.desk.medium.pushes or self._linked

    def say(self, text: str) -> None:
        """Add a paragraph."""
        self._blocks.append(say(text))

    def show(self) -> None:
        """Add the list of reminders."""
        self._blocks += (Block(Kind.ITEM, _entry(self.agenda, one)) for one in self.agenda.all)

    def warn(self) -> tuple[Choice, ...]:
        """In a channel that cannot push, say where reminders arrive. Returns the button that mends it."""
        lead = "I can't message you first here, so reminders"
        if self.turn.desk.medium.pushes:
            return ()
        if self._linked:
            self.say(f"{lead} go to your Telegram.")
            return ()
        how = (
            f": ask me for a link code and send it to @{self._bot}."
            if self._bot
            else ". Once whoever runs Viva has turned that on, ask me for a link code and send it to the bot."
        )
        self.say(f"{lead} only arrive on Telegram{how}")
        return (Choice("Link Telegram", "/link"),)

    def send(self, *choices: Choice, doing: str = "") -> None:
        """Save and reply. `doing`, as in "cancel", names what a guessed request must be asked about first."""
        turn, agenda = self.turn, self.agenda
        if doing and agenda.replaced and not turn.request.sure:
            question = f"Do you want me to {doing} the reminder {agenda.describe(*agenda.replaced)}?"
            active = sum(one.state is State.ON for one in agenda.saved)
            if not turn.confirm(Move.REMINDER, question, reminders=active):
                return
        turn.say(self._saved(choices))

    def ask(self, what: Expecting, request: Request, *choices: Choice) -> None:
        """Reply with what was said, which asks for a detail of the request."""
        self.turn.ask(what, self._saved(choices), request)

    def ask_zone(self, request: Request, question: str, *choices: Choice) -> None:
        """Ask where the learner is, in order to go on with the request."""
        self.say(question if choices else f"{question} {ZONE_FORMS}")
        self.ask(Expecting.ZONE, replace(request, zone=None), *choices)

    def _saved(self, choices: tuple[Choice, ...]) -> Message:
        agenda = self.agenda
        left = agenda.desk.learner.zone if agenda.moved else None
        agenda.save()
        if touched := agenda.replaced or agenda.fresh or left:
            change = RemindersChanged(tuple(agenda.replaced), tuple(one.id for one in agenda.fresh), left)
            what = (
                "the time zone" if isinstance(touched, str) else f"the reminder {agenda.describe(*touched)}"
            )
            undo = self.turn.record(change, f"what I did with {what}")
            choices += (undo,) if agenda.replaced or left else ()
        return Message(Move.REMINDER, tuple(self._blocks), choices=choices, reminders=len(agenda.active))


class ReminderAction(TutorAction):
    """Takes any time zone that a request names, and then does the rest."""

    @abstractmethod
    def handle(self, request: Request, reply: Draft) -> None:
        """Change `reply.agenda`, and send the reply. A time that cannot be raises a VivaError."""

    def act(self, turn: Turn) -> None:
        request, reply = turn.request, Draft(turn)
        if request.zone and not _take_zone(request, reply):
            return
        try:
            if fault := next((when.fault for when in request.times if when.fault), ""):
                raise VivaError(fault)
            self.handle(request, reply)
        except (VivaError, OverflowError) as error:
            reply.say(str(error) if isinstance(error, VivaError) else "I can look a year ahead at most.")
            reply.ask(Expecting.TIME, replace(request, times=(), zone=None))


def _take_zone(request: Request, reply: Draft) -> bool:
    """Adopt the zone that is named, or else ask again."""
    agenda = reply.agenda
    try:
        found = zones.find_zones(request.zone or "", agenda.now, agenda.zone.key)
    except VivaError as error:
        reply.say(str(error))
        reply.ask(Expecting.ZONE, replace(request, zone=None))
        return False
    if not found:
        reply.ask_zone(request, "I couldn't work out a time zone from that.")
    elif len(found) > 1:
        choices = (replace(request, zone=zone).button(zones.city_of(zone)) for zone in found[:8])
        reply.ask_zone(request, "It has several time zones. Which city are you near?", *choices)
    else:
        agenda.move_to(found[0])
        reply.say(f"You're on {agenda.zone_name}, where it's {agenda.now.astimezone(agenda.zone):%H:%M}.")
        if zones.is_fixed(found[0]):
            reply.say(
                "If your clocks change in summer, say “my time zone is” and a city, and I'll follow them."
            )
    return len(found) == 1


def list_reminders(reply: Draft) -> None:
    """Reply with the reminders, and what can be done to them."""
    agenda = reply.agenda
    reply.say(f"Your reminders, in {agenda.zone_name}:" if agenda.zone_known else "Your reminders:")
    reply.show()
    buttons = {
        "Add": Request(Intent.SET_REMINDER, also=True),
        "Change": Request(Intent.CHANGE_REMINDER),
        **({"Pause": Request(Intent.PAUSE_REMINDER)} if agenda.active else {}),
        **({"Resume": Request(Intent.RESUME_REMINDER)} if agenda.active != agenda.all else {}),
        "Cancel": Request(Intent.CANCEL_REMINDER),
        "Time zone": Request(Intent.SET_ZONE),
    }
    reply.send(*(request.button(label) for label, request in buttons.items()), *reply.warn())


def meant(request: Request, reply: Draft, singled: list[Reminder] | None, *, several: bool) -> list[Reminder]:
    """The reminders to act on: those singled out, or else all. If there are none, the reply has said why."""
    agenda = reply.agenda
    chosen = agenda.all if singled is None else singled
    if not agenda.all:
        reply.say("You have no reminders.")
        reply.send(SET)
    elif not chosen:
        reply.say("I can't find that reminder.")
        list_reminders(reply)
    elif len(chosen) > 1 and not several:
        reply.say("Which one?")
        reply.show()
        choices = (replace(request, id=one.id).button(agenda.describe(one)) for one in agenda.all)
        reply.ask(Expecting.WHICH, replace(request, numbers=(), topics=(), old_time=None), *choices)
    else:
        return chosen
    return []
