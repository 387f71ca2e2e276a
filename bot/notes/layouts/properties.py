"""The `key:: value` properties of Logseq, Roam and Dataview, which look like Obsidian's cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.notes.lines import Line, Style, paragraphs
from bot.notes.reading import Reason
from bot.notes.vocabulary import PROPERTIES

_PROPERTY = re.compile(r"\s*(?:[-*] )?([A-Za-z][\w.-]{0,40}(?: [A-Za-z]+)?)::(?: .*)?")
_OF_THE_APP = re.compile(r"card-|logseq[.-]|(?:collapsed|background-color|ls-type|query-\w+|hl-\w+)$")
_LOGBOOK = re.compile(r"\s*(?::LOGBOOK:|CLOCK: \[.*|:END:)")
_DATE_OR_ID = re.compile(r":: (?:\d{4}-\d\d-\d\d|[\da-f-]{36}$|#\w|https?://)")


def marked(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each property set aside for the report."""
    keys = [_key(line) for line in lines]
    counts = Counter(keys)
    aside = {index for index, line in enumerate(lines) if _LOGBOOK.fullmatch(line.text)}
    aside.update(_of_notion(lines))
    for block in _blocks(lines, keys):
        sure = {
            i
            for i in block
            if _OF_THE_APP.match(keys[i]) or (keys[i] in PROPERTIES and _DATE_OR_ID.search(lines[i].text))
        }
        likely = {i for i in block if keys[i] in PROPERTIES or (counts[keys[i]] > 2 and not lines[i].is_item)}
        above, first = lines[block.start - 1] if block.start else None, lines[block.start]
        is_at_top = above is None or above.style is Style.HEADING or above.omitted
        is_of_item = above and above.is_item and first.indent and not first.is_item
        is_alone = is_at_top and likely and len(block) == len(lines) - counts[""] < len(lines) - 1
        if is_of_item or is_alone or 2 * len(sure | likely) >= len(block) + (not is_at_top):
            sure |= {index for index in block if index in likely or not lines[index].is_item}
        aside |= sure
    return [
        replace(line, omitted=Reason.PROPERTIES) if index in aside else line
        for index, line in enumerate(lines)
    ]


def _of_notion(lines: Sequence[Line]) -> range:
    """Notion writes a page's properties under its title, with one colon."""
    top = paragraphs(lines[:30])[1:2] if lines and lines[0].level == 1 else []
    names = [lines[index].text.partition(": ") for block in top for index in block]
    known = sum(name.lower().removeprefix("last ").split(" ")[0] in PROPERTIES for name, _, _ in names)
    return (
        top[0] if known > 1 and 2 * known >= len(names) and all(value for _, _, value in names) else range(0)
    )


def _key(line: Line) -> str:
    found = _PROPERTY.fullmatch(line.text) if "::" in line.text and line.style is not Style.CODE else None
    return found[1].lower() if found else ""


def _blocks(lines: Sequence[Line], keys: list[str]) -> Iterator[range]:
    """The stretches of a paragraph in which every line has a key."""
    for paragraph in paragraphs(lines) if any(keys) else ():
        for has_key, same in groupby(paragraph, key=lambda index: bool(keys[index])):
            if has_key:
                indices = list(same)
                yield range(indices[0], indices[-1] + 1)
