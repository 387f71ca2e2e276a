"""Alembic's entry point. The caller supplies the connection and owns the transaction."""

from alembic import context

from bot.store.migrate import all_tables
from bot.store.schema import Moment, Texts

_PLAIN_TYPES = {Moment: "sa.DateTime()", Texts: "sa.Text()"}

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    # A migration names SQLAlchemy's types only, so that it outlives changes to Viva's.
    render_item=lambda _, item, __: _PLAIN_TYPES.get(type(item), False),
)
context.run_migrations()
