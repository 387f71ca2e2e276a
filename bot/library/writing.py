"""The jobs that the writer does: cards from passages, and wrong options for cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import explain
from bot.store import cards, decks, jobs, written
from bot.store.cards import Card
from bot.store.database import Database
from bot.store.jobs import Job
from bot.writer import options, passages, questions, vetting
from bot.writer.model import Model
from bot.writer.questions import Draft
from bot.writer.vetting import Known, Vetted


def write_cards(db: Database, claimed: Sequence[Job], model: Model, give_way: Callable[[], None]) -> None:
    """Write and check the cards of some passages of one deck. Each passage is committed whole."""
    deck_id = claimed[0].deck_id
    with db.read() as conn:
        deck = {card.id: card for card in cards.in_deck(conn, deck_id)}
        before = written.in_deck(conn, deck_id)
    tasks = []
    for job in claimed:
        section = deck.get(job.detail)
        for passage in passages.of_section(section) if section else ():
            held = set(passage.sentences)
            has = sum(bool(held.intersection(c.sentences)) for c in before if not c.retired_at)
            if passage.digest == job.key and (room := questions.allowance(passage) - has) > 0:
                tasks.append((job, deck[job.detail], passage, room))
                break
    texts = (
        model.write([questions.prompt(passage, room + 1) for _, _, passage, room in tasks]) if tasks else []
    )
    give_way()
    known = Known([Draft(card.front, card.back) for card in deck.values() if card.askable])
    retired = [card for card in before if card.retired_at]
    former = Known([Draft(card.front, card.back) for card in retired])
    for (job, section, passage, room), text in zip(tasks, texts, strict=True):
        kept = vetting.choose(questions.drafts(text), passage, known, room, give_way)
        twins = (former.twin(Draft(card.front, card.back)) for card in kept)
        _save(db, job, section, kept, ["" if twin is None else retired[twin].id for twin in twins])
    give_way()
    explain.index_deck(db, deck_id)


def _save(db: Database, job: Job, section: Card, kept: Sequence[Vetted], ids: Sequence[str]) -> None:
    with db.write() as conn:
        if jobs.finish(conn, job) and kept:
            saved = [
                replace(
                    section,
                    id=written.save(conn, section, card.front, card.back, card.sentences, card_id),
                    front=card.front,
                    back=card.back,
                    askable=True,
                    front_media=(),
                )
                for card, card_id in zip(kept, ids, strict=True)
            ]
            options.wanted(conn, saved, soon=False)
            decks.touch(conn, job.deck_id)


def write_options(db: Database, claimed: Sequence[Job], model: Model, give_way: Callable[[], None]) -> None:
    """Write and check the wrong options of some cards of one deck."""
    keys = {job.key: job for job in claimed}
    with db.read() as conn:
        asked = [
            card
            for card in cards.in_deck(conn, claimed[0].deck_id)
            if card.id in keys and options.suits(card)
        ]
        quotes = written.quotes(conn, list(keys))
    for card, text in zip(asked, model.write([options.prompt(card) for card in asked]), strict=True):
        wrong = options.vet(card, quotes.get(card.id, ""), text, give_way)
        with db.write() as conn:
            if jobs.finish(conn, keys[card.id]):
                written.save_options(conn, card.id, passages.digest(card.front, card.back), wrong)
