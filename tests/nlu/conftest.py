from dataclasses import dataclass

import pytest

from bot.turn.reply import Act

ACTS = {act.value for act in Act}


@dataclass(frozen=True)
class Parse:
    intent: str
    ranking: list[dict]
    acts: list[str]
    topics: list[str]


@pytest.fixture
def parse(tutor):
    """The trained pipeline's reading of a text, given some slots."""
    processor = tutor.dialog.processor

    def run(text, **slots):
        data = processor.understand(text, processor.tracker_for("", slots))
        return Parse(
            data["intent"]["name"],
            data["intent_ranking"],
            [entity["entity"] for entity in data["entities"] if entity["entity"] in ACTS],
            [entity["value"] for entity in data["entities"] if entity["entity"] == "topic"],
        )

    return run


@pytest.fixture
def asked(parse):
    """The intent of a text while a card is open."""

    def run(text, front="What does the spleen do?", back="It filters blood.", options=(), **slots):
        card = {"front": front, "back": back, "options": list(options)}
        return parse(text, phase="asked", open_card=card, **slots).intent

    return run
