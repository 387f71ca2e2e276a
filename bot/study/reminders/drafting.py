"""Turns what was said about time into a reminder."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.ops.errors import VivaError
from bot.store.reminders import EVERY_DAY, Reminder
from bot.study.reminders.timetable import instant, pinned, rescheduled
from bot.text.dates import Clock, Day, When

_DAY = timedelta(days=1)
_FURTHEST = timedelta(days=366)


def days_of(when: When, today: date) -> tuple[date | None, date | None]:
    """The day and the last day that were named. Whatever reaches too far ahead is a VivaError."""
    day, until = (named.on(today) if named else None for named in (when.day, when.until))
    spans = [when.delay, when.length, when.shift, day and day - today, until and until - today]
    if any(span and span > _FURTHEST for span in spans) or not 0 <= when.every <= _FURTHEST.days:
        raise VivaError("I can look a year ahead at most.")
    if not when.weekdays <= EVERY_DAY:
        raise VivaError("That is no day of the week.")
    if any(span and span < timedelta() for span in spans[:2] + spans[3:]):
        raise VivaError("That time has already passed.")
    return day, until


def as_said(reminder: Reminder, zone: ZoneInfo) -> When:
    """The time from which a recurring reminder would be drafted again."""
    first, last = (
        Day(day.year, day.month, day.day) if day else None
        for day in (reminder.due.astimezone(zone).date(), reminder.last_day)
    )
    clocks = (Clock(reminder.clock),) if reminder.clock else ()
    start = first if reminder.every > 1 else None
    weekdays = reminder.weekdays if reminder.weekdays != EVERY_DAY else frozenset()
    return When(clocks, day=start, until=last, every=reminder.every, weekdays=weekdays)


def drafted(base: Reminder, when: When, now: datetime, zone: ZoneInfo) -> Reminder:
    """`base`, changed in whatever was said. A blank base makes a new reminder."""
    today = now.astimezone(zone).date()
    day, until = days_of(when, today)
    if when.delay and not when.clocks and not when.every:
        return pinned(base, now + when.delay)
    at = _reading(base, when, now, zone)
    every = when.every or base.every
    first = day or (today if when.every else base.first_day) or today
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
    last = until or (first + when.length - _DAY if when.length and when.length >= _DAY else base.last_day)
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


def _reading(base: Reminder, when: When, now: datetime, zone: ZoneInfo) -> time:
    """The half of the day that "at 8" means: the old time's, or for a one-off today the next to come."""
    if not when.clocks:
        return local_clock(base, zone)
    clock = when.clocks[0]
    if clock.sure:
        return clock.at
    local = now.astimezone(zone)
    if base.clock is not None:
        old = base.clock.hour
        return min(clock.at, clock.other, key=lambda at: abs(at.hour - old))
    today = not when.every and (when.day is None or when.day.on(local.date()) == local.date())
    return clock.other if today and clock.at <= local.time() < clock.other else clock.at
