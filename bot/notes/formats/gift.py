"""Moodle's GIFT format: a question a paragraph, with its answers in braces."""

import re
from collections.abc import Iterator

from bot.notes import choices
from bot.notes.formats import html
from bot.notes.media import Gallery
from bot.notes.reading import Entry, Found, Omission, Reason
from bot.notes.sides import card
from bot.turn.reply import GAP

_ESCAPED = {character: chr(0x14480 + index) for index, character in enumerate("\\~=#{}:n")}  # Stand-ins.
_UNESCAPED = str.maketrans({new: "\n" if old == "n" else old for old, new in _ESCAPED.items()})
_ANSWERS = re.compile(r"(?<![\\{])\{\s*(?:[=~]|#\s*[-=\d.]|(?:T|F|TRUE|FALSE)\s*[#}])")
_QUESTION = re.compile(
    r"(?:::(?P<title>.*?)::)?(?P<before>[^{]*)(?:\{(?P<answers>[^}]*)\}(?P<after>.*))?", re.S
)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_ANSWER = re.compile(r"([=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)(?:#([^=~]*))?")


def is_gift(text: str) -> bool:
    """Whether at least half of a text's paragraphs have answers in GIFT's braces."""
    blocks = list(_blocks(text[:50_000]))
    asked = sum(bool(_ANSWERS.search(block)) and "```" not in block for block in blocks)
    return asked > 0 and 2 * asked >= sum(not block.startswith("$CATEGORY") for block in blocks)


def _blocks(text: str) -> Iterator[str]:
    text = re.sub(r"(?m)^(\$CATEGORY:.*)$", "\n\\1\n", re.sub(r"(?m)^[ \t]*//.*\n?", "", text))
    return filter(None, map(str.strip, re.split(r"\n[ \t]*\n|(?<=\})[ \t]*\n(?=::|[^{}\n]*\{)", text)))


def read(text: str, gallery: Gallery) -> Iterator[Found]:
    """The cards of every question, under its category."""
    section = ""
    for block in _blocks(re.sub(r"\\([\\~=#{}:n])", lambda found: _ESCAPED[found[1]], text)):
        if block.startswith("$CATEGORY:"):
            section = block.partition(":")[2].rpartition("/")[2].strip()
        elif (parts := _QUESTION.fullmatch(block)) and "{" not in (parts["after"] or ""):
            yield from _question(parts, gallery, section)
        else:
            yield Omission(block.translate(_UNESCAPED), Reason.UNSUPPORTED)


def _question(parts: re.Match[str], gallery: Gallery, section: str) -> list[Found]:
    kind = _FORMAT.match(parts["before"])

    def plain(text: str) -> str:
        text = " ".join(_FORMAT.sub("", text).split()).translate(_UNESCAPED)
        return html.to_text(text, gallery) if kind and kind[1] == "html" else html.cell_text(text, gallery)

    title, after = plain(parts["title"] or ""), parts["after"] or ""
    stem = plain(parts["before"] + (GAP + after if plain(after) else after)) or title
    if parts["answers"] is None:
        return [Entry(title or stem[:80], stem, section, askable=False)] if stem else []
    answers, _, feedback = parts["answers"].strip().partition("####")
    listed = [
        (mark, weight, plain(text), plain(why))
        for mark, weight, text, why in _ANSWER.findall(answers.lstrip("#"))
    ]
    feedback = "\n".join(filter(None, [*(why for *_, why in listed), plain(feedback)]))
    if truth := re.match(r"(T|F)(?:RUE|ALSE)?\s*(?:#(.*)|$)", answers, re.S | re.I):
        found = choices.true_or_false(stem, truth[1].upper() == "T", section=section)
        return choices.explained(found, f"{plain((truth[2] or '').replace('#', ' '))}\n{feedback}")
    if listed and all(mark == "=" and "->" in text for mark, _, text, _ in listed):
        pairs = [text.partition("->")[::2] for _, _, text, _ in listed]
        return choices.matching(stem, pairs, section=section)
    weights = [float(weight) if weight else 100.0 * (mark == "=") for mark, weight, _, _ in listed]
    texts = [text for _, _, text, _ in listed]
    if any(mark == "~" for mark, *_ in listed) and not answers.startswith("#"):
        return choices.explained(
            choices.question(stem, texts, choices.by_weight(weights), section=section), feedback
        )
    right = (
        [texts[index] for index in sorted(choices.by_weight(weights))]
        if listed
        else [plain(answers.lstrip("#").partition("#")[0])]
    )
    if answers.startswith("#"):
        right = [re.sub(r":0*\.?0*$", "", text).replace(":", " ± ").replace("..", " to ") for text in right]
    return choices.explained(card(stem, choices.any_of(right), section=section), feedback)
