"""Wrong options for multiple choice. They are written in the background, and a quiz only reads them."""

import re
from collections.abc import Callable, Sequence

from rapidfuzz import fuzz
from sqlalchemy.engine import Connection

from bot.models.entailment import relate
from bot.store import jobs, written
from bot.store.cards import Card
from bot.store.jobs import Job
from bot.store.schema import utcnow
from bot.writer import support
from bot.writer.model import Prompt, whole_lines
from bot.writer.passages import Passage, digest
from bot.writer.vetting import claim

KIND = "options"
NUMBER = 3
LONGEST_BACK = 25  # Words. Nobody reads four longer options.
_SHORT_BACK = 10  # Longer options cost more than their card did, so they wait until a quiz wants them.
_LONGEST_FRONT = 60
_UNASKED = -2  # The priority of options that no quiz has asked for: after every question.
_RIGHT_TOO = 0.1
_STATEMENT_WORDS = 5
_EVIDENCE_WORDS = 60

_TASK = (
    "You write the wrong options of a multiple-choice question. Each is false, yet tempting to a student who "
    "has not revised, and has the same form and length as the right answer. They differ from one another."
)
_EXAMPLES = (
    (
        "Q: Which gas do plants take in for photosynthesis?\nRight: Carbon dioxide",
        "- Oxygen\n- Nitrogen\n- Methane",
    ),
    (
        "Q: What is abrasion in a river?\nRight: The wearing away of the bed by carried stones",
        "- The dissolving of soluble rock by the water\n- The dropping of sediment where the flow slows\n"
        "- The bouncing of small pebbles along the bed",
    ),
)
_BULLET = re.compile(r"^(?:[-*•]|\w[.)])\s+")
_NO_OPTION = re.compile(r"\b(?:of the above|incorrect|wrong|false|option)\b|^Q:|^Right:", re.I)


def stored(conn: Connection, card: Card) -> tuple[str, ...]:
    """Two or three wrong options for a card as it now reads, or none."""
    return written.options(conn, card.id, digest(card.front, card.back)) or ()


def wanted(conn: Connection, cards: Sequence[Card], *, soon: bool = True) -> None:
    """Queue options for those cards that lack them: by default ahead of other work, in the order given."""
    lacking = (
        card
        for card in cards
        if suits(card)
        and (soon or len(card.back.split()) <= _SHORT_BACK)
        and written.options(conn, card.id, digest(card.front, card.back)) is None
    )
    priority = jobs.urgency(utcnow()) if soon else _UNASKED
    queued = {
        card.id: Job(card.deck_id, KIND, card.id, card.position, priority=priority - place * soon)
        for place, card in enumerate(lacking)
    }
    jobs.add(conn, *queued.values())


def suits(card: Card) -> bool:
    """Whether a card is short enough to ask as a choice, and has no options of its own."""
    is_short = 0 < len(card.back.split()) <= LONGEST_BACK and len(card.front.split()) <= _LONGEST_FRONT
    return card.askable and is_short and "\n" not in card.back and not (card.options or card.front_media)


def prompt(card: Card) -> Prompt:
    """The request for a card's wrong options."""
    text = f"Q: {' '.join(card.front.split())}\nRight: {card.back}"
    return Prompt(_TASK, _EXAMPLES, text, NUMBER * (10 + len(card.back) // 3))


def vet(
    card: Card, quote: str, text: str, give_way: Callable[[], None], nearby: Sequence[Passage] = ()
) -> tuple[str, ...]:
    """Those of the model's options that look like the right one and that the card and its source rule out."""
    kept: list[str] = []
    for line in whole_lines(text)[: NUMBER + 1]:
        option = _styled(_BULLET.sub("", line), card.back)
        if len(kept) < NUMBER and _is_parallel(option, card.back) and _is_new(option, [card.back, *kept]):
            give_way()
            if _is_wrong(option, card, quote) and not _is_stated(option, card, nearby):
                kept.append(option)
    return tuple(kept) if len(kept) >= NUMBER - 1 else ()


def _styled(option: str, right: str) -> str:
    """An option with the right one's full stop and capital, which would else tell them apart."""
    option = option.replace("**", "").rstrip(". ") + "." * right.endswith(".")
    is_name = right[:1].islower() and option[1:2].isupper()
    return option if is_name else (str.lower if right[:1].islower() else str.upper)(option[:1]) + option[1:]


def _is_parallel(option: str, right: str) -> bool:
    own, due = len(option.split()), len(right.split())
    return own > 0 and due / 2 - 1 <= own <= 1.5 * due + 2 and not _NO_OPTION.search(option)


def _is_new(option: str, others: Sequence[str]) -> bool:
    return all(fuzz.token_set_ratio(option.casefold(), other.casefold()) < 100 for other in others)


def _is_wrong(option: str, card: Card, quote: str) -> bool:
    if support.share(option, card.front) == 1:
        return False
    premise = f"{claim(card.front, card.back)} {quote}"
    return relate([(premise, claim(card.front, option))])[0].entailed < _RIGHT_TOO


def _is_stated(option: str, card: Card, nearby: Sequence[Passage]) -> bool:
    """Whether the notes say it elsewhere. A question often has more true answers than its card gives."""
    passage = max(nearby, key=lambda one: support.share(option, one.text), default=None)
    if not passage or support.share(option, passage.text) < 0.5:
        return False
    sentences = support.evidence(passage, option, _EVIDENCE_WORDS, about=card.front)
    said = option if len(option.split()) >= _STATEMENT_WORDS else claim(card.front, option)
    return support.relation(passage.topic, sentences, said).entailed >= 0.5
