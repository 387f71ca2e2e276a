"""Multiple choice: which options a key names, and the card that results."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.notes import verbatim
from bot.notes.lines import MARK, without_pictures
from bot.notes.reading import Entry, Found, Omission, Reason
from bot.notes.sides import card

LETTERS = "abcdefghij"

_ONE = r"\(?(?:[a-j]|\d{1,2})\)?"
_BETWEEN = r"\s*(?:,\s*and|[,;&/+|]|\band\b|\s)\s*"
_NAMING = r"(?:(?:option|choice|answer|letter)s?[ _]?)?"
_ONLY_LABELS = re.compile(rf"{_NAMING}({_ONE}(?:{_BETWEEN}{_NAMING}{_ONE}){{0,9}})\.?", re.I)
_LEADING_LABELS = re.compile(
    rf"{_NAMING}({_ONE}(?:{_BETWEEN}{_ONE}){{0,9}})(?:(?<=\))\s"
    rf"|[.:,;]\s|\s*[-–—(]\s?|\s+(?=because|since|is ))(.*)",
    re.I | re.S,
)


def question(stem: str, options: Sequence[str], right: Collection[int], **details: str) -> Found:
    """The card of a question whose `right` options are known by their positions."""
    texts = [" ".join(option.split()) for option in options]
    whole, place = "\n".join([stem, *texts]), details.get("place", "")
    answers = dict.fromkeys(text for index, text in enumerate(texts) if index in right and text)
    if not answers:
        return Omission(whole, Reason.NO_KEY, place)
    if any(MARK.search(text) for text in texts):
        if any(text and not without_pictures(text).strip() for text in texts):
            return Omission(whole, Reason.PICTURE_OPTIONS, place)
        return question(
            stem + "".join(MARK.findall("".join(texts))), [*map(without_pictures, texts)], right, **details
        )
    found = card(stem, whole, **details)
    if isinstance(found, Omission):
        return replace(found, what=whole)
    kept = tuple(dict.fromkeys(filter(None, texts)))
    return replace(found, back="\n".join(answers), options=kept if len(kept) > 1 else ())


def explained(found: Found, explanation: str) -> list[Found]:
    """A card, and what the file says about its answer as a section to search."""
    if not explanation.strip():
        return [found]
    if isinstance(found, Omission):
        return [replace(found, what=f"{found.what}\n{explanation}")]
    if not without_pictures(explanation).strip():
        return [replace(found, back=found.back + explanation.strip())]
    foreign_id = found.foreign_id and f"{found.foreign_id}/why"
    back = f"{without_pictures(found.back).strip()}\n\n{explanation.strip()}".strip()
    return [found, Entry(found.front, back, found.section, found.place, askable=False, foreign_id=foreign_id)]


def by_text(key: str, options: Sequence[str]) -> set[int]:
    """The options whose text a key repeats. Case counts where it tells them apart."""
    for fold in (_bare, lambda text: _bare(text).casefold()):
        texts = [fold(option) for option in options]
        for parts in ([key], key.split("\n"), re.split(r"[;|]", key), re.split(r",? and |,", key)):
            wanted = [fold(part) for part in parts if part.strip()]
            if wanted and all(part in texts for part in wanted):
                return {texts.index(part) for part in wanted}
    return set()


def _bare(text: str) -> str:
    return " ".join(verbatim.restored(text).replace("`", "").split()).removesuffix(".").strip('"“”')


def by_label(key: str, count: int, *, first: int = 1) -> set[int]:
    """The options that a key names by letter, or by number counted from `first`."""
    key = key.strip(" \n[]").replace('"', "").replace("'", "")
    if found := _ONLY_LABELS.fullmatch(key):
        labels = re.findall(r"\d+|[a-j]", re.sub(r"and|option|choice|answer|letter", "", found[1].lower()))
    else:  # ACD
        labels = list(key.lower()) if re.fullmatch("[A-J]+", key) and sorted(set(key)) == list(key) else []
    places = {int(label) - first if label.isdigit() else LETTERS.index(label) for label in labels}
    return places if all(0 <= place < count for place in places) else set()


def resolve(key: str, options: Sequence[str], *, numbered: bool = False) -> tuple[set[int], str]:
    """The options that a written key names, and what else it says. No option if it contradicts itself."""
    key = key.strip()
    is_own_label = key.strip("().").isdigit() == numbered
    labelled, repeated = by_label(key, len(options)), by_text(key, options)
    if right := (labelled or repeated) if is_own_label else (repeated or labelled):
        return right, ""
    if (found := _LEADING_LABELS.fullmatch(key)) and (right := by_label(found[1], len(options))):
        rest = found[2].strip(" -–—:")
        rest = rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest
        if repeated := by_text(rest, options):
            return (right if repeated == right else set()), ""
        if found[1].strip("()").isdigit() == numbered:
            return right, rest
    opening, _, rest = re.sub(r"\.\s| [-–—] |,? (?=because )| (?=\()", "\n", key, count=1).partition("\n")
    return (right, rest) if (right := by_text(opening, options)) else (set(), key)


def from_sides(entry: Entry) -> Entry:
    """A flashcard whose front ends in lettered options and whose back is their key, as a multiple choice."""
    if entry.options or not entry.askable or entry.front.count("\n") < 2:
        return entry
    stem, *parts = re.split(r"\n\s*(?:- )?\(?([A-Ja-j])[.)] +", entry.front)
    options = parts[1::2]
    if len(options) < 2 or "".join(parts[::2]).lower() != LETTERS[: len(options)] or "\n" in options[-1]:
        return entry
    right, rest = resolve(re.sub(r"(?i)^(?:correct )?answer:\s*", "", entry.back), options)
    made = question(stem, options, right)
    if isinstance(made, Omission) or rest:
        return entry
    return replace(entry, front=made.front, back=made.back, options=made.options)


def by_weight(weights: Sequence[float]) -> set[int]:
    """Moodle's right options: those worth full marks, or else all that earn some."""
    return {i for i, weight in enumerate(weights) if weight >= 99} or {
        i for i, weight in enumerate(weights) if weight > 0
    }


def true_or_false(statement: str, is_true: bool, **details: str) -> Found:
    """A statement to judge."""
    return question(statement, ["True", "False"], {int(not is_true)}, **details)


def matching(stem: str, pairs: Sequence[tuple[str, str]], **details: str) -> list[Found]:
    """A card for each thing to match, with all the matches for its options."""
    matches = sorted({match.strip() for _, match in pairs})
    found = [
        question(f"{stem}\n{item.strip()}", matches, {matches.index(match.strip())}, **details)
        for item, match in pairs
        if item.strip()
    ]
    return found or [Omission(stem, Reason.NO_ANSWER)]


def any_of(accepted: Sequence[str]) -> str:
    """The back of a question that accepts several answers."""
    return " or ".join(
        {answer.casefold(): answer for answer in reversed(accepted)}[key]
        for key in dict.fromkeys(map(str.casefold, accepted))
    )
