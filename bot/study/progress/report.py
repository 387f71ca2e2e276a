"""A learner's progress, as the tutor tells it."""

from bot.study.plans import planning
from bot.study.progress.chart import chart
from bot.study.progress.figures import Exam, Overview, overview
from bot.text.phrasing import count, day_name, listed, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_TOPICS_SHOWN = 6


def report(desk: Desk) -> Message:
    """Recall by topic, weak spots and what is due, with a chart where the channel has pictures."""
    figures = overview(desk)
    blocks = [say(_headline(figures)), *(say(exam_line(exam, desk)) for exam in figures.exams)]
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
    choices = [Choice("Review what is due", "/quiz due") if figures.due else Choice("Quiz me", "/quiz")]
    choices += (Choice("Explain my weakest", f"/explain card:{card.id}") for card in figures.weak[:1])
    picture = None
    if begun and desk.medium.pictures:
        bars = tuple((shorten(topic.name, 27), round(100 * (topic.recall or 0))) for topic in begun)
        picture = chart(bars, tuple((f"{day:%a}", number) for day, number in figures.coming[:7]))
    return Message(
        Move.PROGRESS, tuple(blocks), choices=tuple(choices), picture=picture, reviews=figures.reviews
    )


def exam_line(exam: Exam, desk: Desk) -> str:
    """An exam's day, today's share of its plan, and the recall predicted for it."""
    name = f"exam in “{exam.course}”" if exam.course else "exam"
    work = listed([count(n, noun) for n, noun in ((exam.new, "new card"), (exam.due, "review")) if n])
    share = f"Today's share is {work}." if work else "Today's share is done: you are on course."
    return (
        f"Your {name} is {days_away(exam)}, on {day_name(exam.day, planning.study_date(desk))}. {share} "
        f"With no more study, I predict that you would recall {exam.recall:.0%} of its "
        f"{count(exam.cards, 'card')} that day."
    )


def days_away(exam: Exam) -> str:
    """Such as "in 3 days"."""
    return {0: "today", 1: "tomorrow"}.get(exam.days_left, f"in {exam.days_left} days")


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
