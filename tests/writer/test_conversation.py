import pytest

from bot.library.jobs import ORDERED
from bot.library.orders import Order
from bot.store import cards
from bot.turn.request import Intent, Request
from tests.support import Student, free_port
from tests.support.prose import MEMBRANES, PUMP, VOLCANOES, add_notes, add_written, notes, queued

GAS = "Stratovolcanoes erupt violently, because their sticky magma traps gas."
CASES = (
    "In Carlill v Carbolic Smoke Ball Co, an advertisement was held to be an offer to the whole world. The "
    "buyer accepted it by using the ball as directed. But see Fisher v. Bell, where a knife in a shop "
    "window was held to be no offer for sale at all, and the shopkeeper went free."
)


@pytest.fixture
def deck_id(student):
    db = student.tutor.db
    added = add_notes(db, notes(Membranes=MEMBRANES, Volcanoes=VOLCANOES, Offers=CASES), student.learner.id)
    add_written(db, added, "How many sodium ions does the pump send out?", "Three", PUMP)
    add_written(db, added, "Why do stratovolcanoes erupt violently?", "Their sticky magma traps gas", GAS)
    return added


@pytest.fixture
def writer_on(student, monkeypatch):
    """Turns only queue work, so with the background held back no server is ever called."""
    with student.tutor.background.giving_way(), monkeypatch.context() as patch:
        patch.setenv("VIVA_LLM", "on")
        patch.setenv("VIVA_LLM_URL", f"http://127.0.0.1:{free_port()}")
        yield


def backs(student, deck_id):
    with student.tutor.db.read() as conn:
        return [
            card.back for card in cards.seen_in(conn, student.learner, deck_id) if card.origin == "written"
        ]


async def press(student, reply, label):
    return await student.say(next(choice.say for choice in reply.choices if choice.label == label))


async def test_written_cards_are_shown_with_their_source_to_keep_or_drop(student, deck_id):
    first = await student.say("show me the cards you wrote")
    assert "Written card 1 of 2" in first.text
    assert f"{PUMP}\n— science › Membranes" in first.text
    assert first.messages[0].written
    second = await press(student, first, "Drop")
    assert "Dropped" in second.text
    assert GAS in second.text
    assert backs(student, deck_id) == ["Their sticky magma traps gas"]
    assert "last written card" in (await student.say("ok")).text
    await student.say("/undo")
    assert len(backs(student, deck_id)) == 2


async def test_a_card_is_fixed_or_dropped_in_words_and_the_round_goes_on(student, deck_id):
    await press(student, await student.say("/written"), "Fix")
    await student.say("Three ions each cycle")
    assert GAS in (await student.say("/written")).text
    await student.say("drop it")
    assert backs(student, deck_id) == ["Three ions each cycle"]


async def test_another_learner_cannot_see_or_drop_them(student, deck_id, tutor):
    button = next(c.say for c in (await student.say("/written")).choices if c.label == "Drop")
    assert (await Student(tutor).say(button)).text.startswith("I have written no cards")
    assert len(backs(student, deck_id)) == 2


async def test_with_the_writer_off_it_says_so(student, deck_id):
    assert "The writer is off" in (await student.say("make cards on volcanoes")).text


async def test_cards_are_ordered_on_the_section_under_discussion(student, deck_id, writer_on):
    source = (await student.say("why do stratovolcanoes erupt violently?")).messages[0].cards[0]
    assert "writing cards on 1 passage" in (await student.say("make cards on this section")).text
    assert [Order.of(job).section_id for job in queued(student.tutor.db, deck_id, ORDERED)] == [source]


async def test_cards_are_ordered_for_each_case(student, deck_id, writer_on):
    assert "2 cases" in (await student.say("make cards for each case")).text
    assert {Order.of(job).focus for job in queued(student.tutor.db, deck_id, ORDERED)} == {
        "what was held in Carlill v Carbolic Smoke Ball Co",
        "what was held in Fisher v. Bell",
    }


async def test_nothing_is_written_on_what_the_notes_lack(student, deck_id, writer_on):
    assert await student.moves(Request(Intent.MAKE_CARDS, ("the Ottoman navy",)).command) == ["not_in_notes"]
