"""The list of answers at the end of a paper, or of one of its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.notes.lines import Line, Style

_TITLE = re.compile(
    r"[^\w-]*(?:-{2,} ?)?(?-i:(?:[A-Z][\w.-]*:? (?:\d+:? )?(?:[-–] )?){0,4}?)"
    r"(?:answers|answer (?:key|sheet)s?|^key|solutions|mark"
    r"(?:ing)? scheme|réponses|corrigé|lösungen|respuestas|gabarito)"
    r"(?: (?:to|for|and|with|&) [\w ]{1,40}| ?\(.{1,40}\))?\s*(?:[:：–-]\s*(?P<rest>.*)|\W*)",
    re.I,
)
_NUMBER = r"(?:(?:Q(?:uestion)?|A(?:ns(?:wer)?)?)\.? ?)?\(?(\d{1,4})"
_ENTRY = re.compile(
    rf"\s*(?:[-*•]\s+)?{_NUMBER}(?:\s*[.):=→–—-]+\s*|\s+)(?:(?:correct )?ans(?:wer)?\s*[:.]\s*)?(.*)", re.I
)
_PAIR = re.compile(
    rf"{_NUMBER}\s*[.):=→–—-]*\s*\(?([a-j](?:\s*[,&/]\s*[a-j]\b)*|true|false|t)\b\)?[\s,;.|·•]*", re.I
)


@dataclass(frozen=True)
class Key:
    """The answers in the lines from `start` up to `stop`, each with the number of its question."""

    start: int
    stop: int
    answers: list[tuple[str, str]]


def find(lines: Sequence[Line], taken: Sequence[bool]) -> Iterator[Key]:
    """Every key, in order. The lines of the questions themselves are `taken`."""
    position = 0
    while position < len(lines):
        key = None if taken[position] else _key_at(lines, position, taken)
        if key:
            yield key
        position = key.stop if key else position + 1


def _key_at(lines: Sequence[Line], start: int, taken: Sequence[bool]) -> Key | None:
    title = _TITLE.fullmatch(lines[start].text.strip()) if len(lines[start].text) < 999 else None
    answers = _pairs(title["rest"] or "") if title else _pairs(lines[start].text)
    if not (answers or (title and not title["rest"])):
        return None
    stop = start + 1
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if taken[index] or (title and _TITLE.fullmatch(line.text[:999])):
            break
        entry = _ENTRY.fullmatch(line.text) if title and line.style is not Style.CODE else None
        is_next = entry and (
            not answers or int(entry[1]) in (1, *range(int(answers[-1][0]) + 1, int(answers[-1][0]) + 9))
        )
        if pairs := _cells(line) or _pairs(line.text):
            answers += pairs
        elif entry and is_next and not (line.indent > lines[stop - 1].indent and answers):
            answers.append((entry[1], entry[2]))
        elif not title or (line.style is Style.HEADING and line.level <= (lines[start].level or 9)):
            break
        elif line.style is Style.HEADING or not answers:
            if index > stop + 2:
                break
            continue
        else:
            answers[-1] = (answers[-1][0], f"{answers[-1][1]}\n{line.text.strip()}".strip())
        stop = index + 1
    return Key(start, stop, answers) if len(answers) > (0 if title else 1) else None


def _pairs(text: str) -> list[tuple[str, str]]:
    """The answers on a line that holds nothing else, such as "1. b  2. a"."""
    text, found, position = text.strip().removeprefix("- "), [], 0
    while pair := _PAIR.match(text, position):
        found.append((pair[1], pair[2]))
        position = pair.end()
    return found if position == len(text) else []


def _cells(line: Line) -> list[tuple[str, str]]:
    """A table has its numbers either as its headers or in a column."""
    if line.style is not Style.ROW:
        return []
    if across := [
        (header.lstrip("Q"), value) for header, value in line.cells if header.lstrip("Q").isdecimal()
    ]:
        return across
    values = [value for _, value in line.cells]
    number = re.fullmatch(rf"{_NUMBER}\W?", values[0])
    return _pairs(" ".join(values)) or ([(number[1], "\n".join(values[1:]))] if number else [])
