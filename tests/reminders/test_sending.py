from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.ops.settings import Settings
from bot.store.database import Database
from bot.study.reminders import sending

HOUR = timedelta(hours=1)


def claim(talker, after):
    return sending.claim_due(talker.db, "telegram", talker.now + after, 100)


def test_a_one_off_is_due_at_its_time_and_then_gone(sam):
    sam.say("remind me to revise osmosis at 3pm")
    assert not claim(sam, HOUR - timedelta(seconds=1))
    [claimed] = claim(sam, HOUR)
    assert sending.nudge(sam.db, claimed, sam.now).choices[0].say == "/quiz osmosis"
    sending.settle(sam.db, claimed, sam.now + HOUR)
    assert not sam.reminders


def test_days_missed_while_the_server_was_off_make_one_reminder(sam):
    sam.say("every day at 3pm")
    [claimed] = claim(sam, 5 * 24 * HOUR)
    sending.settle(sam.db, claimed, sam.now + 5 * 24 * HOUR)
    assert sam.dues == ["Mon 11 Jan 15:00"]


def test_the_claim_of_a_worker_that_died_lapses(sam):
    sam.say("at 3pm")
    assert claim(sam, HOUR) and not claim(sam, HOUR)
    assert claim(sam, HOUR + sending.CLAIM)


def test_a_change_made_during_sending_is_kept(sam):
    sam.say("every day at 3pm")
    [claimed] = claim(sam, HOUR)
    sam.say("make it 6pm")
    sending.settle(sam.db, claimed, sam.now + HOUR)
    assert sam.dues == ["Wed 06 Jan 18:00"]


def test_coming_back_resumes_what_blocking_stopped_but_not_what_was_paused(sam):
    sam.say("every day at 3pm and 4pm", "pause the 4pm one")
    sending.block(sam.db, sam.learner)
    assert not claim(sam, 3 * HOUR)
    sending.unblock(sam.db, sam.learner, sam.now + 3 * HOUR)
    assert not claim(sam, 4 * HOUR)
    assert [one.reminder.clock.hour for one in claim(sam, 27 * HOUR)] == [15]


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_of_several_workers_one_gets_each_reminder(request, tmp_path, talker, backend):
    url = request.getfixturevalue("postgres_url") if backend == "postgres" else None
    db = Database.open(Settings(tmp_path / "workers", url))
    people = [talker(str(number), db=db) for number in range(12)]
    for person in people:
        person.say("weekdays at 3pm")
    with ThreadPoolExecutor(4) as workers:
        batches = list(workers.map(lambda _: claim(people[0], HOUR), range(4)))
    db.close()
    assert sorted(int(one.address) for batch in batches for one in batch) == list(range(12))
