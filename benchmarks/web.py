"""Times the web chat: `python -m benchmarks.web [CARDS ...]`, by default at 150 and 50,000 cards.

The larger deck comes with 100,000 reviews, and takes some minutes to embed before anything is timed.
"""

import argparse
import json
import re
import shutil
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx
from playwright.sync_api import Browser, sync_playwright

from bot.library import importing
from bot.ops.settings import Settings, project_dir
from bot.store import cards, learners, reviews
from bot.store.database import Database
from bot.store.schema import new_id, utcnow
from bot.study import scheduling
from tests.support import serving

REPEATS = 15
REVIEWS_A_CARD = 2


def vocabulary() -> list[str]:
    """The starter course's words."""
    course = " ".join(path.read_text() for path in (project_dir() / "data" / "course").glob("*.md"))
    return sorted(set(re.findall(r"\b[a-z]{4,}\b", course)))


def fill(home: Path, size: int, words: list[str]) -> str:
    """Give a home one deck that its owner has studied, and return the deck's id."""
    chance, now = Random(0), utcnow()

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    notes = home / "deck.jsonl"
    pairs = ({"front": f"What is {text(3)} {number}?", "back": f"{text(20)}."} for number in range(size))
    notes.write_text("\n".join(map(json.dumps, pairs)))
    db = Database.open(Settings(home))
    deck, owner = importing.add_file(db, notes, public=True).deck, learners.owner(db)
    with db.write() as conn:
        log = [
            reviews.Review(card.id, now - timedelta(days=chance.uniform(1, 60)), "correct", 3)
            for card in cards.in_deck(conn, deck.id)
            for _ in range(REVIEWS_A_CARD)
        ]
        reviews.append(conn, owner.id, log)
        scheduling.rebuild(conn, owner.id)
    db.close()
    return deck.id


def milliseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    """The median time of some work."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return median(times) * 1000


def until_usable(browser: Browser, link: str, sign: str) -> float:
    """Milliseconds from navigation, with an empty cache, until the page shows `sign` and takes a message."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(link, wait_until="commit")
        shown = (
            "sign => document.querySelector('textarea') && document.querySelector(sign) && performance.now()"
        )
        return page.wait_for_function(shown, arg=sign).json_value()


def api_times(client: httpx.Client, deck: str, words: list[str]) -> dict[str, float]:
    """Milliseconds for each thing that the page asks of the server."""
    chance = Random(1)

    def say(text: str) -> None:
        client.post("chat/messages", json={"text": text, "key": new_id()}).raise_for_status()

    def getting(path: str, **params: str) -> Callable[[], object]:
        return lambda: client.get(path, params=params).raise_for_status()

    times = {"Turn: start a quiz": milliseconds(lambda: say("/quiz 50 questions"))}
    times["Turn: skip, in words"] = milliseconds(lambda: say("skip this one"))
    say("/stop")
    return times | {
        "Turn: explain": milliseconds(lambda: say(f"what is {' '.join(chance.choices(words, k=2))}?")),
        "History and suggestions": milliseconds(getting("chat/state")),
        "Deck list": milliseconds(getting("decks")),
        "Card list": milliseconds(getting("cards", deck=deck)),
        "Card search": milliseconds(lambda: getting("cards", q=chance.choice(words))()),
        "Cards due": milliseconds(getting("due")),
        "Progress": milliseconds(getting("progress")),
    }


def measure(browser: Browser, size: int) -> dict[str, float]:
    """Every figure for one size of deck."""
    words = vocabulary()
    with TemporaryDirectory() as folder:
        deck = fill(Path(folder), size, words)
        with serving(folder, wait=False) as served:
            while not (link := re.search(r"http\S+#sign-in=(\S+)", served.output())):
                if served.process.poll() is not None:
                    raise SystemExit(served.output())
                time.sleep(0.01)
            times = {"Page usable, tutor starting": until_usable(browser, link[0], ".suggestion")}
            served.wait_until_ready()
            with httpx.Client(base_url=f"{served.url}/api/", timeout=600) as client:
                session = client.post("chat/session", json={"link": link[1]}).json()["session"]
                client.headers["Authorization"] = f"Bearer {session}"
                api = api_times(client, deck, words)
            loads = [until_usable(browser, link[0], ".tutor") for _ in range(5)]
            return {**times, "Page usable, with history": median(loads), **api}


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[150, 50_000], metavar="CARDS")
    sizes = parser.parse_args().sizes
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        columns = [measure(browser, size) for size in sizes]
    print(f"{'Median, ms':30}" + "".join(f"{f'{size:,} cards':>14}" for size in sizes))
    for name in columns[0]:
        print(f"{name:30}" + "".join(f"{column[name]:14.0f}" for column in columns))


if __name__ == "__main__":
    main()
