"""Whole conversations, through the real Rasa model."""

import pytest

from bot.turn.reply import Act, Move, Verdict
from bot.tutor.admission import Utterance

ENZYME = ("What is a catalyst?", "A substance that speeds up a reaction without being used up.")
WRONG = "it is a kind of wooden chair"


@pytest.fixture
async def asked(student):
    """A student with a question open."""
    (student.card,) = student.add(ENZYME)
    assert await student.moves(f"/quiz card:{student.card.id}") == ["question"]
    return student


async def test_a_greeting_offers_a_quiz_that_can_be_taken_up(student):
    assert await student.moves("hello") == ["social"]
    assert await student.moves("yes please") == ["question"]


async def test_an_offer_can_be_declined_and_then_lapses(student):
    await student.say("hello")
    assert await student.moves("not right now thanks") == ["declined"]
    assert await student.moves("/yes") == ["social"]


async def test_a_five_question_quiz_runs_to_its_summary(student):
    backs = {
        card.id: card.back
        for card in student.add(*((f"What is {n} squared?", str(n * n)) for n in range(2, 9)))
    }
    reply = await student.say("quiz me")
    for _ in range(5):
        reply = await student.say(backs[reply.messages[-1].cards[0]])
        assert reply.messages[0].verdict is Verdict.CORRECT
    assert reply.messages[-1].move is Move.QUIZ_END
    assert "5 of 5 right" in reply.text
    assert (await student.say("how am I doing?")).messages[0].reviews == 5


@pytest.mark.parametrize(
    ("aside", "move"),
    [
        ("wait, what is osmosis?", "explain"),
        ("how am I doing so far?", "progress"),
        ("/help", "help"),
        ("/topics", "topics"),
    ],
)
async def test_an_aside_is_answered_and_the_question_comes_back_without_a_review(asked, aside, move):
    assert await asked.moves(aside) == [move, "repeat"]
    assert not asked.reviews()
    assert (await asked.say(ENZYME[1])).messages[0].verdict is Verdict.CORRECT


@pytest.mark.parametrize(
    "command", ["/hint", "/skip", "/reveal", "/stop", "/repeat", "/answer", "/hnt", "/restart"]
)
async def test_a_command_is_never_a_review(asked, command):
    assert Move.ERROR not in await asked.moves(command)
    assert not asked.reviews()


async def test_a_question_that_the_tutor_asks_in_an_aside_is_settled_first(asked):
    assert await asked.moves("/plan") == ["plan"]
    assert await asked.moves("in 3 weeks") == ["plan", "repeat"]


async def test_after_a_wrong_answer_the_tutor_shows_the_note_and_waits(asked):
    reply = await asked.say(WRONG)
    assert [(message.move, message.verdict) for message in reply.messages] == [
        (Move.VERDICT, Verdict.INCORRECT)
    ]
    assert reply.act is Act.CONSTATIVE
    assert "speeds up a reaction" in reply.text
    assert await asked.moves("next question please") == ["question"]


async def test_a_card_missed_twice_is_offered_an_explanation(asked):
    await asked.say(WRONG)
    await asked.say("/next")
    assert "Shall I explain" in (await asked.say(WRONG)).text
    explained = (await asked.say("yes")).messages[0]
    assert (explained.move, explained.cards[0]) == (Move.EXPLAIN, asked.card.id)


async def test_quiz_me_on_it_means_what_was_just_explained(student):
    explained = (await student.say("what is diffusion?")).messages[0]
    assert (await student.say("quiz me on it")).messages[0].cards == explained.cards[:1]


async def test_where_the_back_is_stop_that_word_is_an_answer(student):
    (card,) = student.add(("What does a red light mean?", "stop"))
    await student.say(f"/quiz card:{card.id}")
    assert (await student.say("stop")).messages[0].verdict is Verdict.CORRECT


@pytest.mark.parametrize(
    "text", ["/restart", "/session_start", " /back", '/start_quiz{"topic": "x"}', "/claim_right"]
)
async def test_rasas_slash_syntax_is_out_of_reach(tutor, text):
    assert tutor.dialog.read(text)["intent"]["name"] not in {"restart", "session_start", "back"}
    assert len(tutor.dialog.read(text)["intent_ranking"]) > 1  # It was classified, not obeyed.


async def test_braces_are_shown_as_typed(student):
    (card,) = student.add(("How is an empty dict made?", "d = {} or {phase} or {0[x"))
    await student.say(f"/quiz card:{card.id}")
    assert card.back in (await student.say("/reveal")).text


@pytest.mark.parametrize("text", ["   ", "\x00", "\ud800"])
async def test_blank_input_gets_a_prompt(student, text):
    assert await student.moves(text) == ["clarify"]


async def test_a_message_delivered_twice_counts_once(asked):
    first, second = await asked.say(WRONG, key="k"), await asked.say(WRONG, key="k")
    assert (second.messages, second.replayed) == (first.messages, True)
    assert len(asked.reviews()) == 1


async def test_a_button_holds_while_its_question_is_open_and_no_longer(student):
    turn = (await student.say("/quiz")).turn
    await student.say("/hint")
    assert (await student.say("/skip", turn=turn)).messages[0].move is Move.SKIP
    assert (await student.say("/skip", turn=turn)).messages[0].move is Move.CLARIFY


async def test_a_failing_action_gets_an_apology_and_changes_nothing(asked, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.study.quiz.ending.end", lambda *_: 1 / 0)
        assert await asked.moves(ENZYME[1]) == ["error"]
    assert not asked.reviews()
    assert await asked.moves(ENZYME[1]) == ["verdict", "quiz_end"]


async def test_another_learners_card_cannot_be_named(tutor, asked):
    stranger = type(asked)(tutor)
    for command in ("/quiz", "/explain", "/flag"):
        reply = await tutor.hear(
            stranger.learner.id, Utterance(f"{command} card:{asked.card.id}", stranger.medium)
        )
        assert "catalyst" not in reply.text


async def test_a_mistyped_command_is_asked_about_unless_the_answer_is_a_path(student):
    assert (await student.say("/progres")).choices[0].say == "/ask_progress"
    (card,) = student.add(("Which folder holds the system's settings?", "/etc"))
    await student.say(f"/quiz card:{card.id}")
    assert (await student.say("/etc")).messages[0].verdict is Verdict.CORRECT


@pytest.mark.parametrize("words", ["nah pass", "nope skip"])
async def test_a_refusal_before_a_command_does_not_hide_it(asked, words):
    assert (await asked.moves(words))[0] == "skip"


async def test_a_long_request_for_a_summary_is_no_demo(student):
    said = "summarise the reasons why the mitochondria of a muscle cell release so much energy from food"
    assert (await student.moves(said))[0] != "demo"


async def test_a_short_unknown_term_is_refused_as_it_was_typed(student):
    assert "“gru”" in (await student.say("what is gru?")).text
