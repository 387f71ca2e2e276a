"""Brings a deck's written cards, and its queue of passages to write from, into line with its notes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy.engine import Connection

from bot.library import orders
from bot.library.jobs import GUEST_WORDS, QUESTIONS
from bot.store import cards, decks, jobs, learners, written
from bot.store.cards import Card, Origin
from bot.store.database import Database
from bot.store.jobs import Job, State
from bot.store.learners import Role
from bot.store.schema import utcnow
from bot.store.written import WrittenCard
from bot.writer import passages, vetting
from bot.writer.passages import Passage
from bot.writer.questions import Draft

_GUEST_PRIORITY = -1
_WORDS_A_CARD = 5  # A deck with less prose than this for each card of its own is a deck of cards.

Located = tuple[Card, Passage]


def survey(db: Database, job: Job) -> None:
    """Queue the passages that are new or changed, and retire the cards whose sentences are gone."""
    with db.read() as conn:
        own = [card for card in cards.in_deck(conn, job.deck_id) if card.origin == Origin.NOTES.value]
    found = [(section, passage) for section in own for passage in passages.of_section(section)]
    is_prose = sum(passage.words for _, passage in found) >= _WORDS_A_CARD * sum(card.askable for card in own)
    by_digest = {passage.digest: (section, passage) for section, passage in found if is_prose}
    _trace(db, job.deck_id, found)
    with db.write() as conn:
        if jobs.finish(conn, job):  # If not, the deck has changed again.
            before = written.in_deck(conn, job.deck_id)
            _queue(conn, job.deck_id, by_digest, before)
            _follow(conn, job.deck_id, found, before)


def _trace(db: Database, deck_id: str, found: Sequence[Located]) -> None:
    """Find the sentences of the written cards that came in an export, which holds only their section."""
    with db.read() as conn:
        untraced = [card for card in written.in_deck(conn, deck_id) if not card.sentences]
    by_section = defaultdict(list)
    for section, passage in found:
        by_section[section.id].append(passage)
    traced = {
        card.id: vetting.source(Draft(card.front, card.back), by_section[card.passage_id])
        for card in untraced
        if card.passage_id in by_section
    }
    if traced:
        with db.write() as conn:
            written.save_evidence(conn, traced)


def _queue(conn: Connection, deck_id: str, found: Mapping[str, Located], made: Sequence[WrittenCard]) -> None:
    before = {job.key: job for job in jobs.of_deck(conn, deck_id, QUESTIONS)}
    done = {key for key, job in before.items() if job.state in (State.DONE, State.OUTDATED)}
    jobs.remove(conn, deck_id, QUESTIONS, [key for key in before if key not in done])
    queued = [replace(before[key], state=State.OUTDATED.value) for key in done - found.keys()]
    if not before:  # The deck may be an export, which brought its written cards along.
        served = {card.passage_id for card in made if not card.retired_at}
        done = {key for key, (section, _) in found.items() if section.id in served}
    guest = _guest(conn, deck_id)
    room = GUEST_WORDS - jobs.spent(conn, guest) if guest else float("inf")
    for key, (section, passage) in found.items():
        room -= 0 if key in done else passage.words
        state = State.DONE if key in done else State.WAITING if room >= 0 else State.REFUSED
        queued.append(
            replace(orders.usual(section, passage, _GUEST_PRIORITY if guest else 0), state=state.value)
        )
    jobs.add(conn, *queued)


def _guest(conn: Connection, deck_id: str) -> str | None:
    learner_id = conn.scalar(
        decks.decks.select().with_only_columns(decks.decks.c.learner_id).filter_by(id=deck_id)
    )
    learner = learners.get(conn, learner_id) if learner_id else None
    return learner.id if learner and learner.role is Role.GUEST else None


def _follow(conn: Connection, deck_id: str, found: Sequence[Located], made: Sequence[WrittenCard]) -> None:
    """A card stays, wherever its sentences now stand, for as long as one section has them all."""
    sections = {section.id: section for section, _ in found}
    holders: dict[str, set[str]] = defaultdict(set)
    for holder, passage in found:
        for sentence in passage.sentences:
            holders[sentence].add(holder.id)
    gone: list[str] = []
    moved = False
    for card in made:
        section = sections.get(_home(card, holders))
        if section and (card.passage_id, card.position, card.retired_at) != (
            section.id,
            section.position,
            None,
        ):
            written.move(conn, card.id, section)
            moved = True
        elif not section and card.sentences and not card.retired_at:
            gone.append(card.id)
    written.retire(conn, gone, utcnow())
    if moved or gone:
        decks.touch(conn, deck_id)


def _home(card: WrittenCard, holders: Mapping[str, set[str]]) -> str:
    if not card.sentences:
        return ""
    homes = set.intersection(*(holders.get(sentence, set()) for sentence in card.sentences))
    return card.passage_id if card.passage_id in homes else min(homes, default="")
