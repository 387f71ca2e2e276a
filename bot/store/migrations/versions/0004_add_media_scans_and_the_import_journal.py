"""Add media, scans, the import journal and schedule stamps."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "media",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("type", sa.String(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "deck_media",
        sa.Column("deck_id", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["digest"],
            ["media.digest"],
        ),
        sa.PrimaryKeyConstraint("deck_id", "digest"),
    )
    with op.batch_alter_table("deck_media", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_deck_media_digest"), ["digest"], unique=False)

    op.create_table(
        "import_journal",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("import_id", sa.String(), nullable=False),
        sa.Column("learner_id", sa.String(), nullable=False),
        sa.Column("deck_id", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("deck", sa.JSON(), nullable=False),
        sa.Column("cards", sa.JSON(), nullable=False),
        sa.Column("added", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["learner_id"], ["learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    with op.batch_alter_table("import_journal", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_import_journal_deck_id"), ["deck_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_import_journal_learner_id"), ["learner_id"], unique=False)

    op.create_table(
        "scans",
        sa.Column("deck_id", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("pages", sa.JSON(), nullable=False),
        sa.Column("import_id", sa.String(), nullable=False),
        sa.Column("choice", sa.String(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("deck_id"),
    )
    op.create_table(
        "scanned_pages",
        sa.Column("deck_id", sa.String(), nullable=False),
        sa.Column("page", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("lines", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["scans.deck_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("deck_id", "page"),
    )
    with op.batch_alter_table("fixes", schema=None) as batch_op:
        batch_op.add_column(sa.Column("replaced_front", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("replaced_back", sa.Text(), nullable=True))

    with op.batch_alter_table("schedules", schema=None) as batch_op:
        batch_op.add_column(sa.Column("stamp", sa.Integer(), server_default="0", nullable=False))
        batch_op.create_index(
            batch_op.f("ix_schedules_learner_id_stamp"), ["learner_id", "stamp"], unique=False
        )

    for side in ("front", "back"):
        op.execute(f"UPDATE fixes SET replaced_{side} = (SELECT {side} FROM cards WHERE id = fixes.card_id)")
    unrated = sa.text("rating = 0")
    op.create_index(
        "ix_reviews_unrated", "reviews", ["learner_id"], sqlite_where=unrated, postgresql_where=unrated
    )
