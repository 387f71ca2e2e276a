"""Prose keeps its outline on the way in."""

import pytest

from bot.notes.read import read

FILLER = "The parties must each give something of value for the bargain to bind them."


def sections(text, name="notes.md"):
    return [entry for entry in read(name, text.encode()).entries if not entry.askable]


def test_a_section_knows_the_headings_above_it():
    body = " ".join([FILLER] * 4)
    text = f"# Contracts\n## Formation\n### Offer\n{body}\n### Acceptance\n{body}\n## Breach\n{body}"
    assert [entry.path for entry in sections(text)] == [
        ("Contracts", "Formation", "Offer"),
        ("Contracts", "Formation", "Acceptance"),
        ("Contracts", "Breach"),
    ]


def test_a_long_nested_list_is_cut_under_the_item_that_it_belongs_to():
    text = "## Formation\n\n- Consideration\n" + "".join(f"  - {FILLER} Case {n}.\n" for n in range(60))
    first, second = sections(text)
    assert first.back.startswith("- Consideration\n  - The") and second.path == ("Formation", "Consideration")


@pytest.mark.parametrize("unit", [f"{FILLER} ", "word ", "雨"])
def test_one_very_long_line_is_cut_into_sections_and_loses_nothing(unit):
    text = unit * (120_000 // len(unit))
    found = sections(text, "notes.txt")
    assert max(len(entry.back) for entry in found) < 4000
    assert "".join("".join(entry.back for entry in found).split()) == "".join(text.split())


def test_notes_under_a_heading_that_could_be_a_bibliography_are_kept():
    text = (
        "## References\n\nA reference must be bound when it is declared, and cannot be bound again later.\n"
    )
    assert "bound again" in read("cpp.md", text.encode()).entries[0].back
