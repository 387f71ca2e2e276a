"""What Word and PowerPoint have in common: symbol fonts, equations, pictures and diagrams."""

from typing import Any

from lxml import etree

from bot.notes.lines import LOST, Line
from bot.notes.maths import omml
from bot.notes.maths.linear import UnreadableFormulaError
from bot.notes.media import Gallery
from bot.notes.reading import Reason

_LINKS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_PRIVATE = 0xF000  # Office keeps a symbol font's characters this far up.
_SYMBOL = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\"$'-@\\^~"
    "\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xba\xbb\xc6\xc7\xc8\xc9\xcc\xcd\xce\xcf"
    "\xd0\xd1\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf\xe5\xf2",
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ∀∃∋−≅∴⊥∼′≤∞↔←↑→↓≥×∝∂•÷≠≡≈∅∩∪⊃⊂⊆∈∉∠∇∏√⋅¬∧∨⇔⇐⇑⇒⇓∑∫",
)
_WINGDINGS = dict(
    zip("\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf3\xfb\xfc\xfd\xfe\xa8o", "←→↑↓←→↑↓⇐⇒⇔✗✓☒☑☐☐", strict=True)
)


def in_font(text: str, font: str) -> str:
    """Text as it looks: in the Symbol font, "m" is μ. PowerPoint does not always say which font it means."""
    if (
        font != "Symbol"
        and not font.startswith("Wingdings")
        and not any("\uf020" <= c <= "\uf0ff" for c in text)
    ):
        return text
    out = []
    for character in text:
        is_private = "\uf020" <= character <= "\uf0ff"
        slot = chr(ord(character) - _PRIVATE) if is_private else character
        if font.startswith("Wingdings") or (
            is_private and font != "Symbol" and slot in "\xe0\xe8\xe7\xf0\xfc"
        ):
            out.append(_WINGDINGS.get(slot, slot if slot.isspace() else "•"))
        else:
            out.append(slot.translate(_SYMBOL) if is_private or font == "Symbol" else character)
    return "".join(out)


def formula(equation: Any, unread: list[Line]) -> str:
    """An equation on one line. One that has no such form goes to `unread`."""
    try:
        return omml.text(equation)
    except UnreadableFormulaError:
        unread.append(Line(" ".join(equation.itertext()), omitted=Reason.FORMULA))
        return LOST


def _related(part: Any, link_id: str | None) -> bytes | None:
    link = part.rels.get(link_id)
    return None if link is None or link.is_external else link.target_part.blob


def pictures(drawing: Any, part: Any, gallery: Gallery) -> str:
    """The marks of the pictures in a drawing, or the text of its diagram."""
    links = (
        each.get(f"{_LINKS}embed") or each.get(f"{_LINKS}id")
        for each in drawing.iter("{*}blip", "{*}imagedata")
    )
    marks = "".join(gallery.add(_related(part, link_id)) for link_id in dict.fromkeys(links))
    return marks or diagram_text(drawing, part)


def diagram_text(drawing: Any, part: Any) -> str:
    """The words of SmartArt, which are kept in a part of their own."""
    parts = (_related(part, each.get(f"{_LINKS}dm")) for each in drawing.iter("{*}relIds"))
    roots = (etree.fromstring(data, etree.XMLParser(resolve_entities=False)) for data in parts if data)
    texts = ("".join(paragraph.itertext()).strip() for root in roots for paragraph in root.iter("{*}p"))
    return "; ".join(filter(None, texts))
