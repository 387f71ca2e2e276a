"""Parts of speech, named entities and dependencies."""

from collections.abc import Sequence
from random import Random
from typing import Any

from bot.lab import corpus, invent
from bot.lab.charts import ACCENT
from bot.lab.given import Given
from bot.lab.marking import number_drill, words_drill
from bot.lab.pictures import label
from bot.lab.show import code, listing, row, table
from bot.lab.technique import Area, Bench, Demo, Drawing, Drill, Technique
from bot.models import english
from bot.turn.reply import Block

_ROOT = -1
_MAX_PARSED = 25

Step = tuple[str, list[int]]  # A transition, and the stack after it.


def parts_of_speech(given: Given, bench: Bench) -> Demo:
    """Each token's word class."""
    words = english.analyse(given.text(), bench.notify).words
    steps: list[Block | str] = [
        "spaCy's tagger picks each word's class from the word and its neighbours. Penn Treebank "
        "tags are finer.",
        table(["word", "class", "Penn"], [(word.text, word.pos, word.tag) for word in words]),
        "; ".join(f"{pos} is {english.meaning(pos)}" for pos in dict.fromkeys(word.pos for word in words))
        + ".",
    ]
    outcome = " ".join(f"{word.text}/{word.pos}" for word in words)
    return Demo(steps, outcome, [(word.text, word.pos) for word in words])


def _class_drill(random: Random) -> Drill:
    first, second = (random.choice((["PRON"], ["DET", "NOUN"], ["DET", "ADJ", "NOUN"])) for _ in range(2))
    classes = [*first, "VERB", *second, *["ADV"] * random.randint(0, 1)]
    choices = {"PRON": ("you", "it"), "DET": ("the", "every"), "ADV": ("quickly", "quietly")}
    lexicon = {**choices, "ADJ": corpus.ADJECTIVES, "NOUN": corpus.NOUNS, "VERB": corpus.VERBS}
    words = [random.choice(lexicon[pos]) for pos in classes]
    tagged = " ".join(f"{word}/{pos}" for word, pos in zip(words, classes, strict=True))
    question = f"Tag each word of {invent.quoted(words)} as {listing(sorted(lexicon))}."
    spelled = " ".join(english.meaning(pos) for pos in classes)
    hint = "Find the verb first. A noun phrase stands on each side of it."
    return words_drill(question, hint, Demo([], tagged, None), " ".join(classes), tagged, spelled)


def named_entities(given: Given, bench: Bench) -> Demo:
    """The names in a text, and their types."""
    analysis = english.analyse(given.text(200), bench.notify)
    entities = analysis.entities
    if not entities:
        return Demo([], "spaCy finds no named entity there. It leans on capital letters, so check those.", [])
    steps: list[Block | str] = [
        "spaCy finds the spans that name something, and gives each a type. As token tags, B- begins a "
        "span, I- continues it and O is outside any.",
        row((f"{word.text}/{word.span}" for word in analysis.words), " "),
        " ".join(
            f"{kind}: {english.meaning(kind).rstrip('.')}."
            for kind in dict.fromkeys(kind for _, kind in entities)
        ),
    ]
    return Demo(
        steps, f"The entities are {listing([f'{text} ({kind})' for text, kind in entities])}.", entities
    )


def dependencies(given: Given, bench: Bench) -> Demo:
    """A dependency tree, and the arc-standard transitions that build it."""
    words = english.analyse(given.text(_MAX_PARSED), bench.notify).words
    heads = [_ROOT if word.head == index else word.head for index, word in enumerate(words)]
    names = [word.text for word in words] + ["ROOT"]
    relations = [word.relation.lower() for word in words]
    steps: list[Block | str] = [
        "spaCy's parse, with each word under its head:",
        code(
            *_outline(
                _ROOT,
                heads,
                [f"{name} ({relation})" for name, relation in zip(names, relations, strict=False)],
            )
        ),
    ]
    trace = arc_standard(heads)
    if trace:
        steps += [
            "Arc-standard parsing starts with ROOT on the stack and the words in the buffer. SHIFT moves "
            "the next word onto the stack. LEFT-ARC makes the top word the head of the one below, and "
            "removes that one. RIGHT-ARC makes the one below the head of the top word, and removes "
            "the top word.",
            code(*_transitions(trace, names)),
        ]
    else:
        steps.append("Arcs cross in this tree, and arc-standard transitions cannot build such a tree.")
    roots = listing([f"“{name}”" for name, head in zip(names, heads, strict=False) if head == _ROOT])
    arcs = [
        (names[head], relation, name) for head, relation, name in zip(heads, relations, names, strict=False)
    ]
    return Demo(
        steps,
        f"The root is {roots}" + (f", and the tree takes {len(trace)} transitions." if trace else "."),
        {"arcs": arcs, "transitions": [move for move, _ in trace]},
        _arcs(names[:-1], heads, relations),
    )


def arc_standard(heads: Sequence[int]) -> list[Step]:
    """The transitions that build a tree, given each word's head. Empty if its arcs cross."""
    stack, waiting, trace = [_ROOT], list(range(len(heads))), []
    while waiting or len(stack) > 1:
        if len(stack) > 2 and heads[stack[-2]] == stack[-1]:
            move = "LEFT-ARC"
            del stack[-2]
        elif (
            len(stack) > 1
            and heads[stack[-1]] == stack[-2]
            and all(heads[each] != stack[-1] for each in waiting)
        ):
            move = "RIGHT-ARC"
            stack.pop()
        elif waiting:
            move = "SHIFT"
            stack.append(waiting.pop(0))
        else:
            return []
        trace.append((move, list(stack)))
    return trace


def _transitions(trace: list[Step], names: list[str]) -> list[str]:
    lines, before = [], [_ROOT]
    for move, stack in trace:
        shown = f"[{' '.join(names[each] for each in stack)}]"
        if move == "SHIFT":
            lines.append(f"SHIFT {shown}")
        else:
            arrow = "←" if move == "LEFT-ARC" else "→"
            lines += [f"{move} {names[before[-2]]} {arrow} {names[before[-1]]}", f"      {shown}"]
        before = stack
    return lines


def _outline(head: int, heads: list[int], names: list[str], depth: int = 0) -> list[str]:
    lines = []
    for index in (index for index, each in enumerate(heads) if each == head):
        lines.append("  " * min(depth - 1, 8) + "└ " * bool(depth) + names[index])
        lines += _outline(index, heads, names, depth + 1)
    return lines


def _arcs(names: list[str], heads: list[int], relations: list[str]) -> Drawing:
    def draw(figure: Any) -> None:
        import numpy as np

        axes = figure.subplots()
        turn = np.linspace(0, np.pi, 40)
        heights = [abs(index - head) ** 0.6 for index, head in enumerate(heads) if head != _ROOT]
        top = max(heights, default=1) + 0.3
        for index, (name, head, relation) in enumerate(zip(names, heads, relations, strict=True)):
            axes.text(index, -0.1, label(name, 12), ha="center", va="top", fontsize=11)
            middle, height = (index, top) if head == _ROOT else ((index + head) / 2, abs(index - head) ** 0.6)
            axes.plot(middle + (index - middle) * 0.92 * np.cos(turn), height * np.sin(turn), color=ACCENT)
            axes.plot(middle + (index - middle) * 0.92, 0.03, "v", color=ACCENT)
            axes.text(middle, height + 0.03, relation, ha="center", va="bottom", fontsize=9)
        axes.set(xlim=(-0.5, len(names) - 0.5), ylim=(-0.4, top + 0.3))
        axes.axis("off")

    return Drawing(
        draw,
        "The dependency tree, as arrows from each head to its dependents",
        (max(5, 0.85 * len(names)), 3),
    )


def _transition_drill(random: Random) -> Drill:
    words = invent.sentence(random)
    last = len(words) - 1
    trace = arc_standard([2, 2, 3, _ROOT, *[last] * (last - 4), 3])
    asked = random.choice(("SHIFT", "LEFT-ARC", "RIGHT-ARC"))
    count = sum(move == asked for move, _ in trace)
    return number_drill(
        f"Arc-standard parsing of {invent.quoted(words)} starts with ROOT on the stack. How many {asked} "
        "transitions does it take?",
        "Each word is shifted once and gets one head. A word to the left of its head gets it by LEFT-ARC.",
        Demo([code(*_transitions(trace, [*words, "ROOT"]))], f"{asked} occurs {count} times.", count),
    )


PARTS_OF_SPEECH = Technique(
    "pos", "Part-of-speech tagging", Area.STRUCTURE, parts_of_speech,
    names="pos, pos tagging, pos tagger, pos tagged, part of speech, part of speech tagging, word class",
    verbs="pos tag, part of speech tag, tag*",
    example="They refuse to permit a late refund", drill=_class_drill, broad=True,
)  # fmt: skip
NAMED_ENTITIES = Technique(
    "ner", "Named entity recognition", Area.STRUCTURE, named_entities,
    names="ner, named entity, named entity recognition, entity recognition, entity extraction, entity*",
    example="Marie Curie left Warsaw in 1891 to study at the University of Paris.",
)  # fmt: skip
DEPENDENCIES = Technique(
    "dependency-parsing", "Dependency parsing", Area.STRUCTURE, dependencies,
    names="dependency parsing, dependency parser, dependency tree, parse tree, syntax tree, parsing*, "
    "arc standard, arc standard parsing, transition based, transition based parsing, shift reduce",
    verbs="dependency parse, parse*",
    example="She booked a cheap flight", drill=_transition_drill,
)  # fmt: skip
