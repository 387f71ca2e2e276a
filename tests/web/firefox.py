"""The system's own Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import asyncio
import itertools
import json
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.telegram.stand_in import until

KEYS = {"Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Escape": "\ue00c", "Space": " "}


class Firefox:
    def __init__(self, socket):
        self.errors = []
        self._socket, self._ids = socket, itertools.count()

    async def send(self, method, **params):
        await self._socket.send_json({"id": (number := next(self._ids)), "method": method, "params": params})
        while (event := await self._socket.receive_json(timeout=120)).get("id") != number:
            if event.get("method") == "log.entryAdded" and event["params"]["level"] == "error":
                self.errors.append(event["params"]["text"])
        assert event["type"] == "success", event
        return event["result"]

    async def open(self, address, viewport, script):
        """A page in a profile of its own, where `script` runs before each document."""
        profile = await self.send("browser.createUserContext")
        context = (await self.send("browsingContext.create", type="tab", **profile))["context"]
        await self.send("browsingContext.setViewport", context=context, viewport=viewport)
        await self.send(
            "script.addPreloadScript", functionDeclaration=f"() => {{{script}}}", contexts=[context]
        )
        await self.send("browsingContext.navigate", context=context, url=address, wait="complete")
        return Page(self, context)


class Page:
    """The few calls of Playwright's page that a journey by keyboard makes."""

    def __init__(self, firefox, context):
        self.firefox, self.context, self.keyboard = firefox, context, self

    async def evaluate(self, expression):
        found = await self.firefox.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert found["type"] == "success", found["exceptionDetails"]["text"]
        return json.loads(found["result"]["value"])

    async def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        await self._act([*(("keyDown", key) for key in keys), *(("keyUp", key) for key in reversed(keys))])

    async def type(self, text):
        await self._act(
            [(kind, {"\n": KEYS["Enter"]}.get(key, key)) for key in text for kind in ("keyDown", "keyUp")]
        )

    async def _act(self, strokes):
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        await self.firefox.send("input.performActions", context=self.context, actions=[keyboard])


@asynccontextmanager
async def launch(program):
    with TemporaryDirectory() as profile:
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            notice = Path(profile, "WebDriverBiDiServer.json")
            where = json.loads(await until(lambda: notice.exists() and notice.read_text()))
            address = f"ws://{where['ws_host']}:{where['ws_port']}/session"
            async with aiohttp.ClientSession() as http, http.ws_connect(address) as socket:
                firefox = Firefox(socket)
                await firefox.send("session.new", capabilities={})
                await firefox.send("session.subscribe", events=["log.entryAdded"])
                yield firefox
        finally:
            process.terminate()
            await asyncio.to_thread(process.wait)
