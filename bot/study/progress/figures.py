"""A learner's progress, in figures."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

import numpy as np

from bot import explain
from bot.store import cards, reviews
from bot.store.cards import Card
from bot.store.standing import Standing
from bot.study.days import day_start, study_day, zone_of
from bot.study.decks import shelf
from bot.study.scheduling import recall
from bot.turn.desk import Desk

DAYS_AHEAD = 14
_DAY = 86_400
_WEAK_SPOTS = 3
_WEAK_RECALL = 0.8


@dataclass(frozen=True)
class TopicRecall:
    """How well a topic is known."""

    name: str
    recall: float | None  # The mean predicted recall of its cards that were reviewed, if any were.
    seen: int
    cards: int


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


def overview(desk: Desk) -> Overview:
    """The learner's progress with the decks that they may see."""
    zone = zone_of(desk.learner)
    today = study_day(desk.now, zone)
    with desk.db.read() as conn:
        standing = Standing(
            conn, desk.learner.id, [deck.id for deck in shelf(conn, desk)], drills=not desk.deck
        )
        ids, *columns = standing.all_schedules()
        due, reviewed, stability, misses = np.array(columns, float)
        # For tomorrow, since FSRS puts any card at 100% just after its review, even one that was missed.
        chances = recall(stability, (desk.now.timestamp() - reviewed) / _DAY + 1)
        worst = np.lexsort((chances, -misses))[: 2 * _WEAK_SPOTS]
        shaky = [ids[at] for at in worst if misses[at] or chances[at] < _WEAK_RECALL]
        weak = cards.get_many(conn, desk.learner, shaky)[:_WEAK_SPOTS]
        total, new = reviews.count(conn, desk.learner.id), standing.count_unseen()
        streak = _streak(standing, desk)
    days = [today + timedelta(ahead) for ahead in range(DAYS_AHEAD)]
    ends = [day_start(day + timedelta(1), zone).timestamp() for day in days]
    falling = np.diff(np.searchsorted(np.sort(due), ends), prepend=0).tolist()
    topics = _by_topic(desk, dict(zip(ids, chances.tolist(), strict=True)))
    return Overview(total, falling[0], new, streak, topics, list(zip(days, falling, strict=True)), weak)


def _by_topic(desk: Desk, chances: dict[str, float]) -> list[TopicRecall]:
    topics = []
    for group in explain.topic_groups(desk):
        seen = [chances[card_id] for card_id in group.card_ids if card_id in chances]
        topics.append(TopicRecall(group.name, fmean(seen) if seen else None, len(seen), len(group.card_ids)))
    return sorted(topics, key=lambda topic: 2 if topic.recall is None else topic.recall)


def _streak(standing: Standing, desk: Desk) -> int:
    zone = zone_of(desk.learner)
    today = study_day(desk.now, zone)
    streak, day = 0, today + timedelta(1)
    while last := standing.last_review_before(day_start(day, zone)):
        earlier = study_day(last, zone)
        if (min(day, today) - earlier).days > 1:
            break
        streak, day = streak + 1, earlier
    return streak
