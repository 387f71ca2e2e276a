import asyncio
import logging
from contextlib import AsyncExitStack, ExitStack

import httpx
import pytest
from aiohttp import web
from sqlalchemy import event, exc
from structlog.testing import capture_logs

from bot.channels.telegram import inbox
from bot.channels.telegram.config import WEBHOOK_PATH, Config
from bot.channels.telegram.service import SECOND_POLLER, Service
from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import telegram
from bot.store.database import Database
from tests.support import app_for, serving
from tests.telegram.limits import RefusedError
from tests.telegram.phone import Phone
from tests.telegram.stand_in import SECRET_HEADER, until

CARD = ("What is the capital of Peru?", "Lima")
WEBHOOK = {"VIVA_TELEGRAM_OPEN": 1, "VIVA_TELEGRAM_WEBHOOK": 1, "VIVA_PUBLIC_URL": "https://viva.invalid"}


@pytest.fixture(autouse=True)
def _short_standby(monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.service._STANDBY_SECONDS", 0.1)


async def test_429_is_waited_out_and_nothing_is_lost_or_doubled(phone, api):
    api.flood = (2, 1)
    for _ in range(3):
        await phone.say("/help")
    assert len(phone.got) == 3
    assert [status for _, status, _ in api.refusals] == [429]


async def test_an_outage_and_bad_gateways_mend_by_themselves(phone, api):
    await phone.say("/help")
    await api.stop()
    api.push(message=phone.message("/help"))
    api.faults["getUpdates"] = [web.Response(text="<html>Sign in to the Wi-Fi</html>")]
    api.faults["sendMessage"] = [web.Response(status=502, text="Bad Gateway")]
    await api.start()
    await phone.settled()
    assert len(phone.got) == 2


async def test_a_refused_photo_still_leaves_its_words(phone, api):
    await phone.say(f"/quiz card:{phone.add(CARD)[0].id}")
    await phone.say("Lima")
    api.faults["sendPhoto"] = [RefusedError(400, "Bad Request: PHOTO_INVALID_DIMENSIONS")]
    assert "1 review" in (await phone.say("/progress")).text


async def test_an_unreadable_update_does_not_hold_up_the_rest(phone, api):
    api.push(message={"text": "no chat"})
    api.push(message=phone.message(dice={"value": []}))
    assert await phone.say("/help")


async def test_lower_ids_after_a_quiet_week_are_still_answered(phone, api, monkeypatch):
    monkeypatch.setattr("bot.channels.telegram.api.LONG_POLL", 0)
    await phone.say("/help")
    await until(lambda: "offset" not in [call for name, call in api.calls if name == "getUpdates"][-1])
    assert await phone.do(update_id=5, message=phone.message("/help"))


async def test_telegram_keeps_an_update_until_the_database_takes_it(phone, api, tutor):
    def refuse(conn, cursor, statement, *_):
        if statement.startswith("INSERT INTO telegram_updates"):
            refused.append(statement)
            raise exc.OperationalError(statement, None, OSError("disk is full"))

    refused = []
    event.listen(tutor.db.engine, "before_cursor_execute", refuse)
    api.push(message=phone.message("/help"))
    await until(lambda: refused)
    event.remove(tutor.db.engine, "before_cursor_execute", refuse)
    assert api.updates
    await phone.settled()
    assert len(phone.got) == 1


async def test_a_flooding_chat_cannot_fill_the_inbox(phone, api, monkeypatch):
    monkeypatch.setattr(inbox, "MAX_WAITING_IN_CHAT", 3)
    for _ in range(9):
        api.push(message=phone.message("/help"))
    await phone.settled()
    assert len(phone.got) == 3


async def test_nothing_is_kept_of_an_answered_update(phone, tutor):
    await phone.say("a private remark")
    with tutor.db.read() as conn:
        rows = conn.execute(
            telegram.updates.select().where(telegram.updates.c.id == phone.last_update["update_id"])
        )
        assert [(row.chat, row.body) for row in rows] == [(None, None)]


async def test_kill_9_loses_no_message_and_doubles_no_review(api, tmp_path, tutor_on):
    phone = Phone(api, Database.open(Settings(tmp_path)))
    [card] = phone.add(CARD)
    with ExitStack() as stack:
        served = await asyncio.to_thread(
            stack.enter_context, serving(tmp_path, **api.env, VIVA_LOG_LEVEL="info")
        )
        await phone.say(f"/quiz card:{card.id}")
        api.hold["sendMessage"] = asyncio.Event()
        api.push(message=phone.message("Lima"))
        api.push(message=phone.message("/progress"))
        await until(lambda: phone.reviews() and not api.updates)
        assert "viva invite" in served.output()
        assert api.token not in served.output() and "Lima" not in served.output()
    phone.got.clear()
    api.hold.clear()
    async with app_for(await tutor_on(tmp_path), **api.env):
        await phone.settled()
    assert len(phone.reviews()) == 1
    assert "1 of 1" in str(phone.got) and "1 review" in str(phone.got[-1])


async def test_a_wrong_token_is_told_and_the_other_channels_go_on(tutor, api, capsys, caplog):
    caplog.set_level(logging.DEBUG)
    said = []
    env = {**api.env, "VIVA_TELEGRAM_TOKEN": "42:not-the-token"}
    async with app_for(tutor, **env) as url, httpx.AsyncClient() as client:
        await until(lambda: said.append(capsys.readouterr().err) or "BotFather" in "".join(said))
        assert (await client.get(f"{url}/health")).status_code == 200
    assert "not-the-token" not in "".join(said) + caplog.text


async def test_a_second_poller_is_reported_and_the_bot_comes_back(phone, api):
    await phone.say("/help")
    with capture_logs() as logs:
        async with httpx.AsyncClient() as rival:
            while SECOND_POLLER not in str(logs):
                await rival.post(f"{api.env['VIVA_TELEGRAM_API_URL']}/bot{api.token}/getUpdates")
    assert await phone.say("/help")


@pytest.mark.parametrize(
    ("env", "named"),
    [
        ({"VIVA_TELEGRAM_TOKEN": "secret/../x"}, "not a bot token"),
        ({"VIVA_TELEGRAM_API_URL": "localhost"}, "API_URL"),
        ({"VIVA_TELEGRAM_OPEN": "maybe"}, "1 or 0"),
        ({"VIVA_TELEGRAM_WEBHOOK": "1"}, "VIVA_PUBLIC_URL"),
        ({"VIVA_TELEGRAM_WEBHOOK": "1", "VIVA_PUBLIC_URL": "http://127.0.0.1"}, "https"),
    ],
)
def test_a_wrong_setting_is_named(env, named):
    with pytest.raises(VivaError, match=named):
        Config.from_env({"VIVA_TELEGRAM_TOKEN": "1:a", **env})


async def test_the_webhook_takes_only_updates_with_its_secret(tutor, api):
    phone = Phone(api, tutor.db)
    async with app_for(tutor, **api.env, **WEBHOOK) as url, httpx.AsyncClient(base_url=url) as client:
        await until(lambda: api.webhook)
        api.proxy_to = url
        forged = {"update_id": 1, "message": phone.message("/help")}
        for headers in ({}, {SECRET_HEADER: "guess"}):
            assert (await client.post(WEBHOOK_PATH, json=forged, headers=headers)).status_code == 403
        right = {SECRET_HEADER: api.webhook["secret_token"]}
        assert (await client.post(WEBHOOK_PATH, content=b"[", headers=right)).status_code == 400
        assert await phone.say("/help")
        await phone.do(**phone.last_update)
    assert len(phone.got) == 1 and not api.count("getUpdates")


@pytest.mark.parametrize("webhook", [False, True])
async def test_of_two_workers_one_answers_and_the_other_takes_over(
    api, tutor_on, tmp_path, postgres_url, webhook
):
    env = api.env | (WEBHOOK if webhook else {})
    first, second = await tutor_on(tmp_path, postgres_url), await tutor_on(tmp_path, postgres_url)
    phone = Phone(api, second.db)
    [card] = phone.add(CARD)
    async with AsyncExitStack() as leader, AsyncExitStack() as standby:
        await leader.enter_async_context(app_for(first, **env))
        await until(lambda: api.webhook if webhook else api.commands)
        url = await standby.enter_async_context(app_for(second, **env))
        api.proxy_to = url
        assert len(await phone.say(f"/quiz card:{card.id}")) == 1
        await leader.aclose()
        await phone.say("Lima")
    assert len(phone.reviews()) == 1 and not api.refusals


async def test_a_worker_that_lost_its_lock_gives_way(api, tutor_on, tmp_path, postgres_url):
    def in_charge():
        with worker.db.read() as conn:
            return telegram.in_charge(conn, api.bot["id"])

    worker = await tutor_on(tmp_path, postgres_url)
    async with app_for(worker, **api.env, **WEBHOOK) as api.proxy_to:
        first = await until(in_charge)
        with worker.db.write() as conn:
            telegram.take_charge(conn, api.bot["id"], "viva_test_bot", "another worker")
        # Only a worker that stepped down asks for the lock again.
        await until(lambda: in_charge() == first)
        assert len(await Phone(api, worker.db).say("/help")) == 1


async def test_what_arrives_during_shutdown_is_answered_after_the_restart(api, tutor_on, tmp_path):
    worker = await tutor_on(tmp_path)
    phone, service = Phone(api, worker.db), Service(worker, Config.from_env(api.env))
    phone.add(CARD)
    running = asyncio.create_task(service.run())
    await until(lambda: api.commands)
    await worker.close()
    api.push(message=phone.message("/help"))
    await until(lambda: not api.updates or running.done())
    running.cancel()
    await asyncio.wait([running])
    assert not phone.got
    async with app_for(await tutor_on(tmp_path), **api.env):
        await phone.settled()
    assert len(phone.got) == 1
