"""Stock Rasa, to measure beside: default config, action server, SQLite tracker store, an idle action."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from bot.models import cache
from bot.ops.settings import cache_dir, project_dir
from tests.support import free_port

# The default pipeline's time to predict does not depend on how many examples it learnt from.
_EXAMPLES_AN_INTENT = 8
_ACTION = """
from rasa_sdk import Action

class Nothing(Action):
    def name(self):
        return "action_nothing"

    def run(self, dispatcher, tracker, domain):
        return []
"""
_RASA = [sys.executable, "-m", "rasa"]
_QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def project() -> Path:
    """A trained stock project with Viva's intents, made once."""
    return cache.ensure(cache_dir() / "stock-rasa", _train)


def _train(folder: Path) -> None:
    print("Training stock Rasa (a few minutes, once only)…", file=sys.stderr)
    examples: dict[str, list[str]] = {}
    for file in sorted(project_dir().glob("data/nlu/*.yml")):
        for entry in yaml.safe_load(file.read_text(encoding="utf-8"))["nlu"]:
            if "intent" in entry:
                examples.setdefault(entry["intent"], []).extend(entry["examples"].splitlines())
    nlu = [
        {"intent": name, "examples": "\n".join(lines[:: len(lines) // _EXAMPLES_AN_INTENT + 1])}
        for name, lines in examples.items()
    ]
    steps = [[{"intent": name}, {"action": "action_nothing"}] for name in (*examples, "nlu_fallback")]
    files = {
        "config.yml": {"recipe": "default.v1", "language": "en", "assistant_id": "stock"},
        "domain.yml": {"intents": list(examples), "entities": ["topic"], "actions": ["action_nothing"]},
        "data/nlu.yml": {"nlu": nlu},
        "data/rules.yml": {
            "rules": [{"rule": str(number), "steps": pair} for number, pair in enumerate(steps)]
        },
        "data/stories.yml": {"stories": [{"story": "a talk", "steps": [*steps[0], *steps[1], *steps[2]]}]},
    }
    (folder / "data").mkdir()
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump({"version": "3.1", **content}, sort_keys=False))
    subprocess.run(
        [*_RASA, "train"], cwd=folder, env={**os.environ, "RASA_MAX_CACHE_SIZE": "0"}, check=True, **_QUIET
    )


@contextmanager
def serving(scratch: Path) -> Iterator[tuple[str, int]]:
    """Start both of its servers on loopback, without waiting. Yields the URL and the main process's id."""
    models, port, action_port = project() / "models", free_port(), free_port()
    (scratch / "idle.py").write_text(_ACTION)
    endpoints = {
        "action_endpoint": {"url": f"http://127.0.0.1:{action_port}/webhook"},
        "tracker_store": {"type": "SQL", "dialect": "sqlite", "db": str(scratch / "trackers.db")},
    }
    (scratch / "endpoints.yml").write_text(json.dumps(endpoints))
    commands = [
        [sys.executable, "-m", "rasa_sdk", "--actions", "idle", "--port", str(action_port)],
        [
            *_RASA,
            "run",
            "--model",
            str(models),
            "--interface",
            "127.0.0.1",
            "--port",
            str(port),
            "--connector",
            "rest",
        ],
    ]
    with ExitStack() as stack:
        for command in commands:
            env = {**os.environ, "SANIC_HOST": "127.0.0.1"}
            process = stack.enter_context(subprocess.Popen(command, cwd=scratch, env=env, **_QUIET))
            stack.callback(process.kill)
        yield f"http://127.0.0.1:{port}", process.pid
