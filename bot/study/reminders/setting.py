"""Sets a new reminder, or changes when an old one comes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot.store.reminders import Reminder, State
from bot.study.reminders.clocks import Clock
from bot.study.reminders.diary import TIME_FORMS, Diary, Response, button
from bot.study.reminders.drafting import drafted, local_clock
from bot.study.reminders.when import When
from bot.study.reminders.wish import Wish
from bot.turn.reply import Choice

MAX_REMINDERS = 20
_USUAL_TIMES = ("08:00", "13:00", "19:00")


def add(diary: Diary, wish: Wish, text: str, clauses: Sequence[When] = ()) -> Response:
    """Set the reminders that are wished for, or ask for what is missing."""
    when = wish.when
    if not (when.clocks or (when.delay and not when.every)):
        return _ask_time(diary, when, text)
    if when.clocks and not diary.zone_known:
        return diary.ask_zone(text)
    made = [one for clause in clauses or [when] for one in _drafts(diary, clause, wish.topic)]
    twins = [one for one in diary.mine if _rhythm(one) in map(_rhythm, made)]
    repeats = [one for one in twins if any(_hour(one) == _hour(new) for new in made)]
    # A new hour for the same days is nearly always meant in place of the old one.
    ousted = twins if made[0].every and len(twins) == 1 and not (wish.also or repeats) else []
    if len(diary.mine) - len(repeats + ousted) + len(made) > MAX_REMINDERS:
        diary.say(f"I keep {MAX_REMINDERS} reminders at most. Cancel one first.")
        return diary.end(button("My reminders", "list"))
    for one in repeats + ousted:
        diary.drop(one)
    choices = _confirm(diary, made, when)
    for one in ousted:
        diary.say(f"That replaces the one at {one.clock:%H:%M}.")
        choices.insert(0, button("Keep both", f"also {diary.describe(one)}"))
    return diary.end(*choices, warn=True)


def change(diary: Diary, old: Reminder, wish: Wish) -> Response:
    """Change what is wished of a reminder, and keep the rest."""
    when, words = wish.when, f"change #{old.id} to"
    if wish.shift and when.length:
        was = datetime.combine(old.due.astimezone(diary.zone), local_clock(old, diary.zone))
        moved = was + wish.shift * when.length
        when = When((Clock(moved.time()),), day=None if old.every else moved.date())
    if not when:
        diary.say(f"It's set for {diary.describe(old)}. When would you like it?")
        return diary.end(wanted="time", words=words)
    if when.delay and old.every:
        return add(diary, replace(wish, when=When(delay=when.delay)), "")
    if not diary.zone_known and not (when.delay or wish.shift):
        return diary.ask_zone(wish.text)
    clocks: Sequence[Clock | None] = when.clocks[:1] or [None]
    new = drafted(replace(old, state=State.ON), when, clocks[0], diary.now, diary.zone)
    return diary.end(*_confirm(diary, [new], when), warn=True)


def _drafts(diary: Diary, when: When, topic: str) -> Iterator[Reminder]:
    clocks: Sequence[Clock | None] = when.clocks or [None]
    for clock in clocks:
        yield drafted(
            Reminder(diary.desk.learner.id, diary.now, topic=topic), when, clock, diary.now, diary.zone
        )


def _ask_time(diary: Diary, when: When, text: str) -> Response:
    if when.every or when.day:
        diary.say("At what time?")
        choices = [button(at, f"{text} | {at}") for at in _USUAL_TIMES]
    else:
        diary.say(f"When shall I remind you to study? {TIME_FORMS}")
        choices = [
            button(f"Daily at {at}", f"{text} | every day at {at}".lstrip(" |")) for at in _USUAL_TIMES
        ]
    return diary.end(*choices, wanted="time", words=text, warn=True)


def _confirm(diary: Diary, made: list[Reminder], when: When) -> list[Choice]:
    """Keep new or changed reminders, say so, and offer the likeliest corrections."""
    for one in made:
        diary.keep(one)
    first = min(made, key=lambda one: one.due)
    promise = "I'll remind you" if diary.reachable else "I've saved your reminder:"
    following = f" The next is {diary.moment(first.due)}." if first.every else ""
    diary.say(f"{promise} {' and '.join(map(diary.describe, made))}.{following}")
    choices = []
    if len(made) == 1 and first.clock is not None:
        if any(not clock.sure for clock in when.clocks):
            other = Clock(first.clock).other
            choices.append(button(f"I meant {other:%H:%M}", f"change #{first.id} to {other:%I:%M%p}"))
        if not first.every:
            choices.append(button("Every day", f"change #{first.id} to every day"))
    return [*choices, button("My reminders", "list")]


def _rhythm(reminder: Reminder) -> tuple:
    return reminder.every, reminder.weekdays, reminder.topic


def _hour(reminder: Reminder) -> object:
    return reminder.clock if reminder.every else reminder.due
