"""A Bot API server on loopback: Telegram's side of the protocol, with its limits and errors."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
from aiohttp import web

from tests.telegram.limits import RefusedError, check_commands, check_send, need

SENDING = {"sendMessage", "sendPhoto", "sendDocument", "sendVoice", "sendAudio", "sendPoll"}
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_STRINGS = {
    "text",
    "caption",
    "question",
    "callback_query_id",
    "file_id",
    "url",
    "secret_token",
    "action",
    "type",
}
_ids = itertools.count(time.time_ns() // 10**9 % 10**6 * 1000)


def new_id():
    return next(_ids)


async def until(condition, seconds=120):
    """Wait for a condition, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.005)
    return value


class BotApi:
    """Use it with `async with`; `stop` and `start` make an outage."""

    def __init__(self):
        self.bot = {"id": new_id(), "is_bot": True, "first_name": "Viva", "username": "viva_test_bot"}
        self.token = f"{self.bot['id']}:stand-in_token-{new_id()}"
        self.port = 0
        self.updates = []  # Those not yet confirmed.
        self.calls = []  # Every (method, parameters) that was accepted.
        self.sent = defaultdict(list)  # By chat.
        self.refusals = []  # Every (method, status, description).
        self.files = {}
        # Telegram's own server has a /file/ route. A self-hosted one has none, and with --local gives paths.
        self.serves_files = True
        self.local_folder = None
        self.blocked = set()
        self.open_presses = set()
        self.commands = []
        self.webhook = None
        self.proxy_to = None  # The worker that the public address leads to. Nothing is posted anywhere else.
        self.flood = None  # At most (messages, in so many seconds) to one chat.
        self.hold = {}  # By method or (method, chat): an event that its calls wait for.
        self.faults = defaultdict(list)  # By method: a response for each of its next calls.
        self.on_send = defaultdict(asyncio.Event)  # By chat.
        self._news = asyncio.Event()
        self._poller = None
        self._kinds = None

    @property
    def env(self):
        return {"VIVA_TELEGRAM_TOKEN": self.token, "VIVA_TELEGRAM_API_URL": f"http://127.0.0.1:{self.port}"}

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        app = web.Application(client_max_size=60 * 2**20)
        app.add_routes(
            [web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/{id}", self._file)]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        self._courier = asyncio.create_task(self._deliver())

    async def stop(self):
        self._courier.cancel()
        await asyncio.gather(self._courier, return_exceptions=True)
        await self._runner.cleanup()

    def push(self, **content):
        """Queue an update, if the bot asked for its kind. With an `update_id`, it is a second delivery."""
        update = {"update_id": new_id(), **content}
        if self._kinds is None or self._kinds & content.keys():
            self.updates.append(update)
            self._wake()
        return update

    def count(self, method):
        return sum(name == method for name, _ in self.calls)

    def _wake(self):
        self._news.set()
        self._news = asyncio.Event()

    async def _call(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != self.token:
                raise RefusedError(401, "Unauthorized")
            call = _parameters(await request.post())
            if gate := self.hold.get(method) or self.hold.get((method, call.get("chat_id"))):
                await gate.wait()
            if self.faults[method]:
                fault = self.faults[method].pop(0)
                if isinstance(fault, RefusedError):
                    raise fault
                return fault
            result = await self._poll(call) if method == "getUpdates" else self._answer(method, call)
        except RefusedError as refusal:
            self.refusals.append((method, refusal.code, refusal.description))
            body = {"ok": False, "error_code": refusal.code, "description": refusal.description}
            body |= {"parameters": refusal.parameters} if refusal.parameters else {}
            return web.json_response(body, status=refusal.code)
        self.calls.append((method, call))
        return web.json_response({"ok": True, "result": result})

    def _answer(self, method, call):
        if call.get("chat_id") in self.blocked:
            raise RefusedError(403, "Forbidden: bot was blocked by the user")
        if method in SENDING:
            return self._send(method, call)
        if method == "getMe":
            return self.bot
        if method == "getFile":
            need(call["file_id"] in self.files, "invalid file_id")
            need(len(self.files[call["file_id"]]) <= 20 * 2**20, "file is too big")
            path = call["file_id"]
            if self.local_folder:
                (path := self.local_folder / path).write_bytes(self.files[call["file_id"]])
            return {"file_id": call["file_id"], "file_unique_id": call["file_id"], "file_path": str(path)}
        if method == "editMessageText":
            return self._edit(call)
        if method == "setMyCommands":
            check_commands(call["commands"])
            self.commands = [command["command"] for command in call["commands"]]
        elif method == "answerCallbackQuery":
            need(
                call["callback_query_id"] in self.open_presses,
                "query is too old and response timeout expired",
            )
            need(len(call.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
            self.open_presses.remove(call["callback_query_id"])
        elif method in ("setWebhook", "deleteWebhook"):
            self._set_webhook(call)
        elif method != "sendChatAction":
            raise RefusedError(404, "Not Found")
        return True

    def _set_webhook(self, call):
        if "url" in call:
            need(call["url"].startswith("https://"), "bad webhook: an HTTPS URL must be provided")
            need(re.fullmatch(r"[\w-]{1,256}", call.get("secret_token", "x")), "secret token is invalid")
            self._kinds = set(call["allowed_updates"])
        self.webhook = call if "url" in call else None
        self.updates *= not call.get("drop_pending_updates")
        self._wake()

    def _send(self, method, call):
        check_send(method, call)
        chat, now = call["chat_id"], time.monotonic()
        if self.flood and sum(now - sent["at"] < self.flood[1] for sent in self.sent[chat]) >= self.flood[0]:
            raise RefusedError(
                429, f"Too Many Requests: retry after {self.flood[1]}", retry_after=self.flood[1]
            )
        message = {
            "message_id": new_id(),
            "date": 1,
            "from": self.bot,
            "chat": {"id": chat, "type": "private"},
        }
        if method == "sendPoll":
            options = [
                {**option, "voter_count": 0, "persistent_id": str(n)}
                for n, option in enumerate(call["options"])
            ]
            flags = ("is_closed", "allows_multiple_answers", "allows_revoting", "members_only")
            message["poll"] = dict.fromkeys(flags, False) | {
                "id": str(new_id()),
                "question": call["question"],
                "options": options,
                "total_voter_count": 0,
                "is_anonymous": call.get("is_anonymous", True),
                "type": call.get("type", "regular"),
            }
        self.sent[chat].append({**call, **message, "method": method, "at": now})
        self.on_send[chat].set()
        return message

    def _edit(self, call):
        check_send("sendMessage", call)
        sent = next(
            (sent for sent in self.sent[call["chat_id"]] if sent["message_id"] == call["message_id"]), None
        )
        need(sent, "message to edit not found")
        need(sent["method"] == "sendMessage", "there is no text in the message to edit")
        shown = ("text", "entities", "reply_markup")  # Buttons that are not sent again are taken away.
        need(any(sent.get(name) != call.get(name) for name in shown), "message is not modified")
        for name in shown:
            sent.pop(name, None)
        sent |= call
        return {name: sent[name] for name in ("message_id", "date", "from", "chat", "text")}

    async def _poll(self, call):
        if self.webhook:
            raise RefusedError(409, "Conflict: can't use getUpdates method while webhook is active")
        if "allowed_updates" in call:
            self._kinds = set(call["allowed_updates"])
        self.updates[:] = itertools.dropwhile(
            lambda one: one["update_id"] < call.get("offset", 0), self.updates
        )
        self._poller = me = object()
        self._wake()
        if not self.updates:
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._news.wait(), min(call.get("timeout", 0), 50))
        if self._poller is not me:
            raise RefusedError(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:100]

    async def _deliver(self):
        """Post updates to the webhook, each until it is taken."""
        async with aiohttp.ClientSession() as session:
            while True:
                if not (self.webhook and self.updates and self.proxy_to):
                    await self._news.wait()
                    continue
                headers = {SECRET_HEADER: self.webhook.get("secret_token", "")}
                with suppress(aiohttp.ClientError):
                    async with session.post(
                        self.proxy_to + urlsplit(self.webhook["url"]).path,
                        json=self.updates[0],
                        headers=headers,
                    ) as response:
                        if response.ok:
                            del self.updates[0]
                            continue
                await asyncio.sleep(0.1)

    async def _file(self, request):
        is_known = request.match_info["token"] == self.token and request.match_info["id"] in self.files
        if not (self.serves_files and is_known):
            return web.json_response({"ok": False, "error_code": 404, "description": "Not Found"}, status=404)
        return web.Response(body=self.files[request.match_info["id"]])


def _parameters(form):
    call = {}
    for name, value in form.items():
        if isinstance(value, web.FileField):
            with value.file:
                call |= {name: value.file.read(), "filename": value.filename}
        else:
            call[name] = value if name in _STRINGS else json.loads(value)
    return call
