"""Reads amounts in any notation, and converts their units with Pint."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from bot.text.language import is_stop
from bot.text.notation import is_tractable, linear, with_fractions

_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "bn": 9, "trillion": 12}
_SIGN = r"(?<![\w.^])(?<!\^\()(?<!\^-)(?<!\^\(-)(?P<sign>(?<![\w)%°])-(?<!\d -)|\b(?:minus|negative) )?[$€£]?"
_FRACTION = (
    r"(?:(?P<whole>\d{1,9}) ?(?:and )?(?=\(|(?<= )\d))?"
    r"\(?(?P<top>\d{1,9})\)?(?: ?/ ?| (?:over|out of|in) )\(?(?P<bottom>\d{1,9})\)?(?![\d.]\d)"
)
_POWER_OF_TEN = r"10 ?\^ ?\(?(?P<power>[-+]?\d{1,3})\)?(?!\d)"
_GROUPED = r"\d{1,3}(?:[ ,]\d{3}){1,8}(?!\d)(?:\.\d{1,20})?|\d{1,3}(?:\.\d{3}){2,8}(?!\d)"
_DIGITS = rf"(?P<digits>{_GROUPED}|\d{{1,30}}(?:[.,]\d{{1,30}})?|\.\d{{1,30}})"
_EXPONENT = (
    r"(?:[eE]| ?(?:[x*]|times) ?10 ?(?:\^|to the(?: power(?: of)?)?) ?\(?)"
    r"(?P<exponent>(?:[-+]|minus )?\d{1,3})(?!\d)\)?"
)
_NUMBER = re.compile(
    rf"{_SIGN}(?:{_FRACTION}|{_POWER_OF_TEN}|{_DIGITS}(?:{_EXPONENT})?)"
    rf"(?:st|nd|rd|th)?(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
)
_UNIT_PART = re.compile(
    r" ?(?P<per>/|per\b)? ?\*? ?(?P<name>°? ?[^\W\d_]+|[%°])"
    r"(?: ?\^ ?\(?(?P<power>-?\d)\)?|(?P<bare>-?[1-3])\b)?"
)
_UNIT_WORDS = [
    (re.compile(pattern, re.I), unit)
    for pattern, unit in (
        (r"(?:°|\bdeg(?:rees?)?) ?(?:c|celsius|centigrade)\b|\b(?:celsius|centigrade)\b", "degC"),
        (r"(?:°|\bdeg(?:rees?)?) ?(?:f|fahrenheit)\b|\bfahrenheit\b", "degF"),
        (r"\bdegrees? kelvin\b", "K"),
        (r"\bper ?cent\b", "%"),
        (r"\b(square|cubic) (\w+)", lambda match: f"{match[2]}^{2 if match[1].lower() == 'square' else 3}"),
        (r"(?<=[a-z]) squared\b", "^2"),
        (r"(?<=[a-z]) cubed\b", "^3"),
        (r"\ban? (\w+) and a half\b", r"1.5 \1"),
        (r"^an? (?=second|minute|hour|day|week|month|year)", "1 "),
        (r"(?<=half) an? ", " "),
        (r"\b(?:an?|each|every) (?=second|minute|hour|day|year)", "per "),
        (r"\b(?:bpm|(?:beats|breaths) (?:per|/) ?min\w*)", "/min"),
        (r"\blight[ -]years?\b", "ly"),
        (r"\b(hr|yr|sec|min)s\b", r"\1"),
    )
]
_ALIASES = {
    "°": "degree",
    "%": "percent",
    "mcg": "ug",
    "Cal": "kcal",
    "kilos": "kg",
    "mmhg": "mmHg",
}
_ROMAN = re.compile(r"(?=[MDCLXVI])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_LETTERS = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_ROUNDING = 0.002  # An answer with fewer digits than the note may be off by this share.
_LOOSEST = 0.02


@dataclass(frozen=True)
class Amount:
    """A number as it was written, with its unit if it has one."""

    value: float
    step: float  # The worth of its last digit; 0 for a fraction, which is exact.
    start: int
    end: int
    unit: Any = None


def normal(text: str) -> str:
    """A text in the form that `amounts` reads, and that their places refer to."""
    text = linear(text) if is_tractable(text) else text
    for pattern, unit in _UNIT_WORDS:
        text = pattern.sub(unit, text)
    # The seconds of a speed are no ordinal, and a scale after digits is read with them.
    parts = re.split(r"((?:(?<=per )|(?<=\d )|(?<=/))seconds?\b|(?<=\d )(?:thousand|[mb]illion))", text)
    return "".join(part if place % 2 else with_fractions(part) for place, part in enumerate(parts))


def amounts(text: str, *, decimal_comma: bool = False) -> list[Amount]:
    """The amounts of a normal text. In a range such as "60-100 kg" both ends have the unit.

    "1,500" is fifteen hundred unless `decimal_comma`; "1,5" is always one and a half.
    """
    found: list[Amount] = []
    for match in reversed(list(_NUMBER.finditer(text))):
        number, step = _number(match, decimal_comma=decimal_comma)
        unit, end = _unit(text, match.end())
        if unit is None and found and re.fullmatch(r" ?(?:-|to|and) ?", text[end : found[-1].start]):
            unit = found[-1].unit
        found.append(Amount(number, step, match.start(), end, unit))
    return found[::-1]


def converted(amount: Amount, unit: Any) -> float | None:
    """An amount's value in another unit, if that measures the same thing. A pure number's is None."""
    from pint import PintError

    try:
        return float(registry().Quantity(amount.value, amount.unit or "").to(unit or "").magnitude)
    except (PintError, ArithmeticError):
        return None


def agrees(given: float, noted: Amount, *, rough: bool = False) -> bool:
    """Whether a value is a noted one, to the note's precision. `rough` is for a note that says "about"."""
    gap, size = abs(given - noted.value), abs(noted.value)
    if noted.unit is None and noted.step == 1 and not rough and size < 1e5:
        return gap < 1e-9  # A count or a year.
    step = noted.step
    if step == 1 and (rough or size >= 1000):
        digits = f"{size:.0f}"
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
    offset = "degree_" in str(noted.unit)  # A temperature's nought is no true one.
    allowed = min(step / 2, step / 2 if offset else size * (5 * _LOOSEST if rough else _LOOSEST))
    return gap <= max(allowed, size * (_LOOSEST if rough else _ROUNDING if noted.step != 1 else 1e-9)) * (
        1 + 1e-9
    )


def roman(text: str) -> int | None:
    """The value of a Roman numeral in capitals."""
    if not _ROMAN.fullmatch(text):
        return None
    values = [_LETTERS[letter] for letter in text]
    return sum(-one if one < after else one for one, after in zip(values, [*values[1:], 0], strict=True))


@cache
def registry() -> Any:
    """Pint's units, which take a third of a second to load."""
    from pint import UnitRegistry

    return UnitRegistry()


def _number(match: re.Match[str], *, decimal_comma: bool) -> tuple[float, float]:
    sign, scale = -1 if match["sign"] else 1, 10.0 ** _SCALES.get(match["scale"], 0)
    if match["top"]:
        part = int(match["top"]) / int(match["bottom"]) if int(match["bottom"]) else float("nan")
        return sign * (int(match["whole"] or 0) + part) * scale, 0
    digits = (match["digits"] or "1").replace(" ", "")
    if digits.count(".") > 1:
        digits = digits.replace(".", "")
    elif re.fullmatch(r"\d+,\d+", digits) and (
        decimal_comma or not re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits)
    ):
        digits = digits.replace(",", ".")
    exponent = (match["power"] or match["exponent"] or "0").replace("minus ", "-")
    number = Decimal(f"{digits.replace(',', '')}e{exponent}")
    return sign * float(number) * scale, float(f"1e{number.as_tuple().exponent}") * scale


def _unit(text: str, start: int) -> tuple[Any, int]:
    """The unit that a text has at a place, and where it ends. Only single names ever reach Pint's parser."""
    unit, end = None, start
    for _ in range(5):
        part = _UNIT_PART.match(text, end)
        if not part or (one := _named(part["name"].strip(), bool(part["power"] or part["bare"]))) is None:
            break
        power = int(part["power"] or part["bare"] or 1) * (-1 if part["per"] else 1)
        if part["name"].strip() == "ms" and power < 0 and not part["per"]:
            one, power = registry().m * registry().s ** power, 1  # Schools write m/s as ms^-1.
        unit, end = one**power if unit is None else unit * one**power, part.end()
    return unit, end


@lru_cache(maxsize=4096)
def _named(name: str, raised: bool) -> Any:
    from pint import PintError

    if len(name) > 20 or (is_stop(name) and not raised and name not in ("A", "N", "m", "s", "S")):
        return None
    name = _ALIASES.get(name, name)
    for form in (name, name.lower()) if len(name) > 3 else (name, *_recased(name)):
        try:
            return registry().Unit(registry().get_name(form))
        except (PintError, ValueError):
            continue
    return None


def _recased(name: str) -> tuple[str, ...]:
    """What a symbol may be that was typed with no care for case, such as "kj", "hz" or "KG"."""
    return name.lower(), name[0].lower() + name[1:].title(), name.title(), name.upper()
