"""Real Whisper and Piper, with a synthesized student on Chromium's fake microphone."""

import pytest
from playwright.async_api import expect

from bot.channels import listening
from bot.store import learners, reviews
from tests.support import add_deck
from tests.support.audio import noise, silence, synthesize
from tests.web.browsing import PLANETS, answer_to

pytestmark = pytest.mark.skipif(not listening.available(), reason="the speech extra is not installed")

# The tutor's speech plays until the test lets it end, by which time the student's next line is in place.
HELD_SPEECH = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  this.loop = true;
  start.call(this);
  window.playing = this;
};"""
END_SPEECH = "() => { const source = playing; playing = null; source.stop(); return source.buffer.duration; }"


@pytest.fixture(scope="module", autouse=True)
async def _models(tutor):
    """A first download takes longer than a page is waited for."""
    await listening.voice("Ready.", "wav")
    await listening.transcribe(tutor, learners.owner(tutor.db).id, synthesize("Mercury."))


async def test_a_whole_quiz_hands_free(visit, url, tutor, microphone):
    screen = await visit(url, script=HELD_SPEECH)
    page, pairs = screen.page, PLANETS[:2]
    await screen.say("/help")
    learner = await screen.learner(tutor.db)
    deck = add_deck(tutor.db, "Planets", pairs, learner_id=learner.id)[0].deck_id
    await screen.say(f"/quiz deck:{deck}")

    async def tutor_speaks():
        await page.wait_for_function("() => window.playing")

    async def then_student(audio):
        microphone.write_bytes(audio)
        assert await page.evaluate(END_SPEECH) > 1
        await tutor_speaks()
        return screen.replies.last

    await screen.button("Hands-free quiz").click()
    await tutor_speaks()
    turns = await screen.replies.count()
    await then_student(noise(0.6))
    await expect(page.locator(".voice")).to_contain_text(listening.NOT_CAUGHT)
    assert await screen.replies.count() == turns

    await expect(
        (await then_student(synthesize("Give me a hint."))).locator("[data-move=hint]")
    ).to_be_visible()
    for _ in range(2 * len(pairs)):  # A card answered with help may come back.
        answer = answer_to(await screen.question())
        reply = await then_student(synthesize(f"{answer}."))
        await expect(screen.said.last).to_contain_text(answer, ignore_case=True)
        await expect(reply.locator(".mark.correct")).to_be_visible()
        if await reply.locator("[data-move=quiz_end]").count():
            break
    await page.evaluate(END_SPEECH)
    await expect(screen.button("Hands-free quiz")).to_have_attribute("aria-pressed", "false")
    await expect(reply.locator("[data-move=quiz_end]")).to_be_visible()
    with tutor.db.read() as conn:
        assert len({review.card_id for review in reviews.log(conn, learner.id)}) == len(pairs)


async def test_one_spoken_question_is_shown_as_heard_even_after_a_reload(screen, microphone):
    microphone.write_bytes(synthesize("What is an enzyme?"))
    await expect(screen.page.locator(".suggestion").first).to_be_visible()
    reply = await screen.replying(screen.button("Speak a message").click())
    await expect(reply).to_contain_text("speeds up a chemical reaction")
    await screen.page.reload()
    await expect(screen.page.locator(".learner")).to_contain_text(
        "Viva heard: What is an enzyme", ignore_case=True
    )


OPEN_MICROPHONES = """
window.tracks = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await open(wanted);
  tracks.push(...stream.getTracks());
  return stream;
};"""


async def test_pressing_stop_in_a_hands_free_quiz_closes_the_microphone(visit, url, microphone):
    microphone.write_bytes(silence(1))
    screen = await visit(url, script=OPEN_MICROPHONES)
    await expect(screen.page.locator(".suggestion").first).to_be_visible()
    await screen.replying(screen.button("Hands-free quiz").click())
    await screen.button("Answer now").click()
    await expect(screen.page.locator(".voice")).to_contain_text("Listening")
    await screen.replying(screen.button("Stop").click())
    await expect(screen.button("Hands-free quiz")).to_have_attribute("aria-pressed", "false")
    assert await screen.page.evaluate("tracks.map((track) => track.readyState)") == ["ended", "ended"]


async def test_what_was_said_during_a_network_cut_is_sent_afterwards(screen, microphone):
    microphone.write_bytes(synthesize("What is an enzyme?"))
    await expect(screen.page.locator(".suggestion").first).to_be_visible()
    await screen.page.route("**/transcript?*", lambda route: route.abort(), times=1)
    reply = await screen.replying(screen.button("Speak a message").click())
    await expect(reply).to_contain_text("speeds up a chemical reaction")


async def test_steady_noise_is_not_speech_but_a_voice_over_it_is(screen):
    rooms = [[0.0] * 4 + [0.05] * 100, [0.05] * 20 + [0.3] * 20 + [0.05] * 40, [0.2] * 10 + [0.001] * 40]
    judge = "async rooms => rooms.map((await import('./static/voice.js')).speechIn)"
    fan, over_fan, at_once = await screen.page.evaluate(judge, rooms)
    assert not fan["spoke"]
    assert over_fan == at_once == {"spoke": True, "quiet": 2000}
