"""What a channel that can push does with reminders: take those that are due, word them, and settle them."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.store import learners, reminders
from bot.store.database import Database
from bot.store.learners import Learner
from bot.store.reminders import Reminder, State
from bot.study.days import zone_of
from bot.study.queue import due_count
from bot.study.reminders.timetable import next_after, rescheduled
from bot.text.dates import When
from bot.turn.desk import Desk
from bot.turn.reply import Choice, Message, Move
from bot.turn.request import Intent, Request

# Longer than any one try at sending. If the worker dies, another takes the reminder after this.
CLAIM = timedelta(seconds=60)


@dataclass(frozen=True)
class Claimed:
    """A due reminder that this worker alone may send."""

    reminder: Reminder
    learner: Learner
    address: str | None  # None where the learner is not on the channel.


def claim_due(db: Database, channel: str, now: datetime, limit: int) -> list[Claimed]:
    """Take some of the reminders that are due."""
    with db.read() as conn:
        due = reminders.due(conn, now, limit)
    if not due:
        return []
    with db.write() as conn:
        return [
            Claimed(one, learner, learners.address_of(conn, learner.id, channel))
            for one in due
            if reminders.claim(conn, one, now, now + CLAIM)
            and (learner := learners.get(conn, one.learner_id))
        ]


def nudge(db: Database, claimed: Claimed, now: datetime) -> Message:
    """The reminder as the learner gets it."""
    topic = claimed.reminder.topic
    if topic:
        text = f"Time to study {topic}."
    elif due := due_count(Desk(db, claimed.learner, now)):
        text = f"Time to study: {due} card{' is' if due == 1 else 's are'} due."
    else:
        text = "Time to study. Nothing is due, so it's a good moment to get ahead."
    start = Choice("Start the review", f"/quiz {topic}".strip())
    later = Request(Intent.SET_REMINDER, (topic,) if topic else (), times=(When(delay=timedelta(hours=1)),))
    mine = Request(Intent.LIST_REMINDERS).button("My reminders")
    return Message.saying(Move.REMINDER, text, start, later.button("In an hour"), mine)


def settle(db: Database, claimed: Claimed, now: datetime) -> None:
    """Move on to the first time still to come, so that those missed while Viva was off make one message."""
    with db.write() as conn:
        reminders.advance(conn, claimed.reminder, next_after(claimed.reminder, now, zone_of(claimed.learner)))


def postpone(db: Database, claimed: Claimed, until: datetime) -> None:
    """Leave a reminder that could not be sent for another try."""
    with db.write() as conn:
        reminders.hold(conn, claimed.reminder, until)


def block(db: Database, learner: Learner) -> None:
    """Stop the reminders of a learner who has shut the channel."""
    with db.write() as conn:
        for one in reminders.of_learner(conn, learner.id):
            if one.state is State.ON:
                reminders.save(conn, replace(one, state=State.BLOCKED))


def unblock(db: Database, learner: Learner, now: datetime) -> None:
    """Start again the reminders that `block` stopped, without those missed meanwhile."""
    with db.read() as conn:
        blocked = [one for one in reminders.of_learner(conn, learner.id) if one.state is State.BLOCKED]
    for one in blocked:
        with db.write() as conn:
            if again := rescheduled(replace(one, state=State.ON), now, zone_of(learner)):
                reminders.save(conn, again)
            else:
                reminders.remove(conn, one)
