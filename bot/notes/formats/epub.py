"""EPUB books: their chapters in reading order."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from bot.notes.formats import html, html_tree
from bot.notes.lines import Line
from bot.notes.media import Gallery
from bot.notes.reading import UnreadableError


def lines(package: ZipFile, gallery: Gallery) -> list[Line]:
    """The lines of every chapter. The book's own table of contents is not among them."""
    parser = etree.XMLParser(resolve_entities=False)
    container = etree.fromstring(package.read("META-INF/container.xml"), parser)
    path = next(container.iter("{*}rootfile")).attrib["full-path"]
    book = etree.fromstring(package.read(path), parser)
    items = {item.get("id"): item for item in book.iter("{*}item")}
    locked = (
        package.read("META-INF/encryption.xml") if "META-INF/encryption.xml" in package.namelist() else b""
    )
    found: list[Line] = []
    for name in dict.fromkeys(reference.get("idref") for reference in book.iter("{*}itemref")):
        if "nav" in items[name].get("properties", "").split():
            continue
        chapter = _beside(path, items[name].attrib["href"])
        if chapter.encode() in locked:
            raise UnreadableError("it is an e-book that is locked by DRM.")
        page = html_tree.parse(package.read(chapter).decode("utf-8-sig"))
        for element in page.iter():
            if element.get("src") and ":" not in element.attrib["src"]:
                element.set("src", _beside(chapter, element.attrib["src"]))
            elif element.tag == "link" and (
                sheet := gallery.source(_beside(chapter, element.get("href", "")))
            ):
                element.tag, element.text = "style", sheet.decode(errors="replace")
        found += html.element_lines(page, gallery)
    return found


def _beside(file: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(link)))
