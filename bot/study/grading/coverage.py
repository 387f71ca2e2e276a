"""Which key points an answer makes, and whether one that reads well still leaves a part out."""

import re

import numpy as np

from bot.study.grading.attempt import Attempt
from bot.study.grading.features import recalls, skipped
from bot.study.grading.head import Judgement
from bot.study.grading.points import Rubric
from bot.study.grading.question import Want
from bot.study.grading.tokens import fold, share, stems, words
from bot.turn.reply import Verdict

_MADE = 0.55  # The least strength of a point that a partial answer made.
_OVERLOOKED = 0.33  # Under this, a point that the answer has no word of is missing.
_LONG_LIST = 5  # From this many entries, one may be left out.
_PLAIN = 25  # Words. The parts of a longer question are not parsed well enough to overrule the head.
_NEARER = 0.1  # The lead in cosine that ties an answer to one entry.
_UNRELATED = 0.2  # In cosine.
_FEW = 8  # Content words. So few may be a paraphrase that the vectors do not know.
_JOINT = re.compile(r"[,;&+/]|\. \w|\b(?:and|or|but|also|plus|then|while)\b", re.I)
_TURN = re.compile(r"[;→]|\. \w|\b(?:vs|versus|while|whereas|but|other|latter|former|second|unlike|than)\b")


def settle(attempt: Attempt, judgement: Judgement) -> tuple[Verdict, np.ndarray]:
    """The final verdict, and whether each key point was made."""
    card = attempt.rubric
    if judgement.verdict is Verdict.INCORRECT or is_keywords(attempt) or _is_unrelated(attempt):
        return Verdict.INCORRECT, np.zeros(len(card.points), bool)
    # The model reads the points together and blurs them a little, so wording and similarity have a say too.
    found, near = np.array(recalls(card, attempt.answer)), attempt.to_points
    strengths = judgement.made + (found - found.mean()) / 2 + (near - near.mean()) / 2
    missing = (
        np.array(skipped(card, attempt.answer)) & (strengths < _OVERLOOKED) & (strengths < strengths.max())
    )
    # Only where the card's own structure vouches for the points may one of them overrule the head.
    structured = len(card.points) > 2 or len(card.asks) > 1 or any(ask.subject for ask in card.asks)
    gaps = structured and missing.sum() > (len(card.points) >= _LONG_LIST)
    lopsided = _is_one_sided(attempt, strengths) or _is_one_entry(attempt) or _is_lead_in(card, missing)
    overruled = len(card.question.split()) <= _PLAIN and (gaps or lopsided)
    if judgement.verdict is Verdict.CORRECT and not overruled:
        return Verdict.CORRECT, ~missing
    enough = min(_MADE, strengths.min() + 0.4 * np.ptp(strengths))
    return Verdict.PARTIAL, (strengths >= enough) & (strengths > strengths.min()) & ~missing


def is_keywords(attempt: Attempt) -> bool:
    """Whether an answer is the note's words between commas, where no list is asked for or given."""
    card, answer = attempt.rubric, attempt.answer
    entries = [entry.split() for entry in re.split(r"[,;]", answer) if entry.strip()]
    lone_words = sum(len(entry) == 1 for entry in entries)
    if lone_words < max(4, len(entries) - 1) or any(len(entry) > 2 for entry in entries):
        return False
    wants_list = any(ask.want in {Want.LIST, Want.EXAMPLE} or ask.subject for ask in card.asks)
    gives_list = len(card.points) > 2 or any(text.count(",") > 1 for text in card.points)
    noted = set(stems(" ".join([card.question, *card.statements])))
    return not (wants_list or gives_list) and share(set(stems(answer)), noted) >= 0.8


def _is_unrelated(attempt: Attempt) -> bool:
    """Whether an answer of some length is like nothing on its card. No weight of the head may pass that."""
    card, said = attempt.rubric, set(stems(attempt.answer))
    nearest = max(attempt.to_question, attempt.to_statements.max(), attempt.to_points.max())
    shared = said.intersection(stems(" ".join([card.question, *card.statements])))
    return len(said) > _FEW and nearest < _UNRELATED and len(shared) <= len(said) // 15


def _is_one_entry(attempt: Attempt) -> bool:
    """Whether an answer to a list is a single clause about one of its entries."""
    card = attempt.rubric
    if len(card.points) < 2 or card.asks[0].want is not Want.LIST or _JOINT.search(attempt.answer):
        return False
    said, given = set(stems(attempt.answer)), set(stems(card.question))
    touched = sum(bool(said.intersection(stems(point)) - given) for point in card.points)
    second, first = np.sort(attempt.to_points)[-2:]
    return touched <= 1 and bool(first - second > _NEARER)


def _is_lead_in(card: Rubric, missing: np.ndarray) -> bool:
    """Whether an answer has the words that lead up to the point, and not the point itself."""
    return (
        len(card.asks) == 1
        and any(missing)
        and [point in card.wholes for point in card.points] == list(missing)
    )


def _is_one_sided(attempt: Attempt, strengths: np.ndarray) -> bool:
    """Whether an answer speaks of one of the things compared and never turns to the other."""
    card, said = attempt.rubric, set(stems(attempt.answer))
    joined = "".join(words(attempt.answer))  # So that "skipgram" names "skip-gram".
    subjects = [ask.cues for ask in card.asks if ask.subject]
    unnamed = [
        cues for cues in subjects if not cues & said and not any(len(c) > 3 and c in joined for c in cues)
    ]
    if len(card.points) < 2 or not 0 < len(unnamed) < len(subjects) or _TURN.search(fold(attempt.answer)):
        return False
    weakest = card.points[int(strengths.argmin())]
    compared = len(subjects) == len(card.asks) and bool(set(stems(weakest)[:3]) & frozenset().union(*unnamed))
    return compared and np.ptp(strengths) > 0.25
