"""The typed request: its form on a button, and that no words get past it."""

import ast
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dialog.commands import COMMANDS
from bot.ops.settings import project_dir
from bot.text.dates import read_when
from bot.turn.reply import Move
from bot.turn.request import WORDED, Intent, Pointer, Request

_TIMES = st.sampled_from(
    ["every other friday at 7", "in 90 minutes", "weekdays until 3 May", "an hour earlier"]
)
_REQUESTS = st.builds(
    Request,
    st.just(Intent.ANSWER),
    topics=st.lists(st.text(), max_size=3).map(tuple),
    words=st.text(),
    times=st.lists(_TIMES.map(read_when), max_size=2).map(tuple),
    count=st.none() | st.integers(),
    numbers=st.lists(st.integers(), max_size=2).map(tuple),
    zone=st.none() | st.text(),
    pointer=st.none() | st.sampled_from(Pointer),
    also=st.booleans(),
)


@given(_REQUESTS)
def test_a_button_makes_exactly_its_request(request_):
    assert Request.from_command(request_.command) == replace(request_, typed=True)


@pytest.mark.parametrize(
    "text",
    [
        "/answer x = 3",
        "/answer count",
        "/explain what's this",
        "/start_quiz count=five",
        "/start_quiz count=[5]",
        "/drop_plan sure=true",
        "/drop_plan words=cancel",
        "/set_reminder times=" + "[" * 5000,
        """/set_reminder times='[{"delay":1e999}]'""",
        "/nlu_fallback",
    ],
    ids=lambda text: text[:30],
)
def test_other_text_is_no_ready_made_request(text):
    assert Request.from_command(text) is None


@pytest.mark.parametrize("intent", sorted(set(Intent) - WORDED))
def test_only_an_answer_a_query_a_claim_or_the_labs_input_carries_words(intent):
    with pytest.raises(ValueError, match="no words"):
        Request(intent, words="don't")


def test_no_action_can_reach_the_utterance_but_through_the_request():
    for file in (project_dir() / "actions").rglob("*.py"):
        names = {
            node.attr for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.Attribute)
        }
        assert file.name == "turn.py" or not names & {"latest_message", "_tracker"}, file
    turn = Path(project_dir() / "actions/turn.py").read_text()
    assert turn.count("latest_message") == turn.count('latest_message["request"]') == 1


def test_every_button_is_a_command_and_none_is_english(kim):
    kim.add("Chemistry", ("What is a catalyst?", "It speeds up a reaction."))
    lines = ["hello", "remind me tomorrow", "7", "/remind", "my exam is on friday", "/add a :: b", "/xyzzy"]
    for line in lines:
        kim.say(line)
        for choice in (choice for message in kim.messages for choice in message.choices):
            name, _, rest = choice.say[1:].partition(" ")
            assert Request.from_command(choice.say) or (name in COMMANDS and (name == "quiz" or not rest))


def test_changes_are_undone_newest_first(kim):
    kim.say("remind me every day at 7pm", "/add Capital of Peru :: Lima")
    assert "“Capital of Peru” is no longer in" in kim.say("undo")
    assert kim.reminders
    assert "no reminders" in kim.say("/undo")
    assert (kim.say("/undo"), kim.last.move) == ("There is nothing to undo.", Move.UNDO)


def test_an_undo_button_takes_back_its_own_change_and_only_once(kim):
    kim.say("remind me every day at 7pm", "/cancel_reminder")
    undo = kim.last.choices[-1].say
    kim.say("remind me on friday at 9am", undo)
    assert len(kim.reminders) == 2
    assert "already" in kim.say(undo)


def test_undoing_an_old_change_asks_first(kim):
    kim.say("remind me every day at 7pm")
    kim.now += timedelta(days=2)
    assert "every day at 19:00?" in kim.say("/undo")
    assert kim.reminders
    kim.say("yes")
    assert not kim.reminders


_HELPS = "explain check_claim teach cheat_sheet ask_why ask_progress worry export_data undo"


@pytest.mark.parametrize("intent", _HELPS.split())
def test_a_mock_exam_gives_nothing_away(kim, intent):
    kim.add("Capitals", ("Capital of Peru?", "Lima"), ("Capital of Cuba?", "Havana"))
    kim.say("/exam", "/answer Gotham", Request(Intent(intent), ("Peru",)).command)
    assert [message.move for message in kim.messages] == [Move.DECLINED, Move.REPEAT]
