"""Anki's cloze deletions, `{{c1::answer::hint}}`: one card for each number."""

import re
from dataclasses import dataclass, field

from bot.notes.reading import Found, Omission, Reason
from bot.notes.wording import card
from bot.turn.reply import GAP

_OPENS = re.compile(r"\{\{c\d")
_TOKEN = re.compile(r"(\{\{c\d{1,4}(?:,\d{1,4})*::|::|[{}])")
_DEEPEST = 10
_MOST = 500


@dataclass
class _Deletion:
    numbers: frozenset[int]
    parts: list["str | _Deletion"] = field(default_factory=list)
    hint: str | None = None
    braces: int = 0  # Open ones in the answer, such as those of \frac{a}{b}.

    def add(self, text: str) -> None:
        if self.hint is None:
            self.parts.append(text)
        else:
            self.hint += text

    def shown(self, hidden: int | None = None) -> str:
        if hidden in self.numbers:
            return GAP
        return "".join(part if isinstance(part, str) else part.shown(hidden) for part in self.parts)


def by_number(text: str, **details: str) -> dict[int, Found]:
    """The card of each deletion number: the text with gaps, and what fills them."""
    if not _OPENS.search(text):
        return {}
    if "::image-occlusion:" in text:
        return {1: Omission("Image occlusion", Reason.PICTURE)}
    root, deletions = _parse(text)
    found = {}
    for number in sorted({number for deletion in deletions for number in deletion.numbers})[:_MOST]:
        own = [deletion for deletion in deletions if number in deletion.numbers]
        hint = "; ".join(deletion.hint.strip() for deletion in own if deletion.hint)
        answer = ", ".join(dict.fromkeys(deletion.shown().strip() for deletion in own))
        foreign_id = details.get("foreign_id") and f"{details['foreign_id']}/{number - 1}"
        found[number] = card(
            root.shown(number), answer, **{**details, "hint": hint, "foreign_id": foreign_id or ""}
        )
    return found


def cards(text: str, **details: str) -> list[Found]:
    """The cards of a text's deletions, if it has any."""
    return list(by_number(text, **details).values())


def _parse(text: str) -> tuple[_Deletion, list[_Deletion]]:
    stack, deletions = [_Deletion(frozenset())], []
    tokens = [token for token in _TOKEN.split(text) if token]
    position = 0
    while position < len(tokens):
        token, current = tokens[position], stack[-1]
        inside = len(stack) > 1
        if token.startswith("{{c") and len(stack) <= _DEEPEST:
            deletion = _Deletion(frozenset(map(int, token[3:-2].split(","))))
            current.parts.append(deletion)
            stack.append(deletion)
        elif inside and token == "::" and current.hint is None and not current.braces:
            current.hint = ""
        elif inside and not current.braces and tokens[position : position + 2] == ["}", "}"]:
            deletions.append(stack.pop())
            position += 1
        else:
            current.braces = max(0, current.braces + (token == "{") - (token == "}"))
            current.add(token)
        position += 1
    return stack[0], [*deletions, *stack[1:]]
