"""Says what an answer got right, what it left out and what it went against."""

import re
from collections.abc import Sequence

from bot.study.grading.attempt import Attempt
from bot.study.grading.coverage import settle
from bot.study.grading.features import features
from bot.study.grading.head import Judgement
from bot.study.grading.hollow import ECHO, KEYWORDS
from bot.study.grading.marks import Grade, JudgedPoint, Standing
from bot.study.grading.points import rubric
from bot.study.grading.words import clip, share, stems
from bot.turn.reply import Verdict

_RIVALS = 12
_TO_EXAMPLE = re.compile(r"[.:;] |\b(?:so|like|such as|as in|example|instance|eg)\b", re.I)


def explain(attempt: Attempt, judgement: Judgement, rivals: Sequence[tuple[str, str]]) -> Grade:
    """A grade whose points agree with its verdict."""
    verdict, hits = settle(attempt, judgement)
    wrong = verdict is Verdict.INCORRECT
    standings = (
        Standing.HIT if hit else Standing.CONTRADICTED if wrong and denied else Standing.MISSED
        for hit, denied in zip(hits, judgement.denied, strict=True)
    )
    points = tuple(map(JudgedPoint, attempt.rubric.points, standings))
    if wrong:
        return Grade(verdict, points, _fault(attempt, judgement, rivals))
    if attempt.rubric.sample and verdict is Verdict.CORRECT:
        return _with_example(attempt, points)
    return Grade(verdict, points, "" if hits.any() else "You have part of it.")


def _with_example(attempt: Attempt, points: tuple[JudgedPoint, ...]) -> Grade:
    """A right answer to a card that also wants the learner's own example, which no note can bear out."""
    card = attempt.rubric
    rest = " ".join(_TO_EXAMPLE.split(attempt.answer)[1:])
    if len(set(stems(rest)) - set(stems(" ".join([card.question, *card.points])))) >= 2:
        return Grade(
            Verdict.CORRECT, points, "I can't check an example of your own, so compare it with the note's."
        )
    missed = JudgedPoint(card.sample, Standing.MISSED)
    return Grade(Verdict.PARTIAL, (*points, missed), "It also asks for an example of your own.")


def _fault(attempt: Attempt, judgement: Judgement, rivals: Sequence[tuple[str, str]]) -> str:
    """Why an answer earns nothing, where that is plain and the points alone would not show it."""
    signs = features(attempt)
    if signs["salad"] > 0.5:
        return KEYWORDS
    if signs["echoed"] > 0.6 and not signs["matches"] and not signs["adds_denial"]:
        return ECHO
    if signs["roles"] < -0.4 and signs["all_sides"] and judgement.denied.any():
        return "It looks as if you have them the wrong way round."
    if signs["other_number"] and signs["noted"] >= 0.5:
        return "Check the number."
    return _mix_up(attempt, rivals, signs["noted"])


def _mix_up(attempt: Attempt, rivals: Sequence[tuple[str, str]], own_share: float) -> str:
    said = set(stems(attempt.answer)) - set(stems(attempt.rubric.question))
    cards = [rubric(front, back) for front, back in rivals[:_RIVALS]]
    shares = [share(said, set(stems(" ".join(card.points)))) for card in cards]
    if len(said) < 3 or not shares or max(shares) < max(0.6, own_share + 0.3):
        return ""
    question = clip(cards[shares.index(max(shares))].question, 30)
    return f"That sounds like the answer to another card: “{question}”"
