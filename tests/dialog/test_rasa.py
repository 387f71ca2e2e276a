"""The project as Rasa sees it, and the parts of Rasa that Viva leans on."""

import itertools
import subprocess

import pytest
from rasa.core.processor import MessageProcessor
from rasa.shared.core.events import ActionExecuted, UserUttered

from actions.turn import Expecting
from bot.dialog.commands import COMMANDS
from bot.dialog.local_action import executor
from bot.turn import conversations
from bot.turn.reply import Move
from tests.support.servers import VIVA


@pytest.mark.parametrize(
    "args", ["data validate --fail-on-warnings", "test core --fail-on-prediction-errors --no-plot --out {}"]
)
def test_rasas_own_checks_pass(tutor, tmp_path, args):
    done = subprocess.run(
        [*VIVA, "rasa", *args.format(tmp_path).split()], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]


def test_the_domain_and_the_code_agree(tutor):
    domain = tutor.dialog.processor.domain
    assert set(domain.user_actions) == set(executor().actions)
    assert {command.intent for command in COMMANDS.values()} <= set(domain.intents)
    expecting = next(slot for slot in domain.slots if slot.name == "expecting")
    assert set(expecting.values) - {"__other__"} == {what.value for what in Expecting}


def test_every_intent_has_an_action_in_every_phase_and_remembered_predictions_are_rasas(tutor):
    processor = tutor.dialog.processor
    intents = {command.intent for command in COMMANDS.values()} | {
        "thank",
        "goodbye",
        "promise",
        "out_of_scope",
    }
    for intent, phase in itertools.product(sorted(intents), ["idle", "asked", "rating", "graded"]):
        tracker = processor.tracker_for("someone", {"phase": phase, "focus": {"topic": intent}})
        tracker.update(
            UserUttered("words", {"name": intent}, [{"entity": "directive", "value": "directive"}])
        )
        stock = MessageProcessor._predict_next_with_tracker(processor, tracker).max_confidence_index
        assert processor._predict_next_with_tracker(tracker).max_confidence_index == stock
        assert processor.domain.action_names_or_texts[stock] != "action_listen", (intent, phase)


async def test_a_turn_starts_from_as_little_late_in_a_conversation_as_early(tutor, student):
    def events_at_start():
        with tutor.db.read() as conn:
            slots = conversations.load(conn, student.learner.id).slots
        return tutor.dialog.processor.tracker_for("someone", slots).events

    await student.say("/quiz")
    early = len(events_at_start())
    for _ in range(conversations.KEPT_TURNS // 2 + 30):
        assert (await student.say("/skip")).messages[0].move is Move.SKIP
        await student.say("/quiz")
    assert len(events_at_start()) == early
    assert sum(isinstance(event, ActionExecuted) for event in events_at_start()) == 1
    with tutor.db.read() as conn:
        assert len(conversations.history(conn, student.learner.id, 10_000)) < conversations.KEPT_TURNS + 50
