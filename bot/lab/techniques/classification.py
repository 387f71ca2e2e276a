"""The confusion matrix and the scores that come from it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random

from bot.lab.given import MAX_NUMBERS, Given, InputError, words_of
from bot.lab.marking import number_drill, numbers_drill
from bot.lab.pictures import heat_map
from bot.lab.show import code, listing, num, table
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

_COUNTS = {
    "TP": r"tps?|true[ -]pos(?:itives?)?",
    "FP": r"fps?|false[ -]pos(?:itives?)?|false alarms?",
    "FN": r"fns?|false[ -]neg(?:atives?)?|misses",
    "TN": r"tns?|true[ -]neg(?:atives?)?",
}
# Each score as the counts above the line and those below it.
_RATIOS = {
    "precision": (("TP",), ("TP", "FP")),
    "recall": (("TP",), ("TP", "FN")),
    "accuracy": (("TP", "TN"), ("TP", "FP", "FN", "TN")),
}
_MEANINGS = {
    "precision": "Of all that was called positive, how much really is?",
    "recall": "Of all that really is positive, how much was found?",
    "accuracy": "Of all the cases, how many were called right?",
}
_POSITIVE = ("1", "spam", "positive", "pos", "yes", "true", "p", "y", "t")
_MAX_CLASSES = 8
_EXAMPLE = "TP=30, FP=10, FN=20, TN=140"


def _labels(given: Given) -> tuple[list[str], list[str]] | None:
    """The true and predicted labels, where the input lists them."""
    parts = given.labelled(
        gold=r"(?:gold|actual|truth|y_true|true(?![ -](?:pos|neg)))(?: labels?)?",
        guess=r"(?:predicted|predictions?|preds?|y_pred)(?: labels?)?",
    )
    if len(parts) < 2:
        return None
    gold, guess = words_of(parts["gold"].raw), words_of(parts["guess"].raw)
    if not 0 < len(gold) == len(guess) <= MAX_NUMBERS or len({*gold, *guess}) > _MAX_CLASSES:
        raise InputError(
            f"I need as many predictions as true labels: up to {MAX_NUMBERS}, in {_MAX_CLASSES} classes."
        )
    return gold, guess


def _counts(given: Given, *needed: str) -> tuple[dict[str, float], list[str]]:
    """The cells of a two-class matrix, and a line on where they came from."""
    notes = []
    if labels := _labels(given):
        from sklearn.metrics import confusion_matrix

        positive = next((name for name in _POSITIVE if name in labels[0] + labels[1]), labels[0][0])
        hits = ([name == positive for name in side] for side in labels)
        cells = confusion_matrix(*hits, labels=[True, False]).ravel().tolist()
        counts = dict(zip(("TP", "FN", "FP", "TN"), cells, strict=True))
        notes = [f"With “{positive}” as the positive class: {_written(counts)}."]
    elif not (counts := given.named(**_COUNTS)) and list(map(len, given.vectors())) == [2, 2]:
        counts = dict(zip(("TP", "FN", "FP", "TN"), chain(*given.vectors()), strict=True))
        notes = [f"Reading rows as the true classes, positive first: {_written(counts)}."]
    if missing := [name for name in needed if name not in counts]:
        raise InputError(f"I still need {listing(missing)}.")
    if any(count < 0 for count in counts.values()):
        raise InputError("A count cannot be negative.")
    return counts, notes


def _written(counts: dict[str, float]) -> str:
    return ", ".join(f"{name} = {num(count)}" for name, count in counts.items())


def _ratio(name: str, counts: dict[str, float]) -> tuple[float, Block]:
    above, below = (sum(counts[cell] for cell in cells) for cells in _RATIOS[name])
    formula = " / ".join(f"({' + '.join(cells)})" if cells[1:] else cells[0] for cells in _RATIOS[name])
    value = above / below if below else 0.0
    end = f"= {num(value)}" if below else "is undefined, and taken as 0"
    return value, code(name, f"  = {formula}", f"  = {num(above)} / {num(below)} {end}")


def _harmonic(precision: float, recall: float) -> tuple[float, Block]:
    value = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    filled = f"  = 2 × {num(precision)} × {num(recall)} / ({num(precision)} + {num(recall)})"
    return value, code("F1 = 2 × P × R / (P + R)", filled, f"  = {num(value)}")


def _score(name: str) -> Callable[[Given, Bench], Demo]:
    def run(given: Given, bench: Bench) -> Demo:
        if name == "accuracy" and (tally := _right_of_all(given)):
            value = tally[0] / tally[1]
            working = code("accuracy = right / all", f"  = {tally[0]} / {tally[1]} = {num(value)}")
            return Demo([working], f"The accuracy is {num(value)}.", value)
        counts, notes = _counts(given, *_RATIOS[name][1])
        value, working = _ratio(name, counts)
        return Demo([_MEANINGS[name], *notes, working], f"The {name} is {num(value)}.", value)

    return run


def _right_of_all(given: Given) -> tuple[int, int] | None:
    if labels := _labels(given):
        return sum(map(str.__eq__, *labels)), len(labels[0])
    said = re.search(r"\b(\d{1,12}) (?:\w+ ){0,2}(?:out )?of (\d{1,12})\b", given.raw)
    return (int(said[1]), int(said[2])) if said and int(said[1]) <= int(said[2]) > 0 else None


def f1(given: Given, bench: Bench) -> Demo:
    """The harmonic mean of precision and recall, given or worked out from counts."""
    steps: list[Block | str] = []
    scores = given.named(precision="precision|prec|p", recall="recall|rec|r")
    if not scores and given.is_numeric and len(given.numbers()) == 2 and not given.named(**_COUNTS):
        scores = dict(zip(("precision", "recall"), given.numbers(), strict=True))
    if len(scores) == 1:
        raise InputError("I need both the precision and the recall.")
    if scores and min(scores.values()) > 1 and max(scores.values()) <= 100:
        scores = {name: value / 100 for name, value in scores.items()}
        steps.append("Reading both as percentages.")
    if not scores:
        counts, notes = _counts(given, "TP", "FP", "FN")
        steps += notes
        for name in ("precision", "recall"):
            scores[name], working = _ratio(name, counts)
            steps.append(working)
    if not all(0 <= value <= 1 for value in scores.values()):
        raise InputError("Precision and recall lie between 0 and 1.")
    value, working = _harmonic(scores["precision"], scores["recall"])
    steps += [
        "F1 is the harmonic mean of precision P and recall R, so the lower of the two pulls it down.",
        working,
    ]
    return Demo(steps, f"F1 is {num(value)}.", value)


def confusion(given: Given, bench: Bench) -> Demo:
    """The matrix, and with two classes its scores."""
    labels = _labels(given)
    if labels and len(classes := sorted({*labels[0], *labels[1]})) > 2:
        return _many_classes(*labels, classes)
    counts, notes = _counts(given, *_COUNTS)
    matrix = [[counts["TP"], counts["FN"]], [counts["FP"], counts["TN"]]]
    rows, columns = ["really +", "really −"], ["called +", "called −"]
    cells = [[f"{name} {num(counts[name])}" for name in row] for row in (("TP", "FN"), ("FP", "TN"))]
    scores = {name: _ratio(name, counts) for name in _RATIOS}
    scores["F1"] = _harmonic(scores["precision"][0], scores["recall"][0])
    grid = table(["", *columns], [[name, *row] for name, row in zip(rows, cells, strict=True)])
    return Demo(
        [*notes, grid, *(working for _, working in scores.values())],
        "So " + ", ".join(f"{name} is {num(value)}" for name, (value, _) in scores.items()) + ".",
        {"matrix": matrix} | {name.lower(): value for name, (value, _) in scores.items()},
        heat_map("confusion matrix", rows, columns, matrix),
    )


def _many_classes(gold: list[str], guess: list[str], classes: list[str]) -> Demo:
    from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

    matrix = confusion_matrix(gold, guess, labels=classes)
    scores = precision_recall_fscore_support(gold, guess, labels=classes, zero_division=0)[:3]
    accuracy, macro = matrix.trace() / matrix.sum(), scores[2].mean()
    steps: list[Block | str] = [
        "Rows are the true classes and columns the predictions, so the diagonal holds what was right.",
        table(["", *classes], [[name, *row] for name, row in zip(classes, matrix, strict=True)]),
        table(["class", "P", "R", "F1"], zip(classes, *scores, strict=True)),
    ]
    return Demo(
        steps,
        f"The accuracy is {num(accuracy)} and the macro-averaged F1 is {num(macro)}.",
        {"classes": classes, "matrix": matrix, "accuracy": accuracy, "macro_f1": macro},
        heat_map("true class (rows) and prediction", classes, classes, matrix),
    )


def _score_drill(name: str, run: Callable[[Given, Bench], Demo], hint: str) -> Callable[[Random], Drill]:
    def make(random: Random) -> Drill:
        false_alarms, misses = random.sample(range(5, 45, 5), 2)
        counts = (
            f"{random.randrange(10, 95, 5)} true positives, {false_alarms} false positives, "
            f"{misses} false negatives and {random.randrange(100, 200, 10)} true negatives"
        )
        return number_drill(
            f"A classifier has {counts}. What is its {name}?", hint, run(Given(counts), Bench())
        )

    return make


def _f1_drill(random: Random) -> Drill:
    precision, recall = (tenths / 10 for tenths in random.sample(range(1, 11), 2))
    scores = f"Precision is {num(precision)} and recall is {num(recall)}"
    hint = "It is the harmonic mean: twice their product over their sum."
    return number_drill(f"{scores}. What is F1?", hint, f1(Given(scores), Bench()))


def _confusion_drill(random: Random) -> Drill:
    gold, guess = (" ".join(random.sample("11110000", 8)) for _ in range(2))
    guess = "1" + guess[1:]
    demo = confusion(Given(f"actual {gold} predicted {guess}"), Bench())
    (tp, fn), (fp, tn) = demo.result["matrix"]
    question = (
        f"The true labels are {gold} and the predictions are {guess}. With 1 as positive, give TP, "
        "FP, FN and TN."
    )
    hint = "Go pair by pair. A false positive is a predicted 1 whose true label is 0."
    counts = {"TP": tp, "FP": fp, "FN": fn, "TN": tn}
    in_order = numbers_drill(question, hint, Demo(demo.steps[:1], "", None), list(counts.values()))

    def check(text: str) -> bool:
        with suppress(InputError):
            named = Given(text).named(**_COUNTS)
            return named == counts if named else in_order.check(text)
        return False

    return replace(in_order, check=check)


def _declare(name: str, hint: str) -> Technique:
    run = _score(name)
    drill = _score_drill(name, run, hint)
    return Technique(name, name.title(), Area.METRICS, run, f"{name}*", _EXAMPLE, Takes.NUMBERS, drill=drill)


CONFUSION = Technique(
    "confusion-matrix", "Confusion matrix", Area.METRICS, confusion,
    names="confusion matrix, confusion matrices, contingency table, classification metrics, "
    "classification report",
    example=_EXAMPLE, takes=Takes.EITHER, drill=_confusion_drill,
)  # fmt: skip
ACCURACY = _declare("accuracy", "Divide all the right calls, positive and negative, by all the cases.")
PRECISION = _declare("precision", "Divide the true positives by everything that was called positive.")
RECALL = _declare("recall", "Divide the true positives by everything that really is positive.")
F1 = Technique(
    "f1", "F1 score", Area.METRICS, f1,
    names="f1, f 1, f score, f measure", example="precision 0.8 and recall 0.4", takes=Takes.NUMBERS,
    drill=_f1_drill,
)  # fmt: skip
