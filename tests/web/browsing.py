import base64
import io
import json
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import expect

from bot.accounts import access
from bot.channels.web.sessions import SESSION
from bot.store.schema import new_id
from tests.support import add_deck

expect.set_options(timeout=30_000)

PLANETS = [
    ("Which planet is closest to the Sun?", "Mercury"),
    ("Which planet is the largest?", "Jupiter"),
    ("Which planet is called the red planet?", "Mars"),
]


def markdown(pairs):
    return "\n\n".join(f"## {front}\n\n{back}" for front, back in pairs).encode()


def answer_to(question, pairs=PLANETS):
    return next(back for front, back in pairs if front in question)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Client(httpx.AsyncClient):
    """Calls the API as the page does."""

    def __init__(self, **options):
        super().__init__(timeout=120, verify=False, **options)  # Plain HTTP: loading certificates is slow.

    async def join(self, link=None):
        response = await self.post("/api/chat/session", json={"link": link})
        self.session = response.raise_for_status().json()["session"]
        self.headers["Authorization"] = f"Bearer {self.session}"
        return self

    def learner(self, db):
        return access.holder(db, SESSION, self.session)

    async def data(self, path, **params):
        return (await self.get(f"/api/{path}", params=params)).raise_for_status().json()

    def tell(self, text, **fields):
        return self.post("/api/chat/messages", json={"text": text, "key": new_id(), **fields})

    async def say(self, text, **fields):
        return events((await self.tell(text, **fields)).raise_for_status())[-1]["reply"]

    async def upload(self, name, data):
        return events(await self.post("/api/decks", params={"name": name}, content=data))


def events(response):
    return [json.loads(line) for line in response.text.splitlines() if line]


class Screen:
    """A page with a chat in it."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.input = page.get_by_label("Your message")
        self.replies = page.locator(".log .tutor")
        self.said = page.locator(".log .learner p")
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def replying(self, action):
        """The reply that an action brings."""
        count = await self.replies.count()
        await action
        await expect(self.replies).to_have_count(count + 1)
        return self.replies.nth(count)

    async def say(self, text):
        await self.input.fill(text)
        return await self.replying(self.input.press("Enter"))

    async def upload(self, name, data):
        """The report on a file, once it has been read."""
        count = await self.page.locator(".report").count()
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        await self.page.locator("input[type=file]").set_input_files(file)
        report = self.page.locator(".report").nth(count)
        await expect(report.get_by_label("Dismiss")).to_be_visible()
        return report

    async def question(self):
        return await self.page.locator(".ask").last.inner_text()

    async def learner(self, db):
        """The page's learner, who exists once they have said something."""
        session = await self.page.evaluate("localStorage['viva:page:session']")
        return access.holder(db, SESSION, json.loads(session))


@dataclass
class Host:
    """Another site, on an origin of its own."""

    origin: str
    folder: Path

    def publish(self, html):
        name = f"{new_id()}.html"
        (self.folder / name).write_text(html)
        return f"{self.origin}/{name}"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def host_site():
    with (
        TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server,
    ):
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield Host(f"http://localhost:{server.server_port}", Path(folder))
        finally:
            server.shutdown()


async def with_deck(screen, tutor, pairs=PLANETS, name="Planets"):
    await screen.say("/help")
    cards = add_deck(tutor.db, name, pairs, learner_id=(await screen.learner(tutor.db)).id)
    await screen.page.reload()
    await expect(screen.replies).to_have_count(1)
    return cards


def png(width=40, height=30):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, "PNG")
    return file.getvalue()


def pictured(data):
    """Markdown that holds a picture."""
    return f"![](data:image/png;base64,{base64.b64encode(data).decode()})"


def photo_of(*lines):
    """A JPEG of a printed page."""
    page, file = Image.new("RGB", (1000, 500), "white"), io.BytesIO()
    ImageDraw.Draw(page).text((40, 40), "\n".join(lines), "black", ImageFont.load_default(34), spacing=24)
    page.save(file, "JPEG")
    return file.getvalue()
