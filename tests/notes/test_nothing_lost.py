"""All that a file holds ends up in a card, a section or the report; what is no notes is refused by name."""

import re
import tracemalloc
import zlib
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.notes import limits
from bot.notes.read import read
from bot.notes.reading import Reason, UnreadableError
from tests.notes.files import pdf


def cards(text, name="notes.txt"):
    return [(entry.front, entry.back) for entry in read(name, text.encode()).entries if entry.askable]


# Each @ becomes a word that occurs nowhere else.
BLOCKS = [
    "What is @ @?\n@ @ @.",
    "What is @?",
    "Q: @ @?\nA: @ @",
    "Q1. @ @?\nQ2. @ @?\nAnswer 1: @\nAnswer 2: @\nAnswer 3: @",
    "@: the @ of a @",
    "@ - @ @\n@ - @ @",
    "# @ @",
    "## @",
    "### Why @ @?",
    "## References\n@ 2020",
    "**@ @**",
    "@",
    "7",
    "The @ is a @ that @ in the @. It has **@** and ==@== too.",
    "- @ @\n  - @\n- @",
    "1. @ @\n2. @",
    "1. Which @?\na) @\nb) @\nAnswer: b\nExplanation: @ @",
    "2. Which @?\na) @\nb) @",
    "Which @?\n- [x] @\n- [ ] @",
    "Which @?\n- [x] @\n- [ ] @\nAnswer: @",
    "Answers\n1. a - @\n2. b\n9. @",
    "@::@",
    "@\n?\n@",
    "@ {{c1::@::@}} @",
    "- @ #card\n  - @",
    "- @ >> @",
    "type:: @\ntags:: @",
    "@\n---\n@",
    "---",
    "| @ | @ | @ |\n|---|---|---|\n| @ | @ | @ |",
    "| Term | Definition | Example |\n|---|---|---|\n| @ | @ | @ |",
    "```\n@ = @\n```",
    "<details><summary>@</summary>\n\n@ @\n\n</details>",
    "<details><summary>Answer</summary>\n\n@\n\n</details>",
    "> [!note] @\n> @",
    "Why @?\nTODO",
]
ROWS = [
    "@,@",
    "@,@,@",
    "@ @?,@,@,@,B",
    "@",
    "@,",
    ",@",
    "term,definition,notes",
    "question,a,b,answer,topic",
    "@ {{c1::@}},@",
]


def assert_nothing_is_lost(name, shape):
    numbers = count()
    text = re.sub(
        "@", lambda _: "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{next(numbers):03}"), shape
    )
    try:
        reading = read(name, text.encode())
    except UnreadableError as refusal:
        assert refusal.__cause__ is None
        return
    kept = " ".join(
        [
            *(f"{e.front} {e.back} {e.section} {e.hint} {e.path} {e.options}" for e in reading.entries),
            *(o.what for o in reading.omissions),
        ]
    )
    assert not {word for word in re.findall(r"zq[a-z]{3}", text) if word not in kept}, text


@settings(max_examples=1000)
@given(
    blocks=st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=7),
    between=st.sampled_from(["\n\n", "\n"]),
    name=st.sampled_from(["n.md", "n.txt"]),
)
def test_every_word_of_a_document_is_in_a_card_a_section_or_the_report(blocks, between, name):
    assert_nothing_is_lost(name, between.join(blocks))


@settings(max_examples=300)
@given(rows=st.lists(st.sampled_from(ROWS), min_size=1, max_size=7))
def test_every_word_of_a_table_is_too(rows):
    assert_nothing_is_lost("n.csv", "\n".join(rows))


OSMOSIS, RIBOSOME = (
    ("Osmosis", "the movement of water through a membrane"),
    ("What does a ribosome do?", "It builds proteins."),
)


@pytest.mark.parametrize("layout", ["{}\n{}", "Q: {}\nA: {}"])
def test_definitions_above_between_and_below_questions_are_cards(layout):
    term, gene = ": ".join(OSMOSIS), ("What is a gene?", "A unit of heredity.")
    assert cards(f"{term}\n\n{layout.format(*RIBOSOME)}") == [OSMOSIS, RIBOSOME]
    assert cards(f"{layout.format(*gene)}\n\n{term}\n\n{layout.format(*RIBOSOME)}") == [
        gene,
        OSMOSIS,
        RIBOSOME,
    ]
    assert cards(f"{layout.format(*RIBOSOME)}\n\n{term}") == [RIBOSOME, OSMOSIS]


def test_prose_above_questions_is_searchable():
    reading = read("n.txt", "Cells were first seen in cork.\n\n{}\n{}".format(*RIBOSOME).encode())
    assert [entry.back for entry in reading.entries] == ["Cells were first seen in cork.", RIBOSOME[1]]


def test_a_question_is_never_the_answer_to_the_one_before():
    text = "Why sleep?\n\nWhat is a dream? Give an example.\n\n{}\n\n{}".format(*RIBOSOME)
    assert cards(text) == [RIBOSOME]


@pytest.mark.parametrize("opening", ["<div>", "<div style='margin:0'><font size=2>", "<section><span>"])
def test_tags_that_are_never_closed(opening):
    page = "".join(f"{opening}<h2>What is item {n}?</h2><p>Number {n}</p>" for n in range(3000))
    assert cards(page, "n.html") == [(f"What is item {n}?", f"Number {n}") for n in range(3000)]


def test_deep_lists():
    def text(depth):
        return "".join(f"{'  ' * n}- level {n}\n" for n in range(depth)) + "\n## {}\n{}\n".format(*RIBOSOME)

    assert RIBOSOME in cards(text(limits.MAX_DEPTH), "n.md")
    with pytest.raises(UnreadableError, match=f"more than {limits.MAX_DEPTH} deep"):
        cards(text(limits.MAX_DEPTH + 1), "n.md")


def test_a_long_list_takes_memory_in_proportion():
    data = b"- one\n  - two\n" * 5000
    read("n.md", data[:140])
    tracemalloc.start()
    read("n.md", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * len(data)


def test_a_stray_byte_in_utf8_is_named():
    with pytest.raises(UnreadableError, match="UTF-8, but line 3"):
        read("n.txt", "Q: Un café?\nA: Oui\n".encode() + b"Q: It\x92s hot?\nA: Yes\n")


def test_terminal_colours_are_no_damage():
    assert cards("\x1b[1;32mQ: Why?\x1b[0m\nA: So\n") == [("Why?", "So")]


PAGES = [[(72, 700, 11, f"*What is item {n}?"), (72, 686, 11, f"It is number {n}.")] for n in range(3)]


def second_page(change):
    data = pdf(PAGES)
    stream = re.findall(rb"<< /Length \d+ >>\nstream\n(.*?)endstream", data, re.S)[1]
    head = b"<< /Length %d >>\nstream\n" % len(stream)
    return data.replace(head + stream, change(head, stream))


def deflated(head, stream):
    packed = zlib.compress(stream)
    opening = b"<< /Filter /FlateDecode /Length %d >>\nstream\n" % len(packed)
    return (opening + packed[:20] + bytes(9) + packed[29:]).ljust(len(head + stream), b"\n")


@pytest.mark.parametrize(
    "data",
    [
        second_page(lambda head, stream: head + bytes(len(stream))),
        second_page(lambda head, stream: head + (b"garbled " * 99)[: len(stream)]),
        second_page(lambda head, stream: head + stream[:50] + bytes(len(stream) - 50)),
        second_page(deflated),
        pdf(PAGES).replace(b"/Contents 7 0 R", b"/Contents 0 0 R"),
        pdf(PAGES).replace(b"6 0 R 8 0 R", b"6 0 R 0 0 R"),
    ],
    ids=["zeroed", "garbled", "half zeroed", "broken compression", "no contents", "no page"],
)
def test_a_damaged_page_is_reported_as_damage(data):
    reading = read("n.pdf", data)
    assert [entry.front for entry in reading.entries] == ["What is item 0?", "What is item 2?"]
    assert reading.is_damaged


def test_a_blank_page_is_no_damage():
    reading = read("n.pdf", pdf([*PAGES, []]))
    assert [omission.reason for omission in reading.omissions] == [Reason.NO_TEXT] and not reading.scans


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (
            "n.txt",
            b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><text>a: b</text></svg>',
            "SVG",
        ),
        ("n.pdf", b"<!doctype html><h1>Library</h1><p>Please wait: your file is coming.</p>", "web page"),
        ("n.html", b"<html><title>404 Not Found</title><h1>Not Found</h1><p>No such page.</p>", "error"),
        ("n.pdf", b'<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>', "XML"),
        ("n.apkg", b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n", "Git LFS"),
        ("n.py", b"def f(x):\n    return x\n", "source code"),
        ("n.txt", b"ID3\x03" + bytes(99), "recording"),
        ("n.docx", b"PK\x03\x04" + bytes(99), r"damaged or incomplete\. "),
    ],
)
def test_what_is_no_notes_is_refused_by_name(name, data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(name, data)
