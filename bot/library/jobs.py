"""Asking for background work on a deck, and seeing how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.engine import Connection

from bot.store import jobs, written
from bot.store.jobs import Job, State
from bot.text.phrasing import count
from bot.writer import choice, model

SURVEY = "survey"  # Finds the passages of a deck that lack questions.
QUESTIONS = "questions"
ORDERED = "ordered"  # More questions, which a learner asked for.
GUEST_WORDS = 5000


@dataclass(frozen=True)
class Progress:
    """How far the writing of one deck's questions has got."""

    done: int  # Passages.
    total: int
    cards: int
    refused: int = 0  # Passages past a guest's quota, which `total` leaves out.
    surveyed: bool = True

    @property
    def finished(self) -> bool:
        """Whether no more is to be expected."""
        return self.surveyed and (self.done == self.total or choice.status().state is model.State.OFF)

    @property
    def text(self) -> str:
        """The progress as a learner is told it."""
        cards = count(self.cards, "card")
        if not self.surveyed:
            return "Looking for passages to write questions on."
        if self.done == self.total:
            quota = f" A guest's notes get questions on their first {GUEST_WORDS:,} words." * bool(
                self.refused
            )
            return f"{cards} written from {count(self.total, 'passage')}.{quota}"
        if (writer := choice.status()).state is not model.State.READY:
            left = count(self.total - self.done, "passage")
            return f"Questions are still to be written on {left}. {writer.text}"
        return f"Writing questions: {self.done:,} of {count(self.total, 'passage')}, {cards} so far."


def wanted(conn: Connection, deck_id: str) -> None:
    """Note that a deck has changed. Call it in the transaction that changes the deck."""
    jobs.add(conn, Job(deck_id, SURVEY))


def progress(conn: Connection, deck_ids: Sequence[str]) -> dict[str, Progress]:
    """The progress of those decks that have prose to write from, or are yet to be surveyed."""
    counts, cards = jobs.counts(conn, deck_ids), written.counts(conn, deck_ids)
    found = {}
    for deck_id in deck_ids:
        done, left, refused = (
            sum(counts.get((deck_id, kind, state.value), 0) for kind in (QUESTIONS, ORDERED))
            for state in (State.DONE, State.WAITING, State.REFUSED)
        )
        surveyed = (deck_id, SURVEY, State.WAITING.value) not in counts
        if done or left or refused or not surveyed:
            found[deck_id] = Progress(done, done + left, cards.get(deck_id, 0), refused, surveyed)
    return found
