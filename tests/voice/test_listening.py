import asyncio
from types import SimpleNamespace

import numpy as np
import pytest

from bot.channels import listening
from bot.ops.errors import BusyError, TooLongError, VivaError
from bot.store import learners
from bot.store.learners import Role
from bot.turn.reply import Message, Move, Reply
from tests.support import add_deck
from tests.support.audio import noise, silence, synthesize

pytestmark = pytest.mark.skipif(not listening.available(), reason="the speech extra is not installed")

NOTES = [("Which algorithm finds the best path?", "Viterbi"), ("What is polysemy?", "Many meanings.")]


@pytest.fixture
def hear(db):
    def hear(audio, learner=None):
        return listening.transcribe(SimpleNamespace(db=db), (learner or learners.owner(db)).id, audio)

    return hear


def words(text):
    return "".join(char for char in text.lower() if char.isalpha() or char == " ").split()


@pytest.mark.parametrize("format", ["ogg", "webm"])
async def test_what_phones_and_browsers_record_is_heard(hear, format):
    assert words(await hear(synthesize("The heart pumps blood.", format))) == [
        "the",
        "heart",
        "pumps",
        "blood",
    ]


@pytest.mark.parametrize("make", [silence, noise])
async def test_silence_and_noise_are_no_words_whatever_the_decks_hold(db, hear, make):
    add_deck(db, "Terms", NOTES)
    assert await hear(make(3)) is None


async def test_a_rare_term_is_heard_once_a_deck_has_it(db, hear):
    audio = synthesize("Viterbi.", "ogg")
    assert words(await hear(audio) or "") != ["viterbi"]
    add_deck(db, "Terms", NOTES)
    assert words(await hear(audio)) == ["viterbi"]


async def test_a_wrong_answer_is_not_turned_into_the_decks(db, hear):
    add_deck(db, "Terms", [("What is a word with a narrower meaning?", "A hyponym")])
    assert words(await hear(synthesize("It is a synonym."))) == ["it", "is", "a", "synonym"]


def test_a_learner_is_listened_to_with_their_own_decks_only(db):
    from bot.channels.speech.vocabulary import vocabulary_of

    add_deck(db, "Private", NOTES)
    guest = learners.identify(db, "test", "guest", Role.GUEST)
    assert "Viterbi" in vocabulary_of(db, learners.owner(db).id).terms
    assert vocabulary_of(db, guest.id).terms == ()


async def test_speech_after_a_long_pause_is_not_lost(hear):
    from bot.channels.speech.audio import decode, encode

    first, last = (
        decode(synthesize(line), 16_000, 60) for line in ("The heart pumps.", "The lungs breathe.")
    )
    heard = await hear(encode(np.concatenate([first, np.zeros(35 * 16_000), last]), 16_000, "wav"))
    assert {"heart", "lungs"} <= set(words(heard))


async def test_a_spoken_reply_can_be_understood(hear):
    audio = await listening.voice(
        Reply((Message.saying(Move.HINT, "It is **about** the weather today"),)), "ogg"
    )
    assert audio.startswith(b"OggS") and b"OpusHead" in audio[:100]
    assert {"weather", "today"} <= set(words(await hear(audio)))


async def test_length_is_limited(hear):
    for audio in (silence(listening.MAX_SECONDS + 2), bytes(listening.MAX_BYTES + 1)):
        with pytest.raises(TooLongError, match="60 seconds"):
            await hear(audio)


@pytest.mark.parametrize("audio", [b"", b"not audio", b"OggS" + bytes(200), b"\x89PNG\r\n\x1a\n" + bytes(50)])
async def test_what_is_no_recording_gets_a_clear_error(hear, audio):
    with pytest.raises(VivaError, match="couldn't play"):
        await hear(audio)


async def test_a_playlist_is_not_followed(hear, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.wav").write_bytes(silence(1))
    with pytest.raises(VivaError, match="couldn't play"):
        await hear(b"ffconcat version 1.0\nfile mine.wav\n")


async def test_a_crowd_is_refused_and_then_served_again(hear):
    audio = silence(20)
    results = await asyncio.gather(
        *(hear(audio) for _ in range(listening.MAX_WAITING + 8)), return_exceptions=True
    )
    assert any(isinstance(result, BusyError) for result in results)
    assert await hear(audio) is None


async def test_without_the_extra_the_learner_is_told_how_to_get_it(hear, monkeypatch):
    monkeypatch.setattr(listening, "available", lambda: False)
    with pytest.raises(VivaError, match=r"\./run speech"):
        await hear(b"audio")


def test_a_second_reading_mends_stray_words_and_never_swaps_the_decks_terms():
    from bot.channels.speech.vocabulary import Vocabulary

    vocabulary = Vocabulary.of(["Aerobic and anaerobic respiration both start with glycolysis."])
    first, second = "Aerobic respiration, with like all assist.", "anaerobic respiration with glycolysis."
    assert vocabulary.mend(first, second) == "Aerobic respiration, with glycolysis."
