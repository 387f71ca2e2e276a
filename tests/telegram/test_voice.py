import pytest

from bot.channels import listening
from tests.support import audio
from tests.telegram.test_study import FORWARDED

pytestmark = pytest.mark.skipif(not listening.available(), reason="the speech extra is not installed")

ANSWERS = {"What do bees make?": "Honey", "What do cows drink?": "Water"}


async def test_a_whole_quiz_runs_on_voice_notes(phone, api):
    async def speak(line):
        got = await phone.speak(audio.synthesize(line, "ogg"))
        assert got[0]["text"].startswith("I heard: ") and got.methods[-1] == "sendVoice"
        return got

    phone.add(*ANSWERS.items(), name="Farm animals")
    got = await speak("Quiz me on farm animals.")
    for _ in ANSWERS:
        answer = next(back for front, back in ANSWERS.items() if front in got.text)
        got = await speak(f"It is {answer.lower()}.")
    assert "2 of 2" in got.text
    assert [review.verdict for review in phone.reviews()] == ["correct", "correct"]
    assert not api.refusals


async def test_a_forwarded_voice_note_is_never_an_answer(phone):
    await phone.say(f"/quiz card:{phone.add(*ANSWERS.items())[0].id}")
    voice = phone.file(audio.synthesize("It is honey.", "ogg"), duration=2)
    got = await phone.say(voice=voice, forward_origin=FORWARDED)
    assert got[0]["text"].startswith("I heard: ") and len(got) > 1
    assert not phone.reviews()


async def test_silence_noise_and_bad_recordings_make_no_review(phone, api):
    await phone.say(f"/quiz card:{phone.add(*ANSWERS.items())[0].id}")
    assert "too long" in (await phone.speak(b"OggS", seconds=listening.MAX_SECONDS + 1)).text
    assert not api.count("getFile")
    assert (await phone.speak(b"not a recording")).methods == ["sendMessage"]
    for sound in (audio.silence(1, "ogg"), audio.noise(1, "ogg")):
        assert (await phone.speak(sound))[0]["text"] == listening.NOT_CAUGHT
    assert not phone.reviews()
