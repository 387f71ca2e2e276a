"""Turns what was said about time into a reminder, and finds the reminders that words point at."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.ops.errors import VivaError
from bot.store.reminders import EVERY_DAY, Reminder
from bot.study.reminders.clocks import Clock
from bot.study.reminders.timetable import instant, pinned, rescheduled
from bot.study.reminders.when import When
from bot.study.reminders.wish import Verb, Wish

_DAY = timedelta(days=1)


def drafted(base: Reminder, when: When, clock: Clock | None, now: datetime, zone: ZoneInfo) -> Reminder:
    """`base`, changed in whatever was said. A blank base makes a new reminder."""
    if when.delay and clock is None and not when.every:
        return pinned(base, now + when.delay)
    today = now.astimezone(zone).date()
    at = _reading(clock, base, when, now, zone)
    every = when.every or base.every
    first = when.day or (today if when.every else base.first_day) or today
    if not every and when.day is None:
        first = _one_off_day(base, at, now, zone)
    weekdays = when.weekdays or (EVERY_DAY if when.every else base.weekdays)
    if when.narrows and not (weekdays := weekdays & base.weekdays):
        raise VivaError("That leaves no day of the week.")
    if every == 7 and (when.every or when.day):
        every, weekdays = 1, when.weekdays or frozenset({first.weekday()})
    elif every > 1 and (when.every or when.weekdays):
        if every % 7 == 0 and len(when.weekdays) > 1:
            raise VivaError("Please set those days one at a time, as in “every other Monday at 7pm”.")
        # The rhythm is counted from its first reminder.
        opening = replace(base, clock=at, first_day=first, last_day=None, every=1, weekdays=weekdays)
        first = _due(opening, now, zone).due.astimezone(zone).date()
    last = when.until or (
        first + when.length - _DAY if when.length and when.length >= _DAY else base.last_day
    )
    if last and not every:
        every = 1
    draft = replace(base, clock=at, first_day=first, last_day=last, every=every, weekdays=weekdays)
    return _due(draft, now, zone)


def _due(reminder: Reminder, now: datetime, zone: ZoneInfo) -> Reminder:
    if found := rescheduled(reminder, now, zone):
        return found
    raise VivaError(f"That time has already passed: it's {now.astimezone(zone):%H:%M} for you.")


def local_clock(reminder: Reminder, zone: ZoneInfo) -> time:
    """The time of day at which a reminder falls."""
    return reminder.clock or reminder.due.astimezone(zone).time().replace(second=0, microsecond=0)


def _one_off_day(base: Reminder, at: time, now: datetime, zone: ZoneInfo) -> date:
    day = max(base.due, now).astimezone(zone).date()
    return day if instant(day, at, zone) > now else day + _DAY


def _reading(clock: Clock | None, base: Reminder, when: When, now: datetime, zone: ZoneInfo) -> time:
    """The half of the day that "at 8" means: the old time's, or for a one-off today the next to come."""
    if clock is None:
        return local_clock(base, zone)
    if clock.sure:
        return clock.at
    local = now.astimezone(zone)
    if base.clock is not None:
        old = base.clock.hour
        return min(clock.at, clock.other, key=lambda at: abs(at.hour - old))
    today = not when.every and when.day in (None, local.date())
    return clock.other if today and clock.at <= local.time() < clock.other else clock.at


def pointed_at(wish: Wish, mine: list[Reminder], zone: ZoneInfo) -> list[Reminder] | None:
    """The reminders that a wish singles out, or None where it singles out none."""
    if wish.id:
        return [one for one in mine if one.id == wish.id]
    if wish.number:
        return mine[-1:] if wish.number < 0 else mine[wish.number - 1 : wish.number]
    if wish.topic and any(one.topic for one in mine):
        return [one for one in mine if one.topic == wish.topic]
    when = wish.target if wish.verb is Verb.CHANGE else wish.when
    if wish.verb in (Verb.PAUSE, Verb.RESUME):
        when = replace(when, day=None)  # There a day says for how long.
    if when.clocks or when.every or when.day:
        return [one for one in mine if _fits(one, when, zone)]
    return None


def _fits(reminder: Reminder, when: When, zone: ZoneInfo) -> bool:
    at = local_clock(reminder, zone)
    if when.clocks and not any(clock.covers(at) for clock in when.clocks):
        return False
    if when.every and not (reminder.every and reminder.weekdays >= when.weekdays):
        return False
    if when.day and reminder.every:
        return reminder.weekdays == {when.day.weekday()}
    return when.day in (None, reminder.due.astimezone(zone).date())
