"""Tells a back whose entries all belong to the answer from one that answers first and then rambles."""

import re

from bot.study.grading.segments import MAX_BACK, Segment
from bot.study.grading.tokens import stems, words
from bot.text.language import lemma
from bot.text.numbers import with_digits

_SHORT = 3  # Entries. So few are all wanted by a "why" or a "how".
_NUMBERED = re.compile(r"\W*1[.)] .*\n(?:.*\n)*?[^\w\n]*2[.)] ")
_LABELLED = re.compile(r"([\w -]{2,40}?)(?::| [-–=]) ")
_MERITS = re.compile(
    r"\b(?:(?:problem|issue|trouble|wrong) with|(?:advantage|benefit|importance) (?:of|over)|disadvantage"
    r"|drawback|downside|limitation|weakness(?:es)?|strengths|relevance)\b"
    r"|^(?!what is).*\b(?:limits?|pro|con|why|how)\W*$",
    re.I,
)
_SEVERAL = re.compile(r"\b(?:and|vs?|versus|each|differ\w*)\b|[+&/,]", re.I)
ARGUES = re.compile(r"[-=]>|[→⇒]")  # In hasty notes, the lines that argue are the ones with arrows.
_REASONED = re.compile(r"(?:^|: | - )(?:why|how)\b", re.I)
_COUNTED = re.compile(r"(?:^|\(|the |name |give |list )([2-6]) [a-z]+s\b")
_CASE = re.compile(r"(?:if |when )?\S{0,8} ?[<>=≤≥]=? ?-?\d+ ", re.I)  # One line of a rule by cases.
_WHY_OR_HOW = re.compile(r"why\b|how (?:to|do|does|can)\b", re.I)
_FIRST_STEP = re.compile(r"(?:start|begin) (?:with|by|from|at)\b|first(?:ly)?,", re.I)
_LATER_STEP = re.compile(r"(?:then|repeat|finally|afterwards)\b", re.I)


def is_a_set(question: str, back: str, found: list[Segment]) -> bool:
    """Whether a back is a list though its front names none: steps, merits, or several of one thing."""
    if is_numbered(back):
        return True
    body = [segment for segment in found if not segment.aside]
    entries = [segment.text for segment in body if segment.listed]
    if "\n" in back.strip() and len(entries) > 1 and body[0].listed:
        brief = len(entries) <= _SHORT and _WHY_OR_HOW.match(question)
        if brief or _MERITS.search(question) or _is_a_procedure(entries):
            return True
    labels = [_LABELLED.match(segment.text) for segment in body]
    names = {frozenset(stems(label[1])) for label in labels if label}
    return len(names) == len(labels) > 2 and bool(set(stems(question)).intersection(*names))


def is_numbered(back: str) -> bool:
    """Whether a back is a numbered list."""
    return bool(_NUMBERED.match(back[:MAX_BACK]))


def with_fellows(question: str, parts: int, found: list[Segment], chosen: list[str]) -> list[str]:
    """The chosen lines of a back, or the set of lines side by side that the question is about."""
    lines = [segment.text for segment in found if segment.listed and not segment.aside]
    named = _named_lines(question, lines)
    if len(named) > 1 and (_SEVERAL.search(question) or parts > 1):
        rest = [text for text in chosen if not any(text in line for line in named)]
        kept = {*named, *rest[: max(parts - len(named), 0)]}
    elif len(cases := [line for line in lines if _CASE.match(line)]) > 1:
        kept = set(cases)
    elif parts == 1 and (counted := _COUNTED.search(with_digits(question.lower()))):
        kept = set(chosen[: int(counted[1])])
    elif parts == 1 and _REASONED.search(question) and (steps := list(filter(ARGUES.search, lines))):
        kept = set(steps[:_SHORT])
    else:
        kept = set(chosen)
    if not kept <= set(lines) and kept <= set(chosen):
        return [text for text in chosen if text in kept]
    return [segment.text for segment in found if segment.text in kept] or chosen


def _named_lines(question: str, lines: list[str]) -> list[str]:
    """The lines that each open with a different one of the things that the question names."""
    given = set(stems(question))
    openings = [set(stems(" ".join(line.split()[:2]))) & given for line in lines]
    firsts: dict[frozenset[str], str] = {}
    for line, opening in zip(lines, openings, strict=True):
        if opening and len(line.split()) > 3:
            firsts.setdefault(frozenset(opening), line)
    return [line for opening, line in firsts.items() if not any(opening < other for other in firsts)]


def _is_a_procedure(entries: list[str]) -> bool:
    ordered = _FIRST_STEP.match(entries[0]) or any(map(_LATER_STEP.match, entries[1:]))
    return bool(ordered) or all(map(_is_an_order, entries))


def _is_an_order(text: str) -> bool:
    """Whether an entry opens with a bare verb. A word that takes "-ing" counts as one."""
    first, *rest = words(text) or [""]
    forms = (first + "ing", first.removesuffix("e") + "ing", first + first[-1:] + "ing")
    verb = first in map(lemma, forms) and first not in {"can", "will"}
    return verb and len(rest) > 2 and not _LABELLED.match(text)
