"""Generating text by argmax and by sampling."""

import re
from random import Random
from typing import Any

from bot.lab import corpus
from bot.lab.given import Given, InputError, Setting
from bot.lab.marking import words_drill
from bot.lab.ngram import END, fit, read_corpus, read_probabilities
from bot.lab.pictures import bars
from bot.lab.show import code, listing, num, table
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

TEMPERATURE = Setting("temperature", "temperature|temp", 0.05, 100, whole=False)
_MAX_GENERATED = 12


def decoding(given: Given, bench: Bench) -> Demo:
    """The same model, decoded by argmax and by sampling."""
    heat = given.setting(TEMPERATURE, 1)
    if re.search(r"(?<!\d)0?\.\d|\d%", given.raw):
        return _choose(given, heat, bench.random)
    given, sentences, said = read_corpus(given)
    model, prompt = fit(sentences, 2), given.words(10)
    if not (following := model.context_counts((prompt[-1],))).N():
        raise InputError(f"My corpus never has “{prompt[-1]}”. End on one of its words, or add “corpus: …”.")

    def write(sampled: bool) -> str:
        words = list(prompt)
        while words[-1] != END and len(words) < len(prompt) + _MAX_GENERATED:
            options, counts = zip(*model.context_counts((words[-1],)).most_common(), strict=True)
            words.append(bench.random.choices(options, _tempered(counts, heat))[0] if sampled else options[0])
        return " ".join(words[:-1] if words[-1] == END else [*words, "…"])

    options, counts = zip(*following.most_common(10), strict=True)
    chances = _tempered([count for _, count in following.most_common()], heat)[:10]
    greedy, samples = write(False), [write(True) for _ in range(3)]
    steps: list[Block | str] = [
        said,
        f"After “{prompt[-1]}”, at temperature {num(heat)}, a bigram model gives:",
        table(["next", "count", "probability"], zip(options, counts, chances, strict=True)),
        "Sampling draws each word by its probability, so every run differs:",
        code(*samples),
    ]
    outcome = f"Argmax takes the likeliest word each time, so it always writes: {greedy}"
    return Demo(
        steps, outcome, {"argmax": greedy, "samples": samples}, bars("the next word", options, chances)
    )


def _tempered(weights: Any, heat: float) -> list[float]:
    raised = [(weight / max(weights)) ** (1 / heat) for weight in weights]
    return [each / sum(raised) for each in raised]


def _choose(given: Given, heat: float, random: Random) -> Demo:
    values = read_probabilities(given)
    names = re.findall(r"([^\W\d_]+)\s*[:=]?\s*[\d.]", given.raw)
    names = names if len(set(names)) == len(values) else [f"#{place}" for place in range(1, len(values) + 1)]
    chances, best = _tempered(values, heat), names[values.index(max(values))]
    draws = random.choices(names, chances, k=10)
    steps: list[Block | str] = [
        table(["token", "given", f"at T = {num(heat)}"], zip(names, values, chances, strict=True)),
        f"Ten samples: {listing(draws)}.",
    ]
    return Demo(
        steps,
        f"Argmax always picks {best}.",
        {"argmax": best, "samples": draws},
        bars("the next word", names, chances),
    )


def _greedy_drill(random: Random) -> Drill:
    nouns, verbs = random.sample(corpus.NOUNS, 2), random.sample(("ran", "slept", "left", "ate"), 4)
    shares = [random.choice((0.3, 0.4, 0.6, 0.7)) for _ in range(3)]
    rows = list(zip(("the", *nouns), (nouns, verbs[:2], verbs[2:]), shares, strict=True))
    best = {word: options[share < 0.5] for word, options, share in rows}
    model = " ".join(f"After “{word}”: {a} {share}, {b} {num(1 - share)}." for word, (a, b), share in rows)
    words = f"{best['the']} {best[best['the']]}"
    demo = Demo(
        [f"“{best['the']}” is likeliest after “the”, and the next choice follows from it."],
        f"Argmax writes: {words}",
        None,
    )
    question = f"{model} Which two words does argmax decoding write after “the”?"
    return words_drill(
        question, "Take the likeliest word, then carry on from that one.", demo, words, f"the {words}"
    )


DECODING = Technique(
    "argmax", "Sampling and argmax", Area.LANGUAGE_MODELS, decoding,
    names="sampling*, argmax, arg max, greedy decoding, text generation, sentence generator, "
    "temperature sampling",
    example="the", takes=Takes.EITHER, settings=(TEMPERATURE,), drill=_greedy_drill,
)  # fmt: skip
