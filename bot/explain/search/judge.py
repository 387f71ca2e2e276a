"""Weighs the evidence for a passage: against others, and against the notes having no answer."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")  # Written by scripts/fit_search.py.

_CLOSE = 1.5  # The gap in merit within which a review may change the order.
_HOPELESS = 0.06

Measures = Mapping[str, float]


def merit(measures: Measures) -> float:
    """A score by which the passages for one question are ranked."""
    first = _weighed(features(measures), "rank")
    return _weighed(on_review(measures, first), "rerank") if "entails" in measures else first


def confidence_in(measures: Measures) -> float:
    """The probability that the best passage answers, rather than that none does."""
    odds = _weighed(features(measures), "judge")
    if "entails" in measures:
        odds = _weighed(on_review(measures, odds), "rejudge")
    return 1 / (1 + math.exp(-odds))


def in_doubt(leads: Sequence[Measures]) -> int:
    """How many of the best leads the entailment model should review: none where the answer is plain."""
    best, confidence = leads[0], confidence_in(leads[0])
    rivals = sum(merit(one) > merit(best) - _CLOSE for one in leads[1:])
    is_plain = best["bare"] and not best["missing"] and confidence > 0.9
    if is_plain or confidence < _HOPELESS:
        return 0
    return 1 + rivals if rivals or (best["unmatched"] > 0.3 and confidence < 0.99) or confidence < 0.9 else 0


def on_review(measures: Measures, first: float) -> dict[str, float]:
    """What is weighed after a review, given the score from before it."""
    loose = max(measures["story"], measures["reason"])  # The model seldom sees that these are answered.
    return {"first": first, "entails": measures["entails"], "loose": loose, "bias": 3.0}


def features(measures: Measures) -> dict[str, float]:
    """The measures, and the combinations of them that a weighted sum cannot make for itself.

    A short question names its subject, so an answer must have its words. A long one describes it,
    and is judged by its meaning.
    """
    named, missing, broken = measures["named"], measures["missing"], measures["broken"]
    brevity = max(measures["terms"] - 1, 1) ** -0.5
    complete = float(not missing and not broken)
    reader = max(measures.get("reader", -0.8), -0.8)
    return {
        **measures,
        "bias": 3.0,
        "brevity": brevity,
        "complete_anchor": complete * measures["anchor"],
        "named_front": named * measures["front_coverage"],
        "named_title": measures["bare"] * measures["front_coverage"] * measures["front_asked"],
        "named_opening": measures["bare"] * measures["front_coverage"] * measures["opening"],
        "named_incomplete": named * (1 - complete),
        "brief_unmatched": brevity * measures["unmatched"],
        "brief_missing": brevity * missing,
        "brief_incomplete": brevity * (1 - complete),
        # A hypothetical shares its meaning with the rule that decides it, and its words with other cases.
        "story_near": measures["story"] * measures["near"],
        # What was shown is wanted again only if it has the follow-up's words, or the reader finds it there.
        "stale": measures["seen"] * (1 - measures["fresh_matched"]) * (measures.get("reader", 1) < 0.3),
        "fresh_reader": measures["follows"] * reader,
        "anchored_unmatched": measures["anchor"] * measures["unmatched"] * (1 - measures["reason"]),
        "long_near": (1 - brevity) * measures["near"],
        # A description that shares words with a front is seldom of that card, whose name it does not know.
        "described_front": (1 - named) * measures["front_asked"],
        "reader": reader,
        # The reader is trusted most where the answer would be a few words, and least on a reason or a story.
        "factual_unread": measures["factual"] * max(-reader, 0),
        "loose": max(measures["story"], measures["reason"]) * max(-reader, 0),
    }


def _weighed(values: Measures, head: str) -> float:
    return sum(weight * values[name] for name, weight in _weights()[head].items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text())
