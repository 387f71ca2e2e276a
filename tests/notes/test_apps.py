"""What note apps and other sources write."""

import json

import pytest

from bot.notes.read import read
from bot.notes.reading import Reason
from tests.notes.files import picture, zipped

LEAF, ROOT = ("What does a leaf catch?", "Light"), ("Root", "The part below ground")


def cards(data, name="notes.md"):
    entries = read(name, data if isinstance(data, bytes) else data.encode()).entries
    return [(entry.front, entry.back) for entry in entries if entry.askable]


LAYOUTS = {
    "logseq": (
        "n.md",
        "- {q} #card\n  id:: 64267a67-8dfa-44a6-a52c-4f86ebc81214\n  card-repeats:: 1\n\t- {a}\n",
    ),
    "logseq headings": ("n.md", "- ### {q} [[card]] #week1\n  :LOGBOOK:\n  :END:\n\t- {a}\n"),
    "tagged lines": ("n.md", "{q} #card\n{a}\n\n"),
    "remnote": ("n.md", "- {q} >> {a}\n"),
    "remnote export": ("n.md", "- {q}→{a}\n"),
    "remnote backwards": ("n.txt", "- {a} << {q}\n"),
    "remnote children": ("n.md", "- {q} >>>\n    - {a}\n"),
    "remnote concepts": ("n.md", "- {q}::{a}\n"),
    "mochi": ("n.md", "{q}\n---\n{a}\n\n"),
    "mochi as text": ("n.txt", "{q}\n---\n{a}\n\n"),
    "mochi spaced": ("n.md", "{q}\n\n---\n\n{a}\n\n"),
    "mochi divided": ("n.md", "{q}\n---\n{a}\n\n***\n\n"),
    "mochi spaced and divided": ("n.md", "{q}\n\n---\n\n{a}\n\n***\n\n"),
    "notion": ("n.md", "- {q}\n    \n    {a}\n    \n"),
    "notion page": (
        "n.html",
        '<ul class="toggle"><li><details><summary>{q}</summary><p>{a}</p></details></li></ul>',
    ),
    "details": ("n.md", "<details>\n<summary>\n<b>{q}</b>\n</summary>\n{a}\n</details>\n"),
    "hidden answers": ("n.md", "## {q}\n<details><summary>Click to reveal</summary>{a}</details>\n\n"),
    "callouts": ("n.md", "> [!question]- {q}\n> {a}\n\n"),
    "obsidian": ("n.md", "{q}::{a} %%ask again%% ^a1b2c3\n<!--SR:!2026-01-01,3,250-->\n\n"),
    "org-drill": (
        "n.org",
        "* Item :drill:\nSCHEDULED: <2026-01-05 Mon>\n:PROPERTIES:\n:ID: 7\n:END:\n{q}\n** Answer\n{a}\n",
    ),
    "org headings": ("n.txt", "* {q} :drill:\n{a}\n"),
    "org-fc": ("n.org", "* {q} :fc:\n:REVIEW_DATA:\n| front | 2.5 |\n:END:\n** Back\n{a}\n"),
    "anki-editor": (
        "n.org",
        "* Note\n:PROPERTIES:\n:ANKI_NOTE_TYPE: Basic\n:END:\n** Front\n{q}\n** Back\n{a}\n",
    ),
    "latex flashcards": (
        "n.tex",
        "\\begin{{flashcard}}[Botany]{{{q}}}\n\\vspace*{{1cm}} {a} % check\n\\end{{flashcard}}\n",
    ),
    "latex sections": ("n.tex", "\\subsection*{{{q}}}\\label{{x}}\n{a}\n"),
}


@pytest.mark.parametrize(("name", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(name, layout):
    assert cards("".join(layout.format(q=q, a=a) for q, a in (LEAF, ROOT)), name) == [LEAF, ROOT]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.md", "#flashcards\n\nA ==leaf== catches ==light==.\n"),
        ("n.md", "---\ntags: [flashcards]\n---\nA ==leaf== catches ==light==.\n"),
        ("n.md", "- A {{cloze leaf}} catches {{cloze light}}. #card\n"),
        ("n.txt", "A {{leaf}} catches {{light}}.\n"),
        ("n.md", "A {{1::leaf}} catches {{2::light}}.\n"),
        (
            "n.org",
            "* Fact :drill:\n:PROPERTIES:\n:DRILL_CARD_TYPE: "
            "hide1cloze\n:END:\nA [leaf] catches [light||it].\n",
        ),
        ("n.org", "* Fact :fc:\nA {{leaf}@0} catches {{light}{it}@1}.\n"),
    ],
)
def test_gaps(name, text):
    assert cards(text, name) == [("A […] catches light.", "leaf"), ("A leaf catches […].", "light")]


def test_remnote_asks_both_ways_and_names_the_concept_of_a_descriptor():
    text = "- Blatt <> leaf\n- Fern\n    - habitat ;; shade\n- Which is green? >>A)\n    - Moss\n    - Bark\n"
    assert cards(text) == [
        ("Blatt", "leaf"),
        ("leaf", "Blatt"),
        ("habitat (Fern)", "shade"),
        ("Which is green?", "Moss"),
    ]


def test_properties_are_reported_and_words_like_them_are_cards():
    text = "type:: lecture\nroom:: B12\ntags:: plants\n\nBlatt:: leaf\nWurzel:: root\nstatus:: Zustand\n"
    assert cards(text) == [("Blatt", "leaf"), ("Wurzel", "root"), ("status", "Zustand")]
    assert [omission.reason for omission in read("n.md", text.encode()).omissions] == [Reason.PROPERTIES] * 3


def test_a_toggle_of_toggles_is_a_section():
    inner = "".join(f"<details><summary>{q}</summary>{a}</details>" for q, a in (LEAF, ROOT))
    assert cards(f"<html><details><summary>Plants</summary>{inner}</details>", "n.html") == [LEAF, ROOT]


def test_all_above_a_hidden_answer_is_the_question():
    text = (
        "## What is printed?\n\n```python\nprint(2)\n```\n\n<details>\n"
        "<summary>Answer</summary>\n\nTwo\n</details>\n"
    )
    assert cards(text) == [("What is printed?\n\nprint(2)", "Two")]


@pytest.mark.parametrize("name", ["n.md", "n.txt"])
@pytest.mark.parametrize("between", ["::", ": ", " - ", " = "])
def test_a_separator_in_code_or_maths_separates_nothing(name, between):
    pairs = [(f"`a{between}b`", "some code"), (f"$x{between}y$", "some maths"), ("plain", "just words")]
    found = cards("".join(f"{front}{between}{back}\n" for front, back in pairs), name)
    assert [(front.strip("`"), back) for front, back in found] == [
        (front.strip("`"), back) for front, back in pairs
    ]


def test_markup_does_not_reach_a_card_unless_it_is_the_subject():
    text = (
        "Q: What is **sap**{: .term}?[^1]\nA:\n\n<aside>\nA <span class=x>fluid</span>\n</aside>\n\n"
        "Q: What does <hr> draw?\nA: A rule, as a <br> is a break\n\nQ: Which tag is a block?\nA: <div>\n"
    )
    assert cards(text) == [
        ("What is sap?", "A fluid"),
        ("What does <hr> draw?", "A rule, as a <br> is a break"),
        ("Which tag is a block?", "<div>"),
    ]


@pytest.mark.parametrize("back", ["<table>", "<script> holds it", "<h1> to <h6>", "</li>"])
def test_a_tag_may_open_an_answer(back):
    assert cards(
        f"## Which tag?\nA: {back}\n\n## Which other?\n{back.replace('/', '')}\n\n## {LEAF[0]}\n{LEAF[1]}"
    )[::2] == [("Which tag?", back), LEAF]


def test_prose_about_code_or_maths_is_not_cut():
    text = (
        "Call std::sort first, as $f: A \\to B$ needs order.\n\nUse Vec::new when $a : b$ is unknown.\n\n"
        "It is rated [stars:: 5] where $x : y$ holds.\n\nneu::new\nDerivative of sine::cos(x)\n#flashcards\n"
    )
    assert cards(text) == [("neu", "new"), ("Derivative of sine", "cos(x)")]


def test_the_properties_under_a_notion_title_are_no_cards():
    assert cards("# Plants\n\nCreated: March 3, 2026\nTags: Botany notes\n\n## {}\n{}".format(*LEAF)) == [
        LEAF
    ]


def test_a_notebook():
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": ["## How is a list sorted?\n", "In place:"]},
        {
            "cell_type": "code",
            "metadata": {},
            "execution_count": 1,
            "source": "x.sort()  # why?",
            "outputs": [],
        },
    ]
    text = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    assert cards(text.replace("In place:", "In place."), "n.ipynb") == [
        ("How is a list sorted?", "In place.")
    ]
    assert cards(text, "n.json") == [("How is a list sorted?", "In place:\n\nx.sort()  # why?")]


def test_latex():
    source = r"""\documentclass{exam}
\newcommand{\R}{\mathbb{R}}\newcommand{\norm}[1]{\|#1\|}
\title{Analysis}
\begin{document}\maketitle
\section{Terms}
\begin{description}
\item[Unit vector] any $v \in \R^n$ with $\norm{v} = 1$
\item[Na\"ive bound] within 5\% of it
\end{description}
\section{Quiz}
\begin{questions}
\question[2] Which is prime?
\begin{choices}\choice 4 \CorrectChoice 5 \choice 6\end{choices}
\question What is the area of a circle?
\begin{solution}\begin{equation}A = \pi r^2 \label{a}\end{equation}\end{solution}
\end{questions}
\end{document}"""
    assert cards(source, "n.txt") == [
        ("Unit vector", r"any $v \in \mathbb{R}^n$ with $\|v\| = 1$"),
        ("Naïve bound", "within 5% of it"),
        ("Which is prime?", "5"),
        ("What is the area of a circle?", r"\[A = \pi r^2\]"),
    ]


def test_an_epub_is_read_in_the_order_of_its_spine():
    book = zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="text/book.opf"/></container>',
            "text/book.opf": (
                '<package><item id="a" href="a.xhtml"/><item id="b" href="b%201.xhtml"/><itemref '
                'idref="b"/><itemref idref="a"/></package>'
            ),
            "text/a.xhtml": "<html><head><title/></head><body><h2>{}</h2><p>{}</p></body></html>".format(
                *ROOT
            ),
            "text/b 1.xhtml": '<html><body><h2>{}</h2><p>{}</p><img src="../leaf.png"/></body></html>'.format(
                *LEAF
            ),
            "leaf.png": picture(),
        }
    )
    assert cards(book, "n.epub") == [LEAF, ROOT]
    assert len(read("n.epub", book).entries[0].back_media) == 1


def opendocument(body):
    styles = (
        '<style name="up"><text-properties text-position="super 58%"/></style>'
        '<style name="out"><text-properties text-line-through-style="solid"/></style>'
    )
    return zipped(
        {"mimetype": "x", "content.xml": f'<document xmlns="urn:o">{styles}<body>{body}</body></document>'}
    )


def test_opendocument():
    answer = '<p>2<span style-name="up">3</span><s/><span style-name="out">feet</span>metres</p>'
    cell = '<table-cell value="8">{}</table-cell>'.format
    bodies = [
        f'<text><h outline-level="1">How deep?</h>{answer}</text>',
        f'<presentation><page><frame class="title"><p>How '
        f"deep?</p></frame><frame>{answer}</frame></page></presentation>",
        f"<spreadsheet><table><table-row>{cell('<p>How deep?</p>')}{cell(answer)}<table-cell "
        f'number-columns-repeated="16000"/></table-row></table></spreadsheet>',
    ]
    assert [cards(opendocument(body), "n.odt") for body in bodies] == [[("How deep?", "2^3 metres")]] * 3


def test_rtf():
    source = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}\pard\b How big is a caf\'e9?\b0\par "
        r"10{\super 2} {\strike feet }m\super 2\nosupersub  or \u8776?100\par}"
    )
    assert cards(source, "n.rtf") == [("How big is a café?", "10^2 m^2 or ≈100")]


def test_mochi():
    listed = [
        {"~:id": "~:a", "~:content": "{}\n---\n{}\n![](@media/leaf.png)".format(*LEAF)},
        {"~:template-id": "~:t", "~:fields": {"~:name": {"~:value": ROOT[0]}, "~:b": {"~:value": ROOT[1]}}},
        {"~:content": "Old\n---\nGone", "~:trashed?": {"~#dt": 1}},
    ]
    fields = {"~:name": {"~:name": "Word"}, "~:b": {"~:name": "Meaning"}}
    template = {"~:id": "~:t", "~:content": "## << Word >>\n---\n<< Meaning >>", "~:fields": fields}
    data = {
        "~:decks": [{"~:name": "Plants", "~:cards": {"~#list": listed}}],
        "~:templates": {"~#list": [template]},
    }
    reading = read("n.mochi", zipped({"data.json": json.dumps(data), "attachments/leaf.png": picture()}))
    assert [(e.section, e.front, e.back, len(e.back_media)) for e in reading.entries] == [
        ("Plants", *LEAF, 1),
        ("Plants", *ROOT, 0),
    ]


def test_an_outline_saved_by_word_as_a_web_page():
    item = (
        "<p style='mso-list:l0 level{} lfo1'><![if !supportLists]><span "
        "style='mso-list:Ignore'>·</span><![endif]>{}</p>"
    )
    page = (
        "<html><p class=MsoToc1>Roots 2</p><p style='mso-outline-level:1'><b>Plants</b></p>"
        "<p style='mso-outline-level:2'><b>Roots</b></p>"
        + item.format(1, "They drink.")
        + item.format(2, "Hairs help.")
    )
    (entry,) = read("n.htm", page.encode()).entries
    assert (entry.path, entry.back) == (("Plants", "Roots"), "- They drink.\n  - Hairs help.")
