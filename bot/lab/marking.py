"""Makes drills, and checks answers to them in any of the forms that people write or say."""

import ast
import math
import operator
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.lab.given import words_of
from bot.lab.show import WIDTH, num, vec
from bot.lab.technique import Demo, Drill
from bot.text.numbers import with_digits
from bot.turn.reply import Block

_SLACK = 0.004  # The relative error that rounding along the way may leave.
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_BELOW = {word: value for value, word in enumerate(_PARTS.split(), 2)} | {"fourth": 4}
_PLAIN = r"(?:\d{1,15}(?:\.\d{1,20})?|\.\d{1,20})(?:e-?\d{1,2})?"
_FACTOR = rf"(?:{_PLAIN})?√{_PLAIN}|{_PLAIN}"
_AMOUNT = re.compile(rf"(?<![\w.])(?<![a-z]-)(-?)({_FACTOR})(?: ?/ ?({_FACTOR}))?( ?%)?(?!\d|-gram)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
}
_HEDGED = re.compile(r"\b(?:or|not|between)\b|n't (?:be )?[-\d.]")


@dataclass(frozen=True)
class _Amount:
    """A number as it was written."""

    value: float
    unit: float = 0  # The worth of its last digit; 0 for a fraction or a root, which is not rounded.

    def matches(self, right: float) -> bool:
        """Whether it is the right value, or that value rounded or cut short."""
        error = abs(self.value - right)
        if error < 1e-9 * abs(right) + 1e-15:
            return True
        if right == round(right):
            return False
        if not self.unit:
            return error <= _SLACK / 4 * abs(right)
        two_figures = 10 ** (math.floor(math.log10(abs(right))) - 1)
        fine = (
            self.unit <= 1.001 * min(max(two_figures, 0.01 * (abs(right) >= 0.05)), 0.1) and self.value != 0
        )
        near = error <= self.unit * 0.5001 or (abs(self.value) < abs(right) and error < self.unit * 0.999)
        return (fine and near) or (self.unit < 1 and error <= _SLACK * abs(right))


def number_drill(question: str, hint: str, demo: Demo, value: float | None = None) -> Drill:
    """A drill whose answer is one number, by default the demo's result."""
    right = demo.result if value is None else value
    return Drill(question, hint, num(right), worked(demo), lambda text: is_number(text, right))


def numbers_drill(question: str, hint: str, demo: Demo, values: Sequence[float]) -> Drill:
    """A drill whose answer is a list of numbers."""
    return Drill(question, hint, vec(values), worked(demo), lambda text: are_numbers(text, values))


def words_drill(question: str, hint: str, demo: Demo, answer: str, *also: str) -> Drill:
    """A drill whose answer is some words in order."""
    return Drill(question, hint, answer, worked(demo), lambda text: are_words(text, answer, *also))


def worked(demo: Demo) -> str:
    """A demo as a drill's solution."""
    steps = (step for step in (*demo.steps, demo.outcome) if step)
    return "\n\n".join(step.text if isinstance(step, Block) else textwrap.fill(step, WIDTH) for step in steps)


def is_number(text: str, right: float) -> bool:
    """Whether an answer comes to this number."""
    text = re.sub(r"(?<![\d.])([1-9]\d{0,2}),(?=\d{3}\b)", r"\1", _in_digits(text))
    text = re.sub(r"(?<![\d,])(\d+),(\d+)(?![,.]?\d)", r"\1.\2", text)
    claim = next((part for part in re.split(r"\b(?:because|since)\b", text) if _AMOUNT.search(part)), "")
    last = re.split(r"[=≈]|\b(?:so|is|gives|equals)\b(?=\D{0,40}\d)", claim)[-1]
    amounts = _sum(last) or _amounts(last)
    if not amounts or _HEDGED.search(re.sub(r"not (?:\w+ )?sure|or so", "", claim)):
        return False
    # A share may be given as a percentage without its sign.
    if 0.1 <= right < 1 and len(amounts) == 1 and amounts[0].unit and amounts[0].value >= 10:
        amounts = [_Amount(amounts[0].value / 100, amounts[0].unit / 100)]
    return all(amount.matches(right) for amount in amounts)


def _sum(text: str) -> list[_Amount]:
    """The value of an answer that is left as arithmetic, such as 20/(20+10)."""
    written = text.translate(str.maketrans({"×": "*", "x": "*", "÷": "/", "^": "**"})).rstrip(".?").strip()
    if not re.fullmatch(r"[\d.+*/() -]{3,80}", written) or not re.search(r"[+*]|\d ?- ?\d", written):
        return []
    try:
        return [_Amount(float(_evaluate(ast.parse(written, mode="eval").body)))]
    except (SyntaxError, ArithmeticError, KeyError, TypeError):
        return []


def _evaluate(node: Any) -> float:
    # Floats, unlike integers, overflow at once rather than grow without end.
    if isinstance(node, ast.Constant):
        return float(node.value)  # type: ignore[arg-type]
    operands = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
    return _OPERATORS[type(getattr(node, "op", None))](*map(_evaluate, operands))


def are_numbers(text: str, right: Sequence[float]) -> bool:
    """Whether an answer is these numbers in order."""
    text = _in_digits(text)
    if all(value in {0, 1} for value in right):
        text = re.sub(r"(?<![.\d])[01]{3,}", lambda bits: " ".join(bits[0]), text)
    readings = (_amounts(text), _amounts(text.rpartition("=")[2]))
    return any(len(each) == len(right) and all(map(_Amount.matches, each, right)) for each in readings)


def are_words(text: str, *answers: str) -> bool:
    """Whether an answer is one of these, whatever its case, punctuation and opening words."""
    opening = r"(?i)^\W*(?:(?:i think|i guess|maybe|the answer is|answer|it is|it's|its|is it|you get)\b\W*)*"
    readings = [words_of(text), words_of(re.sub(opening, "", text))]
    readings.append([word for word in readings[1] if word not in {"and", "then", "plus"}])
    return any(words_of(answer) in readings for answer in answers)


def _amounts(text: str) -> list[_Amount]:
    amounts = []
    for sign, above, below, percent in _AMOUNT.findall(text):
        scale = (0.01 if percent else 1) / (_factor(below or "1") or math.nan)
        digits, _, power = above.partition("e")
        unit = 0 if below or "√" in above else 10 ** (int(power or 0) - len(digits.partition(".")[2])) * scale
        amounts.append(_Amount((-1 if sign else 1) * _factor(above) * scale, unit))
    return amounts


def _factor(text: str) -> float:
    times, _, root = text.partition("√")
    return float(times or 1) * math.sqrt(float(root or 1))


def _fraction(said: re.Match[str]) -> str:
    above = "1" if said[1] in ("a", "an") else with_digits(said[1] or "")
    if above.isdigit():
        return f"{above}/{_BELOW[said[2]]}"
    return said[0].replace("half", "1/2")


def _in_digits(text: str) -> str:
    """An answer with its spoken numbers and signs written as digits and symbols."""
    text = " ".join(text.lower().replace("−", "-").split())
    # A lone "zero" first: text2num reads the "zero one" of a vector as "01".
    text = re.sub(r"\b(?:zero|nought)\b", "0", re.sub(r"\bone[ -]hot\b", "", text))
    text = re.sub(rf"\b(?:(\w+)[ -])?({'|'.join(_BELOW)})s?\b", _fraction, text)
    text = with_digits(text)
    text = re.sub(r"(?:(?<=\d) |\b)point ((?:\d ?)+)", lambda said: f".{said[1].replace(' ', '')} ", text)
    for pattern, symbol in (
        (r" (?:out of|over|divided by) ", "/"),
        (r" ?per ?cent\b", "%"),
        (r"\b(?:minus|negative) (?=[\d.])", "-"),
        (r"(?: ?\* ?)?(?:√|sqrt|(?:the )?(?:square )?root(?: of)?) ?\(?([\d.]+)\)?", r"√\1"),
        (r"/ ?\(([\d.√]+)\)", r"/\1"),
    ):
        text = re.sub(pattern, symbol, text)
    return text
