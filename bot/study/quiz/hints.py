"""Hints, each stronger than the last, and none of them the answer."""

import re
from dataclasses import replace

from bot.store.cards import Card
from bot.study import grading
from bot.study.quiz import asking, blanks, options
from bot.study.quiz.state import Form, Question, Quiz, Step
from bot.text.phrasing import count, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Message, Move

_YES_OR_NO = re.compile(r"\W*(?:yes|no|true|false)\W*", re.IGNORECASE)
_NO_MORE = "Any more would give it away. Have a go, or ask me to show the answer."


def hint(desk: Desk, quiz: Quiz, question: Question, card: Card) -> Step:
    """Give the next hint on the open question."""
    ladder = ladder_for(card, question, spoken=desk.medium.spoken)
    text = ladder[question.hints] if question.hints < len(ladder) else _NO_MORE
    if text is not _NO_MORE:
        question = replace(question, hints=question.hints + 1, given=f"{question.given} {text}")
    message = Message.saying(Move.HINT, text, *asking.choices_for(quiz, question))
    return Step(replace(quiz, question=question), replace(message, cards=(card.id,)))


def ladder_for(card: Card, question: Question, *, spoken: bool = False) -> list[str]:
    """All the hints that a question has, weakest first."""
    if question.form is Form.DRILL:
        return [card.hint]
    if question.form is Form.CHOICE:
        lettered = zip(options.LETTERS, question.options, strict=False)
        wrong = [letter for letter, text in lettered if text not in question.keys]
        return [f"It is not {letter}." for letter in wrong[:-1]]
    if not card.back:
        return [card.hint] if card.hint else []
    own = [card.hint] if card.hint and card.back.casefold() not in card.hint.casefold() else []
    if question.expected or grading.is_exact(card.front, card.back):
        return own + _of_short(question.expected or card.back, spoken)
    points = question.missing or grading.key_points(card.front, card.back) or (card.back,)
    return own + _of_points(points, f"{card.front} {' '.join(question.answers)}", spoken)


def _of_short(answer: str, spoken: bool) -> list[str]:
    words = blanks.WORD.findall(answer)
    if not words or _YES_OR_NO.fullmatch(answer):
        return []
    if words[0][0].isdigit():
        return [f"It is a number with {count(sum(map(str.isdigit, words[0])), 'digit')}."]
    size = (
        f"It is {count(len(words), 'word')}" if len(words) > 1 else f"It has {count(len(words[0]), 'letter')}"
    )
    if len(words[0]) < 3:
        return [f"{size}."]
    first = f"{size}, and starts with “{words[0][0]}”."
    if spoken or len(words[0]) < 6:
        return [first]
    return [first, f"It starts with “{words[0][: len(words[0]) // 2]}”."]


def _of_points(points: tuple[str, ...], known: str, spoken: bool) -> list[str]:
    point = shorten(points[0], 240)
    words = blanks.telling(point, known)
    if not words:
        return []
    cue = cue_for(point, known)
    many = f"I'm looking for {len(points)} points. " if len(points) > 1 else ""
    ladder = [f"{many}{cue}"] if cue else []
    if spoken:
        return ladder + [cue for other in points[1:2] if (cue := cue_for(other, known))] or _of_short(
            words[0], spoken
        )
    # The more telling half stays hidden, so that the outline is never an answer by itself.
    hidden = words[: (len(words) + 1) // 2 + (len(words) < 4)]
    lead = "Fill in the gaps" if ladder or not many else f"{many}Here is one, with gaps"
    return [*ladder, f"{lead}: {blanks.hide(point, hidden, blanks.initial)}"]


def cue_for(point: str, known: str) -> str | None:
    """A nudge toward a point: one of its words, but not its crux, and only if it has several more."""
    words = blanks.telling(point, known)
    return f"Think about “{blanks.written(point, words[1])}”." if len(words) >= 4 else None


def nudge(point: str, known: str) -> str:
    """A hint at one missing point."""
    # Where the learner has said all its key words, the blank is the chief of them and never a filler.
    words = blanks.telling(point, known) or blanks.telling(point, "")[:1] or blanks.lemmas(point)
    hidden = blanks.hide(shorten(point, 240), words, blanks.initial)
    return cue_for(point, known) or f"It goes like this: {hidden}"
