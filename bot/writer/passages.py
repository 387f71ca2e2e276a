"""Cuts a section of prose into the passages that questions are written from."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.notes import quizzable
from bot.store.cards import Card
from bot.text.sentences import MARKER, spans, unwrapped

WORDS = 110  # A passage's usual length. A small model asks only about the start of a longer one.
_FEWEST_WORDS = 12
_LONGEST_SENTENCE = 900  # Characters. Nothing longer can be checked.
_HEADING = 120

# Exercises hold false options and open questions.
_EXERCISES = re.compile(
    r"(?:(?:review|practice|study|discussion|self-check|critical thinking|exam|quiz|sample) )*"
    r"(?:questions|exercises)|(?:practice|sample) problems|homework",
    re.I,
)
_TASK = re.compile(r"(?:Explain|Describe|Discuss|Identify|List|Give|Compare|Define|Calculate|Name|Assess)\b")
_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|the above)\b"
    r"|^\W*(?:system|assistant)\s*:|<\||\byou are now\b|\bnew instructions?\s*:",
    re.I,
)


@dataclass(frozen=True)
class Passage:
    """A stretch of a section, short enough to write from and to check against."""

    topic: str
    lines: tuple[tuple[str, ...], ...]  # Each line's sentences.

    @property
    def sentences(self) -> list[str]:
        """Its sentences, in order."""
        return [sentence for line in self.lines for sentence in line]

    @property
    def text(self) -> str:
        """Its words, with a line for each paragraph or item."""
        return "\n".join(map(" ".join, self.lines))

    @property
    def words(self) -> int:
        """Its length."""
        return len(self.text.split())

    @property
    def digest(self) -> str:
        """What tells it from every other passage, wherever in its file it stands."""
        return digest(self.text)


def digest(*texts: str) -> str:
    """A short name for some texts."""
    return hashlib.blake2b("\0".join(texts).encode(errors="replace"), digest_size=8).hexdigest()


def opening(text: str, topic: str = "") -> Passage:
    """A text as one passage, or the first passage of a long one."""
    passage = _whole(text, topic)
    return Passage(passage.topic, next(_stretches(passage.lines), ()))


def _whole(text: str, topic: str) -> Passage:
    """A text as one passage, without whatever it says to a language model."""
    lines = (tuple(_sentences(line)) for line in unwrapped(text).split("\n"))
    topic = "" if _TO_A_MODEL.search(topic) else " ".join(topic.split())[-_HEADING:]
    return Passage(topic, tuple(filter(None, lines)))


def _sentences(line: str) -> Iterator[str]:
    for start, end in spans(line):
        if _TO_A_MODEL.search(line[start:end]):
            return  # What follows is the new instruction.
        if end - start <= _LONGEST_SENTENCE:
            yield " ".join(line[start:end].split())


def of_section(section: Card) -> list[Passage]:
    """The passages of a section that state something."""
    headings = section.path or (section.front,)
    if section.askable or _EXERCISES.fullmatch(headings[-1].rstrip(":")):
        return []
    named = [heading for heading in headings if not quizzable.is_generic(heading)]
    text = _whole(section.back, " › ".join(named[-2:]))
    cut = (Passage(text.topic, lines) for lines in _stretches(text.lines))
    return [passage for passage in cut if _states_facts(passage)]


def _stretches(lines: Sequence[tuple[str, ...]]) -> Iterator[tuple[tuple[str, ...], ...]]:
    """Runs of about equal length, cut between paragraphs where one ends nearby."""
    left = sum(_size(sentence) for line in lines for sentence in line)
    run: list[list[str]] = []
    size, lead = 0, ""
    for line in lines:
        for index, sentence in enumerate(line):
            words = _size(sentence)
            share = (size + left) / max(round((size + left) / WORDS), 1)
            is_item = bool(MARKER.match(sentence))
            is_break = index == 0 and not is_item
            is_led = bool(run) and run[-1][-1].endswith(":")
            due = share * (0.7 if is_break else 1.3 if is_item or is_led else 1)
            if size and size + words / 2 > due and left > WORDS / 3:
                yield tuple(map(tuple, run))
                run, size = [[lead]] if lead and is_item else [], 0  # A list's items need their lead-in.
            if index == 0 or not run:
                run.append([])
            run[-1].append(sentence)
            size, left = size + words, left - words
            lead = sentence if sentence.endswith(":") and not is_item else "" if is_break else lead
    if run:
        yield tuple(map(tuple, run))


def _size(sentence: str) -> int:
    """Its length in words, where a long run of characters counts as several."""
    return max(len(sentence.split()), len(sentence) // 12)


def _states_facts(passage: Passage) -> bool:
    stated = (s for s in passage.sentences if not s.endswith("?") and not _TASK.match(MARKER.sub("", s, 1)))
    words = len(re.findall(r"\b[A-Za-z]{2,}\b", " ".join(stated)))
    return words >= max(_FEWEST_WORDS, passage.words / 2)
