"""Zip packages: tells their kinds apart, and refuses those that unpack to too much."""

import io
from collections.abc import Iterable
from zipfile import ZipFile

from bot.notes import layouts, limits
from bot.notes.media import Gallery
from bot.notes.reading import Found, UnreadableError

_ENCRYPTED = 0x1


def read(data: bytes, gallery: Gallery) -> Iterable[Found]:
    """The cards of whichever kind of package this is."""
    package = ZipFile(io.BytesIO(data))
    names = set(package.namelist())
    if any(member.flag_bits & _ENCRYPTED for member in package.infolist()):
        raise UnreadableError("it is protected by a password. Save a copy without one.")
    if any(name.startswith("collection.anki2") for name in names):
        from bot.notes.formats.anki import package as anki

        return anki.read(package, gallery)
    # zipfile stops at a member's declared size, so the declaration can be trusted.
    limits.check_size(
        sum(member.file_size for member in package.infolist()), limits.MAX_UNPACKED, "unpacked, it is"
    )
    gallery.source = lambda name: package.read(name) if name in names else None
    folders = {name.partition("/")[0] for name in names}
    if "[Content_Types].xml" in names and folders & {"word", "ppt", "xl"}:
        return _office(folders, data, gallery)
    if "META-INF/container.xml" in names:
        from bot.notes.formats import epub

        return layouts.recognise(epub.lines(package, gallery))
    if {"mimetype", "content.xml"} <= names:
        from bot.notes.formats import opendocument

        return opendocument.read(package, gallery)
    if "data.json" in names:
        from bot.notes.formats import mochi

        return mochi.read(package, gallery)
    if "data.edn" in names:
        raise UnreadableError("it is from an old version of Mochi. Export it again, or as Markdown.")
    if "Index" in folders:
        raise UnreadableError("it is an iWork file. Export it as DOCX, PPTX, XLSX or PDF.")
    raise UnreadableError("it is a zip archive. Unpack it, and import the files inside.")


def _office(folders: set[str], data: bytes, gallery: Gallery) -> Iterable[Found]:
    if "word" in folders:
        from bot.notes.formats import word

        return layouts.recognise(word.lines(data, gallery))
    if "ppt" in folders:
        from bot.notes.formats import slides

        return layouts.recognise(slides.lines(data, gallery), layouts.PROJECTED)
    from bot.notes.formats import workbook

    return workbook.read(data, gallery)
