"""The process that runs the built-in model. It reads requests and writes text, as lines of JSON."""

import ctypes
import json
import mmap
import os
import secrets
import sys
import threading
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TextIO

import numpy as np
import psutil

from bot.writer.builtin.priority import step_back

BATCH = 16
_CACHED_TOKENS = 8192
_BLOCK_TOKENS = 32
_STEP_TOKENS = 128  # A step cannot be interrupted, so this bounds the wait of an urgent request.
_END = "<|end_of_text|>"


@dataclass
class _Request:
    id: int
    prompt: list[int]
    max_tokens: int
    temperature: float
    urgent: bool
    pattern: str = ""
    written: list[int] = field(default_factory=list)
    sent: int = 0
    handle: Any = None


class Engine:
    """Writes for several requests at a time. An urgent one sets the others aside until it is done."""

    def __init__(self, folder: Path, out: TextIO) -> None:
        import openvino_genai as genai
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # A note that spells a role's marker is only text.
        self._end = self._tokenizer.token_to_id(_END)
        scheduler = genai.SchedulerConfig()
        scheduler.enable_prefix_caching = True
        scheduler.num_kv_blocks = _CACHED_TOKENS // _BLOCK_TOKENS
        scheduler.max_num_batched_tokens = _STEP_TOKENS
        options = {"ENABLE_CPU_PINNING": False, "CPU_RUNTIME_CACHE_CAPACITY": 400}
        self._pipeline = genai.ContinuousBatchingPipeline(folder, scheduler, "CPU", options)
        self._out = out
        self._requests: dict[int, _Request] = {}
        self._started = 0
        first = self._start(_Request(0, [self._end], 1, 0.0, urgent=True))
        self._pipeline.step()
        first.cancel()
        _release_file(folder / "openvino_model.bin")

    def serve(self, inbox: "SimpleQueue[dict[str, Any]]") -> None:
        """Work until the process is ended."""
        while True:
            while not (self._requests and inbox.empty()):
                self._accept(inbox.get())
            running = self._schedule()
            self._pipeline.step()
            for request in running:
                self._report(request)

    def _accept(self, message: dict[str, Any]) -> None:
        if "messages" in message:
            prompt = self._encode(message.pop("messages"))
            self._requests[message["id"]] = _Request(prompt=prompt, **message)
        elif (request := self._requests.pop(message["id"], None)) and request.handle:
            request.handle.cancel()

    def _encode(self, messages: list[list[str]]) -> list[int]:
        """Granite's chat format."""
        start, end = map(self._tokenizer.token_to_id, ("<|start_of_role|>", "<|end_of_role|>"))

        def ids(text: str) -> list[int]:
            return self._tokenizer.encode(text).ids

        said = ([start, *ids(role), end, *ids(text), self._end, *ids("\n")] for role, text in messages)
        return [*(token for message in said for token in message), start, *ids("assistant"), end]

    def _schedule(self) -> list[_Request]:
        waiting = list(self._requests.values())
        chosen = ([request for request in waiting if request.urgent] or waiting)[:BATCH]
        for request in waiting:
            if request.handle and request not in chosen:
                request.handle.cancel()  # What it has read stays in the prefix cache.
                request.handle = None
        for request in chosen:
            request.handle = request.handle or self._start(request)
            if not request.written:
                # Prompts are read one at a time, so that each finds their common opening in the cache.
                break
        return [request for request in chosen if request.handle]

    def _start(self, request: _Request) -> Any:
        import openvino as ov
        import openvino_genai as genai

        config = genai.GenerationConfig()
        config.max_new_tokens = request.max_tokens - len(request.written)
        config.stop_token_ids = {self._end}
        if request.temperature:
            config.do_sample, config.temperature, config.top_k = True, request.temperature, 40
            config.rng_seed = secrets.randbits(31)
        if request.pattern:
            config.structured_output_config = genai.StructuredOutputConfig(regex=request.pattern)
        self._started += 1
        tokens = np.array([request.prompt + request.written], np.int64)
        return self._pipeline.add_request(self._started, ov.Tensor(tokens), config)

    def _report(self, request: _Request) -> None:
        import openvino_genai as genai

        while request.handle.can_read():
            for output in request.handle.read().values():
                request.written += output.generated_ids
        done = request.handle.get_status() != genai.GenerationStatus.RUNNING
        text = self._tokenizer.decode(request.written).rstrip("\ufffd")  # Part of a character.
        if done:
            del self._requests[request.id]
            text += "\n" if len(request.written) < request.max_tokens else ""
        if done or (request.urgent and len(text) > request.sent):
            piece = {"id": request.id, "text": text[request.sent :], "done": done}
            print(json.dumps(piece), file=self._out, flush=True)
            request.sent = len(text)


def _release_file(weights: Path) -> None:
    """Give back the file's pages. The first step repacks the weights, after which they count twice."""
    if sys.platform == "linux":
        for region in psutil.Process().memory_maps(grouped=False):
            if region.path == str(weights.resolve()) and "w" not in region.perms:
                start, end = (int(address, 16) for address in region.addr.split("-"))
                ctypes.CDLL(None).madvise(
                    ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED
                )


def _listen(inbox: "SimpleQueue[dict[str, Any]]") -> None:
    for line in sys.stdin:
        inbox.put(json.loads(line))
    os._exit(0)


def main(folder: Path) -> None:
    """Serve the parent until it closes the pipe."""
    step_back()
    out = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # OpenVINO prints there.
    inbox: SimpleQueue[dict[str, Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    Engine(folder, out).serve(inbox)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
