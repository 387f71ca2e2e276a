"""The dialog, and no pattern of the channel's, tells "more" and "goodbye" from other words."""

import pytest

from bot.channels.speech import talk
from bot.channels.speech.scripts import SAY_MORE
from bot.turn.desk import Medium
from bot.tutor.admission import Utterance


@pytest.fixture
async def say(tutor, student):
    def said(text):
        return talk(tutor, student.learner.id, Utterance(text, Medium("test", spoken=True)))

    assert SAY_MORE in (await said("/sheet Biology")).text
    return said


@pytest.mark.parametrize(
    "words", ["More.", "Tell me more", "the rest", "Go on.", "keep going please", "don't stop"]
)
async def test_these_read_on(say, words):
    assert (await say(words)).continues


@pytest.mark.parametrize("words", ["tell me more about osmosis", "what are stop words"])
async def test_these_neither_read_on_nor_end(say, words):
    speech = await say(words)
    assert not speech.continues and not speech.finished


@pytest.mark.parametrize("words", ["Stop.", "cancel", "Okay, bye!", "that's all for today"])
async def test_these_end_the_conversation(say, words):
    assert (await say(words)).finished
