import asyncio
import json
from datetime import timedelta
from pathlib import Path

from playwright.async_api import expect

from bot.accounts import access
from bot.channels.web import open_channel
from bot.channels.web.sessions import SESSION
from bot.store import reviews
from bot.turn.desk import Medium
from bot.tutor.admission import Utterance
from tests.support import app_for
from tests.web.browsing import PLANETS, answer_to, markdown, with_deck

PHONE = {"viewport": {"width": 340, "height": 640}, "is_mobile": True, "has_touch": True}
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp; d = {} and max_value * 2 * 3'

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


async def test_upload_ask_quiz_and_reload_while_another_learner_sees_none_of_it(screen, visit, url):
    page = screen.page
    file = {"name": "Planets.md", "mimeType": "text/markdown", "buffer": markdown(PLANETS)}
    await page.locator("input[type=file]").set_input_files(file)
    await expect(page.locator(".report")).to_contain_text("3 cards")

    reply = await screen.say("Which planet is the largest?")
    await expect(reply.locator("blockquote")).to_contain_text("Jupiter")
    await reply.locator(".source").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Which planet is the largest?")
    await page.keyboard.press("Escape")

    await screen.replying(screen.button("Quiz me on it").last.click())
    for _ in PLANETS:
        reply = await screen.say(answer_to(await screen.question()))
        await expect(reply.locator(".mark.correct")).to_be_visible()
    await expect(reply.locator("[data-move=quiz_end]")).to_be_visible()

    conversation = await screen.replies.all_inner_texts()
    await page.reload()
    await expect(screen.replies).to_have_count(len(conversation))
    assert await screen.replies.all_inner_texts() == conversation
    await screen.button("Progress").click()
    await expect(page.locator(".figures")).to_contain_text("3 reviews")
    await expect(page.locator(".topic").first).to_contain_text("%")
    await expect(page.locator(".columns li")).to_have_count(14)

    other = await visit(url)
    await expect(other.page.locator(".row.deck", has_text="Biology")).to_be_visible()
    await expect(other.page.locator(".row.deck", has_text="Planets")).to_have_count(0)
    await expect(await other.say("Which planet is the largest?")).not_to_contain_text("Jupiter")


async def test_notes_can_be_pasted_or_dropped_and_a_bad_file_is_explained(screen):
    page = screen.page
    await screen.button("Paste text").click()
    await page.get_by_role("textbox", name="Notes").fill("Comet :: A ball of ice that orbits the Sun")
    await page.get_by_label("Title").fill("Sky")
    await screen.button("Add").click()
    await page.evaluate(DROP, ["broken.pdf", "%PDF-1.4 and no more"])
    await expect(page.locator(".report.incorrect")).to_contain_text("Cannot import broken.pdf")
    await expect(page.locator(".row.deck", has_text="Sky")).to_contain_text("1 card")


async def test_markup_in_a_card_a_name_or_a_message_stays_text(screen, tutor):
    page = screen.page
    (card,) = await with_deck(screen, tutor, [("<i>Tags</i>?", MARKUP)], name="<u>Deck</u>")
    await expect((await screen.say(f"/quiz card:{card.id}")).locator(".ask")).to_contain_text("<i>Tags</i>?")
    await expect(await screen.say("/reveal")).to_contain_text(MARKUP)
    await screen.say(MARKUP)
    await expect(screen.said.last).to_have_text(MARKUP)
    await page.locator(".row.deck", has_text="<u>Deck</u>").click()
    await page.locator(".row", has_text="<i>Tags</i>?").click()
    await expect(page.locator("dialog .back")).to_have_text(MARKUP)
    assert await page.locator("img[src=x], u, b:text-is('bold'), i:text-is('Tags')").count() == 0


async def test_a_card_is_found_fixed_removed_and_brought_back(screen, tutor):
    page = screen.page
    await with_deck(screen, tutor)
    await page.locator(".row.deck", has_text="Planets").click()
    await page.get_by_label("Search cards").fill("LARGEST")
    await expect(page.locator("aside .row:visible")).to_have_count(1)
    await page.locator("aside .row:visible").click()
    await screen.button("Fix").click()
    await page.get_by_role("textbox", name="Back").fill("Jupiter, by far")
    await screen.button("Save").click()
    await expect(page.locator("dialog .back")).to_have_text("Jupiter, by far")
    await page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    await page.keyboard.press("Escape")
    await screen.button("1 removed").click()
    await page.locator(".row", has_text="Jupiter, by far").click()
    await screen.button("Bring it back").click()
    await expect(page.locator("header.deck")).to_contain_text("3 cards")


async def test_progress_shows_the_exam_and_starts_todays_share(screen):
    await screen.say("my exam is in 4 days")
    await screen.button("Progress").click()
    exam = screen.page.locator(".exam")
    await expect(exam).to_contain_text("0 of 8 cards seen")
    await expect(exam).to_contain_text("0% is what you would recall")
    await expect((await screen.replying(screen.button("Start").click())).locator(".ask")).to_be_visible()


async def test_data_is_downloaded_and_then_deleted(screen, tutor):
    page = screen.page
    await with_deck(screen, tutor)
    await screen.button("You").click()
    async with page.expect_download() as download:
        await screen.button("Download my data").click()
    assert len(json.loads(Path(await (await download.value).path()).read_text())["cards"]) == 3
    await screen.button("Delete my data").click()
    await page.get_by_label("to confirm").fill("no")
    await screen.button("Delete for good").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Nothing was deleted")
    await page.get_by_label("to confirm").fill("Delete")
    await screen.button("Delete for good").click()
    await expect(page.locator(".welcome")).to_contain_text("Your data has been deleted.")
    await expect(screen.replies).to_have_count(0)


async def test_an_answer_whose_reply_was_lost_is_sent_again_and_counts_once(screen, tutor):
    page = screen.page
    cards = await with_deck(screen, tutor)
    await screen.say(f"/quiz card:{cards[0].id}")

    async def lose_reply(route):
        await route.fetch()
        await route.abort()

    await page.route("**/messages", lose_reply, times=1)
    await expect((await screen.say("Mercury")).locator(".mark.correct")).to_be_visible()
    learner = await screen.learner(tutor.db)
    with tutor.db.read() as conn:
        assert reviews.count(conn, learner.id) == 1


async def test_a_message_typed_offline_survives_a_reload(screen):
    page = screen.page
    await page.route("**/api/**", lambda route: route.abort())
    await screen.input.fill("/help")
    await screen.input.press("Enter")
    await expect(page.locator(".typing")).to_contain_text("Viva is typing")
    await expect(page.locator(".status")).not_to_be_empty()
    await page.reload()
    await expect(screen.said).to_have_text(["/help"])
    await page.unroute("**/api/**")
    await expect(screen.replies).to_have_count(1)
    await expect(screen.said).to_have_count(1)
    await expect(page.locator(".status")).to_be_empty()


async def test_turns_taken_elsewhere_appear_and_a_return_is_greeted(screen, tutor, monkeypatch):
    await screen.say("/help")
    await tutor.hear((await screen.learner(tutor.db)).id, Utterance("hello", Medium("telegram")))
    await screen.input.fill("/topics")
    await screen.input.press("Enter")
    await expect(screen.said.nth(1)).to_have_text("hello")
    await expect(screen.replies).to_have_count(3)
    monkeypatch.setattr("bot.channels.web.welcome._AWAY", timedelta(0))
    await screen.page.reload()
    await expect(screen.replies.last).to_contain_text("Welcome back. Nothing is due.")


async def test_a_multiple_choice_is_answered_by_its_option_and_a_double_click_counts_once(screen, tutor):
    pairs = [*PLANETS, ("Which planet has the widest rings?", "Saturn")]
    cards = await with_deck(screen, tutor, pairs)
    asked = await screen.say(f"/quiz multiple choice deck:{cards[0].deck_id}")
    right = asked.locator("button.option", has_text=answer_to(await screen.question(), pairs))
    reply = await screen.replying(right.evaluate("option => (option.click(), option.click())"))
    await expect(reply.locator(".mark.correct")).to_be_visible()
    await expect(right).to_be_disabled()
    await expect(screen.said).to_have_count(3)


async def test_a_double_click_on_skip_skips_one_question(screen, tutor):
    await screen.say(f"/quiz deck:{(await with_deck(screen, tutor))[0].deck_id}")
    await screen.replying(screen.button("Skip").click())
    await screen.button("Skip").dispatch_event("click", {"detail": 2})  # On the next question's button.
    await screen.say("/repeat")
    await expect(screen.said.filter(has_text="Skip")).to_have_count(1)


async def test_an_answer_to_a_question_that_another_device_has_left_is_not_marked(screen, tutor):
    await screen.say(f"/quiz deck:{(await with_deck(screen, tutor))[0].deck_id}")
    learner, old = await screen.learner(tutor.db), await screen.question()
    await tutor.hear(learner.id, Utterance("/skip", Medium("web")))
    await screen.input.fill(answer_to(old))
    await screen.input.press("Enter")
    await expect(screen.replies.last).to_contain_text("changed nothing")
    await expect(screen.replies).to_have_count(4)
    with tutor.db.read() as conn:
        assert reviews.count(conn, learner.id) == 0
    await expect(
        (await screen.say(answer_to(await screen.question()))).locator(".mark.correct")
    ).to_be_visible()


async def test_after_a_deletion_elsewhere_the_first_message_is_answered(screen, tutor):
    await screen.say("/help")
    access.erase(tutor.db, (await screen.learner(tutor.db)).id)
    await screen.input.fill("What is an enzyme?")
    await screen.input.press("Enter")
    await expect(screen.page.locator(".problem")).to_contain_text("fresh start")
    await expect(screen.replies).to_have_count(1)
    await expect(screen.replies).to_contain_text("speeds up")


async def test_export_and_signing_out_can_be_asked_for_in_chat(screen, tutor):
    await with_deck(screen, tutor)
    await (await screen.say("export my notes")).get_by_role("button", name="Export cards").click()
    await screen.page.get_by_label("Format").select_option("md")
    async with screen.page.expect_download() as download:
        await screen.button("Download").click()
    assert "Jupiter" in Path(await (await download.value).path()).read_text()
    session = json.loads(await screen.page.evaluate("localStorage['viva:page:session']"))
    await (await screen.say("sign out")).locator(".chip").first.click()
    await expect(screen.page.locator(".suggestion").first).to_be_visible()
    assert access.holder(tutor.db, SESSION, session) is None


async def test_while_the_tutor_starts_the_page_says_so_and_takes_a_message(visit, tutor, monkeypatch):
    monkeypatch.setattr(tutor, "_ready", starting := asyncio.Event())
    async with app_for(tutor) as url:
        screen = await visit(url)
        await expect(screen.page.locator(".status")).to_contain_text("still starting")
        await screen.page.locator(".suggestion").last.click()
        await expect(screen.page.locator(".typing")).to_contain_text("Viva is typing")
        starting.set()
        await expect(screen.replies).to_have_count(1)
        await expect(screen.page.locator(".status")).to_be_empty()


async def test_the_printed_link_signs_in_and_leaves_the_address_bar(visit, tutor, url):
    screen = await visit(url + "/#" + open_channel(tutor).notices[0].partition("#")[2])
    await screen.button("You").click()
    await expect(screen.page.get_by_role("heading", name="You are the owner")).to_be_visible()
    assert screen.page.url == url + "/"


async def test_a_quiz_by_keyboard_alone_never_loses_the_focus(screen):
    keyboard = screen.page.keyboard
    await expect(screen.page.locator(".suggestion").first).to_be_visible()
    await expect(screen.input).to_be_focused()
    for _ in range(2):  # A suggestion, then a button of its reply.
        await keyboard.press("Shift+Tab")
        await screen.replying(keyboard.press("Enter"))
        await expect(screen.input).to_be_focused()
    await keyboard.type("/qui")
    await keyboard.press("Shift+Tab")
    await keyboard.press("Enter")
    await expect((await screen.replying(keyboard.press("Enter"))).locator(".ask")).to_be_visible()


async def test_every_view_fits_a_phone_in_the_dark_and_names_its_controls(visit, url, tutor):
    screen = await visit(url, color_scheme="dark", **PHONE)
    page = screen.page
    (card,) = await with_deck(
        screen, tutor, [("Long?", "w" * 200 + "\n```\n" + "x" * 200 + "\n```")], "n" * 90
    )
    await screen.say(f"/explain card:{card.id}")
    devtools = await page.context.new_cdp_session(page)
    for view in ("Notes", "Progress", "You", "Chat"):
        await screen.button(view).click()
        overflow = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
        assert await page.locator("html, body, aside, .scroller").evaluate_all(overflow) == 0
        nodes = (await devtools.send("Accessibility.getFullAXTree"))["nodes"]
        controls = [n for n in nodes if n["role"]["value"] in ("button", "textbox", "searchbox", "radio")]
        assert controls and all(node["name"]["value"] for node in controls)
    paper = await page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    assert paper == "rgb(23, 26, 25)"
