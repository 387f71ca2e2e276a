"""All the rows that are one learner's own, whichever table holds them."""

from typing import Any

from sqlalchemy import Table, and_, exists, func, select
from sqlalchemy.engine import Connection

from bot.store import media, scrubbing
from bot.store.cards import cards
from bot.store.decks import chat_deck, decks, touch
from bot.store.learners import learners
from bot.store.migrate import all_tables
from bot.store.secrets import secrets


def _owned() -> list[Table]:
    return [table for table in all_tables().sorted_tables if "learner_id" in table.c]


def hand_over(conn: Connection, giver: str, taker: str) -> None:
    """Make one learner's rows another's, and remove the first. Where both have a row, the taker's stays."""
    _join_chat_decks(conn, giver, taker)
    for table in _owned():
        move = table.update().where(table.c.learner_id == giver).values(learner_id=taker)
        if table.c.learner_id.primary_key:
            twin = table.alias()
            same = (
                twin.c[column.name] == column for column in table.primary_key if column.name != "learner_id"
            )
            move = move.where(~exists().where(and_(twin.c.learner_id == taker, *same)))
        conn.execute(move)
    conn.execute(learners.delete().where(learners.c.id == giver))


def _join_chat_decks(conn: Connection, giver: str, taker: str) -> None:
    given, kept = chat_deck(conn, giver), chat_deck(conn, taker)
    if given and kept:
        end = conn.scalar(select(func.coalesce(func.max(cards.c.position), 0)).where(cards.c.deck_id == kept))
        moved = cards.update().where(cards.c.deck_id == given)
        conn.execute(moved.values(deck_id=kept, position=cards.c.position + end + 1))
        conn.execute(decks.delete().where(decks.c.id == given))
        touch(conn, kept)


def dump(conn: Connection, learner_id: str) -> dict[str, list[dict[str, Any]]]:
    """A learner's rows by table, with the cards and media of their own decks, and without their secrets."""
    queries = {table.name: select(table).where(table.c.learner_id == learner_id) for table in _owned()}
    queries[learners.name] = select(learners).where(learners.c.id == learner_id)
    queries[cards.name] = select(cards).join(decks).where(decks.c.learner_id == learner_id)
    held = select(media.deck_media.c.digest).join(decks).where(decks.c.learner_id == learner_id)
    queries[media.media.name] = select(media.media).where(media.media.c.digest.in_(held))
    del queries[secrets.name]
    return {name: [dict(row) for row in conn.execute(query).mappings()] for name, query in queries.items()}


def erase(conn: Connection, learner_id: str) -> None:
    """Delete a learner; every row of theirs goes with them. Scrub the file once this is committed."""
    conn.execute(learners.delete().where(learners.c.id == learner_id))
    media.drop_unheld(conn)
    scrubbing.owe(conn)
