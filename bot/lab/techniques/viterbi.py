"""A hidden Markov model, and Viterbi decoding."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.lab import corpus
from bot.lab.charts import ACCENT, MUTED
from bot.lab.given import Given, InputError
from bot.lab.marking import number_drill
from bot.lab.pictures import label
from bot.lab.show import code, listing, num
from bot.lab.technique import Area, Bench, Demo, Drawing, Drill, Technique
from bot.turn.reply import Block

START = "start"
_MAX_WORDS = 12
_MAX_TAGS = 12
_OPEN_CLASSES = ("NOUN", "VERB", "ADJ")


@dataclass(frozen=True)
class Model:
    """An HMM counted from tagged sentences."""

    follows: dict[str, Counter[str]]
    emits: dict[str, Counter[str]]

    @classmethod
    def count(cls, sentences: Sequence[str]) -> "Model":
        """Count sentences written as word/TAG."""
        model = cls(defaultdict(Counter), defaultdict(Counter))
        for sentence in sentences:
            previous = START
            for token in sentence.split():
                word, _, tag = token.rstrip(".,").rpartition("/")
                if not word or not tag:
                    raise InputError(
                        "Write every word of a training sentence as word/TAG, and the sentence to tag last."
                    )
                model.follows[previous][tag.upper()] += 1
                previous = tag.upper()
                model.emits[previous][word.lower()] += 1
        if len(model.emits) > _MAX_TAGS:
            raise InputError(f"This demo takes up to {_MAX_TAGS} tags.")
        return model

    def transition(self, previous: str, tag: str) -> float:
        """P(tag | previous), with one added to each count so that no path is ruled out."""
        return (self.follows[previous][tag] + 1) / (self.follows[previous].total() + len(self.emits))

    def emissions(self, word: str) -> dict[str, float]:
        """P(word | tag) for the tags that can emit it. For an unseen word the transitions decide."""
        seen = {tag: words[word] / words.total() for tag, words in self.emits.items() if word in words}
        return seen or dict.fromkeys([tag for tag in _OPEN_CLASSES if tag in self.emits] or self.emits, 1.0)


@dataclass(frozen=True)
class Cell:
    """The best path that ends in one tag at one word."""

    score: float
    previous: str


def trellis(model: Model, words: Sequence[str]) -> list[dict[str, Cell]]:
    """A column of cells for the start and for each word."""
    columns = [{START: Cell(1.0, "")}]
    for word in words:
        column = {}
        for tag, emission in model.emissions(word).items():
            ways = {last: cell.score * model.transition(last, tag) for last, cell in columns[-1].items()}
            best = max(ways, key=ways.__getitem__)
            column[tag] = Cell(ways[best] * emission, best)
        columns.append(column)
    return columns


def viterbi(given: Given, bench: Bench) -> Demo:
    """The likeliest tags of a sentence."""
    *training, text = given.texts() if "/" in given.raw else [given.text()]
    model, words = Model.count(training or corpus.TAGGED), Given(text).words(_MAX_WORDS)
    columns = trellis(model, words)
    path = [max(columns[-1], key=lambda tag: columns[-1][tag].score)]
    for column in columns[:1:-1]:
        path.insert(0, column[path[0]].previous)
    lines = []
    for word, before, column in zip(words, columns, columns[1:], strict=False):
        lines.append(f"“{word}”")
        for tag, cell in column.items():
            factors = (
                before[cell.previous].score,
                model.transition(cell.previous, tag),
                model.emissions(word)[tag],
            )
            lines += [
                f" {tag}, from {cell.previous}",
                f"  {' × '.join(map(num, factors))} = {num(cell.score)}",
            ]
    steps: list[Block | str] = [
        "The tags are the hidden states. I counted the probabilities from "
        f"{len(training or corpus.TAGGED)} tagged sentences, adding one to each transition count. Each "
        "cell keeps its best way in: the previous cell × P(tag | previous tag) × P(word | tag). Cells of "
        "0 are left out.",
        code(*lines),
    ]
    if unseen := [word for word in words if not any(word in each for each in model.emits.values())]:
        steps.append(
            f"Training lacked {listing(unseen)}, so there I set P(word | tag) to 1 and the "
            "transitions decide."
        )
    tagged = " ".join(f"{word}/{tag}" for word, tag in zip(words, path, strict=True))
    outcome = f"Tracing back from the best last cell gives {tagged}."
    return Demo(steps, outcome, list(zip(words, path, strict=True)), _drawing(words, columns[1:], path))


def _drawing(words: list[str], columns: list[dict[str, Cell]], path: list[str]) -> Drawing:
    tags = list(dict.fromkeys(tag for column in columns for tag in column))

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        for x, column in enumerate(columns):
            for tag, cell in column.items():
                colour, y = ACCENT if tag == path[x] else MUTED, tags.index(tag)
                if x:
                    axes.plot([x - 1, x], [tags.index(cell.previous), y], color=colour, linewidth=2)
                box = {"boxstyle": "round", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
                axes.text(x, y, num(cell.score), ha="center", va="center", bbox=box, fontsize=9)
        axes.set_xticks(range(len(words)), [label(word, 12) for word in words])
        axes.set_yticks(range(len(tags)), [label(tag) for tag in tags])
        axes.set(xlim=(-0.5, len(words) - 0.5), ylim=(len(tags) - 0.5, -0.5), title="Viterbi trellis")

    return Drawing(draw, "The Viterbi trellis, with the best path marked", (max(6, len(words) + 1), 3.4))


def _cell_drill(random: Random) -> Drill:
    noun, verb = (each / 10 for each in random.sample(range(1, 6), 2))
    after_noun, after_verb, emission = (each / 10 for each in random.sample(range(1, 10), 3))
    best = max(noun * after_noun, verb * after_verb)
    working = code(
        f"from NOUN: {noun} × {after_noun} = {num(noun * after_noun)}",
        f"from VERB: {verb} × {after_verb} = {num(verb * after_verb)}",
        f"best × emission: {num(best)} × {emission}",
    )
    return number_drill(
        f"A Viterbi column holds NOUN = {noun} and VERB = {verb}. P(VERB | NOUN) = {after_noun}, "
        f"P(VERB | VERB) = {after_verb} and P(next word | VERB) = {emission}. What is the next "
        "column's VERB cell?",
        "Take the best way in, not the sum, and multiply it by the emission.",
        Demo([working], f"The cell is {num(best * emission)}.", best * emission),
    )


VITERBI = Technique(
    "viterbi", "HMM and Viterbi decoding", Area.STRUCTURE, viterbi,
    topic="Viterbi decoding",
    names="viterbi, hmm*, hidden markov, hidden markov model, hmm tagger, hmm tagging, trellis*",
    example="they book the play", drill=_cell_drill,
)  # fmt: skip
