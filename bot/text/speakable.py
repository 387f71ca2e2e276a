"""Whether a text still makes sense when it is read aloud."""

import re
import unicodedata

_LONGEST_FORMULA = 7  # Operators and brackets that a listener can hold in mind.
_LEAST_READABLE = 0.6  # The share of a text's letters that an English voice must be able to say.

_FOR_THE_EYE = re.compile(
    r"""```                                             # a code block
    | ^[ \t]*\|.*\|.*\|[ \t]*$                          # a table's row
    | !\[[^\]\n]{0,200}\]\( | <img\b | \[(?:image|picture|figure|sound)\b
    | \\(?:begin|frac|left|sum|prod|int)(?![a-z])       # typeset mathematics
    | ^[ \t]*(?:def|class)\ \w+[(:] | ^[ \t]*(?:>>>|\#include) | [{}][ \t]*;?[ \t]*\n[ \t]*[{}] | \);[ \t]*$
    | (?i:\b(?:this|following)\ (?:figure|diagram|picture|image)[?:])
    | (?i:\b(?:figure|diagram|picture|image|table)\ (?:above|below)\b)
    """,
    re.MULTILINE | re.VERBOSE,
)
_OPERATOR = re.compile(r"[=+*/^|<>{}\\∑∏∫√×÷·∂∇]|(?<=\w)[(\[]|(?<=[^\W_])_(?=\w\b)")
_WORD = re.compile(r"[^\W\d_]{3,}")


def is_voiced(letter: str) -> bool:
    """Whether an English voice can say a letter: a Latin one, or a Greek one as a symbol."""
    return letter.isascii() or unicodedata.name(letter, "").startswith(("LATIN", "GREEK", "MATHEMATICAL"))


def is_speakable(text: str) -> bool:
    """False for code, tables, pictures, long formulas and text that is mostly in another script."""
    if _FOR_THE_EYE.search(text) or not any(map(str.isalnum, text)):
        return False
    return _is_readable(text) and not any(map(_is_dense, text.splitlines()))


def _is_readable(text: str) -> bool:
    if text.isascii():
        return True
    # One Greek letter is a symbol, but a run of them is a word in Greek.
    letters = [
        letter
        for letter in re.sub("[\u0370-\u03ff]{3,}", lambda run: "я" * len(run[0]), text)
        if letter.isalpha()
    ]
    return sum(map(is_voiced, letters)) >= _LEAST_READABLE * len(letters)


def _is_dense(line: str) -> bool:
    operators = len(_OPERATOR.findall(line))
    return operators > _LONGEST_FORMULA and operators > len(_WORD.findall(line))
