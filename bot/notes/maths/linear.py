"""Writes powers, fractions and roots on one line, with brackets wherever the value needs them."""

import re
from collections.abc import Iterable

_ATOM = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_][\u0300-\u036f\u20d7′]*|[∞∂Δd][^\W\d_]?|[∑∏∫∮⋃⋂]")
_SCRIPT = re.compile(r"[^\W_]+|[-+−–]?\d+(?:\.\d+)?|\d*[-+−–]|[-−][^\W_]+|[*∗∞]")
_OPERAND = re.compile(rf"√?(?:{_ATOM.pattern})(?:[_^]\w+){{0,2}}!?")
_ALREADY_RAISED = re.compile(r"[®™©°′″'†‡.,;: ]*")
_ACCENTS = {
    "^": "\u0302",
    "ˆ": "\u0302",
    "¯": "\u0304",
    "‾": "\u0304",
    "―": "\u0304",
    "_": "\u0304",
    "~": "\u0303",
    "˜": "\u0303",
    "→": "\u20d7",
    "˙": "\u0307",
    "¨": "\u0308",
}


class UnreadableFormulaError(Exception):
    """A formula holds something that has no sure form on one line."""


def scripted(mark: str, text: str, before: str = "", after: str = "") -> str:
    """Text that is raised (^) or lowered (_), between the texts `before` and `after`."""
    core = text.strip()
    is_ordinal = mark == "^" and (
        core == "th" or (before[-1:].isdigit() and core in ("st", "nd", "rd", "er", "ème"))
    )
    if is_ordinal or _ALREADY_RAISED.fullmatch(core):
        return text if before[-1:].isdigit() or not is_ordinal else f"-{text}"
    following = (text[len(text.rstrip()) :] + after)[:1]
    is_formula = mark == "_" and core.isdigit() and following.isalpha()  # H_2O
    runs_on = following.isalnum() and not is_formula
    is_product = mark == "^" and len(core.lstrip("-−")) > 1 and any(map(str.isalpha, core))
    written = core if _SCRIPT.fullmatch(core) and not (runs_on or is_product) else f"({core})"
    return mark + written + text[len(text.rstrip()) :]


def with_scripts(base: str, below: str = "", above: str = "") -> str:
    """A base with its index and power. `joined` brackets them if a letter follows."""
    if (above and not (base.isalpha() or _OPERAND.fullmatch(base) or base[-1:] in ")]}|")) or (
        above
        and (
            "^" in base
            or base.startswith("√")
            or (base.endswith(")") and not _is_bracketed(base) and not re.fullmatch(r"\w+\([^()]*\)", base))
        )
    ):
        base = f"({base})"
    return base + (below and scripted("_", below)) + (above and scripted("^", above))


def fraction(over: str, under: str) -> str:
    """A division."""
    return f"{_grouped(over)}/{_grouped(under)}"


def root(radicand: str, degree: str = "") -> str:
    """A square root, or one of another degree."""
    sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(degree)
    inner = radicand if _ATOM.fullmatch(radicand) or _is_bracketed(radicand) else f"({radicand})"
    return sign + inner if sign else f"{inner}^(1/{_grouped(degree)})"


def accented(base: str, accent: str) -> str | None:
    """A letter under a hat, bar or arrow; None if the sign is no accent."""
    mark = _ACCENTS.get(accent, accent if re.fullmatch("[\u0300-\u036f\u20d7]", accent) else None)
    return mark and (base if len(base) == 1 else f"({base})") + mark


def matrix(rows: Iterable[Iterable[str]]) -> str:
    """Rows between semicolons."""
    return "; ".join(", ".join(filter(None, row)) for row in rows)


def joined(parts: Iterable[str]) -> str:
    """Neighbours in a formula, so that 1/2 then x cannot be read as 1/2x, nor 2 then 1/2 as 21/2."""
    out: list[str] = []
    for part in filter(None, parts):
        last = out[-1] if out else ""
        opens = part[0].isalnum() or part[0] in "(√"
        if opens and len(last) > 1 and _is_division(last):
            out[-1] = f"({last})"
        elif part[0].isalnum() and (script := re.search(r"([_^√])([-−]?[^\W_]+)$", last)):
            if not (script[1] == "_" and script[2].isdigit() and part[0].isalpha()):
                out[-1] = f"{last[: script.start()]}{script[1]}({script[2]})"
        elif last[-1:].isalnum() and _is_division(part) and len(part) > 1:
            part = f" {part}" if last.isdigit() and part.replace("/", "").isdigit() else f"({part})"
        elif last.endswith(("/", "÷")) and _is_division(part):
            part = f"({part})"
        out.append(part)
    return "".join(out)


def _outside_brackets(text: str) -> str:
    depth, out = 0, []
    for character in text:
        depth -= character in ")]"
        out.append(character if depth == 0 else "")
        depth += character in "(["
    return "".join(out)


def _is_division(text: str) -> bool:
    return "/" in text and "/" in _outside_brackets(text)


def _is_bracketed(text: str) -> bool:
    return text.startswith("(") and _outside_brackets(text) == "()"


def _grouped(text: str) -> str:
    text = text.strip()
    is_one = _OPERAND.fullmatch(text) or re.fullmatch(r"√?\(\)(?:\^(?:\w+|\(\)))?", _outside_brackets(text))
    return text if is_one else f"({text})"
