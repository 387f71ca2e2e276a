"""Several servers on one real PostgreSQL."""

import asyncio
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from bot.ops.settings import Settings
from bot.store import locks
from bot.store.database import Database
from tests.support import serving
from tests.support.servers import VIVA, environment


def test_two_workers_share_a_quiz_through_a_database_restart_and_the_death_of_one(
    tutor, postgres, postgres_url, tmp_path
):
    env = {"VIVA_DATABASE_URL": postgres_url}
    with serving(tmp_path / "a", wait=False, **env) as one, serving(tmp_path / "b", **env) as other:
        one.wait_until_ready()
        notes = tmp_path / "wildlife.md"
        notes.write_text(
            "".join(f"## How many legs do {n} quokkas have?\n\n{4 * n}\n\n" for n in range(2, 9))
        )
        subprocess.run([*VIVA, "import", notes], env=environment(tmp_path / "c", **env), check=True)
        for worker in (one, other):
            assert "quokkas" in worker.say("reader", "/explain how many legs do 3 quokkas have")[0]["text"]

        def answer(worker, reply):
            reply = worker.say(
                "ada", "/answer " + str(4 * int(re.search(r"(\d) quokkas", reply[-1]["text"])[1]))
            )
            assert reply[0]["custom"]["verdict"] == "correct"
            return reply

        reply = answer(other, one.say("ada", "/quiz wildlife"))
        with ThreadPoolExecutor(8) as pool:
            asides = pool.map(lambda worker: worker.say("ada", "/progress")[0]["custom"], [one, other] * 8)
            assert {(aside["move"], aside["reviews"]) for aside in asides} == {("progress", 1)}
        postgres.control("stop")
        (apology,) = one.say("ada", "/answer 1")
        assert (apology["custom"]["move"], one.client.get("/health").status_code) == ("error", 503)
        assert str(postgres.port) not in apology["text"] and str(postgres.port) in one.output()
        postgres.control("start")
        reply = answer(one, reply)
        one.process.kill()
        for _ in range(3):
            reply = answer(other, reply)
        assert "5 of 5 right" in reply[-1]["text"]
        assert other.say("ada", "/progress")[0]["custom"]["reviews"] == 5


async def test_a_lock_has_one_holder_and_an_announcement_wakes_a_listener(postgres_url, tmp_path):
    one, other = (Database.open(Settings(tmp_path, postgres_url)) for _ in range(2))
    with locks.try_lock(one, "poller") as first, locks.try_lock(other, "poller") as second:
        assert (first, second) == (True, False)
    with locks.try_lock(other, "poller") as afterwards:
        assert afterwards
    wakings = locks.listen(one, "news", timeout=3600)
    await anext(wakings)
    with other.write() as conn:
        locks.announce(conn, "news")
    await asyncio.wait_for(anext(wakings), 60)
    await wakings.aclose()
    one.close(), other.close()
