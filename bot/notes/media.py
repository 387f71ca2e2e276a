"""Gathers a file's pictures and sounds. Each stands in the text as one character until its card is made."""

import base64
import binascii
import io
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from bot.notes import limits
from bot.notes.lines import FIRST_MARK, MARK, PICTURE, without_pictures
from bot.notes.reading import Entry, Media, Omission, Reason

Source = Callable[[str], bytes | None]  # The bytes of a file that the notes name, if it came with them.

_SHOWN = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "MPO": "image/jpeg",
    "GIF": "image/gif",
    "WEBP": "image/webp",
}
_OPENED = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SOUNDS = {
    "audio/mpeg": re.compile(rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"),
    "audio/ogg": re.compile(rb"OggS"),
    "audio/wav": re.compile(rb"RIFF....WAVE", re.S),
    "audio/flac": re.compile(rb"fLaC"),
    "audio/mp4": re.compile(rb"....ftypM4A", re.S),
}
_DATA = re.compile(r"data:[^,]{0,100};base64,")
_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.I)


class Gallery:
    """The media of one file."""

    def __init__(self, source: Source = lambda name: None) -> None:
        self.source = source
        self.media: dict[str, Media] = {}  # By digest.
        self.missing: list[Omission] = []
        self._digests: dict[str, str] = {}  # By mark.
        self._marks: dict[str, str] = {}  # By digest.
        self._links: dict[str, str] = {}
        self._size = 0

    def add(self, data: bytes | None, name: str = "a picture") -> str:
        """The mark for these bytes; `PICTURE`, and a line in the report, if they cannot be kept."""
        media = _checked(data) if data and len(data) <= limits.MAX_PICTURE else None
        if media and (digest := media.digest) in self._marks:
            return self._marks[digest]
        if (
            media is None
            or self._size + len(media.data) > limits.MAX_MEDIA
            or len(self.media) >= limits.MAX_PICTURES
        ):
            self.missing.append(Omission(name, Reason.MEDIA_REFUSED if data else Reason.MEDIA_ABSENT))
            return PICTURE
        mark = chr(FIRST_MARK + len(self.media))
        self.media[digest], self._marks[digest], self._digests[mark] = media, mark, digest
        self._size += len(media.data)
        return mark

    def link(self, address: str) -> str:
        """The mark for what an address names. Nothing is ever fetched."""
        if embedded := _DATA.match(address):
            try:
                return self.add(base64.b64decode(unquote(address[embedded.end() :])))
            except binascii.Error:
                return self.add(None)
        if address not in self._links:
            data = (
                None if _ELSEWHERE.match(address) else self.source(address) or self.source(unquote(address))
            )
            self._links[address] = self.add(data, address or "a picture")
        return self._links[address]

    def get(self, mark: str) -> Media | None:
        """What a mark stands for."""
        return self.media.get(self._digests.get(mark, ""))

    def digests(self, marks: str) -> tuple[str, ...]:
        """The digests of the marks in a text."""
        return tuple(dict.fromkeys(self._digests[m] for m in MARK.findall(marks) if m in self._digests))

    def attach(self, entry: Entry) -> Entry:
        """Move the marks in a card's text to its lists of media."""
        texts = (entry.front, entry.back, entry.section, entry.hint, *entry.path)
        if not MARK.search("".join(texts)):
            return entry
        front, back, section, hint, *path = map(_closed_up, texts)
        shown = self.digests(entry.front)
        is_heard = bool(shown) and all(self.media[digest].type.startswith("audio") for digest in shown)
        return replace(
            entry,
            front=front or ("[sound]" if is_heard else "[picture]"),
            back=back,
            section=section,
            hint=hint,
            path=tuple(filter(None, path)),
            front_media=shown,
            back_media=self.digests(entry.back),
        )


def _closed_up(text: str) -> str:
    if not MARK.search(text):
        return text
    rows = [
        row for row in text.split("\n") if not (MARK.search(row) and not without_pictures(row).strip(" -"))
    ]
    text = re.sub(rf" ?{MARK.pattern}+(?= |$)", "", "\n".join(rows), flags=re.M)
    return re.sub(r"\n{3,}", "\n\n", without_pictures(text)).strip()


def _checked(data: bytes) -> Media | None:
    """The bytes decide the type, so nothing that can run script passes under a picture's name."""
    if sound := next((kind for kind, start in _SOUNDS.items() if start.match(data)), None):
        return Media(data, sound)
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=_OPENED) as picture:
            if picture.width * picture.height > limits.MAX_PIXELS:
                return None
            if picture.format in _SHOWN:
                return Media(data, _SHOWN[picture.format])
            out = io.BytesIO()
            picture.convert("RGB").save(out, "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return Media(out.getvalue(), "image/png")


def data_address(media: Media) -> str:
    """Media as a `data:` address, which `Gallery.link` reads."""
    return f"data:{media.type};base64,{base64.b64encode(media.data).decode()}"


class Folder:
    """The files that a note at `path` may name: those within `root`, symbolic links followed."""

    def __init__(self, path: Path, root: Path | None) -> None:
        self.home = path.parent.resolve()
        self.root = root.resolve() if root else self.home
        self.is_vault = root is not None
        self._by_name: dict[str, Path] | None = None

    def __call__(self, name: str) -> bytes | None:
        """A file's bytes, or just enough of them to show that there are too many."""
        name = name.replace("\\", "/")
        return (
            self._read(self.home / name) or self._read(self.root / name.lstrip("/")) or self._anywhere(name)
        )

    def _anywhere(self, name: str) -> bytes | None:
        """Obsidian links by name alone. Only a folder that is imported whole is searched throughout."""
        if "/" in name or not name:
            return None
        if self._by_name is None:
            paths = self.root.rglob("*.*") if self.is_vault else self.root.glob("[Aa]ttachments/*.*")
            self._by_name = {path.name: path for path in sorted(paths, reverse=True)}
        return self._read(self._by_name[name]) if name in self._by_name else None

    def _read(self, path: Path) -> bytes | None:
        try:
            path = path.resolve()
            if not (path.is_relative_to(self.root) and path.is_file()):
                return None
            with path.open("rb") as file:
                return file.read(limits.MAX_PICTURE + 1)
        except (OSError, ValueError, RuntimeError):  # No such name, or a loop of links.
            return None
