import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.library import jobs as requests
from bot.library import orders, survey, worker
from bot.library.jobs import QUESTIONS, SURVEY
from bot.ops.settings import Settings
from bot.store import cards, decks, jobs, learners, written
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.learners import Role
from bot.store.schema import utcnow
from bot.writer import options
from tests.support import CARDS, add_deck
from tests.support.prose import (
    MEMBRANES,
    PUMP,
    VOLCANOES,
    add_notes,
    add_written,
    notes,
    queued,
    written_cards,
)

NOTES = notes(Membranes=MEMBRANES, Volcanoes=VOLCANOES)


def claim(db, limit=10, after=timedelta()):
    with db.write() as conn:
        first = jobs.first_free(conn, [QUESTIONS], utcnow() + after)
        return jobs.claim(conn, first, limit, utcnow() + after) if first else []


def finish_all(db):
    for job in claim(db):
        with db.write() as conn:
            assert jobs.finish(conn, job)


def progress(db, deck_id):
    with db.read() as conn:
        return requests.progress(conn, [deck_id]).get(deck_id)


def test_an_import_queues_each_passage_and_tells_its_progress(db):
    deck_id = add_notes(db, NOTES)
    assert progress(db, deck_id).text == (
        "Questions are still to be written on 2 passages. The writer is off (VIVA_LLM=off)."
    )
    finish_all(db)
    add_written(db, deck_id, "How many sodium ions does the pump send out?", "Three", PUMP)
    assert progress(db, deck_id).text == "1 card written from 2 passages."


def test_ready_made_cards_need_no_writing_and_older_decks_are_caught_up(db):
    deck_id = add_deck(db, "Biology", CARDS)[0].deck_id
    worker.catch_up(db)
    assert len(queued(db, deck_id, SURVEY)) == 1
    assert worker.do_plain(db)
    worker.catch_up(db)
    assert not worker.do_plain(db)
    assert progress(db, deck_id) is None


def test_only_a_changed_passage_is_done_again_and_its_sound_cards_stay(db):
    deck_id = add_notes(db, NOTES)
    finish_all(db)
    pump = add_written(db, deck_id, "How many sodium ions does the pump send out?", "Three", PUMP)
    add_notes(db, notes(Volcanoes=VOLCANOES, Membranes=MEMBRANES.replace("about half", "much")))
    [job] = queued(db, deck_id)
    [card] = written_cards(db, deck_id)
    assert (card.id, card.passage_id, card.position) == (pump, orders.Order.of(job).section_id, job.position)


def test_a_card_goes_with_its_sentence_and_returns_with_it(db):
    deck_id = add_notes(db, NOTES)
    finish_all(db)
    pump = add_written(db, deck_id, "How many sodium ions does the pump send out?", "Three", PUMP)
    add_notes(db, NOTES.replace("three sodium", "four sodium"))
    assert written_cards(db, deck_id) == []
    add_notes(db, NOTES)
    assert [card.id for card in written_cards(db, deck_id)] == [pump]
    assert queued(db, deck_id) == []


def test_a_written_card_from_an_export_finds_its_sentence(db):
    deck_id = add_notes(db, NOTES)
    pump = add_written(db, deck_id, "How many sodium ions does the pump send out?", "Three", PUMP)
    with db.write() as conn:
        conn.execute(written.evidence.delete())
        conn.execute(jobs.jobs.delete())
    worker.catch_up(db)
    worker.do_plain(db)
    with db.read() as conn:
        assert written.quote(conn, pump) == PUMP
    assert len(queued(db, deck_id)) == 1


def test_the_jobs_of_a_killed_worker_are_free_when_its_lease_ends(db, tmp_path):
    add_notes(db, NOTES)
    script = f"""
import os
from pathlib import Path
from bot.ops.settings import Settings
from bot.store import jobs, schema
from bot.store.database import Database
with Database.open(Settings(Path({str(tmp_path / "home")!r}))).write() as conn:
    jobs.claim(conn, jobs.first_free(conn, ["questions"], schema.utcnow()), 9, schema.utcnow())
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -9
    assert claim(db) == []
    assert len(claim(db, after=jobs.LEASE)) == 2


def test_a_worker_that_lost_its_lease_cannot_finish(db):
    add_notes(db, NOTES)
    [slow] = claim(db, 1)
    [quick] = claim(db, 1, after=jobs.LEASE)
    with db.write() as conn:
        assert (jobs.finish(conn, slow), jobs.finish(conn, quick), jobs.finish(conn, quick)) == (
            False,
            True,
            False,
        )


def test_a_failed_job_waits_and_holds_up_no_other(db):
    deck_id = add_notes(db, NOTES)
    with db.write() as conn:
        jobs.add(conn, Job(deck_id, "no such kind", "a"), Job(deck_id, "no such kind", "b"))
    for _ in "ab":
        with pytest.raises(KeyError):
            worker.do_plain(db, ["no such kind"])
    assert not worker.do_plain(db, ["no such kind"])
    assert [job.failures for job in queued(db, deck_id, "no such kind")] == [1, 1]


def test_postgres_workers_never_share_a_job(tmp_path, postgres_url):
    db = Database.open(Settings(tmp_path, postgres_url))
    deck_id = add_notes(db, NOTES)
    with db.write() as conn:
        jobs.add(conn, *(Job(deck_id, QUESTIONS, str(number)) for number in range(98)))
        jobs.hurry(conn, [cards.in_deck(conn, deck_id)[0].id], utcnow())

    def work(_):
        taken = []
        while claimed := claim(db, 3):
            taken += [job.key for job in claimed]
        return taken

    with ThreadPoolExecutor(6) as threads:
        taken = [key for some in threads.map(work, range(6)) for key in some]
    db.close()
    assert len(taken) == len(set(taken)) == 100


def test_the_topic_being_studied_goes_first(db):
    deck_id = add_notes(db, NOTES)
    last = queued(db, deck_id)[-1]
    with db.write() as conn:
        jobs.hurry(conn, [orders.Order.of(last).section_id], utcnow())
    assert [job.key for job in claim(db, 1)] == [last.key]


def test_a_removed_deck_is_not_written_for(db):
    deck_id = add_notes(db, NOTES)
    with db.write() as conn:
        decks.retire(conn, deck_id, utcnow())
    assert claim(db) == []


def test_a_guest_has_one_quota_for_all_uploads_and_edits_and_comes_last(db, monkeypatch):
    monkeypatch.setattr(survey, "GUEST_WORDS", 70)
    guest = learners.identify(db, "test", "guest", Role.GUEST)
    deck_id = add_notes(db, NOTES, guest.id)
    owners = add_notes(db, notes(Volcanoes=VOLCANOES), name="own.md")
    assert (len(queued(db, deck_id)), len(queued(db, deck_id, state="refused"))) == (1, 1)
    assert [job.deck_id for job in claim(db)] == [owners]
    finish_all(db)
    assert "guest" in progress(db, deck_id).text
    add_notes(db, NOTES.replace("about half", "much"), guest.id)
    assert queued(db, deck_id) == []


def test_options_are_queued_once_and_lapse_when_the_card_is_fixed(db):
    card = add_deck(db, "Biology", CARDS)[2]
    owner = learners.owner(db)
    with db.write() as conn:
        written.save_options(conn, card.id, options.digest(card.front, card.back), ["Lipids", "Sugars"])
        options.wanted(conn, cards.in_deck(conn, card.deck_id)[2:5])
        assert options.stored(conn, card) == ("Lipids", "Sugars")
        cards.fix(conn, owner.id, card.id, back="Lipids")
        assert options.stored(conn, cards.get(conn, owner, card.id)) == ()
    assert [job.position for job in queued(db, card.deck_id, options.KIND)] == [3]
