import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.speech.pronounce import pronounce
from bot.text.speakable import is_speakable


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("DNA and NASA", "D.N.A. and Nasa."),
        ("Two CPUs, one HTML page", "Two C.P.U's, one H.T.M.L. page."),
        ("It is NOT the SAME", "It is Not the Same."),
        ("mRNA, ReLU, PhD and WordNet", "m R.N.A., Relu, P.H.D. and Word Net."),
        ("adenosine triphosphate (ATP) stores it", "adenosine triphosphate, A.T.P., stores it."),
        ("E = mc^2", "E equals mc squared."),
        ("x² + y³ ≤ 2^n", "x squared plus y cubed is at most 2 to the power n."),
        ("P(a|b)", "P of A, given b."),
        ("1 / (1 + exp(-x))", "1 over the quantity 1 plus the exponential of minus x."),
        ("3/4 of n-1", "3 over 4 of n minus 1."),
        ("5 - 2 = 3", "5 minus 2 equals 3."),
        ("from 1914-1918, at -5°", "from 1914 to 1918, at minus 5 degrees."),
        ("h_t = α * x", "h sub t equals alpha times x."),
        ("p < 0.05, or 5%", "p is less than 0.05, or 5 percent."),
        (
            "the heart(a muscle) and its valves(four flaps)",
            "the heart, a muscle, and its valves, four flaps.",
        ),
        ("Say “tell me about …” to begin", "Say, tell me about something, to begin."),
        ("HIV-1, on 12/05/1984", "H.I.V. 1, on 12, 05, 1984."),
        ("İ.e. this", "İ.e. this."),
        ("H₂O", "H 2 O."),
        ("a well-known input/output word(s)", "a well-known input or output words."),
        ("fruit, e.g. figs, etc.", "fruit, for example figs, and so on."),
        ("## Cells\n- **one** `thing`\n* two", "Cells. one thing. two."),
        ("The ___ pumps blood", "The blank pumps blood."),
        ("See [the atlas](https://example.org/a) or https://example.org/b.", "See the atlas or a link."),
        ("Type /stop", "Type stop."),
        ("max_value in C++", "max value in C plus plus."),
        ("What is a cell? 什么是细胞？", "What is a cell?"),
        ("Un café, s’il vous plaît", "Un café, s'il vous plaît."),
        ("<break time='9s'/> & d = {}", "break time equals 9s and d equals."),
    ],
)
def test_written_text_is_put_into_words(written, said):
    assert pronounce(written) == said


@given(st.text(max_size=200) | st.text("aB1 .-*_^/|()[]{}<>=`#$\n", max_size=60))
def test_nothing_but_words_and_plain_punctuation_is_left(text):
    assert not re.search(r"[^\w .,;:?!'$£€-]|_", pronounce(text))


@pytest.mark.parametrize(
    "text",
    [
        "The heart pumps blood.",
        "42",
        "area = π * r^2",
        "F1 = 2 × precision × recall / (precision + recall)",
        "What is the function of a cell wall? 细胞壁的作用是什么？",
        "- one\n- two",
    ],
)
def test_speakable(text):
    assert is_speakable(text)


@pytest.mark.parametrize(
    "text",
    [
        "```\nprint(1)\n```",
        "def area(r):\n    return r * r",
        "| a | b |\n|---|---|",
        r"\frac{a}{b}",
        "y = σ(W_f * [h_t, x_t] + b_f) * c_t + tanh(U * x)",
        "What does the diagram below show?",
        "![a cell](cell.png)",
        "细胞壁的作用是什么？",
        "Что такое клетка?",
        "καλημέρα",
        "???",
        "",
    ],
)
def test_left_for_a_screen(text):
    assert not is_speakable(text)
