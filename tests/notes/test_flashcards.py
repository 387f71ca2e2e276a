"""Tables, Anki's files and JSON Lines."""

import csv
import io
import json
import unicodedata
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from bot.notes.read import read
from bot.notes.reading import Reason, UnreadableError
from tests.notes.files import anki_package, saved

PAIRS = [
    ("der Bär", "the bear, a large animal"),
    ("Que veut dire « élève » ?", "It’s a pupil"),
    ("die Straße", 'the "street"\n# or road'),
]


def cards(data, name="cards.csv"):
    return [(e.front, e.back) for e in read(name, data if isinstance(data, bytes) else data.encode()).entries]


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def workbook(*sheets):
    book = Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Unit {number + 1}")
        for row in rows:
            sheet.append(row)
    return book


TABLES = {
    "bare": PAIRS,
    "header": [("FRONT", "Back "), *PAIRS],
    "languages": [("German", "English"), *PAIRS],
    "title and empty rows": [("My words",), (), ("Term", "Definition"), PAIRS[0], (), ("", ""), *PAIRS[1:]],
    "sides last and swapped": [
        ("No.", "Tags", "Answer", "Question"),
        *((n, "de", b, f) for n, (f, b) in enumerate(PAIRS)),
    ],
    "counter and category first": [(n, "Week 1", f, b) for n, (f, b) in enumerate(PAIRS, 1)],
    "empty first column": [("", f, b) for f, b in PAIRS],
    "repeated header": [("Q", "A"), PAIRS[0], ("Q", "A"), *PAIRS[1:]],
}


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_tables(rows):
    for delimiter in ",;\t|":
        assert cards(table(rows, delimiter)) == PAIRS, delimiter
    assert cards(saved(workbook(rows)), "cards.xlsx") == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_as_really_saved(encoding, line_end):
    assert cards(table(PAIRS).replace("\n", line_end).encode(encoding)) == PAIRS


@pytest.mark.parametrize(
    ("word", "encoding"), [("собака", "cp1251"), ("私は学校に行きます", "cp932"), ("荷乖掸铰" * 9, "utf-8")]
)
def test_other_scripts(word, encoding):
    assert cards(f"front,back\n{word},one\n{word * 2},two\n".encode(encoding))[0] == (word, "one")


@pytest.mark.parametrize("name", ["cards.txt", "CARDS.CSV", "cards.xlsx", "cards.md", "cards.pdf", "cards"])
def test_the_extension_may_be_wrong(name):
    assert cards(table(PAIRS), name) == cards(saved(workbook(PAIRS)), name) == PAIRS


def test_text_copied_from_a_chat_or_a_mac():
    copied = unicodedata.normalize("NFD", table(PAIRS)).replace(" ", "\xa0")
    assert cards(f"```csv\n{copied}```\n") == PAIRS


def test_an_unquoted_comma_stays_in_the_back():
    assert cards("term,definition\nbear,large, furry animal\ncat,small") == [
        ("bear", "large, furry animal"),
        ("cat", "small"),
    ]


def test_tags_are_text_unless_they_lay_out_the_cell():
    rows = [
        ("List two", "one<br>two"),
        ("What does <br> do?", "<br>"),
        ("Type of 1?", "<class 'int'>"),
        ("Bold?", "<b>yes</b>"),
    ]
    assert cards(table(rows)) == [("List two", "one\ntwo"), rows[1], rows[2], ("Bold?", "yes")]


def test_a_table_of_facts_keeps_its_headers():
    book = workbook(
        [
            ("Element", "Symbol", "Found", "Share"),
            ("Neon", "Ne", date(1998, 6, 1), 0.5),
            ("Tin", "Sn", None, 7.0),
        ]
    )
    for cell in book["Unit 1"][1]:
        cell.font = Font(bold=True)
    book["Unit 1"]["D2"].number_format = "0%"
    assert cards(saved(book)) == [
        ("Neon", "Symbol: Ne\nFound: 1998-06-01\nShare: 50%"),
        ("Tin", "Symbol: Sn\nShare: 7"),
    ]


def test_sheets_are_places_and_half_rows_are_reported():
    reading = read(
        "b.xlsx",
        saved(workbook([("Question", "Answer", "Topic"), ("a", "b", "Letters"), ("c", None)], PAIRS)),
    )
    assert [(e.place, e.section) for e in reading.entries[:2]] == [("Unit 1", "Letters"), ("Unit 2", "")]
    assert [(o.what, o.reason) for o in reading.omissions] == [("c", Reason.NO_ANSWER)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("apple\npear\nplum\n", "two columns"), ('front,back\na,b\nc,"never closed\ne,f\n', "row 3")],
)
def test_a_broken_table_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        cards(text)


@pytest.mark.parametrize("member", ["collection.anki2", "collection.anki21", "collection.anki21b"])
def test_anki_packages(member):
    notes = [
        (1, ["<b>Cell</b>&nbsp;wall", "<ul><li>rigid</li><li>x &lt; y</li></ul><img src=a.png>"], 1),
        (1, ["Heart", '<img src="heart.png">'], 1),
        (2, [r"{{c1::Paris::city}} has {{c2::d = {}}} and {{c3::\frac{a}{b}}}", ""], 3),
        (3, ["7", "dog", "Hund [sound:hund.mp3]", "barks"], 2),
    ]
    reading = read(
        "deck.apkg", anki_package(notes, [(0, 1_600_000_000_000, 3, 1), (0, 1_600_000_001_000, 0, 4)], member)
    )
    assert [(e.front, e.back, e.hint) for e in reading.entries] == [
        ("Cell wall", "- rigid\n- x < y", ""),
        (r"[…] has d = {} and \frac{a}{b}", "Paris", "city"),
        (r"Paris has […] and \frac{a}{b}", "d = {}", ""),
        ("Paris has d = {} and […]", r"\frac{a}{b}", ""),
        ("Hund", "dog", "barks"),
        ("dog", "Hund", ""),
    ]
    assert [(review.at.year, review.rating) for review in reading.entries[0].history] == [(2020, 3)]
    assert [(o.what, o.reason) for o in reading.omissions] == [
        ("Heart", Reason.PICTURE),
        *((name, Reason.MEDIA_ABSENT) for name in ("a.png", "heart.png", "hund.mp3")),
    ]


def test_an_answer_that_a_script_reveals():
    assert cards(anki_package([(4, ["owl", "Eule"], 1)]), "deck.apkg") == [("owl", "Eule")]


def test_the_first_scheduler_had_no_hard_while_learning():
    reviews = [
        (0, 1_600_000_000_000 + n, ease, kind) for n, (ease, kind) in enumerate([(2, 0), (2, 1), (3, 2)])
    ]
    (entry,) = read("deck.apkg", anki_package([(1, ["a", "b"], 1)], reviews, scheduler=1)).entries
    assert [review.rating for review in entry.history] == [3, 2, 4]


def test_anki_text_export():
    text = (
        "#separator:Semicolon\n#html:true\n#guid column:1\n#notetype column:2\n"
        "#deck column:3\n#tags column:6\n"
        'g1;Basic;Bio::Cells;"A &amp; B";"one<br>two";tag\n'
        "g2;Basic (and reversed card);German;Hund;dog;\n"
        "g3;Cloze;Bio;The {{c1::outer {{c2::wall}}}} is rigid;;\n"
    )
    assert [(e.section, e.front, e.back) for e in read("a.txt", text.encode()).entries] == [
        ("Cells", "A & B", "one\ntwo"),
        ("German", "Hund", "dog"),
        ("German", "dog", "Hund"),
        ("Bio", "The […] is rigid", "outer wall"),
        ("Bio", "The outer […] is rigid", "wall"),
    ]


def test_json_lines_keep_their_text_and_their_twins():
    pairs = [(" Q: bank ", "<b>a river's edge</b>\r\n"), (" Q: bank ", "TODO"), ("{{c1::x}}", "a\u2028b")]
    assert (
        cards("".join(json.dumps({"front": f, "back": b}, ensure_ascii=False) + "\n" for f, b in pairs))
        == pairs
    )


def test_json_in_an_array_with_other_names():
    assert cards(json.dumps({"cards": [{"Answer": 4, "Question": "2 + 2"}]}, indent=2), "c.json") == [
        ("2 + 2", "4")
    ]


def test_bad_json_names_its_line():
    with pytest.raises(UnreadableError, match="line 2 is not valid JSON"):
        cards('{"front": "a", "back": "b"}\n{"front": "c", back}\n', "c.jsonl")


def test_the_letter_of_an_option_becomes_its_text():
    text = "Question,Option A,Option B,Answer\nWhich is a base?,Glucose,Adenine,B\n"
    assert cards(text) == [("Which is a base?", "Adenine")]


def test_a_topic_is_no_answer_but_a_date_is():
    assert cards("Event,Date\nMoon landing,1969\nFirst flight,1903\n")[0] == ("Moon landing", "1969")
    with pytest.raises(UnreadableError, match="no answer"):
        cards("Term,Topic\nOsmosis,Cells\nBasalt,Rocks\n")


def test_header_words_further_down_are_vocabulary():
    rows = [("chien", "dog"), ("mot", "word"), ("chat", "cat")]
    assert cards(table(rows)) == cards(table([("French word", "English translation"), *rows])) == rows
