"""Finds the reminders that a request points at."""

from dataclasses import replace

from bot.store.reminders import Reminder
from bot.study.reminders.agenda import Agenda
from bot.study.reminders.drafting import local_clock
from bot.text.dates import When
from bot.turn.request import Intent, Request


def singled_out(request: Request, agenda: Agenda) -> list[Reminder] | None:
    """The reminders that a request names by id, place, topic or time; None where it names none."""
    mine = agenda.all
    if request.id:
        return [one for one in mine if one.id == request.id]
    if request.numbers:
        places = {number - 1 if number > 0 else len(mine) + number for number in request.numbers if number}
        return [one for place, one in enumerate(mine) if place in places]
    if request.topic and any(one.topic for one in mine):
        return [one for one in mine if one.topic.casefold() == request.topic.casefold()]
    when = request.old_time or _naming(request)
    return (
        [one for one in mine if _fits(one, when, agenda)] if when.clocks or when.every or when.day else None
    )


def _naming(request: Request) -> When:
    """The part of a request's time that tells reminders apart, and does not say what becomes of them."""
    if request.intent is Intent.CHANGE_REMINDER:
        return When()
    return request.when if request.intent is Intent.CANCEL_REMINDER else replace(request.when, day=None)


def _fits(reminder: Reminder, when: When, agenda: Agenda) -> bool:
    at = local_clock(reminder, agenda.zone)
    day = when.day and when.day.on(agenda.now.astimezone(agenda.zone).date())
    if when.clocks and not any(clock.covers(at) for clock in when.clocks):
        return False
    if when.every and not (reminder.every and reminder.weekdays >= when.weekdays):
        return False
    if day and reminder.every:
        return reminder.weekdays == {day.weekday()}
    return day in (None, reminder.due.astimezone(agenda.zone).date())
