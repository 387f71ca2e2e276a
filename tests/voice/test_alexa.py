import json
import re
from types import SimpleNamespace

import httpx
import pytest
from typer.testing import CliRunner

from bot.channels.alexa import open_channel
from bot.channels.alexa.intents import INTENTS, interaction_model, words_for
from bot.channels.alexa.skill import HOW_TO_ANSWER, HOW_TO_LINK, MAX_BODY, ONE_MOMENT, PATH
from bot.channels.speech import NOT_CAUGHT
from bot.cli import build_app
from bot.ops.errors import VivaError
from bot.ops.settings import Settings
from bot.store import learners, locks, reviews
from tests.support import CARDS, add_deck, app_for
from tests.voice.amazon import SKILL_ID, Echo, body_of


@pytest.fixture
def echo(tutor):
    return Echo(tutor)


def learner_of(tutor, echo):
    with tutor.db.read() as conn:
        return learners.find(conn, "alexa", echo.user)


def review_count(tutor, echo):
    with tutor.db.read() as conn:
        return len(reviews.standing(reviews.log(conn, learner_of(tutor, echo).id)))


async def link(echo, student):
    code = re.search(r"\d{8}", (await student.say("/link")).text)[0]
    return await echo.intent("LinkIntent", code=code.lstrip("0"))


async def test_a_whole_quiz_by_ear(tutor, echo):
    assert HOW_TO_LINK in await echo.launch()
    assert "directives" not in echo.response
    question = await echo.intent("AMAZON.YesIntent")
    assert question.startswith("Question 1")
    assert echo.response["reprompt"]["outputSpeech"]["text"] == question
    assert echo.response["shouldEndSession"] is False
    assert question not in await echo.say("hint")
    assert question.partition(": ")[2] in await echo.say("repeat")
    assert "Question 2" in await echo.say("skip")
    assert "I was right" in await echo.intent(
        "AnswerIntent", answer="it is a kind of cheese from the mountains"
    )
    assert "Question 3" in await echo.say("I was right")
    assert "1 of 5" in await echo.say("stop")
    assert echo.response["shouldEndSession"] is True
    assert review_count(tutor, echo) == 1


@pytest.mark.parametrize("carrier", ["", "my answer is "])
async def test_an_elicited_answer_is_marked(tutor, echo, carrier):
    assert CARDS[1][0] in await echo.intent("QuizIntent", topic="osmosis")
    assert "I was right" not in await echo.say(carrier + CARDS[1][1].lower())
    assert review_count(tutor, echo) == 1


async def test_the_open_question_waits_for_the_next_session(echo):
    await echo.intent("QuizIntent", topic="osmosis")
    assert await echo.send(type="SessionEndedRequest", reason="EXCEEDED_MAX_REPROMPTS") is None
    assert (await echo.launch()).endswith(f"{CARDS[1][0]} {HOW_TO_ANSWER}")


async def test_what_alexa_did_not_catch_is_not_an_answer(tutor, echo):
    question = await echo.intent("QuizIntent")
    for name in ("AMAZON.FallbackIntent", "SayIntent", "AnswerIntent", "UnheardOfIntent"):
        assert await echo.intent(name) == NOT_CAUGHT
        assert echo.response["reprompt"]["outputSpeech"]["text"] == question
    assert review_count(tutor, echo) == 0


@pytest.mark.parametrize("name", ["AMAZON.StopIntent", "AMAZON.CancelIntent"])
async def test_stop_and_cancel_end_the_session(echo, name):
    assert (await echo.intent(name)).endswith("Goodbye.")
    assert echo.response["shouldEndSession"] is True


async def test_every_intent_gets_a_spoken_reply(echo):
    values = {
        "topic": "osmosis",
        "other": "diffusion",
        "words": "hi",
        "claim": "enzymes are proteins",
        "answer": "no",
        "letter": "b.",
        "code": "1",
    }
    for name, intent in INTENTS.items():
        said = await echo.intent(name, **{slot: values[slot] for slot in intent.slots})
        assert said and "went wrong" not in said and not re.search(r"[/•“\n]", said), name


async def test_private_notes_are_heard_only_after_linking(echo, student):
    student.add(("What is a glacier?", "A slow river of ice <b> & snow."))
    assert "river of ice" not in await echo.intent("ExplainIntent", topic="glacier")
    assert "Linked" in await link(echo, student)
    assert "river of ice" in await echo.intent("ExplainIntent", topic="glacier")
    assert echo.response["outputSpeech"]["type"] == "PlainText"


async def test_few_codes_may_be_tried(tutor, echo, student):
    await echo.intent("AMAZON.HelpIntent")
    for _ in range(5):
        assert "wrong" in await echo.say("link one two three four five six seven eight")
    assert "Too many" in await link(echo, student)
    assert learner_of(tutor, echo).id != student.learner.id


async def test_stop_may_be_the_answer(echo, student):
    student.add(("What does a red traffic light mean?", "Stop"))
    await link(echo, student)
    await echo.intent("QuizIntent", topic="red traffic light")
    await echo.say("stop")
    assert echo.response["shouldEndSession"] is False
    assert len(student.reviews()) == 1


async def test_a_request_sent_twice_is_marked_once(tutor, echo):
    await echo.intent("QuizIntent", topic="osmosis")
    intent = {"name": "AnswerIntent", "slots": {"answer": {"value": CARDS[1][1]}}}
    body = body_of({"type": "IntentRequest", "intent": intent}, user=echo.user)
    assert (await echo.post(body)).json() == (await echo.post(body)).json()
    assert review_count(tutor, echo) == 1


async def test_a_late_reply_is_kept_for_the_next_turn(tutor):
    echo, hurried = Echo(tutor), Echo(tutor, deadline=0.01)
    await echo.intent("QuizIntent", topic="osmosis")
    hurried.user = echo.user
    with locks.lock(tutor.db, f"learner:{learner_of(tutor, echo).id}"):
        assert (
            await hurried.intent("AnswerIntent", answer="a kind of cheese from the mountains") == ONE_MOMENT
        )
    echo.attributes, echo.response = hurried.attributes, hurried.response
    assert "dilute solution" in await echo.say("go on")
    assert review_count(tutor, echo) == 1


async def test_the_server_mounts_it_and_refuses_what_is_not_signed(tutor):
    async with app_for(tutor, VIVA_ALEXA_SKILL_ID=SKILL_ID) as url, httpx.AsyncClient(base_url=url) as client:
        assert (await client.post(PATH, content=body_of({"type": "LaunchRequest"}))).status_code == 400
        assert (await client.post(PATH, content=bytes(MAX_BODY + 1))).status_code == 413


def test_it_is_off_without_a_skill_id(tmp_path):
    assert open_channel(SimpleNamespace(settings=Settings(tmp_path))) is None
    with pytest.raises(VivaError, match="amzn1"):
        open_channel(SimpleNamespace(settings=Settings(tmp_path, env={"VIVA_ALEXA_SKILL_ID": "viva"})))


def test_a_link_without_its_code_does_not_ask_for_one():
    assert words_for("LinkIntent", {}) == words_for("LinkIntent", {"code": "?"}) == ""


def test_the_model_keeps_to_amazons_rules():
    model = interaction_model(["TF-IDF", "tf-idf", "cell (plant)", "{}", "x" * 200], "viva tutor")
    language = model["interactionModel"]["languageModel"]
    assert [value["name"]["value"] for value in language["types"][0]["values"]] == ["tf-idf", "cell plant"]
    samples = [sample for intent in language["intents"] for sample in intent["samples"]]
    assert len(samples) == len(set(samples))
    for intent in language["intents"]:
        types = {slot["name"]: slot["type"] for slot in intent["slots"]}
        for sample in intent["samples"]:
            used = [types[name] for name in re.findall(r"{(\w+)}", sample)]
            assert re.fullmatch(r"[A-Za-z' {}]+", sample)
            # A search query needs a carrier phrase, and no other slot beside it.
            assert "AMAZON.SearchQuery" not in used or (len(used) == 1 and " " in sample)


def test_the_command_writes_the_owners_terms_and_nobody_elses(db, tmp_path):
    add_deck(
        db,
        "Mine",
        [("What is adenosine triphosphate (ATP)?", "Adenosine triphosphate (ATP) carries energy.")],
    )
    guest = learners.identify(db, "test", "guest", learners.Role.GUEST)
    add_deck(db, "Theirs", [("What is ribonucleic acid (RNA)?", "A messenger.")], learner_id=guest.id)

    def topics(*options):
        result = CliRunner().invoke(
            build_app(), ["alexa-model", *options], env={"VIVA_HOME": str(tmp_path / "home")}
        )
        return str(json.loads(result.stdout)["interactionModel"]["languageModel"]["types"]).lower()

    assert "triphosphate" in topics() and "ribonucleic" not in topics()
    assert "triphosphate" not in topics("--public")


async def test_a_lesson_a_claim_and_a_course_by_ear(echo):
    first = await echo.intent("TeachIntent", topic="biology")
    assert "Step 1" in first and echo.response["shouldEndSession"] is False
    said = [await echo.say(words) for words in ("go on", "next", "next")]
    assert any("Step 2" in text for text in said)
    await echo.say("stop")
    assert echo.response["shouldEndSession"] is True
    assert (await echo.intent("CheckIntent", claim="an enzyme is a protein")).startswith("Yes")
    assert "Biology" in await echo.intent("CourseIntent")
