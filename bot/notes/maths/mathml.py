"""MathML, as web pages, EPUB and OpenDocument have it."""

import re
from typing import Any

from bot.notes.maths import linear

_ROWS = ("math", "mrow", "mstyle", "mpadded", "mtd", "merror")
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none", "mprescripts", "maligngroup", "malignmark")
_INVISIBLE = str.maketrans({"\u2061": " ", "\u2062": None, "\u2063": ",", "\u2064": " ", "\xa0": " "})
_SPACED = frozenset("=<>≤≥≠≈≡→⇒⇌∈")


def text(formula: Any) -> str:
    """The TeX that a formula was made from, if it says, or else the formula on one line."""
    for note in formula.iter():
        if (
            _name(note) == "annotation"
            and "tex" in note.get("encoding", "").lower()
            and (note.text or "").strip()
        ):
            tex = " ".join(note.text.split())
            return "\\(" + re.sub(r"^\{\\(?:display|text)style (.*)\}$", r"\1", tex) + "\\)"
    return " ".join(_written(formula).split())


def _name(element: Any) -> str:
    return re.split("[:}]", str(element.tag))[-1]


def _written(element: Any) -> str:
    name = _name(element)
    if name in _UNSEEN or not isinstance(element.tag, str):
        return ""
    if name in ("mi", "mn", "mo", "mtext", "ms"):
        word = "".join(element.itertext())
        word = (word if name == "mtext" else word.strip()).translate(_INVISIBLE)
        return f" {word} " if word in _SPACED else word
    if name == "mtable":
        return linear.matrix((_written(cell).strip() for cell in row) for row in element)
    parts = [_written(child) for child in element]
    if name in _ROWS:
        return linear.joined(_spaced(list(element), parts))
    match name, [part.strip() for part in parts]:
        case "semantics" | "maction", [first, *_]:
            return first
        case "mspace", _:
            return " "
        case "mfrac", [over, under]:
            is_binomial = re.fullmatch(r"0[a-z]*", element.get("linethickness", ""))
            return f"{over} choose {under}" if is_binomial else linear.fraction(over, under)
        case "msqrt", _:
            return linear.root(linear.joined(parts))
        case "mroot", [radicand, degree]:
            return linear.root(radicand, degree)
        case "mover", [base, above]:
            return linear.accented(base, above) or base + linear.scripted("^", above)
        case "msup", [base, above]:
            return linear.with_scripts(base, above=above)
        case "msub" | "munder", [base, below]:
            return linear.with_scripts(base, below)
        case "msubsup" | "munderover", [base, below, above]:
            return linear.with_scripts(base, below, above)
        case "mmultiscripts", [base, below, above]:
            return linear.with_scripts(base, below, above)
        case "mmultiscripts", [base, *after, "", below, above] if (
            _name(element[-3]) == "mprescripts" and len(after) < 3
        ):
            return linear.joined([linear.with_scripts("", below, above), linear.with_scripts(base, *after)])
        case "mfenced", inner:
            between = element.get("separators", ",").strip()[:1]
            return element.get("open", "(") + between.join(inner) + element.get("close", ")")
    raise linear.UnreadableFormulaError(name)


def _spaced(children: list[Any], parts: list[str]) -> list[str]:
    """A function's name is set apart from its argument, as in sin x."""
    return [
        f"{part} "
        if _name(child) in ("mi", "mo")
        and len(part) > 1
        and part.isalpha()
        and part.islower()
        and after[:1].isalnum()
        else part
        for child, part, after in zip(children, parts, [*parts[1:], ""], strict=False)
    ]
