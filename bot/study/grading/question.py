"""Works out how many things a front asks for, and what they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

from bot.study.grading.legibility import is_foreign
from bot.study.grading.tokens import stems

_OPENER = (
    r"(?:what|how|why|when|where|which|who|explain|describe|define|give|tell|name|mention|list|provide|say"
    r"|state|justify|discuss|show|compare|distinguish|outline|write|make)\b"
)
_NEXT_ASK = re.compile(
    r"(?<=[?.])\s+|(?:,\s+and|,|;|\s+and|\s[+&])\s+(?:(?:briefly|also|then)\s+)?"
    rf"(?={_OPENER}|(?:one|its|some) \w+|an example)",
    re.I,
)
_SUBJECT_GAP = re.compile(r"[,/|:]|\b(?:and|or|vs|versus|from|than)\b| [v+&] ", re.I)
_TOPIC = re.compile(r"[^:?.]{2,70}?(?::| [-–—]) (?=\w)")
_BESIDE = re.compile(r" and |(?<=[a-z]{3}) [+&] ", re.I)
_COMPARISON = re.compile(
    r"\b(?:differs?|differen(?:ces?|t from|tiate)|^compare|compared|comparison|distinguish"
    r"|vs|versus|(?<=\w{3} )v(?= \w{3}))\b",
    re.I,
)
_INVENTED = re.compile(r"^(?:make|write|invent|think) (?:up )?an? |\bown example|\bexample of your own", re.I)
_EXAMPLE = re.compile(rf"\bexamples?\b|{_INVENTED.pattern}", re.I)
_DEFINITION = re.compile(r"what (?:is|are|do you (?:understand|mean) by)\b|(?:how do you )?define", re.I)
_LIST = re.compile(
    r"\b(?:steps|stages|phases|types|kinds|categories|(?<!what )causes|elements|components|parts|properties"
    r"|reasons|methods|(?:dis)?advantages|benefits|limitations|drawbacks|problems|challenges|applications"
    r"|tasks|techniques|ways|areas|issues|approaches|pros|cons|uses of|stand for|^list"
    r"|(?:name|list|give|the|its|'s) (?:two|three|four|five|six|[2-6]))\b",
    re.I,
)
_FILLER = frozenset(
    stems(
        "explain describe define tell mention list provide state justify discuss compare distinguish outline "
        "briefly difference differ different vs versus mean main example idea following followings purpose "
        "role work understand"
    )
)


class Want(Enum):
    """The kind of thing that a part of a question asks for."""

    FACT = auto()
    REASON = auto()
    EXAMPLE = auto()
    LIST = auto()
    DEFINITION = auto()
    PROCESS = auto()


@dataclass(frozen=True)
class Ask:
    """One thing that a question asks for."""

    want: Want
    cues: frozenset[str]  # The stems that set it apart from the question's other parts.
    subject: bool = False  # It is one of several things to describe or compare.
    term: frozenset[str] = frozenset()  # Its cues without their setting, as in "What is a key in music?".
    invented: bool = False  # It wants an example of the learner's own.


def english(front: str) -> str:
    """A front without its number or its translation."""
    parts = re.split(r"(?<=[?？])(?![?？])\s*", re.sub(r"^Q\d+[.:)]\s*", "", front.strip()))
    return " ".join(part for part in parts if part and not is_foreign(part)) or front


def asks(front: str, statements: Sequence[str]) -> list[Ask]:
    """The parts of a question, in order."""
    back_stems = {stem for statement in statements for stem in stems(statement)}
    clauses = _NEXT_ASK.split(english(front))
    # Sentences before the first question only set the scene.
    start = next((i for i, c in enumerate(clauses) if re.match(_OPENER, c, re.I) or not c.endswith(".")), 0)
    found: list[Ask] = []
    seen: set[str] = set()
    for clause in clauses[start:]:
        cues = set(stems(clause)) - _FILLER
        subjects = [] if _is_one_name(clause, statements[0]) else _subjects(clause, back_stems)
        if subjects and not any(ask.subject for ask in found):
            found += [Ask(Want.FACT, subject, subject=True) for subject in subjects]
        elif not found and _COMPARISON.search(clause) and len(clauses) == 1:
            found += [Ask(Want.FACT, frozenset(cues)), Ask(Want.FACT, frozenset())]
        elif aspects := _aspects(clause):
            found += aspects
        else:
            own = frozenset(cues - seen)
            term = own.intersection(stems(clause.partition(" in ")[0]))
            found.append(Ask(_want(clause), own, term=term, invented=bool(_INVENTED.search(clause))))
        seen |= cues
    # In "Explain the following: A, B and C" the opening asks for nothing of its own.
    first = next((place for place, ask in enumerate(found) if ask.subject), 0)
    return [ask for place, ask in enumerate(found) if place >= first or ask.cues & back_stems]


def _aspects(clause: str) -> list[Ask]:
    """The things asked of a topic in a front such as "statins: mechanism + side effect"."""
    topic = _TOPIC.match(clause)
    parts = _BESIDE.split(clause[topic.end() :]) if topic else []
    return [Ask(Want.FACT, frozenset(stems(part)) - _FILLER) for part in parts] if len(parts) > 1 else []


def _want(clause: str) -> Want:
    if _EXAMPLE.search(clause):
        return Want.EXAMPLE
    if _LIST.search(clause):
        return Want.LIST
    if re.match(rf"(?:{_TOPIC.pattern})?(?:why|justify)", clause, re.I):
        return Want.REASON
    if re.search(r"\bhow\b.*\bworks?\b", clause, re.I):
        return Want.PROCESS
    return Want.DEFINITION if _DEFINITION.match(clause) else Want.FACT


def _is_one_name(clause: str, opening: str) -> bool:
    """Whether a clause's "and" belongs to a name, as in "What is divide and conquer?"."""
    pair = re.search(r"\w+ and \w+", clause.lower())
    return bool(pair and pair[0] in opening.lower()[:60] and clause.lower().startswith("what is")) and not (
        _COMPARISON.search(clause)
    )


def _subjects(clause: str, back_stems: set[str]) -> list[frozenset[str]]:
    """What sets apart each of the things that a clause names side by side, if the back speaks of them."""
    joined = re.search(r"\band\b| \| |[a-z]{3} [+&] [a-z]{3}", clause, re.I) and not _EXAMPLE.match(clause)
    if not joined and not _COMPARISON.search(clause):
        return []
    topic, listed = _TOPIC.match(clause), clause.rpartition(":")[2]
    if topic and _COMPARISON.search(topic[0]) and _SUBJECT_GAP.search(topic[0][:-2]):
        clause = topic[0]
    elif _SUBJECT_GAP.search(listed):
        clause = listed
    pieces = ([stem for stem in stems(piece) if stem not in _FILLER] for piece in _SUBJECT_GAP.split(clause))
    named = [piece for piece in pieces if piece]
    shared = {stem for one, other in combinations(named, 2) for stem in one if stem in other}
    own = [[s for s in [s for s in piece if s not in shared] or piece if s in back_stems] for piece in named]
    own = [piece for piece in own if piece]
    if len(set(map(frozenset, own))) < 2:
        return []
    # Words before the first name and after the last belong to them all, as in "red and white blood cells".
    size = min(map(len, own))
    return [frozenset(piece) for piece in (own[0][-size:], *own[1:-1], own[-1][:size])]
