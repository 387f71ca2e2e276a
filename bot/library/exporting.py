"""A learner's cards and reviews as files."""

from collections.abc import Sequence
from functools import partial

from bot.notes import export
from bot.store import cards, imports, media, reviews
from bot.store.database import Database
from bot.store.decks import Deck
from bot.store.learners import Learner


def cards_file(db: Database, learner: Learner, decks: Sequence[Deck], format: str) -> bytes:
    """Some decks as the learner sees them, with their fixes, pictures and sounds."""
    with db.read() as conn:
        found = [card for deck in decks for card in cards.seen_in(conn, learner, deck.id)]
        return export.export(
            found, format, {deck.id: deck for deck in decks}, partial(media.get, conn, learner)
        )


def reviews_file(db: Database, learner: Learner, format: str, deck_id: str | None = None) -> bytes:
    """The learner's review log, or one deck's part of it, with each card's deck and question."""
    with db.read() as conn:
        about, log = imports.reviewed_cards(conn, learner), reviews.log(conn, learner.id)
    if deck_id:
        log = [review for review in log if review.card_id in about and about[review.card_id][0] == deck_id]
    return export.export_reviews(log, format, {card_id: known[1:] for card_id, known in about.items()})
