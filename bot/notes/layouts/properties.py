"""The `key:: value` properties of Logseq, Roam and Dataview, which look like Obsidian's cards."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.notes.lines import Line, Style
from bot.notes.reading import Reason
from bot.notes.vocabulary import PROPERTIES

_PROPERTY = re.compile(r"\s*(?:[-*] )?([A-Za-z][\w.-]{0,40}(?: [A-Za-z]+)?)::(?: .*)?")
_OF_THE_APP = re.compile(r"card-|logseq[.-]|(?:collapsed|background-color|ls-type|query-\w+|hl-\w+)$")
_LOGBOOK = re.compile(r"\s*(?::LOGBOOK:|CLOCK: \[.*|:END:)")
_DATE_OR_ID = re.compile(r":: (?:\d{4}-\d\d-\d\d|[\da-f-]{36}$|#\w|https?://)")


def marked(lines: Sequence[Line]) -> list[Line]:
    """The lines, with each property set aside for the report."""
    keys = [
        found[1].lower()
        if "::" in line.text and line.style is not Style.CODE and (found := _PROPERTY.fullmatch(line.text))
        else ""
        for line in lines
    ]
    counts = Counter(keys)
    found_lines, position = list(lines), 0
    for are_keys, same in groupby(keys, key=bool):
        start, position = position, position + len(list(same))
        block = range(start, position) if are_keys else range(0)
        sure = {
            i
            for i in block
            if _OF_THE_APP.match(keys[i]) or (keys[i] in PROPERTIES and _DATE_OR_ID.search(lines[i].text))
        }
        likely = {i for i in block if keys[i] in PROPERTIES or (counts[keys[i]] > 2 and not lines[i].is_item)}
        is_at_top = start <= 1 or lines[start - 1].style is Style.HEADING
        is_of_block = start and lines[start - 1].is_item and not lines[start].is_item and lines[start].indent
        is_whole = is_of_block or 2 * len(sure | likely) >= len(block) + (not is_at_top)
        for index in block:
            is_own = (
                index in sure
                or index in likely
                or not (
                    lines[index].is_item
                    or any(lines[i].gap for i in range(max(start + 1, index - 30), index + 1))
                )
            )
            if index in sure or (is_whole and is_own):
                found_lines[index] = replace(lines[index], omitted=Reason.PROPERTIES)
    return [
        replace(line, omitted=Reason.PROPERTIES) if _LOGBOOK.fullmatch(line.text) else line
        for line in found_lines
    ]
