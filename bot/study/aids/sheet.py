"""Cheat sheets, and their Markdown."""

import re

from bot.turn.reply import Document

# Maths is left as it is, for the editors that set it. Anything else that could be markup is escaped.
_MARKUP = re.compile(r"(\$\$?[^$<\n]+\$\$?)|([\\`*_\[\]<>#|~&])")


def markdown(sheet: Document) -> str:
    """A sheet as a Markdown file."""
    parts = [f"# {_text(sheet.title)}"]
    for heading, lines in sheet.parts:
        parts += [f"## {_text(heading)}"] * (heading != sheet.title)
        parts.append("\n".join("- " + "\n  ".join(map(_text, line.split("\n"))) for line in lines))
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[2]}", text)
