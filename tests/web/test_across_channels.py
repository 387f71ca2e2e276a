"""One learner on the page, in Telegram and on Alexa, with SQLite and with PostgreSQL."""

import json
import re
from datetime import timedelta

import pytest

from bot.ops.settings import Settings
from bot.store import learners, reminders
from bot.store.database import Database
from bot.store.schema import utcnow
from bot.tutor.admission import Tutor
from tests.support import app_for
from tests.telegram.phone import Phone
from tests.telegram.stand_in import BotApi, until
from tests.voice.amazon import Echo
from tests.web.browsing import PLANETS, Client, answer_to, markdown, pictured, png


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
async def home(request, tutor, tmp_path_factory):
    """A tutor on that database, with the session's dialog model."""
    if request.param == "sqlite":
        yield tutor
        return
    settings = Settings(tmp_path_factory.mktemp("home"), request.getfixturevalue("postgres").new_database())
    worker = Tutor(settings, Database.open(settings))
    worker.dialog = tutor.dialog
    worker._ready.set()
    yield worker
    await worker.close()
    worker.db.close()


@pytest.fixture
async def devices(home):
    async with (
        BotApi() as api,
        app_for(home, **api.env, VIVA_TELEGRAM_OPEN=1) as url,
        Client(base_url=url) as browser,
    ):
        yield await browser.join(), Phone(api, home.db), Echo(home)


def text_of(reply):
    return "\n".join(block["text"] for message in reply["messages"] for block in message["blocks"])


async def code_from(browser):
    return "".join(re.search(r"(\d{4}) ?(\d{4})", text_of(await browser.say("/link"))).groups())


async def test_linked_channels_share_one_quiz_and_one_deletion_ends_them_all(home, devices):
    browser, phone, echo = devices
    deck = (await browser.upload("Planets.md", markdown(PLANETS)))[-1]["deck"]["id"]
    await phone.say(f"/link {await code_from(browser)}")
    await echo.intent("LinkIntent", code=await code_from(browser))
    learner = browser.learner(home.db)
    assert phone.learner.id == learner.id

    asked = text_of(await browser.say(f"/quiz deck:{deck}"))
    shown_again = await phone.say(f"/answer {answer_to(asked)}")  # Telegram never showed that question.
    assert not phone.reviews()
    await phone.say(answer_to(shown_again.text))
    await echo.intent("AnswerIntent", answer=answer_to(await echo.intent("AMAZON.RepeatIntent")))
    assert [review.verdict for review in phone.reviews()] == ["correct", "correct"]
    assert (await browser.data("progress"))["reviews"] == 2

    await phone.say("/stop")
    await phone.say("delete my data")
    assert phone.learner
    assert "deleted" in (await phone.say("yes")).text
    with home.db.read() as conn:
        assert not learners.get(conn, learner.id) and not learners.find(conn, "alexa", echo.user)
    assert (await browser.tell("/help")).status_code == 401
    assert "Jupiter" not in await echo.intent("ExplainIntent", topic="the largest planet")


async def test_a_deletion_asked_for_in_the_web_chat_reaches_telegram(home, devices):
    browser, phone, _ = devices
    await phone.say("/add Comet :: A ball of ice")
    await phone.say(f"/link {await code_from(browser)}")
    await browser.say("delete my data")
    await browser.say("yes")
    assert browser.learner(home.db) is None and phone.learner is None
    assert "ball of ice" not in (await phone.say("/mydata"))[0]["document"].decode()


async def test_a_reminder_set_on_the_page_arrives_in_telegram_and_starts_a_review(home, devices):
    browser, phone, _ = devices
    await browser.upload("Planets.md", markdown(PLANETS))
    await phone.say(f"/link {await code_from(browser)}")
    assert "19:00" in text_of(await browser.say("remind me every day at 7pm", zone="Asia/Tokyo"))
    with home.db.write() as conn:
        (reminder,) = reminders.of_learner(conn, phone.learner.id)
        assert (reminder.due.hour, reminder.due.minute) == (10, 0)  # In UTC.
        mine = reminders.reminders.update().where(reminders.reminders.c.learner_id == reminder.learner_id)
        phone.got.clear()
        conn.execute(mine.values(due=utcnow() - timedelta(minutes=1)))
    (nudge,) = await until(lambda: phone.got)
    assert nudge["text"].startswith("Time to study")
    assert "Question 1" in (await phone.press("Start the review")).text


async def test_an_upload_with_a_picture_is_updated_undone_and_exported(devices):
    browser, phone, _ = devices
    notes = markdown([*PLANETS, ("Which planet has these rings?", f"Saturn\n\n{pictured(png())}")])
    deck = (await browser.upload("Planets.md", notes))[-1]["deck"]["id"]
    (found,) = (await browser.data("cards", deck=deck, q="saturn"))["cards"]
    (digest,) = (await browser.data(f"chat/cards/{found['id']}"))["back_media"]
    picture = (await browser.get(f"/api/chat/media/{digest}")).raise_for_status().content

    await phone.say(f"/link {await code_from(browser)}")
    await phone.say(f"/quiz card:{found['id']}")
    assert [sent["photo"] for sent in await phone.press("Show answer") if "photo" in sent] == [picture]

    await phone.upload("Planets.md", notes.replace(b"Mars", b"Ares"))
    assert (await browser.data("cards", deck=deck, q="ares"))["cards"]
    await phone.press("Undo")
    exported = await browser.get("/api/chat/export", params={"format": "jsonl", "deck": deck})
    assert "Mars" in [json.loads(line)["back"] for line in exported.text.splitlines()]
