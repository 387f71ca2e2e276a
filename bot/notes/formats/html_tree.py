"""Parses HTML of any depth, and works out how its style sheets make each element look."""

import re
from collections import defaultdict
from collections.abc import Mapping
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from bot.notes.vocabulary import words

_DEEP = 40  # Below this, a tag that only wraps is one that was never closed.
_DEEPEST = 130
_WRAPPERS = frozenset(
    words("""
    div section article center blockquote span font b i u em strong a
""")
)
_COMMENT_OR_MEDIA = re.compile(r"/\*(?:[^*]|\*(?!/))*(?:\*/|$)|@media[^{}@]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_MEANS = re.compile(r"vertical-align|line-through|display: *none")
_SELECTOR = re.compile(r"([a-z]\w*)?([.#][\w-]+)", re.I)


class _Builder:
    """Builds the tree in libxml2's place, which would stop reading at a depth of 256."""

    def __init__(self) -> None:
        self.tree = TreeBuilder()
        self.opened: list[bool] = []
        self.depth = 0
        self.data = self.tree.data
        self.tree.start("document", {})

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.tree.start(tag, dict(attributes))
        nests = self.depth < (
            _DEEP if tag in _WRAPPERS and not _MEANS.search(attributes.get("style", "")) else _DEEPEST
        )
        self.opened.append(nests)
        self.depth += nests
        if not nests:
            self.tree.end(tag)

    def end(self, tag: str) -> None:
        if self.opened and self.opened.pop():
            self.tree.end(tag)
            self.depth -= 1
        elif tag in ("div", "p", "li"):
            self.tree.start("div", {})
            self.tree.end("div")

    def close(self) -> Element:
        self.tree.end("document")
        return self.tree.close()


def parse(markup: str) -> Element:
    """A page's elements. What lies too deep follows its parent instead."""
    parser = etree.HTMLParser(encoding="utf-8", target=_Builder(), huge_tree=True)
    return etree.fromstring(markup.encode(errors="replace") or b" ", parser)


class Styles:
    """The rules of a style sheet that select by one class or id, which is how editors export formatting."""

    def __init__(self, sheet: str = "") -> None:
        self.rules: dict[str, dict[str, str]] = defaultdict(dict)
        for rule in _COMMENT_OR_MEDIA.sub("", sheet).split("}"):
            selectors, _, body = rule.rpartition("{")
            declared = _declarations(body)
            for selector in selectors.rpartition(";")[2].split(","):
                if found := _SELECTOR.fullmatch(selector.strip()):
                    self.rules[(found[1] or "").lower() + found[2]].update(declared)

    def of(self, element: Element) -> dict[str, str]:
        """The properties that an element is given."""
        found: dict[str, str] = {}
        if self.rules:
            for name in [*(f".{name}" for name in element.get("class", "").split()), f"#{element.get('id')}"]:
                found |= self.rules.get(name, {}) | self.rules.get(element.tag + name, {})
        return found | _declarations(element.get("style", ""))


def _declarations(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}
