import asyncio
import json

import pytest

from bot.channels import listening
from bot.channels.telegram.conversation import MENU
from tests.telegram.phone import Phone, buttons
from tests.telegram.stand_in import until

CAPITALS = [
    (f"What is the capital of {land}?", city)
    for land, city in {
        "Peru": "Lima",
        "Norway": "Oslo",
        "Italy": "Rome",
        "Egypt": "Cairo",
        "Japan": "Tokyo",
    }.items()
]
FORWARDED = {"type": "hidden_user", "date": 1, "sender_user_name": "A classmate"}
NOTES = b"Q: What is the capital of Peru?\nA: Lima\n\nQ: What is the capital of Norway?\nA: Oslo\n"


async def ask(phone, pair=CAPITALS[0]):
    """Open a question on a card of the learner's own."""
    return await phone.say(f"/quiz card:{phone.add(pair)[0].id}")


async def test_a_quiz_runs_on_text_and_buttons(phone, api):
    assert "Viva" in (await phone.say("/start")).text
    assert "capital of Peru" in (await ask(phone)).text
    assert await phone.press("Hint")
    await phone.say("Lima")
    assert [review.verdict for review in phone.reviews()] == ["correct"]
    assert not api.open_presses and not api.refusals
    assert api.count("sendChatAction") >= 3


async def test_the_menu_is_set_and_a_command_may_name_the_bot(phone, api):
    assert (await phone.say("/help@viva_test_bot")).text == (await phone.say("/help")).text
    assert api.commands == [name for name, _ in MENU]


async def test_progress_comes_with_a_chart(phone):
    await ask(phone)
    await phone.say("Lima")
    assert "sendPhoto" in (await phone.say("/progress")).methods


async def test_a_multiple_choice_is_a_quiz_poll_marked_as_shown(phone):
    phone.add(*CAPITALS, name="Capitals")
    poll = (await phone.say("quiz me on capitals with multiple choice"))[-1]
    [right] = poll["correct_option_ids"]
    assert poll["type"] == "quiz" and "A" not in buttons(poll)
    answer = next(back for front, back in CAPITALS if front in poll["question"])
    assert answer in poll["options"][right]["text"]
    await phone.press("Hint")
    await phone.vote(poll, right)
    await phone.vote(poll, right)
    assert [review.verdict for review in phone.reviews()] == ["correct"]


@pytest.mark.parametrize("back", ["<class 'int'>", "max_value * 2", "d = {} & [a](b) `c` &lt; \\n"])
async def test_markup_arrives_as_typed(phone, back):
    await ask(phone, ("What does it print?", back))
    assert back in (await phone.press("Show answer")).text


async def test_a_long_reply_arrives_whole_with_its_buttons_last(phone, api):
    front = " ".join(f"Point 😀 {n} matters." for n in range(400))
    got = await ask(phone, (front, "Yes"))
    assert len(got) > 1 and not api.refusals
    assert front in " ".join(got.text.split())
    assert [bool(buttons(sent)) for sent in got] == [False] * (len(got) - 1) + [True]


async def test_a_button_with_more_than_64_bytes_to_say_works(phone):
    name = "Общаябиологиядляпервогокурсавесна"
    phone.add(CAPITALS[0], name=name)
    await phone.say("/decks")
    assert name in (await phone.press(name)).text
    await phone.say(f"/remind tomorrow, {name}")
    assert "time zone" in (await phone.press("19:00")).text


async def test_a_redelivered_update_is_answered_once(phone):
    await ask(phone)
    await phone.say("Lima")
    assert not await phone.do(**phone.last_update)
    assert len(phone.reviews()) == 1


async def test_a_double_tap_acts_once_and_a_stale_button_not_at_all(phone, api):
    await phone.say(f"/quiz deck:{phone.add(*CAPITALS)[0].deck_id}")
    question, [verdict] = phone.got[-1], await phone.say("Atlantis")
    api.push(callback_query=phone.tap("I was right", verdict))
    got = await phone.press("I was right", verdict)
    assert got.text.count("Question 2") == 1 and "earlier message" not in got.text
    assert "earlier message" in (await phone.press("Skip", question)).text
    assert [review.verdict for review in phone.reviews()] == ["correct"] and not api.open_presses


async def test_a_press_counts_even_if_it_is_too_late_to_acknowledge(phone, api):
    await ask(phone)
    tap = phone.tap("Show answer")
    api.open_presses.clear()
    assert "Lima" in (await phone.do(callback_query=tap)).text


async def test_unknown_button_data_changes_nothing(phone):
    await ask(phone)
    assert "too old" in (await phone.do(callback_query={**phone.tap("Skip"), "data": "#nothing"})).text


async def test_an_edited_answer_makes_no_second_review(phone):
    await ask(phone)
    await phone.say("Oslo")
    edited = {**phone.last_update["message"], "text": "Lima", "edit_date": 2}
    assert "edits" in (await phone.do(edited_message=edited)).text
    assert [review.verdict for review in phone.reviews()] == ["incorrect"]


async def test_a_chat_keeps_its_order_while_other_chats_go_on(phone, api, tutor):
    api.hold["sendMessage", phone.id] = gate = asyncio.Event()
    for minutes in range(1, 6):
        api.push(message=phone.message(f"/remind in {minutes} hours"))
    assert await Phone(api, tutor.db).say("/help")
    assert not phone.got
    gate.set()
    await until(lambda: len(phone.got) == 5)
    assert [sent["text"].split()[4] for sent in phone.got] == list("12345")


async def test_a_document_becomes_the_learners_own_deck_and_exports_back(phone, api, tutor):
    assert "2 cards" in (await phone.upload("capitals.txt", NOTES)).text
    assert "capital of" in (await phone.press("Quiz me on it")).text
    await phone.say("/export")
    await phone.press("capitals")
    [file] = await phone.press("JSON Lines")
    assert file["filename"] == "capitals.jsonl"
    assert [json.loads(line)["back"] for line in file["document"].splitlines()] == ["Lima", "Oslo"]
    other = Phone(api, tutor.db)
    assert "sendDocument" not in (await other.say("/export capitals csv")).methods
    assert (
        "sendDocument"
        not in (await other.do(callback_query={**phone.tap("CSV"), "from": other.user})).methods
    )


async def test_a_deck_is_exported_in_words_and_removed_after_asking(phone):
    phone.add(*CAPITALS, name="Capitals")
    assert "Capitals" in (await phone.say("export my capitals deck")).text
    assert (await phone.press("Anki"))[0]["filename"] == "Capitals.apkg"
    assert "shared" in (await phone.say("/remove Biology now")).text
    await phone.say("/remove capitals")
    await phone.press("Remove it")
    assert "can't find" in (await phone.say("/deck capitals")).text


async def test_a_removed_deck_comes_back_with_its_file(phone):
    first = await phone.upload("capitals.txt", NOTES)
    await phone.say("/remove capitals now")
    again = await phone.upload("capitals.txt", NOTES)
    assert buttons(first[0])["Quiz me on it"] == buttons(again[0])["Quiz me on it"]
    assert "yours alone" in (await phone.say("/deck capitals")).text


async def test_files_that_cannot_be_taken_are_explained(phone, api):
    assert "20 MB" in (await phone.upload("huge.pdf", b"x", file_size=21 * 2**20)).text
    assert not api.count("getFile")
    assert "20 MB" in (await phone.upload("lying.pdf", bytes(21 * 2**20), file_size=5)).text
    assert "empty.txt" in (await phone.upload("empty.txt", b"")).text


async def exported(phone):
    data = json.loads((await phone.say("/mydata"))[0]["document"])
    return {card["front"]: card["back"] for card in data["cards"]}


async def test_forwarded_text_becomes_a_card_and_is_never_an_answer(phone):
    await ask(phone)
    await phone.say("What is a stoma? :: A pore in a leaf", forward_origin=FORWARDED)
    assert (await exported(phone))["What is a stoma?"] == "A pore in a leaf"
    assert not phone.reviews()


async def test_replying_with_add_makes_a_card_of_pasted_text(phone):
    await phone.say("/add Xylem", reply_to_message=phone.message("It carries water up from the roots."))
    assert await exported(phone) == {"Xylem": "It carries water up from the roots."}


async def test_a_learner_erases_their_data_only_by_typing_it_out(phone):
    await ask(phone)
    await phone.say("/erase")
    assert phone.learner
    await phone.say("/erase everything")
    assert not phone.learner


async def test_without_the_speech_extra_a_voice_note_is_told_how_to_turn_it_on(phone, monkeypatch):
    monkeypatch.setattr(listening, "available", lambda: False)
    assert (await phone.speak(b"OggS")).text == listening.HOW_TO_ENABLE
