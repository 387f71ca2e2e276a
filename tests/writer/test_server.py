"""Against llama.cpp's own server, with a tiny model that Viva's converter packs."""

import json
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from typer.testing import CliRunner

from bot.cli import build_app
from bot.library import worker
from bot.models import cache
from bot.ops.settings import cache_dir
from bot.writer import choice, server
from bot.writer.builtin import convert
from bot.writer.model import Prompt, State, WriterError
from tests.support import free_port
from tests.support.prose import VOLCANOES, add_notes, notes, queued

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"
CAPITAL = Prompt("Be brief.", (("The capital of Italy?", "Rome."),), "The capital of France?", 30)


def _pack(folder):
    """A Llama is a Granite whose factors change nothing."""
    source = folder / "source"
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        hf_hub_download(TINY, name, local_dir=source)
    config = json.loads((source / "config.json").read_text())
    config |= dict.fromkeys(("logits_scaling", "embedding_multiplier", "residual_multiplier"), 1)
    config["attention_multiplier"] = (config["hidden_size"] / config["num_attention_heads"]) ** -0.5
    (source / "config.json").write_text(json.dumps(config))
    with safe_open(source / "model.safetensors", "numpy") as tensors:
        index = {"weight_map": dict.fromkeys(tensors.keys(), "model.safetensors")}
    (source / "model.safetensors.index.json").write_text(json.dumps(index))
    convert.write_gguf(source, folder / "tiny.gguf")
    shutil.rmtree(source)


@contextmanager
def llama_server(port):
    program = shutil.which("llama-server") or shutil.which(Path(".venv/llama/bin/llama-server").absolute())
    if not program:
        pytest.skip("llama-server is not installed")
    model = cache.ensure(cache_dir() / "tests" / "tiny-writer", _pack) / "tiny.gguf"
    options = f"--host 127.0.0.1 --port {port} --api-key secret --chat-template chatml -c 4096 -np 2 -t 1"
    with subprocess.Popen([program, "-m", model, *options.split()], stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def client(port, **env):
    return choice.choose({"VIVA_LLM_URL": f"http://127.0.0.1:{port}", "VIVA_LLM_KEY": "secret", **env})


@pytest.fixture(scope="module")
def running():
    port = free_port()
    with llama_server(port) as process:
        while process.poll() is None:
            with suppress(httpx.HTTPError):
                httpx.get(f"http://127.0.0.1:{port}/health").raise_for_status()
                break
            time.sleep(0.1)
        yield port, process


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(server, "_RETRY_AFTER", (0.01,))


def test_it_writes_and_streams_and_marks_what_was_cut_short(running):
    model = client(running[0])
    whole, cut = model.write([CAPITAL, Prompt("", (), "Tell a long story.", 3)])
    assert "Paris" in whole
    assert whole.endswith("\n")
    assert not cut.endswith("\n")
    pieces = list(model.stream(CAPITAL))
    assert len(pieces) > 2
    assert "Paris" in "".join(pieces)


def test_viva_prepare_works_through_the_queue_with_a_server(running, db, tmp_path):
    add_notes(db, notes(Volcanoes=VOLCANOES))
    env = {"VIVA_HOME": str(tmp_path / "home"), "VIVA_LLM_URL": f"http://127.0.0.1:{running[0]}/v1"}
    off = CliRunner().invoke(build_app(), ["prepare"], env=env)
    assert "still to be written on 1 passage. The writer is off" in off.output
    on = CliRunner().invoke(build_app(), ["prepare"], env=env | {"VIVA_LLM": "on", "VIVA_LLM_KEY": "secret"})
    assert "written from 1 passage." in on.output


@pytest.mark.parametrize(
    ("env", "named"),
    [({"VIVA_LLM_KEY": "mistaken"}, "HTTP 401.*VIVA_LLM_KEY"), ({"path": "/other"}, "HTTP 404.*URL")],
)
def test_a_refusal_names_the_setting_and_not_the_key(running, env, named):
    model = client(f"{running[0]}{env.get('path', '')}", **env)
    with pytest.raises(WriterError, match=named) as failure:
        model.write([CAPITAL])
    assert "mistaken" not in str(failure.value)
    assert model.status().state is State.UNABLE


def test_a_server_that_hangs_is_given_up_on_and_loses_no_job(running, db, quick_retries):
    port, process = running
    deck_id = add_notes(db, notes(Volcanoes=VOLCANOES))
    process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(WriterError, match="did not answer in 1 s"):
            worker.do_writing(db, client(port, VIVA_LLM_TIMEOUT="1"))
    finally:
        process.send_signal(signal.SIGCONT)
    assert [job.failures for job in queued(db, deck_id)] == [1]


def test_a_server_that_is_still_starting_is_tried_again(monkeypatch):
    monkeypatch.setattr(server, "_RETRY_AFTER", (0.2,) * 300)
    port = free_port()
    with llama_server(port):
        assert "Paris" in client(port).write([CAPITAL])[0]


@pytest.mark.parametrize(
    "env",
    [
        {"VIVA_LLM": "llama3"},
        {"VIVA_LLM_URL": "localhost:11434"},
        {"VIVA_LLM_URL": "http://localhost:port"},
        {"VIVA_LLM_URL": "http://localhost", "VIVA_LLM_TIMEOUT": "soon"},
        {"VIVA_LLM_URL": "http://localhost", "VIVA_LLM_KEY": "“key”"},
    ],
)
def test_a_bad_setting_is_named(env):
    with pytest.raises(WriterError, match=list(env)[-1]):
        choice.choose(env)


def test_off_outranks_a_server():
    assert choice.choose({"VIVA_LLM": "Off", "VIVA_LLM_URL": "http://localhost"}) is None
