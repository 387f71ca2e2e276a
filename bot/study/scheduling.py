"""When a card comes back. A schedule is always the FSRS replay of the card's standing reviews."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, time, timedelta, timezone
from typing import Any
from zoneinfo import ZoneInfo

import fsrs
import numpy as np
from sqlalchemy.engine import Connection

from bot.store import learners, reviews
from bot.store.database import Database
from bot.store.reviews import Review, Schedule
from bot.study import days

MAX_INTERVAL_DAYS = 365
_JUST_TOLD = timedelta(hours=8)  # Getting a card right this soon after missing it ends no run of misses.
_SOME_DAY = datetime(2000, 1, 1, tzinfo=timezone.utc)
_AT_ONCE = 500  # Cards rescheduled in one transaction, after an upgrade.

# No learning steps: the quiz itself brings a missed card back. No fuzz: a replay must give the same result.
_FSRS = fsrs.Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=MAX_INTERVAL_DAYS, enable_fuzzing=False
)


def replay(entries: Iterable[Review], zone: ZoneInfo) -> Schedule:
    """The schedule after one or more reviews of a card, oldest first.

    Time between reviews is counted in study days, as Anki does. Py-FSRS counts whole spans of 24 hours,
    so it is given each review at the same hour of its study day.
    """
    card = fsrs.Card(card_id=0)
    misses: list[datetime] = []
    for entry in entries:
        day = datetime.combine(days.study_day(entry.at, zone), time(), timezone.utc)
        card, _ = _FSRS.review_card(card, fsrs.Rating(entry.rating), day)
        if entry.rating == fsrs.Rating.Again:
            misses.append(entry.at)
        elif misses and entry.at - misses[-1] > _JUST_TOLD:
            misses.clear()
    assert card.last_review and card.stability and card.difficulty
    due = entry.at.astimezone(zone) + (card.due - card.last_review)  # By the clock on the wall.
    return Schedule(due.astimezone(timezone.utc), entry.at, card.stability, card.difficulty, len(misses))


def recall(stability: Any, elapsed: Any) -> Any:
    """The predicted chance of remembering a card some days after its review. Both may be arrays."""
    # The curve depends only on their ratio, so one day at a scaled stability takes any number at once.
    scaled = np.divide(stability, np.maximum(elapsed, 1e-9))
    card = fsrs.Card(card_id=0, stability=scaled, last_review=_SOME_DAY, due=_SOME_DAY)
    return _FSRS.get_card_retrievability(card, _SOME_DAY + timedelta(days=1))


def record(conn: Connection, learner_id: str, review: Review) -> None:
    """Log a review, or the correction of one, and reschedule its card."""
    reviews.append(conn, learner_id, [review])
    rebuild(conn, learner_id, [review.card_id])


def withdraw(conn: Connection, learner_id: str, review: Review) -> None:
    """Take a review back. With no other, its card is unseen again."""
    record(conn, learner_id, Review(review.card_id, review.at, reviews.WITHDRAWN, 0, replaces=review.id))


def introduce(conn: Connection, learner_id: str, card_ids: Collection[str], now: datetime) -> None:
    """Have those of some cards that are unseen come up the next study day. It counts as no recall."""
    new = [card_id for card_id in set(card_ids) if not reviews.schedule(conn, learner_id, card_id)]
    reviews.append(conn, learner_id, [Review(card_id, now, reviews.TAUGHT, 0) for card_id in new])
    rebuild(conn, learner_id, new)


def rebuild(conn: Connection, learner_id: str, card_ids: Collection[str] | None = None) -> None:
    """Compute schedules afresh from the log: those of some cards, or all the learner's."""
    if not (learner := learners.get(conn, learner_id)):
        return
    by_card: dict[str, list[Review]] = defaultdict(list, {card_id: [] for card_id in card_ids or ()})
    log = (
        reviews.log(conn, learner_id) if card_ids is None else reviews.log_of(conn, learner_id, list(by_card))
    )
    for entry in log:
        by_card[entry.card_id].append(entry)
    zone = days.zone_of(learner)
    reviews.set_schedules(conn, learner_id, {card: _schedule(log, zone) for card, log in by_card.items()})


def _schedule(log: list[Review], zone: ZoneInfo) -> Schedule:
    if rated := reviews.standing(log):
        return replay(rated, zone)
    if taught := [entry for entry in log if entry.verdict == reviews.TAUGHT]:
        return replace(replay([replace(taught[0], rating=fsrs.Rating.Again)], zone), misses=0)
    return reviews.UNSEEN


def catch_up(db: Database) -> None:
    """Compute again the schedules that an earlier release stored, a few at a time."""
    while True:
        with db.read() as conn:
            behind = reviews.outdated(conn, _AT_ONCE)
        if not behind:
            return
        for learner_id, card_ids in behind:
            with db.write() as conn:
                rebuild(conn, learner_id, card_ids)
