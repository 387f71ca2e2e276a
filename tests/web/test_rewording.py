"""The writer's rewording follows the quote, in each channel's own way. A script sets the writer's pace."""

import threading

import pytest
from playwright.async_api import expect

from bot import writer
from bot.channels import speech
from bot.turn.desk import Medium
from bot.tutor.admission import Utterance
from tests.support import app_for
from tests.support.servers import TOKEN
from tests.telegram.phone import Phone, buttons
from tests.telegram.stand_in import BotApi, until
from tests.web.browsing import Client

FIRST, SECOND = "An enzyme is a helper.", "It makes a reaction go faster."
QUOTE = "speeds up a chemical reaction"


@pytest.fixture
def go_on(monkeypatch):
    """The writer gives one sentence, and its second once this is set."""
    event = threading.Event()

    def reword(*_):
        yield FIRST
        event.wait()
        yield SECOND

    monkeypatch.setattr(writer, "available", lambda: True)
    monkeypatch.setattr(writer, "reword", reword)
    yield event
    event.set()


async def test_it_streams_in_on_the_page_while_the_chat_goes_on(screen, go_on):
    await screen.say("What is an enzyme?")
    reply = await screen.say("/simpler")
    await expect(reply.locator(".rewording")).to_have_text(writer.REWORDING_LABEL + FIRST)
    await expect(reply.locator(".rewording + .quote")).to_contain_text(QUOTE)
    await screen.say("/help")
    go_on.set()
    await expect(reply.locator("[aria-busy], .choices")).to_have_count(0)
    await screen.page.reload()
    await expect(reply.locator(".rewording")).to_contain_text(f"{FIRST} {SECOND}")


async def test_it_is_edited_in_on_telegram_and_the_buttons_stay(tutor, go_on):
    async with BotApi() as api, app_for(tutor, **api.env, VIVA_TELEGRAM_OPEN=1):
        phone = Phone(api, tutor.db)
        await phone.say("What is an enzyme?")
        [sent] = await phone.say("/simpler")
        offered = buttons(sent)
        assert QUOTE in sent["text"] and SECOND not in sent["text"] and await phone.say("/help")
        go_on.set()
        await until(lambda: SECOND in sent["text"])
    assert sent["text"].index(SECOND) < sent["text"].index(QUOTE)
    assert buttons(sent) == offered and not api.refusals


async def test_rest_waits_for_all_of_it(tutor, go_on):
    go_on.set()
    async with (
        app_for(tutor, VIVA_API_TOKEN=TOKEN) as url,
        Client(base_url=url, headers={"Authorization": f"Bearer {TOKEN}"}) as client,
    ):
        for text in ("What is an enzyme?", "/simpler"):
            response = await client.post(
                "/webhooks/rest/webhook", json={"sender": "reworded", "message": text}
            )
    assert SECOND in response.json()[0]["text"] and response.json()[0]["custom"]["written"]


async def test_a_voice_says_what_there_is_at_its_deadline(tutor, student, go_on):
    await student.say("What is an enzyme?")
    asked = Utterance("/simpler", Medium("test", spoken=True))
    said = await speech.talk(tutor, student.learner.id, asked, seconds=1)
    assert QUOTE in said.text and SECOND not in said.text
