"""Tells a request for a demo from talk about a technique.

A request is sure only if every word before its technique is one that requests are made of, and what
follows is an input or nothing. So "show me BPE" is one, while "show me my notes on BPE" is not, nor
"remove stop words from the text", which answers a quiz question.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from bot.lab import vocabulary as v
from bot.lab.catalogue import catalogue, mentions
from bot.lab.given import Given, count_numbers, words_of
from bot.lab.technique import Takes, Technique
from bot.lab.wording import Wording, around_quotes, name_first, name_last
from bot.text.sentences import sentences

_GLANCE = 200  # So many characters of an input show what kind it is.
_MAKE_UP = re.compile(
    r"(?i)(?:can you |please )?(?:make|write|pick|invent)(?: up)? an? (?:\w+ )?sentence,? and\b"
)
_STATEMENT = re.compile(r"^\s*(?:=|is\b|are\b)|[+*^×]|\)\s*(?:=|is\b)|\d\s*=\s*\d")
_DEFINE = re.compile(r"(?i)what(?:'s| is| are) (?:an? |the )?[\"'“‘]")
_BRACKETED = re.compile(r"(?:[\[{]|\((?=[-−.\d]))[^\])},\s]*[,\s][^\])}]*[\])}]")
_SET_OFF = re.compile(r'["“][^"”]+["”]|[\[(]-?\d[^\])]*[\])]')
_A_THING = re.compile(r"(?:an?|the|my|your) \w+(?: \w+)?\W*$")  # As in "the stem of a plant".
_LISTED = re.compile(r"(?:\d+[.)]|[-*•])\s")
_TWO = re.compile(r"\b(?:and|to|into|with|vs|versus|against)\b|[,|;>→\n]|^\S+ \S+$")
_SENTENCE = re.compile(
    r"(?i)(?:i|we|you|he|she|they)\b|(?:it|this|that|these|here|there)(?:['’]s| is| are| was) "
)
_NUMERIC = {Takes.NUMBER, Takes.NUMBERS}
_CONDITIONS = {"if", "when", "given", "where"}
_GOES_ON = v.JOINERS | {"is", "are", "means", "into", "of", "by", "cell", "cells", "like", "such"}


class _Input(IntEnum):
    """How plainly what follows a name is something to run it on."""

    TALK = 0  # It goes on about the subject.
    NONE = 1
    BARE = 2  # Words that could be an input.
    MARKED = 3  # They are pointed at, as by a colon.
    PLAIN = 4  # A quotation, or numbers for a technique that takes them.


class _Claim(IntEnum):
    NONE = 0
    LIKELY = 1
    SURE = 2


@dataclass(frozen=True)
class Request:
    """An utterance that names a technique."""

    techniques: tuple[Technique, ...]
    input: str = ""
    asked: str = ""  # The words around the input.
    sure: bool = False  # The wording alone asks for a demo.
    likely: bool = False  # It does unless a question is open, to which it could be the answer.


def recognise(text: str) -> Request | None:
    """The request that an utterance makes, or None if it names no technique."""
    text = text.strip()
    if made_up := _MAKE_UP.match(text):
        text = "please" + text[made_up.end() :]
    first = name_first(text)
    kind = _kind(first) if first else _Input.NONE
    claim = _claim(first, kind) if first else _Claim.NONE
    if not (first and claim is _Claim.SURE and (first.lead or first.names[0].verb or first.link)):
        for read in (around_quotes, name_last):
            if (other := read(text)) and _asks(other) and not _DEFINE.match(text):
                return Request(other.techniques, other.input, other.asked, sure=True, likely=True)
    if claim is not _Claim.SURE and (written := _in_notation(text)):
        return Request((written,), text, likely=True)
    if not first:
        return None
    # A technique that is handed talk says what it needs, rather than quietly running its example.
    meant = (
        first.marked
        or first.link == "on"
        or not first.lead
        or bool({"compute", "calculate"} & set(first.lead))
    )
    handed = kind > _Input.NONE or (kind is _Input.TALK and meant)
    given = first.input if handed else " ".join(_SET_OFF.findall(first.asked))
    return Request(first.techniques, given, first.asked, claim is _Claim.SURE, claim >= _Claim.LIKELY)


def _in_notation(text: str) -> Technique | None:
    glance = text[:_GLANCE]
    return next(
        (each for each in catalogue().values() if each.notation and re.match(each.notation, glance)), None
    )


def _asks(wording: Wording) -> bool:
    """Whether a clause that stands apart from an input asks for something to be done with it."""
    words = words_of(wording.asked)
    cued = bool((v.ASK | v.SHOW | v.COMPUTE) & set(words)) or wording.names[0].verb or "?" in wording.asked
    kind = _kind(wording)
    return (cued or words[0] in {"is", "are"}) and (
        kind is _Input.PLAIN
        or (kind is _Input.BARE and wording.names[0].verb and words[-1] in {"this", "that"})
    )


def _kind(wording: Wording) -> _Input:
    """What the words after a name amount to."""
    glance, takes = Given(wording.input[:_GLANCE]), wording.techniques[0].takes
    if not glance.raw.strip(".?! "):
        return _Input.NONE
    numbers = 0 if takes in {Takes.TEXT, Takes.PASSAGE} else count_numbers(glance.raw)
    several = numbers > (2 if takes is Takes.PAIR else 1)
    if several or (numbers and (glance.is_numeric or wording.link in _CONDITIONS)):
        return _Input.PLAIN
    words, quotes = words_of(glance.raw), glance.quotes
    quoted = glance.raw[0] in '"“' or (bool(quotes) and len(words_of(v.unquoted(glance.raw))) < 8)
    is_phrase = len(words) < 12 or (len(wording.input) <= _GLANCE and len(sentences(glance.raw)) < 2)
    if takes is Takes.PASSAGE and is_phrase and len(quotes) < 2 and "|" not in glance.raw:
        return _Input.TALK
    if (quoted or _BRACKETED.match(glance.raw)) and takes not in _NUMERIC:
        return _Input.PLAIN
    if takes is Takes.TEXT and _SENTENCE.match(glance.raw) and not wording.marked:
        return _Input.BARE
    if not wording.marked and words and v.INPUT_NOUNS & set(words) and v.GLUE.issuperset(words):
        return _Input.NONE
    if takes in _NUMERIC:
        return _Input.MARKED if wording.marked and re.search(r"[=\[]", glance.raw) else _Input.TALK
    if wording.marked or (takes is Takes.PAIR and glance.raw.count(":") > 1):
        return _Input.MARKED
    if v.DETERMINERS.issuperset(words) and words:
        return _Input.NONE
    unpaired = takes is Takes.PAIR and not _TWO.search(glance.raw)
    return _Input.TALK if unpaired or _is_talk(words) else _Input.BARE


def _is_talk(words: list[str]) -> bool:
    """Whether unmarked words are about the field, as "the text" and "a language model" are."""
    phrase = [word for word in words if word not in v.DETERMINERS][:3]
    if not phrase:
        return False
    if _GOES_ON & set(words[: 2 if words[0] in {"it", "them"} else 1]) or phrase[0] in v.INPUT_NOUNS - {
        "it",
        "one",
    }:
        return True

    generic = bool(v.FIELD & set(phrase)) or phrase[-1] in v.INPUT_NOUNS
    return (generic and len(words) < 6) or any(not name.everyday for name in mentions(words[:4]))


def _claim(wording: Wording, kind: _Input) -> _Claim:
    """How firmly an utterance that begins with its technique asks for it."""
    lead, name = wording.lead, wording.names[0]
    allowed = v.REQUEST | v.GLUE - {"my"} if kind > _Input.BARE and v.COMPUTE & set(lead[:3]) else v.REQUEST
    if (
        not all(word in allowed or word[0].isdigit() for word in lead)
        or re.search('["“]', wording.asked)
        or _LISTED.match(wording.asked)
    ):
        return _Claim.NONE
    asked = set(words_of(wording.asked))
    question = next((at for at, word in enumerate(lead) if word in v.ASK), None)
    shown = set(lead[:question])
    if (
        v.DEMO & asked
        or v.SHOW & shown
        or {"work", "through"} <= shown
        or ("see" in shown and lead[0] != "see" and lead[:2] != ("i", "see"))
    ):
        return _claim_to_see(wording, kind, bool(v.DEMO & asked))
    if kind is _Input.TALK:
        return _Claim.NONE
    if question is not None:
        return _claim_of_question(wording, kind, lead[question:])
    if name.verb:
        return _claim_of_command(wording, kind)
    if kind is _Input.NONE:
        return _Claim.LIKELY if {"try", "compute", "calculate", "plot"} & asked else _Claim.NONE
    if lead[:1] == ("is",):
        return _Claim.SURE if kind > _Input.BARE else _Claim.NONE
    if v.COMPUTE & set(lead):
        return _Claim.SURE if kind > _Input.BARE or (wording.link and not name.everyday) else _Claim.LIKELY
    return _claim_of_name(wording, kind)


def _claim_to_see(wording: Wording, kind: _Input, outright: bool) -> _Claim:
    """Judge "show me …" and "demo …"."""
    if outright or kind > _Input.NONE:
        return _Claim.SURE
    if kind is _Input.TALK:
        within = wording.link == "in" and len(wording.input.split()) < 3 and "what" not in wording.lead
        return (
            _Claim.SURE
            if wording.marked or wording.link == "on"
            else _Claim.LIKELY
            if within
            else _Claim.NONE
        )
    name = wording.names[0]
    if "what" in wording.lead or (name.verb and name.everyday):
        return _Claim.NONE
    # "Run a tokenizer on it" could answer a question.
    return _Claim.LIKELY if wording.link and wording.lead[0] == "run" else _Claim.SURE


def _claim_of_question(wording: Wording, kind: _Input, question: tuple[str, ...]) -> _Claim:
    """Judge "what is the … of …" and "how would you …"."""
    if kind > _Input.BARE:
        return _Claim.SURE
    definite = "many" in question or (question[0] != "how" and question[-1] == "the")
    linked = wording.link in {"of", "between", "from"} or (
        wording.link == "in" and wording.input.count(" ") > 1
    )
    if kind is not _Input.BARE or not definite or not linked or _A_THING.match(wording.input):
        return _Claim.NONE
    return _Claim.LIKELY if wording.names[0].everyday else _Claim.SURE


def _claim_of_command(wording: Wording, kind: _Input) -> _Claim:
    """Judge "tokenize …"."""
    name, everyday = wording.names[0], all(each.everyday for each in wording.names)
    if kind is _Input.NONE:
        return _Claim.NONE if everyday else _Claim.SURE if v.POLITE & set(wording.lead) else _Claim.LIKELY
    if kind > _Input.BARE or not everyday or wording.techniques[0].takes is Takes.PASSAGE:
        return _Claim.SURE
    words = words_of(wording.input[:_GLANCE])
    listed = (len(words) <= 3 or "," in wording.input) and not (v.GLUE - {"and"}) & set(words)
    return _Claim.LIKELY if listed and name.end == name.start + 1 else _Claim.NONE


def _claim_of_figures(wording: Wording, figures: str) -> _Claim:
    """Judge "F1 of 0.6 and 0.9", which sets a problem, against "perplexity of 4", which answers one."""
    technique, link = wording.techniques[0], wording.link
    if link in _CONDITIONS or _BRACKETED.search(figures):
        return _Claim.SURE
    words = {word for word in words_of(figures) if len(word) > 2 and word.isalpha()} - {"and", "with"}
    enough = count_numbers(figures) > 1 or (
        technique.takes is Takes.NUMBER and (link or figures.startswith("("))
    )
    a_range = link in {"between", "from"} and technique.takes is not Takes.PAIR
    if enough and not a_range and words <= set(words_of(technique.example)):
        return _Claim.SURE
    return _Claim.LIKELY if (wording.marked or link or not words) and not a_range else _Claim.NONE


def _claim_of_name(wording: Wording, kind: _Input) -> _Claim:
    """Judge a name and an input with no verb, which may as well state an answer as set a problem."""
    glance, technique, link = Given(wording.input[:_GLANCE]), wording.techniques[0], wording.link
    bare = v.unquoted(glance.raw)
    for setting in technique.settings:
        bare = re.sub(setting.regex, "", bare)
    if _STATEMENT.search(bare.replace("e+", "e")) or v.ASK & set(words_of(bare)[:1]):
        return _Claim.NONE
    if glance.quotes:
        return (
            _Claim.SURE
            if link or glance.raw.lstrip("(")[0] in "\"“'‘"
            else _Claim.LIKELY
            if wording.marked
            else _Claim.NONE
        )
    if kind is _Input.PLAIN:
        return _claim_of_figures(wording, bare)
    short_pair = technique.takes is Takes.PAIR and len(bare.split()) in {2, 3}
    if not wording.names[0].everyday and (link == "on" or (short_pair and link in {"of", "between", "from"})):
        return _Claim.SURE
    return (
        _Claim.LIKELY
        if wording.marked
        or short_pair
        or (link == "of" and technique.takes is Takes.TEXT and not wording.names[0].everyday)
        else _Claim.NONE
    )
