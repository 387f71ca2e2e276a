import asyncio
import copy
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from bot.channels import server

VIVA = [sys.executable, "-m", "bot"]
TOKEN = "a-token-for-tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(home, **env):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("VIVA_") or name in ("VIVA_CACHE", "VIVA_LLM")
    }
    return {
        **inherited,
        "VIVA_HOME": str(home),
        "VIVA_API_TOKEN": TOKEN,
        **{name: str(value) for name, value in env.items()},
    }


@dataclass
class Served:
    """A running `viva serve`."""

    process: subprocess.Popen
    url: str
    log: Path
    client: httpx.Client

    def post(self, sender, text, **fields):
        return self.client.post("/webhooks/rest/webhook", json={"sender": sender, "message": text, **fields})

    def say(self, sender, text, **fields):
        return self.post(sender, text, **fields).raise_for_status().json()

    def output(self):
        return self.log.read_text()

    def wait_until_ready(self, seconds=900):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if self.client.get("/health").status_code == 200:
                    return
            time.sleep(0.05)
        raise RuntimeError(f"viva serve did not start:\n{self.output()}")


@contextmanager
def serving(home, *, wait=True, command=VIVA, **env):
    """A real `viva serve` process on a free port, killed on the way out."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with (
        tempfile.NamedTemporaryFile() as log,
        httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120, limits=httpx.Limits()
        ) as client,
        subprocess.Popen(
            [*command, "serve", "--port", str(port)],
            env=environment(home, **env),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        ) as process,
    ):
        try:
            served = Served(process, url, Path(log.name), client)
            if wait:
                served.wait_until_ready()
            yield served
        finally:
            process.kill()


@asynccontextmanager
async def app_for(tutor, **env):
    """The real server in this process, with these settings, on the tutor's database. Yields its URL."""
    listener = server.listen("127.0.0.1", 0)
    port = listener.getsockname()[1]
    configured = copy.copy(tutor)
    configured.settings = replace(
        tutor.settings, port=port, env={name: str(value) for name, value in env.items()}
    )
    stop = asyncio.Event()
    task = asyncio.create_task(server.serve(configured, server.open_channels(configured), listener, stop))
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        stop.set()
        await task
