"""The commands, as typed."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import build_app
from bot.ops.errors import VivaError
from bot.store import learners, reviews
from bot.store.learners import Role
from bot.store.schema import utcnow
from tests.support import add_deck

NOTES = "Q: What is a gene?\nA: A unit of heredity.\n\nQ: Draw a cell\nA:\n"


@pytest.fixture
def viva(db, tmp_path, monkeypatch):
    monkeypatch.setenv("VIVA_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "biology.txt").write_text(NOTES)
    app = build_app()
    return lambda *args, **options: CliRunner().invoke(app, args, catch_exceptions=False, **options)


def exported(viva, *args):
    return [json.loads(line) for line in viva("export", *args).stdout.splitlines()]


def test_import_export_list_and_remove(viva, tmp_path):
    report = viva("import", "biology.txt").stdout
    assert "1 card." in report and "Draw a cell" in report
    [card] = exported(viva, "--format", "jsonl")
    assert (card["deck"], card["source"], card["back"]) == ("biology", "biology.txt", "A unit of heredity.")
    assert "biology.txt" in viva("decks").stdout
    with pytest.raises(VivaError, match="Did you mean “biology”"):
        viva("remove", "biolog")
    viva("remove", "Biology")
    assert exported(viva) == []
    viva("import", "biology.txt")
    assert exported(viva) == [card]
    assert (tmp_path / "biology.txt").read_text() == NOTES


def test_a_folder_and_standard_input_with_one_bad_file(viva, tmp_path):
    folder = tmp_path / "term"
    for name, text in {
        "week/a.md": "## Why?\nBecause.",
        "empty.txt": "",
        ".trash/b.md": NOTES,
        "photo.jpg": "x",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    result = viva("import", "term", "missing.txt", "-", "--name", "words", input="Hund\tdog\n")
    assert result.exit_code == 1
    assert all(
        words in result.stderr for words in ("empty.txt: it is empty", "missing.txt: no such file", "(.jpg)")
    )
    assert [card["deck"] for card in exported(viva)] == ["a", "words"]


def test_export_leaves_out_other_learners_decks_and_reviews(viva, db):
    other, owner = learners.identify(db, "test", "ann", Role.MEMBER), learners.owner(db)
    add_deck(db, "Diary", [("secret", "kept")], learner_id=other.id)
    [card] = add_deck(db, "Shared", [("open", "to all")])
    with db.write() as conn:
        for learner in (other, owner):
            reviews.append(
                conn, learner.id, [reviews.Review(card.id, utcnow(), "correct", 3, learner.role.value)]
            )
    assert [card["front"] for card in exported(viva)] == ["open"]
    assert [(review["front"], review["answer"]) for review in exported(viva, "--reviews")] == [
        ("open", "owner")
    ]
    with pytest.raises(VivaError, match="no deck"):
        viva("export", "--deck", "Diary")


def test_export_never_writes_to_an_imported_file(viva, tmp_path):
    viva("import", "biology.txt")
    with pytest.raises(VivaError, match="never writes"):
        viva("export", "-o", "biology.txt")
    viva("export", "-o", "cards.md")
    assert "### What is a gene?" in (tmp_path / "cards.md").read_text()


def test_backup_and_restore(viva, db, tmp_path):
    add_deck(db, "Biology", [("a", "b")])
    viva("backup", "saved.db")
    viva("remove", "Biology")
    assert "before-restore" in viva("restore", "saved.db").stdout
    assert len(exported(viva)) == len(list((tmp_path / "home" / "backups").iterdir())) == 1
