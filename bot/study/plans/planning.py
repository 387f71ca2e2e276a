"""A plan that covers the notes before an exam."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy.engine import Connection

from bot.ops.errors import VivaError
from bot.ops.settings import project_dir
from bot.store import plans
from bot.store.decks import Deck
from bot.store.plans import Plan
from bot.store.standing import Standing
from bot.study.days import study_day, zone_of
from bot.study.decks import deck_named, shelf
from bot.text.dates import find_day
from bot.text.phrasing import count, day_name
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_REVISION_SHARE = 0.2  # Of the days left, kept at the end for going over everything.
_MINUTES_A_CARD = 1.5  # A new card, with the reviews that it brings.
_HORIZON = timedelta(days=730)
_CANCEL = re.compile(r"\b(cancel\w*|delete|remove|drop|forget|scrap|clear|off|no longer)\b", re.IGNORECASE)
_CHOICES = (
    Choice("Start today's cards", "/quiz"),
    Choice("Remind me daily", "/remind every day"),
    Choice("Mock exam", "/exam"),
)


@dataclass(frozen=True)
class Today:
    """What a plan asks of today."""

    days_left: int
    new: int  # Unseen cards to start today, to stay on course.
    standing: Standing  # With the plan's decks.


def studied(among: Sequence[Deck]) -> list[str]:
    """The decks that an exam is taken to be on: all, less the starter course if there are others."""
    course = {file.name for file in project_dir().glob("data/course/*.md")}
    return [deck.id for deck in among if deck.source not in course] or [deck.id for deck in among]


def _learning_days(start: date, exam_on: date) -> int:
    days = (exam_on - start).days
    return max(1, days - int(days * _REVISION_SHARE))


def _today(desk: Desk) -> date:
    return study_day(desk.now, zone_of(desk.learner))


def _standing(conn: Connection, desk: Desk, deck_ids: Sequence[str]) -> Standing:
    among = shelf(conn, desk)
    return Standing(
        conn, desk.learner.id, [deck.id for deck in among if deck.id in deck_ids] or studied(among)
    )


def today(conn: Connection, desk: Desk) -> Today | None:
    """Today's share of the learner's plan, while there is one. Missed days are made up at once."""
    plan, day = plans.get(conn, desk.learner.id), _today(desk)
    if not plan or plan.exam_on < day:
        return None
    standing = _standing(conn, desk, plan.deck_ids)
    days = _learning_days(plan.made_on, plan.exam_on)
    may_remain = plan.unseen * max(0, days - (day - plan.made_on).days - 1) // days
    return Today((plan.exam_on - day).days, max(0, standing.count_unseen() - may_remain), standing)


def status(share: Today) -> str:
    """One sentence on the plan."""
    when = {0: "today", 1: "tomorrow"}.get(share.days_left, f"in {share.days_left} days")
    work = (
        f"your plan has {count(share.new, 'new card')} left for today" if share.new else "you are on course"
    )
    return f"Your exam is {when}, and {work}."


def respond(desk: Desk, text: str, topic: str) -> tuple[Message, bool]:
    """Make, show or drop the plan. The flag is true where the message asks for the date."""
    try:
        exam_on = find_day(text, desk.now.astimezone(zone_of(desk.learner)).date())
    except VivaError as error:
        return Message.saying(Move.PLAN, f"{error} When is your exam?"), True
    if exam_on and not _today(desk) <= exam_on <= _today(desk) + _HORIZON:
        return Message.saying(
            Move.PLAN, "I can plan for any day in the next two years. When is your exam?"
        ), True
    with desk.db.read() as conn:
        if exam_on:
            return _make(conn, desk, exam_on, topic), False
        share = today(conn, desk)
    if share and _CANCEL.search(text):
        desk.on_commit(lambda conn: plans.drop(conn, desk.learner.id))
        return Message.saying(Move.PLAN, "I have dropped the plan. Your reviews go on as before."), False
    if share:
        return Message.saying(
            Move.PLAN, f"{status(share)} If the date has changed, tell me the new one.", *_CHOICES
        ), False
    return Message.saying(
        Move.PLAN, "Let's make a plan. When is your exam? For example “on the 19th” or “in 3 weeks”."
    ), True


def _make(conn: Connection, desk: Desk, exam_on: date, topic: str) -> Message:
    among, day = shelf(conn, desk), _today(desk)
    deck = deck_named(among, topic)
    standing = _standing(conn, desk, [deck.id] if deck else [])
    plan = Plan(exam_on, day, standing.count_unseen(), [deck.id] if deck else [])
    desk.on_commit(lambda conn: plans.put(conn, desk.learner.id, plan))

    days, left = _learning_days(day, exam_on), (exam_on - day).days
    daily = math.ceil(plan.unseen / days)
    names = [deck.name for deck in among if deck.id in standing.deck_ids]
    scope = f"“{names[0]}”" if len(names) == 1 else f"your {count(len(names), 'deck')}"
    steps = []
    if plan.unseen:
        minutes = count(math.ceil(daily * _MINUTES_A_CARD), "minute")
        until = "Today" if days == 1 else f"Until {day_name(day + timedelta(days - 1))}, each day"
        steps.append(f"{until}: {count(daily, 'new card')} and whatever is due, about {minutes}.")
    if left > days or not plan.unseen:
        steps.append(f"{'Then' if steps else 'Until then'}: reviews, weakest first, and a mock exam.")
    distance = f", in {count(left, 'day')}" if left else ""
    opening = (
        f"Your exam is on {day_name(exam_on)}{distance}. "
        f"It covers {count(standing.count_askable(), 'card')} in {scope}, {plan.unseen:,} not yet started."
    )
    closing = say("“Quiz me” now follows this plan, and catches up if you miss a day.")
    return Message(
        Move.PLAN, (say(opening), *(Block(Kind.ITEM, step) for step in steps), closing), choices=_CHOICES
    )
