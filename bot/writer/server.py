"""A model on an OpenAI-compatible server, such as Ollama or llama.cpp."""

import json
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import httpx

from bot.writer.model import Prompt, State, Status, WriterError

TIMEOUT_SECONDS = 120.0
_CONNECT_SECONDS = 5.0
_RETRY_AFTER = (1.0, 4.0)
_PASSING = {408, 429, 500, 502, 503, 504}  # llama.cpp answers 503 while it loads.
_AT_ONCE = 2  # Few, so that the server has room for a learner who is waiting.
_FAULT_SECONDS = 30.0  # After a failure, learners are not kept waiting on it again for this long.
_CHARACTERS_A_TOKEN = 16  # Past this, the server is ignoring the limit.


class _PassingError(WriterError):
    """A failure that may be over in a moment."""


class Server:
    """Speaks the chat completions protocol."""

    def __init__(self, url: str, model: str = "", key: str = "", timeout: float = TIMEOUT_SECONDS) -> None:
        base = httpx.URL(url)
        path = base.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url = base.copy_with(path=f"{path}/chat/completions")
        self._name = f"The writer's server at {base.netloc.decode()}"
        self._model = model
        self._timeout = timeout
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            # A proxy in the environment must not get notes that were meant for this machine.
            trust_env=base.host not in ("localhost", "127.0.0.1", "::1"),
        )
        self._fault = ("", 0.0)

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> "Server":
        """The server of `VIVA_LLM_URL`."""
        url, key = env["VIVA_LLM_URL"], env.get("VIVA_LLM_KEY", "")
        seconds = env.get("VIVA_LLM_TIMEOUT", f"{TIMEOUT_SECONDS:g}")
        if not (seconds.isdecimal() and 0 < int(seconds) <= 3600):
            raise WriterError("VIVA_LLM_TIMEOUT must be a whole number of seconds, from 1 to 3600.")
        if not (key.isascii() and key.isprintable()):
            raise WriterError("VIVA_LLM_KEY holds characters that no key has. Copy it again.")
        try:
            is_web = httpx.URL(url).scheme in ("http", "https") and httpx.URL(url).host
        except httpx.InvalidURL:
            is_web = False
        if not is_web:
            raise WriterError("VIVA_LLM_URL must look like http://localhost:11434/v1.")
        return cls(url, env.get("VIVA_LLM_MODEL", ""), key, int(seconds))

    def status(self) -> Status:
        fault, until = self._fault
        if time.monotonic() < until:
            return Status(State.UNABLE, fault)
        return Status(State.READY, f"{self._name} writes questions and rewordings.")

    def prepare(self) -> None:
        """The server has its model already."""

    def write(self, prompts: Sequence[Prompt]) -> list[str]:
        with ThreadPoolExecutor(_AT_ONCE, "writer") as threads:
            return list(threads.map(lambda prompt: "".join(self._retried(prompt, live=False)), prompts))

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        return self._retried(prompt, live=True)

    def paused(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        self._client.close()

    def _retried(self, prompt: Prompt, *, live: bool) -> Generator[str, None, None]:
        """Try again after a passing failure, unless some of the text has been handed on."""
        for wait in (*_RETRY_AFTER, None):
            begun = False
            try:
                for piece in self._pieces(prompt) if live else list(self._pieces(prompt)):
                    begun = True
                    yield piece
            except WriterError as error:
                if begun or wait is None or not isinstance(error, _PassingError):
                    self._fault = (str(error), time.monotonic() + _FAULT_SECONDS)
                    raise
                time.sleep(wait)
            else:
                self._fault = ("", 0.0)
                return

    def _pieces(self, prompt: Prompt) -> Iterator[str]:
        room = prompt.max_tokens * _CHARACTERS_A_TOKEN
        try:
            for choice in self._choices(prompt):
                piece = (choice.get("delta") or {}).get("content") or ""
                room -= len(piece)
                if room < 0:
                    return
                yield piece
                if reason := choice.get("finish_reason"):
                    yield "\n" if reason == "stop" else ""
                    return
        except httpx.TimeoutException as error:
            advice = "Raise VIVA_LLM_TIMEOUT if it is slow."
            raise _PassingError(f"{self._name} did not answer in {self._timeout:g} s. {advice}") from error
        except httpx.HTTPError as error:
            raise _PassingError(
                f"{self._name} cannot be reached. Start it, or check VIVA_LLM_URL."
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise WriterError(f"{self._name} did not answer as an OpenAI-compatible one does.") from error
        raise _PassingError(f"{self._name} gave no whole answer. Check VIVA_LLM_URL.")

    def _choices(self, prompt: Prompt) -> Iterator[dict[str, Any]]:
        body = {
            "model": self._model,
            "messages": [{"role": role, "content": content} for role, content in prompt.messages],
            "max_tokens": prompt.max_tokens,
            "temperature": prompt.temperature,
            "stream": True,
        }
        deadline = time.monotonic() + self._timeout
        with self._client.stream("POST", self._url, json=body) as response:
            if (code := response.status_code) != httpx.codes.OK:
                check = "VIVA_LLM_KEY" if code in (401, 403) else "VIVA_LLM_URL and VIVA_LLM_MODEL"
                if code in _PASSING:
                    raise _PassingError(f"{self._name} is busy or failing (HTTP {code}).")
                raise WriterError(f"{self._name} refused the request (HTTP {code}). Check {check}.")
            for line in response.iter_lines():
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The whole answer took too long.")
                field, _, data = line.partition(":")
                if field == "data" and data.strip() != "[DONE]":
                    yield from json.loads(data).get("choices", ())
