"""Multiple choice in every layout: the back is the right option, and no key means no card."""

import json

import pytest
from docx import Document
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.notes.read import read
from bot.notes.reading import Reason, UnreadableError
from tests.notes.files import anki_package, pdf, saved

BANK = [
    ("Which gas fills most of the air?", ("Oxygen", "Nitrogen", "Argon"), 1),
    ("Which rock is volcanic?", ("Basalt", "Chalk", "Slate"), 0),
    ("Which ocean is the smallest?", ("Indian", "Atlantic", "Arctic"), 2),
]
CARDS = [(stem, options[right], options) for stem, options, right in BANK]


def cards(data, name="quiz.txt"):
    entries = read(name, data if isinstance(data, bytes) else data.encode()).entries
    return [(entry.front, entry.back, entry.options) for entry in entries if entry.askable]


def paper(head, wrong, right=None, tail="", bank=BANK):
    def fields(n, index, text):
        return {"n": n, "a": "abc"[index], "A": "ABC"[index], "i": index + 1, "text": text}

    return "".join(
        head.format(n=n, stem=stem)
        + "".join(
            (right if i == key and right else wrong).format(**fields(n, i, o)) for i, o in enumerate(options)
        )
        + tail.format(**fields(n, key, options[key]))
        for n, (stem, options, key) in enumerate(bank, 1)
    )


HEADS = [
    "{stem}\n",
    "{n}. {stem}\n",
    "Q{n}: {stem}\n\n",
    "### {stem}\n\n",
    "**{n}. {stem}**\n",
    "## Question {n}\n{stem}\n",
]
MARKED = [
    ("- [ ] {text}\n", "- [x] {text}\n"),
    ("- [ ] {A}. {text}\n", "- [X] {A}. {text}\n"),
    ("( ) {text}\n", "(x) {text}\n"),
    ("{a}) {text}\n", "*{a}) {text}\n"),
    ("{a}) {text}\n", "{a}) {text} *\n"),
    ("{a}) {text}\n", "{a}) {text}*\n"),
    ("{a}) {text}\n", "{a}) *{text}\n"),
    ("{A}. {text}\n", "{A}. {text} ✅\n"),
    ("({a}) {text}\n", "({a}) {text} (correct)\n"),
    ("{a}) {text}\n", "**{a}) {text}**\n"),
    ("   - {A}) {text}\n", "   - {A}) **{text}**\n"),
    ("- {text}\n", "- **{text}**\n"),
    ("- {text}\n", "- {text} ✓\n"),
    ("{a}) {text}   ", "*{a}) {text}   "),
]
KEYS = [
    "ANSWER: {A}\n",
    "Answer: {text}\n\n",
    "Ans. ({a})\n\n",
    "\n**Correct answer:** {A}) {text}\n\n",
    "\nThe correct answer is {A}.\n\n",
    "Answer: {A}\nExplanation: It is in the handout.\n\n",
    "\nAnswer:\n{a}\n\n",
    "\n> Answer: {A} - see the handout\n\n---\n\n",
    "\n<details><summary>Show answer</summary>\n\n**{A}. {text}**\n\nSee the handout.\n\n</details>\n\n",
]


@pytest.mark.parametrize("head", HEADS)
def test_a_marked_option(head):
    for wrong, right in MARKED:
        assert cards(paper(head, wrong, right, "\n\n"), "quiz.md") == CARDS, right


@pytest.mark.parametrize("head", HEADS)
def test_a_key_under_each_question(head):
    for tail in KEYS:
        for option in ("{A}. {text}\n", "- {a}) {text}\n"):
            assert cards(paper(head, option, tail=tail), "quiz.md") == CARDS, (option, tail)


@pytest.mark.parametrize(
    "key",
    [
        "Answers\n1. b\n2. a\n3. c\n",
        "ANSWER KEY: 1-B, 2-A, 3-C\n",
        "## Answers\n\n1. **B** · 2. **A** · 3. **C**\n",
        "1b 2a 3c\n",
        "<details><summary>Answers</summary>\n\n1. b\n2. a\n3. c\n\n</details>\n",
        "Key\nQ1: b) Nitrogen\nQ2: a) Basalt\nQ3: c) Arctic\n",
        "Solutions\n1. B - by far\n2. A\nIt cools from lava.\n3. Arctic\n",
        "## Answer key\n\n| Question | Answer |\n|---|---|\n| 1 | B |\n| 2 | A |\n| 3 | C |\n",
        "## Answer key\n\n| 1 | 2 | 3 |\n|---|---|---|\n| B | A | C |\n",
    ],
)
def test_a_key_at_the_end(key):
    for option in ("{a}) {text}\n", "   {A}. {text}\n", "({a}) {text} "):
        assert cards(paper("{n}. {stem}\n", option, tail="\n") + key, "quiz.md") == CARDS, option


def test_options_that_are_numbered_or_on_the_line_of_their_question():
    assert cards(paper("{stem}\n", "{i}. {text}\n", tail="Answer: {i}\n\n")) == CARDS
    assert cards(paper("Q{n}. {stem}\n", "{i}) {text}\n", tail="\n") + "Answers\n1. 2\n2. 1\n3. 3") == CARDS
    assert cards(paper("{n}. {stem} ", "{a}) {text} ", tail="Answer: {a}\n")) == CARDS


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("- {text}\n", "* {text}\n"), ("- {text}\n", "+ {text}\n"), ("{text}\n", "*{text}\n")],
)
def test_plain_text_with_one_odd_bullet(wrong, right):
    assert cards(paper("{stem}\n", wrong, right, "\n")) == CARDS


def test_a_closing_list_of_letters_is_not_the_key_of_the_last_question():
    assert cards(paper("{n}. {stem}\n", "{A}. {text}\n", tail="\n") + "Answers: B, A, C") == CARDS


def test_each_part_of_a_paper_has_its_own_key():
    parts = [paper("{n}. {stem}\n", "{a}) {text}\n", bank=bank) for bank in (BANK[:2], BANK[:0:-1])]
    wanted = [*CARDS[:2], *CARDS[:0:-1]]
    assert cards(f"{parts[0]}Answers\n1. b\n2. a\n\n{parts[1]}Answers\n1. c\n2. a\n") == wanted
    text = f"# One\n{parts[0]}# Two\n{parts[1]}# Answers\n## One\n1. b\n2. a\n## Two\n1. c\n2. a\n"
    assert cards(text, "quiz.md") == wanted


def test_other_cards_may_stand_among_the_choices():
    text = (
        paper("## {stem}\n", *MARKED[0], "\n")
        + "## What is 2 + 6?\n8\n\n## What are the steps?\n1. Melt\n2. Pour\n"
    )
    assert cards(text, "q.md") == [
        *CARDS,
        ("What is 2 + 6?", "8", ()),
        ("What are the steps?", "1. Melt\n2. Pour", ()),
    ]


def test_several_right_options():
    wanted = [("Which are metals?", "Iron\nTin", ("Iron", "Neon", "Tin"))]
    assert cards("Which are metals?\n- [x] Iron\n- [ ] Neon\n- [x] Tin\n", "q.md") == wanted
    for key in ("A, C", "a and c", "AC", "Iron; Tin"):
        assert cards(f"Which are metals?\nA. Iron\nB. Neon\nC. Tin\nAnswer: {key}\n") == wanted
        assert cards(f'question,a,b,c,key\nWhich are metals?,Iron,Neon,Tin,"{key}"\n', "q.csv") == wanted


def test_a_question_keeps_its_statements_and_its_explanation_is_searchable():
    text = (
        "7. Consider these:\n1. Ice floats.\n2. Lead floats.\nWhich is true?\n(a) 1 only\n(b) 2 only\n"
        "Answer: (a)\nExplanation: Ice is less dense than water.\n"
    )
    question, section = read("q.txt", text.encode()).entries
    assert (question.front, question.back) == (
        "Consider these:\n1. Ice floats.\n2. Lead floats.\nWhich is true?",
        "1 only",
    )
    assert not section.askable and "less dense" in section.back


def test_written_questions_take_their_answers_from_the_key_too():
    text = (
        "1. Why is ice slippery?\n\n2. Which is a gas?\na) Tin\n"
        "b) Neon\n\nAnswers\n1. A film of water.\n2. b\n"
    )
    assert [card[:2] for card in cards(text)] == [
        ("Why is ice slippery?", "A film of water."),
        ("Which is a gas?", "Neon"),
    ]


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("option", ["{a}) {text}\n", "- [ ] {text}\n", "- {text}\n"])
def test_a_paper_with_no_key_says_so(head, option):
    with pytest.raises(UnreadableError, match="no answer key"):
        cards(paper(head, option, tail="\n", bank=BANK[1:]), "quiz.md")


@pytest.mark.parametrize("key", ["Answer: D", "Answer: A) Neon", ""])
def test_a_key_that_is_missing_or_at_odds_with_the_options_makes_no_card(key):
    text = f"Which is a gas?\nA) Tin\nB) Neon\n{key}\n\n" + paper("{stem}\n", "{A}) {text}\n", tail=KEYS[0])
    assert cards(text) == CARDS
    assert [omission.reason for omission in read("q.txt", text.encode()).omissions] == [Reason.NO_KEY]


@pytest.mark.parametrize(
    "text",
    [
        "What are the states of matter?\na) Solid\nb) Liquid\nc) Gas\n\nWhat is ice?\nSolid water.\n",
        "## To do\n- [x] Read chapter two\n- [ ] Write the essay\n",
        "## Why sleep?\n- **Memory**: it is stored\n- Repair\n- Growth\n",
        "# Crimes\nA. Against the person\nB. Against property\n",
    ],
)
def test_other_lists_are_no_options(text):
    reading = read("n.md", text.encode())
    assert not any(entry.options for entry in reading.entries) and not reading.omissions


ROWS = {
    "letters, no header": ("", "{stem},{0},{1},{2},{A}"),
    "key first": ("", "{stem},{a},{0},{1},{2}"),
    "counted, no header": ("", "{n},{stem},{0},{1},{2},{i}"),
    "text": ("Question,Option 1,Option 2,Option 3,Correct", "{stem},{0},{1},{2},{text}"),
    "from zero": ("question,choice_a,choice_b,choice_c,answer_index", "{stem},{0},{1},{2},{zero}"),
    "named": ("Question Text,A,B,C,Correct Answer,Explanation", "{stem},{0},{1},{2},Option {A},As taught"),
    "kahoot": (
        "Question - max 120 characters,Answer 1,Answer 2,Answer 3,Time limit (sec),Correct answer(s)",
        "{stem},{0},{1},{2},20,{i}",
    ),
    "one cell": ("question,options,answer", "{stem},{0}|{1}|{2},{text}"),
    "a list": ("question,choices,answer", "{stem},\"['{0}', '{1}', '{2}']\",{A}"),
    "lettered cells": ("q,opt1,opt2,opt3,ans", "{stem},A) {0},B) {1},C) {2},{A}"),
    "foreign header": ("Enunciado,Primera,Segunda,Tercera,Clave", "{stem},{0},{1},{2},{A}"),
}


@pytest.mark.parametrize(("header", "row"), ROWS.values(), ids=ROWS)
def test_tables(header, row):
    rows = [
        row.format(
            *options, stem=stem, n=n, a="abc"[key], A="ABC"[key], i=key + 1, zero=key, text=options[key]
        )
        for n, (stem, options, key) in enumerate(BANK, 1)
    ]
    assert cards("\n".join([header, *rows]), "q.csv") == CARDS


def test_a_letter_names_its_column_wherever_that_stands():
    text = "Answer,Option C,Option B,Option A,Question\nA,Tin,Iron,Neon,Which is a gas?\n"
    assert cards(text, "q.csv") == [("Which is a gas?", "Neon", ("Neon", "Iron", "Tin"))]
    assert cards("Item,Option A,Option B,Key\nA gas is,Neon,Tin,A\n", "q.csv") == [
        ("A gas is", "Neon", ("Neon", "Tin"))
    ]


def test_long_options_are_not_taken_for_wrapped_lines():
    long = "because the air near the ground is warmed by the sun and so it rises"
    text = f"Why do clouds form?\na) {long} fast\nb) {long} not\nc) {long} well\nAnswer: b\n"
    assert [card[1] for card in cards(text) + cards(text, "q.md")] == [f"{long} not"] * 2


def test_a_whole_column_decides_what_its_numbers_mean():
    header = "question,option1,option2,option3,answer\n"
    assert [c[1] for c in cards(header + "1+1?,3,1,2,3\n5+5?,10,11,12,1\n", "q.csv")] == ["2", "10"]
    assert [c[1] for c in cards(header + "1+1?,3,1,2,2\n5+5?,10,11,12,10\n", "q.csv")] == ["2", "10"]


def test_a_column_of_the_right_answer_and_columns_of_wrong_ones():
    text = "question,correct_answer,incorrect_1,incorrect_2\nWhich is a gas?,Neon,Tin,Iron\n"
    assert cards(text, "q.csv") == [("Which is a gas?", "Neon", ("Iron", "Neon", "Tin"))]


def test_a_table_with_no_key_says_so():
    with pytest.raises(UnreadableError, match="no answer key"):
        cards("question,option a,option b,option c\nWhich is a gas?,Tin,Neon,Iron\n", "q.csv")


@pytest.mark.parametrize(
    "item",
    [
        lambda s, o, k: {"question": s, "options": o, "answer": k},
        lambda s, o, k: {"question": s, "choices": dict(zip("ABC", o, strict=True)), "correct": "ABC"[k]},
        lambda s, o, k: {"text": s, "answers": [{"text": t, "correct": t == o[k]} for t in o]},
    ],
)
def test_json(item):
    first, *rest = (item(*question) for question in BANK)
    assert cards(json.dumps({"Air": [first], "Earth": rest}), "q.json") == CARDS


@pytest.mark.parametrize("stress", ["bold", "underline", "colour", "highlight"])
def test_word(stress):
    document = Document()
    for number, (stem, options, key) in enumerate(BANK, 1):
        document.add_paragraph(f"{number}. {stem}")
        for index, option in enumerate(options):
            font = document.add_paragraph(f"{'ABC'[index]}. ").add_run(option).font
            if index == key:
                font.bold, font.underline = stress == "bold", stress == "underline"
                font.color.rgb = RGBColor(200, 0, 0) if stress == "colour" else None
                font.highlight_color = 7 if stress == "highlight" else None
    assert cards(saved(document), "q.docx") == CARDS


def test_pdf_and_html():
    rows = paper("{n}. {stem}\n", "{a}. {text}\n", tail="Answer: {a}\n").splitlines()
    assert cards(pdf([[(72, 700 - 15 * n, 11, row) for n, row in enumerate(rows)]]), "q.pdf") == CARDS
    page = paper("<li>{stem}<ol type=a>", "<li>{text}", "<li><b>{text}</b>", "</ol>")
    assert cards(f"<html><ol>{page}</ol>", "q.html") == CARDS


def test_a_flashcard_whose_front_lists_options():
    notes = [(1, [f"{s}<br>A) {o[0]}<br>B) {o[1]}<br>C) {o[2]}", "ABC"[key]], 1) for s, o, key in BANK]
    assert cards(anki_package(notes), "q.apkg") == CARDS


def test_gift():
    text = r"""// A comment
$CATEGORY: $course$/top/Sums

::One:: What is 2 \= 1 + ? {~0 #No =1 ~2}

Ice is {=lighter ~heavier} than water.

::Three::[html]<p>Pick the <b>metals</b></p>{
~%50%Iron
~%-100%Neon
~%50%Tin
####They conduct.
}

Lead floats.{FALSE}

What is pi? {#3.14:0.01}

Name a noble gas. {=neon =argon}

Match the symbols. {=Fe -> iron =Sn -> tin}

Discuss alloys. {}
"""
    assert cards(text) == [
        ("What is 2 = 1 + ?", "1", ("0", "1", "2")),
        ("Ice is […] than water.", "lighter", ("lighter", "heavier")),
        ("Pick the metals", "Iron\nTin", ("Iron", "Neon", "Tin")),
        ("Lead floats.", "False", ("True", "False")),
        ("What is pi?", "3.14 ± 0.01", ()),
        ("Name a noble gas.", "neon or argon", ()),
        ("Match the symbols.\nFe", "iron", ("iron", "tin")),
        ("Match the symbols.\nSn", "tin", ("iron", "tin")),
    ]
    reading = read("q.txt", text.encode())
    assert {entry.section for entry in reading.entries} == {"Sums"}
    assert [(o.what, o.reason) for o in reading.omissions] == [("Discuss alloys.", Reason.NO_ANSWER)]


def test_moodle_xml():
    def question(kind, stem, *answers):
        listed = "".join(
            f'<answer fraction="{weight}"><text>{text}</text></answer>' for text, weight in answers
        )
        return (
            f'<question type="{kind}"><questiontext '
            f'format="html"><text><![CDATA[{stem}]]></text></questiontext>{listed}</question>'
        )

    questions = [
        question("multichoice", "<p>What is 2<sup>3</sup>?</p>", ("6", 0), ("8", 100)),
        question("truefalse", "Lead floats.", ("true", 0), ("false", 100)),
        question("shortanswer", "Symbol of tin?", ("Sn", 100), ("Ti", 0)),
        question("cloze", "Salt holds {1:SHORTANSWER:=sodium~%0%iron#No}."),
        question("calculated", "Add {a} and {b}.", ("{a}+{b}", 100)),
    ]
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- bank -->\n<quiz>{"".join(questions)}</quiz>'
    assert cards(text, "q.xml") == [
        ("What is 2^3?", "8", ("6", "8")),
        ("Lead floats.", "False", ("True", "False")),
        ("Symbol of tin?", "Sn", ()),
        ("Salt holds […].", "sodium", ()),
    ]
    assert [omission.reason for omission in read("q.xml", text.encode()).omissions] == [Reason.UNSUPPORTED]


option = st.sampled_from(
    ["Iron", "A cell", "12", "3", "1", "All of them", "B vitamins", "x - y", "No", "4.5 kg"]
)
questions = st.lists(
    st.tuples(st.lists(option, min_size=3, max_size=3, unique=True), st.integers(0, 2)),
    min_size=1,
    max_size=4,
)


@settings(max_examples=150)
@given(
    drawn=questions, head=st.sampled_from(HEADS), style=st.sampled_from([*MARKED[:5], *KEYS[:1], *KEYS[2:]])
)
def test_no_layout_teaches_a_wrong_option(drawn, head, style):
    bank = [(f"Which fits case {n}?", tuple(options), key) for n, (options, key) in enumerate(drawn)]
    text = (
        paper(head, "{A}. {text}\n", tail=style, bank=bank)
        if isinstance(style, str)
        else paper(head, *style, "\n", bank)
    )
    assert cards(text, "q.md") == [(stem, options[key], options) for stem, options, key in bank]
