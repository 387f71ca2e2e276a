"""Web pages, and the HTML in flashcards' fields."""

import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from bot.notes import lines as form
from bot.notes import tables, verbatim
from bot.notes.formats import html_tree
from bot.notes.formats.html_tree import Styles
from bot.notes.lines import LOST, MARK, Line, Run, Style
from bot.notes.maths import mathml
from bot.notes.maths.linear import UnreadableFormulaError
from bot.notes.media import Gallery
from bot.notes.reading import Reason
from bot.notes.vocabulary import words

_BLOCKS = words("""
    p div section article main aside header blockquote figure figcaption caption details summary dl dt dd
    center body ul ol li hr tr td th
""")
_SPACED = words("p blockquote dl dt details section aside")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BOLD = words("b strong mark dfn dt summary")
_UNSEEN = words("head script style template noscript nav footer button select svg iframe rp del s strike")
_MEDIA = words("img audio video")
_INLINE = words("""
    a b i u s em strong span font sub sup code kbd mark small big tt ins del strike br pre table tbody thead
    html ruby rt rp math input
""")
KNOWN = frozenset({*_BLOCKS, *_HEADINGS, *_MEDIA, *_INLINE})
_MARKUP = re.compile(
    rf"</(?:{'|'.join(KNOWN)})>|<(?:br|hr|img|p|div|table|details|aside)"
    rf"(?:\s[^<>]*)?/?>|<!--|&(?:nbsp|amp|lt|gt|quot|#\d+);",
    re.I,
)
_SPACES = re.compile(r"[ \t\n\r\f]+")
_SOUND = re.compile(r"\[sound:([^\[\]\"]*)\]")
_SCRIPTS = {"sup": "^", "super": "^", "sub": "_"}
_HIDING_CLASSES = re.compile(r"\b(?:hidden|katex-html|mw-editsection|mwe-math-fallback-image-\w+)(?![\w-])")
_INK = ("", "black", "#000", "#000000", "windowtext", "inherit")


def has_markup(text: str) -> bool:
    """Whether text is HTML, and does not just hold angle brackets."""
    return bool(_MARKUP.search(text))


def to_text(markup: str, gallery: Gallery, styles: Styles | None = None) -> str:
    """A flashcard's field as plain text."""
    markup = _SOUND.sub(r'<audio src="\1"></audio>', markup)
    if "<" not in markup and "&" not in markup:
        return markup.strip()
    found = _Writer(gallery, styles or Styles()).read(html_tree.parse(markup))
    return form.join(line for line in found if not line.omitted)


def cell_text(cell: str, gallery: Gallery) -> str:
    """A cell that uses HTML for its layout as plain text. One that is about a tag keeps it."""
    if re.fullmatch(r"\s*<[^<>]*>\s*", cell) and "src=" not in cell:
        return cell
    if re.search(r"</\w+>|<img [^<>]*src=|&(?:nbsp|amp|lt|gt|quot|#\d+);", cell) and has_markup(cell):
        return to_text(cell.replace("\n", "<br>"), gallery)
    return re.sub(r"(?<! )<br ?/?>|<br ?/?>(?! )", "\n", cell, flags=re.I)


def lines(markup: str, gallery: Gallery) -> list[Line]:
    """A page's lines, without its menus and scripts."""
    return element_lines(html_tree.parse(markup), gallery)


def element_lines(root: Element, gallery: Gallery) -> list[Line]:
    """The lines of a page that is already parsed."""
    styles = Styles("\n".join(sheet.text or "" for sheet in root.iter("style")))
    main = root.find(".//main")
    return _Writer(gallery, styles, is_page=True).read(root if main is None else main)


@dataclass
class _Writer:
    """Walks elements, gathering runs of text until a block ends. The parser limits how deep they nest."""

    gallery: Gallery
    styles: Styles
    is_page: bool = False  # On a page, unlike on a card, what is hidden is an answer that a click reveals.
    lines: list[Line] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    markers: list[str] = field(default_factory=list)
    gap: bool = False
    toggle: int = 0

    def read(self, element: Element) -> list[Line]:
        self.children(element, Run(""))
        self.flush()
        return self.lines

    def inner(self, element: Element) -> list[Line]:
        return _Writer(self.gallery, self.styles, self.is_page).read(element)

    def add(self, lines: list[Line]) -> None:
        self.lines += [replace(line, toggle=self.toggle) for line in lines] if self.toggle else lines

    def flush(self, *, gap: bool = False) -> None:
        found = form.from_runs(self.runs, margin="".join(self.markers), gap=self.gap) if self.runs else []
        if found:
            self.markers = [" " * len(marker) for marker in self.markers]
        is_blank = not found and any(run.text == "\n" for run in self.runs)
        self.gap = (gap and not self.markers) or (self.gap and not found) or is_blank
        self.add(found)
        self.runs = []

    def text(self, text: str | None, look: Run) -> None:
        text = _SPACES.sub(" ", text or "")
        if not self.runs or self.runs[-1].text.endswith((" ", "\n")):
            text = text.lstrip(" ")
        if text:
            self.runs.append(look._replace(text=text))

    def children(self, element: Element, look: Run) -> None:
        self.text(element.text, look)
        start = element.get("start", "1")
        number = int(start) - 1 if start.isdecimal() and len(start) < 6 else 0
        for child in element:
            if child.tag == "li":
                number += 1
                self.item(child, self.marker(element, number), look)
            elif child.tag in ("ul", "ol") and element.tag in ("ul", "ol"):
                self.item(child, "  ", look)
            else:
                self.element(child, look)
            self.text(child.tail, look)

    def marker(self, parent: Element, number: int) -> str:
        """An item's bullet. Google Docs keeps its lists flat, with their depth in a class."""
        depth = re.search(r"lst-kix_\w+-(\d)", parent.get("class", ""))
        kind = parent.get("type") or self.styles.of(parent).get("list-style-type", "")
        is_lettered = kind in ("a", "A") or kind.endswith(("alpha", "latin"))
        marker = f"{form.letter(number) if is_lettered else number}. " if parent.tag == "ol" else "- "
        return "  " * int(depth[1] if depth else 0) + marker

    def item(self, element: Element, marker: str, look: Run) -> None:
        self.flush()
        self.markers.append(marker)
        self.children(element, _look(element, self.styles.of(element), look))
        self.flush()
        self.markers.pop()

    def element(self, element: Element, look: Run) -> None:
        tag, style = element.tag, self.styles.of(element) if element.attrib else {}
        if (
            tag in _UNSEEN
            or (element.attrib and self.is_unseen(element, style))
            or _is_footnote_link(element)
        ):
            return
        look = _look(element, style, look)
        if (symbol := self.symbol(element, style)) is not None:
            self.runs += [Run(symbol)] if symbol else []
        elif block := self.whole(element, style):
            self.flush()
            self.add([replace(block[0], gap=True), *block[1:]])
            self.gap = True
        elif tag in ("code", "kbd", "tt") and self.is_page and not len(element):
            self.text(verbatim.code(element.text or ""), look)
        elif tag == "rt":
            self.runs.append(Run(f"({''.join(element.itertext())})"))
        elif level := re.search(r"level(\d)", style.get("mso-list", "")):
            self.item(element, "  " * (int(level[1]) - 1), look)
        elif tag in _BLOCKS:
            self.block(element, look)
        else:
            self.children(element, look)

    def block(self, element: Element, look: Run) -> None:
        tag = element.tag
        self.flush(gap=tag in _SPACED)
        first = len(self.lines)
        self.toggle += tag == "details"
        self.children(element, look)
        self.flush(gap=tag in _SPACED and tag != "dt")
        self.toggle -= tag == "details"
        if tag == "summary" and len(self.lines) > first:
            self.lines[first] = replace(self.lines[first], summary=True)

    def is_unseen(self, element: Element, style: dict[str, str]) -> bool:
        if element.get("role") in ("navigation", "banner", "contentinfo") or "line-through" in _decoration(
            style
        ):
            return True
        classes = element.get("class", "")
        is_hidden = (
            style.get("display") == "none"
            or style.get("visibility") == "hidden"
            or "hidden" in element.attrib
        )
        is_revealed = re.search("answer|solution|back|math", classes + element.get("id", ""), re.I)
        return bool(is_hidden or _HIDING_CLASSES.search(classes)) and not (
            self.is_page and is_revealed and "fallback" not in classes
        )

    def symbol(self, element: Element, style: dict[str, str]) -> str | None:
        """The text of an element that stands for one thing: a break, picture, formula, box or bullet."""
        tag = element.tag
        if tag == "br":
            return "\n"
        if tag in _MEDIA:
            if re.search(r"\b(?:emoji|icon)\b", element.get("class", "")):
                return element.get("alt", "")
            return self.gallery.link(next((e.get("src", "") for e in element.iter() if e.get("src")), ""))
        if tag == "input" and element.get("type") in ("checkbox", "radio"):
            return "[x] " if "checked" in element.attrib else "[ ] "
        if box := re.search(r"\bcheckbox-(on|off)\b", element.get("class", "")):  # Notion's.
            return "[x] " if box[1] == "on" else "[ ] "
        if style.get("mso-list") == "ignore":  # The bullet that Word draws, in a font of symbols.
            drawn = "".join(element.itertext()).strip()
            return f"{drawn} " if len(drawn) > 1 else "- "
        if tag == "math" or tag.endswith(":math"):
            try:
                return mathml.text(element)
            except UnreadableFormulaError:
                self.lines.append(Line(" ".join(element.itertext()), omitted=Reason.FORMULA))
                return LOST
        return None

    def whole(self, element: Element, style: dict[str, str]) -> list[Line]:
        """The lines of an element that is read in one piece: a heading, code or a table."""
        tag, classes = element.tag, element.get("class", "")
        if re.match(r"MsoToc\d|(?:toc|table_of_contents|properties)\b", classes):
            reason = Reason.PROPERTIES if classes.startswith("properties") else Reason.BOILERPLATE
            return [Line(" ".join(" ".join(element.itertext()).split()), omitted=reason)]
        outline = style.get("mso-outline-level", "")
        if level := _HEADINGS.get(tag) or (tag == "p" and outline.isdecimal() and min(int(outline), 6)):
            inner = form.join(self.inner(element))
            text, pictures = " ".join(form.without_pictures(inner).split()), "".join(MARK.findall(inner))
            return [
                *([Line(text, Style.HEADING, level)] if text else []),
                *([Line(pictures)] if pictures else []),
            ]
        if tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            return [
                Line(row.rstrip(), Style.CODE) for row in "".join(element.itertext()).strip("\n").split("\n")
            ]
        return self.table(element) if tag == "table" else []

    def table(self, table: Element) -> list[Line]:
        """Nothing for a table that only lays out the page."""
        if any(inner.tag in ("table", "h1", "h2", "h3") and inner is not table for inner in table.iter()):
            return []
        rows = [[cell for cell in row if cell.tag in ("td", "th")] for row in table.iter("tr")]
        if len(rows) < 2 or max(map(len, rows)) < 2:
            return []
        headed = all(cell.tag == "th" for cell in rows[0]) or table.find("thead") is not None
        captions = [line for caption in table.findall("caption") for line in self.inner(caption)]
        return captions + tables.of_lines(self.grid(rows), headed=headed)

    def grid(self, rows: list[list[Element]]) -> list[list[list[Line]]]:
        """Each cell in its own column. One that spans rows is repeated in each."""
        grid: list[list[list[Line]]] = []
        spanning: dict[int, tuple[int, list[Line]]] = {}
        for number, row in enumerate(rows):
            cells: list[list[Line]] = []
            for cell in [*row, None]:
                while len(cells) in spanning and spanning[len(cells)][0] > number:
                    cells.append(spanning[len(cells)][1])
                if cell is not None:
                    spanning[len(cells)] = (number + _span(cell, "rowspan"), inner := self.inner(cell))
                    cells += [inner, *[[]] * (_span(cell, "colspan") - 1)]
            grid.append(cells)
        return grid


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return max(1, int(value)) if value.isdecimal() and len(value) < 3 else 1


def _decoration(style: dict[str, str]) -> str:
    return style.get("text-decoration", "") + style.get("text-decoration-line", "")


def _look(element: Element, style: dict[str, str], look: Run) -> Run:
    tag, weight = element.tag, style.get("font-weight", "")
    is_bold = bool(re.match("bold|[6-9]00", weight)) if weight else look.bold or tag in _BOLD
    is_coloured = style.get("color", element.get("color", "")) not in _INK or "background-color" in style
    is_tinted = look.tinted or tag == "u" or is_coloured or "underline" in _decoration(style)
    script = _SCRIPTS.get(tag) or _SCRIPTS.get(style.get("vertical-align", ""), look.script)
    return Run("", is_bold, script, is_tinted)


def _is_footnote_link(element: Element) -> bool:
    """Whether an element only leads to a footnote or a heading."""
    if element.tag == "sup" and not (element.text or "").strip() and element.find("a") is not None:
        return True
    if element.tag != "a" or not element.get("href", "").startswith("#"):
        return False
    return element.find("sup") is not None or bool(
        re.fullmatch(r"[#¶§🔗↩︎]+|\[\d+\]", "".join(element.itertext()).strip())
    )
