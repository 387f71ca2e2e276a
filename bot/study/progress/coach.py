"""What to do next, and an honest word for a learner who is worried."""

from dataclasses import dataclass, replace

from bot.study import queue
from bot.study.plans import planning
from bot.study.progress.figures import Overview, overview
from bot.study.progress.report import days_away, exam_line
from bot.text.phrasing import count, shorten
from bot.turn.desk import Desk
from bot.turn.reply import Message, Move, say
from bot.turn.request import Intent, Request

_REHEARSE = "Say “mock exam” when you are ready."
_SHAKY = 0.75
_EVE = 2  # Days before an exam, when a rehearsal is worth more than new ground.


@dataclass(frozen=True)
class Advice:
    """One thing to do, and why."""

    reason: str
    offer: str
    label: str
    request: Request


def advise(figures: Overview, lesson: str = "", *, small: bool = False) -> Advice | None:
    """The most useful next step, given the topic of any lesson that was left. None with no notes."""
    exam = figures.exams[0] if figures.exams else None
    if exam and exam.days_left <= _EVE and 2 * exam.seen >= exam.cards and not (exam.due or small):
        reason = f"Your exam is {days_away(exam)} and nothing is due, so rehearse it."
        topics = (exam.course,) if exam.course else ()
        return Advice(reason, _REHEARSE, "Mock exam", Request(Intent.START_EXAM, topics))
    if figures.due:
        them = "it is" if figures.due == 1 else "they are"
        reason = f"Reviews come first: you have {count(figures.due, 'card')} due, and {them} about to fade."
        return _quiz(reason, "" if small else queue.DUE)
    if lesson:
        reason = f"You are part of the way through the lesson on “{lesson}”."
        return Advice(
            reason, "Shall we pick it up?", "Go on with the lesson", Request(Intent.TEACH, (lesson,))
        )
    shaky = next((t for t in figures.topics if t.recall is not None and t.recall < _SHAKY), None)
    if shaky and not (exam and exam.new):
        reason = (
            f"“{shaky.name}” is your weakest topic: I expect you to recall {shaky.recall:.0%} of it tomorrow."
        )
        return _quiz(reason, shaky.name)
    # A topic with no card is often a title page, and a lesson on it would leave it not begun for ever.
    fresh = [topic for topic in figures.topics if topic.recall is None]
    if unbegun := next(
        (topic for topic in fresh if topic.cards), None if figures.reviews else next(iter(fresh), None)
    ):
        first = (
            "is the first topic in your notes"
            if not figures.reviews
            else "is the next topic that you have not begun"
        )
        reason = f"“{unbegun.name}” {first}"
        reason += (
            f", and your plan has {count(exam.new, 'new card')} for today." if exam and exam.new else "."
        )
        label = f"Teach me {shorten(unbegun.name, 28)}"
        return Advice(reason, "Shall I teach it to you?", label, Request(Intent.TEACH, (unbegun.name,)))
    if figures.new:
        reason = f"Nothing is due, and you have {count(figures.new, 'card')} not yet started."
        return _quiz(reason, queue.DUE if exam and exam.new and not small else "")
    if not figures.topics:
        return None
    reason = "You have seen every card and none is due, so you have earned a rest, or a rehearsal."
    return Advice(reason, _REHEARSE, "Mock exam", Request(Intent.START_EXAM))


def _quiz(reason: str, topic: str) -> Advice:
    offer = "Shall we do today's cards?" if topic == queue.DUE else "Shall we do a few questions?"
    return Advice(reason, offer, "Start", Request(Intent.START_QUIZ, (topic,) if topic else ()))


def _told(opening: list[str], advice: Advice | None) -> Message:
    if not advice:
        return Message.saying(Move.PROGRESS, "First give me some notes: a file, or a card with /add.")
    blocks = (*map(say, opening), say(f"{advice.reason} {advice.offer}"))
    return Message(Move.PROGRESS, blocks, choices=(advice.request.button(advice.label),))


def _figures(desk: Desk) -> Overview:
    """The learner's progress in the course that they are in, or else in that of their nearest exam."""
    with desk.db.read() as conn:
        share = None if desk.course else planning.today(conn, desk)
    return overview(replace(desk, course=share.plan.course) if share else desk)


def recommend(desk: Desk, lesson: str) -> tuple[Message, Advice | None]:
    """One recommendation, with its reason."""
    advice = advise(_figures(desk), lesson)
    return _told([], advice), advice


def reassure(desk: Desk, lesson: str) -> tuple[Message, Advice | None]:
    """The true state of the learner's preparation, and a small next step."""
    figures = _figures(desk)
    begun = [topic for topic in figures.topics if topic.recall is not None]
    seen = sum(topic.seen for topic in begun)
    if seen:
        held = sum((topic.recall or 0) * topic.seen for topic in begun) / seen
        state = (
            f"You have started {seen:,} of {count(seen + figures.new, 'card')}, "
            f"and I expect you to recall {held:.0%} of those tomorrow."
        )
    else:
        state = "I have not tested you yet, so you may well know more than you fear."
    plans = [exam_line(exam, desk) for exam in figures.exams[:1]] or [
        "Tell me when your exam is, and I'll spread the rest over the days."
    ]
    advice = advise(figures, lesson, small=True)
    opening = [f"That is a hard feeling, so let's look at where you really stand. {state}", *plans]
    return _told(opening, advice), advice
