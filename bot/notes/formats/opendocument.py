"""OpenDocument text, slides and spreadsheets. Their XML is renamed to HTML, and read as that."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, SubElement, fromstring
from zipfile import ZipFile

from lxml import etree

from bot.notes import layouts, limits, tables
from bot.notes.formats import html
from bot.notes.lines import Line, join
from bot.notes.media import Gallery
from bot.notes.reading import Found, UnreadableError
from bot.notes.vocabulary import words

_TAGS = {
    "p": "p",
    "list-item": "li",
    "list-header": "li",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    "covered-table-cell": "td",
    "line-break": "br",
    "table-header-rows": "thead",
}
_UNSEEN = frozenset(
    words("""
    annotation tracked-changes note-citation desc title forms table-of-content sequence-decls page-
    thumbnail
""")
)
_CSS = ("font-weight", "color", "background-color")


def read(package: ZipFile, gallery: Gallery) -> Iterator[Found]:
    """The cards and sections of whichever kind of document this is."""
    if b"encryption-data" in (gallery.source("META-INF/manifest.xml") or b""):
        raise UnreadableError("it is protected by a password. Save a copy without one.")
    content, shared = (_parsed(gallery.source(name) or b"<none/>") for name in ("content.xml", "styles.xml"))
    reader, body = _Reader(gallery, [shared, content]), content.find("{*}body")[0]
    if _name(body) == "spreadsheet":
        sheets = [
            (_own(sheet).get("name", ""), rows)
            for sheet in body.findall("{*}table")
            if reader.is_shown(sheet) and (rows := reader.rows(sheet))
        ]
        for name, rows in sheets:
            yield from tables.read(rows, sheet=name if len(sheets) > 1 else "")
    elif pages := body.findall("{*}page"):
        limits.check_count(len(pages), limits.MAX_PAGES, "slides")
        lines = [
            replace(line, place=f"slide {n}")
            for n, page in enumerate(pages, 1)
            for line in reader.lines(page)
        ]
        yield from layouts.recognise(lines, layouts.PROJECTED)
    else:
        yield from layouts.recognise(reader.lines(body))


def _parsed(data: bytes) -> Any:
    return etree.fromstring(
        data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    )


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _own(element: Any) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


class _Reader:
    def __init__(self, gallery: Gallery, roots: list[Any]) -> None:
        self.gallery = gallery
        self.styles = {
            _own(style).get("name"): style
            for root in roots
            for style in root.iter("{*}style", "{*}list-style")
        }
        self.looks: dict[str | None, dict[str, str]] = {}

    def look(self, name: str | None) -> dict[str, str]:
        """The properties of a style, with those that it inherits."""
        if name not in self.looks:
            self.looks[name] = {}
            if (style := self.styles.get(name)) is not None and name:
                own = {
                    key: value
                    for part in style
                    if "properties" in _name(part)
                    for key, value in _own(part).items()
                }
                self.looks[name] = {**self.look(_own(style).get("parent-style-name")), **own}
        return self.looks[name]

    def is_shown(self, element: Any) -> bool:
        return self.look(_own(element).get("style-name")).get("display") not in ("false", "none")

    def lines(self, element: Any) -> list[Line]:
        root = Element("div")
        self.convert(element, root, (None, 0))
        return html.element_lines(root, self.gallery)

    def rows(self, sheet: Any) -> list[list[str]]:
        """A sheet's filled rows. Each cell holds its text as it is shown."""
        rows = []
        for row in sheet.iter("{*}table-row"):
            cells: list[str] = []
            for cell in row:
                text = join(self.lines(cell)).replace("\n\n", "\n") if len(cell) else ""
                cells += [text] * min(
                    int(_own(cell).get("number-columns-repeated", 1)), limits.MAX_COLUMNS - len(cells)
                )
            while cells and not cells[-1]:
                cells.pop()
            rows += [cells] if cells else []
        return rows

    def convert(self, element: Any, parent: Element, listing: tuple[str | None, int]) -> None:
        """Add an element's HTML to `parent`. `listing` is the style and depth of the list that it is in."""
        name, own = _name(element), _own(element)
        if name == "frame" and (formula := self.formula(element)) is not None:
            parent.append(formula)
            return
        if name in _UNSEEN or own.get("class") in ("page-number", "footer", "header", "date-time"):
            return
        made = SubElement(parent, _TAGS.get(name, "span"), style=self.css(own.get("style-name")))
        made.text = {"s": " ", "tab": " ", "note": " ("}.get(name, element.text)
        if name == "h" or own.get("class") == "title" or own.get("style-name") == "Title":
            made.tag = f"h{min(int(own.get('outline-level', 0 if name == 'p' else 1)) + 1, 6)}"
        elif name == "image":
            made.tag, made.attrib = "img", {"src": own.get("href", "")}
        elif name == "list":
            listing = own.get("style-name", listing[0]), listing[1] + 1
            levels = (_own(level) for level in self.styles.get(listing[0], ()))
            counting = next(
                (level.get("num-format") for level in levels if level.get("level") == str(listing[1])), ""
            )
            made.tag, made.attrib = "ol" if counting else "ul", {"type": counting or ""}
        elif made.tag == "p" and _name(element.getparent()) == "note-body":
            made.tag = "span"
        for child in element:
            self.convert(child, made, listing)
            SubElement(made, "span").text = child.tail if made.tag not in ("ul", "ol") else ""
        SubElement(made, "span").text = ")" * (name == "note")

    def formula(self, frame: Any) -> Element | None:
        link = next((_own(each).get("href", "") for each in frame.findall("{*}object")), None)
        data = link and self.gallery.source(f"{link.removeprefix('./').rstrip('/')}/content.xml")
        if not data or _name(root := _parsed(data)) != "math":
            return None
        formula = fromstring(etree.tostring(root))
        formula.tag = "math"
        return formula

    def css(self, name: str | None) -> str:
        look = self.look(name)
        rules = [f"{key}:{look[key]}" for key in _CSS if look.get(key, "transparent") != "transparent"]
        if shift := re.match(r"super|sub|-?[1-9]", look.get("text-position", "")):
            rules.append(f"vertical-align:{'sub' if shift[0][0] == '-' or shift[0] == 'sub' else 'super'}")
        for kind, line in (
            ("text-underline-style", "underline"),
            ("text-line-through-style", "line-through"),
        ):
            rules += [f"text-decoration:{line}"] * (look.get(kind, "none") != "none")
        return ";".join(rules)
