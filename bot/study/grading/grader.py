"""From an answer to its grade: what can be computed first, and then what the fitted head reads."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.models.entailment import entail
from bot.study.grading import amounts, calendar_dates, head
from bot.study.grading.algebra import grade_formula
from bot.study.grading.attempt import Attempt
from bot.study.grading.feedback import Rivals, confusion, explain
from bot.study.grading.legibility import is_code, is_foreign, is_formula, is_mostly_english, without_pictures
from bot.study.grading.lists import grade_list, grade_order
from bot.study.grading.marks import Correction, Grade
from bot.study.grading.points import Rubric, rubric
from bot.study.grading.short_backs import form_of, grade_short, polarity, says_yes_or_no
from bot.study.grading.tidying import MAX_ANSWER, Wording, tidy, unhedged
from bot.study.grading.tokens import fold, words
from bot.turn.reply import Verdict

_SHORT = 12  # Characters.
_UNLIKE = "I can't tell whether that comes to the same as the formula or code in your notes."


def grade(front: str, back: str, answer: str, *, accepted: Sequence[str] = (), rivals: Rivals = ()) -> Grade:
    """Mark an answer.

    `accepted` are wordings that this learner was right with; `rivals` are nearby cards' fronts and backs.
    """
    card, answer = rubric(front, back), answer.strip()
    if _is_among(answer, accepted, cased=_is_cased(back)):
        return Grade.uniform(Verdict.CORRECT, card.points)
    if not (marked := settled(front, back, answer, rivals)):
        attempt = attempt_at(card, answer)
        marked = concluded(
            attempt, head.fitted().judge(head.Evidence.of(attempt, *entail(attempt.inferences())))
        )
    if marked.verdict is Verdict.INCORRECT:
        return replace(marked, confused_with=confusion(card, answer, rivals))
    return marked


def settled(front: str, back: str, answer: str, rivals: Rivals = ()) -> Grade | None:
    """The grade of an answer that the head need not read."""
    card = rubric(front, back)
    if _is_among(answer, [back, " ".join(card.statements), " ".join(card.points)], cased=_is_cased(back)):
        return Grade.uniform(Verdict.CORRECT, card.points)
    answer = re.sub(r"[^\S\n]+", " ", answer[:MAX_ANSWER])
    if not answer:
        return Grade.uniform(Verdict.INCORRECT, card.points)
    if not without_pictures(back):
        return Grade(
            Verdict.UNJUDGED, remark="This card's answer is a picture or a sound, which I can't mark."
        )
    return _computed(front, back, answer, rivals) or _unreadable(card, back, answer) or _blank(card, answer)


def attempt_at(card: Rubric, answer: str) -> Attempt:
    """An answer as the head is to read it."""
    return Attempt.of(card, read(card, answer[:MAX_ANSWER]))


def concluded(attempt: Attempt, judgement: head.Judgement) -> Grade:
    """The grade that follows from the head's judgement. It fails no formula that it could not check."""
    doubtful = judgement.verdict is Verdict.INCORRECT and not attempt.alignment.flipped
    if doubtful and is_formula(attempt.answer):
        return Grade(Verdict.UNJUDGED, remark=_UNLIKE)
    return explain(attempt, judgement)


def _is_cased(back: str) -> bool:
    """Whether case may be what a back is about: it is very short, or has symbols that differ only so."""
    symbols = {
        word
        for word in re.findall(r"\b[A-Za-z]{1,4}\b", back[:MAX_ANSWER])
        if not word[1:] or not word.istitle()
    }
    return len(back) <= _SHORT or len({word.lower() for word in symbols - {"A"}}) < len(symbols - {"A"})


def _is_among(answer: str, wordings: Sequence[str], *, cased: bool) -> bool:
    """Whether an answer is one of the wordings, but for spacing, closing punctuation and perhaps case."""

    def bare(text: str) -> str:
        text = " ".join(text.split()) if cased else fold(text)
        return text.rstrip(".。 ") or text

    return bool(answer.strip()) and bare(answer) in map(bare, wordings)


def _computed(front: str, back: str, answer: str, rivals: Rivals) -> Grade | None:
    card, answer = rubric(front, back), unhedged(answer) or answer
    if form := form_of(front, back):
        return grade_short(form, card, answer, [other for _, other in rivals])
    opening = card.points[0]
    if says_yes_or_no(opening) and says_yes_or_no(answer) and polarity(answer) != polarity(opening):
        return Grade.uniform(Verdict.INCORRECT, card.points)
    if is_code(card.statements[0]) and not is_foreign(back) and len(card.statements) == 1:
        return _grade_code(card, answer)
    tidied = read(card, answer).text
    return (
        grade_formula(card, answer)
        or amounts.grade_measure(card, answer)
        or grade_order(card, tidied)
        or grade_list(card, tidied)
    )


def _grade_code(card: Rubric, answer: str) -> Grade | None:
    """Code is right as noted, and wrong where it is the noted code with only a number or a sign changed."""
    noted, said = (
        re.findall(r"\w+|[^\s`;]", fold(text).replace('"', "'")) for text in (card.statements[0], answer)
    )
    if noted == said:
        return Grade.uniform(Verdict.CORRECT, card.points)
    names = [[token for token in side if token.isidentifier()] for side in (noted, said)]
    if (
        names[0] == names[1]
        and sum(map(str.isdigit, noted)) == sum(map(str.isdigit, said))
        and abs(len(noted) - len(said)) <= 1
    ):
        return Grade.uniform(
            Verdict.INCORRECT, card.points, corrections=(Correction(answer, card.statements[0]),)
        )
    return None


def _unreadable(card: Rubric, back: str, answer: str) -> Grade | None:
    """The grade where the models cannot read the card or the answer."""
    if all(map(is_formula, card.statements)) and (is_formula(answer) or is_code(answer)):
        same = "".join(fold(answer).split()) == "".join(fold(" ".join(card.points)).split())
        remark = _UNLIKE
    elif is_foreign(" ".join(card.points)) or (is_foreign(answer) and not is_mostly_english(answer, back)):
        first = next((line for line in back.splitlines() if is_foreign(line)), back)
        same = words(answer) in (words(back), words(first))
        remark = "I can only judge wording in English."
    else:
        return None
    return Grade.uniform(Verdict.CORRECT, card.points) if same else Grade(Verdict.UNJUDGED, remark=remark)


@lru_cache(maxsize=16)
def read(card: Rubric, answer: str) -> Wording:
    """An answer as it was meant, with its slips mended and its amounts and dates in the note's notation."""
    note = " ".join(card.statements)
    return tidy(amounts.restated(calendar_dates.restated(answer, note), note), card.question, note)


def _blank(card: Rubric, answer: str) -> Grade | None:
    """The grade of an answer that is all fillers and admissions."""
    return None if words(read(card, answer).text) else Grade.uniform(Verdict.INCORRECT, card.points)
