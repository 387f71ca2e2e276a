"""Powers, formulae, formatted cells, struck-out text and symbols stay what they were."""

from datetime import datetime, time

import pytest
from docx import Document
from docx.oxml import parse_xml
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from pptx import Presentation

from bot.notes.formats import cell_formats
from bot.notes.read import read
from bot.notes.reading import Reason
from tests.notes.files import pdf, saved

OMML = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
# Text, and whether it is raised (1), lowered (-1) or struck out (None).
RUNS = [
    ("10", 0),
    ("-", 1),
    ("3", 1),
    (" kg ", 0),
    ("of salt ", None),
    ("H", 0),
    ("2", -1),
    ("O, x", 0),
    ("n+1", 1),
    (", 1", 0),
    ("st", 1),
]
WRITTEN = "10^-3 kg H_2O, x^(n+1), 1st"


def back(name, data):
    (entry,) = read(name, data if isinstance(data, bytes) else data.encode()).entries
    return entry.back


def test_html_and_markdown():
    tags = {0: "span", 1: "sup", -1: "sub", None: "del"}
    markup = "".join(f"<{tags[shift]}>{text}</{tags[shift]}>" for text, shift in RUNS)
    assert back("n.html", f"<h2>How much?</h2>{markup}") == back("n.md", f"## How much?\n{markup}") == WRITTEN
    assert back("n.md", "## How much?\n10^-3^ kg ~~of salt~~ H~2~O") == "10^-3 kg H_2O"
    sheet = "<style>.c1{vertical-align:super}.c2{text-decoration:line-through}</style>"
    assert (
        back("n.html", f"<html>{sheet}<h2>How much?</h2>2<span class=c1>8</span><span class=c2>0</span>")
        == "2^8"
    )


def test_word():
    document = Document()
    document.add_heading("How much?", 1)
    paragraph = document.add_paragraph()
    for text, shift in RUNS:
        font = paragraph.add_run(text).font
        font.strike = shift is None
        if shift:
            setattr(font, "superscript" if shift > 0 else "subscript", True)
    paragraph.add_run(" m").font.name = "Symbol"
    assert back("n.docx", saved(document)) == f"{WRITTEN} μ"


def slide():
    show = Presentation()
    made = show.slides.add_slide(show.slide_layouts[1])
    made.shapes.title.text = "How much?"
    return show, made.placeholders[1]


def test_slides():
    show, body = slide()
    for text, shift in RUNS:
        run = body.text_frame.paragraphs[0].add_run()
        run.text = text
        run.font._element.set(
            *(("strike", "sngStrike") if shift is None else ("baseline", str(shift * 30000)))
        )
    assert back("n.pptx", saved(show)) == WRITTEN


def test_a_pdf():
    page = [
        (72, 700, 11, "*How much?"),
        (72, 686, 11, "It is 2"),
        (98.5, 691, 7, "n+1"),
        (110.5, 686, 11, " in all"),
    ]
    assert back("n.pdf", pdf([page])) == "It is 2^(n+1) in all"


@pytest.mark.parametrize(
    ("height", "wanted"), [(689, "Lima"), (684, "Quito Lima")], ids=["struck", "underlined"]
)
def test_a_rule_through_the_text_of_a_pdf(height, wanted):
    padding = " " * 30
    data = pdf([[(72, 700, 11, "*Capital of Peru?"), (72, 686, 11, f"Quito Lima{padding}")]])
    ruled = data.replace(
        f"{padding}) Tj ET".encode(), f") Tj ET 72 {height} m 98 {height} l S".ljust(37).encode()
    )
    assert back("n.pdf", ruled) == wanted


def test_a_workbook():
    book = Workbook()
    shifts = {1: "superscript", -1: "subscript"}
    blocks = [
        TextBlock(InlineFont(vertAlign=shifts.get(shift), strike=shift is None), text) for text, shift in RUNS
    ]
    book.active.append(["How much?", CellRichText(blocks)])
    assert back("n.xlsx", saved(book)) == WRITTEN


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1 / 3, "# ?/?", "1/3"),
        (2.75, "# ??/??", "2 3/4"),
        (0.5, "?/8", "4/8"),
        (3.14159, "0.00", "3.14"),
        (2.5, "0", "3"),
        (0.1234, "0.0%", "12.3%"),
        (1234567, "#,##0", "1,234,567"),
        (1234567, '0.0,,"M"', "1.2M"),
        (6.022e23, "0.00E+00", "6.02E+23"),
        (0.00042, "0.0E+00", "4.2E-04"),
        (501, "00000", "00501"),
        (5551234, "000-0000", "555-1234"),
        (9.81, '0.0 "m/s²"', "9.8 m/s²"),
        (-5, "[$€-407] #,##0.00_);[Red]\\([$€-407] #,##0.00\\)", "(€ 5.00)"),
        (-40, 'General"°C"', "-40°C"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (datetime(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),  # noqa: DTZ001
        (datetime(1969, 7, 20), "mm-dd-yy", "1969-07-20"),  # noqa: DTZ001
        (time(15, 4), "h:mm AM/PM", "3:04 PM"),
    ],
)
def test_a_cell_is_as_its_sheet_shows_it(value, number_format, shown):
    assert cell_formats.shown(value, number_format) == shown


HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"
SUM = "<mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow>"


@pytest.mark.parametrize(
    ("markup", "written"),
    [
        (f"<mfrac>{SUM}<mrow><mn>2</mn><mi>c</mi></mrow></mfrac>", "(a+b)/(2c)"),
        (f"{HALF}<mi>m</mi><msup><mi>v</mi><mn>2</mn></msup>", "(1/2)mv^2"),
        (f"<mn>3</mn>{HALF}", "3 1/2"),
        (f"<mfrac>{HALF}<mn>3</mn></mfrac>", "(1/2)/3"),
        (f"<msup>{SUM}<mn>2</mn></msup><mi>x</mi>", "(a+b)^(2)x"),
        (f"<msup><mi>x</mi>{HALF}</msup>", "x^(1/2)"),
        (f"<msqrt>{SUM}</msqrt><mo>=</mo><mroot><mn>8</mn><mn>3</mn></mroot>", "√(a+b) = ∛8"),
        ("<msub><mi>H</mi><mn>2</mn></msub><mi>O</mi>", "H_2O"),
        ("<mover><mi>v</mi><mo>→</mo></mover>", "v⃗"),
        (
            f'<semantics>{HALF}<annotation encoding="application/x-tex">\\frac12</annotation></semantics>',
            r"\(\frac12\)",
        ),
    ],
)
def test_mathml(markup, written):
    assert back("n.html", f"<h2>What is it?</h2><math>{markup}</math>") == written
    assert back("n.md", f"## What is it?\nSo <math>{markup}</math>") == f"So {written}"


def test_office_equations():
    run = "<m:r><m:t>{}</m:t></m:r>".format
    square = f"<m:sSup><m:e>{run('𝑥')}</m:e><m:sup>{run(2)}</m:sup></m:sSup>"
    root = f"<m:rad><m:deg/><m:e>{run('a+b')}</m:e></m:rad>"
    equation = f"<m:oMath {OMML}><m:f><m:num>{square}</m:num><m:den>{root}</m:den></m:f></m:oMath>"
    document = Document()
    document.add_heading("How much?", 1)
    document.add_paragraph()._p.append(parse_xml(equation))
    show, body = slide()
    body.text_frame.paragraphs[0]._p.append(parse_xml(equation))
    both = parse_xml('<AlternateContent xmlns="urn:mc"><Choice/><Fallback/></AlternateContent>')
    body.element.addprevious(both)
    both[0].append(body.element)
    assert back("n.docx", saved(document)) == back("n.pptx", saved(show)) == "x^2/√(a+b)"


@pytest.mark.parametrize(("left", "over", "under"), [("v =", "d", "t"), ("speed =", "distance", "time")])
def test_a_formula_that_cannot_be_followed_is_reported_and_makes_no_card(left, over, under):
    stacked = [
        (72, 700, 11, "*What is speed?"),
        (150, 688, 11, over),
        (150, 672, 11, under),
        (110, 680, 11, left),
    ]
    plain = [(72, 620, 11, "*What is force?"), (72, 606, 11, "F = m a")]
    page = (
        "<h2>What is 8 into 96?</h2><math><mlongdiv><mn>8</mn></mlongdiv></math><h2>What "
        "is force?</h2>F = m a"
    )
    for reading in (read("n.pdf", pdf([stacked + plain])), read("n.html", page.encode())):
        assert [(entry.front, entry.back) for entry in reading.entries] == [("What is force?", "F = m a")]
        assert {omission.reason for omission in reading.omissions} == {Reason.FORMULA, Reason.INCOMPLETE}


@pytest.mark.parametrize(
    "front", ["Which animal? 🦊", "What does this mean? ⚠️", "Which key has one sharp, F♯", "What is 90°"]
)
def test_a_symbol_stays_on_its_question(front):
    for text in (f"Q: {front}\nA: That one\n", f"## {front}\nThat one\n"):
        assert read("n.md", text.encode()).entries[0].front == front


def test_the_number_of_a_theorem_is_never_a_gap():
    text = "# Primes\n\n" + "These results are used all through the course. " * 8
    text += (
        "\n\n**Theorem 2.1** There are infinitely many primes.\n\n**(2.2)** "
        "Every whole number above one has a prime factor.\n"
    )
    assert not [
        entry for entry in read("n.md", text.encode()).entries if entry.askable and len(entry.back) < 15
    ]
