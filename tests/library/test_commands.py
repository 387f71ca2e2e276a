"""The commands, as typed."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import build_app
from bot.ops.errors import VivaError
from bot.store import cards, learners, reviews
from bot.store.learners import Role
from bot.store.schema import utcnow
from tests.library.notes import SQUARES, text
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
    for name, content in {
        "week/a.md": "## Why?\nBecause.",
        "empty.txt": "",
        ".trash/b.md": NOTES,
        "photo.jpg": "x",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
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


@pytest.mark.parametrize(
    "spoil", [lambda data: data[: len(data) // 2], lambda data: bytes(len(data))], ids=["truncated", "zeroed"]
)
def test_a_restore_sets_a_damaged_database_aside(viva, db, tmp_path, spoil):
    add_deck(db, "Biology", [("a", "b")])
    viva("backup", "saved.db")
    db.close()
    file = tmp_path / "home/viva.db"
    file.write_bytes(damaged := spoil(file.read_bytes()))
    with pytest.raises(VivaError, match="not a backup"):
        viva("restore", "biology.txt")
    assert file.read_bytes() == damaged
    assert "set aside" in viva("restore", "saved.db").stdout
    assert [card["front"] for card in exported(viva)] == ["a"]
    assert [path.read_bytes() for path in (tmp_path / "home/backups").glob("*.db")] == [damaged]


@pytest.mark.parametrize("args", [("backup",), ("export", "-o", "cards.md")])
def test_a_mistyped_home_is_refused_and_not_made(viva, tmp_path, args):
    with pytest.raises(VivaError, match="no data"):
        viva(*args, env={"VIVA_HOME": str(tmp_path / "hoem")})
    assert not (tmp_path / "hoem").exists()


def test_only_its_owner_may_read_an_export(viva, tmp_path):
    (tmp_path / "old.csv").touch(mode=0o644)
    for name in ("old.csv", "new.csv"):
        viva("export", "--reviews", "-o", name)
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


def test_a_folder_is_a_course_unless_another_is_named(viva, tmp_path):
    def courses():
        return {
            row["name"]: row["course"] for row in map(json.loads, viva("decks", "--json").stdout.splitlines())
        }

    for name in ("Law/torts.txt", "Law/term 2/trusts.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"Q: What is in {name}?\nA: Cases.")
    viva("import", "Law/", "biology.txt")
    assert courses() == {"torts": "Law", "trusts": "Law", "biology": ""}
    viva("course", "Equity", "trusts")
    viva("import", "Law")
    viva("import", "biology.txt", "--course", "law")
    assert courses() == {"torts": "Law", "trusts": "Equity", "biology": "Law"}
    viva("undo")
    assert courses()["biology"] == ""
    assert viva("import", "biology.txt", "--course", "all").exit_code == 1


def test_a_large_removal_waits_for_a_flag_and_one_undo_covers_a_whole_command(viva, tmp_path):
    (tmp_path / "sums.txt").write_bytes(text(SQUARES))
    viva("import", "sums.txt")
    before = exported(viva)
    (tmp_path / "sums.txt").write_bytes(text(SQUARES[:2]))
    asked = viva("import", "sums.txt")
    assert (asked.exit_code, "--replace" in asked.stdout, exported(viva)) == (1, True, before)
    assert "viva undo" in viva("import", "sums.txt", "biology.txt", "--replace").stdout
    assert len(exported(viva)) == 3
    assert "removed “biology”, and put “sums” back" in viva("undo").stdout
    assert exported(viva) == before


def test_the_owner_chooses_between_a_fix_and_the_file(viva, db, tmp_path):
    viva("import", "biology.txt")
    with db.write() as conn:
        cards.fix(conn, "owner", exported(viva)[0]["id"], back="My words")
    (tmp_path / "biology.txt").write_text(NOTES.replace("A unit", "The unit"))
    assert "viva fixes" in viva("import", "biology.txt").stdout
    assert "The file: What is a gene? → The unit" in viva("fixes").stdout
    viva("fixes", "--drop")
    assert exported(viva)[0]["back"] == "The unit of heredity."


def test_an_invited_learner_can_be_removed(viva, db, ann, shelf):
    add_deck(db, "Shared", [("a", "b")])
    add_deck(db, "Ann's", [("c", "d")], learner_id=ann.id)
    assert f"{ann.id}  test ann" in viva("learners").stdout
    viva("learners", "--remove", ann.id)
    assert list(shelf(learners.identify(db, "test", "ann", Role.MEMBER))) == ["Ann's"]
    with pytest.raises(VivaError, match="No invited learner"):
        viva("learners", "--remove", learners.owner(db).id)
