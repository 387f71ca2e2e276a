"""Multiple choice: the options that a card is asked with, and which of them an answer picks."""

import re
import string
from collections.abc import Sequence

from rapidfuzz import fuzz

from bot import writer
from bot.models.embedding import embed
from bot.store import cards
from bot.store.cards import Card
from bot.study import grading
from bot.study.quiz import blanks, items
from bot.text.phrasing import shorten
from bot.turn.desk import Desk
from bot.writer import options as written_options

LETTERS = string.ascii_uppercase
_MADE = 4  # Options of a card that has none of its own.
_NEAREST = 10  # Cards whose answers may serve as wrong options.
_LENGTH = 100  # What a Telegram poll takes.
_TOO_ALIKE = 0.85  # A distractor this near the right answer may be right too.
# An option that names others by their place or letter loses its sense when they move.
_NAMES_OTHERS = re.compile(
    r"(?i:\b(?:above|below|preceding|previous|both|neither|(?:all|none|any) of (?:these|them|the options))\b)"
    r"|\b\(?[A-Ha-h]\)?(?:,| and| or| &) \(?[A-Ha-h]\b"
)
_LEAD = (
    r"(?:(?:i think|i guess|i'd say|maybe|is it|it'?s|it is|the answers? (?:is|are)|answers?|options?|"
    r"letters?|numbers?|both|the|um+|uh+),?\s+)*"
)
_TAIL = r"(?: ones?| options?)?(?:,? i think|,? maybe)?"
_BETWEEN = re.compile(r"\s*(?:[,;&+/\n]|\band\b)[\s,]*(?:and\s+)?")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")


def own(desk: Desk, card: Card) -> tuple[str, ...]:
    """The options that a card's file gave it, shuffled where they allow it."""
    options = list(card.options[: len(LETTERS)])
    if len(options) > 2 and not any(map(_NAMES_OTHERS.search, options)):
        desk.random.shuffle(options)
    return tuple(options)


def made(desk: Desk, card: Card) -> tuple[str, tuple[str, ...]] | None:
    """The right option and all the options of a card that has none, if there are enough."""
    with desk.db.read() as conn:
        written = written_options.stored(conn, card)
    right, wrong = (card.back, list(written)) if written else _from_neighbours(desk, card)
    if len(wrong) < 2:
        return None
    options = [right, *wrong[: _MADE - 1]]
    desk.random.shuffle(options)
    return right, tuple(options)


def prepare(desk: Desk, card_ids: Sequence[str]) -> None:
    """Have the writer make the wrong options of cards that are about to be asked."""
    if writer.available():
        desk.on_commit(
            lambda conn: written_options.wanted(conn, cards.get_many(conn, desk.learner, card_ids))
        )


def _from_neighbours(desk: Desk, card: Card) -> tuple[str, list[str]]:
    """A card's main point, and those of the most similar cards nearby, for when the writer has made none."""
    right = _option(card)
    texts = list(
        dict.fromkeys(_option(other) for other in items.neighbours(desk, card)[:_NEAREST] if other.back)
    )
    vectors = embed([right, *texts])
    ranked = sorted(zip(vectors[1:] @ vectors[0], texts, strict=True), reverse=True)
    exact = grading.is_exact(card.front, card.back)
    return right, [
        text for near, text in ranked if (exact or near < _TOO_ALIKE) and text.casefold() != right.casefold()
    ]


def _option(source: Card) -> str:
    """A card's main point, without the name that would give its card away."""
    point, name = items.main_point(source), items.term_of(source) or source.front
    subject = re.match(r"(.{1,60}?) (?:is|are|means|refers to) (.{20,})", point, re.DOTALL)
    if subject and blanks.lemmas(subject[1]) & blanks.lemmas(source.front):
        point = subject[2]
    elif not grading.is_exact(source.front, source.back):
        point = re.sub(r"…(?:[\s(-]+…\)?)+", "…", blanks.hide(point, blanks.lemmas(name), lambda _: "…"))
    return shorten(point[:1].upper() + point[1:] if subject else point, _LENGTH)


def letters_of(options: tuple[str, ...], chosen: list[str]) -> list[str]:
    """The letters that some options were shown with."""
    return [letter for letter, option in zip(LETTERS, options, strict=False) if option in chosen]


def picked(options: tuple[str, ...], answer: str, *, several: bool = False) -> set[str]:
    """The options that an answer picks by their letters, places or words, as they were shown."""
    said = _bare(answer)
    # Typed alone, an option that is itself a letter means that option, as in a question on vitamins.
    if exact := [option for option in options if option == answer.strip()] or [
        option for option in options if _bare(option) == said
    ]:
        return {exact[0]}
    listed = re.fullmatch(rf"{_LEAD}(.*?){_TAIL}", said, re.DOTALL)
    rest = listed[1] if listed else said
    parts = _BETWEEN.split(rest)
    if re.fullmatch(r"[a-z](?: [a-z])+", rest) or (several and re.fullmatch(r"[a-h]{2,6}", rest)):
        parts = list(rest.replace(" ", ""))
    each = [_one(options, part) for part in parts]
    if all(each):
        return {option for option in each if option}
    return set(filter(None, [_one(options, rest)]))


def _bare(text: str) -> str:
    return text.casefold().strip(" .!?")


def _one(options: tuple[str, ...], said: str) -> str | None:
    places = dict(zip(_PLACES, options, strict=False)) | {"last": options[-1]}
    places |= dict(zip(LETTERS.lower(), options, strict=False))
    if lettered := re.match(r"\(?([a-z])\)", said):
        return places.get(lettered[1])
    if not any(option[:1].isdigit() for option in options):
        places |= {str(number): option for number, option in enumerate(options, 1)}
    places |= {_bare(option): option for option in options}
    named = re.fullmatch(r"(?:the )?\(?(\w+)(?:\).*|\.\s.*| one)?", said, re.DOTALL)
    if option := places.get(said) or (named and places.get(named[1])):
        return option
    words = blanks.lemmas(said)
    holding = [option for option in options if words and words <= blanks.lemmas(option)]
    if len(holding) == 1:
        return holding[0]
    nearest = max(options, key=lambda option: fuzz.ratio(said, _bare(option)))
    return nearest if len(said) > 8 and fuzz.ratio(said, _bare(nearest)) >= 88 else None
