"""What an n-gram model makes of a sentence: probabilities, the chain rule and perplexity."""

import math
import re
from dataclasses import replace
from random import Random
from typing import Any

from bot.lab import corpus, invent
from bot.lab.given import ORDER, Given, InputError, words_of
from bot.lab.marking import number_drill
from bot.lab.ngram import END, MAX_SCORED, START, YOURS, fit, read_corpus, read_probabilities
from bot.lab.show import code, num
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.turn.reply import Block

_CONDITIONAL = re.compile(r"\b[Pp]\s?\(([^()|]+)\|([^()|]+)\)")


def _probability(model: Any, word: str, history: tuple[str, ...]) -> tuple[float, str]:
    """P(word | history), and its working."""
    counts, extra = model.context_counts(history), getattr(model, "gamma", 0)
    above, below = counts[word] + extra, counts.N() + extra * len(model.vocab)
    value = model.unmasked_score(word, history)
    return value, f"P({word}{' | ' * bool(history)}{' '.join(history)}) = {above}/{below} = {num(value)}"


def _factors(model: Any, words: list[str]) -> tuple[list[float], Block]:
    padded = [START] * (model.order - 1) + words + [END]
    each = [
        _probability(model, padded[at + model.order - 1], tuple(padded[at : at + model.order - 1]))
        for at in range(len(words) + 1)
    ]
    return [value for value, _ in each], code(*(line for _, line in each))


def _smoothing(model: Any) -> str:
    if not getattr(model, "gamma", 0):
        return "Each probability is count(history, word) / count(history)."
    return (
        "With add-one smoothing each probability is (count(history, word) + 1) / (count(history) + V), where "
        f"V = {len(model.vocab)} counts the words, the end mark and one for unknown words."
    )


def ngram_probability(given: Given, bench: Bench) -> Demo:
    """One conditional probability, or a sentence's, from counts."""
    smoothed = given.mentions("laplace|add[- ](?:one|1)|smooth")
    given = replace(
        given,
        raw=re.sub(
            r"(?i),? ?(?:(?:with|using) )?(?:(?:laplace|add[- ](?:one|1))(?: smoothing)?|smoothing)",
            "",
            given.raw,
        ),
    )
    if asked := _CONDITIONAL.search(given.raw):
        word, history = asked[1].strip(" '\"").lower(), tuple(re.findall(r"</?s>|[\w']+", asked[2].lower()))
        rest = re.sub(
            r"(?i)^[\s,?:]*(?:(?:in|on|from|given|for|with|using)\b)? ?(?:(?:the |this )?corpus)?",
            "",
            given.raw[asked.end() :],
        )
        _, sentences, said = read_corpus(Given(f"corpus {rest}" if words_of(rest) else ""))
        model = fit(sentences, len(history) + 1, smoothed)
        if not smoothed and not model.context_counts(history).N():
            raise InputError(
                f"“{' '.join(history)}” is not in the corpus, so that probability is undefined "
                "without smoothing."
            )
        value, line = _probability(model, word, history)
        return Demo([said, _smoothing(model), code(line)], f"The probability is {num(value)}.", value)
    given, sentences, said = read_corpus(given)
    words = given.words(MAX_SCORED)
    if said != YOURS and not smoothed and set(words).difference(*sentences):
        sentences, said = (
            [*sentences, words],
            f"{said} It lacks some of your words, so I added your sentence to it.",
        )
    model = fit(sentences, (given.orders or [2])[0], smoothed)
    factors, working = _factors(model, words)
    value = math.prod(factors)
    steps: list[Block | str] = [
        said,
        f"A {model.order}-gram model conditions each word on the {model.order - 1} before it; {START} "
        f"and {END} mark a sentence's start and end. {_smoothing(model)}",
        working,
    ]
    if not value:
        steps.append("One unseen n-gram makes the whole product 0. Add “with smoothing” to see the cure.")
    return Demo(steps, f"Multiplied together, the sentence's probability is {num(value)}.", value)


def _bigram_drill(random: Random) -> Drill:
    first, second = random.sample(corpus.NOUNS, 2)
    nouns = [first, first, second, *random.choices((first, second, "hen"), k=2 * random.randint(1, 2) - 1)]
    random.shuffle(nouns)
    sentences = invent.quoted(
        *(
            ["the", a, random.choice(corpus.VERBS), "the", b]
            for a, b in zip(nouns[::2], nouns[1::2], strict=True)
        )
    )
    asked = f"P({random.choice((first, second))} | the)"
    demo = ngram_probability(Given(f"{asked} {sentences}"), Bench())
    question = f"The corpus is {sentences}. With no smoothing, what is the bigram probability {asked}?"
    return number_drill(
        question, "Divide the count of the pair by the count of “the”.", replace(demo, steps=demo.steps[1:])
    )


def chain_rule(given: Given, bench: Bench) -> Demo:
    """A sequence's probability as a product."""
    if given.is_numeric:
        values = read_probabilities(given)
        steps: list[Block | str] = [
            "Multiply the probability of each word given all those before it:",
            code(" × ".join(map(num, values))),
        ]
        return Demo(steps, f"The sequence's probability is {num(math.prod(values))}.", math.prod(values))
    words = read_corpus(given)[0].words(10)
    exact = [f"× P({word} | {' '.join(words[:at])})" for at, word in enumerate(words) if at]
    markov = ngram_probability(given, bench)
    steps = [
        "The chain rule is exact: each word is conditioned on all the words before it.",
        code(f"P({' '.join(words)})", f"= P({words[0]})", *exact),
        "Long histories are too rare to count, so the Markov assumption shortens them. That is an "
        "approximation.",
    ]
    return replace(markov, steps=[*steps, *markov.steps])


def _chain_drill(random: Random) -> Drill:
    a, b, c = (each / 10 for each in random.sample(range(1, 10), 3))
    noun, verb = random.choice(corpus.NOUNS), random.choice(("ran", "slept", "left"))
    question = (
        f"P(the) = {a}, P({noun} | the) = {b} and P({verb} | the {noun}) = {c}. What is P(the {noun} {verb})?"
    )
    return number_drill(question, "The chain rule is a product.", chain_rule(Given(f"{a} {b} {c}"), Bench()))


def perplexity(given: Given, bench: Bench) -> Demo:
    """The inverse probability per token."""
    steps: list[Block | str] = []
    if given.is_numeric or given.mentions(r"probabilit\w+\W+\w*\W*\d"):
        count = re.search(r"(?i)\b(\d{1,4})[ -](?:words?|tokens?)\b|\bn ?= ?(\d{1,4})\b", given.raw)
        values = read_probabilities(Given(given.raw.replace(count[0], " ") if count else given.raw))
        length = int(count[1] or count[2]) if count and len(values) == 1 else len(values)
        values *= length if len(values) == 1 and given.mentions("each|every") else 1
    else:
        given, sentences, said = read_corpus(given)
        model = fit(sentences, (given.orders or [2])[0], smoothed=True)
        values, working = _factors(model, given.words(MAX_SCORED))
        steps, length = (
            [said, f"This is a {model.order}-gram model. {_smoothing(model)}", working],
            len(values),
        )
    if not length:
        raise InputError("I need at least one token.")
    bits = -sum(map(math.log2, values)) / length
    steps += [
        "Perplexity is P^(−1/N) for N tokens of joint probability P, which is 2 to the power of the "
        "average surprisal.",
        code(
            f"log2 P = {num(-bits * length)}",
            f"N = {length}",
            f"average surprisal = {num(bits)} bits",
            f"2^{num(bits)} = {num(2**bits)}",
        ),
    ]
    return Demo(
        steps,
        f"The perplexity is {num(2**bits)}: as unsure as a choice among so many equally likely words.",
        2**bits,
    )


def _perplexity_drill(random: Random) -> Drill:
    while sum(powers := [random.randint(1, 5) for _ in range(3)]) % 3 or len(set(powers)) == 1:
        continue
    chances = ", ".join(f"1/{2**power}" for power in powers)
    question = (
        f"A model gives the three tokens of a text the probabilities {chances}. What is its perplexity?"
    )
    return number_drill(
        question,
        "Multiply them, invert the product and take the cube root.",
        perplexity(Given(chances), Bench()),
    )


NGRAM_PROBABILITY = Technique(
    "bigram-model", "N-gram probabilities", Area.LANGUAGE_MODELS, ngram_probability,
    names="n gram probability, ngram probability, bigram probability, trigram probability, unigram "
    "probability, n gram model, ngram model, bigram model, trigram model, unigram model, n gram "
    "language model, bigram language model, trigram language model, language model, sentence "
    "probability, markov assumption, laplace smoothing, add one smoothing",
    notation=rf"(?i)(?:[\w']+ ){{0,5}}{_CONDITIONAL.pattern},? "
    r"(?:\S+ ){0,4}?(?:given|(?:the |this )?corpus|in [\"“])\W*(?:\S+ ){3}",
    example="the cat chased the mouse", settings=(ORDER,), drill=_bigram_drill,
)  # fmt: skip
CHAIN_RULE = Technique(
    "chain-rule", "Chain rule of probability", Area.LANGUAGE_MODELS, chain_rule,
    names="chain rule of probability, chain rule*",
    example="i like the cat", takes=Takes.EITHER, settings=(ORDER,), drill=_chain_drill,
)  # fmt: skip
PERPLEXITY = Technique(
    "perplexity", "Perplexity", Area.LANGUAGE_MODELS, perplexity,
    names="perplexity", example="the dog sat on the mat", takes=Takes.EITHER, drill=_perplexity_drill,
)  # fmt: skip
