"""Each learner's exam plans, one for each course."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import JSON, Boolean, Column, Date, Integer, String, Table, bindparam, select
from sqlalchemy.engine import Connection

from bot.store.schema import learner_column, metadata, upsert

plans = Table(
    "plans",
    metadata,
    learner_column(primary_key=True),
    Column("course", String, primary_key=True),
    Column("exam_on", Date, nullable=False),
    Column("made_on", Date, nullable=False),
    Column("unseen", Integer, nullable=False),
    Column("deck_ids", JSON, nullable=False),
    Column("whole", Boolean, nullable=False),
)


@dataclass(frozen=True)
class Plan:
    """An exam date, and what there was to learn when the plan was made."""

    exam_on: date
    made_on: date
    unseen: int
    deck_ids: list[str]  # Empty for all that the learner studies.
    course: str = ""  # Empty where its decks are of several.
    whole: bool = False  # It was made for all of that course.


_PLANS = (
    select(*(plans.c[name] for name in Plan.__dataclass_fields__))
    .where(plans.c.learner_id == bindparam("learner"))
    .order_by(plans.c.exam_on, plans.c.course)
)


def of_learner(conn: Connection, learner_id: str) -> list[Plan]:
    """A learner's plans, nearest exam first."""
    return [Plan(*row) for row in conn.execute(_PLANS, {"learner": learner_id})]


def put(conn: Connection, learner_id: str, plan: Plan) -> None:
    """Make this the learner's plan for its course."""
    upsert(conn, plans, {"learner_id": learner_id, **vars(plan)})


def drop(conn: Connection, learner_id: str, course: str) -> None:
    """Forget a learner's plan for a course."""
    conn.execute(plans.delete().where(plans.c.learner_id == learner_id, plans.c.course == course))
