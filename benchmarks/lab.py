"""`python -m benchmarks.lab [RUNS]`: the time of recognition and of each demo, and the lab's memory."""

import importlib
import statistics
import sys
import time
import timeit
from functools import partial

import psutil

from benchmarks.rest import print_table
from bot import lab
from bot.lab.catalogue import catalogue
from bot.lab.demos import demonstrate
from bot.lab.technique import Bench
from bot.models import on_demand
from bot.models.embedding import embed
from bot.text import language

UTTERANCES = {
    "no technique": "could you quiz me on the second lecture again?",
    "a question": "what is the difference between stemming and lemmatization?",
    "a request": "F1 if precision is 0.6 and recall is 0.9",
    "8,000 characters": "tokenize this: " + "all work and no play " * 380,
}


def milliseconds(name: str) -> float:
    """The time of a technique's example, with its picture."""
    began = time.perf_counter()
    demonstrate(name, Bench(), pictures=True)
    return 1000 * (time.perf_counter() - began)


def megabytes() -> int:
    """The process's resident memory."""
    return psutil.Process().memory_info().rss >> 20


def main(runs: int) -> None:
    # What a server has loaded before its first demo.
    importlib.import_module("sklearn.linear_model")
    embed(language.content_words("warm words"))
    lab.recognise("warm up")
    rows = [
        (kind, f"{timeit.timeit(partial(lab.recognise, text), number=1000):.3f}")
        for kind, text in UTTERANCES.items()
    ]
    print_table(("Recognising", "ms"), rows)
    before, demos = megabytes(), []
    for name in [name for name in catalogue() if name != "intent"]:  # That one is a dialog turn's reading.
        first = milliseconds(name)
        demos.append(
            (name, first, statistics.median(milliseconds(name) for _ in range(runs)), megabytes() - before)
        )
    print()
    print_table(
        ("Slowest demos", "First (ms)", "Later (ms)", "MB added"), sorted(demos, key=lambda row: -row[1])[:12]
    )
    on_demand.shelf.clear()
    print(f"\nMedian of {len(demos)} demos: {statistics.median(row[2] for row in demos):.1f} ms")
    print(f"MB added:  {max(row[3] for row in demos)} at most, {megabytes() - before} once idle")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
