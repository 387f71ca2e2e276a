"""Speech: how fast it is, and whether a spoken answer gets the verdict that a typed one does.

python -m benchmarks.voice                    speed and memory
python -m benchmarks.voice --verdicts FILE    JSON Lines with `front`, `back` and `answer`
"""

import argparse
import asyncio
import json
import re
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from itertools import cycle
from pathlib import Path

import psutil
from rapidfuzz.distance import Levenshtein
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient

from bot import explain
from bot.channels import listening
from bot.channels.speech.pronounce import pronounce
from bot.library import importing
from bot.ops import logs
from bot.ops.settings import Settings, project_dir
from bot.store import learners
from bot.store.database import Database
from bot.turn.desk import Medium
from bot.tutor import startup
from bot.tutor.admission import Tutor
from tests.support import Student, add_deck, app_for, free_port
from tests.support.audio import synthesize
from tests.voice.amazon import Echo

FIVE_SECONDS = "Lemmatization reduces each word of a long text to its dictionary form."
A_REPLY = "Correct. Question 2 of 5: What is the difference between stemming and lemmatization?"
A_QUIZ = ("quiz me", "hint", "repeat", "skip", "it counts the words in each document", "next", "stop")


async def timed(name: str, work: Callable[[], Awaitable[object]], runs: int) -> None:
    """Print the times of some work, after one run that loads what it needs."""
    seconds = []
    for _ in range(runs + 1):
        began = time.perf_counter()
        await work()
        seconds.append(time.perf_counter() - began)
    p50, p95 = (statistics.quantiles(seconds[1:], n=20, method="inclusive")[index] for index in (9, 18))
    print(f"{name:<32}{p50 * 1000:>9.0f}{p95 * 1000:>9.0f}")


async def speed(tutor: Tutor, runs: int) -> None:
    """Time the assistants' turns, then local speech."""
    print(f"{'':<32}{'p50 ms':>9}{'p95 ms':>9}")
    echo, lines, port = Echo(tutor), cycle(A_QUIZ), free_port()

    async def ask_alexa() -> None:
        line = next(lines)
        await echo.intent("SayIntent", words=line)
        if line == "stop":
            echo.user += "+"  # A new user, since one alone would meet the rate limit.

    async def ask_wyoming() -> None:
        async with AsyncTcpClient("127.0.0.1", port) as client:
            await client.write_event(Transcript(next(lines)).event())
            await client.read_event()

    await timed("Alexa turn, signed and verified", ask_alexa, runs * len(A_QUIZ))
    async with app_for(tutor, VIVA_WYOMING_PORT=port):
        await asyncio.sleep(1)
        await timed("Wyoming turn", ask_wyoming, runs * len(A_QUIZ))

    clip, owner = synthesize(FIVE_SECONDS, "ogg"), learners.owner(tutor.db)
    before = psutil.Process().memory_info().rss
    await timed("Transcribing a 5 s voice note", lambda: listening.transcribe(tutor, owner.id, clip), runs)
    await timed("Speaking a verdict and question", lambda: listening.voice(A_REPLY, "ogg"), runs)
    print(f"Local speech adds {(psutil.Process().memory_info().rss - before) / 2**20:.0f} MB.")


def words(text: str) -> list[str]:
    """A text's words as they are said, without case or punctuation."""
    return re.findall(r"[^\W_]+", re.sub("[.']", "", pronounce(text).lower()))


async def outcome(tutor: Tutor, card_id: str, answer: str | None, *, spoken: bool) -> str:
    """The verdict that a new learner gets for an answer, or the move made in its place."""
    if answer is None:
        return "not caught"
    student = Student(tutor, Medium("benchmark"))
    await student.say(f"/quiz card:{card_id}")
    student.medium = Medium("benchmark", spoken=spoken)
    first = (await student.say(answer)).messages[0]
    return (first.verdict or first.move).value


async def verdicts(tutor: Tutor, path: Path, show_misses: bool) -> None:
    """Type each answer, then say it through Opus and Whisper, and compare."""
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    cards = add_deck(tutor.db, "Answers", dict.fromkeys((case["front"], case["back"]) for case in cases))
    explain.index_deck(tutor.db, cards[0].deck_id)
    ids, owner = {(card.front, card.back): card.id for card in cards}, learners.owner(tutor.db)
    same = same_pass = errors = said = 0
    for case in cases:
        answer, card_id = case["answer"], ids[case["front"], case["back"]]
        heard = await listening.transcribe(tutor, owner.id, synthesize(pronounce(answer), "ogg"))
        typed = await outcome(tutor, card_id, answer, spoken=False)
        spoken = await outcome(tutor, card_id, heard, spoken=True)
        same += typed == spoken
        same_pass += (typed == "correct") == (spoken == "correct")
        errors += Levenshtein.distance(words(answer), words(heard or ""))
        said += len(words(answer))
        if show_misses and typed != spoken:
            print(f"{typed}: {answer}\n{spoken}: {heard}\n")
    print(f"Answers                      {len(cases)}")
    print(f"Same verdict                 {same / len(cases):.3f}")
    print(f"Same on correct or not       {same_pass / len(cases):.3f}")
    print(f"Word error rate              {errors / said:.3f}")


async def main() -> None:
    """Run on a scratch home."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--verdicts", type=Path, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="print the answers whose verdicts differ")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(Path(home))
        logs.configure(settings)
        tutor = Tutor(settings, Database.open(settings))
        for course in (project_dir() / "data" / "course").glob("*.md"):
            importing.add_file(tutor.db, course, public=True)
        await tutor.start()
        startup.warm(tutor.db)
        await (
            verdicts(tutor, options.verdicts, options.misses)
            if options.verdicts
            else speed(tutor, options.runs)
        )
        await tutor.close()


if __name__ == "__main__":
    asyncio.run(main())
