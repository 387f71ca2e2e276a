"""Keep a plan for each course."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_KEPT = "learner_id, exam_on, made_on, unseen, deck_ids"


def upgrade() -> None:
    # SQLite cannot change a primary key, so the rows wait in another table.
    op.execute(f"CREATE TABLE plans_before AS SELECT {_KEPT} FROM plans")
    op.drop_table("plans")
    op.create_table(
        "plans",
        sa.Column("learner_id", sa.String(), nullable=False),
        sa.Column("course", sa.String(), nullable=False),
        sa.Column("exam_on", sa.Date(), nullable=False),
        sa.Column("made_on", sa.Date(), nullable=False),
        sa.Column("unseen", sa.Integer(), nullable=False),
        sa.Column("deck_ids", sa.JSON(), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "course"),
    )
    op.execute(f"INSERT INTO plans ({_KEPT}, course, whole) SELECT {_KEPT}, '', FALSE FROM plans_before")
    op.drop_table("plans_before")
