"""What the wording of an answer shows, as numbers for the fitted head."""

import math
from itertools import combinations, pairwise

import numpy as np

from bot.study.grading.attempt import Attempt
from bot.study.grading.contrasts import crossing
from bot.study.grading.points import Rubric
from bot.study.grading.question import Want
from bot.study.grading.tokens import is_content, negations, share, stem, stems, words
from bot.text.numbers import numbers_in


def features(attempt: Attempt) -> dict[str, float]:
    """Every measure of an attempt that needs no entailment."""
    card, answer = attempt.rubric, attempt.answer
    return {
        **_overlap(card, answer),
        **_nearness(attempt),
        **_syntax(card, answer),
        **_facts(attempt),
        **_shape(card, answer),
    }


def recalls(card: Rubric, answer: str) -> list[float]:
    """How much of each key point's wording an answer has. The question's own words earn nothing."""
    said, given = set(stems(answer)), set(stems(card.question))
    return [share(set(stems(point)) - given or set(stems(point)), said) for point in card.points]


def skipped(card: Rubric, answer: str) -> list[bool]:
    """The key points that an answer has no word of, though it follows the note's wording elsewhere.

    Only the words that set a point apart from the others count.
    """
    said, given = set(stems(answer)), set(stems(card.question))
    named = {cue for ask in card.asks if ask.subject for cue in ask.cues}
    each = [set(stems(point)) - (given - named) for point in card.points]
    own = [one.difference(*each[:place], *each[place + 1 :]) for place, one in enumerate(each)]
    shares = [share(one, said) for one in own]
    return [bool(one) and not part and max(shares) >= 0.5 for one, part in zip(own, shares, strict=True)]


def _overlap(card: Rubric, answer: str) -> dict[str, float]:
    said, given = set(stems(answer)), set(stems(card.question))
    noted, wanted = set(stems(" ".join(card.statements))), set(stems(" ".join(card.points)))
    news, found = said - given, recalls(card, answer)
    lead = [word for word in stems(card.points[0]) if word not in given and word != "use"]
    return {
        "least_recall": min(found),
        "mean_recall": float(np.mean(found)),
        "skipped": float(np.mean(skipped(card, answer))),
        "whole_recall": share(wanted, said),
        "matches": math.log1p(len(news & wanted)),
        "names_it": float(bool(lead) and lead[0] in said),
        "only_names_it": float(len(card.points) == 1 and 0 < len(news) <= 3 and news <= set(lead[:4])),
        "scant": float(len(news) <= 1 and len(wanted - given) > 2),
        "no_match": float(not news & noted and len(said) <= 4),
        "precision": share(news, wanted),
        "noted": share(news, noted),
        "echoed": share(said, given),
        "news": math.log1p(len(news)),
        "no_news": float(len(news) == 0),
    }


def _nearness(attempt: Attempt) -> dict[str, float]:
    return {
        "near_question": attempt.to_question,
        "least_near": float(attempt.to_points.min()),
        "mean_near": float(attempt.to_points.mean()),
        "reworded": float(attempt.rewording is not None),
        "uneven": float(np.ptp(attempt.to_points)),
        "nearest": float(attempt.to_statements.max()),
    }


def _syntax(card: Rubric, answer: str) -> dict[str, float]:
    """Signs of a bare list: the note's words, out of their order, with nothing to join them."""
    found, said, noted = words(answer), stems(answer), stems(" ".join(card.statements))
    glue = sum(not is_content(word) for word in found) + sum(map(answer.count, "=→:>;+×*/("))
    places = [noted.index(word) for word in dict.fromkeys(said) if word in noted][:30]
    pairs = list(combinations(places, 2))
    phrased = share(set(pairwise(said)), set(pairwise(noted)))
    bare = len(found) >= 4 and glue <= len(found) / 8
    return {
        "glue": min(glue / max(len(found), 1), 0.5),
        "phrased": phrased,
        "ordered": sum(1 if a < b else -1 for a, b in pairs) / (len(pairs) + 2),
        "salad": bare * min(len(found) - 3, 3) / 3 * share(set(said), set(noted)) * (1 - phrased),
    }


def _facts(attempt: Attempt) -> dict[str, float]:
    card, answer = attempt.rubric, attempt.answer
    points = " ".join(card.points)
    given, wanted = set(numbers_in(answer)), set(numbers_in(points))
    unknown = given - set(numbers_in(" ".join([card.question, *card.statements]))) - {1}
    return {
        "adds_denial": float(negations(answer) > 0 and not negations(points)),
        "drops_denial": float(negations(points) > 0 and not negations(answer)),
        "new_number": float(bool(unknown)),
        "other_number": float(bool(unknown) and bool(wanted - given)),
        "roles": _roles(card, answer),
        "crossing": crossing(answer, attempt.near),
        "flips": math.log1p(len(attempt.alignment.flipped)),
        "agreements": math.log1p(attempt.alignment.agreed),
        "mostly_flips": len(attempt.alignment.flipped)
        / (len(attempt.alignment.flipped) + attempt.alignment.agreed + 0.5),
        "gives_up": float(attempt.wording.gives_up),
    }


def _roles(card: Rubric, answer: str) -> float:
    """From 1 where the answer says of each subject what the note does, to -1 where it swaps them."""
    noted, said = _attributions(card, " ".join(card.statements)), _attributions(card, answer)
    votes = [
        1 if noted[word] == who else -1
        for word, who in said.items()
        if len(noted.get(word, ())) == len(who) == 1
    ]
    return sum(votes) / (len(votes) + 1)


def _attributions(card: Rubric, text: str) -> dict[str, set[int]]:
    """For each word, the subjects that were last named before it."""
    owners = {cue: place for place, ask in enumerate(card.asks) if ask.subject for cue in ask.cues}
    found: dict[str, set[int]] = {}
    current = None
    for word in stems(text):
        if word in owners:
            current = owners[word]
        elif current is not None:
            found.setdefault(word, set()).add(current)
    return found


def _shape(card: Rubric, answer: str) -> dict[str, float]:
    said = {stem(word) for word in words(answer)}
    named = [bool(ask.cues & said) for ask in card.asks if ask.subject]
    parts = max(len(card.asks), len(card.points))
    return {
        "length": math.log1p(len(words(answer))),
        "length_a_part": math.log1p(len(stems(answer)) / parts),
        "asked_length": math.log1p(len(stems(" ".join(card.points)))),
        "several_asks": float(len(card.asks) > 1),
        "several_points": math.log(len(card.points)),
        "asks_list": float(any(ask.want is Want.LIST for ask in card.asks)),
        "one_sided": float(any(named) and not all(named)),
        "all_sides": float(bool(named) and all(named)),
        # Of a back that goes on past its key points, a short answer need not have every detail.
        "rambles": math.log1p(min(len(card.statements) - min(len(card.points), len(card.statements)), 3)),
    }
