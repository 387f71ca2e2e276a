"""Runs in Anki's own environment. Usage: anki_side.py FOLDER

Makes a collection from FOLDER/notes.json, exports it in both formats and says how Anki shows each card.
Then imports FOLDER/viva.apkg into another collection, and says what came of that.
"""

import json
import sys
from pathlib import Path

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)


def note_type(collection, name, spec):
    if stock := collection.models.by_name(name):
        return stock
    kind = collection.models.new(name)
    kind["type"], kind["css"] = int("cloze:" in spec["question"]), spec.get("css", "")
    for field in spec["fields"]:
        collection.models.add_field(kind, collection.models.new_field(field))
    template = collection.models.new_template("Card")
    template["qfmt"], template["afmt"] = spec["question"], spec["answer"]
    collection.models.add_template(kind, template)
    collection.models.add(kind)
    return collection.models.by_name(name)


def shown(collection):
    cards = map(collection.get_card, collection.find_cards("", order="n.id, c.ord"))
    return [
        {
            "id": f"{card.note().guid}/{card.ord}",
            "tags": card.note().tags,
            "deck": collection.decks.name(card.did),
            "question": card.render_output().question_text,
            "answer": card.render_output().answer_text,
            "sounds": len(card.question_av_tags()),
            "suspended": card.queue == -1,
        }
        for card in cards
    ]


def study(collection, card, steps):
    for step in steps:
        card.load()
        if step == "reset":
            collection.sched.schedule_cards_as_new([card.id])
        elif step == "suspend":
            collection.sched.suspend_cards([card.id])
        else:
            card.start_timer()
            collection.sched.answerCard(card, step)


def export(collection, path, *, legacy):
    options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
    collection.export_anki_package(out_path=str(path), options=options, limit=None)


def main(folder):
    collection = Collection(str(folder / "made.anki2"))
    for file in (folder / "files").iterdir():
        collection.media.add_file(str(file))
    for name, spec in json.loads((folder / "notes.json").read_text()).items():
        note = collection.new_note(note_type(collection, spec.get("stock", name), spec))
        note.fields[: len(spec["values"])], note.tags = spec["values"], [name]
        collection.add_note(note, 1)
        study(collection, note.cards()[0], spec.get("steps", []))
    export(collection, folder / "latest.apkg", legacy=False)
    export(collection, folder / "legacy.apkg", legacy=True)
    other = Collection(str(folder / "other.anki2"))
    options = ImportAnkiPackageOptions(with_scheduling=True)
    request = ImportAnkiPackageRequest(package_path=str(folder / "viva.apkg"), options=options)
    other.import_anki_package(request)
    export(other, folder / "back.apkg", legacy=False)
    missing = list(other.media.check().missing)
    print(json.dumps({"made": shown(collection), "imported": shown(other), "missing": missing}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
