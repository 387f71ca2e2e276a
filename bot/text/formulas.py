"""Reads formulas into SymPy. The text is parsed here, token by token, and never evaluated as code."""

import cmath
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any

from bot.text.lexicon import is_english
from bot.text.notation import MAX_DEPTH, is_tractable, linear, signed
from bot.text.symbols import GREEK

_LARGEST_EXPONENT = 1000
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    r"\s*(?:(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?)"
    r"|(?P<function>(?:sqrt|root_of|square_of|cube_of|sin|cos|tan|exp|ln|abs"
    r"|log(?: ?_?\(?(?:10|2)\b\)?(?=[ (\[]*\w))?)"
    rf"(?![a-z]{{2}}))"
    # What is written like P(A|B), f'(x), [H+] or dy/dx names one quantity.
    rf"|(?P<whole>{_LETTER}{{1,5}}'*\({_LETTER}[\w|,∩∪' ]{{0,20}}\)(?<![a-z]{{4}}\))(?!\^)"
    rf"|\[[\w^+()-]{{1,12}}(?<![-+]\w)\]"
    rf"|d{_LETTER}(?=\)?/\(?d{_LETTER})|(?:(?<=/)|(?<=/\())d{_LETTER}\b)"
    rf"|(?P<word>%? ?(?:Δ ?)?{_LETTER}+\u0304?(?:-(?=[a-z]{{4}})(?<=[a-z]{{3}}-)[a-z]+)?"
    rf"(?:_\(\w+\)|_\w|\d(?![\d.]))?'*)"
    r"|(?P<primed>\([a-z]{1,3}\)'+)"
    r"|(?P<sign><=|>=|[-+*/^()\[\]=<>≤≥±!|%]))"
)
_ONE_LETTER = re.compile(rf"%?Δ?{_LETTER}\u0304?(?:_\(\w+\)|_\w|\d)?'*")
_RELATIONS = {"=": "=", "<": "<", ">": ">", "<=": "≤", ">=": "≥", "≤": "≤", "≥": "≥"}
_CLOSERS = {"(": ")", "[": "]", "|": "|"}
_NUMERIC: dict[str, Callable[[complex], complex]] = {
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "exp": cmath.exp,
    "log": cmath.log,
    "Abs": abs,
    "fact": lambda x: math.gamma(abs(x) + 1),
}

Token = tuple[str, str]


@dataclass(frozen=True)
class Formula:
    """One expression, or several with the same relation between them."""

    sides: tuple[Any, ...]
    relation: str = "="

    @property
    def names(self) -> set[str]:
        """What its quantities are called."""
        return {symbol.name for side in self.sides for symbol in side.free_symbols}


class TooLargeError(ArithmeticError):
    """A formula is too long, too deep or has too great a power to be worked out."""


@lru_cache(maxsize=512)
def readings(text: str) -> tuple[Formula, ...]:
    """The formulas that a text may mean, likeliest first; none if it is no formula.

    "mv" may be one name or two, and "1/2a" may have the a above or below the line.
    """
    if not is_tractable(text):
        raise TooLargeError(text[:40])
    tokens = _tokens(re.sub(r"\bO\((.+)\)", r"(\1)", signed(linear(text))).rstrip(". "))
    found = []
    namings = [_named(tokens, apart=True), _named(tokens, apart=False)]
    if tokens[1:2] == [("sign", "=")]:  # "KE = mv²/2" has a name of two letters, and two names of one.
        namings.append(_named(tokens[:1], apart=False) + _named(tokens[1:], apart=True))
    for named, tight in product(namings, (False, True)):
        try:
            found.append(_Parser(named, tight=tight).formula())
        except (ValueError, ZeroDivisionError):
            continue
    return tuple(dict.fromkeys(found))


def value(expression: Any, point: Mapping[str, float]) -> complex:
    """An expression's value. Worked in floats, which overflow where exact numbers would hang."""
    if expression.is_Symbol:
        return point.get(expression.name, 1.25)
    if not expression.args:
        return complex(expression)
    parts = [value(part, point) for part in expression.args]
    if expression.is_Add or expression.is_Mul:
        return sum(parts) if expression.is_Add else math.prod(parts)
    if expression.is_Pow:
        return complex(parts[0]) ** parts[1]
    if (function := _NUMERIC.get(type(expression).__name__)) is None:
        raise ValueError(type(expression).__name__)
    return function(parts[0])


def _tokens(text: str) -> list[Token]:
    found, place = [], 0
    while place < len(text):
        if not (match := _TOKEN.match(text, place)):
            return []
        found.append((str(match.lastgroup), match[0].strip()))
        place = match.end()
    return found


def _named(tokens: list[Token], *, apart: bool) -> list[Token]:
    """Tokens with the words of a phrase joined into one name and, if `apart`, runs of letters as several."""
    found: list[Token] = []
    for place, (kind, text) in enumerate(tokens):
        beside = [other for sort, other in tokens[max(place - 1, 0) : place + 2] if sort == "word"]
        if kind in ("whole", "primed"):
            found.append(("name", re.sub(r"\s|\^", "", text.replace(" and ", "∩").replace(" or ", "∪"))))
        elif kind != "word":
            found.append((kind, text))
        elif text.lower() in GREEK:
            found.append(("name", GREEK[text.lower()]))
        elif text != "Σ" and any(map(_is_word, beside)):
            opening = found.pop()[1] + " " if found and found[-1][0] == "phrase" else ""
            found.append(("phrase", opening + text))
        else:
            text = text.replace(" ", "")
            together = not apart and (not text.islower() or (len(text) > 2 and is_english(text)))
            letters = [text] if together else _ONE_LETTER.findall(text)
            found += [("name", re.sub(r"[_()]", "", letter)) for letter in letters]
    return found


def _is_word(text: str) -> bool:
    letters = text.lstrip("%Δ ").replace("-", "")
    cased = letters.isalpha() and letters.isascii() and (letters[1:].islower() or len(letters) > 4)
    return (
        cased
        and letters.lower() not in GREEK
        and len(letters) > 3
        and (len(letters) > 4 or is_english(letters.lower()))
    )


class _Parser:
    """Recursive descent. Every number is a float, so that no power of one is ever worked out in full."""

    def __init__(self, tokens: list[Token], *, tight: bool) -> None:
        import sympy

        self.sympy = sympy
        self.tokens = [("end", ""), *reversed(tokens)]
        self.tight = tight  # Whether factors that are side by side bind before a division does.
        self.depth = 0
        self.barred = False

    def formula(self) -> Formula:
        sides, relations = [self._sum()], set()
        while self._next in _RELATIONS:
            relations.add(_RELATIONS[self._take()])
            sides.append(self._sum())
        if len(self.tokens) > 1 or len(relations) > 1:
            raise ValueError(self._next)
        return Formula(tuple(sides), *relations)

    @property
    def _next(self) -> str:
        return self.tokens[-1][1]

    def _take(self) -> str:
        if len(self.tokens) == 1:
            raise ValueError("It ends too soon.")
        return self.tokens.pop()[1]

    def _opens_factor(self) -> bool:
        kind, text = self.tokens[-1]
        return kind not in ("sign", "end") or text in ("(", "[") or (text == "|" and not self.barred)

    def _sum(self) -> Any:
        total = self._product()
        while self._next in ("+", "-", "±"):
            total += self._product()
        return total

    def _product(self) -> Any:
        result = self._run() if self.tight else self._signed()
        while self._next in ("*", "/") or self._opens_factor():
            divides = not self._opens_factor() and self._take() == "/"
            factor = self._run() if self.tight else self._signed()
            result = result / factor if divides else result * factor
        return result

    def _run(self) -> Any:
        result = self._signed()
        while self._opens_factor():
            result *= self._signed()
        return result

    def _signed(self) -> Any:
        self.depth += 1
        if self.depth > 2 * MAX_DEPTH:
            raise TooLargeError("It is nested too deeply.")
        if self._next in ("+", "-", "±"):
            sign = {"+": 1, "-": -1, "±": self._symbol("±")}[self._take()]
            result = sign * self._signed()
        else:
            result = self._power()
        self.depth -= 1
        return result

    def _power(self) -> Any:
        base = self._atom()
        while self._next in ("!", "%"):
            base = self.sympy.Function("fact")(base) if self._take() == "!" else base / 100
        if self._next != "^":
            return base
        self._take()
        exponent = self._signed()
        if self.tight and base == self._symbol("e") and self._opens_factor():
            exponent *= self._run()
        return self._raised(self.sympy.E if base == self._symbol("e") else base, exponent)

    def _raised(self, base: Any, exponent: Any) -> Any:
        try:
            size = value(exponent, {})
            if abs(size) > _LARGEST_EXPONENT or not cmath.isfinite(complex(value(base, {})) ** size):
                raise OverflowError
        except OverflowError as error:
            raise TooLargeError("The power is too great.") from error
        return base**exponent

    def _atom(self) -> Any:
        kind, text = self.tokens[-1][0], self._take()
        if kind == "number":
            if not math.isfinite(float(text)):
                raise TooLargeError(text)
            return self.sympy.Float(float(text))
        if kind == "function":
            return self._call(text)
        if kind != "sign":
            return self.sympy.pi if text == "π" else self._symbol(text)
        if text not in _CLOSERS:
            raise ValueError(text)
        outside, self.barred = self.barred, text == "|"
        inner, self.barred = self._sum(), outside
        if self._take() != _CLOSERS[text]:
            raise ValueError(text)
        return self.sympy.Abs(inner, evaluate=False) if text == "|" else inner

    def _call(self, name: str) -> Any:
        power = self._take() and self._atom() if self._next == "^" else 1  # As in sin^2 x.
        if name == "root_of" and self.tight and self._next != "(":
            argument = self._sum()  # Said aloud, a root may reach to the end.
        elif self._next == "(":
            argument = self._atom()
        else:
            argument = self._signed()
            while self.tight and self._opens_factor() and self.tokens[-1][0] != "function":
                argument *= self._signed()
        powers = {"sqrt": 0.5, "root_of": 0.5, "square_of": 2.0, "cube_of": 3.0}
        if name in powers:
            result = self._raised(argument, self.sympy.Float(powers[name]))
        elif name == "exp":
            result = self._raised(self.sympy.E, argument)
        elif name.startswith("l"):
            base = math.e if name == "ln" else 2 if "2" in name else 10
            result = self.sympy.log(argument, evaluate=False) / math.log(base)
        else:
            result = getattr(self.sympy, "Abs" if name == "abs" else name)(argument, evaluate=False)
        return result if power == 1 else self._raised(result, power)

    def _symbol(self, name: str) -> Any:
        return self.sympy.Symbol(name)
