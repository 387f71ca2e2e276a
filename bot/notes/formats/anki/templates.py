"""Anki's template language: {{Field}}, filters and conditions."""

import re
from collections.abc import Iterator, Mapping
from html import escape, unescape
from typing import NamedTuple

_TAG = re.compile(r"\{\{\s*([#^/]?)\s*([^{}]*?)\s*\}\}")
_BLANK = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*", re.I)
_READING = re.compile(r" ?([^ >\[\]]{1,60})\[(?!sound:)([^\[\]]{1,60})\]")
_LATEX = re.compile(r"\[latex\](.{0,20000}?)\[/latex\]", re.I | re.S)
_MATHS = {"[$]": r"\(", "[/$]": r"\)", "[$$]": r"\[", "[/$$]": r"\]"}


class Reference(NamedTuple):
    """A place in a template where a field goes."""

    field: str
    filters: tuple[str, ...]  # In the order that they apply.

    @property
    def is_shown(self) -> bool:
        """Not so if the field is to be typed, spoken or asked for."""
        return not any(name.startswith(("type", "hint", "tts", "cloze-only")) for name in self.filters)


def is_blank(value: str) -> bool:
    """Whether Anki takes a field for empty."""
    return bool(_BLANK.fullmatch(value))


def parts(template: str, note: Mapping[str, str]) -> Iterator[str | Reference]:
    """The markup and the fields that a template gives for a note, its conditions decided."""
    opening, *rest = _TAG.split(template)
    yield opening
    holds = [True]
    for mark, tag, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if mark == "/":
            holds = holds[:-1] or holds
        elif mark:
            holds.append(holds[-1] and is_blank(note.get(tag, "")) == (mark == "^"))
        elif holds[-1]:
            *filters, field = tag.split(":")
            yield Reference(field, tuple(reversed(filters)))
        if holds[-1]:
            yield following


def filtered(value: str, name: str) -> str:
    """A field's markup after one of the filters that change its text."""
    match name:
        case "text":
            return re.sub(r"<[^<>]*>", "", value)
        case "kanji" | "kana" | "furigana":
            written = {"kanji": r"\1", "kana": r"\2", "furigana": r"\1(\2)"}[name]
            return _READING.sub(written, value.replace("&nbsp;", " "))
    return value


def without_latex(markup: str) -> str:
    """A side with its [latex] as plain text, and its maths between the delimiters that MathJax knows."""
    if "[" not in markup:
        return markup

    def plain(found: re.Match[str]) -> str:
        from bot.notes.formats import latex

        source = unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br ?/?>|<div>", "\n", found[1])))
        return escape(latex.to_text(source), quote=False).replace("\n", "<br>")

    return re.sub(r"\[/?\$\$?\]", lambda found: _MATHS[found[0]], _LATEX.sub(plain, markup))
