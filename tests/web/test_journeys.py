"""The main journeys by keyboard alone, in both browsers, wide and narrow, behind nginx with a path prefix."""

import asyncio
import json
import shutil
import time

import pytest

from bot.accounts import access
from bot.channels.web.sessions import SESSION
from tests.support import CARDS
from tests.telegram.stand_in import until
from tests.web import firefox, nginx
from tests.web.browsing import PLANETS, answer_to

SCREENS = {"laptop": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 640}}
NOTES = "\n\n".join(f"Q: {front}\nA: {back}" for front, back in PLANETS)
WATCH = """
document.onsecuritypolicyviolation = (event) => console.error("Content Security", event.blockedURI);
window.root = () => document.querySelector("viva-chat")?.shadowRoot ?? document;
window.all = (selector) => [...root().querySelectorAll(selector)];
window.focused = () => document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
window.nameOf = (each) => each.ariaLabel ?? (each.labels?.[0]?.firstChild ?? each).textContent;
"""
CONTROLS = "button, input, textarea, select, [tabindex]"


class Typist:
    """A learner with no mouse."""

    def __init__(self, page):
        self.page, self.keys = page, page.keyboard

    async def until(self, expression):
        deadline = time.monotonic() + 30
        while not (value := await self.page.evaluate(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            await asyncio.sleep(0.05)
        return value

    async def sees(self, selector, text=""):
        """The text of the last element that matches, once it shows and holds `text`."""
        last = f"all({json.dumps(selector)}).filter((each) => each.checkVisibility()).at(-1)"
        return await self.until(
            f"{last}?.textContent.includes({json.dumps(text)}) && ({last}.textContent || ' ')"
        )

    async def reach(self, name):
        """Tab to the last control whose name starts so."""
        target = f"""all("{CONTROLS}").findLast((each) => each.checkVisibility()
            && nameOf(each).startsWith({json.dumps(name)})
            && (!all("dialog").length || each.closest("dialog")))"""
        way = f"""((to) => to && (to === focused() ? "here" : focused() !== document.body
            && focused().compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING
            ? "Shift+Tab" : "Tab"))({target})"""
        for _ in range(60):
            if (key := await self.until(way)) == "here":
                return
            await self.keys.press(key)
        raise AssertionError(f"{name} cannot be reached")

    async def press(self, name):
        await self.reach(name)
        await self.keys.press("Enter")

    async def write(self, name, text):
        await self.reach(name)
        await self.keys.type(text)

    async def say(self, text):
        count = await self.page.evaluate("all('.tutor').length")
        await self.write("Your message", f"{text}\n")
        await self.until(f"all('.tutor').length > {count}")

    async def fits(self):
        return await self.page.evaluate(
            "all('html, aside, .scroller, dialog').every((each) => each.scrollWidth <= each.clientWidth)"
        )


def program(*names):
    found = next(
        filter(None, (shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in names)), None
    )
    return found or pytest.skip(f"{names[0]} is not installed")


@pytest.fixture(scope="module")
async def sites(tutor):
    async with nginx.proxied(program("nginx"), tutor) as served:
        yield served


@pytest.fixture(scope="module")
async def gecko():
    async with firefox.launch(program("firefox-esr", "firefox")) as launched:
        yield launched


@pytest.fixture(params=["chromium laptop", "chromium phone", "firefox laptop", "firefox phone"])
async def arrive(request, visit, gecko):
    browser, screen = request.param.split()

    async def arrived(address):
        if browser == "firefox":
            return Typist(await gecko.open(address, SCREENS[screen], WATCH))
        return Typist((await visit(address, script=WATCH, viewport=SCREENS[screen])).page)

    gecko.errors.clear()
    yield arrived
    assert gecko.errors == []


async def test_notes_are_pasted_studied_fixed_and_deleted(arrive, sites, tutor):
    student = await arrive(sites.viva)
    await student.press("Notes")
    await student.press("Paste text")
    await student.keys.type(NOTES)
    await student.write("Title", "Planets\n")
    await student.sees(".report", "3 cards")
    await student.press("Quiz me on it")
    await student.say(answer_to(await student.sees(".ask")))
    await student.sees(".mark.correct")
    await student.press("Stop")
    await student.sees("[data-move=quiz_end]")
    assert await student.fits()

    await student.press("Progress")
    await student.sees(".figures", "1 review")
    assert await student.fits()
    await student.page.evaluate("history.back()")
    await student.until("!all('.figures')[0].checkVisibility()")

    await student.press("Notes")
    await student.write("Search cards", "largest")
    await student.press("Which planet is the largest?")
    await student.press("Fix")
    await student.write("Back", r"$\mathbb{J}$ ")
    await student.press("Save")
    await student.sees("dialog .back math", "𝕁")
    assert await student.fits()
    await student.keys.press("Escape")

    await student.press("You")
    await student.press("Delete my data")
    session = json.loads(await student.page.evaluate("localStorage['viva:page:session']"))
    await student.keys.type("delete\n")
    await until(lambda: not access.holder(tutor.db, SESSION, session))


async def test_the_widget_quizzes_sets_maths_and_signs_out_under_a_hosts_policy(arrive, sites):
    student = await arrive(sites.course)
    await student.press("Study with Viva")
    await student.sees(".welcome h2", "Biology")
    await student.say("/quiz")
    await student.say(
        answer_to(await student.sees(".ask"), [(front.rstrip("?"), back) for front, back in CARDS]).replace(
            "\n", " "
        )
    )
    await student.sees(".mark.correct")
    await student.say("/stop")
    await student.say(r"/add What is an alpha particle? :: $\prescript{4}{2}{\mathrm{He}}$, a helium nucleus")
    await student.say("/explain alpha particle")
    await student.sees("blockquote math", "He")
    assert await student.fits()

    await student.press("You and your data")
    await student.press("Sign out")
    await student.sees("dialog.asking")
    await student.press("Sign out")
    await student.until("!all('.tutor, dialog').length")
