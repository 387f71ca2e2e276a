"""A learner's progress, in figures."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from sqlalchemy.engine import Connection

from bot import explain
from bot.store import cards, reviews
from bot.store.cards import Card
from bot.store.standing import SPANS, Standing, least, studied_between
from bot.study.days import day_start, end_of_day, study_day, zone_of
from bot.study.decks import shelf
from bot.study.plans import planning
from bot.study.scheduling import recall
from bot.turn.desk import Desk

DAYS_AHEAD = 14
_DAY = 86_400
_WEAK_SPOTS = 3
_WEAK_RECALL = 0.8
_ONLY_TAUGHT = 0.5  # Days. With no miss, a card this unstable was shown in a lesson and never asked.


@dataclass(frozen=True)
class TopicRecall:
    """How well a topic is known."""

    name: str
    recall: float | None  # The mean predicted recall of its cards that were reviewed, if any were.
    seen: int
    cards: int


@dataclass(frozen=True)
class Exam:
    """How ready a learner is for an exam."""

    course: str
    day: date
    days_left: int
    new: int  # Unseen cards to start today.
    due: int
    seen: int
    cards: int
    recall: float  # Predicted for that day over all its cards, were no more studied. An unseen one counts 0.


@dataclass(frozen=True)
class Overview:
    """Where a learner stands today."""

    reviews: int
    due: int
    new: int
    streak: int  # Days in a row with a review, up to today or yesterday.
    topics: list[TopicRecall]  # Weakest first, and those not begun last.
    coming: list[tuple[date, int]]  # Reviews that fall due each day, from today.
    weak: list[Card]
    exams: list[Exam]  # Nearest first.


def overview(desk: Desk) -> Overview:
    """The learner's progress with the decks that they may see."""
    zone = zone_of(desk.learner)
    today = study_day(desk.now, zone)
    with desk.db.read() as conn:
        deck_ids = [deck.id for deck in shelf(conn, desk)]
        standing = Standing(conn, desk.learner.id, deck_ids, drills=not (desk.deck or desk.course))
        # For tomorrow, since FSRS puts any card at 100% just after its review, even one that was missed.
        chances = _chances(standing, desk.now.timestamp() + _DAY)
        shaky = np.flatnonzero(
            standing.seen
            & ((standing.misses > 0) | ((chances < _WEAK_RECALL) & (standing.stability > _ONLY_TAUGHT)))
        )
        worst = shaky[least(chances[shaky] - standing.misses[shaky], 2 * _WEAK_SPOTS)]
        weak = cards.get_many(conn, desk.learner, standing.ids(worst))[:_WEAK_SPOTS]
        total, streak, exams = (
            reviews.count(conn, desk.learner.id),
            _streak(conn, desk),
            _exams(conn, desk),
        )
    days = [today + timedelta(ahead) for ahead in range(DAYS_AHEAD)]
    due = standing.due[standing.seen]
    ends = (day_start(day + timedelta(1), zone).timestamp() for day in days)
    falling = np.diff([np.count_nonzero(due < end) for end in ends], prepend=0).tolist()
    coming, topics = list(zip(days, falling, strict=True)), _by_topic(desk, standing, chances)
    return Overview(total, falling[0], standing.count_unseen(), streak, topics, coming, weak, exams)


def _chances(standing: Standing, moment: float) -> np.ndarray:
    """Each card's predicted recall at a Unix time; 0 where it is unseen."""
    chances, seen = np.zeros(len(standing.seen)), standing.seen
    chances[seen] = recall(standing.stability[seen], (moment - standing.reviewed[seen]) / _DAY)
    return chances


def _exams(conn: Connection, desk: Desk) -> list[Exam]:
    zone, found = zone_of(desk.learner), []
    for share in planning.shares(conn, desk):
        standing = Standing(conn, desk.learner.id, share.standing.deck_ids, drills=False)
        size = standing.count_askable()
        noon = max(day_start(share.plan.exam_on, zone).timestamp() + _DAY / 3, desk.now.timestamp())
        found.append(
            Exam(
                share.plan.course,
                share.plan.exam_on,
                share.days_left,
                share.new,
                standing.count_due(end_of_day(desk.now, zone)),
                size - standing.count_unseen(),
                size,
                float(_chances(standing, noon).sum() / max(size, 1)),
            )
        )
    return found


def _by_topic(desk: Desk, standing: Standing, chances: np.ndarray) -> list[TopicRecall]:
    topics = []
    for group in explain.topic_groups(desk):
        places = standing.places(group.card_ids)
        seen = int(np.count_nonzero(standing.seen[places]))
        topics.append(
            TopicRecall(group.name, float(chances[places].sum() / seen) if seen else None, seen, len(places))
        )
    return sorted(topics, key=lambda topic: 2 if topic.recall is None else topic.recall)


def _streak(conn: Connection, desk: Desk) -> int:
    zone = zone_of(desk.learner)
    tomorrow, days = study_day(desk.now, zone) + timedelta(1), list[bool]()
    while all(days[1:]):  # Today may be still to come.
        starts = [day_start(tomorrow - timedelta(len(days) + back), zone) for back in range(SPANS + 1)]
        days += studied_between(conn, desk.learner.id, starts)
    return days[0] + days.index(False, 1) - 1
