"""When a reminder next falls, and how to say so."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

from bot.store.reminders import EVERY_DAY, Reminder
from bot.text.phrasing import count, day_name, listed

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WORKDAYS = frozenset(range(5))


def instant(day: date, clock: time, zone: ZoneInfo) -> datetime:
    """A local time in UTC. One that the clocks skip falls an hour later; one they repeat, the first time."""
    return datetime.combine(day, clock, zone).astimezone(timezone.utc)


def next_after(reminder: Reminder, moment: datetime, zone: ZoneInfo) -> datetime | None:
    """The first time after `moment` that a reminder falls, outside its rest. None if it is over."""
    found = _first_after(reminder, moment, zone)
    if (
        found
        and reminder.rest_from
        and reminder.rest_until
        and reminder.rest_from <= found < reminder.rest_until
    ):
        return _first_after(reminder, reminder.rest_until - timedelta.resolution, zone)
    return found


def _first_after(reminder: Reminder, moment: datetime, zone: ZoneInfo) -> datetime | None:
    if reminder.clock is None or reminder.first_day is None:
        return reminder.due if reminder.due > moment else None
    days = [reminder.first_day]
    if reminder.every:
        gone = max(0, (moment.astimezone(zone).date() - reminder.first_day).days // reminder.every - 1)
        # Enough steps to come round to every day of the week.
        days = [reminder.first_day + timedelta(step * reminder.every) for step in range(gone, gone + 10)]
    kept = (day for day in days if day.weekday() in reminder.weekdays and day <= (reminder.last_day or day))
    return next((at for day in kept if (at := instant(day, reminder.clock, zone)) > moment), None)


def rescheduled(reminder: Reminder, moment: datetime, zone: ZoneInfo) -> Reminder | None:
    """The reminder due at its first time after `moment`, or None if it is over."""
    due = next_after(reminder, moment, zone)
    return replace(reminder, due=due) if due else None


def pinned(reminder: Reminder, due: datetime | None = None) -> Reminder:
    """The reminder as a one-off at an instant, whatever the zone."""
    due = due or reminder.due
    return Reminder(reminder.learner_id, due, topic=reminder.topic, state=reminder.state, id=reminder.id)


def describe(reminder: Reminder, now: datetime, zone: ZoneInfo | None) -> str:
    """Such as "every weekday at 19:00". Without a zone, a delay is all that can be told."""
    about = f", about {reminder.topic}" if reminder.topic else ""
    if not reminder.every:
        return say_moment(reminder.due, now, zone) + about
    until = f" until {day_name(reminder.last_day, now.date())}" if reminder.last_day else ""
    return f"{_say_days(reminder)} at {reminder.clock:%H:%M}{until}{about}"


def say_moment(moment: datetime, now: datetime, zone: ZoneInfo | None) -> str:
    """Such as "on Monday 4 January at 08:00"."""
    if zone is None:
        return f"in {_say_delay(moment - now)}"
    local, today = moment.astimezone(zone), now.astimezone(zone).date()
    day, at = day_name(local.date(), today), f"at {local:%H:%M}"
    return {0: f"today {at}", 1: f"tomorrow {at} ({day})"}.get((local.date() - today).days, f"on {day} {at}")


def _say_delay(delay: timedelta) -> str:
    seconds = max(1, round(delay.total_seconds()))
    minutes = round(seconds / 60)
    counts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    if seconds < 60:
        counts = {"second": seconds}
    return " ".join(count(number, unit) for unit, number in counts.items() if number)


def _say_days(reminder: Reminder) -> str:
    days = reminder.weekdays
    if reminder.every == 1 and len(days) == 6:
        return f"every day except {WEEKDAYS[min(EVERY_DAY - days)]}"
    names = listed([WEEKDAYS[day] for day in sorted(days)])
    named = {EVERY_DAY: "day", WORKDAYS: "weekday"}.get(days, names)
    if reminder.every == 1:
        return f"every {named}"
    if (reminder.every, len(days)) in ((2, 7), (14, 1)):
        return f"every other {named}"
    return f"every {reminder.every} days" + ("" if days == EVERY_DAY else f" on {names}")
