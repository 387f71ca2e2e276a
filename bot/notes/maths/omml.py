"""The equations of Word and PowerPoint."""

import unicodedata
from typing import Any

from bot.notes.maths import linear

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
FORMULA = f"{_M}oMath"
_ROWS = ("oMath", "e", "num", "den", "sub", "sup", "deg", "lim", "fName", "box", "borderBox", "groupChr")


def text(formula: Any) -> str:
    """An equation on one line."""
    # PowerPoint writes variables in the mathematical italic alphabet.
    letters = (unicodedata.normalize("NFKC", c) if c > "\uffff" or c == "ℎ" else c for c in _written(formula))
    return " ".join("".join(letters).split())


def _written(element: Any) -> str:
    tag = str(element.tag)
    name = tag.removeprefix(_M)
    if name == "r":
        return "".join(piece.text or "" for piece in element.iter(f"{_M}t"))
    if name.endswith("Pr") or name == "phant" or tag.endswith("}del"):
        return ""
    if name in _ROWS or name == tag:
        return linear.joined(map(_written, element))

    def part(child: str) -> str:
        found = element.find(_M + child)
        return "" if found is None else _written(found).strip()

    def setting(key: str, default: str) -> str:
        found = element.find(f"{_M}{name}Pr/{_M}{key}")
        return default if found is None else found.get(f"{_M}val", default)

    match name:
        case "f" if setting("type", "") == "noBar":
            return f"{part('num')} choose {part('den')}"
        case "f":
            return linear.fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return linear.with_scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return linear.joined([linear.with_scripts("", part("sub"), part("sup")), part("e")])
        case "rad":
            return linear.root(part("e"), part("deg"))
        case "d":
            inner = setting("sepChr", "|").join(map(_written, element.findall(f"{_M}e")))
            return setting("begChr", "(") + inner + setting("endChr", ")")
        case "nary":
            return f"{linear.with_scripts(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "func":
            argument = part("e")
            return part("fName") + (argument if argument.startswith("(") else f"({argument})")
        case "limLow":
            return linear.with_scripts(part("e"), part("lim"))
        case "limUpp":
            return part("e") + linear.scripted("^", part("lim"))
        case "acc" | "bar" if marked := linear.accented(
            part("e"), setting("chr", "^" if name == "acc" else "¯")
        ):
            return marked
        case "m":
            return linear.matrix(map(_written, row.findall(f"{_M}e")) for row in element.findall(f"{_M}mr"))
        case "eqArr":
            return linear.matrix([_written(row).replace("&", " ")] for row in element.findall(f"{_M}e"))
    raise linear.UnreadableFormulaError(name)
