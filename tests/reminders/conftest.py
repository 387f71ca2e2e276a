import pytest

from tests.dialog.talker import Talker


class Reminded(Talker):
    """Puts `/remind` before a line that neither mentions reminders nor answers a question."""

    def say(self, *lines):
        for line in lines:
            plain = line.startswith("/") or "remind" in line.lower() or line in ("undo", "yes")
            asked = self.slots.get("expecting", "nothing") != "nothing"
            super().say(line if plain or asked else f"/remind {line}")
        return self.last.text


@pytest.fixture
def talker(tutor, db):
    return lambda *args, **options: Reminded(tutor.dialog, options.pop("db", db), *args, **options)


@pytest.fixture
def sam(talker):
    sam = talker()
    sam.add("Cells", ("What is osmosis?", "The movement of water through a membrane."))
    return sam


@pytest.fixture
def newcomer(talker):
    return talker(zone=None)
