"""Markdown, as plain files, Obsidian, Logseq and Notion have it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token

from bot.notes import limits, verbatim
from bot.notes import lines as form
from bot.notes.formats import html, markdown_inline, plain
from bot.notes.lines import MARK, Line, Style
from bot.notes.media import Gallery
from bot.notes.reading import Reason, UnreadableError

_FRONT_MATTER = re.compile(r"\A\s*---\n([\w -]+:(?!:).*\n(?:(?:[\w -]+:|[\s#-]).*\n){0,200}?)---(?:\n|\Z)")
_REFERENCE = re.compile(r"^\[[^\]^\n]{1,200}\]: +\S+.*$", re.M)
_FENCE = re.compile(r"[\s>-]*(```|~~~)[^`]*$")
_STARTS_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d{1,9}[.)]) ")
_WRAPPERS = "details|summary|aside|div|section|center|figure|figcaption|blockquote|p"
_WRAPPER = re.compile(rf"(</?(?:{_WRAPPERS})(?:\s[^<>]*)?>)", re.I)
_SOLUTION = re.compile(r"""(?:data-type|class)=["']?(?:solution|answer)\b""")
_CALLOUT = re.compile(r"\[!(\w+)\]([+-]?) *(.*)")
_TAGS_ONLY = re.compile(r"(?:#[^\W\d][\w/-]*\s*)+")
_CHUNK = 20_000  # Characters that are parsed at once, since tokens take hundreds of times their room.


def lines(text: str, gallery: Gallery) -> list[Line]:
    """A document's lines without their markup."""
    reader = _Reader(gallery, set(re.findall(r"</(\w+)>", text.lower())))
    title = ""
    if matter := _FRONT_MATTER.match(text):
        text, title = text[matter.end() :], _title(matter[1])
        reader.lines.append(Line(matter[1].strip(), omitted=Reason.PROPERTIES))
    if "]: " in text:
        _parser().parse("\n\n".join(_REFERENCE.findall(text)), reader.env)
    for chunk in _chunks(_without_comments(text.split("\n"), reader.lines)):
        reader.read(chunk)
    if title and not any(line.level == 1 for line in reader.lines):
        return [Line(title, Style.HEADING, 1), *reader.lines]
    return reader.lines


def _title(matter: str) -> str:
    try:
        title = yaml.load(matter, yaml.BaseLoader).get("title")
    except (yaml.YAMLError, AttributeError, RecursionError):
        return ""
    return title if isinstance(title, str) else ""


@cache
def _parser() -> MarkdownIt:
    # Indented notes are seldom code.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * limits.MAX_DEPTH + 4})
    parser.enable(["table", "strikethrough"]).disable("code")
    parser.block.ruler.before("html_block", "wrapper", _wrapper, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.at("html_block", _markup, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.core.ruler.disable("inline")  # Run on the few lines that have any markup.
    markdown_inline.extend(parser)
    return parser


def _is_subject(state: StateBlock, start: int) -> bool:
    """Whether the tag that opens a line is its subject: never closed, and an answer or a word."""
    at = state.bMarks[start] + state.tShift[start]
    tag = re.match(r"<(\w+)>(.*)", state.src[at : state.eMarks[start]])
    if tag is None or tag[1].lower() in state.env["closed"]:
        return False
    return bool(
        tag[2].startswith(" ")
        or (not tag[2] and state.src[max(0, at - 9) : at].rstrip().endswith(("?", ":")))
    )


def _markup(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return not _is_subject(state, start) and html_block(state, start, end, silent)


def _wrapper(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that opens with a tag such as <details>. What such a tag wraps is still Markdown."""
    at = state.bMarks[start] + state.tShift[start]
    if not _WRAPPER.match(state.src, at, state.eMarks[start]) or _is_subject(state, start):
        return False
    if not silent:
        token = state.push("wrapper", "", 0)
        token.content, token.map, state.line = (
            state.src[at : state.eMarks[start]],
            [start, start + 1],
            start + 1,
        )
    return True


def _without_comments(rows: list[str], report: list[Line]) -> Iterator[tuple[str, bool]]:
    """Each row without Obsidian's %%comments%%, and whether it is within a fence of code."""
    fence, in_comment = "", False
    marks = sum(row.count("%%") for row in rows)
    for row in rows:
        is_code = bool(fence)
        if not in_comment and (found := _FENCE.match(row)) and fence in ("", found[1]):
            fence = "" if fence else found[1]
        elif not fence and (in_comment or ("%%" in row and marks > 1 and marks % 2 == 0)):
            parts = verbatim.shielded(row).split("%%")
            report += (
                Line(part, omitted=Reason.PROPERTIES) for part in parts[not in_comment :: 2] if part.strip()
            )
            row, in_comment = (
                re.sub(r"(?<=\S)  +", " ", "".join(parts[in_comment::2])),
                in_comment ^ (len(parts) % 2 == 0),
            )
            if not row.strip():
                continue
        yield row, is_code


def _chunks(rows: Iterator[tuple[str, bool]]) -> Iterator[list[str]]:
    """Stretches that parse alone as they do together, each after the row that precedes it."""
    chunk, size = [""], 0
    for row, is_code in rows:
        if size > _CHUNK and not is_code and row.strip():
            starts_block = not chunk[-1].strip() or _STARTS_ITEM.match(row) or row.startswith("#")
            if starts_block and (row[0] not in " \t<" or size > 5 * _CHUNK):
                yield chunk
                chunk, size = chunk[-1:], 0
        chunk.append(row)
        size += len(row) + 1
    yield chunk


class _Reader:
    """Turns the blocks of a document into lines, keeping track of the lists and toggles that are open."""

    def __init__(self, gallery: Gallery, closed: set[str]) -> None:
        self.gallery = gallery
        self.env: dict[str, Any] = {"closed": closed}  # The tags that are closed somewhere.
        self.lines: list[Line] = []
        self.source: list[str] = []
        self.markers: list[str] = []  # One for each open list item; spaces once it has been written.
        self.blocks: list[bool] = []  # Whether each open item or quotation is a toggle.
        self.tags: list[bool] = []  # The same for <details> and <div>.
        self.in_summary = False
        self.gap = False

    def read(self, rows: list[str]) -> None:
        self.source = rows
        tokens = iter(_parser().parse("\n".join(["", *rows[1:]]), self.env))
        for token in tokens:
            if token.level > 2 * limits.MAX_DEPTH + 1:
                raise UnreadableError(f"its lists or quotations nest more than {limits.MAX_DEPTH} deep.")
            if token.map and token.map[0] and not rows[token.map[0] - 1].strip(" \t>"):
                self.gap = True
            if token.type in ("list_item_open", "blockquote_open"):
                self.open(token)
            elif token.type in ("list_item_close", "blockquote_close"):
                self.blocks.pop()
                self.markers.pop()
            elif token.type == "wrapper":
                self.wrapper(token.content)
            else:
                self.add(self.block(token, tokens))

    def open(self, token: Token) -> None:
        first, stop = token.map or (0, 0)
        if token.type == "blockquote_open":
            callout = _CALLOUT.search(self.source[first])
            is_toggle = bool(
                callout and (callout[2] or callout[1].lower() in ("question", "faq", "card", "answer"))
            )
            marker = ""
        else:  # Notion exports a toggle as a bullet, a line of spaces and an indented block.
            is_toggle = (
                stop > first + 2
                and self.source[first + 1].isspace()
                and token.markup == "-"
                and self.source[first + 1].endswith("    ")
            )
            marker = f"{token.info}{token.markup} " if token.info else "- "
        self.blocks.append(is_toggle)
        self.markers.append(marker)
        self.in_summary = self.in_summary or is_toggle

    def add(self, block: list[Line]) -> None:
        toggle = sum(self.blocks) + sum(self.tags)
        for index, line in enumerate(block):
            margin, gap = "".join(self.markers), line.gap if index else self.gap
            if margin or toggle or gap != line.gap:
                line = replace(line, text=margin + line.text, gap=gap, toggle=toggle, summary=self.in_summary)
            self.lines.append(line)
            self.markers = [" " * len(marker) for marker in self.markers]
            self.gap = self.in_summary = False

    def wrapper(self, row: str) -> None:
        parts = _WRAPPER.split(row)
        names = [re.split(r"[\s>]", tag.lower().lstrip("</"))[0] for tag in parts[1::2]]
        for tag, name, text in zip(parts[1::2], names, parts[2::2], strict=True):
            if name in ("details", "div") and tag.startswith("</"):
                self.tags = self.tags[:-1]
            elif name in ("details", "div"):
                self.tags = [
                    *self.tags[-limits.MAX_DEPTH :],
                    name == "details" or bool(_SOLUTION.search(tag)),
                ]
                if name == "div" and self.tags[-1]:
                    self.in_summary = True
                    self.add([Line("Answer")])
            elif name == "summary":
                self.in_summary = not tag.startswith("</")
            self.gap = self.gap or name not in ("summary", "p")
            found = self.inline(text.strip())
            self.add([replace(line, style=Style.BOLD) for line in found] if self.in_summary else found)

    def inline(self, text: str) -> list[Line]:
        found = markdown_inline.lines(text, _parser(), self.env, self.gallery)
        return [
            replace(line, omitted=Reason.PROPERTIES)
            if _TAGS_ONLY.fullmatch(line.text) and line.text != "#card"
            else line
            for line in found
        ]

    def block(self, token: Token, tokens: Iterator[Token]) -> list[Line]:
        match token.type:
            case "heading_open":
                return self.heading(token, self.inline(next(tokens).content))
            case "inline" if re.fullmatch("={3,}", token.content):
                return [Line("", Style.RULE)]
            case "inline":
                return self.paragraph(token.content)
            case "fence":
                return [Line(row, Style.CODE) for row in token.content.rstrip().split("\n")]
            case "html_block" if html.has_markup(token.content):
                return html.lines(token.content, self.gallery)
            case "html_block":
                return [Line(row) for row in token.content.strip().split("\n")]
            case "table_open":
                return form.table(self.rows(tokens))
            case "hr":
                return [Line("", Style.RULE, level=int("-" not in token.markup))]
        return []

    def heading(self, token: Token, found: list[Line]) -> list[Line]:
        """A line of dashes divides cards more often than it underlines."""
        if token.map and token.markup in "-=":
            underline = self.source[token.map[1] - 1].strip()
            if len(found) != 1 or not (token.markup == "=" or plain.underlines(underline, found[0].text)):
                return [*found, Line("", Style.RULE)]
        whole = " ".join(line.text for line in found)
        text, pictures = form.without_pictures(whole).strip(), "".join(MARK.findall(whole))
        return [
            *([Line(text, Style.HEADING, int(token.tag[1]))] if text else []),
            *([Line(pictures)] if pictures else []),
        ]

    def paragraph(self, text: str) -> list[Line]:
        if callout := _CALLOUT.match(text):
            text = (callout[3] or (callout[1].capitalize() if self.in_summary else "")) + text[
                callout.end() :
            ]
        text = re.sub(r"\n\[!\w+\][+-]? *", "\n", text) if callout else text
        if defined := re.fullmatch(r"([^\n*]{1,80})\n: +(.*)", text, re.S):
            text = f"**{defined[1].strip()}**: {defined[2]}"
        found = self.inline(text.strip())
        # Notion sets a callout's icon on a line of its own.
        return (
            []
            if len(text) < 3 and "aside" in self.env["closed"] and text > "\u2600" and not text.isalnum()
            else found
        )

    def rows(self, tokens: Iterator[Token]) -> list[list[str]]:
        rows: list[list[str]] = []
        for token in tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(" ".join(line.text for line in self.inline(token.content)))
        return rows
