"""What every move shares: reading a request, quoting, refusing and moving the focus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.explain import filler, passages, wording
from bot.explain.passages import Passage
from bot.explain.search import Finding, search
from bot.explain.shelf import Shelf
from bot.explain.words import UNSPACED_RUN
from bot.store.cards import Card
from bot.turn.desk import Desk
from bot.turn.focus import Focus
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

REMEMBERED = 160  # Sentences that are known to have been shown.
CARD = "card:"
_LABEL = 40
_TOPIC = 120

MORE = Choice("More", "/more")
EXAMPLE = Choice("Example", "/example")
SIMPLER = Choice("Simpler", "/simpler")
TOPICS = Choice("Topics", "/topics")


@dataclass(frozen=True)
class Request:
    """An utterance, the topics that were picked out of it, and what was being discussed."""

    desk: Desk
    text: str
    topics: Sequence[str] = ()
    focus: Focus = Focus()  # noqa: RUF009

    @cached_property
    def shelf(self) -> Shelf:
        """The notes that the learner may see."""
        return Shelf(self.desk)

    @cached_property
    def question(self) -> str:
        """The utterance without its filler."""
        return filler.asked(self.text)

    @property
    def names_card(self) -> bool:
        """Whether the topic is `card:<id>`."""
        return any(topic.startswith(CARD) for topic in self.topics)

    @cached_property
    def card(self) -> Card | None:
        """The card that the topic names by its id, if the learner may see it."""
        return next(
            iter(
                self.shelf.cards(
                    [topic.removeprefix(CARD) for topic in self.topics if topic.startswith(CARD)]
                )
            ),
            None,
        )

    @cached_property
    def discussed(self) -> Card | None:
        """The card that "it" refers to. A demo leaves a topic and no card, so that one is looked up."""
        if self.focus.topic and not self.focus.cards:
            finding = search(self.shelf, self.focus.topic)
            return finding.cards[0] if finding.found else None
        return next(iter(self.shelf.cards(self.focus.cards[:1])), None)

    @property
    def it(self) -> str:
        """The name of what "it" refers to."""
        return wording.gist(self.focus.topic)


@dataclass(frozen=True)
class Response:
    """What the tutor says, and what is being discussed afterwards."""

    message: Message
    focus: Focus


def quoting(
    request: Request, move: Move, topic: str, parts: Sequence[Passage | Block], *, quiz: str = ""
) -> Response:
    """A message of passages and remarks, whose cards become the focus."""
    quoted = [part for part in parts if isinstance(part, Passage)]
    cards = tuple(dict.fromkeys(part.card.id for part in quoted))
    blocks = tuple(
        part if isinstance(part, Block) else Block(Kind.QUOTE, part.text, part.card.source, part.card.id)
        for part in parts
    )
    before = request.focus.shown if _goes_on(request, topic, cards) else ()
    shown = tuple(dict.fromkeys([*before, *(key for part in quoted for key in part.keys)]))[-REMEMBERED:]
    offers = [
        choice
        for choice, own in ((MORE, None), (EXAMPLE, Move.EXAMPLE), (SIMPLER, Move.SIMPLIFY))
        if move is not own
    ]
    if not quiz:
        first = quoted[0].card
        quiz = f"{CARD}{first.id}" if first.askable else topic[:_TOPIC]
    message = Message(move, blocks, cards, (*offers, quiz_on(quiz)))
    return Response(message, Focus(topic[:_TOPIC], cards, shown))


def _goes_on(request: Request, topic: str, cards: Sequence[str]) -> bool:
    return topic[:_TOPIC] in (request.focus.topic, request.it) or bool(set(cards) & set(request.focus.cards))


def saying(request: Request, move: Move, text: str, *choices: Choice) -> Response:
    """The tutor's own words, which leave the focus where it was."""
    return Response(Message.saying(move, text, *choices), request.focus)


def quiz_on(topic: str) -> Choice:
    """The button that starts a quiz."""
    return Choice("Quiz me", f"/quiz {topic}")


def topic_of(card: Card) -> str:
    """What a card is about, in few words where its front allows."""
    named = card.back.partition("\n")[0] if passages.is_cloze(card) else card.front
    return wording.name_in(named) or passages.title(card)


def offers_of(cards: Iterable[Card], count: int = 3) -> list[Choice]:
    """Buttons that explain the first few cards of different names."""
    by_name: dict[str, Choice] = {}
    for card in cards:
        by_name.setdefault(
            topic_of(card).casefold(), Choice(clipped(topic_of(card)), f"/explain {CARD}{card.id}")
        )
    return list(by_name.values())[:count]


def clipped(text: str, size: int = _LABEL) -> str:
    """A text cut to fit a button or a sentence."""
    return text if len(text) <= size else text[: size - 1].rstrip() + "…"


def which(request: Request, question: str, command: str) -> Response:
    """Ask what the learner means, with some of their topics as choices."""
    names = [topic.name for deck in request.shelf.decks for topic in request.shelf.topics(deck.id)]
    choices = [Choice(clipped(name), f"/{command} {name}") for name in list(dict.fromkeys(names))[:3]]
    return saying(request, Move.CLARIFY, question, *choices, TOPICS) if names else lacking(request, "")


def gone(request: Request) -> Response:
    """Say that a card named by its id is not there."""
    return saying(request, Move.NOT_IN_NOTES, "That card is not in your notes.", TOPICS)


def refusing(request: Request, finding: Finding) -> Response:
    """Say that the notes do not answer, and offer what comes nearest."""
    query = finding.query
    return lacking(request, query.subject if query.is_name else query.text, finding.cards)


def lacking(request: Request, asked: str, nearest: Sequence[Card] = ()) -> Response:
    """Say that the notes lack something, and offer the nearest cards and to add a note."""
    shelf = request.shelf
    if not shelf.decks:
        return saying(
            request,
            Move.NOT_IN_NOTES,
            "You have no notes yet. Import a file, or add a note.",
            Choice("Add a note", "/add"),
        )
    text = (
        f"I can't find “{clipped(asked, 80)}” in your notes."
        if asked and wording.is_name(asked)
        else "I can't find that in your notes."
    )
    if UNSPACED_RUN.search(asked) and any(index.spaced for index in shelf.indexes):
        text = (
            "I could search only the notes written in that script, and found no answer there. "
            "Ask with the English term to search the rest."
        )
    if shelf.unread:
        text += f" I'm still reading “{shelf.unread[0].name}”, so ask again in a moment."
    offers = offers_of(nearest)
    listed = [Block(Kind.ITEM, offer.label) for offer in offers]
    blocks = (say(f"{text} The nearest that they have:" if offers else text), *listed)
    add = Choice("Add a note", f"/add {clipped(asked, _TOPIC)} ::" if asked else "/add")
    return Response(Message(Move.NOT_IN_NOTES, blocks, choices=(*(offers or [TOPICS]), add)), request.focus)
