"""Pictures and sounds stay with their cards, and come from nowhere but the notes' own folder."""

import base64
import io
import json

import pypdfium2
import pytest
from docx import Document
from PIL import Image
from pptx import Presentation

from bot.notes import limits
from bot.notes.export import FORMATS, export
from bot.notes.read import read
from bot.notes.reading import ExportedDeck, Media, Reason, ScannedLine, UnreadableError
from bot.store.cards import Card
from bot.store.decks import Deck
from tests.notes.files import pdf, picture, saved

RED = Media(picture(), "image/png")
EMBEDDED = f"data:image/png;base64,{base64.b64encode(RED.data).decode()}"


def sides(reading):
    return [(e.front, len(e.front_media), e.back, len(e.back_media)) for e in reading.entries]


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "vault" / "week 1").mkdir(parents=True)
    (tmp_path / "vault" / "pictures").mkdir()
    (tmp_path / "vault" / "pictures" / "a cell.png").write_bytes(RED.data)
    (tmp_path / "private.png").write_bytes(picture("green"))
    (tmp_path / "vault" / "link.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "vault" / "script.png").write_text('<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>')
    return tmp_path / "vault"


def read_in(vault, link):
    return read(
        "n.md", f"## Draw a cell\nRound {link}\n".encode(), path=vault / "week 1" / "n.md", root=vault
    )


@pytest.mark.parametrize(
    "link",
    [
        "![x](../pictures/a%20cell.png)",
        "![[a cell.png|300]]",
        '<img src="/pictures/a cell.png">',
        f"![]({EMBEDDED})",
    ],
    ids=range(4),
)
def test_a_picture_in_the_imported_folder_is_kept(vault, link):
    reading = read_in(vault, link)
    assert sides(reading) == [("Draw a cell", 0, "Round", 1)] and reading.media == {RED.digest: RED}


@pytest.mark.parametrize(
    "address",
    [
        "../../private.png",
        "{outside}",
        "file://{outside}",
        "../link.png",
        "../script.png",
        "https://example.invalid/a.png",
    ],
)
def test_any_other_is_reported(vault, address):
    reading = read_in(vault, f"![]({address.format(outside=vault.parent / 'private.png')})")
    assert sides(reading) == [("Draw a cell", 0, "Round", 0)] and not reading.media
    assert [o.reason in (Reason.MEDIA_ABSENT, Reason.MEDIA_REFUSED) for o in reading.omissions] == [True]


def test_an_upload_has_no_folder(vault, monkeypatch):
    monkeypatch.chdir(vault / "pictures")
    assert not read("n.md", b"## Draw a cell\nRound ![](a%20cell.png)").media


@pytest.mark.parametrize(("limit", "value"), [("MAX_PICTURE", 50), ("MAX_PIXELS", 50), ("MAX_MEDIA", 50)])
def test_a_picture_past_a_limit_is_reported(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    reading = read("n.md", f"## Draw a cell\nRound ![]({EMBEDDED})".encode())
    assert not reading.media and [omission.reason for omission in reading.omissions] == [Reason.MEDIA_REFUSED]


def test_a_picture_may_be_the_question_or_the_answer():
    text = (
        f"## What is this?\n![]({EMBEDDED})\n\nA cell\n\n## What does a cell "
        f"look like?\n![]({EMBEDDED})\n\n![]({EMBEDDED})::cell\n"
    )
    assert sides(read("n.md", text.replace("::", " :: ").encode())) == [
        ("What is this?", 1, "A cell", 0),
        ("What does a cell look like?", 0, "", 1),
        ("[picture]", 1, "cell", 0),
    ]


def test_a_passage_keeps_its_picture():
    text = "# Cells\n\n" + "They divide, grow and die in their turn. " * 12 + f"\n\n![]({EMBEDDED})\n"
    (section,) = read("n.md", text.encode()).entries
    assert not section.askable and section.back_media == (RED.digest,) and section.back.endswith("turn.")


def test_word_and_slides():
    document = Document()
    document.add_heading("What does a cell look like?", 1)
    document.add_picture(io.BytesIO(RED.data))
    show = Presentation()
    for number in range(3):
        slide = show.slides.add_slide(show.slide_layouts[5])
        slide.shapes.title.text = f"What does cell {number} look like?"
        slide.shapes.add_picture(io.BytesIO(picture("black")), 0, 0)  # A logo.
        slide.shapes.add_picture(io.BytesIO(RED.data), 900 * number, 900)
    for reading in (read("n.docx", saved(document)), read("n.pptx", saved(show))):
        assert {(e.back, e.back_media) for e in reading.entries} == {("", (RED.digest,))}


def with_picture(data, box):
    document = pypdfium2.PdfDocument(data)
    page, image = document[len(document) - 1], pypdfium2.PdfImage.new(document)
    image.load_jpeg(io.BytesIO(picture(kind="JPEG")), inline=True)
    image.set_matrix(pypdfium2.PdfMatrix().scale(*box[2:]).translate(*box[:2]))
    page.insert_obj(image)
    page.gen_content()
    return saved(document)


def test_a_pdf():
    page = [
        (72, 700, 11, "*What is a cell?"),
        (72, 686, 11, "A unit."),
        (72, 500, 11, "*What is a gene?"),
        (72, 486, 11, "A recipe."),
    ]
    reading = read("n.pdf", with_picture(pdf([page]), (72, 550, 150, 100)))
    assert sides(reading) == [("What is a cell?", 0, "A unit.", 1), ("What is a gene?", 0, "A recipe.", 0)]
    shown = Image.open(io.BytesIO(next(iter(reading.media.values())).data))
    assert (
        shown.getpixel((9, 9))[0] > 200 > shown.getpixel((9, 9))[1]
        and round(shown.width / shown.height, 1) == 1.5
    )


def scanned(*rows):
    return [
        ScannedLine(text.lstrip("~"), 50, 40 * n, 50 + 9 * len(text), 40 * n + 25, text[0] == "~")
        for n, text in enumerate(rows)
    ][::-1]


def test_a_scanned_page_waits_for_ocr_and_then_takes_its_place():
    data = with_picture(
        pdf([[(72, 700, 11, "Q: What is a cell?"), (72, 686, 11, "A: A unit.")], []]), (0, 0, 595, 842)
    )
    assert read("n.pdf", data).scans == (2,)
    reading = read("n.pdf", data, recognised={2: scanned("Q: What is a gene?", "A: A recipe.")})
    assert [(e.place, e.back) for e in reading.entries] == [("page 1", "A unit."), ("page 2", "A recipe.")]
    assert not reading.scans


def test_doubtful_text_in_a_photo_makes_no_card():
    assert (read("n.jpg", RED.data).entries, read("n.jpg", RED.data).scans) == ((), (1,))
    rows = scanned("Q: What is a cell?", "A: A unit", "~of l1fe", "Q: What is a gene?", "A: A recipe.")
    reading = read("n.jpg", RED.data, recognised={1: rows})
    assert [entry.front for entry in reading.entries] == ["What is a gene?"]
    assert ("of l1fe", Reason.DOUBTFUL) in [(o.what, o.reason) for o in reading.omissions]
    with pytest.raises(UnreadableError, match="no text"):
        read("n.jpg", RED.data, recognised={1: []})


CARDS = [
    Card(
        "a",
        "d",
        "Cells",
        "Which divide?",
        "Skin\nGut",
        options=("Skin", "Nerve *", "Gut"),
        path=("Life", "Growth"),
    ),
    Card("b", "d", "Cells", "Name it", "A cell", front_media=(RED.digest,), origin="written", passage_id="a"),
    Card("c", "e", "Genes", "Draw it", "", back_media=(RED.digest,)),
]
DECKS = {"d": Deck("d", "Cells", "cells.md", course="Biology"), "e": Deck("e", "Genes", "genes.md")}


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_keeps_options_media_and_decks(format):
    reading = read("export", export(CARDS, format, DECKS, {RED.digest: RED}.get))
    names = ["front", "back", "options", "path", "origin", "passage_id"]
    wanted = CARDS[:2] if format == "csv" else CARDS
    names += [] if format == "csv" else ["front_media", "back_media"]
    assert [[getattr(e, name) for name in names] for e in reading.entries] == [
        [getattr(c, name) for name in names] for c in wanted
    ]
    assert reading.entries[0].deck == ExportedDeck("Cells", "cells.md", "Biology")
    assert len(reading.omissions) == (2 if format == "csv" else 0)


def test_json_lines_count_pictures_and_hold_each_once():
    data = export(CARDS, "jsonl", DECKS, {RED.digest: RED}.get)
    rows = [json.loads(line) for line in data.splitlines()]
    assert [(row["course"], row["origin"], row["pictures"]) for row in rows] == [
        ("Biology", "notes", 0),
        ("Biology", "written", 1),
        ("Genes", "notes", 1),
    ]
    assert data.count(b"base64") == 1 and rows[0]["options"] == ["Skin", "Nerve *", "Gut"]


def test_a_digest_alone_gives_no_picture():
    line = {"front": "a", "back": "b", "back_media": [RED.digest]}
    assert read("n.jsonl", json.dumps(line).encode()).entries[0].back_media == ()


@pytest.mark.parametrize(
    "text",
    [
        '{"id": "a1", "deck": "Cells", "source": "c.md", "front": "Q", "back": '
        '"A", "section": "", "place": "", "hint": "", "askable": true}',
        "\ufefffront,back,section,place,hint,kind,deck,source,id\r\nQ,A,,,,card,Cells,c.md,a1\r\n",
        "<!-- Cards from Viva: ## is a section, ### a front, and the text below it "
        'the back. -->\n\n# Cells\n\n### Q\n<!-- {"id": "a1"} -->\n\nA\n',
    ],
)
def test_exports_of_the_first_release_still_import(text):
    (entry,) = read("export", text.encode()).entries
    assert (entry.front, entry.back, entry.foreign_id, entry.deck.name) == ("Q", "A", "a1", "Cells")
