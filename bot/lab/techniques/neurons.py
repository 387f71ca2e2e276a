"""Activations, a forward pass and dropout."""

import math
from collections.abc import Callable
from random import Random

from bot.lab import invent
from bot.lab.given import Given, InputError, Setting
from bot.lab.marking import number_drill, numbers_drill
from bot.lab.pictures import bars, curves
from bot.lab.show import code, num, products, table, term, vec
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

TEMPERATURE = Setting("temperature", "temperature|temp|t", 0.01, 1000, whole=False)
RATE = Setting(
    "dropout rate",
    "(?:dropout |drop )?rate|probability|p",
    0,
    0.95,
    whole=False,
)
_MAX_UNITS = 12
_HIDDEN = ((0.5, -0.4, 0.3, 0.2), (-0.3, 0.8, -0.1, 0.4))
_HIDDEN_BIAS, _OUTPUT, _OUTPUT_BIAS = (0.1, -0.2), (0.7, -0.5), 0.2


def logistic(x: float) -> float:
    """The sigmoid function."""
    from scipy.special import expit

    return float(expit(x))


_ACTIVATIONS: dict[str, Callable[[float], float]] = {
    "sigmoid": logistic,
    "tanh": math.tanh,
    "ReLU": lambda x: max(x, 0.0),
}
_FORMULAS = {
    "sigmoid": ("1 / (1 + e^−x) lies strictly between 0 and 1", lambda x: f"1 / (1 + e^{num(-x)})"),
    "tanh": (
        "(e^x − e^−x) / (e^x + e^−x) lies strictly between −1 and 1",
        lambda x: f"2 × sigmoid({num(2 * x)}) − 1",
    ),
    "ReLU": ("max(0, x) passes what is positive and zeroes the rest", lambda x: f"max(0, {num(x)})"),
}


def _activation(name: str) -> Callable[[Given, Bench], Demo]:
    def run(given: Given, bench: Bench) -> Demo:
        xs, function, (about, filled) = given.numbers(most=_MAX_UNITS), _ACTIVATIONS[name], _FORMULAS[name]
        ys = [function(x) for x in xs]
        reach = max(5, *(1.1 * abs(x) for x in xs))
        grid = [reach * step / 60 for step in range(-60, 61)]
        lines = (
            line
            for x, y in zip(xs, ys, strict=True)
            for line in (f"{name}({num(x)})", f"  = {filled(x)} = {num(y)}")
        )
        return Demo(
            [f"{name}(x) = {about}.", code(*lines)],
            f"The {name} of {vec(xs)} is {vec(ys)}."
            if ys[1:]
            else f"The {name} of {num(xs[0])} is {num(ys[0])}.",
            ys if ys[1:] else ys[0],
            curves(
                name,
                grid,
                {f"{name}(x)": list(map(function, grid))},
                marks=list(zip(xs, ys, strict=True)),
                xlabel="x",
            ),
        )

    return run


def _sigmoid_drill(random: Random) -> Drill:
    x = random.choice([each / 2 for each in range(-5, 7) if each])
    question = f"What is the sigmoid of {num(x)}? (e^{num(abs(x))} ≈ {num(math.exp(abs(x)))})"
    return number_drill(question, "It is 1 / (1 + e^−x).", _activation("sigmoid")(Given(num(x)), Bench()))


def _tanh_drill(random: Random) -> Drill:
    x = random.choice([each / 4 for each in range(-5, 6) if each])
    question = f"What is tanh({num(x)})? (e^{num(2 * x)} ≈ {num(math.exp(2 * x))})"
    return number_drill(
        question, "It is (e^2x − 1) / (e^2x + 1).", _activation("tanh")(Given(num(x)), Bench())
    )


def _relu_drill(random: Random) -> Drill:
    xs = vec(random.sample([*random.sample(range(-9, 0), 2), *random.sample(range(1, 10), 2)], 4))
    demo = _activation("ReLU")(Given(xs), Bench())
    return numbers_drill(f"Apply ReLU to {xs}.", "It is max(0, x), one number at a time.", demo, demo.result)


def softmax(given: Given, bench: Bench) -> Demo:
    """Scores as probabilities."""
    import numpy as np
    from scipy import special

    given_scores, heat = given.numbers(2, 20), given.setting(TEMPERATURE, 1)
    scores = np.array(given_scores) / heat
    steps: list[Block | str] = [
        "Raise e to each score, then divide by the total, so that the results sum to 1."
    ]
    if heat != 1:
        steps.append(f"First, each score is divided by the temperature, {num(heat)}.")
    if abs(scores).max() > 15:
        scores -= scores.max()
        steps.append(
            "Taking the largest score from each changes nothing, and keeps the powers from overflowing."
        )
    chances = special.softmax(scores)
    steps.append(
        table(
            ["score", "e^score", "share"],
            [*zip(scores, np.exp(scores), chances, strict=True), ("total", np.exp(scores).sum(), 1)],
        )
    )
    drawing = bars("softmax", [f"score {num(score)}" for score in given_scores], chances)
    return Demo(steps, f"The softmax is {vec(chances)}.", chances.tolist(), drawing)


def _softmax_drill(random: Random) -> Drill:
    scores, place = random.sample(range(4), 3), random.randrange(3)
    demo = softmax(Given(vec(scores)), Bench())
    question = (
        f"What probability does the softmax of {vec(scores)} give to the score {scores[place]}? (e ≈ "
        "2.718, e² ≈ 7.389, e³ ≈ 20.086)"
    )
    return number_drill(
        question, "Divide e to that score by the sum of e to each score.", demo, demo.result[place]
    )


def forward_pass(given: Given, bench: Bench) -> Demo:
    """An input through one layer of the learner's, or through a small network of the lab's."""
    parts = given.labelled(x="inputs?|x", w="weights?|w", b="bias(?:es)?|b")
    named = next((name for name in _ACTIVATIONS if given.mentions(name)), None)
    if "w" not in parts:
        return _through_network(parts.get("x", given).numbers(1, len(_HIDDEN[0])), named or "ReLU")
    xs = parts.get("x", given.around("weights?|w")[0]).numbers(1, _MAX_UNITS)
    rows = parts["w"].matrix()
    biases = parts["b"].numbers() if "b" in parts else [0.0] * len(rows)
    if len(rows[0]) != len(xs) or len(biases) != len(rows):
        raise InputError("Each unit needs a row with one weight for each input, and one bias.")
    name = named or (None if given.mentions("linear|no activation|identity") else "sigmoid")
    outputs, working = _layer("y", xs, rows, biases, name)
    about = "A unit multiplies each input by its weight and adds its bias, giving z."
    about += f" Its activation follows: {name}{'' if named else ', since you named none'}." if name else ""
    return Demo(
        [about, working],
        f"The output is {vec(outputs) if outputs[1:] else num(outputs[0])}.",
        outputs if outputs[1:] else outputs[0],
    )


def _layer(
    unit: str, xs: list[float], rows: list[list[float]], biases: list[float], name: str | None
) -> tuple[list[float], Block]:
    outputs, lines = [], []
    for number, (weights, bias) in enumerate(zip(rows, biases, strict=True), 1):
        total = round(math.fsum(w * x for w, x in zip(weights, xs, strict=True)) + bias, 13)
        outputs.append(_ACTIVATIONS[name](total) if name else total)
        lines.append(f"z = {products(weights, xs)} + {term(bias)} = {num(total)}")
        if name:
            lines.append(f"{unit}{number if rows[1:] else ''} = {name}({num(total)}) = {num(outputs[-1])}")
    return outputs, code(*lines)


def _through_network(xs: list[float], name: str) -> Demo:
    hidden, first = _layer("h", xs, [list(row[: len(xs)]) for row in _HIDDEN], list(_HIDDEN_BIAS), name)
    (output,), second = _layer("y", hidden, [list(_OUTPUT)], [_OUTPUT_BIAS], "sigmoid")
    steps: list[Block | str] = [
        f"The input {vec(xs)} goes through two hidden units with weights that I chose. Each takes a "
        f"weighted sum, adds a bias and applies {name}:",
        first,
        "The output unit does the same to the hidden values, with a sigmoid:",
        second,
    ]
    return Demo(steps, f"The output is {num(output)}.", output)


def _neuron_drill(random: Random) -> Drill:
    facts = (
        f"inputs {vec(invent.vector(random, 3, 1, 4))}, weights {vec(invent.vector(random, 3, -2, 3))} "
        f"and bias {random.randint(-3, 3)}"
    )
    demo = forward_pass(Given(facts, "relu"), Bench())
    return number_drill(
        f"A ReLU neuron has {facts}. What is its output?", "Weighted sum, plus bias, then max(0, z).", demo
    )


def dropout(given: Given, bench: Bench) -> Demo:
    """Two training passes with units switched off."""
    values, rate = given.numbers(1, 20), given.setting(RATE, 0.5)
    listed = given.vectors()[-1] if "[" in given.raw and given.vectors() else []
    # One fraction that stands alone, or before the list, is the rate.
    if len(values) == len(listed) + 1 and RATE not in given.values and 0 < values[0] <= RATE.high:
        values, rate = listed or Given(DROPOUT.example).numbers(), values[0]
    passes = [[value / (1 - rate) * (bench.random.random() >= rate) for value in values] for _ in range(2)]
    steps: list[Block | str] = [
        f"In training, each unit is zeroed with probability p = {num(rate)}, afresh on every pass. The "
        f"others are divided by 1 − p = {num(1 - rate)}, which keeps the expected value the same.",
        table(["unit", "pass 1", "pass 2"], zip(values, *passes, strict=True)),
        "At test time nothing is dropped or scaled.",
    ]
    return Demo(steps, f"The first pass gives {vec(passes[0])}.", passes[0])


def _dropout_drill(random: Random) -> Drill:
    rate, value = random.choice((0.2, 0.25, 0.4, 0.6, 0.75)), random.randrange(3, 19, 3)
    demo = Demo(
        [code(f"{value} / (1 − {rate})")], f"It becomes {num(value / (1 - rate))}.", value / (1 - rate)
    )
    question = (
        f"In training with inverted dropout at rate {rate}, a unit with the value {value} is kept. What "
        "does it become?"
    )
    return number_drill(question, "Kept units are scaled up to make good the dropped ones.", demo)


SIGMOID = Technique(
    "sigmoid", "Sigmoid", Area.NETWORKS, _activation("sigmoid"),
    names="sigmoid, logistic function", example="2", takes=Takes.NUMBER, drill=_sigmoid_drill, broad=True,
)  # fmt: skip
TANH = Technique(
    "tanh", "Tanh", Area.NETWORKS, _activation("tanh"),
    names="tanh, hyperbolic tangent", example="-1, 0.5", takes=Takes.NUMBER,
    drill=_tanh_drill, broad=True,
)  # fmt: skip
RELU = Technique(
    "relu", "ReLU", Area.NETWORKS, _activation("ReLU"),
    names="relu, rectified linear unit", example="-2, 3", takes=Takes.NUMBER, drill=_relu_drill, broad=True,
)  # fmt: skip
SOFTMAX = Technique(
    "softmax", "Softmax", Area.NETWORKS, softmax,
    names="soft max", example="[2, 1, 0]", takes=Takes.NUMBERS, settings=(TEMPERATURE,),
    drill=_softmax_drill, broad=True,
)  # fmt: skip
FORWARD_PASS = Technique(
    "forward-pass", "Forward pass", Area.NETWORKS, forward_pass,
    names="forward pass, forward propagation, forward prop, feed forward, perceptron, single neuron, "
    "artificial neuron, neuron output, mlp",
    example="inputs [2, 1]", takes=Takes.NUMBERS, drill=_neuron_drill,
)  # fmt: skip
DROPOUT = Technique(
    "dropout", "Dropout", Area.NETWORKS, dropout,
    names="dropout*, drop out*", example="[0.8, 1.5, 0.3, 2, 1.1, 0.6]", takes=Takes.NUMBERS,
    settings=(RATE,), drill=_dropout_drill,
)  # fmt: skip
