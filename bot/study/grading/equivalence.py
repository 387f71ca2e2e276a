"""Whether two formulas say the same, once their quantities' names are matched up."""

import cmath
import random
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise, permutations
from typing import Any

from bot.study.grading.tokens import stems
from bot.text.formulas import Formula, value
from bot.text.spelling import is_typo
from bot.text.symbols import MEANINGS

_SAMPLES = 3
_MOST_UNMATCHED = 3
_GRID = [sign * 10 ** (step / 4) for sign in (1, -1) for step in range(-12, 13)]
_ANY_QUANTITY = frozenset("xyk")

Names = Mapping[str, str]  # From the answer's names to the note's.


def compare(said: Formula, noted: Formula, card: str, *, rearranged: bool = True) -> bool | None:
    """Whether a formula is the note's, or None where that turns on names that cannot be matched.

    `card` is all of the card's text, which may say what its letters stand for.
    """
    names = match(said.names, noted.names, card)
    mine, theirs = _subject(said), _subject(noted)
    said, noted = _without_subjects(said, noted, names, rearranged=rearranged)
    result = _compare(said, noted, card)
    if result and mine and theirs and mine not in said.sides:
        return _is_subject(mine.name, theirs.name, card)
    return result


def _is_subject(said: str, noted: str, card: str) -> bool | None:
    """Whether the right expression is said to be the right thing: "P = IR" is not Ohm's law."""
    shared = set(MEANINGS.get(said, ())) & set(MEANINGS.get(noted, ()))
    asked = any(f" {meaning}" in card.lower() for meaning in MEANINGS.get(said, ()))
    subscripted = len(noted) == 1 or (len(noted) == 2 and not noted[1].isupper())
    if shared or _likeness(said, noted, card) or (subscripted and len(said) > 1 and said[-1] == noted[0]):
        return True
    if _is_conventional(said) and _is_conventional(noted):
        return said in _ANY_QUANTITY or noted in _ANY_QUANTITY
    return True if asked or said in re.findall(r"\w+", card) or len(said) > 3 or len(noted) > 3 else None


def _compare(said: Formula, noted: Formula, card: str) -> bool | None:
    names = match(said.names, noted.names, card)
    unknown, free = sorted(said.names - set(names)), sorted(noted.names - set(names.values()))
    if not unknown:
        return _is_same(said, noted, names)
    if len(free) > _MOST_UNMATCHED or (not names and not all(len(name) < 3 for name in unknown)):
        return None
    guesses = (dict(zip(unknown, order, strict=True)) for order in permutations(free, len(unknown)))
    if not any(_is_same(said, noted, {**names, **guess}) for guess in guesses):
        return False if (names or len(unknown) == 1) and all(map(_is_conventional, unknown)) else None
    # It has the right shape, so all depends on whether the odd name is another quantity's.
    if len(unknown) == len(free) == 1 and set(MEANINGS.get(unknown[0], ())) & set(MEANINGS.get(free[0], ())):
        # Either may be a distance, but of a circle one is twice the other.
        return {*unknown, *free} != {"r", "d"} or not any("pi" in str(side) for side in noted.sides)
    other = len(unknown) == 1 and _is_conventional(unknown[0]) and _is_conventional(free[0])
    return False if other and _ANY_QUANTITY.isdisjoint((unknown[0], *free[: not names])) else None


def match(said: set[str], noted: set[str], card: str) -> dict[str, str]:
    """Pair each name with the one it is likeliest to stand for."""
    scored = [(-score, a, b) for a in said for b in noted if (score := _likeness(a, b, card))]
    names: dict[str, str] = {}
    for _, one, other in sorted(scored):
        if one not in names and other not in names.values():
            names[one] = other
    return names


def _is_conventional(name: str) -> bool:
    return len(name) == 1 or any(name.lower() in meanings for meanings in MEANINGS.values())


def _likeness(one: str, other: str, card: str) -> float:
    if one.lower() == other.lower():
        return 10 if one == other else 8
    short, long = sorted((one, other), key=len)
    if len(long) <= 3:
        if set(MEANINGS.get(short, ())[:2]) & set(MEANINGS.get(long, ())[:2]):
            return 2
        return 3 * (
            (short == long[0] and not long[1:].isupper()) or sorted(short.lower()) == sorted(long.lower())
        )
    if short.count("Δ") != long.count("Δ"):
        return 0
    short, long = short.replace("Δ", "").strip("% "), long.replace("Δ", "").strip("% ")
    phrase = stems(long)
    meanings = [short] if len(short) > 3 else [*_defined(short, card), *MEANINGS.get(short[:1], ())]
    sizes = [len(meant) for meant in map(stems, meanings) if meant and _holds(phrase, meant)]
    if sizes:
        return 5 + max(sizes) / len(phrase)
    initials = "".join(word[0] for word in phrase)
    if len(short) > 3:
        return 4 * (bool(phrase) and _holds(stems(short), phrase))
    if short.lower() == initials and len(short) > 1:
        return 5
    # A quantity that has a letter of its own is not meant by another, as "volume" is not by v for velocity.
    return 1 if short[:1].lower() in initials and not (_is_conventional(long) and short in MEANINGS) else 0


def _holds(phrase: list[str], part: list[str]) -> bool:
    return all(any(word == other or is_typo(word, other) for other in phrase) for word in part)


def _defined(symbol: str, card: str) -> list[str]:
    """What a card says that a letter stands for: "m is the mass", "m = mass" or "mass (m)"."""
    name, phrase = re.escape(symbol), r"([a-z]{3,}(?: (?!and\b|in\b)[a-z]{3,})?)"
    after = re.findall(rf"(?<!\w){name}(?: is| ?[=:]) ?(?:the )?{phrase}", card)
    return [*after, *re.findall(rf"([a-z]{{3,}}) \({name}\)", card)]


def _without_subjects(
    said: Formula, noted: Formula, names: Names, *, rearranged: bool
) -> tuple[Formula, Formula]:
    """Both formulas without the lone name that they define, unless the answer solves for another."""
    mine, theirs = _subject(said), _subject(noted)
    if said.relation != "=" or noted.relation != "=":
        return said, noted
    if len(said.sides) == 1:
        return said, _without(noted, theirs)
    if mine is None or (theirs is None and len(noted.sides) > 1):
        return said, noted if rearranged else _without(noted, theirs)
    rest = _without(noted, theirs)
    letters = len(mine.name) == 1 or len(mine.name) > 3
    moved = (letters and names.get(mine.name) in rest.names) or (
        theirs is not None and any(names.get(name) == theirs.name for name in _without(said, mine).names)
    )
    if moved:
        return said, noted if rearranged else rest
    return _without(said, mine), rest


def _subject(formula: Formula) -> Any:
    """The side of an equation that only names what the others work out, such as "F" or "KE"."""
    if len(formula.sides) > 1:
        for side in (formula.sides[0], formula.sides[-1]):
            if side.is_Symbol:
                return side
    return None


def _without(formula: Formula, subject: Any) -> Formula:
    return Formula(
        tuple(side for side in formula.sides if side != subject) or formula.sides, formula.relation
    )


def _is_same(said: Formula, noted: Formula, names: Names) -> bool:
    points = list(_points(noted.names))

    def mine(expression: Any, point: Mapping[str, float]) -> complex:
        return value(expression, {name: point[other] for name, other in names.items()})

    def is_side(side: Any) -> bool:
        exact = bool(side.free_symbols)  # A constant may be given as a rounded decimal.
        return any(
            all(_close(mine(side, point), value(other, point), exact=exact) for point in points)
            for other in noted.sides
        )

    try:
        if said.relation != "=" or noted.relation != "=":
            if len(said.sides) != 2 or len(noted.sides) != 2 or _strictness(said) != _strictness(noted):
                return False
            ratios = [mine(_excess(said), point) / value(_excess(noted), point) for point in points]
            return ratios[0].real > 0 and all(_close(ratio, ratios[0]) for ratio in ratios)
        if len(said.sides) == 1 or len(noted.sides) == 1:
            return all(map(is_side, said.sides))
        solutions = [found for point in points if (found := _solution(noted, point))]
        holds = [all(_close(mine(a, at), mine(b, at)) for a, b in pairwise(said.sides)) for at in solutions]
        trivial = all(_close(mine(said.sides[0], at), mine(said.sides[-1], at)) for at in points)
        identity = all(_close(value(noted.sides[0], at), value(noted.sides[-1], at)) for at in points)
        if identity:
            return all(map(is_side, said.sides)) and len(set(said.sides)) > 1
        return bool(holds) and all(holds) and not trivial
    except (ArithmeticError, ValueError):
        return False


def _strictness(formula: Formula) -> int:
    return (formula.relation in "<>") - (formula.relation in "≤≥")


def _excess(formula: Formula) -> Any:
    """What an inequality says is positive."""
    left, right = formula.sides
    return left - right if formula.relation in ">≥" else right - left


def _close(one: complex, other: complex, *, exact: bool = True) -> bool:
    return cmath.isclose(one, other, rel_tol=1e-7 if exact else 2e-3, abs_tol=1e-300)


def _points(names: set[str]) -> Iterator[dict[str, float]]:
    chance = random.Random(0)
    for _ in range(_SAMPLES):
        yield {name: chance.uniform(0.6, 1.4) for name in sorted(names)}


def _solution(formula: Formula, point: dict[str, float]) -> dict[str, float] | None:
    """The point with one quantity changed so that an equation holds, to a positive value if one will do."""
    from scipy.optimize import brentq

    gap = formula.sides[0] - formula.sides[1]

    def residual(amount: float, name: str) -> float:
        try:
            result = value(gap, {**point, name: amount})
        except (ArithmeticError, ValueError):
            return float("nan")
        return float("nan") if result.imag else result.real

    half = len(_GRID) // 2
    for grid in (_GRID[:half], _GRID[half:]):
        for name in sorted(point)[:8]:
            for (low, below), (high, above) in pairwise((amount, residual(amount, name)) for amount in grid):
                if below * above <= 0:
                    root = brentq(residual, low, high, args=(name,), xtol=1e-14, disp=False)
                    if abs(residual(root, name)) < 1e-9:
                        return {**point, name: root}
    return None
