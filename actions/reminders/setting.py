"""Setting a reminder, changing when it comes, and changing the time zone."""

from dataclasses import replace
from datetime import datetime, time

from actions.details import completed
from actions.reminders.base import LIST, SET, TIME_FORMS, Draft, ReminderAction, list_reminders, meant
from actions.turn import Expecting
from bot import explain
from bot.store.reminders import Reminder, State
from bot.study.reminders.agenda import Agenda
from bot.study.reminders.drafting import as_said, drafted, local_clock
from bot.study.reminders.selecting import singled_out
from bot.text.dates import Clock, Day, When
from bot.turn.reply import Choice
from bot.turn.request import Intent, Request

MAX_REMINDERS = 20
_LONGEST_TOPIC = 200
_USUAL_TIMES = (time(8), time(13), time(19))
_WHERE = "Which time zone are you in?"


class SetReminder(ReminderAction):
    called = "action_set_reminder"

    def handle(self, request: Request, reply: Draft) -> None:
        turn, when = reply.turn, request.when
        waiting = turn.waiting if turn.expected is Expecting.TIME else None
        if waiting and waiting.intent is request.intent and when.clocks and not (when.day or when.every):
            request = completed(waiting, request)  # "Remind me at 7" answers "At what time?" too.
        add(request, reply)


def add(request: Request, reply: Draft) -> None:
    """Set the reminders that are asked for, or ask for what is missing."""
    agenda, when = reply.agenda, request.when
    request = replace(request, intent=Intent.SET_REMINDER, zone=None)
    reply.turn.action = SetReminder.called
    if not (when.clocks or (when.delay and not when.every)):
        _ask_time(request, reply)
        return
    if when.clocks and not agenda.zone_known:
        reply.warn()
        reply.ask_zone(request, _WHERE)
        return
    in_notes = 0 < len(request.topic) <= _LONGEST_TOPIC and explain.find_cards(
        agenda.desk, request.topic, limit=1
    )
    made = [
        one for clause in request.times for one in _drafts(clause, request.topic if in_notes else "", agenda)
    ]
    twins = [one for one in agenda.all if _rhythm(one) in map(_rhythm, made)]
    repeats = [one for one in twins if _hour(one) in map(_hour, made)]
    # A new hour for the same days is nearly always meant in place of the old one.
    ousted = twins if made[0].every and len(twins) == 1 and not (request.also or repeats) else []
    if len(agenda.all) - len(repeats + ousted) + len(made) > MAX_REMINDERS:
        reply.say(f"I keep {MAX_REMINDERS} reminders at most. Cancel one first.")
        reply.send(LIST)
        return
    agenda.drop(one.id for one in repeats + ousted)
    choices = _keep(made, when, reply)
    for one in ousted:
        reply.say(f"That replaces the one at {one.clock:%H:%M}.")
        again = Request(Intent.SET_REMINDER, request.topics, times=(as_said(one, agenda.zone),), also=True)
        choices.insert(0, again.button("Keep both"))
    reply.send(*choices, *reply.warn(), doing="replace" if ousted else "")


def _drafts(when: When, topic: str, agenda: Agenda) -> list[Reminder]:
    learner_id, now = agenda.desk.learner.id, agenda.now
    each = [replace(when, clocks=(clock,)) for clock in when.clocks] or [when]
    return [drafted(Reminder(learner_id, now, topic=topic), one, now, agenda.zone) for one in each]


def _rhythm(reminder: Reminder) -> tuple:
    return reminder.every, reminder.weekdays, reminder.topic


def _hour(reminder: Reminder) -> object:
    return reminder.clock if reminder.every else reminder.due


def _ask_time(request: Request, reply: Draft) -> None:
    dated = request.when.every or request.when.day
    reply.warn()
    reply.say("At what time?" if dated else f"When shall I remind you to study? {TIME_FORMS}")
    when, lead = (request.when, "") if dated else (replace(request.when, every=1), "Daily at ")
    choices = (
        replace(request, times=(replace(when, clocks=(Clock(at),)),)).button(f"{lead}{at:%H:%M}")
        for at in _USUAL_TIMES
    )
    reply.ask(Expecting.TIME, request, *choices)


def _keep(made: list[Reminder], when: When, reply: Draft) -> list[Choice]:
    """Keep new or changed reminders, say so, and return the likeliest corrections."""
    agenda, first = reply.agenda, min(made, key=lambda one: one.due)
    for one in made:
        agenda.keep(one)
    promise = "I'll remind you" if reply.reachable else "I've saved your reminder:"
    following = f" The next is {agenda.moment(first.due)}." if first.every else ""
    reply.say(f"{promise} {agenda.describe(*made)}.{following}")
    others = {}
    if len(made) == 1 and first.clock is not None:
        if any(not clock.sure for clock in when.clocks):
            other = Clock(first.clock).other
            others[f"I meant {other:%H:%M}"] = When((Clock(other),))
        if not first.every:
            others["Every day"] = When(every=1)
    change = Request(Intent.CHANGE_REMINDER, id=first.id)
    return [*(replace(change, times=(new,)).button(label) for label, new in others.items()), LIST]


class ChangeReminder(ReminderAction):
    """Changes what is asked of a reminder, and keeps the rest."""

    called = "action_change_reminder"

    def handle(self, request: Request, reply: Draft) -> None:
        agenda = reply.agenda
        if not (agenda.all or request.id):
            add(request, reply)
        elif chosen := meant(request, reply, singled_out(request, agenda), several=False):
            _change(chosen[0], replace(request, id=chosen[0].id, zone=None), reply)


def _change(old: Reminder, request: Request, reply: Draft) -> None:
    agenda, when = reply.agenda, request.when
    if when.shift:
        moved = datetime.combine(old.due.astimezone(agenda.zone), local_clock(old, agenda.zone)) + when.shift
        when = When(
            (Clock(moved.time()),), day=None if old.every else Day(moved.year, moved.month, moved.day)
        )
    if not when:
        reply.say(f"It's set for {agenda.describe(old)}. When would you like it?")
        reply.ask(Expecting.TIME, request)
    elif when.delay and old.every:
        add(replace(request, times=(When(delay=when.delay),), id=""), reply)
    elif not (agenda.zone_known or when.delay or request.when.shift):
        reply.ask_zone(request, _WHERE)
    else:
        was = agenda.describe(old)
        choices = _keep([drafted(replace(old, state=State.ON), when, agenda.now, agenda.zone)], when, reply)
        reply.say(f"It was {was}.")
        reply.send(*choices, *reply.warn(), doing="change")


class SetZone(ReminderAction):
    called = "action_set_zone"

    def handle(self, request: Request, reply: Draft) -> None:
        agenda = reply.agenda
        if not request.zone:
            known = f"I have you on {agenda.zone_name}. " if agenda.zone_known else ""
            reply.ask_zone(request, f"{known}Where are you now?")
        elif agenda.all:
            list_reminders(reply)
        else:
            reply.send(SET)
