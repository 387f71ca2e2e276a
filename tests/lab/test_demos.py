"""What every demo owes its reader, and what happens to bad input."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from bot.lab import recognise
from bot.lab.catalogue import catalogue
from bot.lab.show import WIDTH, table
from bot.turn.reply import Kind, Move
from tests.lab.bench import ask

# These need a large model or a running tutor, and have tests of their own.
ELSEWHERE = {"masked-word", "gender-bias", "machine-translation", "attention", "sentiment", "intent"}
LIGHT = [name for name in catalogue() if name not in ELSEWHERE]
SCRAPS = (
    "0 1 2 -3 0.5 1e9 1e999 1/0 50% [ ] [1,2] [[1,2],[3,4]] [] ( ) , ; | : = \" “ ” ' \n and with of the a "
    "cat 猫 😀 $x^$ {} <s> a/B x=1 n=0 tp fp corpus: dictionary: kernel weights window stride ref: hyp: "
    "P(a|b) spam: df ."
)
PIECES = SCRAPS.split(" ")


def check_form(message):
    assert message.move is Move.DEMO
    json.dumps(message.result, allow_nan=False)
    lines = [line for block in message.blocks if block.kind is Kind.CODE for line in block.text.splitlines()]
    assert all(len(line) <= WIDTH for line in lines)
    assert all(block.text.strip() for block in message.blocks)


@pytest.mark.parametrize("name", LIGHT)
def test_a_technique_runs_on_its_example(name):
    message = ask(name, pictures=True)
    check_form(message)
    assert message.result is not None
    assert message.picture is None or (message.picture.png.startswith(b"\x89PNG") and message.picture.alt)
    # The form shown after a malformed request must itself work.
    assert ask(f"{name} {catalogue()[name].example}").result == message.result


@settings(max_examples=200)
@given(st.sampled_from(LIGHT), st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_input_gets_a_demo_or_the_right_form(name, pieces):
    check_form(ask(f"demo {name}: {' '.join(pieces)}"))


@given(st.lists(st.sampled_from([*PIECES, "tokenize", "f1", "show", "what", "is", "on", "bpe"]), max_size=8))
def test_any_utterance_can_be_recognised(pieces):
    request = recognise(" ".join(pieces))
    assert request is None or request.likely or not request.sure


@pytest.mark.parametrize(("text", "complaint"), [
    ("F1 if precision is 0.6", "both"),
    ("F1 if precision is 1.6 and recall is 0.2", "between 0 and 1"),
    ("recall if TP=3 and FP=2", "still need FN"),
    ("precision if TP=-3 and FP=2", "negative"),
    ("cosine of [1, 2] and [1, 2, 3]", "same length"),
    ("cosine of [0, 0] and [1, 2]", "zeros"),
    ("hamming distance between cat and horse", "equal lengths"),
    ("compute the sigmoid of banana", "number"),
    ("softmax of 1e999 and 2", "between"),
    ("perplexity of 0.5 and 0", "above 0"),
    ("show me BPE on low with 500 merges", "from 1 to 30"),
    ("max pool [[1, 2], [3]]", "same length"),
    ("translate 'hello' into Spanish", "German"),
    ("fill in the blank: nothing is missing", "[MASK]"),
    ("POS tag: " + "word " * 61, "up to 60 words"),
    ("tokenize: " + "x" * 5000, "4,000"),
])  # fmt: skip
def test_a_malformed_request_is_shown_the_right_form(text, complaint):
    message = ask(text)
    assert complaint in message.text
    assert "For example:\n\n/demo " in message.text
    assert message.result is None


def test_a_learners_text_is_shown_as_typed():
    assert "d | = | {} | <b> | $x^$" in ask("tokenize: d = {} <b> $x^$").text
    assert ask("t-SNE of '$x^$' '$\\frac$' 'a' 'b'", pictures=True).picture


def test_no_picture_is_drawn_for_a_channel_without_them():
    assert ask("demo sigmoid").picture is None


def test_the_menu_lists_every_technique():
    assert all(technique.title in ask("").text for technique in catalogue().values())
    assert ask("photosynthesis").text.startswith("I have no demo of that.")


@pytest.mark.parametrize(("text", "result"), [
    ("try it on kitten and mitten", 1), ("show me", 3),
("can I try that with my own words", 3), ("can you run that with 'ab' and 'ba'?", 2),
    ("try it on stemming and stemmed", 3), ("now do it for this: a, b", 1), ("show me sigmoid of 0", 0.5),
])  # fmt: skip
def test_the_topic_under_discussion_supplies_the_technique(text, result):
    assert ask(text, topics=["What is edit distance?"]).result == result


def test_a_wide_table_is_continued_with_its_first_column():
    lines = table(["名前", *"abcdefgh"], [["row", *[1234.5] * 8]]).text.splitlines()
    assert max(map(cell_len, lines)) <= WIDTH
    assert sum(line.startswith("row") for line in lines) == 2


def test_recognising_imports_nothing_slow():
    script = "import sys, bot.lab; bot.lab.recognise('demo bpe'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"spacy", "sklearn", "scipy", "nltk", "matplotlib", "openvino"} & set(loaded.split())
