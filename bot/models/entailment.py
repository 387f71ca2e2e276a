"""Whether one text bears out another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bot.models.network import load
from bot.models.spec import Head, Spec

ENTAILER = Spec("MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", Head.STATES, max_tokens=192)
LABELS = 3  # Entailment, neutral and contradiction, in that order.


@dataclass(frozen=True)
class Inference:
    """A premise, and claims to be read together against it."""

    premise: str
    claims: tuple[str, ...]


class Relation(NamedTuple):
    """The chances that a premise bears a hypothesis out, leaves it open or goes against it."""

    entailed: float
    neutral: float
    contradicted: float


def relate(pairs: Sequence[tuple[str, str]]) -> list[Relation]:
    """How each premise stands to its hypothesis. Past 192 tokens a pair's longer text is cut at its end."""
    logits = (rows[0, :LABELS].astype(float) for rows in load(ENTAILER)(pairs))
    return [Relation(*np.exp(row - np.logaddexp.reduce(row)).tolist()) for row in logits]


def entail(inferences: Sequence[Inference]) -> list[np.ndarray]:
    """For each inference, a row for the whole and a row for each claim: the logits, then the inner state.

    A claim's row is the mean over its tokens, so one pass tells how each of several claims fares.
    """
    network = load(ENTAILER)
    encodings = [network.tokenizer.encode(one.premise, " ".join(one.claims)) for one in inferences]
    results = []
    for one, encoding, tokens in zip(inferences, encodings, network.run(encodings), strict=True):
        results.append(np.array([tokens[0], *_by_claim(one.claims, encoding, tokens)], np.float32))
    return results


def _by_claim(claims: Sequence[str], encoding: Any, tokens: np.ndarray) -> list[np.ndarray]:
    claimed = np.array([side == 1 for side in encoding.sequence_ids])
    ends = np.cumsum([len(claim) + 1 for claim in claims])
    owners = np.searchsorted(ends, [end for _, end in encoding.offsets], side="right")
    chosen = (claimed & (owners == place) for place in range(len(claims)))
    # A claim that truncation cut off fares as the rest do.
    return [
        tokens[own if own.any() else claimed if claimed.any() else ~claimed].mean(axis=0) for own in chosen
    ]


def is_word(word: str) -> bool:
    """Whether the model's vocabulary holds a word whole, which nearly all well-spelled words are."""
    tokenizer = load(ENTAILER).tokenizer
    return any(tokenizer.token_to_id(f"▁{form}") is not None for form in (word, word.title()))
