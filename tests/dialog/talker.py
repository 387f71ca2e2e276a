"""A learner whose clock the test holds, talking to the real dialog manager."""

from datetime import datetime, timezone

from bot.store import learners, plans, reminders
from bot.turn.desk import Desk, Medium
from tests.support import add_deck


class Talker:
    """It is 14:00 UTC on Wednesday 6 January 2027."""

    def __init__(self, dialog, db, address="1", zone="Europe/London", channel="telegram", **abilities):
        self.dialog, self.db, self.slots, self.messages = dialog, db, {}, ()
        self.now = datetime(2027, 1, 6, 14, tzinfo=timezone.utc)
        self.medium = Medium(channel, pushes=channel == "telegram", **abilities)
        self.id = learners.identify(db, channel, address, learners.Role.MEMBER).id
        with db.write() as conn:
            learners.set_zone(conn, self.id, zone)

    @property
    def learner(self):
        with self.db.read() as conn:
            return learners.get(conn, self.id)

    @property
    def desk(self):
        return Desk(self.db, self.learner, self.now, self.medium, course=self.slots.get("course", ""))

    @property
    def reminders(self):
        with self.db.read() as conn:
            return reminders.of_learner(conn, self.id)

    @property
    def dues(self):
        return [f"{one.due:%a %d %b %H:%M}" for one in self.reminders]

    @property
    def exams(self):
        with self.db.read() as conn:
            return {plan.course: plan.exam_on.isoformat() for plan in plans.of_learner(conn, self.id)}

    @property
    def last(self):
        return self.messages[0]

    def add(self, name, *pairs):
        return add_deck(self.db, name, pairs, learner_id=self.id)

    def say(self, *lines):
        """Say each line, and return the first message of the last reply."""
        for line in lines:
            desk = self.desk
            with self.db.hold():
                outcome = self.dialog.respond(line, self.slots, desk)
                desk.commit()
            self.slots, self.messages = outcome.slots, outcome.messages
        return self.last.text

    def agree(self, line):
        """Say a line, and yes if the tutor asks whether it was meant."""
        told = self.say(line)
        return self.say("yes") if self.slots["expecting"] == "confirmation" else told

    def press(self, label):
        return self.say(next(choice.say for choice in self.last.choices if choice.label == label))
