"""Packages written by Anki itself, against how it shows their cards; and Viva's export, imported by it."""

import io
import json
import os
import re
import subprocess
from html import unescape
from pathlib import Path

import pytest
from PIL import Image

from bot.notes.export import export
from bot.notes.read import read
from bot.notes.reading import Media
from bot.store.cards import Card
from tests.notes.files import picture

SOUND = b"ID3\x03" + bytes(40)
MASKS = (
    "{{c1::image-occlusion:rect:left=.1:top=.1:width=.3:height=.3:oi=1}}<br>"
    "{{c2::image-occlusion:ellipse:left=.6:top=.6:rx=.15:ry=.15:oi=1}}"
)
DRAWING = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"><g>'
    '<rect class="qshape" x="12" y="8" width="36" height="24"/><rect '
    'x="72" y="48" width="36" height="24"/></g></svg>'
)
FILES = {"heart & lungs.png": picture("blue"), "hund.mp3": SOUND, "mask.svg": DRAWING.encode()}
IMAGE = '<img src="heart &amp; lungs.png">'
BASIC = "{{FrontSide}}<hr id=answer>{{Back}}"


def own(question, answer, css="", **fields):
    return {
        "question": question,
        "answer": answer,
        "css": css,
        "fields": [*fields],
        "values": [*fields.values()],
    }


def stock(name, *values, steps=()):
    return {"stock": name, "values": values, "steps": steps}


# Each note, and the front and back of its cards.
TEXTS = {
    "reversed": (stock("Basic (and reversed card)", "Hund", "dog"), [("Hund", "dog"), ("dog", "Hund")]),
    "typed": (
        own(
            "{{Front}}{{type:Back}}",
            "{{Front}}<hr id=answer>{{type:Back}}{{Notes}}",
            Front="cat",
            Back="Katze",
            Notes="feminine",
        ),
        [("cat", "Katze")],
    ),
    "above": (
        own("{{Front}}", "{{Back}}<hr id=answer>{{Notes}}", Front="owl", Back="Eule", Notes="hoots"),
        [("owl", "Eule")],
    ),
    "titled": (
        own(
            "<h3>{{Title}}</h3>{{cloze:Text}}",
            "{{cloze:Text}}<br>{{Extra}}",
            Text="{{c1::Tin}} melts easily",
            Title="Metals",
            Extra="232 degrees",
        ),
        [("Metals\n\n[…] melts easily", "Tin")],
    ),
    "two-fields": (
        own(
            "{{cloze:One}}<br>{{cloze:Two}}",
            "{{cloze:One}}<br>{{cloze:Two}}",
            One="{{c1::Iron}} rusts",
            Two="{{c2::Gold}} lasts",
        ),
        [("[…] rusts", "Iron"), ("[…] lasts", "Gold")],
    ),
    "brace": (stock("Cloze", "A block opens with {{c1::{}} in C"), [("A block opens with […] in C", "{")]),
    "nested": (
        stock("Cloze", "{{c1::red {{c2::blood}}}} cells"),
        [("[…] cells", "red blood"), ("red […] cells", "blood")],
    ),
    "script": (
        own(
            "{{Front}}<script>let a = '{{Back}}'</script><!-- {{Back}} -->", BASIC, Front="bee", Back="Biene"
        ),
        [("bee", "Biene")],
    ),
    "hidden": (
        own(
            '{{Front}}<div class="key">{{Back}}</div>',
            BASIC,
            ".key { display: none }",
            Front="ant",
            Back="Ameise",
        ),
        [("ant", "Ameise")],
    ),
    "sentence": (
        own("Capital of {{Land}}?", "The capital of {{Land}} is {{City}}.", Land="Peru", City="Lima"),
        [("Capital of Peru?", "The capital of Peru is Lima.")],
    ),
    "kanji": (
        own("{{kanji:Word}}", "{{FrontSide}}<hr id=answer>{{kana:Word}}", Word="日本[にほん]"),
        [("日本", "にほん")],
    ),
    "blank": (
        own("{{Front}}{{#Clue}} (clue: {{Clue}}){{/Clue}}", BASIC, Front="fox", Back="Fuchs", Clue="<br>"),
        [("fox", "Fuchs")],
    ),
}
OTHERS = {
    "latex": stock("Basic", r"[latex]An \emph{even} number\newline is $2k$[/latex]", r"[$]2 \mid n[/$]"),
    "sound": stock("Basic", "What is this? [sound:hund.mp3]", "dog"),
    "pictured": stock("Basic", "The heart", f"{IMAGE}<br>Source: an atlas"),
    "suspended": stock("Basic", "elk", "Elch", steps=["suspend"]),
    "reset": stock("Basic", "eel", "Aal", steps=[1, 4, "reset", 2, 3]),
    "occlusion": stock("Image Occlusion", MASKS, IMAGE, "Chest"),
    "add-on": own(
        "{{Header}}{{Image}}{{Question Mask}}",
        "{{Image}}",
        Header="Chest",
        Image=IMAGE,
        **{"Question Mask": '<img src="mask.svg">'},
    ),
    "choice": own(
        "{{Question}}", "{{Answers}}", Question="Metals?", Q_1="Iron", Q_2="Neon", Q_3="Tin", Answers="1 0 1"
    ),
}
MEDIA = {each.digest: each for each in (Media(picture(), "image/png"), Media(SOUND, "audio/mpeg"))}
EXPORTED = [
    Card(
        "a" * 16,
        "d",
        "Chemistry",
        "Is x < y?",
        "Yes\nNo doubt",
        options=("Yes", "No", "No doubt"),
        path=("Sums",),
    ),
    Card(
        "b" * 16, "d", "Chemistry", "Draw it", "", front_media=tuple(MEDIA)[1:], back_media=tuple(MEDIA)[:1]
    ),
    Card("c" * 16, "e", "Physics", "Light", "It is a wave.", place="page 2", askable=False),
]


@pytest.fixture(scope="module")
def anki(tmp_path_factory):
    if not (python := os.environ.get("VIVA_ANKI_PYTHON")):
        pytest.skip("VIVA_ANKI_PYTHON does not name a Python that has the anki package")
    folder = tmp_path_factory.mktemp("anki")
    (folder / "files").mkdir()
    for name, data in FILES.items():
        (folder / "files" / name).write_bytes(data)
    (folder / "notes.json").write_text(
        json.dumps({**{name: note for name, (note, _) in TEXTS.items()}, **OTHERS})
    )
    (folder / "viva.apkg").write_bytes(export(EXPORTED, "apkg", media=MEDIA.get))
    done = subprocess.run(
        [python, "-I", Path(__file__).with_name("anki_side.py"), folder], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return {**json.loads(done.stdout.splitlines()[-1]), "folder": folder}


@pytest.fixture(scope="module", params=["latest", "legacy"])
def reading(anki, request):
    return read("deck.apkg", (anki["folder"] / f"{request.param}.apkg").read_bytes())


def cards_of(name, anki, reading):
    by_id = {entry.foreign_id: entry for entry in reading.entries}
    return [(by_id[card["id"]], card) for card in anki["made"] if name in card["tags"]]


def visible(markup):
    markup = re.sub(
        r'<script>.*?</script>|<!--.*?-->|<div class="key">.*?</div>|\[\[type:\w+\]\]', "", markup
    )
    return "".join(unescape(re.sub(r"<[^<>]*>", "", markup)).replace("[...]", "[…]").split())


@pytest.mark.parametrize("name", TEXTS)
def test_cards_are_as_anki_shows_them(anki, reading, name):
    pairs = cards_of(name, anki, reading)
    assert [(entry.front, entry.back) for entry, _ in pairs] == TEXTS[name][1]
    for entry, card in pairs:
        assert "".join(entry.front.split()) == visible(card["question"])
        assert "".join(entry.back.split()) in visible(card["answer"]) or "[[type:" in card["answer"]


def test_extras_are_searchable(reading):
    sections = " ".join(entry.back for entry in reading.entries if not entry.askable)
    assert all(extra in sections for extra in ("feminine", "hoots", "232 degrees"))


def test_latex_suspension_resets_and_options(anki, reading):
    latex, suspended, reset, choice = (
        cards_of(name, anki, reading)[0][0] for name in ("latex", "suspended", "reset", "choice")
    )
    assert (latex.front, latex.back) == ("An even number\nis $2k$", r"\(2 \mid n\)")
    assert not suspended.askable
    assert [review.rating for review in reset.history] == [2, 3]
    assert (choice.front, choice.back, choice.options) == ("Metals?", "Iron\nTin", ("Iron", "Neon", "Tin"))


def test_sounds_and_pictures_stay_with_their_cards(anki, reading):
    heard, pictured = (cards_of(name, anki, reading)[0][0] for name in ("sound", "pictured"))
    assert heard.front == "What is this?" and [reading.media[d].data for d in heard.front_media] == [SOUND]
    assert pictured.back == "" and [reading.media[d].data for d in pictured.back_media] == [picture("blue")]


@pytest.mark.parametrize(
    ("name", "number", "colours"),
    [
        ("occlusion", 0, ["red", "yellow"]),
        ("occlusion", 1, ["yellow", "red"]),
        ("add-on", 0, ["red", "yellow"]),
    ],
)
def test_occlusion_masks_are_drawn(anki, reading, name, number, colours):
    entry = cards_of(name, anki, reading)[number][0]
    masked = Image.open(io.BytesIO(reading.media[entry.front_media[0]].data))
    pixels = [masked.getpixel(at) for at in ((30, 20), (90, 60), (100, 10))]
    assert ["blue" if r < 99 else "red" if g < 150 else "yellow" for r, g, _ in pixels] == [*colours, "blue"]
    assert entry.front.startswith("Chest") and entry.back == ""
    assert reading.media[entry.back_media[0]].data == picture("blue")


def test_anki_imports_an_export_and_gives_it_back(anki):
    choice, pictured, section = anki["imported"]
    assert visible(choice["question"]) == "Isx<y?YesNoNodoubt" and not anki["missing"]
    assert pictured["sounds"] == 1 and "<img" in pictured["answer"]
    assert (section["deck"], section["suspended"]) == ("Physics", True)
    back = read("back.apkg", (anki["folder"] / "back.apkg").read_bytes())
    names = ("front", "back", "options", "path", "place", "askable", "front_media", "back_media")
    assert [[getattr(e, name) for name in names] for e in back.entries] == [
        [getattr(c, name) for name in names] for c in EXPORTED
    ]
    assert back.media == MEDIA
