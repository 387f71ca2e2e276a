import asyncio
import re
import socket
import uuid
from contextlib import suppress
from types import SimpleNamespace

import pytest
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.handle import Handled, NotHandled
from wyoming.info import Describe, Info
from wyoming.ping import Ping, Pong

from bot.channels.speech.scripts import SAY_MORE, script
from bot.channels.wyoming import open_channel
from bot.channels.wyoming.agent import MAX_EVENT, Agent
from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import decks, learners, reviews
from bot.store.schema import utcnow
from bot.turn import conversations
from tests.support import add_deck, app_for, free_port

STAGES = ", then ".join(
    f"in stage {number} the comet loses a little more of its ice to the sun" for number in range(14)
)


async def exchange(port, event):
    """As Home Assistant does it: a connection for each event."""
    async with AsyncTcpClient("127.0.0.1", port) as client:
        await client.write_event(event)
        return await client.read_event()


async def say(port, text):
    event = await exchange(port, Transcript(text, {"conversation_id": uuid.uuid4().hex}, "en").event())
    assert Handled.is_type(event.type)
    return Handled.from_event(event).text


async def wait_for(port):
    for _ in range(500):
        with suppress(ConnectionError):
            return await exchange(port, Describe().event())
        await asyncio.sleep(0.01)
    raise AssertionError("the agent did not start")


@pytest.fixture
async def port(tutor):
    port = free_port()
    async with app_for(tutor, VIVA_WYOMING_PORT=port):
        await wait_for(port)
        yield port
        await say(port, "/stop")


@pytest.fixture
def add(tutor):
    added = []

    def add(*pairs):
        added.append(add_deck(tutor.db, "Sky", pairs, learner_id=learners.owner(tutor.db).id))
        return added[-1]

    yield add
    with tutor.db.write() as conn:
        for cards in added:
            decks.retire(conn, cards[0].deck_id, utcnow())


async def test_it_describes_a_conversation_agent_and_nothing_else(port):
    info = Info.from_event(await exchange(port, Describe().event()))
    (program,) = info.handle
    assert program.installed and program.models[0].installed and "en" in program.models[0].languages
    assert not info.intent and not info.satellite
    assert Pong.from_event(await exchange(port, Ping("hello").event())).text == "hello"


async def test_the_owners_quiz_goes_on_across_connections_and_leaves_code_for_a_screen(tutor, port, add):
    cards = add(("Which planet is red?", "Mars"), ("How do you list planets?", "```\nprint(planets)\n```"))
    assert await say(port, f"/quiz deck:{cards[0].deck_id}") == "Question 1 of 1: Which planet is red?"
    assert "starts with, M" in await say(port, "Hint.")
    assert "Which planet is red?" in await say(port, "Repeat.")
    await say(port, "Mars.")
    with tutor.db.read() as conn:
        assert cards[0].id in [review.card_id for review in reviews.log(conn, learners.OWNER_ID)]


async def test_the_microphone_is_kept_open_until_the_learner_stops(port):
    asked, stopped = [await exchange(port, Transcript(text).event()) for text in ("Quiz me.", "Stop.")]
    assert Handled.from_event(asked).continue_conversation
    assert not Handled.from_event(stopped).continue_conversation


async def test_more_goes_on_from_another_server(tutor, port, add):
    (card,) = add(("How does a comet fade?", STAGES))
    await say(port, f"/quiz card:{card.id}")
    heard = [await say(port, "/reveal")]
    other = free_port()
    async with app_for(tutor, VIVA_WYOMING_PORT=other):
        await wait_for(other)
        while SAY_MORE in heard[-1]:
            heard.append(await say(other if len(heard) % 2 else port, "More."))
    with tutor.db.read() as conn:
        whole = script(conversations.history(conn, learners.OWNER_ID, 1)[0].reply)
    assert len(heard) > 1
    assert heard == [whole.say(part) for part in range(len(whole.parts))]


@pytest.mark.parametrize("text", ["", "   ", None, 7, "long " * 2000])
async def test_what_is_no_utterance_is_not_handled(port, text):
    event = await exchange(port, Transcript(text).event())
    assert NotHandled.is_type(event.type) and NotHandled.from_event(event).text


@pytest.mark.parametrize(
    "sent",
    [
        b"POST / HTTP/1.1\r\n",
        b"[]\n",
        b"{}\n",
        b'{"type": "transcript", "data": 3}\n',
        b'{"type": "transcript", "data_length": "many"}\n',
        b'{"type": "transcript", "payload_length": %d}\n' % (MAX_EVENT + 1),
    ],
)
async def test_a_client_that_breaks_the_protocol_is_dropped(port, sent):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(sent)
    assert await asyncio.wait_for(reader.read(), 30) == b""
    writer.close()
    assert await say(port, "/help")


async def test_it_neither_gives_nor_takes_link_codes(tutor, port, student):
    assert not re.search(r"\d", await say(port, "/link"))
    code = re.search(r"\d{8}", (await student.say("/link")).text)[0]
    await say(port, f"link {code}")
    with tutor.db.read() as conn:
        assert learners.get(conn, student.learner.id) == student.learner


def channel(tmp_path, **env):
    return open_channel(SimpleNamespace(settings=Settings(tmp_path, env=env)))


def test_it_listens_on_loopback_unless_the_owner_names_an_address(tmp_path):
    assert channel(tmp_path) is None
    (notice,) = channel(tmp_path, VIVA_WYOMING_PORT="10700").notices
    assert "127.0.0.1" in notice
    assert (
        "no sign-in" in channel(tmp_path, VIVA_WYOMING_PORT="10700", VIVA_WYOMING_HOST="0.0.0.0").notices[1]
    )


@pytest.mark.parametrize(("port", "host"), [("many", "::1"), ("70000", "::1"), ("10700", "my house")])
def test_a_bad_setting_is_named(tmp_path, port, host):
    with pytest.raises(VivaError, match="VIVA_WYOMING_"):
        channel(tmp_path, VIVA_WYOMING_PORT=port, VIVA_WYOMING_HOST=host)


async def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(VivaError, match="Cannot listen"):
        await Agent(None).serve(*taken.getsockname())
