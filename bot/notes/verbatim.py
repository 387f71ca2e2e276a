"""Code and maths within a line, where no symbol means anything to the layout of the notes.

While a document is recognised, such symbols are swapped for letters that no notes use.
"""

import re

MATHS = re.compile(
    r"\$\$[^$]{1,2000}\$\$|(?<![\w$])\$(?![\s$])[^$\n]{1,400}"
    r"(?<!\s)\$(?!\d)|\\\(.{1,400}?\\\)|\\\[.{1,2000}?\\\]"
)
_VERBATIM = re.compile(rf"``.{{1,400}}?``|`[^`\n]{{1,400}}`|{MATHS.pattern}")
_SYMBOLS = ":;=-–—|?{}<>,/~#%→←↔"
_STAND_INS = "".join(chr(0x14400 + index) for index in range(len(_SYMBOLS)))  # Anatolian hieroglyphs.
_SHIELD, _RESTORE = str.maketrans(_SYMBOLS, _STAND_INS), str.maketrans(_STAND_INS, _SYMBOLS)
_STAND_IN = re.compile(f"[{_STAND_INS}]")


def code(text: str) -> str:
    """Text that is all code or maths, with stand-ins for its symbols. A cloze deletion still counts."""
    return text if re.search(r"\{\{c\d+::", text) else text.translate(_SHIELD)


def shielded(text: str) -> str:
    """A line with stand-ins between its backticks and its delimiters of maths."""
    if "`" not in text and "$" not in text and "\\" not in text:
        return text
    return _VERBATIM.sub(lambda found: code(found[0]), text)


def restored(text: str) -> str:
    """A text with its own symbols back."""
    return text.translate(_RESTORE) if not text.isascii() and _STAND_IN.search(text) else text
