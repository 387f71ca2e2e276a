"""The real model's words, as they follow a reply."""

import os

import pytest

from bot.turn import conversations
from bot.turn.reply import Kind, Move, Verdict
from bot.writer import choice
from bot.writer.aids import initials
from bot.writer.builtin import files
from tests.study.rivers import give_notes

pytestmark = pytest.mark.skipif(
    not (os.environ.get("TEST_LARGE_MODELS") or files.is_fetched()),
    reason="set TEST_LARGE_MODELS=1 to fetch it",
)


@pytest.fixture(scope="module", autouse=True)
def _writer_on(tutor):
    """With the background held back, the model works only on what these tests ask for."""
    with tutor.background.giving_way(), pytest.MonkeyPatch.context() as patch:
        patch.delenv("VIVA_LLM")
        model = choice.current()
        model.prepare()
        yield
        patch.undo()
        model.close()


@pytest.fixture
async def pupil(student):
    return await give_notes(student)


async def test_the_quote_comes_at_once_and_the_rewording_follows_while_other_turns_go_on(tutor, pupil):
    await pupil.say("how does a waterfall form?")
    sent = await pupil.say("I don't get it")
    assert sent.unfinished and [block.kind for block in sent.messages[0].blocks] == [Kind.QUOTE]
    growing = tutor.finish(pupil.learner.id, sent)
    final = await anext(growing)
    assert await pupil.moves("/progress") == ["progress"]
    async for grown in growing:
        final = grown
    assert [block.kind for block in final.messages[0].blocks] == [Kind.REWORDING, Kind.QUOTE]
    assert final.messages[0].written and not final.unfinished
    with tutor.db.read() as conn:
        assert conversations.history(conn, pupil.learner.id, 2)[0].reply.text == final.text


async def test_at_a_deadline_the_quote_stands_alone(tutor, pupil):
    sent = await pupil.say("/simpler meanders")
    final = await tutor.finished(pupil.learner.id, sent, 0)
    assert sent.unfinished and not final.unfinished
    assert final.text == sent.text


async def test_a_mnemonics_words_fit_the_lists_letters(tutor, pupil):
    final = await tutor.finished(pupil.learner.id, await pupil.say("/mnemonic processes of erosion"))
    (made,) = [block for block in final.messages[0].blocks if block.kind is Kind.REWORDING]
    assert initials(made.text.split()) == "HAAS"


async def test_a_harder_question_is_marked_against_the_notes_and_is_no_review(pupil):
    asked = (await pupil.say("/harder floods")).messages[0]
    assert (asked.move, asked.written) == (Move.QUESTION, True)
    assert (await pupil.say("/answer a kind of cheese")).messages[0].verdict is Verdict.INCORRECT
    assert not pupil.reviews()
