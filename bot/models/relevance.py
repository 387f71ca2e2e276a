"""Models that read a question together with a passage."""

from collections.abc import Sequence

import numpy as np

from bot.models.network import load
from bot.models.spec import Head, Spec

RANKER = Spec("cross-encoder/ms-marco-MiniLM-L6-v2", Head.LABELS, max_tokens=192)
READER = Spec("deepset/tinyroberta-squad2", Head.SPAN, max_tokens=224)

_ANSWER_TOKENS = 40


def relevance(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """A logit for each question and passage, from about -11 for unrelated to 10 for a direct answer."""
    return [float(row[0]) for row in load(RANKER)(pairs)]


def answerability(question: str, text: str) -> float:
    """The logit of the stretch of a text that best answers a question, less that of there being none."""
    return best_answer(question, text)[1]


def best_answer(question: str, text: str) -> tuple[str, float]:
    """The stretch of a text that best answers a question, and its answerability."""
    network = load(READER)
    encoding = network.tokenizer.encode(question, text)
    starts, ends = network.run([encoding])[0].T
    inside = np.array([sequence == 1 for sequence in encoding.sequence_ids])
    allowed = np.tril(np.triu(np.outer(inside, inside)), _ANSWER_TOKENS)
    logits = np.where(allowed, np.add.outer(starts, ends), -20)
    first, last = divmod(int(logits.argmax()), len(logits))
    stretch = text[encoding.offsets[first][0] : encoding.offsets[last][1]]
    return stretch, float(logits[first, last] - starts[0] - ends[0])
