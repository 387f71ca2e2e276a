"""Tells a back whose entries all belong to the answer from one that answers first and then rambles."""

import re

from bot.study.grading.segments import MAX_BACK, Segment
from bot.study.grading.words import stems, words
from bot.text.language import lemma

_SHORT = 3  # Entries. So few are all wanted by a "why" or a "how".
_NUMBERED = re.compile(r"\W*1[.)] .*\n(?:.*\n)*?[^\w\n]*2[.)] ")
_LABELLED = re.compile(r"([\w -]{2,40}?)(?::| [-–=]) ")
_MERITS = re.compile(
    r"\b(?:(?:problem|issue|trouble|wrong) with|(?:advantage|benefit|importance) (?:of|over)|disadvantage"
    r"|drawback|downside|limitation|weakness(?:es)?|strengths|relevance)\b"
    r"|^(?!what is).*\b(?:limits?|pro|con|why|how)\W*$",
    re.I,
)
_WHY_OR_HOW = re.compile(r"why\b|how (?:to|do|does|can)\b", re.I)
_FIRST_STEP = re.compile(r"(?:start|begin) (?:with|by|from|at)\b|first(?:ly)?,", re.I)
_LATER_STEP = re.compile(r"(?:then|repeat|finally|afterwards)\b", re.I)


def is_a_set(question: str, back: str, found: list[Segment]) -> bool:
    """Whether a back is a list though its front names none: steps, merits, or several of one thing."""
    if _NUMBERED.match(back[:MAX_BACK]):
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


def _is_a_procedure(entries: list[str]) -> bool:
    ordered = _FIRST_STEP.match(entries[0]) or any(map(_LATER_STEP.match, entries[1:]))
    return bool(ordered) or all(map(_is_an_order, entries))


def _is_an_order(text: str) -> bool:
    """Whether an entry opens with a bare verb. A word that takes "-ing" counts as one."""
    first, *rest = words(text) or [""]
    forms = (first + "ing", first.removesuffix("e") + "ing", first + first[-1:] + "ing")
    verb = first in map(lemma, forms) and first not in {"can", "will"}
    return verb and len(rest) > 2 and not _LABELLED.match(text)
