"""Judges an answer in whichever form its question was put."""

from bot import lab
from bot.store import wordings
from bot.store.cards import Card
from bot.study import grading
from bot.study.grading import Grade, JudgedPoint, Standing
from bot.study.quiz import blanks, items, options
from bot.study.quiz.state import Form, Question
from bot.text.phrasing import listed, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Verdict

_FEW_WORDS = 4  # A longer reply to a gap or a choice is taken as an answer in the learner's own words.


def judge(desk: Desk, card: Card, question: Question, text: str) -> Grade | None:
    """The grade of an answer, or None where it picks none of the choices."""
    if question.form is Form.DRILL:
        return _outright(lab.drill(card.id, question.seed).check(text))
    if question.answers:
        return _follow_up(desk, card, question, text)
    if items.is_pictured(card):
        return Grade(
            Verdict.UNJUDGED, remark="This card's answer is a picture or a sound, which I can't mark."
        )
    if question.form is Form.CHOICE and (grade := _of_choice(question, text)):
        return grade
    if question.form is Form.TERM:
        return _outright(text == card.back.strip() or _names_it(question, text))
    if question.form is Form.CLOZE and _names_it(question, text):
        return _outright(True)
    if question.form is not Form.FREE and len(text.split()) <= _FEW_WORDS and text != card.back.strip():
        return None if question.form is Form.CHOICE else _outright(False)
    if question.given and (filled := _of_outline(card, question, text)):
        return filled
    grade = _free(desk, card, text)
    parroted = question.given and blanks.lemmas(text) and blanks.lemmas(text) <= blanks.lemmas(question.given)
    if parroted and grade.verdict in (Verdict.CORRECT, Verdict.PARTIAL) and text != card.back.strip():
        return Grade(Verdict.INCORRECT, (), "That much was in the hint.")
    return grade


def _outright(right: bool) -> Grade:
    return Grade(Verdict.CORRECT if right else Verdict.INCORRECT, (), "")


def _of_outline(card: Card, question: Question, text: str) -> Grade | None:
    """The grade of a few words that fill the blanks of a hint."""
    points = grading.key_points(card.front, card.back)
    filled = {point for point in points if blanks.fills(point, question.given, text)}
    return _with_points(points, set(points) - filled) if filled else None


def _with_points(points: tuple[str, ...], left: set[str]) -> Grade:
    judged = tuple(JudgedPoint(point, Standing.MISSED if point in left else Standing.HIT) for point in points)
    return Grade(Verdict.PARTIAL if left else Verdict.CORRECT, judged)


def _of_choice(question: Question, text: str) -> Grade | None:
    keys = set(question.keys)
    picked = (
        keys if text == question.expected else options.picked(question.options, text, several=len(keys) > 1)
    )
    if not picked:
        return None
    if picked == keys:
        return _outright(True)
    chosen = listed([f"“{shorten(option, 100)}”" for option in question.options if option in picked])
    # Ticking every box is not half knowing.
    return Grade(Verdict.PARTIAL if picked < keys else Verdict.INCORRECT, remark=f"You chose {chosen}.")


def _names_it(question: Question, text: str) -> bool:
    return grading.names_term(question.expected, text, prompt=question.prompt)


def _free(desk: Desk, card: Card, text: str) -> Grade:
    with desk.db.read() as conn:
        accepted = wordings.accepted(conn, desk.learner.id, card.id)
    rivals = [(other.front, other.back) for other in items.neighbours(desk, card)]
    return grading.grade(card.front, card.back, text, accepted=accepted, rivals=rivals)


def _follow_up(desk: Desk, card: Card, question: Question, text: str) -> Grade:
    """The grade of all that was said so far. Credit once earned is kept, and words given away earn none."""
    if text == card.back.strip():
        return _free(desk, card, text)
    earned = {point for point in question.missing if blanks.fills(point, question.given, text)}
    if question.expected and _names_it(question, text):
        earned.add(question.missing[0])
    known = blanks.lemmas(" ".join((card.front, question.given, *question.answers)))
    if not earned and blanks.lemmas(text) - known:
        together = _free(desk, card, "\n".join((*question.answers, text)))
        earned = {point.text for point in together.points if point.standing is Standing.HIT}
        if (together.verdict is Verdict.CORRECT and earned & set(question.missing)) or together.corrections:
            return together
    return _with_points(question.made + question.missing, set(question.missing) - earned)
