import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.accounts import access
from bot.channels.web import open_channel, sessions
from bot.channels.web.limits import Pace, network_of
from bot.channels.web.site import Site, origin_of
from bot.cli import build_app
from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import learners
from bot.store.database import Database
from tests.support import add_deck, app_for
from tests.web.browsing import PLANETS, Client, markdown


def site(tmp_path, host="127.0.0.1", **env):
    return Site.of(Settings(tmp_path, host=host, env=env))


def printed_secret(tutor):
    return open_channel(tutor).notices[0].partition("#sign-in=")[2]


@pytest.mark.parametrize("path", ["/", "/widget.js", "/static/chat.js", "/api/chat/state", "/api/decks"])
async def test_another_name_for_this_server_is_refused(client, path):
    assert (await client.get(path)).status_code == 200
    for name in ("elsewhere.example", "localhost.example", "127.0.0.1.example", "x@localhost", "["):
        assert (await client.get(path, headers={"Host": name})).status_code == 403


async def test_only_listed_origins_may_chat_and_none_may_manage(client, host, url):
    for origin in ("https://elsewhere.example", "null", f"{host.origin}0"):
        response = await client.get("/api/chat/state", headers={"Origin": origin})
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers
    listed = {"Origin": host.origin}
    response = await client.get("/api/chat/state", headers=listed)
    assert response.headers["access-control-allow-origin"] == host.origin
    assert (await client.get("/api/decks", headers=listed)).status_code == 403
    assert (await client.get("/api/decks", headers={"Origin": url})).status_code == 200


async def test_a_refusal_can_be_read_by_the_widget(client, host):
    response = await client.post("/api/chat/messages", json={}, headers={"Origin": host.origin})
    assert (response.status_code, response.headers["access-control-allow-origin"]) == (400, host.origin)


async def test_behind_a_tls_proxy_whether_or_not_it_passes_the_host_on(tutor):
    async with (
        app_for(tutor, VIVA_PUBLIC_URL="https://viva.example/study") as url,
        Client(base_url=url) as client,
    ):
        for headers in ({"Host": "viva.example"}, {}):
            response = await client.get("/api/decks", headers={"Origin": "https://viva.example", **headers})
            assert response.status_code == 200


@pytest.mark.parametrize(
    ("host", "env", "url"),
    [
        ("0.0.0.0", {}, "http://127.0.0.1:5005/"),
        ("::1", {}, "http://[::1]:5005/"),
        ("127.0.0.1", {"VIVA_PUBLIC_URL": "https://viva.example/study"}, "https://viva.example/study/"),
    ],
)
def test_the_printed_address_can_be_opened(tmp_path, host, env, url):
    assert site(tmp_path, host, **env).url == url


def test_origins_are_read_as_people_write_them(tmp_path):
    listed = "https://Course.example:443/week/1, http://localhost:8000 https://bücher.example"
    assert site(tmp_path, VIVA_WEB_ORIGINS=listed).widget_origins == {
        "https://course.example",
        "http://localhost:8000",
        "https://xn--bcher-kva.example",
    }


@pytest.mark.parametrize("origin", ["*", "https://*.example", "course.example", "null", "http://a:b"])
def test_a_wrong_origin_setting_is_explained(tmp_path, origin):
    with pytest.raises(VivaError, match="VIVA_WEB_ORIGINS"):
        site(tmp_path, VIVA_WEB_ORIGINS=origin)


@given(st.text("ab1.:[]@/%é-"))
def test_an_origin_is_its_own_origin(text):
    origin = origin_of(f"https://{text}")
    assert origin is None or origin_of(origin) == origin


async def test_the_page_has_a_policy_and_is_cached_until_it_changes(client):
    page = await client.get("/")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert (await client.get("/", headers={"If-None-Match": page.headers["etag"]})).status_code == 304


async def test_a_client_cannot_name_a_learner(tutor, client, url):
    await client.say("/help", learner="owner", sender="owner", learner_id="owner")
    assert len((await client.data("chat/state"))["history"]) == 1
    for claim in ("owner", client.learner(tutor.db).id, printed_secret(tutor), ""):
        async with Client(base_url=url, headers={"Authorization": f"Bearer {claim}".strip()}) as other:
            assert (await other.tell("/help")).status_code == 401
            assert (await other.data("chat/state"))["history"] == []


async def test_the_printed_link_signs_in_the_owner_and_keeps_what_the_guest_did(tutor, client):
    await client.upload("Before signing in.md", markdown(PLANETS))
    as_guest = client.session
    await client.join(printed_secret(tutor))
    assert client.learner(tutor.db).id == learners.owner(tutor.db).id
    decks = {deck["name"]: deck["id"] for deck in (await client.data("decks"))["decks"]}
    assert (await client.delete(f"/api/decks/{decks['Before signing in']}")).status_code == 200
    assert access.holder(tutor.db, sessions.SESSION, as_guest) is None


async def test_a_wrong_or_expired_link_signs_nobody_in(tutor, client):
    expired = access.issue(tutor.db, sessions.SIGN_IN, learners.owner(tutor.db).id, timedelta(seconds=-1))
    for secret in (expired, "wrong", client.session):
        response = await client.post("/api/chat/session", json={"link": secret})
        assert response.status_code == 400
        assert "sign-in" in response.json()["error"]


async def test_a_guest_sees_imported_decks_only_if_they_are_public(tutor, client, stranger):
    (card,) = add_deck(tutor.db, "Staff only", [("What is in the exam?", "Question four")])
    await stranger.join(printed_secret(tutor))
    try:
        assert (await stranger.data(f"chat/cards/{card.id}"))["back"] == "Question four"
        assert (await client.get(f"/api/chat/cards/{card.id}")).status_code == 404
        assert (await client.data("chat/state", deck="Staff only"))["deck"] is None
    finally:
        (await stranger.delete(f"/api/decks/{card.deck_id}")).raise_for_status()


async def test_a_code_links_two_browsers_once(tutor, client, stranger):
    await stranger.upload("Planets.md", markdown(PLANETS))
    reply = await client.say("/link")
    command = re.search(r"/link \d[\d ]+\d", str(reply))[0]
    await stranger.say(command)
    assert client.learner(tutor.db) == stranger.learner(tutor.db)
    assert "Planets" in [deck["name"] for deck in (await client.data("decks"))["decks"]]


async def test_signing_out_ends_the_session(client):
    await client.delete("/api/chat/session")
    assert (await client.tell("/help")).status_code == 401


def test_the_command_prints_a_link_and_can_sign_the_owner_out_everywhere(tmp_path, monkeypatch):
    monkeypatch.setenv("VIVA_HOME", str(tmp_path))
    db = Database.open(Settings(tmp_path))
    link = CliRunner().invoke(build_app(), ["sign-in", "--port", "8123"]).stdout.strip()
    address, _, secret = link.partition("#sign-in=")
    session = sessions.sign_in(db, secret, "")
    assert address == "http://127.0.0.1:8123/"
    assert access.holder(db, sessions.SESSION, session).id == learners.OWNER_ID
    CliRunner().invoke(build_app(), ["sign-in", "--reset"])
    assert access.holder(db, sessions.SESSION, session) is None
    with pytest.raises(VivaError):
        sessions.sign_in(db, secret, "")


async def test_guests_and_messages_are_paced(tutor, monkeypatch):
    for pace in (Pace.NEW_GUESTS, Pace.MESSAGES):
        monkeypatch.setattr(pace, "_value_", (0.001, 2))
    async with app_for(tutor) as url, Client(base_url=url) as one, Client(base_url=url) as other:
        await one.join()
        await other.join()
        assert (await one.post("/api/chat/session", json={})).status_code == 429
        assert [(await one.tell("/help")).status_code for _ in range(3)] == [200, 200, 429]
        assert (await other.tell("/help")).status_code == 200


def test_one_ipv6_network_is_one_caller():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("192.0.2.1") != network_of("192.0.2.2")
