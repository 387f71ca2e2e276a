"""The lab within a conversation."""

from bot.turn.reply import Move, Verdict


async def first(student, text):
    return (await student.say(text)).messages[0]


async def test_a_computation_is_a_demo_with_its_result(student):
    message = await first(student, "F1 if precision is 0.6 and recall is 0.9")
    assert (message.move, message.result) == (Move.DEMO, 0.72)


async def test_a_plain_question_is_no_demo(student):
    assert (await first(student, "what is BPE?")).move is not Move.DEMO


async def test_it_is_the_technique_just_shown(student):
    await student.say("/demo edit-distance")
    assert (await first(student, "try it on cat and cart")).result == 1
    assert "edit distance between" in (await student.say("quiz me on it")).text


async def test_the_command_alone_lists_the_lab(student):
    await student.say("/demo softmax")
    assert "Word error rate" in (await first(student, "/demo")).text


async def test_a_drill_is_marked_by_computation_and_a_miss_is_worked(student):
    offered = (await first(student, "/demo relu")).choices[0]
    question = (await student.say(offered.say)).text
    numbers = [max(int(each), 0) for each in question.partition("[")[2].partition("]")[0].split(",")]
    assert (await first(student, str(numbers))).verdict is Verdict.CORRECT
    missed = await student.say("77, 77, 77, 77")
    assert missed.messages[0].verdict is Verdict.INCORRECT
    assert "max(0," in missed.text


async def test_a_demo_leaves_the_open_question_open(student):
    await student.say("/quiz")
    reply = await student.say("tokenize this: it's late")
    assert [message.move for message in reply.messages] == [Move.DEMO, Move.REPEAT]


async def test_the_tutor_shows_its_own_reading(student):
    message = await first(student, 'what is the intent of "quiz me on mitosis"?')
    assert message.result == {"intent": "start_quiz", "act": "directive", "entities": [["topic", "mitosis"]]}


async def test_a_walk_through_something_in_the_notes_comes_from_the_notes(student):
    student.add(("What did Mendel's experiments show?", "That traits are inherited in separate units."))
    assert "separate units" in (await first(student, "/demo Mendel's experiments")).text
    assert (await first(student, "/demo jousting")).text == "I have no demo of that."


async def test_irregular_forms_have_their_lemmas(student):
    message = await first(student, "/demo stemming geese, mice, feet, teeth, data, saw")
    assert message.result["lemmas"][:4] == ["goose", "mouse", "foot", "tooth"]
