"""The moves that survey the notes: a summary, and the list of topics."""

from collections.abc import Sequence

from bot.explain import following, passages, related, response, wording
from bot.explain.passages import Passage
from bot.explain.response import Request, Response
from bot.explain.search import search
from bot.explain.words import content
from bot.store.decks import Deck
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

POINTS = 5  # Sentences in a summary.
_LISTED = 20  # Lines in a list of topics.
_ALIKE = 0.6  # The share of its words that a sentence may have in common with an earlier one.
_EVERYTHING = frozenset(
    {"notes", "note", "deck", "decks", "everything", "course", "whole", "cards", "material", "entire"}
)


def summarize(request: Request) -> Response:
    """Quote the main sentences of a topic or a deck."""
    shelf = request.shelf
    if request.names_card and not request.card:
        return response.gone(request)
    topic = next(
        (
            topic
            for topic in request.topics
            if not _EVERYTHING.issuperset(wording.key_words(topic)) or not topic.isascii()
        ),
        "",
    )
    lead = request.card
    if lead:
        topic = response.topic_of(lead)
    elif not topic and request.discussed and not _EVERYTHING & set(wording.key_words(request.question)):
        topic, lead = request.it, request.discussed
    elif not topic:
        return _of_decks(request, shelf.decks)
    elif deck := related.deck_named(shelf, topic):
        return _of_decks(request, [deck])
    elif ids := related.grouped_under(shelf, topic):
        points = [passages.lead(passages.first(card)) for card in shelf.cards(related.spread(ids, POINTS))]
        return _summary(request, topic, points, topic)
    material = related.material(shelf, topic, 2 * POINTS, lead=lead)
    if not material.cards:
        return response.refusing(request, search(shelf, topic))
    parts = material.passages()
    parts.sort(key=lambda part: (part.card.id not in material.about, part.start > 0))
    points = [following.definition(material), *(_point(material, part) for part in parts)]
    return _summary(request, material.survey.query.subject or topic, points, topic)


def _point(material: related.Material, part: Passage) -> Passage:
    """What a passage adds to a summary: how it begins, or else its sentence that names the topic."""
    singles = (part.part(at, at + 1) for at in range(len(part.sentences)))
    naming = (one for one in singles if part.card.id not in material.about and material.mentions(one.text))
    return next(naming, passages.lead(part))


def _of_decks(request: Request, decks: Sequence[Deck]) -> Response:
    """A sentence from each of some decks' largest topics."""
    groups = [group for deck in decks for group in request.shelf.topics(deck.id)]
    if not groups:
        return response.lacking(request, "")
    largest = sorted(groups, key=lambda group: -len(group.card_ids))[:POINTS]
    each = -(-POINTS // len(largest))
    ids = [
        card_id for group in groups if group in largest for card_id in related.spread(group.card_ids, each)
    ]
    points = [passages.lead(passages.first(card)) for card in request.shelf.cards(ids)]
    name, quiz = (decks[0].name, f"deck:{decks[0].id}") if len(decks) == 1 else ("", " ")
    return _summary(request, name, points, quiz)


def _summary(request: Request, name: str, points: list[Passage], quiz: str) -> Response:
    kept: list[Passage] = []
    for point in points:
        own = set(content(point.text)) or {point.text}
        if len(kept) < POINTS and all(
            len(own & set(content(other.text))) <= _ALIKE * len(own) and other.text != point.text
            for other in kept
        ):
            kept.append(point)
    if not kept:
        return response.lacking(request, name)
    heading = say(
        f"“{response.clipped(name, 80)}” in brief, from your notes:" if name else "Your notes in brief:"
    )
    return response.quoting(
        request, Move.SUMMARY, name or response.topic_of(kept[0].card), [heading, *kept], quiz=quiz
    )


def list_topics(request: Request) -> Response:
    """List what the notes cover: a deck's topics, or a line for each of several decks."""
    shelf = request.shelf
    named = [deck for topic in request.topics if (deck := related.deck_named(shelf, topic))]
    listed = {deck: groups for deck in named or shelf.decks if (groups := shelf.topics(deck.id))}
    if not listed:
        waiting = "I'm still reading your notes. Ask again in a moment."
        text = waiting if shelf.unread else "You have no notes yet. Import a file, or add a note."
        return response.saying(request, Move.TOPICS, text, Choice("Add a note", "/add"))
    if len(listed) == 1:
        [(deck, groups)] = listed.items()
        heading, lines = (
            f"“{deck.name}” covers:",
            [f"{group.name} ({_cards(len(group.card_ids))})" for group in groups],
        )
        choices = [Choice(response.clipped(group.name), f"/summary {group.name}") for group in groups]
    else:
        heading, lines = "Your notes cover:", []
        for deck, groups in listed.items():
            names = [
                group.name
                for group in sorted(groups, key=lambda group: -len(group.card_ids))
                if group.name != deck.name
            ]
            size = _cards(sum(len(group.card_ids) for group in groups))
            lines.append(
                f"{deck.name} ({size})"
                + (f": {'; '.join(names[:4])}" if names else "")
                + "; …" * (len(names) > 4)
            )
        choices = [Choice(response.clipped(deck.name), f"/topics deck:{deck.id}") for deck in listed]
    blocks = [say(heading), *(Block(Kind.ITEM, line) for line in lines[:_LISTED])]
    if len(lines) > _LISTED:
        blocks.append(say(f"And {len(lines) - _LISTED} more."))
    quiz = Choice("Quiz me", f"/quiz deck:{named[0].id}" if named else "/quiz")
    return Response(Message(Move.TOPICS, tuple(blocks), choices=(*choices[:5], quiz)), request.focus)


def _cards(count: int) -> str:
    return f"{count:,} card{'s' * (count != 1)}"
