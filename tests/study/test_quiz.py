"""Quizzes, as a student meets them."""

import pytest
from fsrs import Rating

from bot.store import cards, reviews
from bot.turn.desk import Medium
from bot.turn.reply import Kind, Move, Verdict
from tests.study.capitals import CAPITALS, answer, open_card, ratings
from tests.support import CARDS, Student

LIVER = CARDS[4]


async def test_a_partial_answer_is_drawn_out_and_its_credit_builds_into_one_review(student):
    await open_card(student, LIVER)
    first = await answer(student, "it stores glucose as glycogen")
    assert first.verdict is Verdict.PARTIAL
    assert "bile" not in first.text
    assert [review.verdict for review in student.reviews()] == ["partial"]
    assert (
        await answer(student, "it makes bile for digesting fat and cleans toxins out of the blood")
    ).verdict is Verdict.CORRECT
    assert [review.verdict for review in student.reviews()] == ["correct"]


async def test_a_partial_answer_that_goes_nowhere_gets_a_hint_a_gap_and_then_the_rest(student):
    await open_card(student, LIVER)
    await answer(student, "it stores glucose as glycogen")
    hint, gap, told = [await answer(student, "it is large and brown") for _ in range(3)]
    assert "makes bile to digest fat" not in hint.text + gap.text
    assert "Fill in the gap" in gap.text
    assert "makes bile to digest fat" in told.text
    assert [review.verdict for review in student.reviews()] == ["partial"]


async def test_help_lowers_the_rating(student):
    await open_card(student, *CAPITALS[:2])
    await answer(student, "Lima")
    await student.say("/hint")
    await answer(student, "Nairobi")
    assert ratings(student) == [Rating.Good, Rating.Hard]


async def test_a_shown_card_returns_and_does_not_count_as_known(student):
    card = await open_card(student, CAPITALS[0])
    await student.say("/reveal")
    assert (await student.say("/next")).messages[0].cards == (card.id,)
    assert (await answer(student, "Lima")).verdict is Verdict.CORRECT
    assert ratings(student) == [Rating.Again]


async def test_a_missed_card_returns_once_before_the_end(student):
    card = await open_card(student, *CAPITALS[:2])
    await answer(student, "Quito")
    await student.say("/next")
    assert (await student.say("/answer Nairobi")).messages[-1].cards == (card.id,)
    await answer(student, "Quito")
    assert await student.moves("/next") == ["quiz_end"]


async def test_i_was_right_corrects_the_review_and_remembers_the_wording_for_that_learner(tutor, student):
    card = await open_card(student, *CAPITALS[:2])
    await answer(student, "City of Kings")
    assert await student.moves("I was right") == ["regrade", "question"]
    with tutor.db.read() as conn:
        assert reviews.count(conn, student.learner.id) == 1
        assert len(reviews.log(conn, student.learner.id)) == 2
        assert reviews.schedule(conn, student.learner.id, card.id).misses == 0
    await student.say(f"/quiz card:{card.id}")
    assert (await answer(student, "City of Kings")).verdict is Verdict.CORRECT


async def test_owning_up_changes_the_last_mark_and_returns_to_the_open_question(student):
    await open_card(student, *CAPITALS[:2])
    await answer(student, "Lima")
    assert await student.moves("actually I got that last one wrong") == ["regrade", "repeat"]
    assert ratings(student) == [Rating.Again]


async def test_what_cannot_be_read_is_left_to_the_student(student):
    await open_card(student, CARDS[0])
    assert (await answer(student, "它们为细胞提供能量")).verdict is Verdict.UNJUDGED
    assert not student.reviews()
    assert await student.moves("/right") == ["regrade", "quiz_end"]
    assert ratings(student) == [Rating.Good]


@pytest.mark.parametrize("by", ["letter", "text", "place"])
async def test_a_multiple_choice_is_graded_as_it_was_shown(student, by):
    backs = {card.id: card.back for card in student.add(*CAPITALS)}
    question = (await student.say("/quiz multiple choice")).messages[0]
    for _ in range(4):
        options = [block for block in question.blocks if block.kind is Kind.OPTION]
        index = [option.text for option in options].index(backs[question.cards[0]])
        assert index == question.correct_option
        said = {
            "letter": options[index].label.lower(),
            "text": options[index].text,
            "place": f"number {index + 1}",
        }[by]
        verdict, question = (await student.say(f"/answer {said}")).messages
        assert verdict.verdict is Verdict.CORRECT
    assert (
        await answer(student, "ABCD"[question.correct_option - 1 if question.correct_option else 1])
    ).verdict is Verdict.INCORRECT


async def test_a_card_that_keeps_failing_gets_an_easier_form(student):
    card = await open_card(student, ("Inertia", "The tendency of a body to keep its speed and direction."))
    await answer(student, "a sort of cheese from the north of Spain")
    await student.say("/next")
    await answer(student, "a sort of cheese from the north of Spain")
    question = (await student.say(f"/quiz deck:{card.deck_id}")).messages[0]
    assert "Which term" in question.text
    assert "Inertia" not in question.text
    assert (await answer(student, "inertia")).verdict is Verdict.CORRECT


async def test_a_cloze_wants_the_word_left_out(student):
    student.add(("Where do plants make sugar?", "Sugar is made inside the chloroplasts of the leaf."))
    assert "chloroplasts" not in (await student.say("/quiz cloze")).text
    assert (await answer(student, "chloroplast")).verdict is Verdict.CORRECT


async def test_a_mock_exam_gives_no_help_and_ends_with_a_report(student):
    made = student.add(*CAPITALS[:2])
    first = (await student.say(f"/exam deck:{made[0].deck_id}")).messages[0]
    for request in ("/hint", f"/explain card:{first.cards[0]}"):
        assert await student.moves(request) == ["declined", "repeat"]
    noted = await answer(student, next(card.back for card in made if card.id == first.cards[0]))
    assert noted.verdict is None
    report = (await student.say("/answer Atlantis")).messages[-1]
    assert report.move is Move.QUIZ_END
    assert "1 out of 2" in report.text
    await student.say("/right 2")
    assert [review.verdict for review in student.reviews()] == ["correct", "correct"]


async def test_a_note_is_fixed_for_one_learner_and_the_fix_can_be_undone(tutor, student):
    card_id = (await student.say("/explain what does the ribosome make")).messages[0].cards[0]

    def back_for(learner):
        with tutor.db.read() as conn:
            return cards.get(conn, learner, card_id).back

    await student.say("/flag")
    await student.say("Chains of amino acids")
    assert (back_for(student.learner), back_for(Student(tutor).learner)) == (
        "Chains of amino acids",
        "Proteins",
    )
    await student.say(f"/fix undo card:{card_id}")
    assert back_for(student.learner) == "Proteins"


async def test_a_card_removed_while_open_is_passed_over(tutor, student):
    card = await open_card(student, *CAPITALS[:2])
    with tutor.db.write() as conn:
        cards.fix(conn, student.learner.id, card.id, hidden=True)
    assert await student.moves("/answer Lima") == ["skip", "question"]


async def test_a_drill_is_checked_and_scheduled_like_a_card(student):
    assert (await student.say("/quiz drills")).messages[0].cards[0].startswith("drill:")
    assert (await answer(student, "-987654")).verdict is Verdict.INCORRECT
    assert student.reviews()[0].card_id.startswith("drill:")


async def test_by_ear_a_card_that_cannot_be_spoken_is_left_out(tutor):
    listener = Student(tutor, Medium("test", spoken=True))
    code, plain = listener.add(("What is the loop?", "for (i=0;i<n;i++) { a[i]=b[i]*c[i]; }"), CAPITALS[0])
    assert "1 of 1" in (reply := await listener.say(f"/quiz deck:{code.deck_id}")).text
    assert reply.messages[0].cards == (plain.id,)


async def test_progress_has_a_chart_where_the_channel_has_pictures(tutor):
    for pictures in (True, False):
        learner = Student(tutor, Medium("test", pictures=pictures))
        await open_card(learner, *CAPITALS[:2])
        await answer(learner, "Quito")
        progress = (await learner.say("/progress")).messages[0]
        assert "capital of Peru" in progress.text
        assert bool(progress.picture and progress.picture.png.startswith(b"\x89PNG")) is pictures


async def test_the_open_question_can_be_had_as_a_multiple_choice(student):
    await open_card(student, *CAPITALS)
    easier = (await student.say("/hint multiple choice")).messages[0]
    assert (await student.say("abcd"[easier.correct_option])).messages[0].verdict is Verdict.CORRECT
    assert ratings(student) == [Rating.Hard]


async def test_a_missed_card_can_be_tried_again_at_once(student):
    card = await open_card(student, *CAPITALS)
    await answer(student, "Quito")
    assert (await student.say("let me try that again")).messages[0].cards == (card.id,)


@pytest.mark.parametrize("words", ["actually I got that one wrong", "I was wrong on 1"])
async def test_a_mark_can_be_disputed_in_words_after_the_summary(student, words):
    await open_card(student, CAPITALS[0])
    assert await student.moves("Lima") == ["verdict", "quiz_end"]
    assert await student.moves(words) == ["regrade"]
    assert ratings(student) == [Rating.Again]


async def test_no_option_gives_itself_away_by_the_questions_own_words(student):
    await open_card(
        student,
        ("How does a glacier shape valleys?", "As it creeps, a glacier grinds the rock into a wide trough."),
        ("How does a river shape land?", "Fast water in a river cuts a narrow gorge downward."),
        ("How does wind shape deserts?", "Blown sand piles up into dunes that wander."),
    )
    options = [
        block.text
        for block in (await student.say("/hint multiple choice")).messages[0].blocks
        if block.kind is Kind.OPTION
    ]
    assert len(options) == 3
    assert not any("glacier" in option for option in options)


async def test_new_cards_come_from_the_deck_that_was_just_discussed(student):
    first, *_ = student.add(*CAPITALS, name="Geography")
    student.add(("What is a minim?", "A note of two beats"), name="Music")
    await student.say(f"/explain card:{first.id}")
    assert "capital" in (await student.say("/quiz")).text


async def test_a_course_can_be_named_by_its_beginning(student):
    student.add(*CAPITALS, name="Geography")
    student.add(("What is a minim?", "A note of two beats"), name="Music")
    assert "capital" in (await student.say("/quiz geog")).text
    assert "in Geography" in (await student.say("/course geog")).text


async def test_another_form_keeps_the_running_quizs_topic(student):
    first, *_ = student.add(*CAPITALS, name="Geography")
    student.add(("What is a minim?", "A note of two beats"), name="Music")
    await student.say(f"/quiz deck:{first.deck_id}")
    await student.say("/explain minim")
    assert "capital" in (await student.say("/quiz multiple choice")).text
