"""Cutting text into tokens."""

import io
import re
from collections import Counter
from itertools import pairwise
from random import Random

from bot.lab import corpus, invent
from bot.lab.given import Given, InputError, Setting, words_of
from bot.lab.marking import number_drill, words_drill
from bot.lab.show import code, listing, plural, row, table
from bot.lab.technique import Area, Bench, Demo, Drill, Technique
from bot.models import network
from bot.models.embedding import EMBEDDER
from bot.text import language
from bot.turn.reply import Block

MERGES = Setting("number of merges", "merges?|steps?|iterations?", 1, 30)
PIECES = Setting("vocabulary size", "vocab(?:ulary)?|pieces", 20, 500)
_USUAL_MERGES = 8
_END = "_"
_LONGEST_WORD = 30
_COUNTED = re.compile(r"([^\W\d_]+)\s*(?:[:=×*(]|\sx)?\s*(\d{1,6})\b")
_COUNTED_FIRST = re.compile(r"\b(\d{1,6})\s*(?:[×*]|x\s)?\s*([^\W\d_]+)")

Symbols = tuple[str, ...]


def tokenizers(given: Given, bench: Bench) -> Demo:
    """One text through several tokenizers."""
    from nltk.tokenize import TreebankWordTokenizer, wordpunct_tokenize

    text = given.text(120)
    pieces = network.load(EMBEDDER).tokenizer.encode(text, add_special_tokens=False).tokens
    ways = {
        "whitespace": ("At spaces, so punctuation sticks to words", text.split()),
        "regex": ("By a regular expression for runs of letters or of marks", wordpunct_tokenize(text)),
        "treebank": ("By the Penn Treebank's rules", TreebankWordTokenizer().tokenize(text)),
        "spacy": ("By spaCy's rules and exceptions", language.tokens(text)),
        "wordpiece": ("Into BERT's WordPiece subwords, where ## continues a word", pieces),
    }
    steps: list[Block | str] = []
    for how, tokens in ways.values():
        steps += [f"{how} ({len(tokens)}):", row(tokens)]
    if given.mentions("char"):
        ways["characters"] = ("", [character for character in text if not character.isspace()])
        steps += [f"Into characters ({len(ways['characters'][1])}):", code(" ".join(ways["characters"][1]))]
    words = ways["spacy"][1]
    outcome = f"spaCy finds {plural(len(words), 'token')} of {plural(len(set(words)), 'type')}."
    return Demo(steps, outcome, {name: tokens for name, (_, tokens) in ways.items()})


def _tokens_drill(random: Random) -> Drill:
    first, second = invent.sentence(random), invent.sentence(random)
    words = [*first, "and", *second]
    types = list(dict.fromkeys(words))
    working = f"There are {len(words)} tokens. The distinct ones are: {listing(types)}."
    question = f"Split {invent.quoted(words)} at spaces. How many types does it have?"
    demo = Demo([working], f"That is {len(types)} types.", len(types))
    return number_drill(question, "A type is a distinct token: count each word once.", demo)


def maximum_matching(given: Given, bench: Bench) -> Demo:
    """Greedy segmentation by the longest dictionary word."""
    given, own = given.around(r"dictionary|dict|lexicon|vocab(?:ulary)?|word ?list")
    if own:
        dictionary = set(words_of(own.raw))
    else:
        vocabulary = network.load(EMBEDDER).tokenizer.get_vocab()
        dictionary = {
            word for word in vocabulary if word.isalpha() and (len(word) > 2 or language.is_stop(word))
        }
    rest, rows = "".join(given.words()), []
    if len(rest) > 120:
        raise InputError("This demo takes up to 120 letters.")
    while rest:
        fitting = [rest[:end] for end in range(len(rest), 0, -1) if rest[:end] in dictionary]
        taken = fitting[0] if fitting else rest[0]
        rows.append((taken, ", ".join(fitting[1:]) or ("" if fitting else "(no word fits)")))
        rest = rest[len(taken) :]
    words = [taken for taken, _ in rows]
    source = (
        "your dictionary"
        if own
        else "the whole words of BERT's vocabulary (add “dictionary: …” to use your own)"
    )
    steps: list[Block | str] = [
        "From the left, take the longest word that fits, or one character if none does. The words "
        f"are {source}.",
        table(["take", "shorter matches"], rows),
    ]
    return Demo(steps, f"The segmentation is: {' '.join(words)}.", words)


def _matching_drill(random: Random) -> Drill:
    short, long, rest = random.choice(
        [("the", "them", "men"), ("car", "cart", "trip"), ("sea", "seat", "top"), ("pin", "pink", "king"),
         ("for", "fort", "train"), ("tea", "team", "mat"), ("win", "wind", "dear"), ("no", "now", "where")]
    )  # fmt: skip
    noun = random.choice(corpus.NOUNS)
    text, dictionary = noun + short + rest, ", ".join(sorted({noun, short, long, rest, rest[1:]}))
    demo = maximum_matching(Given(f"{text} dictionary: {dictionary}"), Bench())
    question = f"Segment “{text}” by forward maximum matching. The dictionary is: {dictionary}."
    return words_drill(
        question,
        "Always take the longest word that fits, even if it reads badly.",
        demo,
        " ".join(demo.result),
    )


def byte_pairs(given: Given, bench: Bench) -> Demo:
    """The merges that byte-pair encoding learns."""
    counts = _word_counts(given)
    words: dict[str, Symbols] = {word: (*word, _END) for word in counts}
    steps: list[Block | str] = [
        f"Start from characters, with {_END} ending each word. Merge the most frequent adjacent pair, "
        "and repeat. A tie goes to the pair met first.",
        code(*(f"{counts[word]} × {' '.join(symbols)}" for word, symbols in words.items())),
    ]
    merges: list[tuple[str, str]] = []
    lines = []
    while len(merges) < given.count(MERGES, _USUAL_MERGES) and (pairs := _pair_counts(words, counts)):
        pair, count = pairs.most_common(1)[0]
        if count < 2 and merges and MERGES not in given.values:
            lines.append("No pair occurs twice now, so stop.")
            break
        merges.append(pair)
        before, words = words, {word: _merged(symbols, pair) for word, symbols in words.items()}
        lines.append(f"{len(merges)}. {pair[0]} + {pair[1]} → {''.join(pair)}  (count {count})")
        lines += [f"     {' '.join(symbols)}" for word, symbols in words.items() if symbols != before[word]][
            :3
        ]
    cut = listing([" ".join(symbols) for symbols in words.values()])
    outcome = f"After {plural(len(merges), 'merge')} the words are cut as: {cut}"
    return Demo([*steps, code(*lines)], outcome, {"merges": merges, "words": words})


def _word_counts(given: Given) -> Counter[str]:
    """Words and their frequencies, from running text or from a list like "low:5 lower:2"."""
    text = given.text().lower()
    counts = Counter(given.words())
    counted = (
        [each[::-1] for each in _COUNTED_FIRST.findall(text)] if text[0].isdigit() else _COUNTED.findall(text)
    )
    if counted and len(counted) == len(
        [word for word in re.findall(r"[^\W\d_]+", text) if word not in {"x", "and"}]
    ):
        counts = +Counter({word: int(count) for word, count in counted})
    if not counts or max(map(len, counts)) > _LONGEST_WORD:
        raise InputError(f"I need words of up to {_LONGEST_WORD} letters.")
    return counts


def _pair_counts(words: dict[str, Symbols], counts: Counter[str]) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for word, symbols in words.items():
        for pair in pairwise(symbols):
            pairs[pair] += counts[word]
    return pairs


def _merged(symbols: Symbols, pair: tuple[str, str]) -> Symbols:
    merged: list[str] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
        else:
            merged.append(symbol)
    return tuple(merged)


def _byte_pair_drill(random: Random) -> Drill:
    pool = ["hat", "chat", "chip", "ship", "shop", "hop", "hit", "path", "thin", "pin", "tip", "pot"]
    while True:
        counts = Counter(dict(zip(random.sample(pool, 4), random.sample(range(2, 10), 4), strict=True)))
        (best, most), *others = _pair_counts({word: tuple(word) for word in counts}, counts).most_common(4)
        if most > max(others[0][1], *counts.values()):
            break
    listed = ", ".join(f"{word} {count} times" for word, count in counts.items())
    working = table(["pair", "count"], [(" ".join(pair), count) for pair, count in [(best, most), *others]])
    return words_drill(
        f"A corpus has {listed}. With no end-of-word mark, which two letters does BPE merge first?",
        "Count each pair of neighbouring letters, weighted by how often its word occurs.",
        Demo([working], f"The most frequent pair is {' + '.join(best)}.", None),
        " + ".join(best),
        "".join(best),
    )


def sentence_pieces(given: Given, bench: Bench) -> Demo:
    """A SentencePiece model trained on the spot."""
    import sentencepiece

    text = " ".join(given.text().split())
    lines = [text, corpus.PASSAGE, *corpus.SENTENCES]
    kind = "bpe" if given.mentions("bpe|byte") else "unigram"
    size = max(given.count(PIECES, 120), len(set("".join(lines))) + 4)
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        model_type=kind,
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        num_threads=1,
        minloglevel=2,
    )
    cutter = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    pieces = cutter.encode(text, out_type=str)
    steps: list[Block | str] = [
        "SentencePiece reads raw text, with each space kept as the symbol ▁, so it needs no word boundaries. "
        f"I trained a {kind} model of {len(cutter)} pieces on your text and a short passage of mine:",
        row(pieces),
        f"Joining the pieces and turning ▁ back into spaces restores the text: {cutter.decode(pieces)}",
    ]
    return Demo(steps, f"That is {plural(len(pieces), 'piece')}.", pieces)


TOKENIZERS = Technique(
    "tokenize", "Tokenization", Area.TEXT, tokenizers,
    names="tokenization, tokenizer, tokenizing, tokenized, tokens*, wordpiece, word piece, subword tokens, "
    "word tokenization, whitespace tokenization, character tokenization, subword tokenization",
    verbs="tokenize, word tokenize",
    example="Dr. O'Neil didn't pay $4.50 for the unrefundable e-ticket!", drill=_tokens_drill, broad=True,
)  # fmt: skip
MAXIMUM_MATCHING = Technique(
    "maxmatch", "Maximum matching", Area.TEXT, maximum_matching,
    names="maximum matching, max matching, max match, maximum match, maximal matching, forward "
    "maximum matching, word segmentation, longest match, unsegmented",
    verbs="segment*",
    example="thecartrip dictionary: the, car, cart, rip, trip", drill=_matching_drill,
)  # fmt: skip
BYTE_PAIRS = Technique(
    "bpe", "Byte-pair encoding (BPE)", Area.TEXT, byte_pairs,
    names="bpe, byte pair, byte pair encoding",
    example="low:5 lower:2 newest:6 widest:3", settings=(MERGES,), drill=_byte_pair_drill,
)  # fmt: skip
SENTENCE_PIECES = Technique(
    "sentencepiece", "SentencePiece", Area.TEXT, sentence_pieces,
    names="sentencepiece, sentence piece", example="The members borrowed unplanted seeds", settings=(PIECES,),
)  # fmt: skip
