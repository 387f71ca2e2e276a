"""Times an explanation, and indexing, on a small deck and a large one.

    python -m benchmarks.explain [CARDS ...]     (default: 150 50000)

A deck is the starter course, and past its end its cards' sentences recombined under new names.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
import psutil

from bot import explain
from bot.explain import moves
from bot.explain.index.shelf import Shelf
from bot.explain.moves.quoting import Inquiry
from bot.models.network import load
from bot.ops.settings import Settings, project_dir
from bot.store import cards, decks, learners
from bot.store.database import Database
from bot.store.schema import utcnow
from bot.turn.desk import Desk

QUESTIONS = Path(__file__).parents[1] / "scripts" / "search_cases" / "course.jsonl"
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def pairs(count: int) -> list[tuple[str, str]]:
    """The fronts and backs of a deck of this size."""
    text = next((project_dir() / "data" / "course").glob("*.md")).read_text(encoding="utf-8")
    sections = (section.partition("\n") for section in text.split("\n### ")[1:])
    course = [(front, back.partition("\n## ")[0].strip()) for front, _, back in sections]
    random, made = Random(0), course[:count]
    while len(made) < count:
        name = "".join(random.choices(SYLLABLES, k=4))
        first, second = (back.partition("\n")[0] for _, back in random.sample(course, 2))
        made.append((f"What is the {name} method?", f"{first} {second}"))
    return made


def measure(count: int, home: Path) -> list[float]:
    """One row of the table."""
    db = Database.open(Settings(home))
    with db.write() as conn:
        deck = decks.create(conn, "Deck", "deck.md")
        cards.append(conn, deck.id, pairs(count))
    start = time.perf_counter()
    explain.index_deck(db, deck.id)
    embedded = time.perf_counter()
    explain.warm(db)
    loaded = time.perf_counter()
    desk, times = Desk(db, learners.owner(db), utcnow()), []
    for line in QUESTIONS.read_text(encoding="utf-8").splitlines():
        before = time.perf_counter(), time.process_time()
        moves.explain(Inquiry(desk, json.loads(line)["question"]))
        times.append((time.perf_counter() - before[0], time.process_time() - before[1]))
    wall, cpu = 1000 * np.array(times).T
    size = sum(index.size for index in Shelf(desk).indexes) / 2**20
    return [count, embedded - start, loaded - embedded, *np.percentile(wall, [50, 95]), cpu.mean(), size]


def main() -> None:
    """Print the table."""
    process = psutil.Process()
    load(explain.MODELS[0])  # The dialog shares this one, and the runtime.
    before = process.memory_info().rss
    for spec in explain.MODELS:
        load(spec)
    print(f"Models: {(process.memory_info().rss - before) / 2**20:.0f} MB")
    print(
        *(
            f"{name:>9}"
            for name in ("cards", "embed s", "load s", "p50 ms", "p95 ms", "CPU ms", "index MB", "RSS MB")
        )
    )
    for count in map(int, sys.argv[1:] or ["150", "50000"]):
        with tempfile.TemporaryDirectory() as home:
            row = [*measure(count, Path(home)), process.memory_info().rss / 2**20]
        print(*(f"{figure:9.1f}".replace(".0", "  ") for figure in row))


if __name__ == "__main__":
    main()
