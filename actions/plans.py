"""Making, showing and dropping exam plans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from sqlalchemy.engine import Connection

from actions.turn import Change, Expecting, Turn, TutorAction
from bot.ops.errors import VivaError
from bot.store import plans
from bot.store.decks import Deck, course_of
from bot.store.plans import Plan
from bot.store.standing import Standing
from bot.study.days import end_of_day, zone_of
from bot.study.decks import deck_named
from bot.study.plans import planning
from bot.text.dates import When
from bot.text.phrasing import count, day_name, listed
from bot.turn.reply import Block, Choice, Kind, Message, Move, say
from bot.turn.request import Intent, Request

_HORIZON = timedelta(days=730)
_NAMED_DECKS = 4
_WHEN = "When is your exam? For example “on the 19th” or “in 3 weeks”."


@dataclass(frozen=True)
class PlansChanged(Change):
    """Plans were made, replaced or dropped."""

    before: tuple[Plan, ...]
    made: Plan | None

    def revert(self, turn: Turn) -> str:
        _replace(turn, [self.made] if self.made else [], self.before)
        exams = [f"your {_exam(turn, plan)}" for plan in self.before]
        return f"The plan for {listed(exams)} is back." if exams else "That plan is gone."


def _replace(turn: Turn, old: Sequence[Plan], new: Sequence[Plan]) -> None:
    def write(conn: Connection) -> None:
        for plan in old:
            plans.drop(conn, turn.desk.learner.id, plan.course)
        for plan in new:
            plans.put(conn, turn.desk.learner.id, plan)

    turn.desk.on_commit(write)


def _exam(turn: Turn, plan: Plan) -> str:
    return f"{planning.exam_name(plan)} on {day_name(plan.exam_on, planning.study_date(turn.desk))}"


def _message(text: str, plan: Plan | None, *choices: Choice) -> Message:
    return Message(Move.PLAN, (say(text),), choices=choices, date=plan.exam_on.isoformat() if plan else None)


def _next_steps(turn: Turn, plan: Plan, new: int, deck_ids: Sequence[str]) -> tuple[Choice, ...]:
    desk = turn.desk
    with desk.db.read() as conn:
        due = Standing(conn, desk.learner.id, deck_ids).count_due(end_of_day(desk.now, zone_of(desk.learner)))
    return (
        Request(Intent.START_QUIZ, count=new + due or None, course=plan.course).button("Start today's cards"),
        Request(Intent.SET_REMINDER, times=(When(every=1),)).button("Remind me daily"),
        Request(Intent.START_EXAM, course=plan.course).button("Mock exam"),
    )


class _Scope:
    """The decks that a request names, and the plans that it may be about."""

    def __init__(self, turn: Turn) -> None:
        desk, request = turn.desk, turn.request
        self.today = desk.now.astimezone(zone_of(desk.learner)).date()
        with desk.db.read() as conn:
            self.among = planning.every_deck(conn, desk)
            names = [*request.topics, request.course] if request.course else request.topics
            self.named = list(dict.fromkeys(deck for name in names for deck in self._called(name)))
            self.unknown = [name for name in names if not self._called(name)]
            self.stored = plans.of_learner(conn, desk.learner.id)
            self.shares = planning.shares(conn, replace(desk, course="", deck=None) if self.named else desk)
        if request.id:
            self.shares = [share for share in self.shares if request.id == f"plan:{share.plan.course}"]
        elif self.named:
            self.shares = [share for share in self.shares if set(self.named) & set(self.decks(share.plan))]

    def _called(self, name: str) -> list[Deck]:
        courses = [replace(deck, name=deck.course, source="") for deck in self.among if deck.course]
        if course := None if name.startswith("deck:") else deck_named(courses, name):
            return [deck for deck in self.among if course_of(deck) == course.name]
        return [deck] if (deck := deck_named(self.among, name)) else []

    def decks(self, plan: Plan) -> list[Deck]:
        """The decks that a plan covers."""
        return planning.covered(plan, self.among)

    @property
    def plans(self) -> list[Plan]:
        """The plans within the scope, nearest exam first."""
        return [share.plan for share in self.shares]

    def on(self, when: When | None) -> list[Plan]:
        """Those of them whose exam is on a day, if one is named."""
        day = when.date(self.today) if when else None
        return [plan for plan in self.plans if day in (None, plan.exam_on)]


def _ask_which(turn: Turn, among: Sequence[Plan], question: str) -> None:
    choices = [
        replace(turn.request, id=f"plan:{plan.course}").button(plan.course or "Several courses")
        for plan in among
    ]
    exams = listed([f"your {_exam(turn, plan)}" for plan in among])
    turn.ask(Expecting.TOPIC, _message(f"You have plans for {exams}. {question}", among[0], *choices))


class MakePlan(TutorAction):
    """Plans for an exam, or changes a plan's date or decks."""

    called = "action_make_plan"

    def act(self, turn: Turn) -> None:
        scope = _Scope(turn)
        try:
            self._plan(turn, scope)
        except VivaError as error:
            question = _message(f"{error} {_WHEN}", next(iter(scope.plans), None))
            turn.ask(Expecting.DATE, question, replace(turn.request, times=(), old_time=None))

    def _plan(self, turn: Turn, scope: _Scope) -> None:
        request = turn.request
        meant = scope.on(request.old_time) or scope.plans
        if len(meant) > 1 and not scope.named:
            _ask_which(turn, meant, "Which course is this for?")
            return
        old = next(iter(meant), None)
        if old and request.when.shift:
            exam_on: date | None = old.exam_on + timedelta(request.when.shift.days)
        else:
            exam_on = request.when.date(scope.today)
        # With no date, naming other decks than a plan's changes what it covers.
        if not exam_on and old and scope.named and set(scope.named) != set(scope.decks(old)):
            _make(turn, scope, old.exam_on, replacing=old)
        elif not exam_on:
            known = f"I have your {_exam(turn, old)}." if old else "Let's make a plan."
            raise VivaError(known)
        elif exam_on < planning.study_date(turn.desk):
            raise VivaError(f"{day_name(exam_on, scope.today)} has passed.")
        elif exam_on > scope.today + _HORIZON:
            raise VivaError("I can plan for any day in the next two years.")
        else:
            moved = request.old_time or request.when.shift or not scope.named
            _make(turn, scope, exam_on, replacing=old if moved else None)


def _make(turn: Turn, scope: _Scope, exam_on: date, *, replacing: Plan | None) -> None:
    desk = turn.desk
    with desk.db.read() as conn:
        usual = planning.studied(desk.decks(conn))
        kept = scope.decks(replacing) if replacing else [deck for deck in scope.among if deck.id in usual]
        if replacing and desk.course:  # Within a course, a plan for several stays as it is.
            kept = [deck for deck in kept if course_of(deck) == desk.course] or kept
            replacing = replacing if kept == scope.decks(replacing) or scope.named else None
        chosen = scope.named or kept
        plan = planning.make(conn, desk, exam_on, chosen)
        size = Standing(conn, desk.learner.id, plan.deck_ids).count_askable()
    old = [
        one
        for one in scope.stored
        if one == replacing or one.course == plan.course or scope.decks(one) == chosen
    ]
    live = [one for one in old if one.exam_on >= plan.made_on]
    exams = listed([f"your {_exam(turn, one)}" for one in live]) if live else ""
    question = f"Shall I replace the plan for {exams} with one for {day_name(exam_on, scope.today)}?"
    if live and not (
        turn.request.sure or turn.confirm(Move.PLAN, question, date=live[0].exam_on.isoformat())
    ):
        return
    _replace(turn, old, [plan])
    undo = turn.record(PlansChanged(tuple(live), plan), f"making the plan for your {_exam(turn, plan)}")
    left, names = (exam_on - plan.made_on).days, [f"“{deck.name}”" for deck in chosen]
    where = listed(names) if 0 < len(names) <= _NAMED_DECKS else f"your {count(len(names), 'deck')}"
    distance = f", in {count(left, 'day')}" if left else ""
    opening = [
        f"Your exam is on {day_name(exam_on, scope.today)}{distance}.",
        *(f"I have no course or deck called “{name}”." for name in scope.unknown),
        f"The plan covers {count(size, 'card')} in {where}, {plan.unseen:,} not yet started.",
        *([f"It replaces the one for {exams}."] if live else []),
    ]
    blocks = (
        say(" ".join(opening)),
        *(Block(Kind.ITEM, step) for step in planning.steps(plan)),
        say("“Quiz me” now follows this plan, and catches up if you miss a day."),
    )
    choices = _next_steps(turn, plan, planning.daily(plan), plan.deck_ids)
    turn.say(
        Message(Move.PLAN, blocks, choices=(*choices, undo) if live else choices, date=exam_on.isoformat())
    )


class ShowPlan(TutorAction):
    called = "action_show_plan"

    def act(self, turn: Turn) -> None:
        if shares := _Scope(turn).shares:
            choices = _next_steps(turn, shares[0].plan, shares[0].new, shares[0].standing.deck_ids)
            told = " ".join(map(planning.status, shares))
            turn.say(
                _message(f"{told} If a date has changed, tell me the new one.", shares[0].plan, *choices)
            )
        else:
            turn.action = MakePlan.called
            wanted = Request(Intent.MAKE_PLAN, turn.request.topics, course=turn.request.course)
            turn.ask(Expecting.DATE, _message(f"You have no plan yet. {_WHEN}", None), wanted)


class DropPlan(TutorAction):
    called = "action_drop_plan"

    def act(self, turn: Turn) -> None:
        scope, request = _Scope(turn), turn.request
        try:
            dated = scope.on(request.old_time or request.when)
        except VivaError:
            dated = []
        chosen = dated or scope.plans
        if not chosen:
            turn.say(_message("You have no such plan." if scope.stored else "You have no plan.", None))
            return
        if len(chosen) > 1 and not request.everything:
            _ask_which(turn, chosen, "Which shall I drop?")
            return
        exams = listed([f"your {_exam(turn, plan)}" for plan in chosen])
        plain = request.sure and dated and not scope.unknown
        if plain or turn.confirm(
            Move.PLAN, f"Shall I drop the plan for {exams}?", date=chosen[0].exam_on.isoformat()
        ):
            _replace(turn, chosen, [])
            undo = turn.record(PlansChanged(tuple(chosen), None), f"dropping the plan for {exams}")
            left = next((plan for plan in scope.plans if plan not in chosen), None)
            turn.say(
                _message(f"I have dropped the plan for {exams}. Your reviews go on as before.", left, undo)
            )
