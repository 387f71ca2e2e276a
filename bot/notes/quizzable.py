"""Finds what rules can soundly ask in prose: the terms that it defines. The rest is left to the writer."""

import re
from collections.abc import Sequence

from bot.notes.cues import ends_as_question, length
from bot.notes.lines import Line, Style
from bot.notes.reading import Entry
from bot.notes.vocabulary import CLAUSE_WORDS, FUNCTION_WORDS, GENERIC
from bot.text.sentences import sentences
from bot.turn.reply import GAP

_GAPS_A_SECTION = 3
_LONGEST_SENTENCE = 40  # Words.
_LONGEST_MEANING = {True: 120, False: 40}  # After a term in bold, and after one that may be a mere label.
_GENERIC = re.compile(
    r"(?:an? |the |for |key |main |some |learning |today['’]s )?"
    rf"(?:{'|'.join(map(re.escape, GENERIC))})s?[\s\d.:]*",
    re.I,
)
_BOILERPLATE = re.compile(
    r"(?:table of )?contents|acknowledge?ments?\b.*|references|bibliography|licen[cs]e|credits"
    r"|thank(?:s| you)\W*|(?:any )?questions\?|further reading|see also|external links",
    re.I,
)
_TERM = re.compile(r"(?P<term>[^\W_][^:：=.!?;]{0,70}?)(?::\s+|：|\s[–—-]\s+|—|\s=\s)(?P<meaning>\S.*)")
_NAME = r"(?P<name>(?:[Aa]n? |[Tt]he )?[\w“\"'][\w\-'’“”\"/ ]{0,60}?(?: \([^()]{1,40}\))?)"
_DEFINES = re.compile(
    rf"(?:In [\w ]{{1,25}}?,? (?=an? |the )|In [\w ]{{1,25}}, )?{_NAME},? "
    r"(?:(?P<be>is|are|was|were) (?:defined as |(?=(?:an?|the|some|any|one|when|how) ))"
    r"|(?P<refers>refers? to|means|denotes|stands for) "
    r"|(?P<plural>are) (?=(?:[\w-]+ ){1,3}(?:that|which|of|used|in which) ))(?P<rest>.+)"
)
_NAMES = re.compile(
    r".{15,}?\b(?:(?:is|are) (?:called|known as|termed|referred to as)|we call (?:it|this|these|them)) "
    r"(?:an? |the )?[“\"']?(?P<name>\w[\w\-’”\" ]{1,40}?)[”\"']?[.]?"
)
_NAMING = r"\b(?:called|known as|termed|referred to as|we call (?:it|this|these|them))"
# What sets a thing apart from the rest of its kind. Without it, "X is a Y" only remarks on X.
_DIFFERENTIA = re.compile(r"\b(?:that|which|who|whose|where|when|how|of|by|with|for|in|to|from|\w{3,}ed)\b")
_REMARK = re.compile(
    r"(?:(?:an?|the) )?(?:\w+est of|one of|most|more|less|least|only|same|very|good|bad|great|important|key|"
    r"common|leading|major|example|opposite|something|nothing|that)\b|(?:an?|the) [\w-]+ and not\b",
    re.I,
)
_LEANS_BACK = re.compile(
    r"\W*(?:but|and|so|or|however|instead|thus|then|also|both|another|here|there|such|finally|in contrast)\b"
    r"|(?:\S+ ){0,3}?(?:it|its|they|their|this|these|he|she|his|her)\b"
    r"(?<!call it)(?<!call this)(?<!call these)",
    re.I,
)
_MODALS = frozenset({"may", "might", "could", "would", "generally", "basically", "simply", "just", "really"})


def is_generic(text: str) -> bool:
    """Whether a heading or label could stand in notes on any subject."""
    return bool(_GENERIC.fullmatch(text.strip()))


def is_boilerplate(heading: str) -> bool:
    """Whether a heading stands over contents, credits or references."""
    return bool(_BOILERPLATE.fullmatch(heading))


def term(line: Line) -> tuple[str, str] | None:
    """The two parts of a `Term: definition` line."""
    found = _TERM.fullmatch(line.bare) if line.style in (Style.TEXT, Style.BOLD) else None
    if not found:
        return None
    name, meaning = found["term"].strip(), found["meaning"]
    is_marked = _is_marked(name, line)
    words = name.lower().split()
    if is_generic(name) or not any(map(str.isalpha, name)) or name.count("(") != name.count(")"):
        return None
    if not is_marked and (
        len(words) > 5
        or (len(name) < 2 and name.isascii())
        or words[0] in FUNCTION_WORDS
        or CLAUSE_WORDS.intersection(words)
        or words[0].partition("'")[0] in FUNCTION_WORDS
        or "," in name
    ):
        return None
    spoken = len(re.findall(r"[^\W\d_]{2,}", meaning)) + length(meaning) - len(meaning.split())
    needed = 1 if is_marked else 4 if " = " in line.bare[: found.start("meaning")] else 2
    if (
        spoken < needed
        or length(meaning) > _LONGEST_MEANING[is_marked]
        or (meaning.endswith(":") and not is_marked)
        or meaning.startswith("http")
        or ends_as_question(meaning)
    ):
        return None
    return name, meaning


def is_glossary_entry(line: Line) -> bool:
    """Whether a line defines a term that it sets in bold."""
    return bool(line.marked and (sides := term(line)) and _is_marked(sides[0], line))


def _is_marked(name: str, line: Line) -> bool:
    return any(phrase.strip(" :–—-") == name for phrase in line.marked)


def definitions(line: Line, words: frozenset[str] = frozenset()) -> list[Entry]:
    """A question for each sentence that defines or names something. `words` shows which capitals to drop."""
    if line.style is not Style.TEXT or term(line):
        return []
    asked = (
        (_question(sentence, words, line), sentence)
        for sentence in sentences(line.bare)
        if _is_statement(sentence)
    )
    return [Entry(front, sentence, place=line.place) for front, sentence in asked if front]


def is_worded(text: str) -> bool:
    """Whether text is words, and not a formula or code."""
    return sum(character.isalpha() or character in " ,-’'" for character in text) >= 0.85 * len(text)


def _is_statement(sentence: str) -> bool:
    """Whether a sentence is short, tells something and makes sense away from its neighbours."""
    is_told = is_worded(sentence) and not sentence.endswith(("?", ":", ","))
    return is_told and 5 <= length(sentence) <= _LONGEST_SENTENCE and not _LEANS_BACK.match(sentence)


def _question(sentence: str, words: frozenset[str], line: Line) -> str | None:
    if len(re.findall(_NAMING, sentence)) > 1:
        return None
    if (found := _NAMES.fullmatch(sentence)) and _is_name(found["name"]):
        return f"What is meant by “{_unquoted(found['name'])}”?"
    found = _DEFINES.fullmatch(sentence)
    if not found or not _is_name(found["name"]) or length(found["rest"]) < 4 or sentence[0].islower():
        return None
    if _REMARK.match(found["name"]) or _REMARK.match(found["rest"]) or _is_remark(found, line):
        return None
    first, space, rest = found["name"].partition(" ")
    is_common = first in ("A", "An", "The") or (first.istitle() and first.lower() in words)
    name = (first.lower() if is_common else first) + space + rest
    if found["refers"]:
        return (
            f"What does {name} stand for?" if found["refers"] == "stands for" else f"What is meant by {name}?"
        )
    return f"What {found['be'] or found['plural']} {name}?"


def _is_remark(found: re.Match[str], line: Line) -> bool:
    """Whether an "is" says something of a thing, or of a person in a story, without defining it."""
    if found["refers"] or " defined as " in found[0]:
        return False
    is_proper = found["name"].istitle() and re.search(rf"[a-z,] {re.escape(found['name'])}\b", line.bare)
    return bool(is_proper) or not _DIFFERENTIA.search(found["rest"].partition(",")[0])


def _is_name(name: str) -> bool:
    bare = re.sub(r"^(?:an?|the) | \(.*", "", _unquoted(name).lower())
    words = bare.split()
    return (
        len(bare) > 1
        and 0 < len(words) <= 4
        and not (FUNCTION_WORDS | _MODALS).intersection(word for word in words if word != "of")
        and not is_generic(bare)
        and not bare.isdigit()
    )


def _unquoted(name: str) -> str:
    return re.sub(r"[“”\"]", "", name)


def key_sentences(lines: Sequence[Line], *, covered: Sequence[Entry]) -> list[Entry]:
    """Sentences with a gap for a stressed term. Words that are only emphasised get none."""
    used = {entry.back for entry in covered}
    gapped = (
        _gapped(sentence, phrase, line)
        for line in lines
        if line.marked and line.style is Style.TEXT and not term(line)
        for sentence in sentences(line.bare)
        if _is_statement(sentence) and sentence not in used and _is_whole(sentence, line)
        for phrase in line.marked
    )
    made: dict[str, Entry] = {}
    for entry in filter(None, gapped):
        made.setdefault(entry.back.casefold(), entry)
    return list(made.values())[:_GAPS_A_SECTION]


def _is_whole(sentence: str, line: Line) -> bool:
    """Bullets and slides go without full stops; elsewhere, the lack of one marks a fragment."""
    is_terse = line.is_item or line.place.startswith("slide")
    return not sentence[0].islower() and (is_terse or sentence.rstrip('”")').endswith((".", "!", "。")))


def _gapped(sentence: str, phrase: str, line: Line) -> Entry | None:
    phrase = re.sub(r"^(?:an?|the) ", "", phrase.strip(" .,:;"), flags=re.I)
    if len(phrase) < 3 or not _is_name(phrase):
        return None
    parts = re.split(rf"(?<![\w-])({re.escape(phrase)})(?![\w-])", sentence, flags=re.I)
    if len(parts) != 3 or parts[1] != phrase:  # Absent, given away by its twin, or not the one stressed.
        return None
    before, answer, after = parts
    is_subject = re.fullmatch(r"(?:an? |the )?", before, re.I) and re.match(r",? [a-z]", after)
    is_named = re.search(rf"(?:{_NAMING} (?:an? )?| the )[“\"]?$", before)
    return Entry(before + GAP + after, answer, place=line.place) if is_subject or is_named else None
