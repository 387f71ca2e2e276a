"""Multiple choice as Telegram's own quiz."""

from dataclasses import dataclass

from telegram.constants import PollLimit

from bot.channels.telegram.layout import units
from bot.turn.reply import Block, Choice, Kind, Message


@dataclass(frozen=True)
class Quiz:
    """A multiple choice that fits a quiz poll."""

    before: tuple[Block, ...]  # What is said ahead of the poll.
    question: str
    options: tuple[str, ...]
    answers: tuple[str, ...]  # What choosing each option says.
    correct: int
    others: tuple[Choice, ...]  # The buttons that are no answers.


def as_quiz(message: Message) -> Quiz | None:
    """The message as a quiz. None where it must not show the right option, as in an exam, or does not fit."""
    options = [block for block in message.blocks if block.kind is Kind.OPTION]
    asked = [block for block in message.blocks if block.kind is Kind.ASK]
    if message.correct_option is None or message.picture or len(asked) != 1:
        return None
    if not 2 <= len(options) <= PollLimit.MAX_OPTION_NUMBER:
        return None
    texts = tuple(" ".join(option.plain.split()) for option in options)
    question = asked[0].text.strip()
    if "\n" in question or not 0 < units(question) <= PollLimit.MAX_QUESTION_LENGTH:
        return None
    if max(map(units, texts)) > PollLimit.MAX_OPTION_LENGTH:
        return None
    says = {choice.label: choice.say for choice in message.choices}
    answers = tuple(says.get(option.label, f"/answer {option.label}") for option in options)
    before = tuple(block for block in message.blocks if block.kind not in (Kind.ASK, Kind.OPTION))
    introduced = " ".join([*(block.text for block in before), question])
    if all(block.kind is Kind.SAY for block in before) and units(introduced) <= PollLimit.MAX_QUESTION_LENGTH:
        before, question = (), introduced
    others = tuple(choice for choice in message.choices if choice.say not in answers)
    return Quiz(before, question, texts, answers, message.correct_option, others)
