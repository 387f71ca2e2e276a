"""Summaries, mock exams and disputes add up to the questions set."""

import re
from random import Random

import pytest
from fsrs import Rating

from bot.store import cards, reviews
from bot.store.schema import utcnow
from bot.study.progress.figures import overview
from bot.turn.desk import Desk
from bot.turn.reply import Move, Verdict
from tests.study.capitals import CAPITALS, answer, open_card, ratings
from tests.support import CARDS


async def sit(student, *rights):
    """Start a mock exam on the capitals, and answer its first questions rightly or not."""
    made = student.add(*CAPITALS)
    backs = {card.id: card.back for card in made}
    reply = await student.say(f"/exam deck:{made[0].deck_id}")
    for right in rights:
        reply = await student.say(f"/answer {backs[reply.messages[-1].cards[0]] if right else 'Atlantis'}")
    return reply


def figures(student):
    return overview(Desk(student.tutor.db, student.learner, utcnow()))


def verdicts(student):
    return [review.verdict for review in student.reviews()]


async def test_nothing_shows_a_mock_exams_misses_before_its_report(student):
    await sit(student, False, False)
    assert (await student.moves("/progress"))[0] == "declined"
    assert len(student.reviews()) == 2
    assert figures(student).weak == [] and all(topic.recall is None for topic in figures(student).topics)
    await student.say("/stop")
    assert len(figures(student).weak) == 2


async def test_a_mock_exam_that_is_stopped_is_out_of_all_that_was_set(student):
    await sit(student, True, False)
    report = (await student.say("/stop")).text
    assert "1 out of 5 marks (20%)" in report
    assert "You said: Atlantis" in report
    assert report.count("(not reached)") == 3


async def test_the_report_can_be_shown_again_later_and_follows_disputes(student):
    await sit(student, True, False, False, True, True)
    assert "4 out of 5" in (await student.say("/right 2")).text
    await student.say("/quiz")
    await student.say("/stop")
    assert "4 out of 5" in (await student.say("/report")).text


@pytest.mark.parametrize(
    ("words", "right"),
    [
        ("question 2 was right", [2]),
        ("I was right on 1 and 2", [1, 2]),
        ("Q1 was right", [1]),
        ("I was right on the first one", [1]),
        ("/right 12", []),
        ("/right", []),
    ],
)
async def test_a_dispute_changes_the_questions_that_it_names_and_no_other(student, words, right):
    await sit(student, *[False] * 5)
    if "Shall I" in (await student.say(words)).text:
        await student.say("/yes")
    report = (await student.say("/report")).text
    assert [int(number) for number in re.findall(r"(\d)\. .*\(right\)", report)] == right
    assert verdicts(student).count("correct") == len(right)


async def test_a_dispute_with_no_number_asks_for_one(student):
    await sit(student, *[False] * 5)
    await student.say("/right")
    assert "question 4" in (await student.say("4")).text
    assert verdicts(student).count("correct") == 1


async def test_changes_of_mark_are_undone_one_by_one(student):
    card = await open_card(student, *CAPITALS[:1])
    await answer(student, "City of Kings")
    await student.say("/partly")
    await student.say("/right")
    await student.say("/undo")
    assert ratings(student) == [Rating.Hard]
    await student.say("/undo")
    assert ratings(student) == [Rating.Again]
    await student.say(f"/quiz card:{card.id}")
    assert (await answer(student, "City of Kings")).verdict is Verdict.INCORRECT


async def test_a_self_rating_that_is_undone_leaves_the_card_unseen(tutor, student):
    card = await open_card(student, CAPITALS[0])
    await student.say("/reveal")
    unseen = figures(student).new
    await student.say("/right")
    await student.say("/undo")
    with tutor.db.read() as conn:
        assert reviews.schedule(conn, student.learner.id, card.id) is None
    assert (student.reviews(), figures(student).new) == ([], unseen)


async def test_skips_and_hints_are_counted_as_what_they_were(student):
    await open_card(student, *CAPITALS)
    await answer(student, "Lima")
    await student.say("/hint")
    await answer(student, "Nairobi")
    await student.say("/skip")
    summary = (await student.say("/stop")).text
    assert "1 of 5 right first time, 1 right with help, 1 skipped and 2 not reached" in summary


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_is_done_the_summary_adds_up(student, seed):
    random, made = Random(seed), student.add(*CAPITALS)
    backs = {card.id: card.back for card in made}
    reply = await student.say(f"/quiz deck:{made[0].deck_id}")
    for _ in range(random.randint(3, 12)):
        right = f"/answer {backs.get(next(iter(reply.messages[-1].cards), ''), 'Bern')}"
        said = random.choice(
            [right, "/answer Bern", "/skip", "/hint", "/reveal", "/next", "/right", "/wrong"]
        )
        if (reply := await student.say(said)).messages[-1].move is Move.QUIZ_END:
            break
    else:
        reply = await student.say("/stop")
    tally = re.search(r"Quiz over: (.*?)\.", reply.text)[1].replace(" of 5", "")
    assert sum(map(int, re.findall(r"\d+", tally))) == 5


async def test_a_new_quiz_reports_the_one_that_it_replaces(student):
    await open_card(student, *CAPITALS)
    await answer(student, "Lima")
    assert "1 of 5 right first time" in (await student.say("/quiz")).text


async def test_a_new_quiz_in_a_mock_exam_asks_first(student):
    await sit(student, True)
    assert await student.moves("/quiz") == ["clarify"]
    assert await student.moves("/no") == ["declined", "repeat"]
    await student.say("/quiz")
    assert await student.moves("/yes") == ["quiz_end", "question"]


async def test_another_round_of_a_mock_exam_is_a_mock_exam(student):
    report = await sit(student, *[True] * 5)
    assert "Mock exam" in (await student.say(report.choices[0].say)).text


async def test_an_answer_that_was_just_explained_is_not_recall(student):
    card = await open_card(student, CARDS[0])
    await student.say(f"/explain card:{card.id}")
    assert (await answer(student, card.back)).verdict is Verdict.CORRECT
    assert ratings(student) == [Rating.Again]


async def test_an_aside_on_something_else_costs_nothing(student):
    await open_card(student, CAPITALS[0])
    await student.say("/explain osmosis")
    await answer(student, "Lima")
    assert ratings(student) == [Rating.Good]


async def test_why_explains_a_mark_and_changes_nothing(student):
    await open_card(student, CARDS[4])
    await answer(student, "it stores glucose as glycogen")
    before = student.reviews()
    reply = await student.say("/why")
    assert [message.move for message in reply.messages] == [Move.FEEDBACK, Move.REPEAT]
    assert "bile" in reply.text
    assert student.reviews() == before


@pytest.mark.parametrize("words", ["/fix Quito", "/flag", "that card is garbage, delete it"])
async def test_a_change_to_a_card_is_undone(tutor, student, words):
    card = await open_card(student, *CAPITALS)
    await student.say("/reveal")

    def seen():
        with tutor.db.read() as conn:
            return cards.get(conn, student.learner, card.id)

    if "Shall I" in (await student.say(words)).text:
        await student.say("/yes")
    assert seen() != card
    assert (await student.moves("/undo"))[0] == "undo"
    assert seen() == card
