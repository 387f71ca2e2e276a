"""The jobs that the writer does: cards from passages, and wrong options for cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.library.jobs import ORDERED
from bot.library.orders import Order
from bot.store import cards, decks, jobs, written
from bot.store.cards import Card
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.written import WrittenCard
from bot.writer import options, passages, questions, vetting
from bot.writer.model import Model, Prompt
from bot.writer.passages import Passage
from bot.writer.questions import Draft
from bot.writer.vetting import Known, Vetted

_NEARBY = 8  # Places in a deck.
_COMPARED = 2000  # A new card is compared with this many, which keeps a huge deck's work linear.


@dataclass(frozen=True)
class _Task:
    job: Job
    section: Card
    passage: Passage
    room: int  # How many cards to keep.
    prompt: Prompt


def write_cards(db: Database, claimed: Sequence[Job], model: Model, give_way: Callable[[], None]) -> None:
    """Write and check the cards of some passages of one deck. Each passage is committed whole."""
    deck_id = claimed[0].deck_id
    with db.read() as conn:
        deck = {card.id: card for card in cards.in_deck(conn, deck_id)}
        before = written.in_deck(conn, deck_id)
    tasks = [task for job in claimed if (task := _task(job, deck, before))]
    if not tasks:
        return
    texts = model.write([task.prompt for task in tasks])
    give_way()
    with db.read() as conn:  # Again, for another worker may have written some meanwhile.
        asked = [card for card in cards.in_deck(conn, deck_id) if card.askable]
    nearest = sorted(asked, key=lambda card: abs(card.position - tasks[0].job.position))[:_COMPARED]
    known = Known([Draft(card.front, card.back) for card in nearest])
    retired = [card for card in before if card.retired_at][-_COMPARED:]
    former = Known([Draft(card.front, card.back) for card in retired])
    for task, text in zip(tasks, texts, strict=True):
        # A card whose sentence was only reworded is tried first, and comes back with its history.
        old = [Draft(card.front, card.back) for card in retired if card.passage_id == task.section.id]
        kept = vetting.choose([*old, *questions.drafts(text)], task.passage, known, task.room, give_way)
        twins = (former.take(Draft(card.front, card.back)) for card in kept)
        _save(db, task, kept, ["" if twin is None else retired[twin].id for twin in twins])


def _task(job: Job, deck: Mapping[str, Card], before: Sequence[WrittenCard]) -> _Task | None:
    """What is left to do for a job; nothing if its passage has changed, or has its cards."""
    order = Order.of(job)
    if not (section := deck.get(order.section_id)):
        return None
    passage = next((one for one in passages.of_section(section) if one.digest == order.digest), None)
    if not passage:
        return None
    own = set(passage.sentences)
    has = sum(bool(own.intersection(card.sentences)) for card in before if not card.retired_at)
    if job.kind == ORDERED:
        asked = order.number + (1 if order.focus else has + 1)  # Without a focus it starts with the old ones.
        return _Task(job, section, passage, order.number, questions.prompt(passage, asked, order.focus))
    room = order.number - has
    return (
        _Task(job, section, passage, room, questions.prompt(passage, order.number + 1)) if room > 0 else None
    )


def _save(db: Database, task: _Task, kept: Sequence[Vetted], ids: Sequence[str]) -> None:
    with db.write() as conn:
        # If the notes changed meanwhile, the survey that is waiting will look at these cards too.
        if not (jobs.finish(conn, task.job) and kept):
            return
        for card, old_id in zip(kept, ids, strict=True):
            card_id = written.save(conn, task.section, card.front, card.back, card.sentences, old_id)
            options.wanted(
                conn,
                [Card(card_id, task.job.deck_id, "", card.front, card.back, position=task.job.position)],
                soon=False,
            )
        decks.touch(conn, task.job.deck_id)


def write_options(db: Database, claimed: Sequence[Job], model: Model, give_way: Callable[[], None]) -> None:
    """Write and check the wrong options of some cards of one deck."""
    by_card = {job.key: job for job in claimed}
    with db.read() as conn:
        deck = cards.in_deck(conn, claimed[0].deck_id)
        quotes = written.quotes(conn, list(by_card))
    asked = [card for card in deck if card.id in by_card and options.suits(card)]
    for card, text in zip(asked, model.write([options.prompt(card) for card in asked]), strict=True):
        near = (other for other in deck if abs(other.position - card.position) <= _NEARBY)
        nearby = [passage for section in near for passage in passages.of_section(section)]
        wrong = options.vet(card, quotes.get(card.id, ""), text, give_way, nearby)
        with db.write() as conn:
            if jobs.finish(conn, by_card[card.id]):
                written.save_options(conn, card.id, passages.digest(card.front, card.back), wrong)
