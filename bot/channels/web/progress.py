"""A learner's progress, as the page charts it."""

from bot.channels.web.call import Call, Json
from bot.channels.web.cards import brief
from bot.study.days import study_day, zone_of
from bot.study.progress.figures import overview
from bot.study.queue import due_count


def due(call: Call) -> Json:
    """How many cards are due, which costs far less than the whole overview."""
    return {"due": due_count(call.desk())}


def show(call: Call) -> Json:
    """Totals, exams, recall by topic, the coming reviews and the weak spots."""
    desk = call.desk()
    found = overview(desk)
    return {
        **{name: getattr(found, name) for name in ("reviews", "due", "new", "streak")},
        "today": study_day(desk.now, zone_of(desk.learner)).isoformat(),
        "exams": [{**vars(exam), "day": exam.day.isoformat()} for exam in found.exams],
        "topics": [vars(topic) for topic in found.topics],
        "coming": [{"day": day.isoformat(), "count": count} for day, count in found.coming],
        "weak": [brief(card) for card in found.weak],
    }
