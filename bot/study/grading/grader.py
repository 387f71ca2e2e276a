"""From an answer to its grade: the quick and certain checks first, and then the fitted head."""

from collections.abc import Sequence

from bot.models.entailment import entail, is_word
from bot.study.grading import head
from bot.study.grading.attempt import Attempt
from bot.study.grading.exact import form_of, grade_exact, grade_list, polarity, says_yes_or_no
from bot.study.grading.feedback import explain
from bot.study.grading.hollow import hollowness
from bot.study.grading.legibility import is_foreign, is_formula, without_pictures
from bot.study.grading.marks import Grade
from bot.study.grading.names import grade_names
from bot.study.grading.points import Rubric, rubric
from bot.study.grading.wording import MAX_ANSWER, Wording, tidy
from bot.study.grading.words import fold, words
from bot.turn.reply import Verdict

Rivals = Sequence[tuple[str, str]]


def grade(front: str, back: str, answer: str, *, accepted: Sequence[str] = (), rivals: Rivals = ()) -> Grade:
    """Mark an answer.

    `accepted` are wordings that this learner was right with; `rivals` are nearby cards' fronts and backs.
    """
    card = rubric(front, back)
    if _is_known(answer, [back, *accepted, " ".join(card.statements), " ".join(card.points)]):
        return Grade.uniform(Verdict.CORRECT, card.points)
    answer = answer[:MAX_ANSWER].strip()
    if not answer:
        return Grade.uniform(Verdict.INCORRECT, card.points)
    if not without_pictures(back):
        return Grade(
            Verdict.UNJUDGED, remark="This card's answer is a picture or a sound, which I can't mark."
        )
    if form := form_of(front, back):
        return grade_exact(form, card, answer, [other for _, other in rivals])
    if (
        says_yes_or_no(card.points[0])
        and says_yes_or_no(answer)
        and polarity(answer) != polarity(card.points[0])
    ):
        return Grade.uniform(Verdict.INCORRECT, card.points)
    return grade_list(card, answer) or _unreadable(card, back, answer) or _judge(card, answer, rivals)


def _is_known(answer: str, wordings: Sequence[str]) -> bool:
    """Whether an answer is one of the wordings, but for case, spacing and closing punctuation."""

    def bare(text: str) -> str:
        return fold(text).rstrip(".。 ") or fold(text)

    return bool(answer.strip()) and bare(answer) in map(bare, wordings)


def _unreadable(card: Rubric, back: str, answer: str) -> Grade | None:
    """The grade where the models cannot read the card or the answer."""
    if all(map(is_formula, card.statements)):
        same = "".join(fold(answer).split()) == "".join(fold(" ".join(card.points)).split())
        remark = "I can't tell whether two formulas or pieces of code come to the same."
    elif is_foreign(" ".join(card.points)) or is_foreign(answer):
        first = next((line for line in back.splitlines() if is_foreign(line)), back)
        same = words(answer) in (words(back), words(first))
        remark = "I can only judge wording in English."
    else:
        return None
    return Grade.uniform(Verdict.CORRECT, card.points) if same else Grade(Verdict.UNJUDGED, remark=remark)


def read(card: Rubric, answer: str) -> Wording:
    """An answer with its slips mended against the card's words."""
    return tidy(answer, set(words(" ".join([card.question, *card.statements]))), is_word)


def _judge(card: Rubric, answer: str, rivals: Rivals) -> Grade:
    wording = read(card, answer)
    if not words(wording.text):
        return Grade.uniform(Verdict.INCORRECT, card.points)
    if settled := grade_names(card, wording.text):
        return settled
    if fault := hollowness(card, wording.text):
        return Grade.uniform(Verdict.INCORRECT, card.points, fault)
    attempt = Attempt.of(card, wording)
    judgement = head.fitted().judge(head.Evidence.of(attempt, *entail(attempt.inferences())))
    if judgement.verdict is not Verdict.CORRECT and is_formula(answer):
        return Grade(Verdict.UNJUDGED, remark="I can't tell whether that formula says what your notes do.")
    return explain(attempt, judgement, rivals)
