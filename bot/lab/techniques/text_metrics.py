"""Scores that compare a text with a reference."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from bot.lab import invent
from bot.lab.given import Given, InputError, Setting
from bot.lab.marking import number_drill
from bot.lab.show import code, num, table
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

SUBSTITUTION = Setting("substitution cost", "sub(?:stitutions?)? costs?(?:ing)?|substitutions?", 1, 2)
_MAX_LETTERS = 60
_MAX_IN_TABLE = 14
_BLEU_ORDER = 4


def distances(source: Sequence[str], target: Sequence[str], substitution: int = 1) -> list[list[int]]:
    """The table of edit distances between all prefixes, which the library keeps to itself."""
    rows = [list(range(len(target) + 1))]
    for count, item in enumerate(source, 1):
        row = [count]
        for at, other in enumerate(target):
            row.append(min(rows[-1][at + 1] + 1, row[at] + 1, rows[-1][at] + substitution * (item != other)))
        rows.append(row)
    return rows


def _edits(source: Sequence[str], target: Sequence[str]) -> list[tuple[str, str]]:
    """One shortest list of edits, each as its kind and its wording."""
    from rapidfuzz.distance import Levenshtein

    edits = []
    for edit in Levenshtein.editops(source, target):
        kind, here, there = edit.tag, edit.src_pos, edit.dest_pos
        old = [f"“{source[here]}”"] if kind != "insert" else []
        new = [f"“{target[there]}”"] if kind != "delete" else []
        edits.append((kind, f"{kind.replace('replace', 'substitute')} {' → '.join(old + new)}"))
    return edits


def edit_distance(given: Given, bench: Bench) -> Demo:
    """Levenshtein's distance."""
    from rapidfuzz.distance import Levenshtein

    source, target = given.pair()
    if max(len(source), len(target)) > _MAX_LETTERS:
        raise InputError(f"This demo takes two strings of up to {_MAX_LETTERS} characters.")
    cost = given.count(SUBSTITUTION, 1)
    value = Levenshtein.distance(source, target, weights=(1, 1, cost))
    steps: list[Block | str] = [f"An insertion or a deletion costs 1, and a substitution costs {cost}."]
    if max(len(source), len(target)) <= _MAX_IN_TABLE:
        rows = [
            (letter, *map(str, row))
            for letter, row in zip("#" + source, distances(source, target, cost), strict=True)
        ]
        steps += [
            "Each cell is the distance between two prefixes: the cheapest way in from above, from "
            "the left or diagonally, which is free where the letters match. The last cell is the answer.",
            table(["", "#", *target], rows),
        ]
    if value and cost == 1:
        steps.append(code(*(wording for _, wording in _edits(source, target))))
    return Demo(steps, f"The edit distance from “{source}” to “{target}” is {value}.", value)


def _edit_drill(random: Random) -> Drill:
    family = random.choice(
        (
            "stone store story shore short notes",
            "plane plant planet place lane paint",
            "train brain rain grain grand trade",
        )
    )
    pair = invent.quoted(*([word] for word in random.sample(family.split(), 2)))
    question = f"With every edit costing 1, what is the edit distance between {pair}?"
    return number_drill(
        question,
        "Line up the shared letters, then count what must change.",
        edit_distance(Given(pair), Bench()),
    )


def _reference_and_candidate(given: Given) -> tuple[list[str], list[str], Block]:
    parts = given.labelled(
        reference=r"references?|ref|gold|truth",
        candidate=r"candidate|cand|hypothesis|hyp|prediction|(?:system )?output|transcript",
    )
    if len(parts) == 2:
        texts = [parts["reference"].text(), parts["candidate"].text()]
    elif (split := given.around(r"against(?: (?:the )?reference)?|references?|ref"))[1] and split[0].raw:
        texts = [split[1].text(), split[0].text()]
    else:
        texts = list(given.pair())
    reference, candidate = (Given(text).words() for text in texts)
    return (
        reference,
        candidate,
        code(f"reference: {' '.join(reference)}", f"candidate: {' '.join(candidate)}"),
    )


def word_error_rate(given: Given, bench: Bench) -> Demo:
    """Word edits for each word of the reference."""
    counts = given.named(
        replace="s|subs?|substitutions?",
        delete="d|dels?|deletions?",
        insert="i|ins|insertions?",
        n="n|(?:reference )?words",
    )
    steps: list[Block | str] = []
    if len(counts) < 2 or "n" not in counts:
        reference, candidate, shown = _reference_and_candidate(given)
        edits = _edits(reference, candidate)
        counts = {**Counter(kind for kind, _ in edits), "n": len(reference)}
        steps = [
            shown,
            "The fewest word edits that turn the reference into the candidate:",
            code(*[wording for _, wording in edits] or ["none"]),
        ]
    errors = [counts.get(kind, 0) for kind in ("replace", "delete", "insert")]
    if counts["n"] <= 0 or min(errors) < 0:
        raise InputError("The reference needs at least one word, and no count can be negative.")
    value = sum(errors) / counts["n"]
    steps.append(
        code(
            "WER = (S + D + I) / reference words",
            f"  = ({' + '.join(map(num, errors))}) / {num(counts['n'])} = {num(value)}",
        )
    )
    return Demo(steps, f"The word error rate is {num(value)}.", value)


def bleu(given: Given, bench: Bench) -> Demo:
    """Clipped n-gram precision, with a penalty for brevity."""
    from sacrebleu.metrics import BLEU

    reference, candidate, shown = _reference_and_candidate(given)
    asked = re.search(r"bleu[ -]?([1-4])\b", given.asked)
    order = int(asked[1]) if asked else _BLEU_ORDER

    def score(smoothing: str) -> Any:
        metric = BLEU(tokenize="none", smooth_method=smoothing, max_ngram_order=order, effective_order=True)
        return metric.sentence_score(" ".join(candidate), [" ".join(reference)])

    plain = score("none")
    rows = [
        (n, f"{hits}/{total}", hits / total)
        for n, (hits, total) in enumerate(zip(plain.counts, plain.totals, strict=True), 1)
        if total
    ]
    value = plain.score / 100
    penalty = (
        "1"
        if len(candidate) >= len(reference)
        else f"e^(1 − {len(reference)}/{len(candidate)}) = {num(plain.bp)}"
    )
    steps: list[Block | str] = [
        shown,
        "Count the candidate's n-grams that the reference has, each at most as often as it occurs there.",
        table(["n", "matched", "precision"], rows),
        "BLEU is the geometric mean of these, times a penalty for being shorter than the reference.",
        code(
            f"penalty = {penalty}",
            f"BLEU = {num(plain.bp)} × ({' × '.join(row[1] for row in rows)})^(1/{len(rows)}) = {num(value)}",
        ),
    ]
    if not value and plain.counts[0]:
        steps.append(
            "One precision of 0 makes it all 0, so single sentences are often smoothed: sacreBLEU's "
            f"default gives {num(score('exp').score / 100)}."
        )
    return Demo(steps, f"BLEU is {num(value)}, or {num(round(100 * value, 1))} on the scale of 100.", value)


def rouge(given: Given, bench: Bench) -> Demo:
    """How much of the reference a candidate recalls."""
    from nltk.util import ngrams
    from rapidfuzz.distance import LCSseq

    reference, candidate, shown = _reference_and_candidate(given)
    overlaps = {}
    for n in (1, 2):
        wanted, offered = (Counter(ngrams(words, n)) for words in (reference, candidate))
        overlaps[f"rouge-{n}"] = ((wanted & offered).total(), wanted.total(), offered.total())
    overlaps["rouge-l"] = (LCSseq.similarity(reference, candidate), len(reference), len(candidate))
    scores = {
        name: {
            "recall": hits / (wanted or 1),
            "precision": hits / (offered or 1),
            "f1": 2 * hits / (wanted + offered or 1),
        }
        for name, (hits, wanted, offered) in overlaps.items()
    }
    rows = [
        (name.upper(), f"{hits}/{wanted}", f"{hits}/{offered}", scores[name]["f1"])
        for name, (hits, wanted, offered) in overlaps.items()
    ]
    steps: list[Block | str] = [
        shown,
        "ROUGE-1 and ROUGE-2 count shared words and bigrams, and ROUGE-L the longest common subsequence. "
        "Recall divides by the reference's total, and precision by the candidate's.",
        table(["", "recall", "precision", "F1"], rows),
    ]
    asked = re.search(r"rouge[ -]?([12l])\b", given.asked)
    name = f"rouge-{asked[1] if asked else 1}"
    outcome = (
        f"{name.upper()} recall is {num(scores[name]['recall'])}, and its F1 is {num(scores[name]['f1'])}."
    )
    return Demo(steps, outcome, scores[name]["recall"] if asked else scores)


def _invented_pair(random: Random) -> str:
    words = invent.sentence(random)
    return f"reference {invent.quoted(words)} and candidate {invent.quoted(invent.garbled(random, words))}"


def _error_rate_drill(random: Random) -> Drill:
    pair = _invented_pair(random)
    hint = "Add the substitutions, deletions and insertions, and divide by the reference's length."
    return number_drill(
        f"With {pair}, what is the word error rate?", hint, word_error_rate(Given(pair), Bench())
    )


def _clipping_drill(random: Random) -> Drill:
    reference = invent.sentence(random)
    candidate = ["the"] * random.randint(3, 4) + random.sample(reference[1:4], random.randint(1, 2)) + ["ran"]
    pair = f"reference {invent.quoted(reference)} and candidate {invent.quoted(candidate)}"
    hits = (Counter(reference) & Counter(candidate)).total()
    demo = Demo(
        ["“the” counts only twice, as often as the reference has it."],
        f"The precision is {hits} / {len(candidate)}.",
        hits / len(candidate),
    )
    hint = "A word counts at most as often as the reference has it. Divide by the candidate's length."
    return number_drill(f"With {pair}, what is BLEU's clipped unigram precision?", hint, demo)


def _recall_drill(random: Random) -> Drill:
    pair, n = _invented_pair(random), random.randint(1, 2)
    hint = f"Divide the shared {n}-grams by the reference's {n}-grams."
    return number_drill(
        f"With {pair}, what is ROUGE-{n} recall?", hint, rouge(Given(pair, f"rouge-{n}"), Bench())
    )


_EXAMPLE = "reference “the cat sat on the warm mat” candidate “the cat sat on a mat”"

EDIT_DISTANCE = Technique(
    "edit-distance", "Edit distance", Area.METRICS, edit_distance,
    names="edit distance, minimum edit distance, min edit distance, levenshtein, levenshtein distance, "
    "how many edits",
    example="kitten and sitting", takes=Takes.PAIR, settings=(SUBSTITUTION,), drill=_edit_drill,
)  # fmt: skip
WORD_ERROR_RATE = Technique(
    "wer", "Word error rate", Area.METRICS, word_error_rate,
    names="wer, word error rate", example=_EXAMPLE, takes=Takes.PAIR, drill=_error_rate_drill,
)  # fmt: skip
BLEU_SCORE = Technique(
    "bleu", "BLEU", Area.METRICS, bleu,
    names="bleu*, bleu score, bleu 1, bleu 2, bleu 3, bleu 4, bilingual evaluation understudy",
    example=_EXAMPLE, takes=Takes.PAIR, drill=_clipping_drill,
)  # fmt: skip
ROUGE = Technique(
    "rouge", "ROUGE", Area.METRICS, rouge,
    names="rouge*, rouge score, rouge 1, rouge 2, rouge l, rouge n, understudy for gisting evaluation",
    example=_EXAMPLE, takes=Takes.PAIR, drill=_recall_drill,
)  # fmt: skip
