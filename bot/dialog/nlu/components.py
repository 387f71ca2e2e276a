"""The pipeline's steps, as the graph components that `config.yml` names."""

# Rasa checks these signatures against typing's aliases, and takes no built-in generic for one.
# ruff: noqa: UP006, UP035, UP045

import pickle
from itertools import islice
from typing import Any, Dict, List, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.nlu.tokenizers.tokenizer import Token
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot import lab
from bot.dialog.nlu.entities import as_asked, entities_in
from bot.dialog.nlu.evidence import is_from_card
from bot.dialog.nlu.examples import READING, Example
from bot.dialog.nlu.intents import Guess
from bot.dialog.nlu.reading import Reader
from bot.dialog.nlu.situation import Situation, State
from bot.dialog.nlu.tagger import Tagger
from bot.dialog.nlu.understanding import Understanding
from bot.turn.reply import Act

_Kind = DefaultV1Recipe.ComponentType
_MODEL_FILE = "model.pickle"
_RANKING_LENGTH = 5
_CARRY_ANY_TEXT = {"add_note", "fix_card", "inform", "set_reminder"}
_CATCH_ALLS = {"explain", "out_of_scope"}  # Where a technique that the examples lack would land.
_CONFIDENT = 0.9


class _Step(GraphComponent):
    """A component with nothing to configure."""

    def __init__(self, storage: ModelStorage, resource: Resource) -> None:
        self._storage, self._resource = storage, resource

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "_Step":
        return cls(model_storage, resource)


class _TrainedStep(_Step):
    """A component whose model travels in Rasa's archive."""

    model: Any

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "_TrainedStep":
        step = cls(model_storage, resource)
        with model_storage.read_from(resource) as folder:
            step.model = pickle.loads((folder / _MODEL_FILE).read_bytes())
        return step

    def _save(self, model: object) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            (folder / _MODEL_FILE).write_bytes(pickle.dumps(model))
        return self._resource


@DefaultV1Recipe.register(_Kind.MESSAGE_FEATURIZER, is_trainable=True)
class UtteranceReader(_TrainedStep):
    """Gives each message its words and their vectors."""

    model: Reader

    def train(self, training_data: TrainingData) -> Resource:
        return self._save(Reader(message.get("text") for message in training_data.intent_examples))

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        messages = training_data.intent_examples
        readings = self.model.read_all([message.get("text") for message in messages])
        for message, reading in zip(messages, readings, strict=True):
            message.set(READING, reading)
        return training_data

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            reading = self.model.read(message.get("text"))
            message.set(READING, reading)
            # `rasa test nlu` scores entities token by token.
            message.set(
                "text_tokens", [Token(reading.text[start:end], start) for start, end in reading.spans]
            )
        return messages


@DefaultV1Recipe.register(_Kind.INTENT_CLASSIFIER, is_trainable=True)
class IntentAndActClassifier(_TrainedStep, IntentClassifier):
    """Sets the intent and the dialog act, given the state of the dialog."""

    model: Understanding

    def train(self, training_data: TrainingData) -> Resource:
        return self._save(Understanding(_examples(training_data)))

    def process(
        self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None
    ) -> List[Message]:
        for message in messages:
            reading, among = message.get(READING), _among(message)
            guess = (
                self.model.guess_among(reading, among)
                if among
                else self.model.guess(reading, _state(tracker))
            )
            _set_guess(message, guess)
        return messages


@DefaultV1Recipe.register(_Kind.INTENT_CLASSIFIER, is_trainable=False)
class DemoRecogniser(_Step):
    """Lets the lab claim a request for a demo, so that a new technique needs no training data."""

    def process(
        self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None
    ) -> List[Message]:
        for message in messages:
            if not _among(message) and _asks_for_demo(message, _state(tracker)):
                _set_guess(message, Guess({"demo": 1.0}, Act.DIRECTIVE))
        return messages


@DefaultV1Recipe.register(_Kind.ENTITY_EXTRACTOR, is_trainable=True)
class EntityExtractor(_TrainedStep):
    """Adds the entities that the intent takes, with their values."""

    model: Tagger

    def train(self, training_data: TrainingData) -> Resource:
        return self._save(Tagger(_examples(training_data)))

    def process(
        self, messages: List[Message], tracker: Optional[DialogueStateTracker] = None
    ) -> List[Message]:
        for message in messages:
            reading, intent = message.get(READING), message.get("intent")["name"]
            found = entities_in(reading, intent, self.model.find(reading, intent))
            if intent == "inform":
                found = as_asked(reading, _state(tracker), found)
            entities = [_entity(*entity, extractor=type(self)) for entity in found]
            message.set("entities", [*message.get("entities"), *entities], add_to_output=True)
        return messages


def _examples(training_data: TrainingData) -> list[Example]:
    return [Example.from_message(message) for message in training_data.intent_examples]


def _among(message: Message) -> tuple[str, ...]:
    """The intents that a typed command has left open."""
    return (message.get("metadata") or {}).get("among", ())


def _state(tracker: DialogueStateTracker | None) -> State:
    return State.from_slots(tracker.current_slot_values()) if tracker else State(Situation.UNKNOWN)


def _asks_for_demo(message: Message, state: State) -> bool:
    request = lab.recognise(message.get("text"))
    intent, confidence = message.get("intent")["name"], message.get("intent")["confidence"]
    if request is None or intent in _CARRY_ANY_TEXT:
        return False
    if state.card:
        return request.sure and not is_from_card(message.get("text"), state.card)
    return request.sure or (request.likely and (confidence < _CONFIDENT or intent in _CATCH_ALLS))


def _set_guess(message: Message, guess: Guess) -> None:
    likeliest = islice(guess.intents.items(), _RANKING_LENGTH)
    ranking = [{"name": name, "confidence": confidence} for name, confidence in likeliest]
    message.set("intent", ranking[0], add_to_output=True)
    message.set("intent_ranking", ranking, add_to_output=True)
    act = guess.act.value
    message.set("entities", [_entity(act, act, 0, 0, IntentAndActClassifier)], add_to_output=True)


def _entity(name: str, value: object, start: int, end: int, extractor: type) -> dict[str, Any]:
    return {"entity": name, "value": value, "start": start, "end": end, "extractor": extractor.__name__}
