"""Answers that say nothing, which the entailment model is too ready to pass."""

import re

from bot.study.grading.attempt import Attempt
from bot.study.grading.points import Rubric
from bot.study.grading.question import Want
from bot.study.grading.tokens import share, stems

KEYWORDS = "Those are words from the note, but a list of them doesn't say how they fit together."
ECHO = "That mostly repeats the question."
BESIDE_THE_POINT = "That doesn't say anything that the question asks for."

_UNRELATED = 0.12  # In cosine.
_FEW = 5  # Content words. Fewer may be a synonym that the vectors do not know.
_NAME = 3  # New content words, at most, in a back that only names a thing.
_OPEN = re.compile(r"(?:how|what|why)\b(?!.*\bor\b)", re.I)
_LIGHT = frozenset(stems("end get make turn come go thing way use simply basically just somehow right need"))


def emptiness(card: Rubric, answer: str) -> str:
    """Why an answer says nothing, if that is plain."""
    return KEYWORDS if _is_keywords(card, answer) else ECHO if _is_echo(card, answer) else ""


def is_beside_the_point(attempt: Attempt) -> bool:
    """Whether an answer of some length is like nothing on its card. No weight of the head may pass that."""
    card, said = attempt.rubric, set(stems(attempt.answer))
    nearest = max(attempt.to_question, attempt.to_statements.max(), attempt.to_points.max())
    noted = share(said, set(stems(" ".join([card.question, *card.statements]))))
    return len(said) > _FEW and nearest < _UNRELATED + 0.004 * min(len(said), 30) and noted < 0.15


def _is_keywords(card: Rubric, answer: str) -> bool:
    """Whether an answer is the note's words between commas, where no list is asked for or given."""
    entries = [entry.split() for entry in re.split(r"[,;]", answer) if entry.strip()]
    lone_words = sum(len(entry) == 1 for entry in entries)
    if lone_words < max(4, len(entries) - 1) or any(len(entry) > 2 for entry in entries):
        return False
    wants_list = any(ask.want in {Want.LIST, Want.EXAMPLE} or ask.subject for ask in card.asks)
    gives_list = len(card.points) > 2 or any(text.count(",") > 1 for text in card.points)
    noted = set(stems(" ".join([card.question, *card.statements])))
    return not (wants_list or gives_list) and share(set(stems(answer)), noted) >= 0.8


def _is_echo(card: Rubric, answer: str) -> bool:
    """Whether an answer only rearranges the question, where the note gives a name."""
    given, said = set(stems(card.question)), set(stems(answer))
    name = set(stems(" ".join(card.points))) - given - set(stems("using"))
    echoes = bool(said & given) and said <= given | _LIGHT and said.isdisjoint(name)
    return echoes and 0 < len(name) <= _NAME and bool(_OPEN.match(card.question))
