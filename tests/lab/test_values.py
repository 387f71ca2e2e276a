"""Requests as students word them, against values from textbooks or worked by hand."""

import math

import pytest

from bot.lab import recognise
from bot.turn.reply import Move
from tests.lab.bench import ask

SAM = "I am Sam. Sam I am. I do not like green eggs and ham."

NUMBERS = [
    ("F1 if precision is 0.6 and recall is 0.9", 0.72),
    ("what's the f1-score with recall = 90% and precision = 60%?", 0.72),
    ("compute F1 for P=.6, R=.9", 0.72),
    ("calculate the F1 for a precision of 60 and a recall of 90", 0.72),
    ("F1 with 0.6 precision and 0.9 recall", 0.72),
    ("F1 of 0.6 and 0.9", 0.72),
    ("my model has precision 0.6 and recall 0.9, what f1 does that give?", 0.72),
    ("distance between [1,2] and [4,6]", 5),
    ("how many edits from flaw to lawn", 2),
    ('levenshtein("book", "back")', 2),
    ("precision 3/5, recall 9/10, what is the F-measure?", 0.72),
    ("F1 if precision is 0 and recall is 0", 0),
    ("F1 for TP=30, FP=10, FN=20", 2 / 3),
    ("A filter has 30 true positives, 10 false positives and 20 false negatives. What is its recall?", 0.6),
    ("what is the precision with tp 1,500 and fp 500", 0.75),
    ("precision if TP is 0 and FP is 0", 0),
    ("accuracy for TP=40 TN=45 FP=5 FN=10", 0.85),
    ("what's the accuracy if 45 out of 60 are right?", 0.75),
    ("compute accuracy for actual 1 0 1 1 predicted 1 1 1 0", 0.5),
    ("compute recall for y_true = [1, 0, 1, 1], y_pred = [1, 1, 1, 0]", 2 / 3),
    ("sigmoid of 0", 0.5),
    ("what is sigmoid(−2)?", 0.11920292),
    ("sigmoid(-1000)", 0),
    ("compute tanh(1)", 0.76159416),
    ("cosine similarity of [1,2,3] and [4,5,6]", 0.97463185),
    ("what's the cosine of a = (1, 0) and b = (-1, 0)", -1),
    ("cosine similarity between 1 2 and 2 4", 1),
    ("cosine distance between [1, 0] and [0, 1]", 1),
    ('cosine similarity of "the cat sat" and "the cat ran"', 2 / 3),
    ("euclidean distance from (0,0) to (3,4)", 5),
    ("hamming distance between karolin and kathrin", 3),
    ("Hamming distance of 1011101 and 1001001", 2),
    ("hamming distance of 0011, 0101", 2),
    ("hamming distance between [0,1,0] and [1,0,0]", 2),
    ("jaccard of {a, b, c} and {b, c, d}", 0.5),
    ("jaccard similarity of {1,2,3} and {2,3,4,5}", 0.4),
    ("Jaccard similarity between 'I like tea' and 'I like coffee'", 0.5),
    ("edit distance between kitten and sitting", 3),
    ("edit distance between on and in", 1),
    ("what is the Levenshtein distance between 'Sunday' and 'Saturday'?", 3),
    ("minimum edit distance of intention and execution with substitution cost 2", 8),
    ('WER of reference "the cat sat on the mat" and hypothesis "the cat sit on mat"', 1 / 3),
    ('word error rate for hypothesis: "a b" reference: "a b c d"', 0.5),
    ("compute WER, ref: go home now hyp: go to home now", 1 / 3),
    ('WER of "a b" against "a b c d"', 0.5),
    ("WER with 2 substitutions, 1 deletion, 1 insertion and 20 words", 0.2),
    ('BLEU-1 for candidate "the the the the the the the" and reference "the cat is on the mat"', 2 / 7),
    ('BLEU for reference "a b c d e f" and candidate "a b c d"', math.exp(-0.5)),
    (
        'ROUGE-2 for reference "the cat was under the bed" and candidate "the cat was found under the bed"',
        0.8,
    ),
    ('ROUGE-L for reference "police killed the gunman" and candidate "the gunman kill police"', 0.5),
    ("tf-idf if tf=3, df=10, N=1000", 6),
    ("what is the tf-idf of a word that appears 3 times and is in 10 of 1,000 documents?", 6),
    ("idf for N = 8 and df = 2 with log2", 2),
    ("perplexity of 0.5, 0.25, 0.125", 4),
    ("what's the perplexity if each of 10 words has probability 0.1", 10),
    ("what is the perplexity of a 4-word sentence with probability 0.0001?", 10),
    ("compute the chain rule for 0.5, 0.2 and 0.1", 0.01),
    (f"bigram probability P(am | I) in the corpus: {SAM}", 2 / 3),
    (f"what is P(Sam | <s>) given {SAM}", 1 / 3),
    (f"bigram probability of 'I am Sam' with corpus: {SAM}", 2 / 3 * 2 / 3 * 1 / 2 * 1 / 2),
    (f"compute the bigram probability P(ham | I) with add-one smoothing, corpus: {SAM}", 1 / (3 + 12)),
    ("forward pass with inputs [0.5, 0.6, 0.1], weights [0.2, 0.3, 0.9] and bias 0.5", 0.70474570),
    ("do a forward pass: x = [1, 2], w = [3, -1], b = 1, relu", 2),
    ("LSTM step with c = 2, f = 0.5, i = 0.4, g = 0.5", 1.2),
    ("show me a vanishing gradient with factor 0.5 over 4 steps", 0.0625),
    ("show me an exploding gradient over 2 steps", 2.25),
]

LISTS = [
    ("softmax [1, 2, 3]", [0.09003057, 0.24472847, 0.66524096]),
    ("what's the softmax of 1000 and 1000?", [0.5, 0.5]),
    ("apply softmax to 2, 4, 6 with temperature 2", [0.09003057, 0.24472847, 0.66524096]),
    ("relu of [-1, 2]", [0, 2]),
    ("what's the tf-idf of 'cat' in 'the cat sat' and 'the dog ran'", [0.30103, 0]),
    ("convolve [1, 2, 3, 4] with [1, -1]", [-1, -1, -1]),
    ("convolution of [1, 2, 3, 4] with kernel [1, 1], stride 2", [3, 7]),
    ("apply convolution with filter [1, 1] to [1, 2, 3] with padding 1", [1, 3, 5, 3]),
    ("max pool [1, 3, 2, 9, 5, 4] with size 3", [3, 9]),
    ("average pooling on 1 3 2 8", [2, 5]),
    ("attention weights for scores 0, 0", [0.5, 0.5]),
]

OTHERS = [
    ("do 2x2 max pooling on [[1,2,3,4],[5,6,7,8],[9,1,2,3],[4,5,6,7]]", [[6, 8], [9, 7]]),
    ("what are the bigrams of I like green tea", ["i like", "like green", "green tea"]),
    ('what does the stemmer do to "ponies"?', {"stems": ["poni"], "lemmas": ["pony"]}),
    ('what part of speech is "run" in "I run"?', [["I", "PRON"], ["run", "VERB"]]),
    ("lemmatize better", {"stems": ["better"], "lemmas": ["good"]}),
    ("find precision and recall for TP=8 and FP=2", 0.8),
    ("4-grams of 'a b c d e'", ["a b c d", "b c d e"]),
    ("show me n-grams with n=2 on a b c", ["a b", "b c"]),
    ("character trigrams of 'where'", ["<wh", "whe", "her", "ere", "re>"]),
    ("give me character 4-grams for 'cat'", ["<cat", "cat>"]),
    ("remove stop words from The dog is in the garden", ["dog", "garden"]),
    (
        "stem: caresses ponies relational",
        {"stems": ["caress", "poni", "relat"], "lemmas": ["caress", "pony", "relational"]},
    ),
    (
        "run maximum matching on thetabledownthere with dictionary the, theta, table, bled, down, own, there",
        ["theta", "bled", "own", "there"],
    ),
    ("show me max match on 我喜欢猫 dictionary: 我, 喜, 喜欢, 猫", ["我", "喜欢", "猫"]),
    ("run maxmatch on 'greenapple'", ["green", "apple"]),
    ("skip-gram pairs for 'a b c' with window 1", [["a", "b"], ["b", "a"], ["b", "c"], ["c", "b"]]),
    ("show me CBOW with a window size of 1 on x y z", [[["y"], "x"], [["x", "z"], "y"], [["y"], "z"]]),
    (
        "one-hot encode dog with vocabulary cat, dog, owl",
        {"vocabulary": ["cat", "dog", "owl"], "vectors": [[0, 1, 0]]},
    ),
    (
        "bag of words for 'a b a' and 'b c'",
        {"vocabulary": ["a", "b", "c"], "vectors": [[2, 1, 0], [0, 1, 1]]},
    ),
    ("show the averaged bag of words of 'a b a a'", {"vocabulary": ["a", "b"], "vectors": [[0.75, 0.25]]}),
    ("demo oov on a a b | a b c with min count 2", ["a", "<UNK>", "<UNK>"]),
    ("POS tag I like pizza", [["I", "PRON"], ["like", "VERB"], ["pizza", "NOUN"]]),
    ("find the entities in 'Angela Merkel visited Paris'", [["Angela Merkel", "PERSON"], ["Paris", "GPE"]]),
    (
        "run Viterbi on we watch the fish",
        [["we", "PRON"], ["watch", "VERB"], ["the", "DET"], ["fish", "NOUN"]],
    ),
    ("run viterbi on a/X b/Y | b/X a/Y | a a", [["a", "X"], ["a", "Y"]]),
    ("compute precision and recall for TP=8, FP=2, FN=8", {"precision": 0.8, "recall": 0.5}),
    (
        "attention with weights [0.5, 0.5] and values [[2, 0], [0, 4]]",
        {"weights": [0.5, 0.5], "context": [1, 2]},
    ),
]


@pytest.mark.parametrize(("text", "value"), NUMBERS + LISTS)
def test_numbers(text, value):
    assert ask(text).result == pytest.approx(value, abs=1e-7)
    assert recognise(text).likely


@pytest.mark.parametrize(("text", "value"), OTHERS)
def test_other_results(text, value):
    assert ask(text).result == value
    assert recognise(text).likely


def test_byte_pair_merges_are_those_of_the_original_paper():
    result = ask("show me BPE on low:5 lower:2 newest:6 widest:3 with 5 merges").result
    assert ["".join(pair) for pair in result["merges"]] == ["es", "est", "est_", "lo", "low"]


def test_byte_pair_counts_may_come_first():
    assert ask("demo bpe 5 low, 2 lower").result == ask("demo bpe low x5 lower x2").result


def test_tokenizers_differ_where_they_should():
    result = ask("tokenize: I don't, OK?").result
    assert result["whitespace"] == ["I", "don't,", "OK?"]
    assert result["spacy"] == result["treebank"] == ["I", "do", "n't", ",", "OK", "?"]


def test_a_lemma_depends_on_the_sentence():
    lemmas = ask("lemmatize: We are meeting them at the meeting").result["lemmas"]
    assert (lemmas[2], lemmas[-1]) == ("meet", "meeting")


def test_document_frequency_counts_the_document_itself():
    assert ask("tf-idf of 'a b b' and 'a c'").result[0] == {"b": pytest.approx(2 * math.log10(2))}


def test_embeddings_see_what_shared_words_do_not():
    near = ask("how similar are 'a big dog' and 'one large hound'?").result
    far = ask("how similar are 'a big dog' and 'a big tax'?").result
    assert near["lexical"] < far["lexical"]
    assert near["semantic"] > far["semantic"]


def test_the_map_keeps_kinds_together():
    points = ask("t-SNE of cat, dog, horse, Paris, Rome, Berlin").result
    assert math.dist(points["cat"], points["dog"]) < math.dist(points["cat"], points["Rome"])


@pytest.mark.parametrize(
    "lines",
    [
        "good: fine film\nbad: dull film\nfine fine",
        "fine film -> good; dull film -> bad; classify: fine fine",
        "fine film (good) | dull film (bad) | fine fine",
    ],
)
def test_a_classifier_is_trained_on_labelled_lines(lines):
    result = ask(f"train a classifier on these:\n{lines}").result
    assert (result["label"], result["probabilities"]["good"]) == ("good", pytest.approx(0.8))


@pytest.mark.parametrize("method", ["lsa", "lda"])
def test_topics_part_two_subjects(method):
    tops = sorted(set(words[:2]) <= {"goal", "team"} for words in ask(f"demo {method}").result["topics"])
    assert tops == [False, True]


def test_a_summary_is_made_of_the_texts_own_sentences():
    text = (
        "Bees make honey. The weather was mild that day. Bees store honey in wax. Bears eat honey from bees."
    )
    assert ask(f"summarize this in 1 sentence: {text}").result == "Bees make honey."


def test_argmax_is_fixed_and_samples_come_from_the_corpus():
    result = ask("show me sampling on 'a' with corpus: a b | a b | a c").result
    assert result["argmax"] == "a b"
    assert set(result["samples"]) <= {"a b", "a c"}


def test_dropout_scales_what_it_keeps():
    assert set(ask("apply dropout with rate 0.2 to " + "4 " * 20).result) <= {0, 5}
    assert set(ask("demo dropout on " + "4 " * 20).result) == {0, 8}


def test_a_dropout_rate_may_stand_before_the_list():
    assert set(ask("apply dropout 0.75 to [1, 1, 1, 1, 1, 1, 1, 1]").result) <= {0, 4}


def test_many_classes_get_a_full_matrix():
    message = ask("confusion matrix for actual: a a b c predicted: a b b c")
    assert message.move is Move.DEMO
    assert message.result["matrix"] == [[1, 1, 0], [0, 1, 0], [0, 0, 1]]
