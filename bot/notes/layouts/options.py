"""Finds the lists that may be the options of a multiple choice, and which of their items are marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.notes.choices import LETTERS
from bot.notes.cues import ends_as_question
from bot.notes.layouts.span import ANSWER_LABEL
from bot.notes.lines import BULLET, Line, Style, paragraphs

_BOX = r"(?P<box>\[[ xX✓✔*]?\]|\([ xX*]\)|[☐☑☒])"
_BLANK = " \t\u2800\u200b"
_TICKS = "✓✔✅☑"
_OPTION = re.compile(
    rf"\s*(?P<bullet>[-*+•◦▪●○]\s+)?(?:{_BOX}\s*)?(?P<tick>[*{_TICKS}]\ufe0f?\s*)?(?:[❌✗✘]\s*)?"
    r"(?:(?:Option )?[(\[]?(?P<label>[A-Ja-j]|\d{1,2})(?:[)\]]\.?\s*|[.:]\s+|[.:]$"
    r"|\.(?=[A-Z][a-z])|\t|(?<=[A-J]) [-–] |[、．]))?(?P<text>.*)",
    re.S,
)
_MARKED = re.compile(
    rf"^[{_TICKS}]\ufe0f?\s*|^\*(?=[^*\s][^*]*$)|\s*(?:[{_TICKS}]\ufe0f?|(?<=[\w.)] )\*+|(?<=[a-z]{{3}})\*"
    r"|[(\[](?:correct|right)(?: answer| option)?[)\]]|[(\[]answer[)\]]|"
    r"(?:<[-=]+|←|[-–—]) ?correct(?: answer)?|<--+|←|⬅\ufe0f?)$",
    re.I,
)
_CROSSED = re.compile(r"\s*[❌✗✘]\ufe0f?$")
_IN_LINE = re.compile(r"(?:^|(?<=\s))\*?\(?([A-Ja-j])(?:\)\s*|\.\s+)(?=\S)")
_KEY_IN_LINE = re.compile(r"\s(?=[(\[]?(?:Answer|Ans|ANSWER)\s*[:.])")
_LONGEST_OPTION = 12  # Lines.


@dataclass(frozen=True)
class Options:
    """A list in the lines from `start` up to `stop`."""

    start: int
    stop: int
    kind: str  # Its items are told apart by a "letter", "box", "number" or "bullet".
    texts: list[str]
    ticked: set[int]  # By a sign that says so.
    stressed: set[int]  # By bold type, colour or underlining.


def on_own_lines(lines: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    """The lines with their positions, split where options stand side by side."""
    expected = ""
    bare = set(_unbulleted(lines))
    for index, line in enumerate(lines):
        line = replace(line, text=f"- {line.text.strip()}") if index in bare else line
        found = (
            list(_IN_LINE.finditer(line.text))
            if line.style in (Style.TEXT, Style.BOLD) and len(line.text) < 999
            else []
        )
        letters = "".join(mark[1] for mark in found)
        before = line.text[: found[0].start()].strip() if found else ""
        is_first = letters[:1] in "aA" and (
            not before.strip("-") or (len(found) > 2 and before[-1] in "?:_.")
        )
        in_order = letters in LETTERS or letters in LETTERS.upper()
        if len(found) < 2 or not in_order or not (is_first or (letters[0] == expected and not before)):
            yield index, line
            continue
        expected = chr(ord(letters[-1]) + 1)
        cuts = [
            0,
            *(mark.start() for mark in found),
            *(key.start() for key in _KEY_IN_LINE.finditer(line.text, found[-1].end())),
            len(line.text),
        ]
        parts = [line.text[start:stop].strip() for start, stop in pairwise(cuts)]
        for number, part in enumerate(part for part in parts if part.strip("-")):
            marked = tuple(phrase for phrase in line.marked if phrase in part)
            yield (
                index,
                replace(
                    line,
                    text=part,
                    style=Style.TEXT,
                    gap=line.gap and not number,
                    marked=marked,
                    tinted=False,
                ),
            )


def _unbulleted(lines: Sequence[Line]) -> Iterator[int]:
    """Options that are only lines under their question, known by a star on one or a key that repeats one."""
    for block in paragraphs(lines):
        key = ANSWER_LABEL.match(lines[block[-1]].text)
        rows = range(block.start + 1, block.stop - bool(key))
        if not 2 <= len(rows) <= 6 or any(lines[i].style is not Style.TEXT or _item(lines[i]) for i in rows):
            continue
        texts = [lines[index].text.strip() for index in rows]
        is_starred = (
            ends_as_question(lines[block.start].text)
            and len(rows) > 2
            and sum(bool(re.match(r"\*\w[^*]*$", text)) for text in texts) == 1
        )
        if is_starred or (key and key.string[key.end() :] in texts):
            yield from rows


def find(lines: Sequence[Line]) -> list[Options]:
    """Every list of two to ten items, in order."""
    items = [_item(line) for line in lines]
    found, position = [], 0
    while position < len(lines):
        options = _list_at(lines, items, position)
        found += [options] if options else []
        position = options.stop if options else position + 1
    return found


def _item(line: Line) -> re.Match[str] | None:
    found = _OPTION.match(line.text) if line.style in (Style.TEXT, Style.BOLD) and not line.summary else None
    return found if found and (found["box"] or found["label"] or found["bullet"]) else None


def _kind(item: re.Match[str] | None) -> str:
    if item is None:
        return ""
    label = item["label"] or ""
    return "box" if item["box"] else "letter" if label.isalpha() else "number" if label else "bullet"


def _list_at(lines: Sequence[Line], items: list[re.Match[str] | None], start: int) -> Options | None:
    kind, first = _kind(items[start]), items[start]
    if first is None or (kind in ("letter", "number") and first["label"] not in ("a", "A", "1")):
        return None
    if (
        kind in ("box", "bullet")
        and start
        and _kind(items[start - 1]) == kind
        and lines[start - 1].indent == lines[start].indent
    ):
        return None
    heads = [start]
    while len(heads) <= len(LETTERS) and (following := _next_item(lines, items, heads)) is not None:
        heads.append(following)
    if not 2 <= len(heads) <= len(LETTERS):
        return None
    stop = heads[-1] + 1
    while stop < len(lines) and _goes_on(lines[heads[-1]], lines[stop], items[stop]):
        stop += 1
    own = [item for head in heads if (item := items[head])]
    texts = [
        " ".join([_text(item, kind, own), *(line.text.strip() for line in lines[head + 1 : end])]).strip()
        for item, head, end in zip(own, heads, [*heads[1:], stop], strict=True)
    ]
    ticked = {n for n, (item, text) in enumerate(zip(own, texts, strict=True)) if _is_ticked(item, text, own)}
    bold = {n for n, head in enumerate(heads) if _is_bold(lines[head], texts[n])}
    tinted = {n for n, head in enumerate(heads) if lines[head].tinted}
    stressed = next((some for some in (bold, tinted) if 0 < len(some) < len(heads)), set())
    if kind != "box" and len(ticked) == len(heads):
        return Options(start, stop, kind, texts, set(), stressed)
    return Options(
        start, stop, kind, [_CROSSED.sub("", _MARKED.sub("", text)) for text in texts], ticked, stressed
    )


def _next_item(lines: Sequence[Line], items: list[re.Match[str] | None], heads: list[int]) -> int | None:
    """Where the next item is. Code and wrapped lines may stand between two that have letters or boxes."""
    first = items[heads[0]]
    kind = _kind(first)
    for index in range(heads[-1] + 1, min(len(lines), heads[-1] + 1 + _LONGEST_OPTION)):
        item, line = items[index], lines[index]
        if item and first and _kind(item) == kind:
            if kind == "letter":
                return index if item["label"] == chr(ord(first["label"]) + len(heads)) else None
            is_next = kind != "number" or item["label"] == str(len(heads) + 1)
            return index if is_next and line.indent == lines[heads[0]].indent else None
        is_wrapped = (
            not (line.gap or item)
            and line.style is Style.TEXT
            and not line.text.endswith("?")
            and index == heads[-1] + 1
        )
        if kind in ("number", "bullet") or not (line.style is Style.CODE or line.is_picture or is_wrapped):
            break
    return None


def _goes_on(last: Line, line: Line, item: re.Match[str] | None) -> bool:
    """Whether a line is the rest of the last option."""
    head = _item(last)
    if head and not head["text"].strip(_BLANK):
        return line.style is Style.CODE or line.is_picture
    is_wrapped = len(last.text) > 55 and line.text.lstrip()[:1].islower() and ":" not in line.text[:20]
    return is_wrapped and not (line.gap or item or BULLET.match(line.text))


def _text(item: re.Match[str], kind: str, every: list[re.Match[str]]) -> str:
    """After a box, "1. " or "A. " is a label only if the other items have theirs."""
    labels = "".join(other["label"] or "?" for other in every).lower()
    if kind == "box" and labels not in (LETTERS[: len(every)], "123456789"[: len(every)]):
        return item.string[item.end("box") :].strip(_BLANK)
    return item["text"].strip(_BLANK)


def _is_ticked(item: re.Match[str], text: str, every: list[re.Match[str]]) -> bool:
    if item["box"]:
        return bool(item["box"].strip("[]() ☐"))
    is_only_bullet = (
        item["label"] and item["bullet"] and 2 * sum(bool(o["bullet"]) for o in every) <= len(every)
    )
    is_odd_bullet = (item["bullet"] or " ")[0] in "*+" and 2 * sum(
        (o["bullet"] or " ")[0] == "-" for o in every
    ) >= len(every)
    return bool(is_odd_bullet or item["tick"] or _MARKED.search(text) or is_only_bullet)


def _is_bold(line: Line, text: str) -> bool:
    return line.style is Style.BOLD or any(
        phrase.rstrip(".").endswith(text.rstrip(".")) for phrase in line.marked if text
    )
