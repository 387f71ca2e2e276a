"""A learner's progress, as the tutor tells it."""

from bot.study.plans import planning
from bot.study.progress.chart import chart
from bot.study.progress.figures import Overview, overview
from bot.text.phrasing import count, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_TOPICS_SHOWN = 6


def report(desk: Desk) -> Message:
    """Recall by topic, weak spots and what is due, with a chart where the channel has pictures."""
    figures = overview(desk)
    with desk.db.read() as conn:
        share = planning.today(conn, desk)
    blocks = [say(_headline(figures) + (f" {planning.status(share)}" if share else ""))]
    begun = [topic for topic in figures.topics if topic.recall is not None][:_TOPICS_SHOWN]
    if begun:
        blocks.append(say("Predicted recall tomorrow, weakest topic first:"))
        blocks += (
            Block(Kind.ITEM, f"{t.name}: {t.recall:.0%} ({t.seen} of {count(t.cards, 'card')} seen)")
            for t in begun
        )
    if figures.weak:
        blocks += [
            say("Weak spots:"),
            *(Block(Kind.ITEM, shorten(card.front, 80), card=card.id) for card in figures.weak),
        ]
    choices = [Choice("Review what is due" if figures.due else "Quiz me", "/quiz")]
    choices += (Choice("Explain my weakest", f"/explain card:{card.id}") for card in figures.weak[:1])
    picture = None
    if begun and desk.medium.pictures:
        bars = tuple((shorten(topic.name, 27), round(100 * (topic.recall or 0))) for topic in begun)
        picture = chart(bars, tuple((f"{day:%a}", number) for day, number in figures.coming[:7]))
    return Message(
        Move.PROGRESS, tuple(blocks), choices=tuple(choices), picture=picture, reviews=figures.reviews
    )


def _headline(figures: Overview) -> str:
    if not figures.reviews:
        return (
            f"You have no reviews yet, and {count(figures.new, 'card')} waiting. A quiz will start you off."
        )
    streak = f", with a streak of {figures.streak} days" if figures.streak > 1 else ""
    due = f"{count(figures.due, 'card')} due today" if figures.due else "nothing due today"
    return (
        f"You have done {count(figures.reviews, 'review')}{streak}. You have {due}, "
        f"{figures.coming[1][1]:,} tomorrow and {figures.new:,} not yet started."
    )
