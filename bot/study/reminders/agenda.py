"""One learner's reminders and time zone, changed in memory and then saved together."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.store import learners, reminders
from bot.store.reminders import Reminder, State
from bot.study.days import zone_of
from bot.study.reminders import timetable, zones
from bot.turn.desk import Desk


class Agenda:
    """The reminders that are still to come, in the order in which they are listed."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.now = desk, desk.now
        self.zone = zone_of(desk.learner)
        self.zone_known = desk.learner.zone is not None
        with desk.db.read() as conn:
            kept = reminders.of_learner(conn, desk.learner.id)
        self.all = self.saved = [one for one in kept if timetable.next_after(one, self.now, self.zone)]

    @property
    def active(self) -> list[Reminder]:
        """Those that are not paused."""
        return [one for one in self.all if one.state is State.ON]

    @property
    def replaced(self) -> list[Reminder]:
        """The saved reminders that have been changed or dropped, as they were."""
        return [one for one in self.saved if one not in self.all]

    @property
    def fresh(self) -> list[Reminder]:
        """Those that have been changed or added, as they are."""
        return [one for one in self.all if one not in self.saved]

    @property
    def moved(self) -> bool:
        """Whether the zone has been changed."""
        return self.zone_known and self.zone.key != self.desk.learner.zone

    @property
    def zone_name(self) -> str:
        """The zone as people say it."""
        return zones.say_zone(self.zone.key, self.now)

    def move_to(self, zone: str) -> None:
        """Change the learner's zone. Reminders keep their hour on the learner's clock."""
        self.zone, self.zone_known = ZoneInfo(zone), True
        for one in self.all:
            # A one-off whose hour has passed in the new zone keeps its instant.
            self.keep(timetable.rescheduled(one, self.now, self.zone) or timetable.pinned(one))

    def keep(self, reminder: Reminder) -> None:
        """Add or replace a reminder."""
        self.all = reminders.in_order([*(one for one in self.all if one.id != reminder.id), reminder])

    def drop(self, ids: Iterable[str]) -> None:
        """Delete reminders."""
        gone = set(ids)
        self.all = [one for one in self.all if one.id not in gone]

    def save(self) -> None:
        """Queue the changes for the end of the turn."""
        desk, left = self.desk, {one.id for one in self.all}
        if self.moved:
            desk.on_commit(partial(learners.set_zone, learner_id=desk.learner.id, zone=self.zone.key))
        for one in self.saved:
            if one.id not in left:
                desk.on_commit(partial(reminders.remove, reminder=one))
        for one in self.fresh:
            desk.on_commit(partial(reminders.save, reminder=one))

    def describe(self, *some: Reminder) -> str:
        """Reminders in words."""
        zone = self.zone if self.zone_known else None
        return " and ".join(timetable.describe(one, self.now, zone) for one in some)

    def moment(self, moment: datetime) -> str:
        """An instant in words."""
        return timetable.say_moment(moment, self.now, self.zone if self.zone_known else None)
