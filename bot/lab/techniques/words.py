"""Words: their n-grams, roots and frequencies, and those that a model does not know."""

from collections import Counter
from random import Random

from bot.lab import corpus, invent
from bot.lab.given import MAX_CHARACTERS, ORDER, Given, InputError, Setting, words_of
from bot.lab.marking import number_drill, words_drill
from bot.lab.pictures import curves
from bot.lab.show import code, listing, num, plural, row, table
from bot.lab.technique import Area, Bench, Demo, Drill, Technique
from bot.models import english, network
from bot.models.embedding import EMBEDDER
from bot.text import language
from bot.turn.reply import Block

CUTOFF = Setting("minimum count", "min(?:imum)?[ _]?(?:count|frequency)|cut-?off", 1, 20)
_UNKNOWN = "<UNK>"
_GRAMS = {1: "unigram", 2: "bigram", 3: "trigram"}
_OF_GOOD = {"better", "best"}  # spaCy gives "well" for these even where they are adjectives.


def word_ngrams(given: Given, bench: Bench) -> Demo:
    """Every run of n words."""
    if given.mentions("char|letter") and not given.mentions("word n"):
        return character_ngrams(given, bench)
    from nltk.util import ngrams

    words = given.words()
    grams = {n: [" ".join(gram) for gram in ngrams(words, n)] for n in given.orders or (1, 2, 3)}
    steps: list[Block | str] = [
        f"Slide a window of n words along the text. Its {plural(len(words), 'word')} give {len(words)} − "
        "n + 1 n-grams."
    ]
    for n, found in grams.items():
        steps += [f"n = {n}:", row(found or ["(the text is too short)"])]
    outcome = (
        f"That is {listing([plural(len(found), _GRAMS.get(n, f'{n}-gram')) for n, found in grams.items()])}."
    )
    return Demo(steps, outcome, grams if len(grams) > 1 else next(iter(grams.values())))


def character_ngrams(given: Given, bench: Bench) -> Demo:
    """FastText's pieces of a word."""
    from nltk.util import ngrams

    n = (given.orders or [3])[0]
    grams = {word: ["".join(gram) for gram in ngrams(f"<{word}>", n)] for word in given.words(12)}
    steps: list[Block | str] = [
        f"Mark each word's edges with < and >, as FastText does, and slide a window of {n} "
        "characters along it.",
        code(*(f"{word}: {' '.join(found)}" for word, found in grams.items())),
        "FastText adds up the vectors of these and of the whole word, so even an unseen word gets a vector.",
    ]
    owners = Counter(gram for found in grams.values() for gram in set(found))
    shared = sorted(gram for gram, count in owners.items() if count > 1)
    every = [gram for found in grams.values() for gram in found]
    outcome = f"That is {plural(len(every), f'character {n}-gram')}."
    return Demo(steps, outcome + (f" The words share: {listing(shared)}" if shared else ""), every)


def _ngram_drill(random: Random) -> Drill:
    words, n = invent.sentence(random) + ["at", "dawn"] * random.randint(0, 1), random.randint(2, 4)
    demo = word_ngrams(Given(" ".join(words), f"{n}-grams"), Bench())
    question = f"How many {n}-grams does {invent.quoted(words)} have, with no padding?"
    return number_drill(question, "Count the places where such a window can start.", demo, len(demo.result))


def _character_drill(random: Random) -> Drill:
    word = random.choice(corpus.NOUNS + corpus.ADJECTIVES)
    demo = character_ngrams(Given(word), Bench())
    question = f"List, in order, the character trigrams of “{word}”, with FastText's boundary marks."
    return words_drill(question, f"Write it as <{word}> first.", demo, " ".join(demo.result))


def _irregular(lemma: str) -> str:
    """spaCy leaves forms such as "geese" alone. One that can only be of one other word becomes that word."""
    from lemminflect import getAllLemmas

    found = {each for lemmas in getAllLemmas(lemma).values() for each in lemmas}
    return found.pop() if len(found) == 1 else lemma


def roots(given: Given, bench: Bench) -> Demo:
    """Porter's stems beside lemmas."""
    from nltk.stem import PorterStemmer

    words = given.words()
    # A tagger misreads a bare list of words, which has no grammar to go by.
    if (
        len(words) > 2
        and any(language.is_stop(word) for word in set(words) - {"and"})
        and given.raw.count(",") < len(words) / 2 - 1
    ):
        read = [
            (
                word.text,
                "good" if word.pos == "ADJ" and word.text.lower() in _OF_GOOD else _irregular(word.lemma),
            )
            for word in english.analyse(given.text(), bench.notify).words
            if word.pos != "PUNCT"
        ]
    else:
        read = [
            (word, "good" if word in _OF_GOOD else _irregular(language.lemma(word)))
            for word in words
            if word != "and" or len(words) == 1
        ]
    stemmer = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    rows = [(word, stemmer.stem(word), lemma) for word, lemma in read]
    steps: list[Block | str] = [
        "Porter's stemmer cuts endings off by rule, and may leave a non-word. A lemma is the "
        "dictionary form.",
        table(["word", "stem", "lemma"], rows),
    ]
    _, stems, lemmas = zip(*rows, strict=True)
    return Demo(
        steps, f"Stems: {listing(stems)}. Lemmas: {listing(lemmas)}.", {"stems": stems, "lemmas": lemmas}
    )


def _lemma_drill(random: Random) -> Drill:
    forms = (
        "mice geese feet teeth children wolves knives studies went bought taught caught flew wrote "
        "swam ate sang"
    )
    word = random.choice(forms.split())
    demo = roots(Given(word), Bench())
    hint = "It is the form that a dictionary lists."
    return words_drill(f"What is the lemma of “{word}”?", hint, demo, demo.result["lemmas"][0])


def stop_words(given: Given, bench: Bench) -> Demo:
    """A text without its stop words."""
    tokens = [token for token in language.tokens(given.text(200)) if words_of(token)]
    if not tokens:
        raise InputError("I need some words to work on.")
    kept = [token for token in tokens if not language.is_stop(token)]
    marked = (f"[{token}]" if language.is_stop(token) else token for token in tokens)
    steps: list[Block | str] = [
        "The words in brackets are on spaCy's English stop list:",
        code(" ".join(marked)),
    ]
    if {"not", "no", "never", "n't"} & {token.lower() for token in tokens}:
        steps.append("A negation went with them, which can reverse the meaning.")
    return Demo(
        steps, f"{len(kept)} of {plural(len(tokens), 'word')} remain: {' '.join(kept) or 'none'}.", kept
    )


def _stop_drill(random: Random) -> Drill:
    words = [
        *invent.sentence(random),
        random.choice(("in", "at", "by")),
        "a",
        random.choice(("pond", "gate")),
    ]
    demo = stop_words(Given(" ".join(words)), Bench())
    question = f"Which words of {invent.quoted(words)} remain once the stop words are removed?"
    return words_drill(
        question,
        "Articles and prepositions go; words with a meaning of their own stay.",
        demo,
        " ".join(demo.result),
    )


def zipf(given: Given, bench: Bench) -> Demo:
    """Frequency against rank."""
    import numpy as np

    ranked = Counter(given.words(MAX_CHARACTERS)).most_common()
    if len(ranked) < 3:
        raise InputError("I need a longer text: the law only shows over many words.")
    ranks, counts = np.arange(1, len(ranked) + 1), np.array([count for _, count in ranked])
    slope = round(np.polyfit(np.log(ranks), np.log(counts), 1)[0], 6)
    rows = [
        (rank, word, count, round(counts[0] / rank, 1)) for rank, (word, count) in enumerate(ranked[:10], 1)
    ]
    steps: list[Block | str] = [
        "Zipf's law says that frequency is about proportional to 1 / rank: a slope of −1 on log-log axes.",
        table(["rank", "word", "count", "Zipf"], rows),
        f"{sum(counts == 1)} of the {len(ranked)} distinct words occur only once. Expect a flatter slope "
        "from a short text.",
    ]
    lines = {"this text": list(counts), "top count / rank": list(counts[0] / ranks)}
    drawing = curves(
        "Zipf's law", list(ranks), lines, xscale="log", yscale="log", xlabel="rank", ylabel="count"
    )
    return Demo(
        steps, f"The fitted slope is {num(slope)}.", {"slope": slope, "counts": dict(ranked[:10])}, drawing
    )


def _zipf_drill(random: Random) -> Drill:
    top, rank = random.randrange(6, 61, 6) * 1000, random.choice((2, 3, 4, 5, 6, 10, 20))
    question = (
        f"The commonest word of a corpus occurs {top} times. By Zipf's law, how often does the word of "
        f"rank {rank}?"
    )
    demo = Demo(
        [f"frequency = top frequency / rank = {top} / {rank}"], f"About {top // rank} times.", top // rank
    )
    return number_drill(question, "Frequency is proportional to 1 / rank.", demo)


def unknown_words(given: Given, bench: Bench) -> Demo:
    """What a fixed vocabulary and a subword one each make of new words."""
    from nltk.lm import Vocabulary

    *training, text = given.texts()
    cutoff = given.count(CUTOFF, 1)
    known = Vocabulary(
        words_of(" ".join(training or corpus.SENTENCES)), unk_cutoff=cutoff, unk_label=_UNKNOWN
    )
    words = Given(text).words()
    read = list(known.lookup(words))
    unknown = [word for word in dict.fromkeys(words) if word not in known]
    steps: list[Block | str] = [
        f"The vocabulary is every word seen {f'at least {cutoff} times ' * (cutoff > 1)}in "
        f"{'the earlier texts' if training else 'my small corpus'}: "
        f"{listing(sorted(set(known) - {_UNKNOWN}))}. Any other word becomes {_UNKNOWN}:",
        code(" ".join(read)),
    ]
    if unknown:
        cut = network.load(EMBEDDER).tokenizer.encode
        steps += [
            "They now all look alike to the model. BERT's subword vocabulary keeps them apart:",
            code(*(f"{word} → {' '.join(cut(word, add_special_tokens=False).tokens)}" for word in unknown)),
        ]
    outcome = (
        f"Out of vocabulary: {read.count(_UNKNOWN)} of {plural(len(words), 'token')}, a rate of "
        f"{num(read.count(_UNKNOWN) / len(words))}."
    )
    return Demo(steps, outcome, read)


def _unknown_drill(random: Random) -> Drill:
    training = invent.sentence(random)
    text = [*invent.garbled(random, training), "at", "dawn"][: random.choice((None, -2))]
    unknown = [word for word in text if word not in training]
    demo = Demo(
        [f"Not in the vocabulary: {listing(unknown)}."],
        f"The rate is {len(unknown)} / {len(text)}.",
        len(unknown) / len(text),
    )
    question = (
        f"A vocabulary is built from {invent.quoted(training)}. What share of the tokens of "
        f"{invent.quoted(text)} become {_UNKNOWN}?"
    )
    return number_drill(
        question, "Count the tokens that the first text lacks, and divide by all the tokens.", demo
    )


NGRAMS = Technique(
    "ngrams", "N-grams", Area.TEXT, word_ngrams,
    names="n gram, word n gram, unigram, bi gram, tri gram, 2 gram*, 3 gram*, 4 gram*, 5 gram*, 6 gram*, "
    "word bigram, word trigram",
    example="the cat sat on the mat", settings=(ORDER,), drill=_ngram_drill, broad=True,
)  # fmt: skip
CHARACTER_NGRAMS = Technique(
    "character-ngrams", "Character n-grams", Area.TEXT, character_ngrams,
    names="character n gram, character ngram, char n gram, char ngram, character bigram, character trigram, "
    "char bigram, char trigram, fast text",
    example="jumping jumped", settings=(ORDER,), drill=_character_drill,
)  # fmt: skip
ROOTS = Technique(
    "stemming", "Stemming and lemmatization", Area.TEXT, roots,
    names="stemming, stemmer, porter stemmer, porter stemming, lemmatization, lemmatizer, "
    "lemmatizing, lemma*",
    verbs="stem*, lemmatize",
    example="The children were running to better universities", drill=_lemma_drill,
)  # fmt: skip
STOP_WORDS = Technique(
    "stopwords", "Stop words", Area.TEXT, stop_words,
    names="stop word, stop list", example="This is not the film that I was hoping to see",
    drill=_stop_drill,
)  # fmt: skip
ZIPF = Technique(
    "zipf", "Zipf's law", Area.TEXT, zipf,
    names="zipf, zipfian, word frequency", example=corpus.PASSAGE, drill=_zipf_drill,
)  # fmt: skip
UNKNOWN_WORDS = Technique(
    "oov", "Unknown words", Area.TEXT, unknown_words,
    topic="out-of-vocabulary words",
    names="oov, oov word, out of vocabulary, out of vocabulary word, unknown word, unknown token, "
    "unk, unk token, vocabulary cutoff",
    example="the aardvark chased the snowboarder", settings=(CUTOFF,), drill=_unknown_drill,
)  # fmt: skip
