"""Says what an answer got right, what it left out and what it went against."""

import re
from collections.abc import Sequence

import numpy as np

from bot.models.embedding import embed
from bot.study.grading.attempt import Attempt
from bot.study.grading.contrasts import replacements
from bot.study.grading.coverage import is_keywords, settle
from bot.study.grading.features import features
from bot.study.grading.head import Judgement
from bot.study.grading.marks import ECHO, SWAPPED, Correction, Grade, JudgedPoint, Standing
from bot.study.grading.points import Rubric, rubric
from bot.study.grading.short_backs import says_yes_or_no
from bot.study.grading.tokens import clip, fold, share, stems, words
from bot.turn.reply import Verdict

Rivals = Sequence[tuple[str, str]]

_KEYWORDS = "Those are words from the note, but a list of them doesn't say how they fit together."
_BESIDE_THE_POINT = "That doesn't say anything that the question asks for."
_RIVALS = 24
_WORDS = 60
_UNRELATED = 0.2  # In cosine.
_SUITS = 0.5  # The mean of the cosine and the share of words, and how far ahead of the card's own it must be.
_LEAD = 0.2
_TO_EXAMPLE = re.compile(r"[.:;] |\b(?:so|like|such as|as in|example|instance|eg)\b", re.I)


def explain(attempt: Attempt, judgement: Judgement) -> Grade:
    """A grade whose points agree with its verdict."""
    verdict, hits = settle(attempt, judgement)
    wrong = verdict is Verdict.INCORRECT
    standings = (
        Standing.HIT if hit else Standing.CONTRADICTED if wrong and denied else Standing.MISSED
        for hit, denied in zip(hits, judgement.denied, strict=True)
    )
    points = tuple(map(JudgedPoint, attempt.rubric.points, standings))
    if wrong:
        return Grade(verdict, points, *_fault(attempt, judgement))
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


def _fault(attempt: Attempt, judgement: Judgement) -> tuple[str, tuple[Correction, ...]]:
    """Why an answer earns nothing, where that is plain, and the words of it that go against the note's."""
    signs = features(attempt)
    if is_keywords(attempt) or (signs["salad"] > 0.5 and not signs["flips"]):
        return _KEYWORDS, ()
    if signs["echoed"] > 0.6 and not (signs["matches"] or signs["adds_denial"] or signs["flips"]):
        return ECHO, ()
    if not (judgement.goes_against or signs["flips"]):
        return ("" if signs["noted"] or signs["mean_near"] > _UNRELATED else _BESIDE_THE_POINT), ()
    corrections = attempt.alignment.flipped or replacements(attempt.answer, attempt.near)
    mirrored = any(fold(one.said) == fold(other.noted) for one in corrections for other in corrections)
    if mirrored or (signs["roles"] < -0.4 and signs["all_sides"]):
        return SWAPPED, corrections[:1]
    if not corrections and signs["other_number"] and signs["noted"] >= 0.5:
        return "Check the number.", ()
    return "", corrections[:1]


def confusion(card: Rubric, answer: str, rivals: Rivals) -> str:
    """The front of the nearby card that a wrong answer would have suited, if it plainly suits one."""
    others = [rubric(front, back) for front, back in rivals[:_RIVALS]]
    answer = clip(answer, _WORDS)
    if twin := next((one for one in others if words(answer) == words(" ".join(one.points)) != []), None):
        return "" if says_yes_or_no(answer) else twin.question
    said = set(stems(answer)) - set(stems(card.question))
    if len(said) < 2 or not others:
        return ""
    texts = [clip(" ".join(one.points), _WORDS) for one in (card, *others)]
    shares = np.array([share(said, set(stems(text))) for text in texts])
    # Vectors are worked out only for the cards that share a word with the answer, the best few of them.
    likely = [0, *(place for place in np.argsort(-shares[1:])[:3] + 1 if shares[place] > shares[0])]
    if len(likely) == 1:
        return ""
    vectors = embed([answer, *(texts[place] for place in likely)])
    fits = (shares[likely] + vectors[1:] @ vectors[0]) / 2
    best = int(fits.argmax())
    return others[likely[best] - 1].question if fits[best] >= max(_SUITS, fits[0] + _LEAD) else ""
