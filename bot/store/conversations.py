"""The tables of each learner's conversation. `bot.turn.conversations` reads and writes them."""

from sqlalchemy import JSON, Column, Index, Integer, String, Table, Text

from bot.store.schema import Moment, learner_column, metadata

conversations = Table(
    "conversations",
    metadata,
    learner_column(primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("slots", JSON, nullable=False),
    Column("fresh_from", Integer, nullable=False),
)

exchanges = Table(
    "exchanges",
    metadata,
    learner_column(primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("key", String),
    Column("at", Moment, nullable=False),
    Column("said", Text, nullable=False),
    Column("act", String, nullable=False),
    Column("messages", JSON, nullable=False),
    Index(None, "learner_id", "key"),
)
