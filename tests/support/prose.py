"""Prose notes in a library, and cards stored as the writer stores them."""

from bot.library import importing, worker
from bot.library.identity import Source
from bot.library.jobs import QUESTIONS
from bot.store import cards, decks, jobs, written

PUMP = "The pump sends three sodium ions out for every two potassium ions that it brings in."
MEMBRANES = (
    "Small nonpolar molecules cross the cell membrane by simple diffusion. Ions need channel proteins, "
    "because their charge keeps them out of the oily core. Moving a solute against its gradient costs ATP. "
    f"{PUMP} Nerve cells spend about half of their energy on running it."
)
VOLCANOES = (
    "Shield volcanoes form where runny basalt spreads far before it cools. Their slopes rarely pass 10 "
    "degrees. Stratovolcanoes erupt violently, because their sticky magma traps gas. After a large "
    "eruption the summit may fall into the emptied chamber, which leaves a caldera. Ash from such "
    "eruptions can cool the whole planet for a year or two."
)


def notes(**sections):
    return "# Science\n\n" + "\n\n".join(f"## {heading}\n\n{text}" for heading, text in sections.items())


def add_notes(db, text, learner_id=None, name="science.md"):
    """Import notes, survey them and return their deck's id."""
    if learner_id:
        report = importing.add_upload(db, learner_id, name, text.encode())
    else:
        report = importing.add_data(db, Source(name), text.encode())
    while worker.do_plain(db):
        pass
    return report.deck.id


def queued(db, deck_id, kind=QUESTIONS, state="waiting"):
    with db.read() as conn:
        return sorted(
            (job for job in jobs.of_deck(conn, deck_id, kind) if job.state == state),
            key=lambda job: job.position,
        )


def written_cards(db, deck_id):
    with db.read() as conn:
        return [card for card in cards.in_deck(conn, deck_id) if card.origin == "written"]


def add_written(db, deck_id, front, back, sentence):
    with db.write() as conn:
        section = next(c for c in cards.in_deck(conn, deck_id) if not c.askable and sentence in c.back)
        decks.touch(conn, deck_id)
        return written.save(conn, section, front, back, [sentence])
