"""A reply as short spoken turns."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.channels.speech.pronounce import pronounce
from bot.text.sentences import spans, unwrapped
from bot.text.speakable import is_speakable
from bot.turn.reply import Block, Kind, Message, Move, Reply, Verdict

PART_LENGTH = 360  # Characters: about 25 seconds.
_SLACK = 100  # A rest shorter than this is not worth asking for.
_LONGEST_QUESTION = 1500
_LONGEST_LINE = 4000
_CHOICES_NAMED = 3

SAY_MORE = "Say more for the rest."
ON_SCREEN = "The rest is on your screen."
NEEDS_SCREEN = "Part of this needs a screen."
QUESTION_NEEDS_SCREEN = "This question needs a screen. Say skip for another."

# The written help is mostly about typed commands.
HELP = (
    "Ask me about anything in your notes, or say: quiz me, or: teach me, and a topic. In a quiz, answer in "
    "your own words, or say: hint, repeat, skip, I don't know, or stop. If I mark you unfairly, say: "
    "I was right."
)

_LEADS = {Kind.HIT: "You got:", Kind.MISSED: "You missed:", Kind.CONTRADICTED: "Your notes say:"}
_ASKING = re.compile(r"\?$|\b[Ss]ay “[^.]*\.$")
_CLAUSE_END = re.compile(r"(?<=[,;:]) ")
_UNFINISHED = re.compile(r"[,;:]$|(?<=\w)$")
_CODE = re.compile(r"\b\d{4} ?\d{4}\b")


@dataclass(frozen=True)
class Script:
    """What there is to say. Every part ends with the cue, so that a learner always knows what is wanted."""

    parts: tuple[str, ...]
    cue: str = ""  # The words that hand over the turn: the open question, or what can be said next.

    def has_more(self, part: int) -> bool:
        """Whether anything follows a part."""
        return part + 1 < len(self.parts)

    def say(self, part: int = 0, rest: str = SAY_MORE) -> str:
        """One turn of speech; `rest` tells where any more is to be had."""
        return " ".join(filter(None, (self.parts[part], rest if self.has_more(part) else "", self.cue)))


def script(reply: Reply) -> Script:
    """Put a reply into words for the ear."""
    if reply.messages and any(block.kind is Kind.ASK for block in reply.messages[-1].blocks):
        return Script(_parts(_tell(reply.messages[:-1])), _question(reply.messages[-1], letters_of(reply)))
    text = _tell(reply.messages)
    if reply.messages and _ends_by_asking(reply.messages[-1]):
        *sentences, cue = _sentences(text) or [""]
        return Script(_parts(" ".join(sentences)), cue)
    if awaits_answer(reply):
        return Script(_parts(text), _which(letters_of(reply)) or "What is your answer?")
    labels = [pronounce(choice.label).rstrip(".?!") for choice in reply.choices[:_CHOICES_NAMED]]
    return Script(_parts(text), f"You can say: {_either(labels)}." if any(labels) else "")


def awaits_answer(reply: Reply) -> bool:
    """Whether a question is open, as it still is after a hint."""
    return any(choice.say == "/skip" for choice in reply.choices)


def letters_of(reply: Reply) -> list[str]:
    """The letters of an open multiple choice."""
    return [choice.label for choice in reply.choices if re.fullmatch("[A-Z]", choice.label)]


def spoken(reply: Reply, part: int = 0, rest: str = SAY_MORE) -> str:
    """One spoken turn of a reply."""
    return script(reply).say(part, rest)


def _ends_by_asking(message: Message) -> bool:
    """Whether the tutor's own last words tell the learner what to say, so that its buttons need no naming."""
    return any(block.kind is Kind.SAY and _ASKING.search(block.text) for block in message.blocks[-1:])


def _question(message: Message, letters: Sequence[str]) -> str:
    asked = [block for block in message.blocks if block.kind in (Kind.ASK, Kind.OPTION)]
    can_be_said = all(is_speakable(block.text) and not block.media for block in asked)
    if len(message.text) > _LONGEST_QUESTION or not can_be_said:
        return QUESTION_NEEDS_SCREEN
    return f"{_tell([message])} {_which(letters)}".strip()


def _which(letters: Sequence[str]) -> str:
    return f"Is it {_either(letters)}?" if letters else ""


def _tell(messages: Sequence[Message]) -> str:
    lines = [
        line for message in messages for line in ([HELP] if message.move is Move.HELP else _lines(message))
    ]
    # Where working is cut out in several places, once is enough to say so.
    return " ".join(
        line for index, line in enumerate(lines) if line != NEEDS_SCREEN or line not in lines[:index]
    )


def _lines(message: Message) -> Iterator[str]:
    previous = None
    for block in message.blocks:
        if block.kind is Kind.HIT and message.verdict is Verdict.CORRECT:
            continue  # They have just said it themselves.
        if block.kind in _LEADS and block.kind is not previous:
            yield _LEADS[block.kind]
        elif block.kind is Kind.OPTION:
            yield f"{block.label.upper()}:"
        elif block.kind is Kind.REWORDING:
            yield pronounce(f"{block.label}:")
        yield from filter(None, _words(block, message.move))
        previous = block.kind


def _words(block: Block, move: Move) -> Iterator[str]:
    if block.kind is Kind.CODE:
        yield NEEDS_SCREEN
        return
    text = _row_by_row(block.rows) if block.rows else unwrapped(block.text)
    if block.media:
        yield NEEDS_SCREEN
    if move is Move.LINK:
        text = _CODE.sub(lambda code: ", ".join(code[0].replace(" ", "")), text)
    for index, piece in enumerate(text.split("```")):
        for line in filter(str.strip, piece.splitlines()):
            is_code = index % 2 == 1
            if not is_code and len(line) <= _LONGEST_LINE and is_speakable(line):
                yield pronounce(line)
            elif any(map(str.isalnum, line)):
                yield NEEDS_SCREEN


def _row_by_row(rows: Sequence[Sequence[str]]) -> str:
    """A table, with each cell after the name of its column."""
    headers, *body = rows
    cells = (zip(["", *headers[1:]], row, strict=True) for row in body)
    return "\n".join(f"{name}: {cell}" if name else cell for row in cells for name, cell in row if cell)


def _either(names: Sequence[str]) -> str:
    *others, last = filter(None, names)
    return f"{', '.join(others)} or {last}" if others else last


def _parts(text: str) -> tuple[str, ...]:
    parts = [""]
    for piece in _pieces(text):
        # A part does not end before it has said something, as after a bare "Not quite."
        if len(parts[-1]) > _SLACK and len(parts[-1]) + len(piece) > PART_LENGTH:
            parts.append("")
        parts[-1] = f"{parts[-1]} {piece}".lstrip()
    if len(parts) > 1 and len(parts[-1]) < _SLACK:
        parts[-2:] = [" ".join(parts[-2:])]
    return (*(_UNFINISHED.sub(".", part) for part in parts[:-1]), parts[-1])


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def _pieces(text: str) -> Iterator[str]:
    """Sentences; or, of one that is too long for a part, its clauses or runs of words."""
    for sentence in _sentences(text):
        for clause in _CLAUSE_END.split(sentence) if len(sentence) > PART_LENGTH else [sentence]:
            yield from textwrap.wrap(clause, PART_LENGTH, break_on_hyphens=False)
