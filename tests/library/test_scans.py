"""Scans and photos, read by the real OCR models."""

import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFilter

from bot.library import importing, page_pictures, recognition, scans, undo, worker
from bot.library.importing import Choice
from bot.models.ocr import Recogniser
from bot.notes.reading import ScannedLine
from bot.ops.errors import VivaError
from bot.store import jobs, learners
from bot.store import scans as scan_store
from bot.store.learners import Role
from tests.library.notes import BIOLOGY, ENZYME, GENE, HISTORY
from tests.library.pages import page, saved


def drain(db):
    while worker.do_plain(db, [scans.KIND]):
        pass


def progress(db, report):
    with db.read() as conn:
        return scans.progress(conn, report.deck.id)


def pairs(cards):
    return [(card.front, card.back) for card in cards if card.askable]


def test_a_scan_is_read_in_the_background_once_and_undone_as_one_import(db, ann, shelf, monkeypatch):
    file = saved("PDF", page([GENE, ENZYME]), page(HISTORY))
    report = importing.add_upload(db, ann.id, "scan.pdf", file)
    assert (report.scanning, progress(db, report).text) == (2, "Reading the scan: 0 of 2 pages.")
    drain(db)
    assert pairs(shelf(ann)["scan"]) == [GENE, ENZYME, *HISTORY]
    assert GENE[0] in progress(db, report).text
    with db.read() as conn:
        assert scan_store.file_of(conn, report.deck.id) is None

    monkeypatch.delattr(recognition, "recognise")
    before = shelf(ann)
    assert not importing.add_upload(db, ann.id, "scan.pdf", file).question
    drain(db)
    assert shelf(ann) == before
    assert importing.add_upload(db, ann.id, "scan.pdf", saved("PDF", page(HISTORY))).question
    undo.undo(db, ann.id), undo.undo(db, ann.id)
    assert shelf(ann) == {}


def test_a_blurred_line_makes_no_card_and_a_second_photo_replaces_nothing(db, ann, shelf):
    photo = page([GENE, ENZYME])
    answer = (0, 208, 1000, 260)
    photo.paste(photo.crop(answer).filter(ImageFilter.GaussianBlur(3.3)), answer)
    first = importing.add_upload(db, ann.id, "image.heic", saved("HEIF", photo))
    drain(db)
    assert pairs(shelf(ann)["image"]) == [GENE]
    assert "Left out" in progress(db, first).text
    assert importing.add_upload(db, ann.id, "image.heic", saved("HEIF", page(HISTORY))).is_new


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.mark.parametrize("degrees", [4, 90, 180, 270])
def test_a_page_is_read_whichever_way_it_lies(recogniser, degrees):
    picture = page(HISTORY).rotate(degrees, Image.BICUBIC, expand=True, fillcolor="white")
    lines = sorted(recogniser(np.array(picture)), key=lambda line: line.top)
    assert [line.text[2:].strip() for line in lines] == [side for pair in HISTORY for side in pair]
    assert np.ptp([line.left for line in lines]) < 10


@pytest.mark.parametrize("mode", ["L", "1", "P", "CMYK", "I;16", "RGBA"])
def test_a_picture_of_any_mode_comes_out_as_dark_on_light(mode):
    grey = page(HISTORY).convert("L")
    if mode == "RGBA":  # Ink on nothing, as a drawing app saves it.
        picture = Image.merge("RGBA", [Image.new("L", grey.size)] * 3 + [grey.point(lambda v: 255 - v)])
    else:
        picture = Image.fromarray(np.array(grey, np.uint16) * 257) if mode == "I;16" else grey.convert(mode)
    drawn = page_pictures.render(saved("TIFF", picture), 1).convert("L")
    assert abs(np.array(drawn, int) - np.array(grey)).mean() < 2


def test_a_page_that_keeps_failing_is_given_up_and_removes_nothing(db, ann, upload, shelf, monkeypatch):
    def recognise(file, pages):
        if 2 in pages:
            raise subprocess.CalledProcessError(-11, "ocr")
        return {
            1: [ScannedLine(f"Q: {GENE[0]}", 9, 9, 400, 30), ScannedLine(f"A: {GENE[1]}", 9, 40, 800, 61)]
        }

    monkeypatch.setattr(recognition, "recognise", recognise)
    upload(BIOLOGY, "scan.pdf")
    file = saved("PDF", page([]), page([]))
    report = importing.add_upload(db, ann.id, "scan.pdf", file, choice=Choice.REPLACE)
    for _ in range(2):
        with pytest.raises(subprocess.CalledProcessError):
            drain(db)
        with db.write() as conn:
            jobs.retry_now(conn)
    drain(db)
    assert "nothing was removed: 2" in progress(db, report).text
    assert pairs(shelf(ann)["scan"]) == BIOLOGY
    assert progress(db, importing.add_upload(db, ann.id, "scan.pdf", file)).done == 1  # It is tried afresh.


def test_a_photo_of_no_text_leaves_no_deck_and_says_why(db, ann, shelf):
    report = importing.add_upload(db, ann.id, "wall.jpg", saved("JPEG", page([])))
    drain(db)
    assert (shelf(ann), progress(db, report).text.startswith("Cannot import wall.jpg")) == ({}, True)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved("PNG", Image.new("1", (10_000, 9_000))), "80 megapixels"),
        (lambda: saved("PDF", *[Image.new("RGB", (600, 800))] * 21), "20 scanned pages"),
        (lambda: saved("TIFF", page([]), page([])), "several pages"),
    ],
)
def test_too_many_pixels_or_pages_are_refused_at_once(db, shelf, make, cause):
    guest = learners.identify(db, "test", "guest", Role.GUEST)
    with pytest.raises(VivaError, match=cause):
        importing.add_upload(db, guest.id, "scan", make())
    assert shelf(guest) == {}
