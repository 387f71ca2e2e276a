"""What the words of a line say about its part in the notes."""

import re
import unicodedata
from dataclasses import replace

from bot.notes.lines import MARK, PICTURE, without_pictures
from bot.notes.reading import Entry, Found, Omission, Reason

LONGEST_QUESTION = 400

_ASKS = re.compile(r"(?:what|why|how|which|who|whom|whose|when|where)(?:['’]s)?\b", re.I)
_INVERTED = re.compile(
    r"(?:(?:what|which|who|where|when|why|how)(?:['’]s| is| are| was"
    r"| were| do| does| did| can| would| should)"
    r"|how (?:to|many|much)|differences? between)\b",
    re.I,
)
_ORDERS = re.compile(
    r"(?:briefly |please )?(?:explain|describe|define|compare|contrast|discuss|justify|outline|summari[sz]e"
    r"|derive|prove|distinguish|differentiate|mention|compute|calculate"
    r"|identify|illustrate|true or false|true/false|fill in"
    r"|(?:list|name|state|give|write|show|draw|provide) (?:the|an?|some|all|one|two|three|four|five|\d+))"
    r"\b:? \S",
    re.I,
)
_QUESTION_END = re.compile(r"[?？؟][\"'”’)»]*(?:\s*[(\[][^()\[\]]{1,60}[)\]])?$")
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b[A-Z]\.)\s+(?=[\"“(]?[A-ZÀ-ÞА-Я])"
)
_PLACEHOLDER = re.compile(
    r"[\[(<_*\s-]*(?:(?:(?:write|type|put|add|insert) )?(?:your "
    r"|the )?answer (?:goes )?here|todo|tbd|to be (?:done|added)"
    r"|your answer|no answer yet|coming soon|click to add \w+|\?{2,}|_{3,})[\])>_*.:!\s]*",
    re.I,
)
_POINTS = re.compile(r"\b(?:this|these|shown|picture|image|figure|diagram|labell?ed|identify)\b", re.I)
_ABOUT_SYMBOL = re.compile(r"\b(?:(?:is|does|for|translate) this|symbol|sign|emoji|icon)\b", re.I)
_ORNAMENTS = " \u200d\ufe0f⭐🌟✨🚀👶🔥✅☑✔❓❔❗‼⚠💡🤔🧠📌📝📚🎯👇⬆🟢🟡🔴"
_CREDIT = re.compile(
    r"\W*(?:(?:(?:image|photo|picture|figure) )?(?:sources?|credits?"
    r"|licen[cs]e)\s*:|(?:image|photo|picture|figure)"
    r"(?::| (?:by|from|courtesy|licensed|credit|source))|©|copyright\b"
    r"|courtesy of|(?:adapted|retrieved) from|cc[ -]by|https?://).*",
    re.I,
)
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


def length(text: str) -> int:
    """How many words a text has, counting two characters as one in scripts written without spaces."""
    return len(text.split()) + (0 if text.isascii() else len(_CJK.findall(text)) // 2)


def sentences(text: str) -> list[str]:
    """A line's sentences."""
    return _SENTENCE_BREAK.split(text)


def undecorated(text: str) -> str:
    """A heading or question without the emoji that only adorn it. One that it may be about stays."""
    bare = text.rstrip(_ORNAMENTS)
    return (text if len(bare) < len(text) and _ABOUT_SYMBOL.search(bare) else bare).strip() or text.strip()


def _before_symbols(text: str) -> str:
    end = len(text)
    while end and (
        text[end - 1].isspace()
        or unicodedata.category(text[end - 1]) in {"So", "Cf", "Sk", "Co"}
        or text[end - 1] == "\ufe0f"
    ):
        end -= 1
    return text[:end]


def ends_as_question(text: str) -> bool:
    """Whether a line of a question's length ends in a question mark, symbols and pictures aside."""
    return 2 < len(text) <= LONGEST_QUESTION and bool(_QUESTION_END.search(_before_symbols(text)[-80:]))


def opens_as_question(text: str) -> bool:
    """Whether a line starts with a question word."""
    return bool(_ASKS.match(text))


def is_question(text: str) -> bool:
    """Whether a line asks something, with a question mark or as an exam's instruction."""
    if len(text) > LONGEST_QUESTION:
        return False
    if ends_as_question(text) or _ORDERS.match(text):
        return True
    return bool(_ASKS.match(text) and "?" in text) or bool(_INVERTED.match(text) and not text.endswith("."))


def is_title(text: str, longest: int = 10) -> bool:
    """Whether a line is short and no sentence, as a term or a heading is."""
    return 0 < length(without_pictures(text)) <= longest and not text.endswith((".", ",", ";", "。", "!"))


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
