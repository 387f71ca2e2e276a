"""Whether a passage bears out something that the model wrote."""

import re
from collections.abc import Sequence

from bot.models.entailment import Relation, relate
from bot.text.language import content_words
from bot.text.numbers import with_digits
from bot.writer.passages import Passage

_STEM = 6
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LEANS_BACK = re.compile(
    r"\b(?:it|its|they|their|them|this|these|such|he|she|his|her|both|thus|so|that|latter)\b", re.I
)


def stems(text: str) -> set[str]:
    """The openings of a text's content words, so that "deter" and "deterrence" are nearly one."""
    spaced = with_digits(re.sub(r"[-–—/]", " ", text), keep_below=2)  # Spelt out, a number is a stop word.
    return {word[:_STEM] for word in content_words(spaced)}


def share(text: str, within: str) -> float:
    """How much of a text's wording another text has, from 0 to 1."""
    own = stems(text)
    return len(own & stems(within)) / len(own) if own else 0.0


def leans_back(sentence: str) -> bool:
    """Whether a sentence opens by pointing to the one before it."""
    return bool(_LEANS_BACK.search(" ".join(sentence.split()[:4])))


def keeps_numbers(claim: str, passage: Passage) -> bool:
    """Whether every number in a claim is the passage's. Entailment models let a wrong digit by."""
    notes = f"{passage.topic} {passage.text}"
    return set(_NUMBER.findall(claim)) <= set(_NUMBER.findall(f"{notes} {with_digits(notes)}"))


def evidence(passage: Passage, claim: str, words: int, *, about: str = "") -> tuple[str, ...]:
    """The fewest sentences that have a claim's wording and what it is about, within a number of words."""
    sentences = [one for one in passage.sentences if not one.endswith("?")] or passage.sentences
    held = [stems(sentence) for sentence in sentences]
    wanted, subject = stems(claim), stems(about)
    chosen: set[int] = set()

    def gain(index: int) -> int:
        return 2 * len(held[index] & wanted) + len(held[index] & subject)

    def fitting(indices: Sequence[int]) -> list[int]:
        room = words - sum(len(sentences[index].split()) for index in chosen)
        return [i for i in indices if i not in chosen and (not chosen or len(sentences[i].split()) <= room)]

    while (left := fitting(range(len(sentences)))) and (gain(best := max(left, key=gain)) > 1 or not chosen):
        chosen.add(best)
        wanted, subject = wanted - held[best], subject - held[best]
    for index in sorted(chosen):
        if index and (subject or leans_back(sentences[index])):
            chosen.update(fitting([index - 1]))
    return tuple(sentences[index] for index in sorted(chosen))


def relation(topic: str, sentences: Sequence[str], claim: str) -> Relation:
    """How some sentences under a heading stand to a claim."""
    heading = f"{topic.rpartition(' › ')[2]}: " if topic else ""
    return relate([(heading + " ".join(sentences), claim)])[0]
