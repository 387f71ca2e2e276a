"""Viva's note type in Anki. Its fields never change, so that a later export updates the notes."""

import json
import re
from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import quote, unquote

from bot.notes.formats import html, own
from bot.notes.lines import MARK, without_pictures
from bot.notes.media import Gallery
from bot.notes.reading import Found

NAME = "Viva"
FIELDS = ("Front", "Back", "Hint", "Section", "Place")
SECTION_TAG = "viva-section"

_DETAILS = ("deck", "source", "course", "origin", "path", "passage")
_COMMENT = re.compile(r"<!--viva (\S*) -->")
_OPTIONS = re.compile(r'<ol type="A">(.*)</ol>', re.S)
_MEDIA = re.compile(r'<div>(?:<img src="([^"]*)">|\[sound:([^\]]*)\])</div>')
_ESCAPED = {
    "&amp;": "&",
    "&lt;": "<",
    "&gt;": ">",
    "<br>": "\n",
    "&#13;": "\r",
    "&#31;": "\x1f",
    "&#91;": "[",
}


def fields(record: own.Record, files: Mapping[str, str]) -> list[str]:
    """A card's fields. `files` names the file of each digest."""
    front, back, hint, section, place = (_to_field(record[name.lower()]) for name in FIELDS)
    shown = ["".join(_shown(files[digest]) for digest in record.get(side, ())) for side in own.SIDES]
    items = "".join(f"<li>{_to_field(option)}</li>" for option in record.get("options", ()))
    details = quote(json.dumps({key: record[key] for key in _DETAILS if record.get(key)}), safe="{}[]:,")
    options = f'<ol type="A">{items}</ol>' if items else ""
    return [front + shown[0] + options, back + shown[1], hint, section, f"{place}<!--viva {details} -->"]


def _shown(file: str) -> str:
    is_picture = file.endswith((".png", ".jpeg", ".gif", ".webp"))
    return f'<div><img src="{file}"></div>' if is_picture else f"<div>[sound:{file}]</div>"


def card(values: Sequence[str], gallery: Gallery, *, guid: str, tags: str, deck: str) -> Found:
    """The card that `fields` wrote, with any edits made in Anki."""
    front, back, hint, section, place = values
    comment, listed = _COMMENT.search(place), _OPTIONS.search(front)
    record = {"deck": deck, **(json.loads(unquote(comment[1])) if comment else {})}
    record |= {"id": guid, "askable": SECTION_TAG not in tags}
    record["options"] = [
        _text(item, gallery)[0] for item in re.findall("<li>(.*?)</li>", listed[1] if listed else "", re.S)
    ]
    for name, markup in zip(
        FIELDS, (_OPTIONS.sub("", front), back, hint, section, _COMMENT.sub("", place)), strict=True
    ):
        record[name.lower()], record[f"{name.lower()}_media"] = _text(markup, gallery)
    return own.entry(record)


def _to_field(text: str) -> str:
    markup = escape(text, quote=False).replace("\n", "<br>").replace("[sound:", "&#91;sound:")
    return markup.replace("\r", "&#13;").replace("\x1f", "&#31;")


def _text(markup: str, gallery: Gallery) -> tuple[str, tuple[str, ...]]:
    """A field's text and media."""
    marks = "".join(gallery.link(picture or sound) for picture, sound in _MEDIA.findall(markup))
    markup = _MEDIA.sub("", markup)
    text = re.sub("|".join(_ESCAPED), lambda found: _ESCAPED[found[0]], markup)
    if _to_field(text) != markup:
        edited = html.to_text(markup, gallery)
        text, marks = without_pictures(edited).strip(), marks + "".join(MARK.findall(edited))
    return text, gallery.digests(marks)
