"""Code and maths within a line, where no symbol means anything to the layout of the notes.

While a document is recognised, such symbols are swapped for letters that no notes use.
"""

import re

MATHS = re.compile(
    r"\$\$[^$]{1,2000}\$\$|(?<![\w$])\$(?![\s$])[^$\n]{1,400}"
    r"(?<!\s)\$(?!\d)|\\\(.{1,400}?\\\)|\\\[.{1,2000}?\\\]"
)
# Code without backticks: a qualified name, an IPv6 address, a slice, or an inline field of Dataview's.
_QUALIFIED = (
    r"\b(?:std|boost|io|crate)::\w+(?:::\w+)*|\b[A-Z]\w{0,40}::new (?=\w)|(?<=[a-z])::\w{1,40}(?:\(\)|<|::\w)"
    r"|\b(?:[Uu]se|[Cc]all|[Pp]refer|[Ss]ee) \w{1,40}::\w(?=\w* )"
    r"|\b[\da-f]{1,4}:[\da-f:]{0,30}::|\bfe80::|::="
    r"|\[-?\d*::|[\[(][\w -]{1,30}:: (?=[^\[\]()]{1,99}[\])])"
)
_VERBATIM = re.compile(rf"``.{{1,400}}?``|`[^`\n]{{1,400}}`|{MATHS.pattern}|{_QUALIFIED}")
_SYMBOLS = ":;=-–—|?{}<>,/~#%→←↔"
_STAND_INS = "".join(chr(0x14400 + index) for index in range(len(_SYMBOLS)))  # Anatolian hieroglyphs.
_SHIELD, _RESTORE = str.maketrans(_SYMBOLS, _STAND_INS), str.maketrans(_STAND_INS, _SYMBOLS)
_STAND_IN = re.compile(f"[{_STAND_INS}]")


def code(text: str) -> str:
    """Text that is all code or maths, with stand-ins for its symbols. A cloze deletion still counts."""
    return text if re.search(r"\{\{c\d+::", text) else text.translate(_SHIELD)


def shielded(text: str) -> str:
    """A line with stand-ins between its backticks and its delimiters of maths."""
    if "`" not in text and "$" not in text and "\\" not in text and "::" not in text:
        return text
    return _VERBATIM.sub(lambda found: code(found[0]), text)


def restored(text: str) -> str:
    """A text with its own symbols back."""
    return text.translate(_RESTORE) if not text.isascii() and _STAND_IN.search(text) else text
