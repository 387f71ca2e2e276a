"""Weighs the evidence for a passage: against others, and against the notes having no answer."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")  # Written by scripts/fit_search.py.

Measures = Mapping[str, float]


def merit(measures: Measures) -> float:
    """A score by which the passages for one question are ranked."""
    return _weighed(features(measures), "rank")


def confidence_in(measures: Measures) -> float:
    """The probability that the best passage answers, rather than that none does."""
    return 1 / (1 + math.exp(-_weighed(features(measures), "judge")))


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
        "complete": complete,
        "complete_anchor": complete * measures["anchor"],
        "named_front": named * measures["front_coverage"],
        "named_title": named * measures["front_coverage"] * measures["front_asked"],
        "named_opening": named * measures["front_coverage"] * measures["opening"],
        "named_missing": named * missing,
        "named_broken": named * broken,
        "named_incomplete": named * (1 - complete),
        "brief_unmatched": brevity * measures["unmatched"],
        "brief_missing": brevity * missing,
        "brief_incomplete": brevity * (1 - complete),
        "long_near": (1 - brevity) * measures["near"],
        # A description that shares words with a front is seldom of that card, whose name it does not know.
        "described_front": (1 - named) * measures["front_asked"],
        "reader": reader,
        # The reader is trusted most where the answer would be a few words, and least on a reason or a story.
        "factual_unread": measures["factual"] * max(-reader, 0),
        "loose": float(measures["terms"] >= 7 or measures["reason"]) * max(-reader, 0),
        # The reader finds an answer of the right type in almost any text, so it is believed by degrees.
        "reader_covered": max(reader, 0) * measures["passage_coverage"],
    }


def _weighed(values: Measures, head: str) -> float:
    return sum(weight * values[name] for name, weight in _weights()[head].items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text())
