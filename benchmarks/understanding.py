"""Understanding: what it costs, and how often it is right.

python -m benchmarks.understanding                  training time, time an utterance and memory
python -m benchmarks.understanding --quality        cross-validation on data/nlu/, each example in its states
python -m benchmarks.understanding --route FILE     the intents given to a file's texts: JSON Lines with
                                                    `text`, or with `front`, `back` and `answer`; or SQuAD
"""

import argparse
import json
import statistics
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from rasa.shared.importers.utils import training_data_from_paths
from sklearn.metrics import f1_score

from bot.dialog import training
from bot.dialog.nlu.examples import READING, Example
from bot.dialog.nlu.reading import Reader
from bot.dialog.nlu.situation import OpenCard, Situation, State
from bot.dialog.nlu.tagger import Tagger
from bot.dialog.nlu.understanding import Understanding
from bot.dialog.processor import Processor
from bot.ops import logs
from bot.ops.settings import Settings, project_dir

FOLDS = 5
CARD = OpenCard("What does the liver make?", "Bile, which helps to digest fat.")

Case = tuple[str, dict[str, Any]]  # A text and the slots.


def messages() -> list[Any]:
    """The examples of `data/nlu/`."""
    files = sorted(map(str, project_dir().glob("data/nlu/*.yml")))
    return training_data_from_paths(files, "en").intent_examples


def asking(front: str, back: str) -> dict[str, Any]:
    """The slots while a question is open."""
    return {"phase": "asked", "open_card": {"front": front, "back": back}}


def load() -> Processor:
    """The trained model."""
    return Processor(training.trained_model())


def intent_of(processor: Processor, text: str, slots: dict[str, Any]) -> str:
    """The pipeline's intent for a text."""
    return processor.understand(text, processor.tracker_for("", slots))["intent"]["name"]


def speed(runs: int) -> None:
    """Time loading, utterances that are new and that recur, and training."""
    texts = [message.get("text") for message in messages()[::7]][:runs]
    training.trained_model()
    before, began = psutil.Process().memory_info().rss, time.perf_counter()
    processor = load()
    intent_of(processor, "hello", {})
    print(f"{'load':<28}{time.perf_counter() - began:>8.1f} s")
    slots = asking(CARD.front, CARD.back)
    rows: dict[str, list[Case]] = {
        "new utterance": [(text, {}) for text in texts],
        "new, with a question open": [(f"well {text}", slots) for text in texts],
        "recurring utterance": [("skip", slots)] * runs,
    }
    for name, cases in rows.items():
        seconds = []
        for case in cases:
            began = time.perf_counter()
            intent_of(processor, *case)
            seconds.append(time.perf_counter() - began)
        p50, p95 = (1000 * statistics.quantiles(seconds, n=20)[index] for index in (9, 18))
        print(f"{name:<28}{p50:>8.1f} ms p50{p95:>8.1f} ms p95")
    print(f"{'memory':<28}{(psutil.Process().memory_info().rss - before) / 1e6:>8.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        training._train(Path(folder))
        print(f"{'training, with the stories':<28}{time.perf_counter() - began:>8.1f} s")


def read_examples() -> list[Example]:
    """The examples with their vectors."""
    known = messages()
    texts = [message.get("text") for message in known]
    for message, reading in zip(known, Reader(texts).read_all(texts), strict=True):
        message.set(READING, reading)
    return [Example.from_message(message) for message in known]


def fold_of(example: Example) -> int:
    """The examples of one card share a fold, as do those with the same words."""
    key = example.card.front if example.card else example.reading.fingerprint()
    return zlib.crc32(key.encode()) % FOLDS


def quality() -> None:
    """Cross-validate intents, acts and entities, and list the commonest confusions."""
    examples = read_examples()
    right: dict[str, list[bool]] = defaultdict(list)
    acts, confusions = [], Counter[tuple[str, str]]()
    for fold in range(FOLDS):
        seen = [example for example in examples if fold_of(example) != fold]
        understanding, tagger = Understanding(seen), Tagger(seen)
        for example in (example for example in examples if fold_of(example) == fold):
            for situation in example.situations - {Situation.UNKNOWN}:
                card = example.card or CARD if situation is Situation.ASKED else None
                guess = understanding.guess(example.reading, State(situation, card))
                right[f"intent, {situation.value}"].append(guess.intent == example.intent)
                acts.append((example.act.value, guess.act.value))
                confusions[example.intent, guess.intent] += guess.intent != example.intent
            if example.marks is not None:
                found = tuple(tagger.find(example.reading, example.intent))
                if found or example.marks:
                    right["entities, exact"].append(found == example.marks)
    for name, marks in sorted(right.items()):
        print(f"{name:<20}{statistics.mean(marks):>7.3f}  of {len(marks)}")
    print(f"{'act, macro-F1':<20}{f1_score(*zip(*acts, strict=True), average='macro'):>7.3f}")
    for (meant, taken), count in confusions.most_common(10):
        print(f"{count:>5}  {meant} taken for {taken}")


def cases_in(path: Path) -> Iterator[Case]:
    """The texts of a file, each in its state."""
    if path.suffix == ".json":
        for article in json.loads(path.read_bytes())["data"]:
            yield from ((ask["question"], {}) for part in article["paragraphs"] for ask in part["qas"])
        return
    for row in map(json.loads, path.read_bytes().splitlines()):
        yield (row["answer"], asking(row["front"], row["back"])) if "answer" in row else (row["text"], {})


def route(path: Path) -> None:
    """Print the share of a file's texts that each intent gets."""
    processor = load()
    counts = Counter(intent_of(processor, *case) for case in cases_in(path))
    for intent, count in counts.most_common():
        print(f"{intent:<16}{count / counts.total():>7.3f}{count:>7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quality", action="store_true")
    parser.add_argument("--route", type=Path, metavar="FILE")
    parser.add_argument("--runs", type=int, default=500)
    args = parser.parse_args()
    logs.configure(Settings.from_env())
    if args.quality:
        quality()
    elif args.route:
        route(args.route)
    else:
        speed(args.runs)


if __name__ == "__main__":
    main()
