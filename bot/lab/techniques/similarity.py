"""How near two vectors or texts are."""

import math
import re
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from bot.lab import invent
from bot.lab.charts import ACCENT
from bot.lab.given import Given, InputError, words_of
from bot.lab.marking import number_drill
from bot.lab.pictures import CONTRAST, label
from bot.lab.show import code, listing, num, products, table, term, vec
from bot.lab.technique import Area, Bench, Demo, Drawing, Drill, Takes, Technique
from bot.models.embedding import embed
from bot.turn.reply import Block

_MAX_POINTS = 40

Vector = list[float]


def _vectors(given: Given) -> tuple[Vector, Vector, list[Block | str]]:
    """Two vectors, and for texts the working that turned them into counts."""
    if given.is_numeric:
        a, b = given.vector_pair()
        return a, b, [code(f"a = {vec(a)}", f"b = {vec(b)}")]
    first, second = (Counter(Given(text).words(30)) for text in given.pair())
    terms = list(first | second)
    counts = table(["word", "a", "b"], [(word, first[word], second[word]) for word in terms])
    return (
        [first[word] for word in terms],
        [second[word] for word in terms],
        ["As vectors of word counts:", counts],
    )


def _squares(values: Vector) -> str:
    return " + ".join(f"{term(value)}²" for value in values)


def cosine(given: Given, bench: Bench) -> Demo:
    """The cosine of the angle between two vectors."""
    from scipy.spatial import distance

    a, b, steps = _vectors(given)
    if not any(a) or not any(b):
        raise InputError("A vector of zeros has no direction, so it has no cosine.")
    value = round(1 - distance.cosine(a, b), 14)
    dot, lengths = math.fsum(x * y for x, y in zip(a, b, strict=True)), (math.hypot(*a), math.hypot(*b))
    steps.append(
        code(
            f"a·b = {products(a, b)} = {num(dot)}",
            f"|a| = √({_squares(a)}) = {num(lengths[0])}",
            f"|b| = √({_squares(b)}) = {num(lengths[1])}",
            "cos = a·b / (|a| × |b|)",
            f"  = {num(dot)} / ({num(lengths[0])} × {num(lengths[1])}) = {num(value)}",
        )
    )
    if not value and not given.is_numeric:
        steps.append(
            "They share no word. As embeddings, which capture meaning, their cosine is "
            f"{num(_in_meaning(*given.pair()))}."
        )
    if given.mentions("cosine distance"):
        return Demo(
            steps, f"The cosine distance is 1 − {term(value)} = {num(1 - value)}.", 1 - value, _arrows(a, b)
        )
    angle = math.degrees(math.acos(max(-1, min(1, value))))
    return Demo(
        steps, f"The cosine similarity is {num(value)}, an angle of {angle:.0f}°.", value, _arrows(a, b)
    )


def euclidean(given: Given, bench: Bench) -> Demo:
    """The straight-line distance."""
    a, b, steps = _vectors(given)
    gaps, value = [x - y for x, y in zip(a, b, strict=True)], math.dist(a, b)
    steps.append(
        code(
            f"a − b = {vec(gaps)}", f"distance = √({_squares(gaps)})", f"  = √{num(value**2)} = {num(value)}"
        )
    )
    return Demo(steps, f"The Euclidean distance is {num(value)}.", value, _arrows(a, b))


def _arrows(a: Vector, b: Vector) -> Drawing | None:
    def draw(figure: Any) -> None:
        axes = figure.subplots()
        for name, point, colour in (("a", a, ACCENT), ("b", b, CONTRAST)):
            axes.annotate(
                "", point, (0, 0), arrowprops={"arrowstyle": "-|>", "color": colour, "linewidth": 2}
            )
            axes.plot(*zip((0, 0), point, strict=True), color=colour, label=f"{name} = {vec(point)}")
        axes.set_aspect("equal", "datalim")
        axes.grid(alpha=0.3)
        axes.legend()

    return Drawing(draw, "The two vectors, as arrows from the origin", (4.5, 3.6)) if len(a) == 2 else None


def hamming(given: Given, bench: Bench) -> Demo:
    """The number of places that differ."""
    from rapidfuzz.distance import Hamming

    if given.is_numeric and len(given.raw.split()) + given.raw.count(",") > 3:
        a, b = (list(map(num, vector)) for vector in given.vector_pair())
    else:
        a, b = (text.split() if " " in text else list(text) for text in given.pair())
    if len(a) != len(b):
        raise InputError(
            f"Hamming distance needs equal lengths, and these are {len(a)} and {len(b)}. Edit "
            "distance does not."
        )
    if len(a) > 60:
        raise InputError("This demo takes up to 60 places.")
    marks = ["" if x == y else "^" for x, y in zip(a, b, strict=True)]
    value = Hamming.distance(a, b)
    steps: list[Block | str] = [
        "Compare place by place, and count the differences.",
        table(None, [["a", *a], ["b", *b], ["", *marks]]),
    ]
    return Demo(steps, f"The Hamming distance is {value}.", value)


def jaccard(given: Given, bench: Bench) -> Demo:
    """The share of items that two sets have in common."""
    groups = re.findall(r"[{\[]([^{}\[\]]*)[}\]]", given.raw)
    a, b = (words_of(text) for text in (groups if len(groups) == 2 else given.pair()))
    steps: list[Block | str] = []
    if len(a) == len(b) > 2 and {*a, *b} <= {"0", "1"}:
        a, b = ([str(place) for place, bit in enumerate(bits, 1) if bit == "1"] for bits in (a, b))
        steps.append("Each vector stands for the set of places where it has a 1.")
    either = list(dict.fromkeys(a + b))
    both = [item for item in either if item in a and item in b]
    if not either:
        raise InputError("Both sets are empty.")
    value = len(both) / len(either)
    steps.append(
        code(
            f"in both ({len(both)}): {listing(both)}",
            f"in either ({len(either)}): {listing(either)}",
            f"Jaccard = {len(both)} / {len(either)} = {num(value)}",
        )
    )
    if given.mentions("jaccard distance"):
        return Demo(steps, f"The Jaccard distance is 1 − {num(value)} = {num(1 - value)}.", 1 - value)
    return Demo(steps, f"The Jaccard similarity is {num(value)}.", value)


def _in_meaning(first: str, second: str) -> float:
    a, b = embed([first, second])
    return round(float(a @ b), 4)


def lexical_and_semantic(given: Given, bench: Bench) -> Demo:
    """Shared words beside shared meaning."""
    if given.is_numeric:
        return cosine(given, bench)
    first, second = (Given(text).text() for text in given.pair())
    lexical, semantic = jaccard(given, bench), _in_meaning(first, second)
    steps: list[Block | str] = [
        "Lexical similarity counts only shared words:",
        *lexical.steps,
        "Semantic similarity is the cosine of the two texts' embeddings, here from the MiniLM "
        "sentence encoder. It sees synonyms, though it also puts opposites close together.",
    ]
    outcome = (
        f"The lexical similarity is {num(lexical.result)} and the semantic similarity is {num(semantic)}."
    )
    return Demo(steps, outcome, {"lexical": lexical.result, "semantic": semantic})


def word_map(given: Given, bench: Bench) -> Demo:
    """Embeddings, flattened to two dimensions."""
    import numpy as np
    from sklearn.manifold import TSNE

    listed = [item.strip() for item in re.split(r",|\band\b", given.text(200)) if item.strip()]
    items = list(
        dict.fromkeys(
            next((each for each in (given.texts(), listed) if len(each) > 3), None) or given.words()
        )
    )
    if not 4 <= len(items) <= _MAX_POINTS:
        raise InputError(f"I need 4 to {_MAX_POINTS} different words or phrases.")
    vectors = embed(items)
    flatten = TSNE(
        perplexity=max(2, len(items) // 4),
        init="random",
        learning_rate=10,
        method="exact",
        n_iter=750,
        random_state=0,
    )
    points = flatten.fit_transform(vectors)
    cosines = vectors @ vectors.T - 2 * np.eye(len(items))
    rows = [
        (item, items[row.argmax()], round(row.max(), 2)) for item, row in zip(items, cosines, strict=True)
    ]

    def draw(figure: Any) -> None:
        axes = figure.subplots()
        axes.scatter(*points.T, color=ACCENT)
        for item, point in zip(items, points, strict=True):
            axes.annotate(label(item), point, xytext=(5, 3), textcoords="offset points")
        axes.set(xticks=[], yticks=[], title="t-SNE map")
        axes.margins(0.15)

    steps: list[Block | str] = [
        f"Each item is an embedding of {vectors.shape[1]} numbers. t-SNE places them on a plane so that "
        "neighbours stay neighbours; the axes and the gaps between clusters mean nothing.",
        table(["item", "nearest", "cosine"], rows),
    ]
    closest = max(rows, key=lambda row: row[2])
    drawing = Drawing(draw, "A t-SNE map, on which related items lie together", (6, 4.5))
    return Demo(
        steps,
        f"The closest two are “{closest[0]}” and “{closest[1]}”.",
        dict(zip(items, points, strict=True)),
        drawing,
    )


def _vector_drill(
    run: Callable[[Given, Bench], Demo], name: str, hint: str, size: int, high: int
) -> Callable[[Random], Drill]:
    def make(random: Random) -> Drill:
        a = b = invent.vector(random, size, high=high)
        while a == b:
            b = invent.vector(random, size, high=high)
        pair = f"{vec(a)} and {vec(b)}"
        return number_drill(f"What is the {name} between {pair}?", hint, run(Given(pair), Bench()))

    return make


def _jaccard_drill(random: Random) -> Drill:
    pair = invent.quoted(words := invent.sentence(random), invent.garbled(random, words))
    hint = "Divide the distinct words in both by the distinct words in either."
    return number_drill(
        f"What is the Jaccard similarity of the word sets of {pair}?", hint, jaccard(Given(pair), Bench())
    )


COSINE = Technique(
    "cosine", "Cosine similarity", Area.VECTORS, cosine,
    names="cosine*, cosine similarity, cosine distance, cosine sim, cos sim, cos similarity",
    example="[3, 4] and [4, 1]", takes=Takes.PAIR,
    drill=_vector_drill(cosine, "cosine similarity", "Divide the dot product by both lengths.", 3, 4),
)  # fmt: skip
EUCLIDEAN = Technique(
    "euclidean", "Euclidean distance", Area.VECTORS, euclidean,
    names="euclidean*, euclidean distance, l2 distance",
    notation=r"(?i)(?:[\w']+ ){0,3}distance (?:between|from) [\[(]-?\d",
    example="[1, 2] and [4, 6]", takes=Takes.PAIR,
    drill=_vector_drill(euclidean, "Euclidean distance", "Take the root of the summed squares.", 3, 6),
)  # fmt: skip
HAMMING = Technique(
    "hamming", "Hamming distance", Area.VECTORS, hamming,
    names="hamming, hamming distance", example="10110 and 11100", takes=Takes.PAIR,
    drill=_vector_drill(hamming, "Hamming distance", "Count the places where they differ.", 7, 1),
)  # fmt: skip
JACCARD = Technique(
    "jaccard", "Jaccard similarity", Area.VECTORS, jaccard,
    names="jaccard, jaccard similarity, jaccard distance, lexical overlap, word overlap",
    example="“the cat sat down” and “the dog sat”", takes=Takes.PAIR, drill=_jaccard_drill,
)  # fmt: skip
SIMILARITY = Technique(
    "text-similarity", "Lexical and semantic similarity", Area.VECTORS, lexical_and_semantic,
    topic="semantic similarity",
    names="semantic similarity, lexical similarity, text similarity, semantic text similarity, sentence "
    "similarity, lexical and semantic similarity, lexical vs semantic similarity, semantic and lexical "
    "similarity, similar*",
    example="“The film was superb” and “I loved that movie”", takes=Takes.PAIR, broad=True,
)  # fmt: skip
WORD_MAP = Technique(
    "tsne", "t-SNE map", Area.VECTORS, word_map,
    names="t sne, tsne, word embedding, embedding*, word vector",
    example="cat, dog, horse, rabbit, apple, banana, grape, lemon, Paris, Rome, Berlin, Madrid",
)  # fmt: skip
