"""Listing, pausing, resuming and cancelling reminders."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from actions.reminders.base import TIME_FORMS, Draft, ReminderAction, list_reminders, meant
from actions.reminders.setting import SetReminder, add
from actions.turn import Expecting
from bot.store.reminders import Reminder, State
from bot.study.reminders import timetable
from bot.study.reminders.agenda import Agenda
from bot.study.reminders.drafting import days_of
from bot.study.reminders.selecting import singled_out
from bot.text.dates import When
from bot.text.phrasing import day_name
from bot.turn.request import Intent, Request

_RESUME = Request(Intent.RESUME_REMINDER)


class ListReminders(ReminderAction):
    called = "action_list_reminders"

    def handle(self, request: Request, reply: Draft) -> None:
        if reply.agenda.all:
            list_reminders(reply)
            return
        reply.warn()
        reply.say(f"You have no reminders. When would you like one? {TIME_FORMS}")
        reply.turn.action = SetReminder.called
        reply.ask(Expecting.TIME, Request(Intent.SET_REMINDER))


class CancelReminder(ReminderAction):
    called = "action_cancel_reminder"

    def handle(self, request: Request, reply: Draft) -> None:
        agenda, when = reply.agenda, request.when
        singled = singled_out(request, agenda)
        # "No reminders until Monday" and "don't remind me tomorrow" end nothing for good.
        if when.until or when.length or (when.day and not singled and any(one.every for one in agenda.all)):
            PauseReminder().handle(replace(request, intent=Intent.PAUSE_REMINDER), reply)
            return
        # It may be about the tutor's question, or about a reminder that was never set.
        asked = reply.turn.expected in (Expecting.TIME, Expecting.ZONE) and not request.typed
        if singled is None and (asked or request.topic):
            reply.turn.request = replace(request, sure=False)
        if chosen := meant(request, reply, singled, several=request.everything or len(request.numbers) > 1):
            for one in chosen:
                reply.say(f"Cancelled: {agenda.describe(one)}.")
            agenda.drop(one.id for one in chosen)
            reply.send(doing="cancel")


class PauseReminder(ReminderAction):
    """Pauses for the time that is named, or else until further notice."""

    called = "action_pause_reminder"

    def handle(self, request: Request, reply: Draft) -> None:
        agenda = reply.agenda
        if not (chosen := meant(request, reply, singled_out(request, agenda), several=True)):
            return
        if rest := _rest(request.when, agenda):
            _take_rest(chosen, *rest, reply)
        else:
            for one in chosen:
                agenda.keep(replace(one, state=State.PAUSED))
                reply.say(f"Paused: {agenda.describe(one)}.")
            reply.say("Say “resume my reminders” when you want them back.")
        reply.send(_RESUME.button("Resume now" if rest else "Resume"), doing="pause")


def _midnight(day: date, agenda: Agenda) -> datetime:
    return timetable.instant(day, time.min, agenda.zone)


def _rest(when: When, agenda: Agenda) -> tuple[datetime, datetime, str] | None:
    """From when until when "for a week", "until Monday" or "tomorrow" lasts, and that in words."""
    today = agenda.now.astimezone(agenda.zone).date()
    day, until = days_of(when, today)
    start = _midnight(day, agenda) if day and not when.delay else agenda.now
    since = f"from {day_name(day, today)} " if day and start > agenda.now else ""
    if span := when.delay or when.length:
        end = agenda.moment(start + span).removeprefix("on ").replace("in ", "after ", 1)
        return start, start + span, f"{since}until {end}"
    if until:
        return start, _midnight(until, agenda), f"{since}before {day_name(until, today)}"
    return (start, _midnight(day + timedelta(1), agenda), f"on {day_name(day, today)}") if day else None


def _take_rest(chosen: list[Reminder], start: datetime, end: datetime, told: str, reply: Draft) -> None:
    agenda = reply.agenda
    reply.say(
        f"No reminders {told}." if chosen == agenda.all else f"Paused {told}: {agenda.describe(*chosen)}."
    )
    for one in chosen:
        resting = replace(one, state=State.ON, rest_from=start, rest_until=end)
        if later := timetable.rescheduled(resting, agenda.now, agenda.zone):
            agenda.keep(later)
        else:
            agenda.drop([one.id])
            reply.say(f"That cancels the one {agenda.describe(one)}.")
    if agenda.active:
        reply.say(f"The next is {agenda.moment(min(one.due for one in agenda.active))}.")


class ResumeReminder(ReminderAction):
    """Switches reminders on again, now or from a day that is named."""

    called = "action_resume_reminder"

    def handle(self, request: Request, reply: Draft) -> None:
        agenda, when = reply.agenda, request.when
        if not (agenda.all or request.id):
            add(request, reply)
        elif chosen := meant(request, reply, singled_out(request, agenda), several=True):
            day, _ = days_of(when, agenda.now.astimezone(agenda.zone).date())
            later = _midnight(day, agenda) if day else agenda.now + when.delay if when.delay else None
            for one in chosen:
                on = replace(one, state=State.ON, rest_from=later and agenda.now, rest_until=later)
                agenda.keep(timetable.rescheduled(on, agenda.now, agenda.zone) or on)
            reply.say("Your reminders are on." if agenda.active == agenda.all else "That one is on.")
            list_reminders(reply)
