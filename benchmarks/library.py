"""How long an import holds the database, and how a folder's cost grows: `python -m benchmarks.library`."""

import random
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.engine import Connection

from bot.library import importing
from bot.library.importing import Choice, Source
from bot.notes.reading import Entry, Reading
from bot.ops.settings import Settings
from bot.store.database import Database

CARDS, FILES = 1400, 1000


class Timed(Database):
    """A database that knows how much processor time its last write took."""

    held = 0.0

    @contextmanager
    def write(self) -> Iterator[Connection]:
        with super().write() as conn:
            began = time.process_time()
            yield conn
        self.held = time.process_time() - began


def reading(seed: int, cards: int) -> Reading:
    chance = random.Random(seed)

    def words(count: int) -> str:
        return " ".join("".join(chance.choices("etaoinshr", k=5)) for _ in range(count))

    return Reading(tuple(Entry(words(20), words(120)) for _ in range(cards)))


def main() -> None:
    with TemporaryDirectory() as home, closing(Timed.open(Settings(Path(home)))) as db:
        assert isinstance(db, Timed)
        for seed in (0, 1):
            file, began = reading(seed, CARDS), time.process_time()
            importing.store(db, Source("long.md"), file, choice=Choice.REPLACE)
        took = time.process_time() - began
        print(
            f"{CARDS:,} long cards, all rewritten: {took:.1f} s, of which {db.held:.2f} s hold the database."
        )
        for number in range(1, FILES + 1):
            (path := Path(home, f"{number}.md")).touch()
            file, began = reading(number, 5), time.process_time()
            importing.store(db, Source(path.name, str(path)), file, folder="Course")
            if number in (FILES // 10, FILES):
                print(f"File {number:,} of a folder: {1000 * (time.process_time() - began):.0f} ms.")


if __name__ == "__main__":
    main()
