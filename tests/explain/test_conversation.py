"""The actions, through the whole tutor."""

from bot.library import own_notes
from bot.store.learners import Role
from bot.turn.reply import Move
from tests.support import Student


async def test_every_button_of_an_explanation_works(student):
    reply = await student.say("/explain photosynthesis")
    moves = [(await student.moves(choice.say))[0] for choice in reply.choices]
    assert moves == ["elaborate", "example", "simplify", "question"]


async def test_a_refusal_leads_to_a_note_that_only_its_author_is_answered_from(student, tutor):
    refusal = await student.say("/explain fjords")
    [add] = [choice for choice in refusal.choices if choice.label == "Add a note"]
    assert "“fjords”" in (await student.say(add.say)).text
    assert await student.moves("Valleys that glaciers cut and the sea then flooded") == ["note"]
    assert "the sea then flooded" in (await student.say("/explain fjord")).text
    assert await Student(tutor).moves("/explain fjord") == ["not_in_notes"]


async def test_a_note_is_asked_for_and_saved_once(student):
    assert await student.moves("/add") == ["note"]
    assert "Added" in (await student.say("empty dict :: d = {}")).text
    assert "already" in (await student.say("/add empty dict :: d = {}")).text


async def test_too_long_a_note_is_refused(student):
    [message] = (await student.say("/add saga :: " + "on and " * 700)).messages
    assert message.move is Move.NOTE and "not saved" in message.text
    assert "My notes" not in (await student.say("/topics")).text


async def test_an_anonymous_learner_may_keep_only_so_many_notes(tutor):
    guest = Student(tutor, role=Role.GUEST)
    with tutor.db.write() as conn:
        for number in range(own_notes.MOST_OF_A_GUEST):
            own_notes.save(conn, guest.learner.id, own_notes.Draft(str(number), "A number"))
    assert "is full" in (await guest.say("/add one more :: too many")).text


async def test_a_remark_before_a_colon_is_no_side_of_a_comparison(student):
    plain = (await student.say("/compare osmosis vs diffusion")).messages[0]
    led_up_to = (await student.say("/compare small diversion: osmosis vs diffusion?")).messages[0]
    assert (led_up_to.move.value, led_up_to.cards) == ("compare", plain.cards)
