"""Classifying, summarizing and finding topics, and the tutor's reading of an utterance."""

import math
import re
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from bot.lab import corpus
from bot.lab.given import MAX_CHARACTERS, Given, InputError, Setting, words_of
from bot.lab.marking import number_drill
from bot.lab.pictures import bars, heat_map
from bot.lab.show import code, listing, num, plural, table
from bot.lab.technique import Area, Bench, Demo, Drill, Takes, Technique
from bot.text import language
from bot.text import sentences as splitting
from bot.turn.reply import Act, Block

SENTENCES = Setting("number of sentences", "sentences?", 1, 10)
TOPICS = Setting("number of topics", "topics?|dimensions?|components?|k", 2, 5)
_MAX_CLASSES = 5
_ASKING = {"classify", "test", "predict", "new", "?"}
_LABEL_FIRST = re.compile(r"([\w?-]{1,20}(?: \w{1,20})?)\s*[:=]\s*(.+)", re.S)
_LABEL_LAST = re.compile(r"(.+?)\s*(?:->|→|=>|\t|\()\s*([\w-]{1,20}(?: \w{1,20})?)\)?", re.S)
_SPAM = (
    "spam: win a free prize now | spam: claim your free cash offer | spam: click now to win money | "
    "spam: cheap pills, limited offer | ham: are we meeting for lunch today | ham: see you at the lecture | "
    "ham: can you send me the notes | ham: call me when you are home"
)
_ABUSE = (
    "hateful: those people are vermin | hateful: people like you are not welcome here | "
    "hateful: i hate their kind, send them all away | hateful: they are all stupid and worthless | "
    "fine: those people are friendly | fine: you are welcome here | fine: i hate rainy days | fine: they "
    "are good neighbours"
)


def _labelled(lines: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """The lines that have a label, as label and text, and those that have none."""
    examples, unlabelled = [], []
    for line in lines:
        first, last = _LABEL_FIRST.fullmatch(line), _LABEL_LAST.fullmatch(line[:400])
        name, text = first.groups() if first else last.groups()[::-1] if last else ("?", line)
        if name.lower().split()[-1] in _ASKING:
            unlabelled.append(text.strip('"“” '))
        elif words_of(text):
            examples.append((name.lower(), text))
    return examples, unlabelled


def _classifier(fallback: str) -> Callable[[Given, Bench], Demo]:
    def run(given: Given, bench: Bench) -> Demo:
        examples, unlabelled = _labelled([line for line in re.split(r"\s*[\n|;]\s*", given.raw) if line])
        note = f"I trained Naive Bayes on those {len(examples)} labelled lines."
        if not examples:
            examples = _labelled(fallback.split(" | "))[0]
            note = (
                "I trained Naive Bayes on a toy set, far too small to rely on; you can give your own in "
                f"this form: {fallback}"
            )
        if not 2 <= len({name for name, _ in examples}) <= _MAX_CLASSES:
            raise InputError(
                f"I need lines in 2 to {_MAX_CLASSES} classes, each as “label: text”, then a line "
                "to classify."
            )
        return _naive_bayes(examples, " ".join(unlabelled), note)

    return run


def _naive_bayes(examples: list[tuple[str, str]], text: str, note: str) -> Demo:
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    names, texts = zip(*examples, strict=True)
    counter = CountVectorizer(analyzer=words_of)
    model = MultinomialNB().fit(counter.fit_transform(texts), names)
    classes, likelihoods = model.classes_.tolist(), np.exp(model.feature_log_prob_)
    if not text:
        terms, telling = counter.get_feature_names_out(), likelihoods / likelihoods.sum(axis=0)
        cues = {
            name: terms[np.argsort(-row, kind="stable")[:4]].tolist()
            for name, row in zip(classes, telling, strict=True)
        }
        steps: list[Block | str] = [
            note,
            "The most telling words are:",
            code(*(f"{name}: {listing(words)}" for name, words in cues.items())),
        ]
        return Demo(steps, "Add a last line without a label, and I will classify it.", cues)
    known = [word for word in Given(text).words() if word in counter.vocabulary_]
    chances = model.predict_proba(counter.transform([text]))[0]
    rows = [(word, *likelihoods[:, counter.vocabulary_[word]]) for word in known]
    steps = [
        note,
        "For each class, multiply its prior by P(word | class) for every known word, with add-one "
        "smoothing. Then scale the products to sum to 1.",
        table(["", *classes], [("(prior)", *np.exp(model.class_log_prior_)), *rows, ("(result)", *chances)]),
    ]
    if not known:
        steps.append("Training had none of these words, so only the priors speak.")
    tied = math.isclose(*sorted(chances)[-2:])
    best = None if tied else classes[chances.argmax()]
    outcome = (
        "It is a tie." if tied else f"“{text}” is classed as {best}, with probability {num(chances.max())}."
    )
    return Demo(steps, outcome, {"label": best, "probabilities": dict(zip(classes, chances, strict=True))})


def _likelihood_drill(random: Random) -> Drill:
    seen, tokens, vocabulary = random.randint(0, 7), random.randrange(10, 40, 5), random.randrange(10, 40, 5)
    working = code("(count + 1) / (tokens + V)", f"  = {seen + 1} / {tokens + vocabulary}")
    value = (seen + 1) / (tokens + vocabulary)
    return number_drill(
        f"The spam lines of a training set have {tokens} tokens, and {seen} of those are “free”. "
        f"The vocabulary has {vocabulary} words. In Naive Bayes with add-one smoothing, what is "
        "P(free | spam)?",
        "Add 1 above the line, and 1 for every vocabulary word below it.",
        Demo([working], f"P(free | spam) is {num(value)}.", value),
    )


def summary(given: Given, bench: Bench) -> Demo:
    """The sentences whose words are the text's most frequent."""
    sentences = splitting.sentences(given.text(MAX_CHARACTERS))
    words = [language.content_words(sentence) for sentence in sentences]
    frequency = Counter(word for each in words for word in each)
    if len(sentences) < 2 or not frequency:
        raise InputError("I need a text of at least two sentences.")
    scores = [sum(frequency[word] for word in each) / max(len(each), 3) for each in words]
    wanted = given.count(SENTENCES, min(3, max(1, round(len(sentences) / 3))))
    kept = sorted(sorted(range(len(sentences)), key=lambda at: -scores[at])[:wanted])
    steps: list[Block | str] = [
        "Count the content words, as lemmas: "
        + listing([f"{word} {count}" for word, count in frequency.most_common(6)])
        + ". "
        "Score each sentence by the mean count of its own, over at least three, and keep the best, "
        "unchanged and in order.",
        table(
            ["sentence", "score", ""],
            [
                (text, round(score, 2), "keep" * (at in kept))
                for at, (text, score) in enumerate(zip(sentences, scores, strict=True))
            ],
        ),
    ]
    text = " ".join(sentences[at] for at in kept)
    return Demo(steps, f"Summary: {text}", text)


def _documents(given: Given) -> tuple[list[str], Any, int]:
    """The content words, a row of their counts for each document, and the number of topics."""
    from sklearn.feature_extraction.text import CountVectorizer

    texts, counter = given.texts(3), CountVectorizer(analyzer=language.content_words)
    topics = given.count(TOPICS, 2)
    if (
        len({word for text in texts for word in language.content_words(text)}) <= topics
        or len(texts) < topics
    ):
        raise InputError(
            f"For {topics} topics I need more documents, with more words that are not stop words."
        )
    counts = counter.fit_transform(texts)
    return counter.get_feature_names_out().tolist(), counts, topics


def _topics(given: Given, about: str, terms: list[str], by_word: Any, by_document: Any) -> Demo:
    names = [f"topic {number}" for number in range(1, len(by_word) + 1)]
    tops = [[terms[at] for at in (-row).argsort(kind="stable")[:4] if row[at] > 1e-6] for row in by_word]
    texts, by_document = given.texts(), by_document.round(2)
    steps: list[Block | str] = [
        about,
        table(["document", *names], [(text, *row) for text, row in zip(texts, by_document, strict=True)]),
    ]
    outcome = " ".join(f"{name.title()}: {listing(words)}." for name, words in zip(names, tops, strict=True))
    return Demo(
        steps,
        outcome,
        {"topics": tops, "documents": by_document},
        heat_map("documents by topic", texts[:16], names, by_document[:16]),
    )


def lsa(given: Given, bench: Bench) -> Demo:
    """Topics by truncated singular value decomposition."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer

    terms, counts, topics = _documents(given)
    svd = TruncatedSVD(topics, random_state=0)
    places = svd.fit_transform(TfidfTransformer().fit_transform(counts))
    about = (
        f"LSA takes the TF-IDF matrix of {counts.shape[0]} documents by {plural(len(terms), 'word')} and "
        f"keeps the {topics} largest directions of its SVD (singular values "
        f"{listing(list(map(num, svd.singular_values_)))}). A document's coordinates are no "
        "probabilities, and may be negative."
    )
    return _topics(given, about, terms, svd.components_, places)


def lda(given: Given, bench: Bench) -> Demo:
    """Topics as distributions over words."""
    from sklearn.decomposition import LatentDirichletAllocation

    terms, counts, topics = _documents(given)
    # So little text leaves many local optima, so the best of a few starts is kept.
    starts = (
        LatentDirichletAllocation(topics, max_iter=8, max_doc_update_iter=20, random_state=seed)
        for seed in range(4)
    )
    model = min((start.fit(counts) for start in starts), key=lambda fitted: fitted.bound_)
    about = (
        f"LDA needs no labels. It takes each document to be a mixture of {topics} topics and each topic "
        "to be a distribution over words, and fits both to the counts. Each row sums to 1."
    )
    return _topics(given, about, terms, model.components_, model.transform(counts))


def reading(given: Given, bench: Bench) -> Demo:
    """The tutor's own understanding of an utterance."""
    if not bench.reader:
        raise InputError("I can only show my reading within a conversation.")
    parsed = bench.reader(given.text())
    entities, acts = parsed.get("entities", []), {act.value for act in Act}
    act = next((each["entity"] for each in entities if each["entity"] in acts), None)
    slots = [(each["entity"], str(each["value"])) for each in entities if each["entity"] not in acts]
    ranking = [
        (each["name"], round(each["confidence"], 3))
        for each in (parsed.get("intent_ranking") or [parsed["intent"]])[:4]
    ]
    steps: list[Block | str] = [
        "This is my own language understanding, which reads each of your messages. The intent is what "
        "you want done:",
        table(["intent", "confidence"], ranking),
        *(f"The {name} that it names is “{value}”." for name, value in slots),
        "The dialog act is the kind of thing that the utterance does: a constative states, a directive asks, "
        "a commissive commits the speaker, and an acknowledgement greets, thanks or accepts.",
    ]
    intent = parsed["intent"]["name"]
    result = {"intent": intent, "act": act, "entities": slots}
    return Demo(
        steps,
        f"I read it as the intent {intent} and the dialog act {act}.",
        result,
        bars("intents", *zip(*ranking, strict=True)),
    )


CLASSIFIER = Technique(
    "classifier", "Text classifier", Area.APPLICATIONS, _classifier(_SPAM),
    topic="document classification",
    names="classifier*, text classifier, text classification, document classification, naive bayes, "
    "spam*, spam filter, spam classifier, spam classification, spam detection, spam detector, spam or ham",
    verbs="classify*",
    example="spam: win free cash | spam: free prize now | ham: lunch at noon | ham: see you at lunch | "
    "free cash at noon", drill=_likelihood_drill, broad=True,
)  # fmt: skip
HATE_SPEECH = Technique(
    "hate-speech", "Hate-speech detection", Area.APPLICATIONS, _classifier(_ABUSE),
    names="hate speech*, hate speech detection, hate speech classifier, hate speech classification",
    example="i hate people like you",
)  # fmt: skip
SUMMARY = Technique(
    "extractive-summary", "Extractive summary", Area.APPLICATIONS, summary,
    names="extractive summary, extractive summarization, text summarization, summarization, summarizer",
    verbs="summarize*", example=corpus.PASSAGE, takes=Takes.PASSAGE, settings=(SENTENCES,),
)  # fmt: skip
LSA = Technique(
    "lsa", "Latent semantic analysis (LSA)", Area.APPLICATIONS, lsa,
    names="lsa, lsi, latent semantic analysis, latent semantic indexing",
    example=corpus.DOCUMENTS, takes=Takes.PASSAGE, settings=(TOPICS,),
)  # fmt: skip
LDA = Technique(
    "lda", "Latent Dirichlet allocation (LDA)", Area.APPLICATIONS, lda,
    names="lda, latent dirichlet allocation, topic model, topic modelling, topic modeling",
    example=corpus.DOCUMENTS, takes=Takes.PASSAGE, settings=(TOPICS,),
)  # fmt: skip
READING = Technique(
    "intent", "Intent and dialog act", Area.APPLICATIONS, reading,
    topic="speech acts",
    names="intent*, intent classification, intent detection, intent recognition, dialog act, dialogue "
    "act, speech act, nlu, natural language understanding",
    verbs="you read*, you understand*, you interpret*",
    example="Could you quiz me on word embeddings?",
)  # fmt: skip
