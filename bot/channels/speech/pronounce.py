"""Written text as plain sentences that any voice reads properly."""

import re

from bot.channels.speech.acronyms import read_acronyms
from bot.channels.speech.formulas import read_formulas
from bot.text.speakable import is_voiced

_SHORTHAND = {
    "e.g.": "for example",
    "i.e.": "that is",
    "etc.": "and so on",
    "vs.": "versus",
    "vs": "versus",
    "cf.": "compare",
    "approx.": "about",
    "w.r.t.": "with respect to",
}
_SHORT = re.compile(r"(?<![\w.])(?ai:" + "|".join(map(re.escape, _SHORTHAND)) + r")(?!\w)")
_MARKUP = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"^\s*(?:[-*+•◦▪–>]|#{1,6}|\d{1,2}[.)])(?:\s+|$)", ""),
        (r"\[([^\[\]]{1,200})\]\(https?://[^\s)]{1,500}\)", r"\1"),
        (r"https?://\S*[\w/]", "a link"),
        (r"(?<= )…(?=[?”])", "something"),
        (r"_{3,}|\[(?:\.\.\.|…)\]", " blank "),
        (r"(?<![\w*)])(\*{1,3}|_{1,2})(?=\w)([^*_]{1,200})(?<=\S)\1(?![\w*(])", r"\2"),
        (r"\$(?=[^\d\s])([^$]{1,80})\$", r"\1"),
        (r"(?<!\S)/(?=[a-z]{2,}\b(?!/))", ""),  # A typed command is said without its slash.
        (r"\bC\+\+", "C plus plus"),
        (r"\b([CF])#", r"\1 sharp"),
        (r"\b(\d{1,4})/(\d\d?)/(\d{2,4})\b", r"\1, \2, \3"),  # A date is no fraction.
        (r"(?<=[A-Z]{2})-(?=\d)", " "),
        (r"#(?=\d)", "number "),
    ]
]
_PUNCTUATION = [
    (re.compile(pattern), words)
    for pattern, words in [
        ("’", "'"),
        (r"[()\[\]{}|›·—“”]|\s[-–]+\s|\.{2,}", ", "),
        (r"[^\w\s.,;:?!'$£€-]|_", " "),
        (r"\s+", " "),
        (r"(?<!\w)['-]+|['-]+(?![\w.])", ""),
        (r" (?=[,;:?!]|\.(?!\d))", ""),
        (r"[,;:]+(?=[.,;:?!])|(?<=[?!])[.,;:?!]+|(?<=\.)\.+|(?<=\w\w\.)[,;:]+", ""),
        (r"^[\s.,;:?!]+(?!\d)|[\s,;]+$", ""),
    ]
]


def pronounce(text: str) -> str:
    """The text for the ear: each line a sentence, without markup or scripts that the voice lacks."""
    return " ".join(filter(None, map(_sentence, text.splitlines())))


def _sentence(line: str) -> str:
    line = " ".join(line.split())
    for pattern, words in _MARKUP:
        line = pattern.sub(words, line)
    line = read_formulas(_SHORT.sub(lambda short: _SHORTHAND[short[0].lower()], line))
    line = read_acronyms(_voiced(line).replace("_", " "))
    for pattern, words in _PUNCTUATION:
        line = pattern.sub(words, line)
    if not any(map(str.isalnum, line)):
        return ""
    return " ".join(line.split()) + ("" if line[-1] in ".?!:" else ".")


def _voiced(line: str) -> str:
    """A line without its foreign letters; nothing where the few others would make no sense alone."""
    if line.isascii():
        return line
    kept = "".join(char if not char.isalpha() or is_voiced(char) else " " for char in line)
    return kept if 3 * sum(map(str.isalpha, kept)) >= sum(map(str.isalpha, line)) else ""
