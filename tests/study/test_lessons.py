"""Lessons, as a student meets them."""

from datetime import timedelta

import pytest

from bot.store import cards, decks, reviews
from bot.store.reviews import Review
from bot.store.schema import utcnow
from bot.study import scheduling
from bot.study.lessons.planning import MOST_STEPS, STEP_WORDS
from bot.turn.desk import Medium
from bot.turn.reply import Kind, Move, Verdict
from bot.tutor.admission import Utterance
from tests.study.rivers import NOTES, give_notes


@pytest.fixture
async def pupil(student):
    return await give_notes(student)


async def go_through(student, topic):
    messages = list((await student.say(f"/teach {topic}")).messages)
    for _ in range(MOST_STEPS):
        if messages[-1].move is not Move.LESSON_END:
            messages += (await student.say("/next")).messages
    return messages


def quotes(message):
    return [block for block in message.blocks if block.kind is Kind.QUOTE]


async def until_asked(student, topic="erosion"):
    reply = await student.say(f"/teach {topic}")
    while reply.messages[-1].move is not Move.QUESTION:
        reply = await student.say("/next")
    return reply


def answer_to(student, reply):
    with student.tutor.db.read() as conn:
        card = cards.get(conn, student.learner, reply.messages[-1].cards[0])
    assert card.askable
    return card.back


async def test_a_lesson_opens_with_the_definition_covers_its_topic_and_ends_with_a_recap(pupil):
    messages = await go_through(pupil, "erosion")
    steps = [message for message in messages if message.move is Move.LESSON]
    assert "Erosion is the wearing away" in quotes(steps[0])[0].text
    assert "Waterfalls" in steps[0].text
    taught = " ".join(quote.text for step in steps for quote in quotes(step))
    assert all(fact in taught for fact in ("Attrition", "shaped like a V", "gorge", "oxbow"))
    assert "lag time" not in taught
    assert all(quote.label for step in steps for quote in quotes(step))
    assert sum(message.move is Move.QUESTION for message in messages) >= 2
    assert messages[-1].move is Move.LESSON_END


async def test_a_long_topic_fits_one_lesson_of_short_steps(student):
    parts = (
        f"## Reach {n}\n\n"
        + " ".join(f"At station {n}{k} the channel is {n + k} metres across in spring." for k in range(9))
        for n in range(1, 31)
    )
    await give_notes(student, "# The Tarn survey\n\n" + "\n\n".join(parts))
    messages = await go_through(student, "The Tarn survey")
    steps = [message for message in messages if message.move is Move.LESSON]
    assert messages[-1].move is Move.LESSON_END
    assert all(sum(len(quote.text.split()) for quote in quotes(step)) <= STEP_WORDS for step in steps)
    assert "Reach 30" in " ".join(step.text for step in steps)


async def test_a_term_is_taught_before_it_is_used(student):
    student.add(
        ("Tides", "The daily rise and fall of the sea."),
        ("Spring tide", "A tide of the greatest range, which comes at each syzygy."),
        ("Syzygy", "The moment when sun, moon and earth stand in one line."),
        name="Tides",
    )
    text = " ".join(
        quote.text for m in await go_through(student, "Tides") if m.move is Move.LESSON for quote in quotes(m)
    )
    assert text.index("stand in one line") < text.index("greatest range")


async def test_a_right_answer_moves_on_and_is_no_recall(pupil):
    reply = await until_asked(pupil)
    card_id = reply.messages[-1].cards[0]
    marked = await pupil.say(f"/answer {answer_to(pupil, reply)}")
    assert [message.move for message in marked.messages][:2] == [Move.VERDICT, Move.LESSON]
    assert marked.messages[0].verdict is Verdict.CORRECT
    assert not pupil.reviews()
    with pupil.tutor.db.read() as conn:
        assert reviews.schedule(conn, pupil.learner.id, card_id).due - utcnow() < timedelta(days=2)


async def test_a_wrong_answer_gets_the_point_again_and_one_more_try(pupil):
    await until_asked(pupil)
    missed = await pupil.say("/answer a kind of cheese")
    assert [message.move for message in missed.messages] == [Move.VERDICT, Move.QUESTION]
    assert quotes(missed.messages[0])
    assert await pupil.moves("/answer a kind of cheese") == ["verdict"]
    assert (await pupil.moves("/next"))[0] == "lesson"


async def test_what_the_reviews_show_known_is_skipped_and_said(student):
    known, *_ = student.add(
        ("What is a moraine?", "A ridge of rubble left by a glacier."),
        ("What is a cirque?", "A hollow like an armchair, where a glacier began."),
        ("What is a drumlin?", "A low hill of clay, drawn out by moving ice."),
        name="Ice",
    )
    with student.tutor.db.write() as conn:
        for days in (9, 6, 1):
            review = Review(known.id, utcnow() - timedelta(days), "correct", 3)
            scheduling.record(conn, student.learner.id, review)
    messages = await go_through(student, "Ice")
    assert "skipping “What is a moraine?”" in messages[0].text
    assert not any("rubble" in message.text for message in messages)


async def test_a_lesson_is_interrupted_left_and_resumed_elsewhere(tutor, pupil):
    await pupil.say("/teach erosion")
    assert await pupil.moves("what is the lag time?") == ["explain", "repeat"]
    step = (await pupil.say("/next")).messages[0]
    await pupil.say("/stop")
    await pupil.say("/quiz")
    spoken = Utterance("let's carry on with the lesson", Medium("speaker", spoken=True))
    resumed = (await tutor.hear(pupil.learner.id, spoken)).messages[0]
    assert (resumed.move, quotes(resumed)) == (Move.LESSON, quotes(step))


async def test_a_step_that_the_notes_have_lost_is_not_taught(pupil):
    await pupil.say("/teach erosion")
    await give_notes(pupil, NOTES.replace("becomes an oxbow lake", "becomes a billabong"))
    for _ in range(6):
        reply = await pupil.say("/next")
        assert "oxbow" not in reply.text
        if reply.messages[-1].move is Move.LESSON_END:
            break


async def test_a_lesson_whose_deck_is_removed_ends(tutor, pupil):
    await pupil.say("/teach erosion")
    with tutor.db.write() as conn:
        (own,) = [deck for deck in decks.visible(conn, pupil.learner) if deck.learner_id]
        decks.retire(conn, own.id, utcnow())
    assert await pupil.moves("/next") == ["lesson_end"]


async def test_explaining_it_back_is_judged(pupil):
    await go_through(pupil, "erosion")
    judged = (await pupil.say("A waterfall forms where hard rock lies on top of softer rock.")).messages[0]
    assert (judged.move, judged.stance) == (Move.CHECK, "supported")


async def test_a_lesson_with_no_topic_asks_for_one_and_one_not_in_the_notes_is_refused(pupil):
    assert await pupil.moves("/teach") == ["clarify"]
    assert await pupil.moves("waterfalls") in (["lesson"], ["lesson", "question"])
    assert (await pupil.moves("/teach the French Revolution"))[0] == "not_in_notes"


async def test_what_was_only_taught_is_no_weak_spot(pupil):
    await go_through(pupil, "erosion")
    assert "Weak spots" not in (await pupil.say("/progress")).text


async def test_a_lesson_on_a_files_title_has_every_heading_under_it(student):
    await give_notes(
        student, NOTES.replace("# Rivers\n", "# Rivers\n\nRivers carry rain and rock to the sea.\n")
    )
    text = " ".join(message.text for message in await go_through(student, "rivers"))
    assert all(fact in text for fact in ("to the sea", "oxbow", "lag time"))


async def test_headings_share_a_step_only_as_far_as_needed_and_nothing_is_taught_twice(student):
    parts = (
        f"## Gauge {n}\n\n- It stands {n} miles below the weir.\n- It was built in 19{n + 10}."
        for n in range(1, 17)
    )
    repeat = "".join(
        f"\n\n## {name}\n\n- Read each gauge daily.\n- Log it." for name in ("Routine", "Duties")
    )
    await give_notes(student, "# The Tarn survey\n\n" + "\n\n".join(parts) + repeat)
    steps = [m for m in await go_through(student, "The Tarn survey") if m.move is Move.LESSON]
    assert len(steps) == MOST_STEPS
    assert sum(step.text.count("Read each gauge daily") for step in steps) == 1
