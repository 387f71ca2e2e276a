"""Cloze deletions, `{{c1::answer::hint}}`: one card for each number."""

import re
from dataclasses import dataclass, field
from itertools import count

from bot.notes.reading import Found
from bot.notes.sides import card
from bot.turn.reply import GAP

_OPENS = re.compile(r"\{\{c\d{1,4}(?:,\d{1,4})*::")
_TOKEN = re.compile(rf"({_OPENS.pattern}|::|[{{}}])")
# Logseq's, Mochi's and RemNote's, but not a template's {{ name }} or one of Logseq's other macros.
_UNNUMBERED = re.compile(
    r"\{\{(?:cloze |(\d{1,3})::|(?![\s\[#/]|c\d[\d,]*::|(?:embed|query|video|youtube|renderer|cards)\b))"
    r"([^{}]{1,300})\}\}(?:\{\(\{([^{}]{1,300})\}\)\})?"
)
_DEEPEST = 10
_MOST = 500


@dataclass
class Deletion:
    """A gap, or a whole text with its gaps."""

    numbers: frozenset[int]
    parts: list["str | Deletion"] = field(default_factory=list)
    hint: str | None = None
    braces: int = 0  # Open ones in the answer, such as those of \frac{a}{b}.

    def add(self, text: str) -> None:
        """Extend the answer, or the hint once that has begun."""
        if self.hint is None:
            self.parts.append(text)
        else:
            self.hint += text

    def shown(self, hidden: int | None = None) -> str:
        """Its text, with a gap for each deletion of one number."""
        if hidden in self.numbers:
            return GAP
        return "".join(part if isinstance(part, str) else part.shown(hidden) for part in self.parts)

    def within(self) -> list["Deletion"]:
        """The deletions inside it, in order."""
        return [each for part in self.parts if isinstance(part, Deletion) for each in (part, *part.within())]


def has_gaps(text: str) -> bool:
    """Whether a text opens a deletion."""
    return bool(_OPENS.search(text))


def numbered(text: str) -> str:
    """A text with the gaps of other apps written as Anki writes them."""
    numbers = count(1000 if has_gaps(text) or re.search(r"\{\{\d+::", text) else 1)
    return _UNNUMBERED.sub(
        lambda gap: f"{{{{c{gap[1] or next(numbers)}::{gap[2]}{f'::{gap[3]}' if gap[3] else ''}}}}}", text
    )


def cards(text: str, **details: str) -> list[Found]:
    """The card of each deletion number: the text with gaps, and what fills them."""
    if not has_gaps(text):
        return []
    root = parse(text)
    deletions, found = root.within(), []
    for number in sorted({number for deletion in deletions for number in deletion.numbers})[:_MOST]:
        own = [deletion for deletion in deletions if number in deletion.numbers]
        hint = "; ".join(deletion.hint.strip() for deletion in own if deletion.hint)
        answer = ", ".join(dict.fromkeys(deletion.shown().strip() for deletion in own))
        foreign_id = details.get("foreign_id") and f"{details['foreign_id']}/{number - 1}"
        found.append(
            card(root.shown(number), answer, **{**details, "hint": hint, "foreign_id": foreign_id or ""})
        )
    return found


def parse(text: str) -> Deletion:
    """A text's deletions. Braces in an answer are paired if they can be; if not, `}}` closes, as in Anki."""
    tokens = [token for token in _TOKEN.split(text) if token]
    stack = _parsed(tokens, paired=True)
    if len(stack) > 1:
        stack = _parsed(tokens, paired=False)
    while len(stack) > 1:  # One that is never closed is only text.
        unclosed = stack.pop()
        opening = "{{c" + ",".join(map(str, sorted(unclosed.numbers))) + "::"
        stack[-1].parts[-1:] = [
            opening,
            *unclosed.parts,
            "" if unclosed.hint is None else f"::{unclosed.hint}",
        ]
    return stack[0]


def _parsed(tokens: list[str], *, paired: bool) -> list[Deletion]:
    stack, position = [Deletion(frozenset())], 0
    while position < len(tokens):
        token, current = tokens[position], stack[-1]
        is_free = len(stack) > 1 and not current.braces
        if token.startswith("{{c") and len(stack) <= _DEEPEST and current.hint is None:
            deletion = Deletion(frozenset(map(int, token[3:-2].split(","))))
            current.parts.append(deletion)
            stack.append(deletion)
        elif is_free and token == "::" and current.hint is None:
            current.hint = ""
        elif is_free and tokens[position : position + 2] == ["}", "}"]:
            stack.pop()
            position += 1
        else:
            current.braces = paired * max(0, current.braces + (token == "{") - (token == "}"))
            current.add(token)
        position += 1
    return stack
