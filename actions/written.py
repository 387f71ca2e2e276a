"""Asking for written cards, and going through them."""

from collections.abc import Sequence
from dataclasses import replace

from actions import card_fixes
from actions.turn import Expecting, Turn, TutorAction
from bot import explain, writer
from bot.library import jobs, orders
from bot.store import cards, decks, written
from bot.store import jobs as queue
from bot.store.cards import Card
from bot.store.jobs import Job
from bot.text.phrasing import count, shorten
from bot.turn.focus import Focus
from bot.turn.reply import Block, Choice, Kind, Message, Move, say
from bot.turn.request import Intent, Request
from bot.writer.model import State

_CASES = ("case", "cases", "each case", "every case")
_DROP = "drop:"
_GOING_THROUGH = "the written cards"  # The focus's topic meanwhile.
_GO_THROUGH = Request(Intent.REVIEW_CARDS).button("Go through the written cards")


def _tell(turn: Turn, text: str, *choices: Choice) -> None:
    turn.say(Message.saying(Move.NOTE, text, *choices))


def _within_reach(turn: Turn) -> list[Card]:
    with turn.desk.db.read() as conn:
        return [
            card for deck in turn.desk.decks(conn) for card in cards.seen_in(conn, turn.desk.learner, deck.id)
        ]


def _sections_of(turn: Turn, found: Sequence[Card]) -> list[Card]:
    """The sections that some cards are, or that stand under the same heading, in the cards' order."""
    with turn.desk.db.read() as conn:
        every = [
            c
            for deck in {card.deck_id for card in found}
            for c in cards.seen_in(conn, turn.desk.learner, deck)
        ]
    places = list(dict.fromkeys((card.deck_id, card.path or card.passage_id or card.id) for card in found))
    return [c for place in places for c in every if not c.askable and (c.deck_id, c.path or c.id) == place]


def _meant(turn: Turn) -> list[Card] | None:
    """The cards that the request names or points at, or None if it does neither."""
    if turn.request.topic:
        return explain.find_cards(turn.desk, turn.request.topic)
    if not turn.request.pointer:
        return None
    with turn.desk.db.read() as conn:
        return cards.get_many(conn, turn.desk.learner, Focus.from_json(turn.get("focus")).cards[:1])


def _progress(turn: Turn) -> list[Block]:
    with turn.desk.db.read() as conn:
        names = {deck.id: deck.name for deck in turn.desk.decks(conn)}
        return [
            Block(Kind.ITEM, f"{names[key]}: {one.text}")
            for key, one in jobs.progress(conn, list(names)).items()
        ]


class MakeCards(TutorAction):
    """Puts a topic at the head of the writer's queue."""

    called = "action_make_cards"

    def act(self, turn: Turn) -> None:
        status, request = writer.status(), turn.request
        now = queue.urgency(turn.desk.now)
        if status.state in (State.OFF, State.UNABLE):
            _tell(turn, f"I can't write cards just now. {status.text}", Choice("Add one myself", "/add"))
        elif request.topic.casefold() in _CASES:
            lacking = "I can find no case names, such as “Smith v. Jones”, in your notes."
            _order(turn, orders.for_each_case(_within_reach(turn), now), "case", lacking)
        elif (found := _meant(turn)) is None:
            _report(turn)
        elif not found:
            missing = (
                f"I can't find “{shorten(request.topic, 80)}” in your notes, and I only write from them."
            )
            question = Message.saying(Move.NOTE, "Which topic shall I write cards on?")
            if request.topic:
                turn.say(Message.saying(Move.NOT_IN_NOTES, missing))
            else:
                turn.ask(Expecting.TOPIC, question)
        else:
            sections = _sections_of(turn, found)
            turn.desk.on_commit(lambda conn: queue.hurry(conn, [c.id for c in sections[:20]], turn.desk.now))
            lacking = "Your notes on that are cards already, or too short to write more from."
            _order(turn, orders.more(sections, request.topic, request.count, now - 1), "passage", lacking)


def _report(turn: Turn) -> None:
    if lines := _progress(turn):
        lead, more = (
            "I write cards from all your prose by myself:",
            "Name a topic, and I'll write more on it.",
        )
        turn.say(Message(Move.NOTE, (say(lead), *lines, say(more)), choices=(_GO_THROUGH,)))
    else:
        _tell(turn, "I write cards from prose, such as lecture notes, and your decks have none. Import some.")


def _order(turn: Turn, wanted: Sequence[Job], unit: str, lacking: str) -> None:
    learner = turn.desk.learner
    with turn.desk.db.read() as conn:
        own = {deck.id for deck in turn.desk.decks(conn) if decks.may_edit(learner, deck)}
        allowed = [job for job in wanted if job.deck_id in own]
        fresh = orders.fresh(conn, allowed)
        is_affordable = orders.is_affordable(conn, learner, fresh)
    if not wanted:
        _tell(turn, lacking)
    elif not allowed:
        _tell(turn, "Those notes are shared, so only their owner can have more cards written.", _GO_THROUGH)
    elif not fresh:
        _tell(turn, "I have already written all that I can on that.", _GO_THROUGH)
    elif not is_affordable:
        _tell(
            turn, f"A guest's notes get questions on {jobs.GUEST_WORDS:,} words, and that would go past it."
        )
    else:
        turn.desk.on_commit(lambda conn: queue.add(conn, *fresh))
        status = writer.status()
        wait = "They join your quizzes as they are done." if status.state is State.READY else status.text
        text = (
            f"I'm writing cards on {count(len(fresh), unit)}, and will keep those that your notes bear out."
        )
        topics = turn.request.topics if unit == "passage" else ()
        _tell(turn, f"{text} {wait}", Request(Intent.REVIEW_CARDS, topics).button(_GO_THROUGH.label))


class ReviewCards(TutorAction):
    """Shows the written cards one by one, each with its source, to keep, fix or drop."""

    called = "action_review_cards"

    def act(self, turn: Turn) -> None:
        request = turn.request = _decision(turn)
        ids = _written_ids(turn)
        with turn.desk.db.read() as conn:
            seen = {card.id: card for card in cards.get_many(conn, turn.desk.learner, ids)}
        last = request.id.removeprefix(_DROP)
        undo: tuple[Choice, ...] = ()
        if request.id.startswith(_DROP) and last in seen:
            undo = (card_fixes.remove(turn, dropped := seen.pop(last)),)
            _tell(turn, f"Dropped “{shorten(dropped.front, 80)}”.")
        left = [seen[key] for key in ids[ids.index(last) + 1 if last in ids else 0 :] if key in seen]
        if left:
            _show(turn, left[0], f"{len(seen) - len(left) + 1} of {len(seen)}", undo)
        elif last in ids:
            turn.set("focus", Focus().to_json())
            _tell(turn, "That was the last written card.", *undo, Choice("Quiz me", "/quiz"))
        else:
            none = f"I have written no cards{' on that' * bool(request.topic)} so far."
            turn.say(Message(Move.NOTE, (say(none), *_progress(turn))))


def _decision(turn: Turn) -> Request:
    """The request, with the card that it keeps or drops as its id, as a button would have it."""
    request, focus = turn.request, Focus.from_json(turn.get("focus"))
    is_new = request.intent is Intent.REVIEW_CARDS and request.topic
    if request.id or is_new or focus.topic != _GOING_THROUGH or not focus.cards:
        return request
    drops = request.intent is Intent.REMOVE_CARD and request.sure
    return replace(request, topics=tuple(turn.pending.get("topics", ())), id=_DROP * drops + focus.cards[0])


def _written_ids(turn: Turn) -> list[str]:
    """The written cards asked about, in the notes' order. Dropped ones hold their place."""
    found = explain.find_cards(turn.desk, turn.request.topic) if turn.request.topic else None
    sections = None if found is None else {section.id for section in _sections_of(turn, found)}
    with turn.desk.db.read() as conn:
        by_deck = [written.in_deck(conn, deck.id) for deck in turn.desk.decks(conn)]
    ordered = (card for deck in by_deck for card in sorted(deck, key=lambda card: (card.position, card.id)))
    return [card.id for card in ordered if sections is None or card.passage_id in sections]


def _show(turn: Turn, card: Card, place: str, undo: tuple[Choice, ...]) -> None:
    with turn.desk.db.read() as conn:
        quote = written.quote(conn, card.id)
    source = " › ".join(filter(None, (card.deck, card.place, *card.path[-1:])))
    blocks = (
        say(f"Written card {place}. I worded it, so check it against your notes."),
        Block(Kind.ITEM, f"Question: {card.front}"),
        Block(Kind.ITEM, f"Answer: {card.back}"),
        *([Block(Kind.QUOTE, quote, source, card.passage_id)] if quote else ()),
        say("Keep it, drop it or fix it?"),
    )
    onward = Request(Intent.REVIEW_CARDS, turn.request.topics, id=card.id)
    choices = (
        onward.button("Keep"),
        replace(onward, id=_DROP + card.id).button("Drop"),
        Request(Intent.FIX_CARD, (f"card:{card.id}",)).button("Fix"),
        *undo,
    )
    turn.say(Message(Move.NOTE, blocks, (card.id,), choices, written=True))
    stopped = "We'll stop there, and that card stays. “Drop it” removes it, and “/written” goes on."
    turn.expect(Expecting.DECISION, topics=list(turn.request.topics), if_declined=stopped)
    turn.set("focus", Focus(_GOING_THROUGH, (card.id,)).to_json())
