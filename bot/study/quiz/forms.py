"""Turns a card into a question of one form or another."""

from dataclasses import replace

from bot.store.cards import Card
from bot.store.standing import DRILL
from bot.study import grading
from bot.study.quiz import blanks, items, options
from bot.study.quiz.state import Form, Question
from bot.turn.desk import Desk


def free(card: Card) -> Question:
    """The front as it stands, or as a question where it is only a term."""
    front = card.front.strip()
    if (
        items.ASKS.search(front)
        or "\n" in front
        or len(front.split()) > 10
        or card.options
        or card.front_media
        or items.is_pictured(card)
    ):
        prompt = front
    elif grading.is_exact(card.front, card.back):
        prompt = f"What goes with “{front}”?"
    elif items.CONTRAST.search(front):
        prompt = f"{front}: how do they differ?"
    else:
        prompt = f"What can you tell me about “{front}”?"
    return Question(card.id, Form.FREE, prompt)


def cloze_of(point: str, known: str) -> tuple[str, str] | None:
    """A point with its crux left out, and that word; None where too little would remain."""
    words = blanks.telling(point, known)
    if not words or len(blanks.WORD.findall(point)) < 3:
        return None
    return blanks.hide(point, words[:1], blanks.gap), blanks.written(point, words[0])


def cloze(_: Desk, card: Card) -> Question | None:
    """The main point with a word to fill in."""
    made = cloze_of(items.main_point(card), card.front)
    return made and Question(card.id, Form.CLOZE, f"{free(card).prompt}\nFill in the gap: {made[0]}", made[1])


def term(_: Desk, card: Card) -> Question | None:
    """The definition, asking for the term."""
    name = items.term_of(card)
    if not name:
        return None
    definition = blanks.hide(items.main_point(card), blanks.lemmas(name), blanks.gap)
    return Question(card.id, Form.TERM, f"Which term is this?\n{definition}", name)


def choice(desk: Desk, card: Card) -> Question | None:
    """The answer among wrong ones."""
    made = options.made(desk, card)
    return made and Question(card.id, Form.CHOICE, free(card).prompt, *made)


_MAKERS = {Form.CLOZE: cloze, Form.TERM: term, Form.CHOICE: choice}


def make(desk: Desk, card: Card, wanted: Form | None, misses: int = 0, seed: int = 0) -> Question:
    """A question in the form wanted; else free text, or an easier form for a card that keeps failing."""
    if card.id.startswith(DRILL):
        return Question(card.id, Form.DRILL, card.front, seed=seed)
    own = Question(card.id, Form.CHOICE, card.front, card.back, options.own(desk, card))
    if own.keys:  # A learner's fix may have taken the answer out of the options.
        question = own
    else:
        made = (_MAKERS[form](desk, card) for form in _forms(desk, wanted, misses) if card.back.strip())
        question = next(filter(None, made), None) or free(card)
    return replace(question, version=items.version(card), media=card.front_media)


def _forms(desk: Desk, wanted: Form | None, misses: int) -> list[Form]:
    if wanted:
        return [wanted] if wanted in _MAKERS else []
    if misses < 2:
        return []
    forms = [Form.TERM, Form.CLOZE, Form.CHOICE] if misses == 2 else [Form.CHOICE, Form.CLOZE, Form.TERM]
    return [
        form for form in forms if form is not Form.CLOZE or not desk.medium.spoken
    ]  # A gap is hard to hear.
