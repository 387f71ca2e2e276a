"""Cards written out in any layout or format are read back, and no input crashes a recogniser."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.library import matching
from bot.notes.export import FORMATS, export
from bot.notes.read import read
from bot.notes.reading import Entry, ExportedDeck, UnreadableError
from bot.store.cards import Card
from bot.store.decks import Deck
from bot.store.imports import StoredCard

word = st.sampled_from(
    [
        "cell",
        "water",
        "gene",
        "enzyme",
        "energy",
        "naïve",
        "light",
        "membrane",
        "protein",
        "splits",
        "carries",
        "größer",
        "клетка",
    ]
)
phrase = st.lists(word, min_size=2, max_size=9).map(" ".join)
deck = st.lists(
    st.tuples(phrase.map("What is {}?".format), phrase.map(lambda words: words.capitalize() + ".")),
    min_size=2,
    max_size=12,
    unique_by=lambda pair: pair[0],
)
LAYOUTS = [
    "{q}\n\n{a}\n\n",
    "{q}\n{a}\n",
    "{q} {a}\n",
    "{n}\nQ\n{q}\nA\n{a}\n",
    "{n}\n{q}\n{a}\n",
    "Q{n}. {q}\n\n{a}\n\n",
    "Question {n}\n\n{q}\n\nAnswer {n}\n\n{a}\n\n",
    "{n}. {q}\n{a}\n",
    "## {q}\n{a}\n",
    "**{q}**\n\n{a}\n\n",
    "<h2>{q}</h2><p>{a}</p>",
    "{q}::{a}\n",
    "{q}\n?\n{a}\n\n",
    "{q}\t{a}\n",
    "{q}---{a}\n",
    '"{q}","{a}"\n',
]


@settings(max_examples=15)
@pytest.mark.parametrize("layout", LAYOUTS)
@given(pairs=deck)
def test_each_layout_reads_back(layout, pairs):
    text = "".join(layout.format(n=n, q=q, a=a) for n, (q, a) in enumerate(pairs, 1))
    assert [(entry.front, entry.back) for entry in read("notes.txt", text.encode()).entries] == pairs


SCRAPS = [
    *"\n\n\n\t ,;|\"?*`$#-<>{}[]\\=&'@\r",
    *[
        "\n\n",
        "Q",
        "A: ",
        "Q1. ",
        "Answer 2",
        "1",
        "2",
        "1. ",
        "- ",
        "## ",
        "**",
        "::",
        "---",
        "```",
        "==",
        "What is it?",
        "term",
        " is a ",
    ],
    *[
        "{{c1::",
        "}}",
        "<b>",
        "<br>",
        "<table>",
        "<tr><td>",
        "<li>",
        "<!--",
        "-->",
        "![](x)",
        "|---|---|",
        "&#32;",
        "é",
        "猫",
        "\u2028",
    ],
]
scraps = st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join)


@settings(max_examples=400)
@given(
    text=scraps | st.text(),
    name=st.sampled_from(["a.txt", "a.md", "a.csv", "a.html"]),
    start=st.sampled_from(["", "#html:true\n", "<html>"]),
)
def test_no_text_crashes_a_recogniser(text, name, start):
    try:
        entries = read(name, (start + text).encode()).entries
    except UnreadableError as refusal:
        assert "damaged or incomplete" not in str(refusal), repr(refusal.__cause__)
    else:
        assert all(entry.front.strip() and entry.back.strip() for entry in entries)


side = (scraps | st.text(st.characters(codec="utf-8", exclude_characters="\0"))).filter(str.strip)
label = st.just("") | side


@pytest.mark.parametrize("format", FORMATS)
@given(fields=st.lists(st.tuples(side, side, label, label, label, st.booleans()), min_size=1, max_size=4))
def test_every_export_imports_back_to_the_same_cards(format, fields):
    cards = [Card(f"{n:016x}", "deck", "Deck", *values) for n, values in enumerate(fields)]
    entries = read("export", export(cards, format)).entries
    deck = ExportedDeck("Deck", "Deck", "Deck")
    assert entries == tuple(
        Entry(*values, card.id, deck=deck) for values, card in zip(fields, cards, strict=True)
    )


@given(text=st.tuples(st.sampled_from(["=", "+", "-", "@", "\t", "\r", " =", "'="]), side).map("".join))
def test_no_exported_cell_is_a_formula(text):
    data = export(
        [Card("id", "deck", text, text, text, text, text, text)],
        "csv",
        {"deck": Deck("deck", text, text, course=text)},
    )
    cells = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))[1]
    assert not any(cell.lstrip(" ").startswith(tuple("=+-@\t\r")) for cell in cells)


@given(pairs=deck, data=st.data())
def test_reordering_keeps_every_identity(pairs, data):
    old = [StoredCard(str(n), n, *pair, "", "", "", True, "", None) for n, pair in enumerate(pairs)]
    order = data.draw(st.permutations(range(len(pairs))))
    assert matching.match(old, [Entry(*pairs[n]) for n in order]) == dict(enumerate(order))
