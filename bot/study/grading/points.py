"""Chooses the statements of a back that its question asks for. It calls no model, so hints are quick."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.study.grading.legibility import without_list_markup
from bot.study.grading.question import Ask, Want, asks, english
from bot.study.grading.segments import Segment, contrasts, items, segments
from bot.study.grading.shapes import ARGUES, is_a_set, is_numbered, with_fellows
from bot.study.grading.tokens import stems, words

MAX_POINTS = 6
_MAX_FRONT = 2000
_ENOUGH = 4  # New content words that make a statement an answer by itself.
_DEFINITION = re.compile(r"([^,:]{2,60}?)(?::|,| is | are | means | refers )")
_UNNAMED_DEFINITION = re.compile(
    r"It (?:refers to|means)\b|(?:It is t|T)he (?:task|process|idea) (?:of|is)\b"
)
_PREAMBLE = re.compile(
    r"[\"“][^\"”]*[\"”]\.?$|(?:Both|They are both|We all|When we|Imagine|The reason it is called)\b"
)
# These say what a thing is for or akin to, and leave what it is to the next statement.
_GENERIC = re.compile(
    r"\b(?:an?|one of the(?: \w+){0,2}) (?:way|technique|method|approach)(?:e?s)? (?:to|of|for)\b"
    r"(?!.*\b(?:by|using|that|which|where|so|when|from|through)\b)",
    re.I,
)
_PURPOSE = re.compile(
    r"(?:deal(?:s|ing)? with|(?:\w+ ){0,2}solution (?:to|for)|(?:is )?an extension of)\b", re.I
)
_BACKGROUND = re.compile(r"\b(?:1\d|20)\d\d\b")  # A line with a year in it mostly says who and when.
_CUES = {
    Want.REASON: re.compile(r"\b(?:because|since|so|due|therefore|allows?|lets|helps?|avoids?)\b", re.I),
    Want.EXAMPLE: re.compile(r"\b(?:examples?|instance|e\.g|such as|like)\b", re.I),
}


@dataclass(frozen=True)
class Rubric:
    """A card as the grader reads it."""

    question: str
    asks: tuple[Ask, ...]
    statements: tuple[str, ...]  # All of the back that can be read, in order.
    points: tuple[str, ...]  # What the question asks for.
    wholes: frozenset[str]  # The statements that say enough to be an answer by themselves.
    sample: str  # The note's example, where the question wants one of the learner's own.
    numbered: bool  # The back's lines are numbered.


@lru_cache(maxsize=1024)
def rubric(front: str, back: str) -> Rubric:
    """Read a card."""
    front, back = front[-_MAX_FRONT:], without_list_markup(back)
    question = english(front)
    found = segments(back, front) or [Segment(back.strip())]
    parts = asks(front, [segment.text for segment in found])
    if len(parts) == 1 and is_a_set(question, back, found):
        parts = [replace(parts[0], want=Want.LIST)]
    pieces = (
        [Segment(half, s.listed, s.aside) for s in found for half in contrasts(s.text)]
        if len(parts) > 1
        else found
    )
    chosen: list[int] = []
    given, sample = set(stems(question)), ""
    for ask in parts:
        places = _answering(ask, pieces, chosen, given, alone=len(parts) == 1)
        if ask.invented and chosen and places:
            sample = pieces[places[0]].text
        else:
            chosen += places
    points = [pieces[index].text for index in sorted(chosen)]
    if "\n" in back.strip():
        points = with_fellows(question, len(parts), found, points)
    if len(found) > 2 and all(segment.listed and len(segment.text.split()) <= 3 for segment in found):
        points = [segment.text for segment in found]
    elif len(points) == 1 and _enumerates(points[0], parts, whole=len(found) == 1):
        points = items(points[0])
    elif len(points) == 1:
        points = _sides(points[0], parts)
    return Rubric(
        question,
        tuple(ask for ask in parts if not (sample and ask.invented)),
        tuple(segment.text for segment in found),
        tuple(points[:MAX_POINTS]),
        frozenset(segment.text for segment in found if _is_whole(segment, given)),
        sample,
        is_numbered(back),
    )


def _is_whole(segment: Segment, given: set[str]) -> bool:
    """Whether a statement is more than an aside, a lead-in or a fragment."""
    text = segment.text
    lead_in = _PREAMBLE.match(text) or _GENERIC.search(text) or _PURPOSE.match(text)
    fragment = segment.listed and len(set(stems(text)) - given) < _ENOUGH
    return not (segment.aside or lead_in or fragment)


def _sides(text: str, parts: list[Ask]) -> list[str]:
    """A sentence cut in two where it turns from one subject of a comparison to the other."""
    for joint in re.finditer(r",? (?:and|but) |, ", text):
        sides = [text[: joint.start()], text[joint.end() :]]
        named = [[ask for ask in parts if ask.subject and ask.cues & set(stems(side)[:2])] for side in sides]
        if all(len(side.split()) > 3 for side in sides) and all(named) and named[0] != named[1]:
            return sides
    return [text]


def _enumerates(text: str, parts: list[Ask], *, whole: bool) -> bool:
    """Whether one sentence holds several points: the list asked for, bare terms, or parallel clauses."""
    sizes = [len(entry.split()) for entry in items(text)]
    clauses = min(sizes) >= 6 and ", and " in text
    subjects = sum(ask.subject for ask in parts) == len(sizes)
    return len(sizes) > 2 and (
        parts[0].want is Want.LIST or (whole and max(sizes) <= 2) or clauses or subjects
    )


def _answering(
    ask: Ask, pieces: list[Segment], taken: list[int], given: set[str], *, alone: bool
) -> list[int]:
    """The places of the statements that answer one part of a question, leaving out those already taken."""
    if ask.want is Want.LIST:
        listed = [i for i, piece in enumerate(pieces) if piece.listed and not piece.aside and i not in taken]
        if len(listed) > 1:
            return listed
    named = _naming(ask, pieces)
    fits = [
        _fit(ask, piece, given, alone=alone)
        + (_lone_prior if alone else _order_prior)(ask, place, taken, named[place])
        for place, piece in enumerate(pieces)
    ]
    best = fits.index(max(fits))
    unfounded = len(taken) > 1 and not named[best] and not _signals(ask, pieces[best])
    if best in taken or unfounded:
        return []
    following = best + 1
    if following == len(pieces) or pieces[following].aside or following in taken:
        return [best]
    text = pieces[best].text
    if _spells_out(text, given) or (ask.subject and set(stems(text)) <= given and len(text.split()) <= 3):
        return [following]
    news = set(stems(text)) - given
    if _GENERIC.search(text) and len(news) <= _ENOUGH + 1 and news & set(stems(pieces[following].text)):
        return [best, following] if alone and len(news) >= _ENOUGH else [following]
    if alone and pieces[best].listed and _PURPOSE.match(text):
        return [place for place in range(best, len(pieces))[:3] if not pieces[place].aside]
    return [best, following] if alone and _is_thin(ask, text) else [best]


def _is_thin(ask: Ask, text: str) -> bool:
    """Whether a statement is too little to be the whole answer."""
    if ask.want is Want.LIST:
        return len(items(text)) < 3
    return ask.want is Want.PROCESS or (len(text.split()) < 3 and not text.endswith("."))


def _naming(ask: Ask, pieces: list[Segment]) -> list[float]:
    """How plainly each statement is about what is asked. Rare words count most, above all at its start."""
    own = [stems(piece.text) for piece in pieces]
    rarity = {cue: 1 / count for cue in ask.cues if (count := sum(cue in found for found in own))}
    total = sum(rarity.values()) or 1
    opening = 1.5 if ask.subject else 0.5
    return [
        sum(w * ((cue in found) + opening * (cue in found[:3])) for cue, w in rarity.items()) / total
        for found in own
    ]


def _signals(ask: Ask, piece: Segment) -> bool:
    return ask.want in _CUES and bool(_CUES[ask.want].search(piece.text))


def _fit(ask: Ask, piece: Segment, given: set[str], *, alone: bool) -> float:
    """How much a statement looks like an answer of the kind asked for."""
    enough = (
        2 if alone and piece.listed and not piece.text.endswith(".") else _ENOUGH
    )  # Bullets are terser than sentences.
    news = min(len(set(stems(piece.text)) - given), enough) / enough
    signalled = _signals(ask, piece)
    aside = piece.aside and not (ask.want is Want.EXAMPLE and signalled)
    defines = ask.want is Want.DEFINITION and _defines(piece.text, ask.term)
    return (
        1.2 * news
        + 0.9 * defines
        + 0.6 * ((ask.want is Want.REASON or not alone) and bool(ARGUES.search(piece.text)))
        - 0.5 * (piece.listed and not alone and bool(_BACKGROUND.search(piece.text)))
        - 0.6 * bool(_PREAMBLE.match(piece.text))
        + 0.3 * signalled * (1 if alone else 2)
        - 4 * aside
    )


def _defines(text: str, term: frozenset[str]) -> bool:
    """Whether a statement opens with a term and says what it is."""
    if _UNNAMED_DEFINITION.match(text):
        return True
    opening = _DEFINITION.match(text)
    named = stems(opening[1]) if opening else []
    return bool(named) and named[0] in term and len(term.intersection(named)) >= 0.6 * len(term)


def _lone_prior(ask: Ask, place: int, taken: list[int], named: float) -> float:
    """Notes answer a plain question first and ramble afterwards."""
    return 0.15 * named - 0.3 * min(place, 2) - 0.05 * place


def _order_prior(ask: Ask, place: int, taken: list[int], named: float) -> float:
    """Notes tend to answer a question's parts in the order of asking."""
    expected = taken[-1] + 1 if taken else 0
    order = 0.4 * (place == expected) - 0.05 * abs(place - expected)
    return (1 if taken or ask.subject else 0.3) * named + order - 1.1 * (place in taken)


def _spells_out(text: str, given: set[str]) -> bool:
    """Whether a statement only says what the question's acronym stands for."""
    found = words(text)
    initials = "".join(word[0] for word in found)
    return len(found) <= 6 and any(
        initials.startswith(t) if len(t) < 3 else t in initials for t in given if t[1:]
    )
