"""Times parsing, storing and re-importing large decks, embedding aside.

Usage: python -m benchmarks.notes [CARDS...]
"""

import random
import resource
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.library import importing
from bot.library.identity import Source
from bot.notes.export import export
from bot.notes.read import read
from bot.ops.settings import Settings
from bot.store.cards import Card
from bot.store.database import Database
from bot.store.schema import new_id

Pairs = list[tuple[str, str]]
SIZES = (5_000, 50_000)


def written(layout: str, header: str = "") -> Callable[[Pairs], bytes]:
    """A writer of cards in a layout of text."""
    return lambda pairs: (
        header + "".join(layout.format(n=n, q=q, a=a) for n, (q, a) in enumerate(pairs, 1))
    ).encode()


def exported(format: str) -> Callable[[Pairs], bytes]:
    """A writer of cards as Viva exports them."""
    return lambda pairs: export([Card(new_id(), "deck", "Deck", *pair) for pair in pairs], format)


FILES = {
    "cards.jsonl": exported("jsonl"),
    "cards.apkg": exported("apkg"),
    "cards.csv": written("{q},{a}\n", "Question,Answer\n"),
    "quizlet.txt": written("{q}---{a}\n"),
    "labelled.txt": written("Q{n}. {q}\nA: {a}\n\n"),
    "paragraphs.txt": written("{q}\n\n{a}\n\n"),
    "choices.txt": written("{n}. {q}\na) {a}\nb) Neither\nAnswer: a\n\n"),
    "logseq.md": written("- {q} #card\n  card-repeats:: 1\n\t- {a}\n"),
    "unclosed.html": written("<div><h2>{q}</h2><p>{a}</p>"),
    "headings.md": written("## {q}\n\n{a}\n\n"),
}


def make_pairs(count: int) -> Pairs:
    """Cards of made-up words, of a usual length."""
    rng = random.Random(0)
    words = ["".join(rng.choices("aeioubcdfglmnprst", k=rng.randint(3, 9))) for _ in range(5_000)]
    return [
        (
            f"What is {' '.join(rng.choices(words, k=4))}?",
            " ".join(rng.choices(words, k=20)).capitalize() + ".",
        )
        for _ in range(count)
    ]


def timed_import(db: Database, name: str, data: bytes, count: int) -> tuple[float, float]:
    """Seconds to parse a file and to store it."""
    start = time.perf_counter()
    reading = read(name, data)
    parsed = time.perf_counter()
    report = importing.store(db, Source(name, f"/{name}"), reading)
    if report.cards != count or report.removed:
        raise SystemExit(
            f"{name}: {report.cards} cards of {count}, and {len(report.removed)} lost their identity"
        )
    return parsed - start, time.perf_counter() - parsed


def main() -> None:
    """Print a row for each file and size. The re-import is shuffled, with 1 card in 100 edited."""
    print(
        f"{'File':16}{'Cards':>8}{'Parse s':>9}{'Store s':>9}{'Total s':>9}{'µs/card':>9}{'Re-import s':>13}"
    )
    for name, write in FILES.items():
        for count in map(int, sys.argv[1:] or SIZES):
            pairs = make_pairs(count)
            edited = [
                (q.replace("What is", "What's"), f"So: {a}") if n % 100 == 0 else (q, a)
                for n, (q, a) in enumerate(pairs)
            ]
            random.Random(1).shuffle(edited)
            with TemporaryDirectory() as home, closing(Database.open(Settings(Path(home)))) as db:
                parse, store = timed_import(db, name, write(pairs), count)
                again = sum(timed_import(db, name, write(edited), count))
            total = parse + store
            print(
                (
                    f"{name:16}{count:8,}{parse:9.2f}{store:9.2f}{total:9.2f}"
                    f"{1e6 * total / count:9.0f}{again:13.2f}"
                ),
                flush=True,
            )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
