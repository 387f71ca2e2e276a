"""Texts as vectors of counts, and the pairs that word2vec learns from."""

import math
import re
from random import Random
from typing import Any

from bot.lab import corpus, invent
from bot.lab.given import Given, InputError, Setting, value_of, words_of
from bot.lab.marking import number_drill, numbers_drill, words_drill
from bot.lab.pictures import heat_map
from bot.lab.show import code, listing, num, plural, row, table, vec
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

WINDOW = Setting("window", "(?:context )?window|context", 1, 5)
_MAX_TERMS = 60
_MAX_DOCUMENTS = 8
_MAX_ONE_HOT = 16


def one_hot(given: Given, bench: Bench) -> Demo:
    """A vector for each word, with a single 1."""
    before, own = given.around(r"vocab(?:ulary)?")
    words = before.words(_MAX_ONE_HOT)
    vocabulary = list(dict.fromkeys(own.words(_MAX_ONE_HOT))) if own else sorted(set(words))
    vectors = {word: [int(word == each) for each in vocabulary] for word in words}
    steps: list[Block | str] = [
        f"The vocabulary, in order, is: {listing(vocabulary)}. A word's vector has a 1 in its own place.",
        code(*(f"{''.join(map(str, vectors[word]))}  {word}" for word in words)),
        "Any two different words are equally far apart, so the vectors say nothing of meaning.",
    ]
    outcome = (
        f"Each vector has {plural(len(vocabulary), 'dimension')}; “{words[0]}” is {vec(vectors[words[0]])}."
    )
    return Demo(steps, outcome, {"vocabulary": vocabulary, "vectors": [vectors[word] for word in words]})


def _one_hot_drill(random: Random) -> Drill:
    vocabulary = random.sample(corpus.NOUNS, 5)
    word = random.choice(vocabulary)
    demo = one_hot(Given(f"{word} vocabulary: {listing(vocabulary)}"), Bench())
    question = f"The vocabulary, in order, is: {listing(vocabulary)}. What is the one-hot vector of “{word}”?"
    return numbers_drill(
        question, "It has a place for each word, and just one 1.", demo, demo.result["vectors"][0]
    )


def _term_counts(texts: list[str]) -> tuple[list[str], Any]:
    """The terms in alphabetical order, and a row of counts for each text."""
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=words_of)
    counts = vectorizer.fit_transform(texts).toarray()
    if len(texts) > _MAX_DOCUMENTS or counts.shape[1] > _MAX_TERMS:
        raise InputError(
            f"This demo takes up to {_MAX_DOCUMENTS} texts with {_MAX_TERMS} distinct words between them."
        )
    return list(vectorizer.get_feature_names_out()), counts


def _names(texts: list[str]) -> list[str]:
    return [f"d{number}" for number in range(1, len(texts) + 1)]


def bag_of_words(given: Given, bench: Bench) -> Demo:
    """Word counts, without order."""
    texts = given.texts()
    terms, counts = _term_counts(texts)
    steps: list[Block | str] = [
        "Count each vocabulary word in each text, and forget the order. A column is one text's vector.",
        table(["word", *_names(texts)], zip(terms, *counts, strict=True)),
    ]
    if given.mentions("averag"):
        counts = counts / counts.sum(axis=1, keepdims=True)
        steps.append("To average, divide each count by the number of tokens in its text.")
    outcome = (
        "; ".join(f"{name} = {vec(each)}" for name, each in zip(_names(texts), counts, strict=True)) + "."
    )
    return Demo(steps, outcome, {"vocabulary": terms, "vectors": counts})


def _bag_drill(random: Random) -> Drill:
    vocabulary = sorted(random.sample(corpus.NOUNS, 4))
    words = random.choices(vocabulary, k=6)
    counts = [words.count(word) for word in vocabulary]
    demo = Demo(
        [table(["word", "count"], zip(vocabulary, counts, strict=True))],
        f"The vector is {vec(counts)}.",
        None,
    )
    question = (
        f"The vocabulary, in order, is: {listing(vocabulary)}. What is the bag-of-words vector of "
        f"{invent.quoted(words)}?"
    )
    return numbers_drill(
        question, "Count each vocabulary word in turn; one that is absent counts 0.", demo, counts
    )


def tf_idf(given: Given, bench: Bench) -> Demo:
    """Counts, weighted by how few documents have the word."""
    base, log = (
        (math.e, "ln")
        if given.mentions(r"ln\b|natural log")
        else (2, "log2")
        if given.mentions(r"log ?2|base 2")
        else (10, "log10")
    )
    if not given.quotes and (figures := _figures(given)):
        return _one_weight(figures, base, log)
    import numpy as np

    texts = given.texts(2)
    focus = (
        words_of(texts.pop(0))
        if len(texts) > 2 and len(words_of(texts[0])) == 1 < len(words_of(texts[1]))
        else []
    )
    terms, counts = _term_counts(texts)
    spread = (counts > 0).sum(axis=0)
    idf = np.log(len(texts) / spread) / math.log(base)
    weights, names = counts * idf, _names(texts)
    steps: list[Block | str] = [
        f"tf is a word's count in a document, and df is how many of the N = {len(texts)} documents have it. "
        f"idf = {log}(N / df), so a word found in all of them weighs 0.",
        table(["word", *names, "df", "idf"], zip(terms, *counts, spread, idf, strict=True)),
        "Each weight is tf × idf. (scikit-learn also smooths idf and normalizes each vector.)",
        table(["word", *names], zip(terms, *weights, strict=True)),
    ]
    tops = [
        f"{name}: {' and '.join(np.array(terms)[each == each.max()][:3]) if each.any() else 'none'}"
        for name, each in zip(names, weights, strict=True)
    ]
    outcome = f"The heaviest words are, in {'; in '.join(tops)}."
    result = [{term: weight for term, weight in zip(terms, each, strict=True) if weight} for each in weights]
    if focus and focus[0] in terms:
        result = weights[:, terms.index(focus[0])].tolist()
        outcome = f"The weights of “{focus[0]}” are {vec(weights[:, terms.index(focus[0])])}."
    return Demo(steps, outcome, result, heat_map("TF-IDF weights", terms[:20], names, weights.T[:20]))


def _figures(given: Given) -> dict[str, float]:
    """The counts of one word, from "tf = 3, df = 10, N = 1000" or from the same said in words."""
    figures = given.named(
        tf="tf|term frequency|times", df="df|document frequency", n="n|total documents", idf="idf"
    )
    if share := re.search(r"(?i)\b(\d+) (?:\w+ )?(?:out )?of (?:the )?(\d[\d,]*)", given.raw):
        figures |= {"df": value_of(share[1]), "n": value_of(share[2].replace(",", ""))}
    if (times := re.search(r"(\d+) times", given.raw)) and "df" in figures:
        figures["tf"] = value_of(times[1])
    return figures if {"df", "idf"} & figures.keys() else {}


def _one_weight(figures: dict[str, float], base: float, log: str) -> Demo:
    lines = []
    if (idf := figures.get("idf")) is None:
        if not 1 <= figures["df"] <= figures.get("n", 0):
            raise InputError(
                "I need N, the number of documents, and a df from 1 to N, as in “tf=3, df=10, N=1000”."
            )
        idf = math.log(figures["n"] / figures["df"], base)
        lines = [
            f"idf = {log}(N / df)",
            f"  = {log}({num(figures['n'])} / {num(figures['df'])}) = {num(idf)}",
        ]
    if "tf" not in figures:
        return Demo([code(*lines)] if lines else [], f"The idf is {num(idf)}.", idf)
    weight = figures["tf"] * idf
    return Demo(
        [code(*lines, f"tf × idf = {num(figures['tf'])} × {num(idf)}")],
        f"The TF-IDF weight is {num(weight)}.",
        weight,
    )


def _weight_drill(random: Random) -> Drill:
    tf, df = random.randint(2, 9), random.choice((2, 5, 10, 30))
    facts = (
        f"A word occurs {tf} times in a document, and in {df} of the "
        f"{df * 10 ** random.randint(1, 3)} documents"
    )
    question = f"{facts}. With the raw count as tf and idf = log10(N / df), what is its TF-IDF weight?"
    return number_drill(question, "Work out N / df first, then its logarithm.", tf_idf(Given(facts), Bench()))


def _contexts(given: Given) -> tuple[int, list[tuple[str, list[str]]]]:
    """The window, and each word with the words in its window."""
    words, window = given.words(30), given.count(WINDOW, 2)
    if len(words) < 2:
        raise InputError("I need at least two words.")
    return window, [
        (word, words[max(at - window, 0) : at] + words[at + 1 : at + 1 + window])
        for at, word in enumerate(words)
    ]


def skip_gram(given: Given, bench: Bench) -> Demo:
    """Pairs of a centre word and one neighbour."""
    window, contexts = _contexts(given)
    pairs = [(word, other) for word, around in contexts for other in around]
    steps: list[Block | str] = [
        f"Skip-gram takes the centre word as input and predicts each context word, up to {window} on "
        "either side. Each prediction is a training pair of its own.",
        row((f"({word}, {other})" for word, other in pairs), " "),
    ]
    return Demo(steps, f"That is {len(pairs)} pairs of centre and context.", pairs)


def cbow(given: Given, bench: Bench) -> Demo:
    """Examples of a whole context and its centre word."""
    window, contexts = _contexts(given)
    steps: list[Block | str] = [
        f"Continuous bag of words averages the vectors of the context, up to {window} on either side, and "
        "predicts the centre word.",
        code(*(f"[{' '.join(around)}] → {word}" for word, around in contexts)),
    ]
    return Demo(
        steps, f"That is {len(contexts)} examples, one for each word.", [each[::-1] for each in contexts]
    )


def _pairs_drill(random: Random) -> Drill:
    words, window = invent.sentence(random)[random.randint(0, 2) :], random.randint(1, 3)
    demo = skip_gram(Given(" ".join(words), values={WINDOW: window}), Bench())
    question = (
        f"With a window of {window} on each side, how many skip-gram pairs does {invent.quoted(words)} give?"
    )
    return number_drill(
        question, "Count each word's neighbours; those near an end have fewer.", demo, len(demo.result)
    )


def _context_drill(random: Random) -> Drill:
    words, window, at = invent.sentence(random), random.randint(1, 2), random.randint(1, 3)
    demo = cbow(Given(" ".join(words), values={WINDOW: window}), Bench())
    question = (
        f"In {invent.quoted(words)}, with a window of {window} on each side, from which words does CBOW "
        f"predict “{words[at]}”? Give them in order."
    )
    return words_drill(
        question,
        "Take its neighbours on both sides, and leave the word itself out.",
        demo,
        " ".join(demo.result[at][0]),
    )


ONE_HOT = Technique(
    "onehot", "One-hot encoding", Area.VECTORS, one_hot,
    names="one hot, 1 hot", verbs="one hot encode", example="the cat sat on the mat", drill=_one_hot_drill,
)  # fmt: skip
BAG_OF_WORDS = Technique(
    "bow", "Bag of words", Area.VECTORS, bag_of_words,
    names="bag of words, averaged bag of words, term document matrix, document term matrix, count vector, "
    "count vectorizer, word count*, bow*",
    verbs="vectorize",
    example="the dog bit the man | the man bit the dog | dogs bark", drill=_bag_drill, broad=True,
)  # fmt: skip
TF_IDF = Technique(
    "tfidf", "TF-IDF", Area.VECTORS, tf_idf,
    names="tf idf, tfidf, idf, inverse document frequency, term frequency inverse document frequency",
    example="the cat sat | the cat saw the dog | the bird sang", takes=Takes.EITHER, drill=_weight_drill,
)  # fmt: skip
SKIP_GRAM = Technique(
    "skipgram", "Skip-gram pairs", Area.VECTORS, skip_gram,
    topic="skip-gram",
    names="skip gram, skipgram, word2vec, word 2 vec",
    example="the quick fox jumps high", settings=(WINDOW,), drill=_pairs_drill,
)  # fmt: skip
CBOW = Technique(
    "cbow", "CBOW pairs", Area.VECTORS, cbow,
    topic="CBOW",
    names="cbow, continuous bag of words",
    example="the quick fox jumps high", settings=(WINDOW,), drill=_context_drill,
)  # fmt: skip
