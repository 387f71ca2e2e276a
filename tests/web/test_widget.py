import json
from pathlib import Path

from playwright.async_api import expect

from bot.accounts import access
from bot.channels.web.sessions import SESSION
from tests.support import CARDS, add_deck
from tests.web.browsing import PLANETS, answer_to, host_site

EXAMPLE = Path(__file__).parents[2] / "examples" / "course-page.html"
LOUD_CSS = """<style>html { font-size: 62.5% }
* { color: red !important; font-size: 40px !important; letter-spacing: 9px !important; --accent: red }
button, textarea, .panel { display: none !important }</style>"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"


def course_page(url):
    return EXAMPLE.read_text().replace("http://127.0.0.1:5005", url).replace("NLP starter course", "Biology")


async def opened(visit, address, **options):
    screen = await visit(address, **options)
    await screen.button("Study with Viva").click()
    return screen


async def test_the_example_page_quizzes_on_its_deck_from_another_site_without_cookies(visit, host, url):
    screen = await opened(visit, host.publish(course_page(url)))
    page = screen.page
    await expect(page.get_by_role("heading", name="Biology")).to_be_visible()
    await screen.replying(page.locator(".suggestion").first.click())
    pairs = [(front.rstrip("?"), back) for front, back in CARDS]
    reply = await screen.say(answer_to(await screen.question(), pairs))
    await expect(reply.locator(".mark.correct")).to_be_visible()

    await page.keyboard.press("Escape")
    await expect(screen.button("Study with Viva")).to_be_focused()
    await page.reload()
    await screen.button("Study with Viva").click()
    await expect(screen.replies).to_have_count(2)
    assert await page.context.cookies() == []

    loaded = await page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert all(address.startswith((url, host.origin)) for address in loaded)
    files = {address for address in loaded if address.endswith((".js", ".css"))}
    assert 20_000 < sum([len(await (await page.request.get(address)).body()) for address in files]) < 70_000


async def test_the_hosts_styles_keys_and_blocked_storage_do_not_reach_it(visit, host, url):
    html = course_page(url) + LOUD_CSS + "<script>onkeydown = (event) => event.preventDefault()</script>"
    screen = await opened(visit, host.publish(html), script=NO_STORAGE)
    await screen.input.press_sequentially("/help")
    reply = await screen.replying(screen.input.press("Enter"))
    style = "each => ['color', 'fontSize', 'letterSpacing'].map(name => getComputedStyle(each)[name])"
    assert await reply.evaluate(style) == ["rgb(32, 38, 36)", "15px", "normal"]


async def test_a_site_that_is_not_listed_gets_no_chat(visit, url):
    with host_site() as unlisted:
        screen = await opened(visit, unlisted.publish(course_page(url)))
        await expect(screen.page.locator(".status")).to_contain_text("VIVA_WEB_ORIGINS")
        await expect(screen.page.locator(".suggestion")).to_have_count(0)


async def test_each_page_has_its_own_quiz_and_finds_the_cards_added_there(visit, host, url, tutor):
    screen = await opened(visit, host.publish(course_page(url)))
    await screen.say("/quiz")
    session = await screen.page.evaluate(
        "localStorage[Object.keys(localStorage).find((key) => /session$/.test(key))]"
    )
    add_deck(tutor.db, "Week 2", PLANETS, learner_id=access.holder(tutor.db, SESSION, json.loads(session)).id)

    await screen.page.goto(host.publish(course_page(url).replace('"Biology"', '"Week 2"')))
    await screen.button("Study with Viva").click()
    await expect(screen.page.get_by_role("heading", name="Week 2")).to_be_visible()
    await expect(screen.replies).to_have_count(0)
    await screen.say("/add What is a comet? :: A ball of ice")
    await expect(await screen.say("What is a comet?")).to_contain_text("A ball of ice")
    await expect((await screen.say("quiz me on week 2")).locator(".ask")).to_contain_text("planet")


async def test_a_visitor_exports_and_deletes_without_leaving_the_host(visit, host, url):
    screen = await opened(visit, host.publish(course_page(url)))
    await screen.say("/add Comet :: A ball of ice")
    await screen.button("You and your data").click()
    async with screen.page.expect_download() as download:
        await screen.button("Download my data").click()
    assert "A ball of ice" in Path(await (await download.value).path()).read_text()
    await screen.button("Delete my data").click()
    await screen.page.get_by_label("to confirm").fill("delete")
    await screen.button("Delete for good").click()
    await expect(screen.replies).to_have_count(0)
    await expect(screen.page.locator("dialog")).to_have_count(0)
