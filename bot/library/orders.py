"""Cards that a learner asks for, beyond those that every passage gets."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from sqlalchemy.engine import Connection

from bot.library.jobs import GUEST_WORDS, ORDERED, QUESTIONS
from bot.store import jobs
from bot.store.cards import Card
from bot.store.jobs import Job, State
from bot.store.learners import Learner, Role
from bot.writer import passages, questions
from bot.writer.passages import Passage

MOST_PASSAGES = 12
MOST_CASES = 100
_EXTRA_CARDS = 2
_PARTY = r"[A-Z][\w'’&-]*(?:\.\w)*(?: (?:of |and |& )?[A-Z][\w'’&-]*){0,4}"
_CASE = re.compile(rf"\b(?!In |See ){_PARTY}\.? v\.? {_PARTY}|\bIn re {_PARTY}")


@dataclass(frozen=True)
class Order:
    """What one job is to write."""

    section_id: str
    digest: str  # Of the passage.
    number: int
    focus: str = ""  # What the cards are to be about, if not the whole passage.

    @classmethod
    def of(cls, job: Job) -> "Order":
        """The order that a job carries."""
        return cls(*json.loads(job.detail))

    def job(self, kind: str, section: Card, passage: Passage, priority: int = 0) -> Job:
        """The job that carries it."""
        key = passages.digest(self.digest, self.focus) if kind == ORDERED else self.digest
        detail = json.dumps(astuple(self))
        return Job(section.deck_id, kind, key, section.position, detail, passage.words, priority=priority)


def usual(section: Card, passage: Passage, priority: int) -> Job:
    """The job that every passage gets."""
    return Order(section.id, passage.digest, questions.allowance(passage)).job(
        QUESTIONS, section, passage, priority
    )


def more(sections: Sequence[Card], topic: str, number: int | None, priority: int) -> list[Job]:
    """Jobs for a few more cards on the first passages of some sections, or for about `number` of them."""
    found = [(section, passage) for section in sections for passage in passages.of_section(section)]
    named = [pair for pair in found if topic and topic.casefold() in pair[1].text.casefold()]
    chosen = [*named, *(pair for pair in found if pair not in named)][
        : min(number or MOST_PASSAGES, MOST_PASSAGES)
    ]
    made = []
    for place, (section, passage) in enumerate(chosen):
        share = min(len(range(place, number, len(chosen))), 2 * _EXTRA_CARDS) if number else _EXTRA_CARDS
        order = Order(section.id, passage.digest, share, topic if (section, passage) in named else "")
        made.append(order.job(ORDERED, section, passage, priority))
    return made


def for_each_case(sections: Iterable[Card], priority: int) -> list[Job]:
    """A job for the holding of each court case, on the first passage that names it."""
    made: dict[str, Job] = {}
    for section in sections:
        for passage in passages.of_section(section):
            for name in _CASE.findall(f"{passage.topic}\n{passage.text}"):
                order = Order(section.id, passage.digest, 1, f"what was held in {name}")
                made.setdefault(name, order.job(ORDERED, section, passage, priority))
    return list(made.values())[:MOST_CASES]


def fresh(conn: Connection, wanted: Sequence[Job]) -> list[Job]:
    """Those of some ordered jobs that have not been done before. The same order gives the same cards."""
    before = (
        job for deck_id in {job.deck_id for job in wanted} for job in jobs.of_deck(conn, deck_id, ORDERED)
    )
    done = {(job.deck_id, job.key) for job in before if job.state == State.DONE}
    return [job for job in wanted if (job.deck_id, job.key) not in done]


def is_affordable(conn: Connection, learner: Learner, wanted: Sequence[Job]) -> bool:
    """Whether some jobs stay within a guest's quota. Nobody else has one."""
    size = sum(job.size for job in wanted)
    return learner.role is not Role.GUEST or jobs.spent(conn, learner.id) + size <= GUEST_WORDS
