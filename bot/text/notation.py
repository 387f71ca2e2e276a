"""Brings mathematics in TeX, Unicode or English words to one plain notation."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import accumulate
from typing import Any

from bot.text.numbers import with_digits

MAX_LENGTH = 300
MAX_DEPTH = 12

_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+")
_LOWERED = re.compile("[₀-₉ₐ-ₜ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_DELIMITERS = re.compile(r"\$(?=.*\$)|(?<=\S)\$(?!\d)|\\[()\[\]]|`|\\(?:left|right|displaystyle)\b\.?")
_SIGNS = str.maketrans("×·⋅∙∗÷⁄∕−–{}≈′’∆∑ϵϕ\u0305", "*****///--()=''ΔΣεφ\u0304")
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10}
_FRACTION = re.compile(
    rf"\b(?:(an?|one|two|three|four|five|seven|nine)[ -]({'|'.join(_PARTS)})s?|half)\b(?![ -]li[fv]e)", re.I
)
_SPOKEN = [
    (re.compile(pattern, re.I), sign)
    for pattern, sign in (
        (r"\b(?:is equal to|equals?|is given by|is)\b", "="),
        (r"^[( ]*d\)?/\(?d[a-z]\b[^=]*=|^∫[^=]*=", ""),  # What is worked out, and not what it comes to.
        (r"([^=]+?),? all (?:over|divided by) (.+)", r"(\1)/(\2)"),
        (r"([^=]+?),? all (squared|cubed|times|multiplied by)", r"(\1) \2"),
        (r"\bproduct of (.+?) and ", r"\1 * "),
        (r"\bratio of (.+?) to (.+)", r"(\1)/(\2)"),
        (r"\bsum of ([\w ]+?) and ([\w ]+?)(?= divided| over| times|,|$)", r"(\1 + \2)"),
        (r"^\s*divide (.+?) by (.+)", r"(\1)/(\2)"),
        (r"^\s*multiply (.+?) by ", r"\1 * "),
        (r"\bplus or minus\b|\+/?-", "±"),
        (r"\b(?:divided by|over|per unit|per)\b", "/"),
        (
            r"\b(?:times|multiplied by)\b|(?<=[\w)]) x (?=[\w(])(?!(?:squared|cubed|plus|minus|times|to)\b)",
            " * ",
        ),
        (r"\b(?:plus|added to)\b", "+"),
        (r"\b(?:minus|negative|take away)\b", "-"),
        (r"\b(?:square ?root|root)(?: of)?\b", " root_of "),
        (r"√", " sqrt "),
        (r"\b(?:reciprocal|inverse) of\b", " 1 / "),
        (r"\bsum of\b|(?-i:Σ)(?: ?_(?:\([^()]*\)|\w)(?: ?\^(?:\([^()]*\)|\w))?)?", " Σ "),
        (r"\bpercent(?:age)?\b", "%"),
        (r"(?<=[a-z]{4})(?<!sqrt) \((?-i:[a-zA-Z]{1,3}(?:/[a-z]{1,3})?)\)", ""),  # A unit, as in "mass (kg)".
        (r"\b(square|cube) of\b", r" \1_of "),
        (r"\bsquared\b", "^2 "),
        (r"\bcubed\b", "^3 "),
        (
            r"\b(?:raised )?to the (?:power (?:of )?|(?=[-\d(]|[a-z]\b))(?:(\d+)(?:st|nd|rd|th)(?: power)?)?",
            r"^\1",
        ),
        (r"\b(?:twice|double)\b", " 2 "),
        (r"\bnatural log(?:arithm)?\b", "ln"),
        (r"\b(?:(sin)e|(cos)ine|(tan)gent|(log)arithm)\b", r"\1\2\3\4"),
        (r"\b(?:change in|delta) (?:the )?", "Δ"),
        (r"\b(?:the|its|their)\b|\b(?-i:an?)(?= [a-z]{4})(?! sqrt| root)", " "),
        (r"(?:(?<=\))|(?<=\b(?:sin|cos|tan|log))|(?<=\bln)) +of\b", " "),
    )
]


def is_tractable(text: str) -> bool:
    """Whether a text is short and shallow enough to be read as mathematics."""
    steps = ((character in "([{") - (character in ")]}") for character in text)
    return len(text) <= MAX_LENGTH and max(accumulate(steps), default=0) <= MAX_DEPTH


def linear(text: str) -> str:
    """A tractable text with its TeX, raised and lowered characters and signs as typed on one line."""
    text = _DELIMITERS.sub("", text)
    if "\\" in text and text.count("\\") <= MAX_DEPTH * 3:
        # A macro that lacks its arguments fails in any of these ways. The text then stays as it is.
        with suppress(TypeError, AttributeError, LookupError, ValueError):
            text = _tex().latex_to_text(re.sub(r"(?<!\\)%", r"\\%", re.sub(r"\\[dt]frac", r"\\frac", text)))
    text = _RAISED.sub(lambda raised: f"^({raised[0]})" if raised[0][1:] else f"^{raised[0]}", text)
    text = _VULGAR.sub(r"(\g<0>)", _LOWERED.sub(r"_\g<0>", text))
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).replace("**", "^").split())


def with_fractions(text: str) -> str:
    """A text with "two thirds" as "(2/3)", and its other numbers in digits."""

    def fraction(match: re.Match[str]) -> str:
        top = with_digits(match[1] or "")
        return f"({top if top.isdigit() else 1}/{_PARTS[(match[2] or 'half').lower()]})"

    return with_digits(_FRACTION.sub(fraction, text), keep_below=0)


def signed(text: str) -> str:
    """A linear text with the operations that it names in words as signs."""
    text = with_fractions(text)
    for pattern, sign in _SPOKEN:
        text = pattern.sub(sign, text)
    return " ".join(text.split())


@cache
def _tex() -> Any:
    from pylatexenc import latex2text

    def argument(node: Any, place: int, converter: Any) -> str:
        given = node.nodeargd.argnlist if node.nodeargd else []
        return converter.nodelist_to_text(given[place : place + 1])

    def root(node: Any, l2tobj: Any) -> str:
        return f" (({argument(node, 1, l2tobj)})^(1/{argument(node, 0, l2tobj) or 2})) "

    def fraction(node: Any, l2tobj: Any) -> str:
        return f" (({argument(node, 0, l2tobj)})/({argument(node, 1, l2tobj)})) "

    words = ("sin", "cos", "tan", "log", "ln", "exp")
    macros = [
        latex2text.MacroTextSpec("frac", fraction),
        latex2text.MacroTextSpec("sqrt", root),
        latex2text.MacroTextSpec("mid", "|"),
        *(latex2text.MacroTextSpec(word, f" {word} ") for word in words),
    ]
    context = latex2text.get_default_latex_context_db()
    context.add_context_category("linear", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(context, keep_braced_groups=True, keep_braced_groups_minlen=2)
