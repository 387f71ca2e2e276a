"""Add outlines, options, media and courses."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("path", "options", "front_media", "back_media"):
        op.add_column("cards", sa.Column(name, sa.Text(), server_default="", nullable=False))
    op.add_column("cards", sa.Column("origin", sa.String(), server_default="notes", nullable=False))
    op.add_column("cards", sa.Column("passage_id", sa.String(), server_default="", nullable=False))
    op.add_column("decks", sa.Column("course", sa.String(), server_default="", nullable=False))
