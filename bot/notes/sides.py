"""Makes a card of two sides, or says why they are none."""

import re
import unicodedata
from dataclasses import replace

from bot.notes.lines import MARK, PICTURE, without_pictures
from bot.notes.reading import Entry, Found, Omission, Reason

_PLACEHOLDER = re.compile(
    r"[\[(<_*\s-]*(?:(?:(?:write|type|put|add|insert) )?(?:your "
    r"|the )?answer (?:goes )?here|todo|tbd|to be (?:done|added)"
    r"|your answer|no answer yet|coming soon|click to add \w+|\?{2,}|_{3,})[\])>_*.:!\s]*",
    re.I,
)
_POINTS = re.compile(r"\b(?:this|these|shown|picture|image|figure|diagram|labell?ed|identify)\b", re.I)
_CREDIT = re.compile(
    r"\W*(?:(?:(?:image|photo|picture|figure) )?(?:sources?|credits?"
    r"|licen[cs]e)\s*:|(?:image|photo|picture|figure)"
    r"(?::| (?:by|from|courtesy|licensed|credit|source))|©|copyright\b"
    r"|courtesy of|(?:adapted|retrieved) from|cc[ -]by|https?://).*",
    re.I,
)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def card(front: str, back: str, **details: str) -> Found:
    """The card with these sides, or the reason why there is none."""
    front, back, place = _tidy(front), _tidy(back), details.get("place", "")
    if MARK.search(front) or MARK.search(back):
        front, back = _with_pictures_placed(front, back)
        asked, answered = front.replace(PICTURE, "").strip(), back.replace(PICTURE, "").strip(" -\n")
        is_about_picture = PICTURE in front and _POINTS.search(asked) and not MARK.search(asked)
        if (front and not asked) or (back and not answered) or is_about_picture:
            return Omission("\n".join(filter(None, [asked, answered])), Reason.PICTURE, place)
        if PICTURE in back and _is_credit(answered):
            return Omission(f"{asked}\n{answered}", Reason.PICTURE, place)
    if not front:
        return Omission(back, Reason.NO_QUESTION, place)
    if not back:
        return Omission(front, Reason.NO_ANSWER, place)
    if len(back) < 40 and _PLACEHOLDER.fullmatch(back):
        return Omission(front, Reason.PLACEHOLDER, place)
    return Entry(front, back, **details)  # type: ignore[arg-type]


def _with_pictures_placed(front: str, back: str) -> tuple[str, str]:
    """A picture between "What is this?" and its answer belongs to the question."""
    first, _, rest = back.partition("\n")
    is_shown = MARK.search(first) and not without_pictures(first).strip() and not MARK.search(front)
    if is_shown and _POINTS.search(front) and without_pictures(rest).strip() and not _is_credit(rest):
        return f"{front}\n{first}", rest.strip()
    return front, back


def _is_credit(text: str) -> bool:
    return all(_CREDIT.fullmatch(row) for row in without_pictures(text).split("\n") if row.strip())


def without_credit(entry: Entry) -> list[Found]:
    """A card whose back is a picture and its credit has the picture for its answer."""
    if entry.askable and entry.back_media and entry.back and _is_credit(entry.back):
        return [replace(entry, back=""), Omission(entry.back, Reason.BOILERPLATE, entry.place)]
    return [entry]
