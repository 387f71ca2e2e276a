"""Answers that are just a name, which the entailment model reads poorly for want of a sentence."""

import re

from bot.study.grading.marks import Grade
from bot.study.grading.points import Rubric
from bot.study.grading.tokens import is_content, negations, stems
from bot.turn.reply import Verdict

_MEANS = re.compile(
    r"(?:just |simply )?(?:by using|by|with|via|through|using|use) (.{3,40}?)"
    r"(?: which\b| where\b|[:(]|, (?:which|where)\b|\.?$)",
    re.I,
)
_FEW = 4


def grade_names(card: Rubric, answer: str) -> Grade | None:
    """The grade of a few words, where the note's names settle it."""
    given = set(stems(card.question))
    said = set(stems(answer)) - given - set(stems("using"))
    if not 0 < len(said) <= _FEW:
        return None
    means = _MEANS.match(card.points[0])
    lone = len(card.asks) == len(card.points) == 1
    if lone and means and said == set(stems(means[1])) - given and negations(answer) == negations(means[1]):
        return Grade.uniform(Verdict.CORRECT, card.points)
    # A name has no paraphrase, so where the note gives nothing but names, other words are other things.
    noted = [word for word in re.findall(r"\w+", " ".join(card.points)) if is_content(word.lower())]
    only_names = len(noted) > 1 and all(word[1:] and word.istitle() for word in noted)
    if only_names and said.isdisjoint(stems(" ".join(card.statements))):
        return Grade.uniform(Verdict.INCORRECT, card.points)
    return None
