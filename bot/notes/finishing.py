"""Turns what a reader found into a `Reading`: plain text that can be stored, and the media that it uses."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.notes import choices, limits, verbatim
from bot.notes.lines import LOST, MARK
from bot.notes.media import Gallery
from bot.notes.reading import Entry, Found, Omission, Reading, Reason, Scan
from bot.notes.sides import without_credit

_WORTH_SEARCHING = 80  # Characters of a back that is in part unreadable.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def reading(found: Iterable[Found | Scan], gallery: Gallery) -> Reading:
    """Everything in the file's order, and then the media that could not be kept."""
    entries: list[Entry] = []
    omissions: list[Omission] = []
    scans: list[int] = []
    for item in found:
        if isinstance(item, Scan):
            scans.append(item.page)
            continue
        for each in _finished(item, gallery) if isinstance(item, Entry) else [item]:
            if isinstance(each, Entry):
                entries.append(each)
            elif each.what:
                omissions.append(replace(each, what=MARK.sub("", _plain(each.what)).strip() or "a picture"))
    used = {digest for entry in entries for digest in (*entry.front_media, *entry.back_media)}
    media = {digest: each for digest, each in gallery.media.items() if digest in used}
    return Reading(tuple(entries), (*omissions, *dict.fromkeys(gallery.missing)), media, tuple(scans))


def _finished(entry: Entry, gallery: Gallery) -> list[Found]:
    if max(len(entry.front), len(entry.back)) > limits.MAX_SIDE:
        return [Omission(f"{entry.front}\n{entry.back}", Reason.TOO_LONG, entry.place)]
    if entry.is_exact:
        found: list[Found] = [_rewritten(entry, lambda text: _UNSTORABLE.sub("", text))]
    elif entry.askable and LOST in "".join((entry.front, entry.back, *entry.options)):
        section = (
            _finished(replace(entry, askable=False, options=()), gallery)
            if len(entry.back) > _WORTH_SEARCHING
            else []
        )
        return [Omission(f"{entry.front}\n{entry.back}", Reason.INCOMPLETE, entry.place), *section]
    else:
        found = without_credit(choices.from_sides(gallery.attach(_rewritten(entry, _plain))))
    first = found[0]
    if isinstance(first, Entry) and not (first.front.strip() and (first.back.strip() or first.back_media)):
        return [
            Omission(
                first.front + first.back,
                Reason.NO_ANSWER if first.front.strip() else Reason.NO_QUESTION,
                first.place,
            )
        ]
    return found


def _plain(text: str) -> str:
    return _UNSTORABLE.sub("", verbatim.restored(text)).replace(LOST, "[unreadable]")


def _rewritten(entry: Entry, change: Callable[[str], str]) -> Entry:
    names = ("front", "back", "section", "place", "hint", "foreign_id")
    whole = "".join([*(getattr(entry, name) for name in names), *entry.path, *entry.options])
    if change(whole) == whole:
        return entry
    entry = replace(entry, **{name: change(getattr(entry, name)) for name in names})  # type: ignore[arg-type]
    return replace(entry, path=tuple(map(change, entry.path)), options=tuple(map(change, entry.options)))
