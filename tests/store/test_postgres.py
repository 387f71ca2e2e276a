"""PostgreSQL when it hangs, is down, stands behind PgBouncer, or is named by an odd URL."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg2
import pytest

from bot.ops import logs
from bot.ops.errors import StorageError
from bot.ops.settings import Settings
from bot.store import database, learners, locks
from bot.store.database import Database
from tests.support.servers import free_port


def opened(tmp_path, url):
    return closing(Database.open(Settings(tmp_path, url)))


@contextmanager
def frozen(postgres):
    server = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
    server.suspend()
    processes = [server, *server.children()]
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in processes:
            process.resume()


def test_a_hung_server_is_given_up_on_and_used_again_once_it_wakes(
    postgres, postgres_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.5)
    monkeypatch.setattr("bot.store.postgres._SPARE_SECONDS", 0.5)
    with opened(tmp_path, postgres_url + "?connect_timeout=1") as db:
        with pytest.raises(StorageError), locks.lock(db, "a turn"), frozen(postgres):
            learners.owner(db)
        assert db.is_up()
        with frozen(postgres):
            with pytest.raises(StorageError) as failure:
                learners.owner(db)
            assert not db.is_up()
        assert "did not answer" in failure.value.detail
        with locks.lock(db, "a turn"):
            assert learners.owner(db)


def test_a_server_that_is_down_is_named_in_the_log_and_not_to_the_learner(tmp_path):
    port = free_port()
    db = Database.connect(Settings(tmp_path, f"postgresql://viva@127.0.0.1:{port}/viva"))
    with pytest.raises(StorageError) as failure:
        learners.owner(db)
    assert "127.0.0.1" not in str(failure.value) and str(port) not in str(failure.value)
    assert str(port) in logs.describe(failure.value)["cause"]
    assert not db.is_up()


async def test_the_urls_options_hold(postgres_url, tmp_path):
    url = postgres_url + "?options=-c%20statement_timeout%3D77s&connect_timeout=9"
    with opened(tmp_path, url) as db:
        with db.read() as conn:
            shown = [conn.exec_driver_sql(f"SHOW {name}_timeout").scalar() for name in ("statement", "lock")]
        assert shown == ["77s", "15s"]
        wakings = locks.listen(db, "news", 60)
        await anext(wakings)
        await wakings.aclose()


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (":five/viva", "numbers"),
        (":1/viva?connect_timeout=soon", "numbers"),
        (":1/viva?colour=red", "colour"),
    ],
)
def test_a_bad_url_gets_one_line_without_its_password(tmp_path, rest, cause):
    with pytest.raises(StorageError, match=cause) as failure:
        Database.open(Settings(tmp_path, f"postgresql://viva:hunter2@127.0.0.1{rest}"))
    assert "hunter2" not in str(failure.value) and "\n" not in str(failure.value)


@contextmanager
def pooled(postgres, url, mode):
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    port, config = free_port(), postgres.folder / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=viva\n"
        "[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
    )
    url = url.replace(f":{postgres.port}/", f":{port}/")
    with subprocess.Popen([program, "--quiet", config], user=postgres.user) as process:
        try:
            while process.poll() is None:
                with suppress(psycopg2.OperationalError):
                    psycopg2.connect(url).close()
                    break
                time.sleep(0.05)
            yield url
        finally:
            process.send_signal(signal.SIGKILL)


def test_pgbouncer_works_in_session_mode(postgres, postgres_url, tmp_path):
    with pooled(postgres, postgres_url, "session") as url, opened(tmp_path, url) as db:
        with locks.lock(db, "a turn"), db.read() as conn:
            assert learners.owner(db)
            assert conn.exec_driver_sql("SHOW lock_timeout").scalar() == "15s"
        with locks.try_lock(db, "a turn") as is_free:
            assert is_free


def test_pgbouncer_in_transaction_mode_gets_one_line(postgres, postgres_url, tmp_path):
    with pooled(postgres, postgres_url, "transaction") as url, pytest.raises(StorageError, match="pool_mode"):
        Database.open(Settings(tmp_path, url))
