import io

from rich.console import Console

from bot import writer
from bot.channels import terminal
from bot.turn.reply import Message, Move, Reply, table


async def chat(tutor, student, monkeypatch, capsys, *lines):
    """What the terminal prints for lines from a pipe, with the student in the owner's place."""

    async def started():
        pass

    monkeypatch.setattr(tutor, "start", started)
    monkeypatch.setattr(terminal.learners, "owner", lambda _: student.learner)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    await terminal.chat(tutor)
    return capsys.readouterr().out


def test_a_table_has_columns_and_its_cells_are_no_markup():
    screen = io.StringIO()
    rows = [("", "Wall"), ("Artery", "[bold]Thick\x1b")]
    terminal._write(
        Console(file=screen, force_terminal=True, color_system=None),
        Reply((Message(Move.AID, (table(rows),)),)),
    )
    assert "│ Artery │ [bold]Thick │" in screen.getvalue()


async def test_the_rewording_is_printed_after_the_quote(tutor, student, monkeypatch, capsys):
    monkeypatch.setattr(writer, "available", lambda: True)
    monkeypatch.setattr(writer, "reword", lambda *_: iter(["It is a helper."]))
    printed = await chat(tutor, student, monkeypatch, capsys, "What is an enzyme?", "/simpler")
    assert printed.rindex("speeds up a chemical") < printed.index(
        f"{writer.REWORDING_LABEL}: It is a helper."
    )


async def test_a_sheet_is_printed_whole_and_a_button_is_typed_by_its_label(
    tutor, student, monkeypatch, capsys
):
    lines = ("/sheet Biology", "my exam is in 4 days", "start today's cards")
    printed = await chat(tutor, student, monkeypatch, capsys, *lines)
    assert "# Cheat sheet" in printed and "Question 1 of 2" in printed
