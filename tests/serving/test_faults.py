"""A real server process, under the faults that a real machine has."""

import itertools
import json
import random
import resource
import signal
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from bot.ops.settings import Settings
from bot.store import database
from bot.store.database import Database
from tests.support import add_deck, serving

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process controls")


@pytest.fixture
def home(tutor, tmp_path):
    """A home with one card, whose answer is 4. Asking for the tutor has the models cached."""
    db = Database.open(Settings(tmp_path))
    add_deck(db, "Sums", [("What is two and two?", "4")])
    db.close()
    return tmp_path


def custom(reply):
    return reply[0]["custom"]


def reviews_of(server, sender):
    return custom(server.say(sender, "/progress"))["reviews"]


def test_no_told_verdict_is_lost_and_none_is_doubled_through_kill_9(home):
    chance, told, script = random.Random(1), 0, enumerate(itertools.cycle(["/quiz", "/answer 4"]))
    number, text = next(script)
    for _ in range(3):
        with serving(home) as server:
            if number == 0:
                server.say("waiting", "/quiz")
            server.say("warm", "/quiz"), server.say("warm", "/answer 4")
            threading.Timer(chance.uniform(0.2, 0.6), server.process.kill).start()
            with pytest.raises(httpx.TransportError):
                while True:  # The message that the kill cuts short is sent again to the next server.
                    told += custom(server.say("ada", text, message_id=number))["move"] == "verdict"
                    number, text = next(script)
    with serving(home) as server:
        told += custom(server.say("ada", text, message_id=number))["move"] == "verdict"
        assert reviews_of(server, "ada") == told > 3
        assert custom(server.say("waiting", "4"))["verdict"] == "correct"


@linux_only
def test_a_server_survives_a_full_disk_logs_no_text_and_finishes_its_turns_on_sigterm(home):
    with serving(home, VIVA_LOG_LEVEL="info", HF_HUB_OFFLINE=1) as server:
        assert custom(server.say("ada", "what is two and two, my secret pumpkin?"))["move"] != "error"
        assert "libtensorflow" not in Path(f"/proc/{server.process.pid}/maps").read_text()
        server.say("ada", "/quiz")

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        (refusal,) = server.say("ada", "4")
        assert (refusal["custom"]["move"], "not been recorded" in refusal["text"]) == ("error", True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert reviews_of(server, "ada") == 0

        with closing(sqlite3.connect(home / database.FILE_NAME)) as other, ThreadPoolExecutor() as pool:
            other.execute("BEGIN IMMEDIATE")  # Holds the next turn at its commit.
            in_flight = pool.submit(server.say, "ada", "4")
            while "viva_turns_in_flight 1.0" not in server.client.get("/metrics").text:
                time.sleep(0.02)
            server.process.send_signal(signal.SIGTERM)
            while server.client.get("/health").status_code == 200:
                time.sleep(0.02)
            assert server.post("bob", "/help").status_code == 503
            other.rollback()
            assert custom(in_flight.result())["verdict"] == "correct"
        assert server.process.wait(60) == 0
        lines = server.output().splitlines()
    assert {"channel": "rest", "move": "verdict"}.items() <= json.loads(
        [line for line in lines if '"turn"' in line][-1]
    ).items()
    assert not any("pumpkin" in line or "a-token-for-tests" in line for line in lines)


async def test_a_locked_database_is_told_and_records_nothing(tutor, student, monkeypatch):
    (card,) = student.add(("What is two and two?", "4"))
    await student.say(f"/quiz card:{card.id}")
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.1)
    monkeypatch.setattr(tutor, "db", Database.connect(tutor.settings))
    with closing(sqlite3.connect(tutor.settings.home / database.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "not been recorded" in (await student.say("4")).text
    assert not student.reviews()
    assert await student.moves("4") == ["verdict", "quiz_end"]
