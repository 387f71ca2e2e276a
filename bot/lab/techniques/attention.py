"""An encoder-decoder's translation, and the attention that guides it."""

import math
import re
from random import Random

from bot.lab.given import Given, InputError
from bot.lab.marking import number_drill
from bot.lab.pictures import heat_map
from bot.lab.show import code, listing, num, products, row, table, vec
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.models import on_demand
from bot.models.translation import LANGUAGES, TRANSLATOR, Translation
from bot.ops.errors import TooLongError
from bot.turn.reply import Block

_OTHER_LANGUAGES = (
    "english|spanish|italian|portuguese|dutch|russian|polish|swedish|greek|turkish|arabic|hindi|chinese|"
    "japanese|korean"
)


def _translate(given: Given, bench: Bench) -> tuple[str, Translation]:
    names = "|".join(LANGUAGES)
    pattern = rf"(?i)(?:from english )?\b(?:to|into) ({names}|{_OTHER_LANGUAGES})\b"
    inside = re.search(rf"^{pattern}[:,]?|{pattern}[.?!]?$", given.raw)
    asked = inside or re.search(pattern, given.asked)
    language = next(filter(None, asked.groups())).title() if asked else LANGUAGES[0]
    if language not in LANGUAGES:
        raise InputError(f"My small model translates only from English into {listing(LANGUAGES)}.")
    text = Given(given.raw.replace(inside[0], "").strip() if inside else given.raw).text(20)
    try:
        with on_demand.shelf.use(TRANSLATOR, bench.notify) as model:
            return language, model(text, language)
    except TooLongError as error:
        raise InputError(str(error)) from error


def _shown(token: str) -> str:
    return "<end>" if token == "</s>" else token.lstrip("▁") or "▁"


def translation(given: Given, bench: Bench) -> Demo:
    """An encoder-decoder at work."""
    language, made = _translate(given, bench)
    written = [_shown(step.token) for step in made.steps]
    chances = [round(step.choices[0][1], 2) for step in made.steps]
    others = [_shown(step.choices[1][0]) for step in made.steps]
    steps: list[Block | str] = [
        "T5's encoder reads the whole source once, and gives the decoder a vector for each token:",
        row(map(_shown, made.source)),
        "The decoder begins with a start symbol. At each step it is fed its own output so far, "
        "never the source words, and writes the likeliest next token, until that is the end symbol.",
        table(
            ["fed", "writes", "p", "2nd"], zip(["<start>", *written], written, chances, others, strict=False)
        ),
    ]
    drawing = heat_map(
        "where each output token looked", written, list(map(_shown, made.source)), made.attention
    )
    return Demo(steps, f"In {language}: {made.text}", made.text, drawing)


def attention(given: Given, bench: Bench) -> Demo:
    """A real model's attention weights, or the arithmetic of one query."""
    if given.is_numeric or given.mentions(r"(?:query|scores)\W+\d"):
        return _attend(given)
    language, made = _translate(given, bench)
    source = list(map(_shown, made.source))
    if given.mentions("self"):
        rows, weights, about = (
            source,
            made.self_attention,
            "In T5's encoder each token attends to the tokens of its own sentence.",
        )
    else:
        rows, weights = [_shown(step.token) for step in made.steps], made.attention
        about = (
            f"While T5 writes “{made.text}” in {language}, each output token attends to the source tokens."
        )
    tops = [
        (name, source[each.argmax()], round(float(each.max()), 2))
        for name, each in zip(rows, weights, strict=True)
    ]
    steps: list[Block | str] = [
        f"{about} A softmax turns scores into weights. These are averaged over heads and layers, and "
        "scaled to sum to 1 over your tokens.",
        table(["token", "looks at", "weight"], tops),
    ]
    name, target, _ = max(tops, key=lambda each: each[2])
    result = {"rows": rows, "columns": source, "weights": weights.astype(float).round(4)}
    return Demo(
        steps,
        f"The strongest link is from “{name}” to “{target}”.",
        result,
        heat_map("attention weights", rows, source, weights),
    )


def _attend(given: Given) -> Demo:
    import numpy as np
    from scipy.special import softmax

    parts = given.labelled(
        query="query|q", keys="keys?|k", values="values?|v|states", scores="scores?", weights="weights?"
    )
    lines = []
    if "query" in parts and "keys" in parts:
        query, keys = parts["query"].numbers(), parts["keys"].matrix()
        if len(keys[0]) != len(query):
            raise InputError("Each key must be as long as the query.")
        scores = np.array(keys) @ query / math.sqrt(len(query))
        lines += [
            "score = query·key / √d",
            *(
                f"({products(query, key)}) / √{len(query)} = {num(score)}"
                for key, score in zip(keys, scores, strict=True)
            ),
        ]
    else:
        scores = np.array(parts.get("scores", parts.get("weights", given)).numbers(2, 20))
    weights = scores if "weights" in parts and "scores" not in parts else softmax(scores)
    if weights is not scores:
        lines.append(f"weights = softmax({vec(scores)}) = {vec(weights)}")
    if "values" not in parts:
        return Demo([code(*lines)] if lines else [], f"The attention weights are {vec(weights)}.", weights)
    values = np.array(parts["values"].matrix())
    values = values.T if len(values) == 1 else values
    if len(values) != len(weights):
        raise InputError("I need one value for each score or key.")
    context = weights @ values
    lines.append(
        "context = "
        + " + ".join(f"{num(weight)}×{vec(value)}" for weight, value in zip(weights, values, strict=True))
    )
    return Demo(
        [code(*lines)], f"The context vector is {vec(context)}.", {"weights": weights, "context": context}
    )


def _context_drill(random: Random) -> Drill:
    first, second = random.sample(range(1, 5), 2)
    weights, values = (
        vec([first / 10, second / 10, (10 - first - second) / 10]),
        vec(random.sample(range(1, 10), 3)),
    )
    demo = _attend(Given(f"weights {weights} values {values}"))
    question = (
        f"Attention puts the weights {weights} on encoder states of one number each, {values}. What is "
        "the context?"
    )
    return number_drill(
        question, "It is a weighted sum of the states.", demo, float(demo.result["context"][0])
    )


TRANSLATION = Technique(
    "machine-translation", "Encoder-decoder translation", Area.LANGUAGE_MODELS, translation,
    names="machine translation, encoder decoder, seq2seq, sequence to sequence, t5",
    verbs="translate*", example="“I have a black cat.” into French", broad=True,
)  # fmt: skip
ATTENTION = Technique(
    "attention", "Attention", Area.NETWORKS, attention,
    names="attention*, self attention, cross attention, attention weights, attention mechanism, "
    "attention heat map, attention heatmap, dot product attention, scaled dot product attention",
    example="“I have a black cat.” into French", takes=Takes.EITHER, drill=_context_drill,
)  # fmt: skip
