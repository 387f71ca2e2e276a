import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels import listening
from bot.channels.web.shown import shown
from bot.ops.errors import BusyError
from bot.ops.settings import Settings
from bot.store import browsing, cards, learners
from bot.store.database import Database
from bot.store.learners import Role
from bot.turn.reply import Block, Kind, Message, Move, Reply
from bot.tutor.admission import MAX_MESSAGE, Tutor
from tests.support import add_deck, app_for
from tests.web.browsing import PLANETS, Client, events, markdown


@pytest.fixture
def own(tutor, client):
    return add_deck(tutor.db, "Planets", PLANETS, learner_id=client.learner(tutor.db).id)


async def fronts(client, **params):
    return [card["front"] for card in (await client.data("cards", **params))["cards"]]


async def test_a_message_sent_twice_counts_once(client, own):
    await client.say(f"/quiz card:{own[0].id}")
    first, second = await asyncio.gather(*(client.say("Mercury", key="same") for _ in range(2)))
    assert first == second
    assert first["messages"][0]["verdict"] == "correct"
    assert (await client.data("progress"))["reviews"] == 1


async def test_a_button_of_an_earlier_question_changes_nothing(client, own):
    asked = await client.say(f"/quiz card:{own[0].id}")
    await client.say("Mercury")
    assert (await client.say("/reveal", turn=asked["turn"]))["messages"][0]["move"] == "clarify"
    assert (await client.data("progress"))["reviews"] == 1


def test_the_right_option_is_never_sent():
    options = (Block(Kind.OPTION, "Mars", "A"), Block(Kind.OPTION, "Venus", "B"))
    sent = [shown(Reply((Message(Move.QUESTION, options, correct_option=right),))) for right in (0, 1)]
    assert sent[0] == sent[1]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"text": None}, 400),
        ({"text": 3}, 400),
        ({"key": ""}, 400),
        ({"key": "k" * 65}, 400),
        ({"turn": "1"}, 400),
        ({"speak": "mp3"}, 400),
        ({"text": "x" * (MAX_MESSAGE + 1)}, 413),
        ({"text": "x" * 300_000}, 413),
        ({"text": "   "}, 200),
        ({"text": "a\0b\ud800", "zone": "../../etc", "deck": "\0"}, 200),
        ({"deck": "d" * 65}, 400),
    ],
)
async def test_odd_messages_get_a_clear_answer(client, fields, status):
    body = json.dumps({"text": "/help", "key": "k", **fields})
    response = await client.post("/api/chat/messages", content=body)
    assert response.status_code == status
    assert ("reply" if status == 200 else "error") in events(response)[-1]


async def test_the_browsers_zone_is_recorded_only_for_a_learner_who_has_none(tutor, client):
    for zone in ("Mars/Olympus", "Asia/Tokyo", "Europe/Oslo"):
        await client.say("/help", zone=zone)
    assert client.learner(tutor.db).zone == "Asia/Tokyo"


async def test_a_notice_arrives_before_the_work_ends_and_a_late_refusal_after_it(client, monkeypatch):
    seen = asyncio.Event()

    async def slow(_tutor, _learner, _utterance, notify):
        await asyncio.to_thread(notify, "Loading a model…")
        await seen.wait()
        raise BusyError("Busy.")

    monkeypatch.setattr(Tutor, "hear", slow)
    async with client.stream("POST", "/api/chat/messages", json={"text": "hi", "key": "k"}) as response:
        lines = response.aiter_lines()
        assert json.loads(await anext(lines)) == {"notice": "Loading a model…"}
        seen.set()
        assert json.loads(await anext(lines)) == {"error": "Busy.", "status": 503}


async def test_any_server_may_take_the_next_request(tutor, client, own):
    await client.say(f"/quiz card:{own[0].id}")
    async with app_for(tutor) as url, Client(base_url=url, headers=client.headers) as elsewhere:
        assert (await elsewhere.say("Mercury"))["messages"][0]["verdict"] == "correct"


async def test_without_the_speech_extra_a_recording_is_told_how_to_turn_it_on(client, monkeypatch):
    monkeypatch.setattr(listening, "available", lambda: False)
    response = await client.post("/api/chat/transcript", content=b"sound")
    assert response.json()["error"] == listening.HOW_TO_ENABLE


async def test_another_learners_cards_are_out_of_reach(client, stranger, own):
    card = own[0]
    assert await fronts(client, q="mercury") == [card.front]
    assert await fronts(stranger, q="mercury") == await fronts(stranger, deck=card.deck_id) == []
    assert (await stranger.get(f"/api/chat/cards/{card.id}")).status_code == 404
    assert (await stranger.patch(f"/api/cards/{card.id}", json={"back": "Venus"})).status_code == 404
    assert (await stranger.delete(f"/api/decks/{card.deck_id}")).status_code == 404
    exported = await stranger.get("/api/chat/export", params={"format": "jsonl", "deck": card.deck_id})
    assert "Mercury" not in exported.text


async def test_a_guest_changes_a_shared_deck_only_for_themself(client, stranger):
    (card,) = (await client.data("cards", q="chromosomes human body"))["cards"]
    await client.patch(f"/api/cards/{card['id']}", json={"back": "Forty-six"})
    assert await fronts(client, q="forty-six") == [card["front"]]
    assert (await stranger.data(f"chat/cards/{card['id']}"))["back"] == "46"
    deck = (await client.data(f"chat/cards/{card['id']}"))["deck_id"]
    assert (await client.delete(f"/api/decks/{deck}")).status_code == 404


async def test_a_fix_can_be_undone_and_cannot_be_blank(client, own):
    path = f"/api/cards/{own[0].id}"
    assert (await client.patch(path, json={"back": " "})).status_code == 400
    assert (await client.patch(path, json={"back": "Venus"})).json()["fixed"]
    assert (await client.patch(path, json={"back": None})).json()["back"] == "Mercury"


async def test_a_guests_fixes_are_bounded(client, own, monkeypatch):
    monkeypatch.setattr("bot.channels.web.cards.GUEST_FIXES", 10)
    fixes = [await client.patch(f"/api/cards/{card.id}", json={"back": "Neptune"}) for card in own[:2]]
    assert [response.status_code for response in fixes] == [200, 413]
    assert await fronts(client, q="neptune") == [own[0].front]


async def test_pages_of_cards_follow_on(tutor, client):
    pairs = [(f"Card {number}", "Back") for number in range(70)]
    deck = add_deck(tutor.db, "Long", pairs, learner_id=client.learner(tutor.db).id)[0].deck_id
    first, second = [await client.data("cards", deck=deck, start=start) for start in (0, 50)]
    assert [card["front"] for card in first["cards"] + second["cards"]] == [front for front, _ in pairs]
    assert (first["more"], second["more"]) == (True, False)
    assert (await client.get("/api/cards", params={"start": "-1"})).status_code == 400


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_search_finds_exactly_the_cards_that_hold_a_word(kind, tmp_path, request):
    url = request.getfixturevalue("postgres_url") if kind == "postgresql" else None
    db = Database.open(Settings(tmp_path, url))
    learner = learners.identify(db, "web", "searcher", Role.GUEST)
    texts = ["50% off", "a_b", "ab", "[é]*?", "É^]", "a/b\\é", "Éa", "é-a"]
    first, *_ = add_deck(db, "Signs", [(f"#{text}", "#") for text in texts], learner_id=learner.id)

    def plain(text):
        return text.lower().replace("é", "e")

    @given(st.text("aBe%_/\\[]*?^-é", min_size=1, max_size=3))
    def check(word):
        with db.read() as conn:
            found = browsing.page(conn, learner, browsing.Wanted(words=(word,)), 0, 50)
        assert [card.front[1:] for card in found] == [t for t in texts if plain(word) in plain(t)]

    check()
    with db.write() as conn:
        cards.fix(conn, learner.id, first.id, back="Mine", hidden=True)
    with db.read() as conn:
        assert list(browsing.sizes(conn, learner).values()) == [browsing.Size(cards=7, removed=1)]
        assert browsing.one(conn, learner, first.id)[1] == cards.Fix(back="Mine", hidden=True)
        assert browsing.fixed_by(conn, learner.id) == 4
        assert browsing.stored_by(conn, learner.id, "Signs.md") == (0, 0)
        assert browsing.stored_by(conn, learner.id, "Other.md")[0] == browsing.stored_by_guests(conn) == 8
    db.close()


@pytest.mark.parametrize(
    ("query", "front"),
    [
        ("sturtevant's", "Sturtevant’s map"),
        ("Kepler’s", "Kepler's laws"),
        ("inadapte", "Inadapté"),
        ("NAÏVE", "Naive realism"),
        ('"realism"', "Naive realism"),
        ("“gene order”", "Sturtevant’s map"),
        ("laws?", "Kepler's laws"),
        ("1910-13", "Sturtevant’s map"),
        ("ёлка", "Елка"),
    ],
)
async def test_search_forgives_accents_quotes_and_apostrophes(tutor, client, query, front):
    pairs = {"Sturtevant’s map": "Gene order, 1910–13", "Kepler's laws": "Order in no gene", "Елка": "Fir"}
    pairs |= {"Inadapté": "Unsuited", "Naive realism": "Things are as seen"}
    add_deck(tutor.db, "Mixed", pairs.items(), learner_id=client.learner(tutor.db).id)
    assert await fronts(client, q=query) == [front]


async def test_a_deck_that_is_gone_exports_nothing_else(client, own):
    await client.delete(f"/api/decks/{own[0].deck_id}")
    response = await client.get("/api/chat/export", params={"format": "md", "deck": own[0].deck_id})
    assert response.status_code == 404


async def test_a_match_in_a_front_comes_first(tutor, client):
    pairs = [("Moons", "Saturn has many"), ("Saturn", "Ringed")]
    add_deck(tutor.db, "Sky", pairs, learner_id=client.learner(tutor.db).id)
    assert await fronts(client, q="saturn") == ["Saturn", "Moons"]


@pytest.fixture
def few_guests(monkeypatch):
    """The other tests' guests must not count against a space as small as these."""
    monkeypatch.setattr("bot.channels.allowance.FULL_GUESTS", 10**6)


async def test_a_guests_space_is_bounded_and_removing_a_deck_does_not_renew_it(tutor, few_guests):
    async with app_for(tutor, VIVA_WEB_GUEST_CARDS=4) as url, Client(base_url=url) as guest:
        await guest.join()
        deck = (await guest.upload("Planets.md", markdown(PLANETS)))[-1]["deck"]
        await guest.delete(f"/api/decks/{deck['id']}")
        assert "error" in (await guest.upload("More.md", markdown([("Sun?", "Star"), ("Moon?", "Rock")])))[-1]
        assert not any(deck["own"] for deck in (await guest.data("decks"))["decks"])


async def test_a_guest_cannot_grow_without_end_under_one_files_name(tutor, few_guests):
    async with app_for(tutor, VIVA_WEB_GUEST_CARDS=3) as url, Client(base_url=url) as guest:
        await guest.join()
        params = {"name": "Planets.md", "choice": "separate"}
        sent = [await guest.post("/api/decks", params=params, content=markdown(PLANETS)) for _ in range(3)]
        assert ["error" in events(response)[-1] for response in sent] == [False, False, True]


async def test_uploads_by_guests_can_be_switched_off(tutor):
    async with app_for(tutor, VIVA_WEB_GUEST_CARDS=0) as url, Client(base_url=url) as guest:
        await guest.join()
        assert "guests" in (await guest.upload("Planets.md", markdown(PLANETS)))[-1]["error"]


async def test_an_upload_past_the_limit_is_refused(client):
    limit = (await client.data("decks"))["maxUpload"]
    response = await client.post("/api/decks", params={"name": "big.txt"}, content=b"x" * (limit + 1))
    assert response.status_code == 413


async def test_deleting_needs_confirmation_and_takes_only_ones_own(tutor, client, stranger, own):
    assert (await client.request("DELETE", "/api/chat/data", json={"confirm": "yes"})).status_code == 400
    assert "Mercury" in (await client.get("/api/chat/data")).text
    await client.request("DELETE", "/api/chat/data", json={"confirm": "delete"})
    assert client.learner(tutor.db) is None
    assert stranger.learner(tutor.db)
