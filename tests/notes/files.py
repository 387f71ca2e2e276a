"""Builds small files of each binary format."""

import io
import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import zstandard
from PIL import Image

NOTE_TYPES = {
    4: (
        "Flip",
        ["Front", "Answer"],
        [("{{Front}}<p hidden>{{Answer}}</p>", "{{FrontSide}}<script>flip()</script>")],
    ),
    1: ("Basic", ["Front", "Back"], [("{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}")]),
    2: ("Cloze", ["Text", "Extra"], [("{{cloze:Text}}", "{{cloze:Text}}<br>{{Extra}}")]),
    3: (
        "Words",
        ["Number", "Meaning", "Word", "Clue"],
        [
            ("{{Word}}{{#Clue}}{{hint:Clue}}{{/Clue}}", "{{Word}}<br>{{Meaning}}"),
            ("{{Meaning}}{{type:Word}}", "{{type:Word}}"),
        ],
    ),
}


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def picture(colour="red", size=(120, 80), kind="PNG"):
    out = io.BytesIO()
    Image.new("RGB", size, colour).save(out, kind)
    return out.getvalue()


def anki_package(notes, reviews=(), member="collection.anki2", scheduler=2):
    """`notes` are (note type, fields, number of cards); `reviews` are (card, milliseconds, ease, type)."""
    members = {
        "collection.anki2": _collection([(1, ["Please update Anki", "to see this deck"], 1)], (), split=False)
    }
    is_latest = member.endswith("b")
    data = _collection(notes, reviews, split=is_latest, scheduler=scheduler)
    return zipped(
        {
            **members,
            member: zstandard.compress(data) if is_latest else data,
            "media": zstandard.compress(b"") if is_latest else "{}",
        }
    )


def _collection(notes, reviews, *, split, scheduler=2):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(
                "PRAGMA synchronous=OFF; CREATE TABLE notes (id, guid, mid, flds, tags);"
                "CREATE TABLE cards (id, nid, ord, did, odid); "
                "CREATE TABLE revlog (cid, id, ease, type, factor);"
            )
            (_note_type_tables if split else _note_type_json)(db)
            if not split:
                db.execute("ALTER TABLE col ADD conf")
                db.execute("UPDATE col SET conf = ?", [json.dumps({"schedVer": scheduler})])
            cards = [(key, ordinal) for key, (_, _, count) in enumerate(notes) for ordinal in range(count)]
            rows = [
                (key, f"guid-{key}-abc", kind, "\x1f".join(fields))
                for key, (kind, fields, _) in enumerate(notes)
            ]
            db.executemany("INSERT INTO notes VALUES (?, ?, ?, ?, '')", rows)
            db.executemany(
                "INSERT INTO cards VALUES (?, ?, ?, 1, 0)", [(n, *card) for n, card in enumerate(cards)]
            )
            db.executemany("INSERT INTO revlog VALUES (?, ?, ?, ?, 2500)", reviews)
        return path.read_bytes()


def _note_type_json(db):
    models = {
        key: {
            "name": name,
            "flds": [{"name": f} for f in fields],
            "tmpls": [{"qfmt": q, "afmt": a} for q, a in templates],
        }
        for key, (name, fields, templates) in NOTE_TYPES.items()
    }
    db.execute("CREATE TABLE col (models, decks)")
    db.execute("INSERT INTO col VALUES (?, ?)", [json.dumps(models), json.dumps({1: {"name": "Default"}})])


def _note_type_tables(db):
    db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
    db.executescript(
        "CREATE TABLE notetypes (id, name COLLATE unicase); CREATE TABLE decks (id, name COLLATE unicase);"
        "CREATE TABLE fields (ntid, ord, name COLLATE unicase); CREATE TABLE templates (ntid, ord, config);"
    )
    for key, (name, fields, templates) in NOTE_TYPES.items():
        db.execute("INSERT INTO notetypes VALUES (?, ?)", [key, name])
        db.executemany("INSERT INTO fields VALUES (?, ?, ?)", [(key, *field) for field in enumerate(fields)])
        for ordinal, (question, answer) in enumerate(templates):
            config = (
                bytes([0x0A, len(question)])
                + question.encode()
                + bytes([0x12, len(answer)])
                + answer.encode()
            )
            db.execute("INSERT INTO templates VALUES (?, ?, ?)", [key, ordinal, config])


def pdf(pages, size=(595, 842), trailer=""):
    """Each page is a list of (x, y, font size, text); text that starts with * is bold."""
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", ""]
    objects += [
        f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} >>" for name in ("Helvetica", "Helvetica-Bold")
    ]
    for page in pages:
        stream = "".join(
            f"BT /{'B' if text[0] == '*' else 'R'} {points} Tf {x} {y} Td ({text.lstrip('*')}) Tj ET\n"
            for x, y, points, text in page
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}endstream")
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] /Contents {len(objects)} 0 R"
            " /Resources << /Font << /R 3 0 R /B 4 0 R >> >> >>"
        )
    kids = " ".join(f"{6 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>"
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    ending = f"trailer\n<< /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {count}\n{table}{ending}".encode()
