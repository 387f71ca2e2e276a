"""Question banks in tables: a column for the question, some for its options, and one for the key."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.notes import choices, headers
from bot.notes.cues import is_question
from bot.notes.headers import Row, cell
from bot.notes.reading import Found, Omission
from bot.notes.sides import card
from bot.notes.vocabulary import EXPLANATION_HEADERS, FRONT_HEADERS, KEY_HEADERS

_OPTION = re.compile(
    r"(?:(?:answer)?(?:option|choice)|opt|op|ans(?:wer)?|alternativ[ea]"
    r"|response|reponse|antwort|opcion|respuesta|choix)"
    r"(?:[a-j]|\d\d?)|[a-j]|[aq]\d|\d"
)
_WRONG = re.compile(r"(?:distract[oe]r|wrong|incorrect|false|decoy)(?:answer|option|choice)?s?[a-j\d]?")
_LISTED = re.compile(r"(?:answer|mcq)?(?:option|choice|alternative)s|(?:possible)?answers")
_TICK = re.compile(r"^(?:\*(?=[^*]+$)|[✓✔✅])\s*|\s*(?:[✓✔✅]|\(correct\)|(?<=\w{2})\*)$", re.I)
_LETTER = re.compile(r"\(?([A-Ja-j])[.):]\s+")
_Key = Callable[[str, Sequence[str]], set[int]]


@dataclass(frozen=True)
class Columns:
    """Which column holds what."""

    question: int
    options: tuple[int, ...]
    key: int | None
    listed: bool = False  # Each of `options` holds several.
    wrong: bool = False  # The options are only the wrong ones, and the key is the right one.
    from_zero: bool = False  # Unless the keys show otherwise.
    explanation: int | None = None
    details: dict[str, int] = field(default_factory=dict)

    @property
    def used(self) -> set[int | None]:
        """Every column that the cards take something from."""
        return {self.question, *self.options, self.key, self.explanation, *self.details.values()}


def is_list_of_options(header: str) -> bool:
    """Whether a header stands over cells that each hold several options."""
    return bool(_LISTED.fullmatch(name := headers.name(header)) or _WRONG.fullmatch(name))


def columns_by_name(header: Row) -> Columns | None:
    """The columns of a header that names a question and its options."""
    names = [headers.name(text) for text in header]
    question = headers.find(names, ("question", *FRONT_HEADERS, "stem", "questiontitle", "text", "title"))
    options = [index for index, name in enumerate(names) if _OPTION.fullmatch(name)]
    options.sort(key=lambda index: (names[index][-2:].isdigit(), names[index][-1]))
    if question is None and sum(len(names[index]) > 2 for index in options) < 2:
        return None
    wrong = [index for index, name in enumerate(names) if _WRONG.fullmatch(name)]
    listed = [index for index, name in enumerate(names) if _LISTED.fullmatch(name)][:1]
    chosen = options if len(options) > 1 else wrong or listed
    key = headers.find(["" if index in chosen else name for index, name in enumerate(names)], KEY_HEADERS)
    if key is None:
        key = next(
            (i for i, name in enumerate(names) if name.startswith("correct") and i not in chosen), None
        )
    are_answers = all(re.fullmatch(r"answers|(?:ans(?:wer)?|a|q)?\d", names[index]) for index in chosen)
    if not chosen or (key is None and are_answers and len(chosen) < 3):
        return None
    if question is None:  # Under a header of its own words.
        question = next((index for index in reversed(range(min(chosen))) if index != key), len(names))
    return Columns(
        question,
        tuple(chosen),
        key,
        listed=len(chosen) == 1 and names[chosen[0]].endswith("s"),
        wrong=chosen is wrong,
        from_zero=bool(re.search("index|idx", cell(names, key))),
        explanation=headers.find(names, EXPLANATION_HEADERS),
        details=headers.details(names),
    )


def columns_by_content(rows: Sequence[Row]) -> Columns | None:
    """The columns of a table without a known header, where one names an option in nearly every row."""
    width = max(map(len, rows), default=0)
    if width < 4:
        return None

    def share(test: Callable[[Row], object]) -> float:
        return sum(bool(test(row)) for row in rows) / len(rows)

    asking = [share(lambda row, i=i: _is_stem(cell(row, i))) for i in range(width - 3)]  # type: ignore[misc]
    asks = max(asking) >= 0.5
    sizes = [sum(len(cell(row, i)) for row in rows) for i in range(width - 3)]
    question = asking.index(max(asking)) if asks else sizes.index(max(sizes))
    for key in (*range(width - 1, question + 2, -1), question + 1):
        options = tuple(range(key + 1, width) if key == question + 1 else range(question + 1, key))

        def names_one(row: Row, key: int = key, options: tuple[int, ...] = options) -> object:
            value, texts = cell(row, key).strip(), [cell(row, index) for index in options]
            is_longest = len(cell(row, question).split()) > max(2, *(len(text.split()) for text in texts))
            is_sure = asks or (len(options) > 2 and (is_longest or not value.isdigit()))
            return is_sure and (
                choices.by_text(value, texts) or choices.by_label(value, len(texts)) or value == "0"
            )

        varies = len({cell(row, key) for row in rows}) > 1 or len(rows) < 4 or len(options) > 2
        if len(options) <= len(choices.LETTERS) and varies and share(names_one) >= 0.75:
            return Columns(question, options, key)
    options = tuple(range(question + 1, width))
    if share(lambda row: any(_TICK.search(cell(row, index)) for index in options)) >= 0.75 and asks:
        return Columns(question, options, None)
    return None


def _is_stem(text: str) -> bool:
    return is_question(text.strip()) or text.rstrip().endswith((":", "?", "…", "...")) or "___" in text


def read(rows: Sequence[Row], columns: Columns, place: str = "") -> Iterator[list[Found]]:
    """What each row gives."""
    options = [_options(row, columns) for row in rows]
    keys = [cell(row, columns.key).strip() for row in rows]
    find = _way_of_keys(keys, options, columns.from_zero)
    # Beside an answer that is never among them, the options are the wrong ones.
    are_wrong = columns.wrong or all(
        len(key) > 1 and not (find(key, texts) or choices.resolve(key, texts)[0] or key.isdigit())
        for key, texts in zip(keys, options, strict=True)
    )
    are_wrong = are_wrong and (columns.wrong or len(rows) > 1)
    for row, texts, key in zip(rows, options, keys, strict=True):
        stem = cell(row, columns.question)
        details = {"place": place, **{name: cell(row, i).strip() for name, i in columns.details.items()}}
        if not any(texts):
            found = card(stem, key, **details)
        elif are_wrong:
            texts = sorted([key, *texts])  # Or the right one would always stand first.
            found = choices.question(stem, texts, {texts.index(key)}, **details)
        elif not key:
            ticked = {index for index, text in enumerate(texts) if _TICK.search(text)}
            right = ticked if len(ticked) < len(texts) else set()
            found = choices.question(stem, [_TICK.sub("", text) for text in texts], right, **details)
        else:
            right = find(key, texts) or (set() if key.isdigit() else choices.resolve(key, texts)[0])
            found = choices.question(stem, texts, right, **details)
        explanation = cell(row, columns.explanation)
        yield choices.explained(
            found, f"{key}\n{explanation}" if isinstance(found, Omission) else explanation
        )


def from_objects(header: Row, rows: Sequence[Row]) -> list[list[Found]]:
    """What each of a program's objects gives. Programs count the items of a list from 0."""
    columns = columns_by_name(header)
    return (
        list(read(rows, replace(columns, from_zero=columns.from_zero or columns.listed))) if columns else []
    )


def _options(row: Row, columns: Columns) -> list[str]:
    texts = [cell(row, index).strip() for index in columns.options]
    texts = _listed(texts[0]) if columns.listed else texts
    while texts and not texts[-1]:
        texts.pop()
    letters = [_LETTER.match(_TICK.sub("", text)) for text in texts]
    if "".join(found[1] if found else "?" for found in letters).lower() == choices.LETTERS[: len(texts)]:
        return [_LETTER.sub("", text, count=1) for text in texts]
    return texts


def _listed(text: str) -> list[str]:
    if text.startswith("[") and text.endswith("]") and len(text) < 20_000:
        try:
            return [
                str(option).encode("utf-16", "surrogatepass").decode("utf-16")
                for option in ast.literal_eval(text)
            ]
        except (ValueError, SyntaxError, TypeError):
            text = text[1:-1]
    for between in (r"\n", r"\|+", r"[,;]?\s+(?=\(?[B-Jb-j]\) )", ";", r",?\s+(?=[B-J]\. )", ","):
        if len(parts := re.split(between, text)) > 1:
            return [part.strip().removeprefix("- ") for part in parts if part.strip()]
    return [text]


def _way_of_keys(keys: Sequence[str], options: Sequence[Sequence[str]], from_zero: bool) -> _Key:
    """How the whole column names its options, since a key of 2 may be a position or an option's text."""

    def counted_from(first: int) -> _Key:
        return lambda key, texts: choices.by_label(key, len(texts), first=first)

    def flags(key: str, texts: Sequence[str]) -> set[int]:
        marks = re.split(r"[\s,]+", key)
        is_flags = len(marks) >= len(texts) > 1 and set(marks) <= {"0", "1"}
        return {index for index, mark in enumerate(marks) if mark == "1"} if is_flags else set()

    ways = [flags, choices.by_text, counted_from(int(not from_zero)), counted_from(int(from_zero))]
    if all(len(key) < 2 and not key.isdigit() for key in keys):  # Letters, even among the blood groups.
        ways.insert(0, ways[2])
    return max(
        ways, key=lambda way: sum(bool(way(key, texts)) for key, texts in zip(keys, options, strict=True))
    )
