"""The text of one Markdown paragraph, with what Obsidian, Logseq, kramdown and Pandoc add to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.notes import lines as form
from bot.notes import verbatim
from bot.notes.formats import html, plain
from bot.notes.lines import Line, Run
from bot.notes.media import Gallery

_SYNTAX = re.compile(r"[\\`*_\[<&$=~^{(\n]")
_LITERAL = re.compile(r"__[a-z]+__|\\\[[^\n]{0,999}?[\\^_=][^\n]{0,999}?\\\]|\$\$[^$]{1,2000}\$\$")
_MATHML = re.compile(r"<math\b.{0,20000}?</math>", re.S)
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
_HIGHLIGHT = re.compile(r"(==|\^\^)(?!\s)([^=^\n]{1,200})(?<!\s)\1")
_PANDOC_SCRIPT = re.compile(r"(?<=[^\s~^])(?:\^([\w+−-]{1,12})\^(?![\w^])|~([\w+−-]{1,12})~(?!~))")
_UNSEEN = re.compile(
    r"\{:[^{}\n]{0,999}\}| ?\{(?:#[\w:-]+|:?(?:height|width)[ =][^{}\n]{0,60})\}"  # Attributes.
    r"|(?:^| )\^[A-Za-z\d][A-Za-z\d-]{3,}$(?<!\^\d{4})|^\^$"  # Block ids; kramdown's end of a block.
    r"|\[\^[\w-]{1,20}\]:?| ?\(\[\\\[link\\\]\]\(#[\w-]*\)[^()\n]{0,9}\)|\[\\\[link\\\]\]\(#[\w-]*\)"
    r"|\(\([\da-f-]{36}\)\)",  # Logseq's.
    re.M,
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)")
_NAMES_A_TAG = re.compile(r"(?:\b(?:the|an?|does|is|use|using|with|and|or) |^\w{0,6}:\s*|^)$", re.I)
_STYLES: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "mark")},
    **{tag: {"tinted": True} for tag in ("u", "ins", "font")},
    "sup": {"script": "^"},
    "sub": {"script": "_"},
}
_STRUCK = ("s", "del", "strike")


def extend(parser: MarkdownIt) -> None:
    """Teach a parser the syntax that must be seen before its own."""
    parser.inline.ruler.before("escape", "extensions", _extension)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # No address is ever followed.


def _extension(state: StateInline, silent: bool) -> bool:
    """Formulae and names such as __init__ stay as typed. Wiki links and highlights become tokens."""
    source, start = state.src, state.pos
    for kind, pattern in (
        ("text", _LITERAL),
        ("text", verbatim.MATHS),
        ("mathml", _MATHML),
        ("wiki", _WIKI_LINK),
    ):
        if (found := pattern.match(source, start, state.posMax)) and not (
            pattern is verbatim.MATHS and found[0].startswith("\\[")
        ):
            if not silent:
                state.push(kind, "", 0).content = " ".join(found[0].split("\n"))
            state.pos = found.end()
            return True
    return False


def lines(text: str, parser: MarkdownIt, env: dict[str, Any], gallery: Gallery) -> list[Line]:
    """A paragraph's lines without their markup."""
    text = _unwrapped(text)
    if not _SYNTAX.search(text):
        return [Line(text)] if text else []
    text = _UNSEEN.sub("", verbatim.shielded(text) if "{:" in text and "`" in text else text)
    highlights: tuple[str, ...] = ()
    if "==" in text or "^" in text or "~" in text:
        text = _HIGHLIGHT.sub(r"<mark>\2</mark>", verbatim.shielded(text))
        if "$" not in text and "`" not in text:
            text = _PANDOC_SCRIPT.sub(lambda m: f"<sup>{m[1]}</sup>" if m[1] else f"<sub>{m[2]}</sub>", text)
    children = parser.inline.parse(text, parser, env, [])
    if "<mark>" in text:
        highlights = tuple(_highlights(children))
    found = form.from_runs(_runs(children, gallery))
    return (
        [replace(line, highlights=tuple(h for h in highlights if h in line.text)) for line in found]
        if highlights
        else found
    )


def _unwrapped(text: str) -> str:
    """A paragraph without the line ends that only kept it narrow. Those that a student meant are kept."""
    rows = text.split("\n")
    width = max(map(len, rows))
    return rows[0] + "".join(
        (" " if plain.was_wrapped(above, row, width) else "\n") + row for above, row in pairwise(rows)
    )


def _highlights(children: Sequence[Token]) -> Iterator[str]:
    parts: list[str] = []
    for child in children:
        if child.content == "</mark>":
            yield "".join(parts)
        parts = [] if child.type == "html_inline" else parts
        parts.append(child.content if child.type in ("text", "code_inline") else "")


def _runs(children: Sequence[Token], gallery: Gallery) -> Iterator[Run]:
    tags = (_TAG.match(child.content) for child in children if child.type == "html_inline")
    closing = Counter(tag[2].lower() for tag in tags if tag and tag[1])
    opened: list[str] = []
    literal: list[bool] = []
    for index, child in enumerate(children):
        before = children[index - 1].content if index else ""
        text, tag = child.content, _TAG.match(child.content) if child.type == "html_inline" else None
        name, change = (tag[2].lower(), -1 if tag[1] else 1) if tag else (child.tag, child.nesting)
        if child.type.startswith(("em_", "strong_")):
            if change > 0:  # The stars of a*b + c*d multiply.
                literal.append(before[-1:].isascii() and before[-1:].isalnum())
            if literal[-1] if change > 0 else literal.pop():
                text, change = child.markup, 0
        elif tag and (void := _void(name, children, index, gallery)) is not None:
            text, change = void, 0
        elif (
            tag
            and name in html.KNOWN
            and not (change > 0 and _is_named(children, index))
            and (closing[name] if change > 0 else name in opened or name == "p")
        ):
            closing[name] -= change > 0
            text = ""
        elif not child.nesting:
            text, change = _leaf(child, gallery), 0
        if change > 0:
            opened = [*opened[-20:], name]
        elif change < 0 and name in opened:
            opened.remove(name)
        if text and not any(name in _STRUCK for name in opened):
            text = text.lstrip(" ") if index and children[index - 1].type == "s_close" else text
            yield Run(text, **{key: value for name in opened for key, value in _STYLES.get(name, {}).items()})


def _is_named(children: Sequence[Token], index: int) -> bool:
    """Whether a tag stands in its sentence as a word does, and so wraps nothing."""
    before, after = (children[i].content if 0 <= i < len(children) else "" for i in (index - 1, index + 1))
    return (
        before.endswith(" ")
        and after.startswith(("?", ", ", " tag", " element", " and ", " or "))
        and " " not in children[index].content
    )


def _void(name: str, children: Sequence[Token], index: int, gallery: Gallery) -> str | None:
    """What a tag that is never closed stands for; None if the line is about the tag."""
    markup = children[index].content
    if name in ("img", "audio", "source") and "src=" in markup:
        return html.to_text(markup.replace("<source", "<audio"), gallery)
    if name == "a" and re.search(r"(?:name|id)=.*/>", markup):
        return ""
    if name != "br":
        return None
    before, after = (children[i].content if 0 <= i < len(children) else "" for i in (index - 1, index + 1))
    is_named = _NAMES_A_TAG.search(before[-40:]) and before.endswith(" ") and not after[:1].isalnum()
    return (
        None
        if is_named or len(children) == 1 or (before.endswith(" ") and after.startswith((" tag", " element")))
        else "\n"
    )


def _leaf(token: Token, gallery: Gallery) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return verbatim.code(token.content)
        case "image":
            return gallery.link(verbatim.restored(str(token.attrs["src"])))
        case "mathml":
            return html.to_text(token.content, gallery)
        case "wiki" if token.content == "[[card]]":
            return "#card"
        case "wiki" if link := _WIKI_LINK.fullmatch(token.content):
            return (
                gallery.link(link[2].partition("#")[0]) if link[1] and "." in link[2] else link[3] or link[2]
            )
    return "" if token.content.startswith("<!--") and token.type == "html_inline" else token.content
