"""Convolution, pooling, an LSTM step and gradients through time."""

import math
import re
from dataclasses import replace
from random import Random
from typing import Any

from bot.lab import invent
from bot.lab.given import Given, InputError, Setting
from bot.lab.marking import number_drill, numbers_drill
from bot.lab.pictures import curves
from bot.lab.show import code, num, products, table, term, vec
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

STRIDE = Setting("stride", "strides?", 1, 10)
PADDING = Setting("padding", "padding|pad", 0, 3)
SIZE = Setting("window size", "(?:pool(?:ing)? )?(?:window|size)|pool size", 1, 10)
STEPS = Setting("number of steps", "(?:time ?)?steps?|layers?", 1, 200)
_SQUARE = re.compile(r"(?i)\b([1-9]) ?[x×] ?\1\b")
# Each gate's weight for the input, weight for the hidden state, and bias.
GATE_WEIGHTS = {"f": (0.5, 0.4, 1.0), "i": (0.6, -0.3, 0.0), "g": (0.9, 0.2, 0.0), "o": (0.4, 0.7, 0.1)}
_GATE_NAMES = {"f": "forget gate", "i": "input gate", "g": "candidate", "o": "output gate"}
_STEEPEST_SIGMOID = 0.25


def _windows(grid: Any, shape: tuple[int, int], stride: int) -> Any:
    from numpy.lib.stride_tricks import sliding_window_view

    if shape[0] > grid.shape[0] or shape[1] > grid.shape[1]:
        raise InputError("The window must fit inside the input.")
    return sliding_window_view(grid, shape)[::stride, ::stride]


def _plain(grid: Any) -> tuple[Any, str]:
    """A result of one row as a list and otherwise as rows, and the same in words."""
    if len(grid) == 1:
        return grid[0].tolist(), vec(grid[0])
    return grid.tolist(), f"[{', '.join(map(vec, grid))}]"


def _input_and_kernel(given: Given) -> tuple[Any, Any]:
    import numpy as np

    before, after = given.around("kernel|filter")
    if (
        after
        and not before.raw.strip(" ,")
        and len(parts := given.labelled(k="kernel|filter", x="input|on|over|to")) == 2
    ):
        before, after = parts["x"], parts["k"]
    elif not after and len(halves := re.split(r"(?<=\])\s*(?:\*|,? ?and|with|by)\s*(?=\[)", given.raw)) == 2:
        before, after = map(Given, halves)
    grid = np.array(before.matrix())
    return grid, np.array(after.matrix() if after else [[1, -1]] * min(len(grid), 2))


def convolution(given: Given, bench: Bench) -> Demo:
    """A kernel slid over an input."""
    import numpy as np

    grid, kernel = _input_and_kernel(replace(given, raw=_SQUARE.sub("", given.raw)))
    stride, padding = given.count(STRIDE, 1), given.count(PADDING, 0)
    grid = np.pad(grid, [(padding * (len(grid) > 1),) * 2, (padding, padding)])
    windows = _windows(grid, kernel.shape, stride)
    features = (windows * kernel).sum(axis=(2, 3))
    flat = windows.reshape(-1, kernel.size)
    lines = [
        f"{products(window, kernel.flat)} = {num(value)}"
        for window, value in zip(flat[:4], features.flat, strict=False)
    ]
    result, said = _plain(features)
    steps: list[Block | str] = [
        f"Slide the kernel {_plain(kernel)[1]} over the input with stride {stride} and padding {padding}. "
        "At each place, multiply and add. As in neural networks generally, the kernel is not flipped.",
        code(*lines, *["…"] * (len(flat) > 4)),
    ]
    if len(features) > 1:
        steps += ["The feature map keeps the layout of the input:", table(None, features)]
    return Demo(steps, f"The feature map is {said}.", result)


def _convolution_drill(random: Random) -> Drill:
    facts = (
        f"{vec(invent.vector(random, 4, 1, 6))} with the kernel {vec(random.sample([-2, -1, 1, 2, 3], 2))}"
    )
    demo = convolution(Given(facts), Bench())
    question = f"A CNN layer convolves {facts}: stride 1, no padding, no flipping. What is the output?"
    return numbers_drill(
        question, "The kernel fits in three places; take a dot product at each.", demo, demo.result
    )


def pooling(given: Given, bench: Bench) -> Demo:
    """The largest or the mean value of each window."""
    import numpy as np

    square = _SQUARE.search(f"{given.asked} {given.raw}")
    grid = np.array(Given(_SQUARE.sub("", given.raw)).matrix())
    size = given.count(SIZE, int(square[1]) if square else 2)
    stride = given.count(STRIDE, size)
    windows = _windows(grid, (size if len(grid) > 1 else 1, size), stride)
    pooled = {"max": windows.max(axis=(2, 3)), "average": windows.mean(axis=(2, 3))}
    cells = (" ".join(map(num, window)) for window in windows.reshape(pooled["max"].size, -1))
    steps: list[Block | str] = [
        *([table(None, grid)] if len(grid) > 1 else []),
        f"Move a window of size {size} in strides of {stride}, and keep one number from each. "
        "Nothing is learned.",
        table(["window", *pooled], zip(cells, pooled["max"].flat, pooled["average"].flat, strict=True)),
    ]
    kind = "average" if given.mentions("average|avg|mean") and not given.mentions("max") else "max"
    result, said = _plain(pooled[kind])
    return Demo(steps, f"{kind.title()} pooling gives {said}.", result)


def _pooling_drill(random: Random) -> Drill:
    kind, values = random.choice(("max", "average")), vec(random.sample(range(10), 6))
    demo = pooling(Given(values, kind), Bench())
    question = f"Apply {kind} pooling with size 2 and stride 2 to {values}."
    return numbers_drill(
        question, "Cut the list into pairs, and keep one number for each.", demo, demo.result
    )


def lstm_step(given: Given, bench: Bench) -> Demo:
    """One step of an LSTM with a single unit."""
    from scipy.special import expit

    known = given.named(
        f="f|forget(?: gate)?", i="i|input gate", g="g|candidate(?: value)?", o="o|output(?: gate)?",
        x="x|input", h="h|h_?prev|hidden(?: state)?", c="c|c_?prev|cell(?: state)?",
    )  # fmt: skip
    known = known or dict(zip("xhc", given.numbers(1, 3), strict=False))
    x, h, c = (known.get(name, 0.0) for name in "xhc")
    steps: list[Block | str] = []
    if known.keys() & _GATE_NAMES.keys():
        gates = {"i": x} | known if "x" in known else known
        if not {"f", "i", "g"} <= gates.keys() or not all(0 <= gates.get(name, 0) <= 1 for name in "fio"):
            raise InputError(
                "I need the forget gate and input gate, each from 0 to 1, and the candidate; or "
                "else x, h and c."
            )
    else:
        sums = {name: wx * x + wh * h + bias for name, (wx, wh, bias) in GATE_WEIGHTS.items()}
        gates = {
            name: math.tanh(total) if name == "g" else float(expit(total)) for name, total in sums.items()
        }
        lines = []
        for name, (wx, wh, bias) in GATE_WEIGHTS.items():
            function = "tanh" if name == "g" else "σ"
            lines += [
                f"{_GATE_NAMES[name]} {name} = {num(gates[name])}",
                f"  = {function}({products((wx, wh), (x, h))} + {num(bias)})",
            ]
        steps += [
            f"One unit, with weights that I chose, reads the input x = {num(x)} and its last hidden state "
            f"h = {num(h)}:",
            code(*lines),
        ]
    cell = gates["f"] * c + gates["i"] * gates["g"]
    steps += [
        "The forget gate scales the old cell state, and the input gate scales what is added. This "
        "addition is what lets gradients survive.",
        code(
            "c = f × old c + i × g",
            f"  = {products((gates['f'], gates['i']), (c, gates['g']))} = {num(cell)}",
        ),
    ]
    if "o" not in gates:
        return Demo(steps, f"The new cell state is {num(cell)}.", cell)
    hidden = gates["o"] * math.tanh(cell)
    steps.append(code("h = o × tanh(c)", f"  = {num(gates['o'])} × {term(math.tanh(cell))} = {num(hidden)}"))
    return Demo(
        steps,
        f"The new cell state is {num(cell)} and the new hidden state is {num(hidden)}.",
        {"c": cell, "h": hidden},
    )


def _cell_drill(random: Random) -> Drill:
    forget, admit, candidate = (each / 10 for each in random.sample(range(1, 10), 3))
    facts = (
        f"cell state {random.randint(2, 5)}, forget gate {forget}, input gate {admit} and "
        f"candidate {candidate}"
    )
    hint = "Keep part of the old state, and add part of the candidate."
    return number_drill(
        f"An LSTM unit has {facts}. What is its new cell state?", hint, lstm_step(Given(facts), Bench())
    )


def gradient(given: Given, bench: Bench) -> Demo:
    """A gradient multiplied by the same factor at every step back."""
    numbers = given.numbers(0, 2)
    factor = numbers[0] if numbers else _STEEPEST_SIGMOID
    if given.mentions("explod") and factor == _STEEPEST_SIGMOID:
        factor = 1.5
    count = given.count(STEPS, int(numbers[1]) if numbers[1:] else 10)
    if not 0.05 <= abs(factor) <= 20 or not STEPS.low <= count <= STEPS.high:
        raise InputError(f"I need a factor from 0.05 to 20, and up to {STEPS.high} steps.")
    sizes = [abs(factor) ** step for step in range(count + 1)]
    shown = sorted({step for step in (0, 1, 2, 3, 5, 10, 20, 50, 100) if step < count} | {count})
    fate = "The gradient keeps its size." if abs(factor) == 1 else "The gradient explodes; clipping caps it."
    if abs(factor) < 1:
        fate = (
            "It is the gradient that vanishes, not the weights: the early ones hardly change. An LSTM's "
            "cell state can keep the factor near 1."
        )
    steps: list[Block | str] = [
        "Each step back multiplies the gradient by a weight times the activation's slope, here "
        f"{num(factor)}. A sigmoid's slope is at most 0.25.",
        table(["steps back", "gradient"], [(step, factor**step) for step in shown]),
        fate,
    ]
    lines = {f"factor {num(factor)}": sizes, "forget gate 0.95": [0.95**step for step in range(count + 1)]}
    drawing = curves("the gradient's size", range(count + 1), lines, yscale="log", xlabel="steps back")
    return Demo(
        steps,
        f"After {count} steps the gradient is {num(factor**count)} times what it was.",
        factor**count,
        drawing,
    )


def _gradient_drill(random: Random) -> Drill:
    factor, count = random.choice((0.1, 0.2, 0.4, 0.5, 0.8)), random.randint(3, 5)
    question = (
        f"Each step back multiplies a gradient by {factor}. What is a gradient of 1 after {count} steps?"
    )
    return number_drill(
        question, "Repeated multiplication is a power.", gradient(Given(f"{factor} {count}"), Bench())
    )


CONVOLUTION = Technique(
    "convolution", "Convolution", Area.NETWORKS, convolution,
    names="convolution, convolutional, cnn*, conv", verbs="convolve",
    example="[[1, 1, 5, 5], [1, 1, 5, 5], [1, 5, 5, 5]] with kernel [[-1, 1], [-1, 1]]",
    takes=Takes.NUMBERS, settings=(STRIDE, PADDING), drill=_convolution_drill,
)  # fmt: skip
POOLING = Technique(
    "pooling", "Pooling", Area.NETWORKS, pooling,
    names="pooling*, max pooling, average pooling, avg pooling, mean pooling, max and average pooling, "
    "max vs average pooling",
    verbs="max pool, average pool",
    example="[[1, 3, 2, 0], [4, 8, 1, 1], [0, 2, 9, 5], [2, 0, 3, 7]]",
    takes=Takes.NUMBERS, settings=(STRIDE, SIZE), drill=_pooling_drill,
)  # fmt: skip
LSTM = Technique(
    "lstm", "LSTM step", Area.NETWORKS, lstm_step,
    topic="LSTM",
    names="lstm, long short term memory, cell state*, forget gate",
    example="x=1, h=0.5, c=0.8", takes=Takes.NUMBERS, drill=_cell_drill,
)  # fmt: skip
GRADIENT = Technique(
    "vanishing-gradient", "Vanishing gradient", Area.NETWORKS, gradient,
    names="vanishing gradient, exploding gradient, vanishing and exploding gradient, gradient vanish, "
    "gradient explode",
    example="factor 0.25 over 10 steps", takes=Takes.NUMBERS, settings=(STEPS,), drill=_gradient_drill,
)  # fmt: skip
