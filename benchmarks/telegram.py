"""Time from a Telegram update to the bot's first message, through the stand-in Bot API server.

The stand-in runs in this process, so its work is counted too, and there is no network.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from bot import explain
from bot.ops import logs
from bot.ops.settings import Settings
from bot.store import learners
from bot.store.database import Database
from bot.turn.desk import Medium
from bot.tutor.admission import Tutor
from tests.support import Student, add_deck, app_for
from tests.telegram.phone import Phone, buttons
from tests.telegram.stand_in import BotApi, until

LINES = ("quiz me", "give me a hint", "skip this one", "can you repeat that", "stop")
WEBHOOK = {"VIVA_TELEGRAM_WEBHOOK": 1, "VIVA_PUBLIC_URL": "https://viva.invalid"}


async def converse(phone: Phone, turns: int) -> list[float]:
    """The seconds that each of a learner's turns takes."""
    learners.identify(phone.db, "telegram", str(phone.id), learners.Role.MEMBER)
    seconds = []
    for line in islice(cycle(LINES), turns):
        phone.got.clear()
        began, arrived = time.monotonic(), phone.api.on_send[phone.id]
        phone.api.push(message=phone.message(line))
        while not (phone.got and buttons(phone.got[-1])):  # The buttons come with a reply's last message.
            arrived.clear()
            await asyncio.wait_for(arrived.wait(), 60)
        seconds.append(phone.got[0]["at"] - began)
    return seconds


def show(name: str, seconds: list[float], elapsed: float) -> None:
    """Print one row."""
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    print(f"{name:<28}{cuts[9] * 1000:>9.1f}{cuts[18] * 1000:>9.1f}{len(seconds) / elapsed:>10.0f}")


async def alone(tutor: Tutor, turns: int) -> None:
    """Time the same turns without Telegram."""
    student, seconds = Student(tutor, Medium("benchmark")), []
    for line in islice(cycle(LINES), turns + len(LINES)):
        began = time.monotonic()
        await student.say(line)
        seconds.append(time.monotonic() - began)
    show("The tutor alone", seconds[len(LINES) :], sum(seconds[len(LINES) :]))


async def through(tutor: Tutor, name: str, env: dict[str, object], chats: int, turns: int) -> None:
    """Time some chats side by side."""
    async with BotApi() as api, app_for(tutor, **api.env, **env) as url:
        api.proxy_to = url
        await until(lambda: api.webhook if env else api.commands)
        began = time.monotonic()
        each = await asyncio.gather(*(converse(Phone(api, tutor.db), turns) for _ in range(chats)))
        show(name, [one for seconds in each for one in seconds], time.monotonic() - began)


async def measure(home: Path, cards: int, turns: int) -> None:
    """Print the table."""
    settings = Settings(home)
    logs.configure(settings)
    tutor = Tutor(settings, Database.open(settings))
    pairs = [
        (f"What does part {n} of the engine do?", f"It turns wheel {n} by a belt.") for n in range(cards)
    ]
    explain.index_deck(tutor.db, add_deck(tutor.db, "Engines", pairs)[0].deck_id)
    await tutor.start()
    await Student(tutor).say("what does part 1 of the engine do?")  # Waits for the models to load.
    print(f"{f'{cards:,} cards':<28}{'p50 ms':>9}{'p95 ms':>9}{'turns/s':>10}")
    await alone(tutor, turns)
    await through(tutor, "Polling, 1 chat", {}, 1, turns)
    await through(tutor, "Webhook, 1 chat", WEBHOOK, 1, turns)
    await through(tutor, "Polling, 16 chats", {}, 16, max(len(LINES), turns // 4))
    await tutor.close()


def main() -> None:
    """Run the benchmark in a scratch home."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=150)
    parser.add_argument("--turns", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(measure(Path(home), options.cards, options.turns))


if __name__ == "__main__":
    main()
