"""Word documents."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from bot.notes import lines as form
from bot.notes import tables
from bot.notes.formats import office
from bot.notes.lines import MARK, Line, Run, Style
from bot.notes.maths import omml
from bot.notes.media import Gallery
from bot.notes.reading import Reason

_VALUE = qn("w:val")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_PICTURES = (qn("w:drawing"), qn("w:pict"), qn("w:object"))
_SKIPPED = (qn("w:del"), qn("w:moveFrom"), qn("w:pPr"), qn("w:rPr"))
_SCRIPTS = {"superscript": "^", "subscript": "_"}
_OFF = (None, "0", "false", "none", "off", "auto", "000000")


def lines(data: bytes, gallery: Gallery) -> list[Line]:
    """A document's lines, then its footnotes. Running heads, comments and deletions are left out."""
    document = Document(io.BytesIO(data))
    reader = _Reader(document, gallery)
    found = list(reader.blocks(document.element.body))
    parts = (
        link.target_part
        for link in document.part.rels.values()
        if link.reltype.endswith(("/footnotes", "/endnotes"))
    )
    notes = [line for part in parts for note in parse_xml(part.blob) for line in reader.blocks(note)]
    return [
        *found,
        *([Line("Footnotes", Style.HEADING, 2, gap=True), *notes] if notes else []),
        *reader.unread,
    ]


def _value(element: Any, path: str) -> str | None:
    """The value of a property, "1" if it is simply there, and None if it is not."""
    found = None if element is None else element.find("/".join(map(qn, path.split("/"))))
    return None if found is None else found.get(_VALUE, "1")


class _Reader:
    """Reads paragraphs by their XML, which python-docx's own view of them gives only in part."""

    def __init__(self, document: Any, gallery: Gallery) -> None:
        self.part, self.gallery = document.part, gallery
        self.unread: list[Line] = []
        self.styles = {
            style.get(qn("w:styleId")): style for style in document.styles.element.findall(qn("w:style"))
        }
        parts = (
            link.target_part for link in document.part.rels.values() if link.reltype.endswith("/numbering")
        )
        self.numbered = {key: kind for part in parts for key, kind in _numbered_levels(part.element)}
        self.counts: Counter[tuple[str, int]] = Counter()

    def blocks(self, parent: Any) -> Iterator[Line]:
        paragraphs = parent.findall(qn("w:p"))
        spaced = 6 * sum(
            p.find(qn("w:r")) is None or not "".join(p.itertext()).strip() for p in paragraphs
        ) > len(paragraphs)
        after_blank = False
        for child in parent:
            if child.tag == qn("w:p"):
                found = self.paragraph(child, gap=after_blank if spaced else None)
                after_blank = not found
                yield from found
                for box in list(child.iter(qn("w:txbxContent"))):
                    if not any(above.tag.endswith("}Fallback") for above in box.iterancestors()):
                        yield from self.blocks(box)
            elif child.tag == qn("w:tbl"):
                yield from self.table(child)
            elif child.tag in (qn("w:sdt"), qn("w:sdtContent")):
                yield from self.blocks(child)

    def inherited(self, element: Any, style_path: str, path: str) -> str | None:
        """A property of an element, or else of its style or the styles that it is based on."""
        found, style = _value(element, path), self.styles.get(_value(element, style_path))
        for _ in range(10):
            if found is not None or style is None:
                break
            found, style = _value(style, path), self.styles.get(_value(style, "w:basedOn"))
        return found

    def paragraph(self, paragraph: Any, *, gap: bool | None) -> list[Line]:
        runs = self.runs(paragraph)
        text = form.without_pictures(whole := "".join(run.text for run in form.levelled(runs))).strip()
        style = (_value(self.styles.get(_value(paragraph, "w:pPr/w:pStyle")), "w:name") or "").lower()
        if style.startswith("toc"):
            return [Line(text, omitted=Reason.BOILERPLATE)] if text else []
        outline = int(self.inherited(paragraph, "w:pPr/w:pStyle", "w:pPr/w:outlineLvl") or 9)
        heading = re.fullmatch(r"heading (\d)|title", style)
        if text and (heading or outline < 9):
            level = int(heading[1] or 0) if heading else outline + 1
            pictures = map(Line, MARK.findall(whole))
            return [Line(" ".join(text.split()), Style.HEADING, min(level + 1, 9), gap=True), *pictures]
        margin = self.marker(paragraph)
        return form.from_runs(runs, margin=margin, gap=not margin if gap is None else gap)

    def marker(self, paragraph: Any) -> str:
        """The bullet or number that Word would draw."""
        numbering = self.inherited(paragraph, "w:pPr/w:pStyle", "w:pPr/w:numPr/w:numId")
        if numbering in (None, "0"):
            return ""
        named = re.search(r"^List\D+(\d)$", _value(paragraph, "w:pPr/w:pStyle") or "")
        level = min(int(_value(paragraph, "w:pPr/w:numPr/w:ilvl") or 0), 8)
        key = (str(numbering), level)
        self.counts[key] += 1
        self.counts[key[0], level + 1] = 0
        kind, first = self.numbered.get(key, ("", 1))
        number = self.counts[key] + first - 1
        marker = (
            f"{number}. "
            if kind == "decimal"
            else f"{form.letter(number)}) "
            if kind.endswith("Letter")
            else "- "
        )
        return "  " * (level or (int(named[1]) - 1 if named else 0)) + marker

    def runs(self, element: Any, look: Run = Run("")) -> list[Run]:  # noqa: B008
        found: list[Run] = []
        for child in element:
            if child.tag == qn("w:t"):
                is_symbol = (
                    element.find(f"{qn('w:rPr')}/{qn('w:rFonts')}[@{qn('w:ascii')}='Symbol']") is not None
                )
                found.append(
                    look._replace(text=office.in_font(child.text or "", "Symbol" if is_symbol else ""))
                )
            elif child.tag == qn("w:sym"):
                code = chr(int(child.get(qn("w:char"), "20"), 16))
                found.append(look._replace(text=office.in_font(code, child.get(qn("w:font"), ""))))
            elif child.tag in _CHARACTERS:
                found.append(Run(_CHARACTERS[child.tag]))
            elif child.tag in _PICTURES or str(child.tag).endswith("}AlternateContent"):
                found += self.pictures(child)
            elif child.tag == omml.FORMULA:
                found.append(Run(office.formula(child, self.unread)))
            elif child.tag == qn("w:r"):
                found += self.runs(child, styled) if (styled := self.look(child)) else []
            elif child.tag not in _SKIPPED:
                found += self.runs(child, look)
        return found

    def look(self, run: Any) -> Run | None:
        """How a run is set; None if it is struck out or hidden."""
        if run.find(qn("w:rPr")) is None:
            return Run("")

        def setting(name: str) -> str | None:
            found = self.inherited(run, "w:rPr/w:rStyle", f"w:rPr/w:{name}")
            return None if found in _OFF else found

        if setting("strike") or setting("dstrike") or setting("vanish"):
            return None
        script = _SCRIPTS.get(setting("vertAlign") or "", "")
        return Run(
            "", bool(setting("b") or setting("highlight")), script, bool(setting("u") or setting("color"))
        )

    def pictures(self, drawing: Any) -> list[Run]:
        """The pictures in a drawing. Its text boxes are read after their paragraph."""
        if any("Equation" in each.get("ProgID", "") for each in drawing.iter("{*}OLEObject")):
            self.unread.append(Line("an equation of the old Equation Editor", omitted=Reason.FORMULA))
            return [Run(form.LOST)]
        return (
            []
            if next(drawing.iter(qn("w:txbxContent")), None) is not None
            else [Run(office.pictures(drawing, self.part, self.gallery))]
        )

    def table(self, table: Any) -> Iterator[Line]:
        rows = [[list(self.blocks(cell)) for cell in _cells(row)] for row in table.findall(qn("w:tr"))]
        if max(map(len, rows), default=0) < 2:  # A box around some paragraphs.
            yield from (line for row in rows for cell in row for line in cell)
        else:
            yield from tables.of_lines(rows, headed=_value(table, "w:tr/w:trPr/w:tblHeader") is not None)


def _cells(row: Any) -> Iterator[Any]:
    """A row's cells, with an empty one for each further column that a merged cell covers."""
    for cell in row.findall(qn("w:tc")):
        yield cell
        yield from (
            cell.makeelement(cell.tag)
            for _ in range(min(int(_value(cell, "w:tcPr/w:gridSpan") or 1), 64) - 1)
        )


def _numbered_levels(numbering: Any) -> Iterator[tuple[tuple[str, int], tuple[str, int]]]:
    """How each level of each list counts, and from which number."""
    shapes = {shape.get(qn("w:abstractNumId")): shape for shape in numbering.findall(qn("w:abstractNum"))}
    for each in numbering.findall(qn("w:num")):
        shape = shapes.get(_value(each, "w:abstractNumId"))
        for level in [] if shape is None else shape.findall(qn("w:lvl")):
            key = each.get(qn("w:numId")), int(level.get(qn("w:ilvl")))
            yield key, (_value(level, "w:numFmt") or "", int(_value(level, "w:start") or 1))
