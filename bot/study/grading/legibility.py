"""Tells English prose, which the models read, from other languages, formulas and pictures."""

import html
import re
import unicodedata
from functools import cache
from importlib import import_module

from bot.study.grading.tokens import words
from bot.text.language import is_stop, lemma
from bot.text.lexicon import is_english

_LANGUAGES = ("de", "es", "fr", "it", "pt", "nl", "sv", "da", "pl", "cs", "ro", "tr", "fi", "hu", "id", "vi")
_PICTURE = re.compile(
    r"!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|<img\b[^>]{0,500}>|\[(?:image|picture|sound|audio)\b[^\]\n]{0,200}\]",
    re.I,
)
_OPERATOR = re.compile(r"[=^∑∏∫√≈≤≥×·*/+{}\[\]|_]|\\[a-z]+|\w\(")
_CODE = re.compile(
    r"^`.+`$|^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER) .+|=="
    r"|\b[a-z_]\w*\[[^\]]*\]|\b[a-z_]\w*\.[a-z_]\w*\("
    r"|\b(?!sqrt|sin|cos|tan|log|exp|abs)[a-z_]{3,}\([^)]*\)"
)
_PROSE_WORD = re.compile(r"(?<![^\s(\"'-])[A-Za-z]{2,}(?![^\s.,;:!?)\"'-])")
# Words of English sentences that are rarely words of another language's.
_ENGLISH = frozenset(
    {
        "the",
        "and",
        "of",
        "to",
        "it",
        "its",
        "that",
        "with",
        "from",
        "when",
        "which",
        "are",
        "you",
        "they",
        "is",
    }
    | {"this", "what", "how", "by", "not", "or", "because", "there", "each", "than", "into", "if", "for"}
)


@cache
def _function_words() -> tuple[frozenset[str], ...]:
    lists = (import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS for code in _LANGUAGES)
    return tuple(
        frozenset(w for w in found if 1 < len(w) <= 5 and not is_stop(w) and lemma(w) == w) for found in lists
    )


def is_other_script(text: str) -> bool:
    """Whether most of a text is in a script other than Latin."""
    letters = [character for character in text if character.isalpha()]
    other = [
        c for c in letters if not c.isascii() and not unicodedata.name(c, "").startswith(("LATIN", "MATH"))
    ]
    weight = sum(
        3 if unicodedata.east_asian_width(c) == "W" else 1 for c in other
    )  # One ideograph is a word.
    return weight > max(len(letters) - len(other), 2)


def is_foreign(text: str) -> bool:
    """Whether a text is in a language other than English."""
    if is_other_script(text):
        return True
    found = words(text)
    english = sum(word in _ENGLISH for word in found)
    marks = max(len(known.intersection(found)) for known in _function_words())
    accented = sum(not word.isascii() and len(word) > 1 for word in found)
    clues = marks + min(accented, marks + 1)
    return clues >= max(2, min(len(found), 30) / 5) and clues > 2 * english


def is_mostly_english(text: str, note: str) -> bool:
    """Whether a text's longer words are English or a note's own, so that its short odd ones are shorthand."""
    noted = set(words(note))
    known = [word.isascii() and (word in noted or is_english(word)) for word in words(text) if len(word) > 3]
    return sum(known) >= max(2, 0.75 * len(known))


def without_pictures(text: str) -> str:
    """A text without its marks for pictures and sounds."""
    return _PICTURE.sub(" ", text).strip()


def without_list_markup(text: str) -> str:
    """A text with its HTML list as lines with bullets."""
    if not re.search(
        r"<li\b[^<>]{0,200}>[^<]*(?:<[^<>]{0,200}>[^<]*){0,20}?<(?:/?li|/[uo]l)\b", text[:6000], re.I
    ):
        return text
    lines = re.sub(r"\s*<li\b[^<>]*>\s*", "\n- ", text, flags=re.I)
    return html.unescape(
        re.sub(r"</?[a-z][^<>]*>", "", re.sub(r"</[uo]l>|<br ?/?>", "\n", lines), flags=re.I)
    ).strip()


def is_code(text: str) -> bool:
    """Whether a short text is a piece of a program rather than of mathematics."""
    mathematical = "\\" in text or ") =" in text
    return (
        not mathematical and bool(_CODE.search(text)) and len(_PROSE_WORD.findall(_CODE.sub(" ", text))) <= 3
    )


def is_formula(text: str) -> bool:
    """Whether a text is notation or code, with next to no prose."""
    prose = len(_PROSE_WORD.findall(text))
    operators = len(_OPERATOR.findall(text))
    return operators > 0 and prose <= min(operators, 1 + operators // 3)
