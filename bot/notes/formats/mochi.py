"""Mochi's own export: a zip of attachments and `data.json`, in Transit's JSON encoding."""

import json
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from bot.notes import choices, cloze
from bot.notes.formats import markdown
from bot.notes.lines import join
from bot.notes.media import Gallery
from bot.notes.reading import Found, UnreadableError
from bot.notes.sides import card


def read(package: ZipFile, gallery: Gallery) -> Iterator[Found]:
    """The cards that are not in the bin, each in the section of its deck."""
    data = _decoded(json.loads(package.read("data.json")))
    if not isinstance(data, dict) or not ("decks" in data or "cards" in data):
        raise UnreadableError(
            "it is a zip archive that Viva cannot read. From Mochi, export Markdown instead."
        )
    files = {name.rpartition("/")[2]: name for name in package.namelist()}
    gallery.source = lambda link: (
        package.read(files[name]) if (name := link.rpartition("/")[2]) in files else None
    )
    templates = {template.get("id"): template for template in data.get("templates", [])}
    for deck in [*data.get("decks", []), {"cards": data.get("cards", [])}]:
        for each in [] if deck.get("trashed?") else deck.get("cards", []):
            if not each.get("trashed?"):
                content = _content(each, templates.get(each.get("template-id")))
                yield from _cards(
                    content, gallery, section=deck.get("name", ""), foreign_id=each.get("id", "")
                )


def _decoded(value: Any) -> Any:
    """Transit marks a keyword with ~: and wraps a list as {"~#list": [...]}."""
    if isinstance(value, dict):
        if len(value) == 1 and next(iter(value)).startswith("~#"):
            return _decoded(next(iter(value.values())))
        return {_decoded(key): _decoded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_decoded(inner) for inner in value]
    return re.sub(r"^~(?::|(?=[~^`]))", "", value) if isinstance(value, str) else value


def _content(each: dict[str, Any], template: dict[str, Any] | None) -> str:
    if template is None:
        return str(each.get("content", ""))
    given = each.get("fields", {})
    values = {
        field.get("name"): given.get(key, {}).get("value")
        for key, field in template.get("fields", {}).items()
    }
    return re.sub(
        r"<<\s*([^<>]*?)\s*>>", lambda name: str(values.get(name[1]) or ""), template.get("content", "")
    )


def _cards(content: str, gallery: Gallery, **details: str) -> list[Found]:
    front, *rest = (join(markdown.lines(side, gallery)) for side in re.split(r"(?m)^-{3,}[ \t]*$", content))
    if gapped := cloze.cards(cloze.numbered(front), **details):
        return [*gapped[:-1], *choices.explained(gapped[-1], "\n".join(rest))]
    return choices.explained(card(front, "".join(rest[:1]), **details), "\n".join(rest[1:]))
