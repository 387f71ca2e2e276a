"""Cuts a back into its statements."""

import re
from dataclasses import dataclass

from bot.study.grading.legibility import is_foreign, without_pictures
from bot.study.grading.tokens import stems
from bot.text.language import is_stop, lemma

MAX_BACK = 6000  # Characters read of a back. What a question asks for comes long before that.

_BULLET = re.compile(r"^\s*(?:(?:[-*•◦▪‣·–]|#+)\s+|[•◦▪‣]|\(?(?:\d{1,2}|[a-h])[.)]\s+){1,3}")
_EXAMPLE = re.compile(r"(?:for )?(?:examples?|instance|e\.g\.|eg)(?!\w)", re.I)
_TO_SELF = re.compile(
    r"^(?:n\.?b\b|see\b|todo\b|(?-i:NOT)\b|do ?n[o']?t (?:mix|confuse|say|forget|need)\b)"
    r"|\b(?:(?:other|next|previous) card|(?:p\.?|page|slide|lecture) ?\d+$|past paper"
    r"|lost (?:an?|\d) marks?$)",
    re.I,
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Za-z]\.)(?<!\bvs\.)(?<!\besp\.)(?<!\b[DM]r\.)(?<!\bSt\.)\s+(?=[A-Z\"“(])|(?<=[。！？])"
)
_CAPITAL = re.compile(r"(?<=[\w)\"%])(?<! \d) +(?=[A-Z][a-z]+\b|A [a-z])")
_CONTRAST = re.compile(r";\s+|,\s+while\s+|,?\s+whereas\s+")
_LABEL = re.compile(r"[\w -]{2,40}(?::| [-–=]) \S")
_LEADS_ON = frozenset(
    """a an the of in on by to for from with and or as like at than is are was called using use uses between
    that while but into named""".split()  # noqa: SIM905
)
_ITEM = re.compile(r",\s+(?:and\s+|or\s+)?(?![^(]*\))")


@dataclass(frozen=True)
class Segment:
    """A statement of a back, in its own words."""

    text: str
    listed: bool = False  # It opens a bullet or a line among lines, or has a label.
    aside: bool = False  # An example or a heading, which no plain question asks for.


def segments(back: str, front: str = "") -> list[Segment]:
    """A back's statements. Of a back in several languages, the English ones."""
    found: list[Segment] = []
    known = set(re.findall(r"\b[a-z]+\b", back[:MAX_BACK] + " " + front.lower()))
    flattened = "\n" not in back.strip()
    for paragraph in re.split(r"\n\s*\n", without_pictures(back[:MAX_BACK])):
        lines = _lines(paragraph)
        example = paragraph.lstrip().startswith("Example:")
        for line in lines:
            listed = bool(_BULLET.match(line)) or (len(lines) > 1 and not line.endswith(":"))
            for place, text in enumerate(_statements(_BULLET.sub("", line), known if flattened else None)):
                heading = text.endswith(("?", ":"))
                entry = (listed and not place) or bool(_LABEL.match(text))
                found.append(Segment(text, entry, example or heading or _is_aside(text)))
    foreign = [is_foreign(segment.text) for segment in found]
    english = [segment for segment, other in zip(found, foreign, strict=True) if not other]
    return english if sum(len(stems(segment.text)) for segment in english) >= 3 else found


def _is_aside(text: str) -> bool:
    """Whether a statement is an example, or the writer's word to themselves."""
    return bool(
        _EXAMPLE.match(text) or _TO_SELF.search(re.sub(r"\([^()]*\)", "", text)) or text[0] + text[-1] == "()"
    )


def _lines(paragraph: str) -> list[str]:
    """A paragraph's lines, with those that a page's edge broke put together again."""
    lines: list[str] = []
    for line in filter(None, map(str.strip, paragraph.splitlines())):
        last = lines[-1] if lines else ""
        unfinished = last.endswith(",") or (len(last) > 50 and last.split()[-1] in _LEADS_ON)
        if unfinished and not _BULLET.match(line):
            lines[-1] += " " + line
        else:
            lines.append(line)
    return lines


def _statements(line: str, known: set[str] | None) -> list[str]:
    pieces = _SENTENCE_END.split(line)
    if known is not None:
        pieces = [piece for sentence in pieces for piece in _run_ons(sentence, known)]
    return [piece.strip() for piece in pieces if any(character.isalnum() for character in piece)]


def _run_ons(sentence: str, known: set[str]) -> list[str]:
    """Split a back that lost its line breaks: before a capital that is no name's."""
    pieces, start = [], 0
    for gap in _CAPITAL.finditer(sentence):
        before, after = sentence[start : gap.start()].split(), sentence[gap.end() :].split()
        if len(before) < 3 or len(after) < 3:
            continue
        last, word = before[-1], after[0].rstrip(":,").lower()
        common = word in known or lemma(word) != word or lemma(word + "s") == word or after[0].endswith(":")
        named = last.istitle() or after[1].istitle() or after[1] == "and" or last in _LEADS_ON
        long = len(before) >= 7 and len(after) >= 7
        if last[-1] in ')"' or (is_stop(word) and not last.istitle()) or (not named and (common or long)):
            pieces.append(sentence[start : gap.start()])
            start = gap.end()
    return [*pieces, sentence[start:]]


def contrasts(text: str) -> list[str]:
    """The halves of a statement that sets one thing against another."""
    halves = _CONTRAST.split(text)
    return (
        halves
        if all(len(half.split()) >= 3 and half.count("(") == half.count(")") for half in halves)
        else [text]
    )


def items(text: str) -> list[str]:
    """The entries of a list that is written as a sentence; the first keeps the sentence's opening."""
    *entries, last = _ITEM.split(text)
    joint = "and" if " and " in last else "or"
    if entries and not re.search(r",\s+(?:and|or)\s", text):
        return [*entries, *re.split(rf"\s+{joint}\s+(?![^(]*\))", last, maxsplit=1)]
    return [*entries, last]
