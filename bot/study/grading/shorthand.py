"""Writes out the arrows, signs and clipped words of hasty notes and answers."""

import re

from bot.study.grading.tokens import is_content, words
from bot.text.lexicon import is_english
from bot.text.spelling import written_out
from bot.text.symbols import MEANINGS

_ARROW = r"(?:(?<![<=-])(?:-{1,2}|={1,2})>|[→⇒⟶➔])"
_SIGNS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<![\w)])[↑⬆]+(?=\w)", "more "),
        (r"(?<![\w)])[↓⬇]+(?=\w)", "less "),
        (r"(?<=[\w)£$€%]) ?[↑⬆]+", " increases "),
        (r"(?<=[\w)£$€%]) ?[↓⬇]+", " decreases "),
        (r"[↑⬆]+(?= \w)", " higher "),
        (r"[↓⬇]+(?= \w)", " lower "),
        (r"[↑⬆]+", " up "),
        (r"[↓⬇]+", " down "),
        (rf"^\s*{_ARROW}|∴", " so "),
        (rf"(?<=creases) *{_ARROW}|{_ARROW}(?=[^>→,;.]{{0,40}}creases)", ", so "),
        (_ARROW, " leads to "),
        (r" >>? ", " is greater than "),
        (r" <<? ", " is less than "),
        (r" (?:!=|≠|=/=) ", " is not "),
        (r" ∝ ", " is proportional to "),
        (r"(?<!\w)\+ve\b", "positive"),
        (r"(?<!\w)-ve\b", "negative"),
        (r"\bw/(?= )", "with"),
        (r"\bb/c\b|∵", "because"),
        (r" @ ", " at "),
        (r" & ", " and "),
        (r" +(?=[,.;]( |$))", ""),
    )
]
_CLIPPED = re.compile(r"(?<![\w'’^/*-])[^\W\d_]{1,7}(?![\w'’^/*(-])")
_STATED = re.compile(r" ?(?:[↑↓=:<>]|-+>|→)")  # What follows a word that stands for a quantity or a thing.
_LONGEST_INITIALS = 4


def plain(text: str) -> str:
    """A text with its arrows, signs and texting in words."""
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)
    return " ".join(written_out(text).split())


def unclipped(answer: str, question: str, note: str) -> str:
    """An answer with its initials and clipped words replaced by the card's words that they stand for."""
    asked, card = words(question), words(f"{question} {note}")
    written = set(re.findall(r"\w+", f"{question} {note}"))

    def full(match: re.Match[str]) -> str:
        short, stated = match[0], bool(_STATED.match(answer, match.end()))
        if len(short) == 1:
            found = _symbol(short, asked, card) if stated and short not in written else set()
        elif short.lower() in card or not (is_content(short.lower()) or short.isupper()):
            found = set()
        elif short.isupper():
            found = _initialled(short.lower(), asked) or _initialled(short.lower(), card)
        elif is_english(short.lower()):
            found = _begun(short.lower(), card) if stated else set()
        else:
            found = _begun(short.lower(), card) or _contracted(short.lower(), card)
        return found.pop() if len(found) == 1 else short

    return _CLIPPED.sub(full, answer)


def _symbol(letter: str, asked: list[str], card: list[str]) -> set[str]:
    for text in (asked, card):
        if named := {name for name in MEANINGS.get(letter, ()) if f" {name} " in f" {' '.join(text)} "}:
            return {max(named, key=len)}
    return {word for word in asked if letter.isupper() and word[0] == letter.lower() and is_content(word)}


def _initialled(short: str, card: list[str]) -> set[str]:
    runs = (card[start : start + len(short)] for start in range(len(card)) if card[start][0] == short[0])
    return {
        " ".join(run)
        for run in runs
        if "".join(word[0] for word in run) == short
        and len(run) <= _LONGEST_INITIALS
        and is_content(run[0])
        and is_content(run[-1])
    }


def _begun(short: str, card: list[str]) -> set[str]:
    """The card's word that starts thus. Of several forms of one word, the shortest."""
    found = {
        word for word in card if len(short) > 2 and len(word) > len(short) + 2 and word.startswith(short)
    }
    return (
        {min(found, key=lambda word: (len(word), word))} if len({word[:6] for word in found}) == 1 else set()
    )


def _contracted(short: str, card: list[str]) -> set[str]:
    """The card's words of which a few consonants are left, as in "eqm"."""
    if len(short) < 3 or re.search("[aeiou]", short[1:]):
        return set()
    pattern = re.compile(".*?".join(short))
    return {word for word in card if len(short) + 2 < len(word) < 20 and pattern.match(word)}
