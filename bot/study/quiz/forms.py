"""Turns a card into a question of one form or another."""

import re

from rapidfuzz import fuzz

from bot.models.embedding import embed
from bot.store.cards import Card
from bot.study import grading
from bot.study.quiz import blanks, items
from bot.study.quiz.state import Form, Question
from bot.text.phrasing import shorten
from bot.turn.desk import Desk

LETTERS = "ABCD"
_OPTION_LENGTH = 100  # What a Telegram poll takes.
_TOO_ALIKE = 0.85  # A distractor this near the right answer may be right too.
_ASKS = re.compile(
    r"[?？]|_{3,}|\[(?:\.\.\.|…)\]|[.:。]$|"
    r"^(?:what|why|how|when|where|which|who|explain|describe|define|name|list|give|state|"
    r"compare|discuss|justify|mention|compute|calculate|translate|write|show|is|are|do|does|can)\b",
    re.IGNORECASE,
)
_DEFINES = re.compile(r"(?:what(?: is| are|'s)|define) (?:an? |the )?(?P<term>[^?,]+)\??", re.IGNORECASE)
_LEAD = (
    r"(?:(?:i think|i guess|i'd say|maybe|is it|it'?s|it is|the answer is|answer|option|letter|number|the|"
    r"um+|uh+),?\s+)*"
)
_CONTRAST = re.compile(r"\s(?:vs\.?|versus)\s", re.IGNORECASE)


def free(card: Card) -> Question:
    """The front as it stands, or as a question where it is only a term."""
    front = card.front.strip()
    if _ASKS.search(front) or "\n" in front or len(front.split()) > 10:
        prompt = front
    elif grading.is_exact(card.front, card.back):
        prompt = f"What goes with “{front}”?"
    elif _CONTRAST.search(front):
        prompt = f"{front}: how do they differ?"
    else:
        prompt = f"What can you tell me about “{front}”?"
    return Question(card.id, Form.FREE, prompt)


def _main_point(card: Card) -> str:
    return next(iter(grading.key_points(card.front, card.back)), card.back)


def cloze_of(point: str, known: str) -> tuple[str, str] | None:
    """A point with its crux left out, and that word; None where too little would remain."""
    words = blanks.telling(point, known)
    if not words or len(blanks.WORD.findall(point)) < 3:
        return None
    return blanks.hide(point, words[:1], blanks.gap), blanks.written(point, words[0])


def cloze(_: Desk, card: Card) -> Question | None:
    """The main point with a word to fill in."""
    made = cloze_of(_main_point(card), card.front)
    return made and Question(card.id, Form.CLOZE, f"{free(card).prompt}\nFill in the gap: {made[0]}", made[1])


def term_of(card: Card) -> str | None:
    """The term that a card defines, if it defines one."""
    asked = _DEFINES.fullmatch(card.front.strip())
    term = asked["term"] if asked else None if _ASKS.search(card.front) else card.front
    return term.strip() if term and len(term.split()) <= 5 and not _CONTRAST.search(term) else None


def term(_: Desk, card: Card) -> Question | None:
    """The definition, asking for the term."""
    name = term_of(card)
    if not name:
        return None
    definition = blanks.hide(_main_point(card), blanks.lemmas(name), blanks.gap)
    return Question(card.id, Form.TERM, f"Which term is this?\n{definition}", name)


def choice(desk: Desk, card: Card) -> Question | None:
    """The main point among those of the deck's most similar cards."""
    right = _option(card)
    texts = list(dict.fromkeys(_option(other) for other in items.neighbours(desk, card)))
    vectors = embed([right, *texts])
    ranked = sorted(zip(vectors[1:] @ vectors[0], texts, strict=True), reverse=True)
    exact = grading.is_exact(card.front, card.back)
    wrong = [
        text for near, text in ranked if (exact or near < _TOO_ALIKE) and text.casefold() != right.casefold()
    ]
    if len(wrong) < 2:
        return None
    options = [right, *wrong[: len(LETTERS) - 1]]
    desk.random.shuffle(options)
    return Question(card.id, Form.CHOICE, free(card).prompt, right, tuple(options))


def _option(source: Card) -> str:
    """A card's main point, without the name that would give its card away."""
    point, name = _main_point(source), term_of(source) or source.front
    subject = re.match(r"(.{1,60}?) (?:is|are|means|refers to) (.{20,})", point, re.DOTALL)
    if subject and blanks.lemmas(subject[1]) & blanks.lemmas(source.front):
        point = subject[2]
    elif not grading.is_exact(source.front, source.back):
        point = re.sub(r"…(?:[\s(-]+…\)?)+", "…", blanks.hide(point, blanks.lemmas(name), lambda _: "…"))
    return shorten(point[:1].upper() + point[1:] if subject else point, _OPTION_LENGTH)


def picked(question: Question, text: str) -> str | None:
    """The option that an answer picks, by its letter, its place or its words, as they were shown."""
    options, said = question.options, text.casefold().strip(" .!?")
    if letter := re.fullmatch(rf"{_LEAD}\(?([a-d])(?:\).*|,? i think|,? maybe)?", said):
        index = LETTERS.lower().index(letter[1])
        return options[index] if index < len(options) else None
    by_likeness = sorted(options, key=lambda option: -fuzz.ratio(said, option.casefold().strip(" .!?")))
    if said == by_likeness[0].casefold().strip(" .!?"):
        return by_likeness[0]
    places = dict(zip(("first", "second", "third", "fourth"), options, strict=False)) | {"last": options[-1]}
    if not any(option[:1].isdigit() for option in options):
        places |= {str(number): option for number, option in enumerate(options, 1)}
    if (place := re.fullmatch(rf"{_LEAD}(\w+)(?: one| option)?", said)) and place[1] in places:
        return places[place[1]]
    words = blanks.lemmas(said)
    holding = [option for option in options if words and words <= blanks.lemmas(option)]
    if len(holding) == 1:
        return holding[0]
    close = len(said) > 8 and fuzz.ratio(said, by_likeness[0].casefold()) >= 88
    return by_likeness[0] if close else None


_MAKERS = {Form.CLOZE: cloze, Form.TERM: term, Form.CHOICE: choice}


def make(desk: Desk, card: Card, wanted: Form | None, misses: int) -> Question:
    """A question in the form wanted; else free text, or an easier form for a card that keeps failing."""
    if wanted:
        forms = [wanted]
    elif misses >= 3:
        forms = [Form.CHOICE, Form.CLOZE, Form.TERM]
    elif misses == 2:
        forms = [Form.TERM, Form.CLOZE, Form.CHOICE]
    else:
        forms = []
    if desk.medium.spoken and not wanted and Form.CLOZE in forms:
        forms.remove(Form.CLOZE)  # A gap is hard to hear.
    made = (_MAKERS[form](desk, card) for form in forms if form in _MAKERS)
    return next(filter(None, made), None) or free(card)
