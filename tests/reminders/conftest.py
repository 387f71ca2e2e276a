from datetime import datetime, timezone

import pytest

from bot.store import learners, reminders
from bot.study.reminders.talk import respond
from bot.turn.desk import Desk, Medium


class Talker:
    """A learner who talks about reminders at 14:00 UTC on Wednesday 6 January 2027."""

    def __init__(self, db, address="1", zone="Europe/London", channel="telegram"):
        self.db, self.pending, self.last = db, {}, None
        self.now = datetime(2027, 1, 6, 14, tzinfo=timezone.utc)
        self.medium = Medium(channel, pushes=channel == "telegram")
        self.id = learners.identify(db, channel, address, learners.Role.MEMBER).id
        with db.write() as conn:
            learners.set_zone(conn, self.id, zone)

    @property
    def learner(self):
        with self.db.read() as conn:
            return learners.get(conn, self.id)

    @property
    def reminders(self):
        with self.db.read() as conn:
            return reminders.of_learner(conn, self.id)

    @property
    def dues(self):
        return [f"{one.due:%a %d %b %H:%M}" for one in self.reminders]

    def say(self, *lines):
        for line in lines:
            desk = Desk(self.db, self.learner, self.now, self.medium)
            response = respond(desk, line, self.pending, lambda topic: topic == "osmosis")
            desk.commit()
            self.pending, self.last = response.pending, response.message
        return self.last.text

    def press(self, label):
        words = next(choice.say for choice in self.last.choices if choice.label == label)
        return self.say(words.removeprefix("/remind").strip())


@pytest.fixture
def talker(db):
    return lambda *args, **options: Talker(options.pop("db", db), *args, **options)


@pytest.fixture
def sam(talker):
    return talker()


@pytest.fixture
def newcomer(talker):
    return talker(zone=None)
