"""Sentences and typed commands yield the same typed requests."""

from datetime import date

import pytest

from bot.dialog.nlu.dictation import sides_of
from bot.dialog.nlu.entities import places_in
from bot.text.dates import read_when

WEDNESDAY = date(2030, 1, 2)


@pytest.fixture
def hear(tutor):
    return lambda text, **slots: tutor.dialog.understand(text, slots)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("don't stop reminding me", "list_reminders"),
        ("did you cancel my reminders?", "list_reminders"),
        ("stop reminding me", "cancel_reminder"),
        ("remind me about stop words at 7pm", "set_reminder"),
        ("remind me about skip-gram at 7pm", "set_reminder"),
        ("I forget when my exam is", "show_plan"),
        ("don't cancel my plan", "show_plan"),
        ("cancel my exam on the 19th", "drop_plan"),
        ("that card is garbage, delete it", "remove_card"),
        ("export my notes", "export_data"),
        ("delete my data", "delete_data"),
        ("sign out", "sign_out"),
        ("teach me mens rea from the beginning", "teach"),
        ("I don't get it", "simplify"),
        ("I feel like I'm going to fail", "worry"),
        ("and negligently?", "explain"),
        ("what's the catch?", "explain"),
        ("the last of those", "explain"),
        ("no, I meant in general", "explain"),
        ("that doesnt tell me what it is lol", "explain"),
        ("If I push someone and they fall under a bus, am I a murderer?", "explain"),
        ("so basically the kidneys make red cells, right?", "check_claim"),
        ("/remind", "list_reminders"),
        ("/remind cancel 2", "cancel_reminder"),
        ("/remind make it 8", "change_reminder"),
        ("/plan", "show_plan"),
        ("/plan cancel", "drop_plan"),
        ("/plan 19 March", "make_plan"),
        ("/fix undo", "undo"),
    ],
)
def test_a_request_is_not_taken_for_its_opposite_or_its_neighbour(hear, text, intent):
    assert hear(text).intent == intent


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("question 2 was right", {"numbers": (2,)}),
        ("I was right on 1 and 2", {"numbers": (1, 2)}),
        ("Q1 was right", {"numbers": (1,)}),
        ("I was right on the first one", {"numbers": (1,)}),
        ("I was wrong on 12", {"intent": "claim_wrong", "numbers": (12,)}),
        ("I was right", {"numbers": ()}),
        ("/right 2 and 3", {"numbers": (2, 3)}),
        ("10 multiple choice questions on cells", {"count": 10, "form": "choice", "topics": ("cells",)}),
        (
            "/quiz 10 multiple choice questions on cells",
            {"count": 10, "form": "choice", "topics": ("cells",)},
        ),
        ("/quiz The Wars of the Roses", {"topics": ("The Wars of the Roses",), "count": None}),
        ("/quiz chapter 4", {"topics": ("chapter 4",), "count": None}),
        ("/quiz card:ab12", {"topics": ("card:ab12",)}),
        ("quiz me on it", {"topics": (), "pointer": "that"}),
        ("I want to fix this card to make it clearer", {"intent": "fix_card", "back": "", "pointer": "this"}),
        ("the card should say 23 pairs", {"back": "23 pairs"}),
        ("teach me mens rea from the beginning", {"topics": ("mens rea",)}),
        ("make cards for each case", {"topics": ("case",)}),
        ("/fix to make it clearer", {"back": "to make it clearer"}),
        (
            "add a card: what is a gene? a unit of heredity",
            {"front": "what is a gene?", "back": "a unit of heredity"},
        ),
        ("/add std::vector :: a growing array", {"front": "std::vector", "back": "a growing array"}),
        (
            "no i only want the plan to cover NLP, not law and physics",
            {"intent": "make_plan", "topics": ("NLP",)},
        ),
        ("stop reminding me", {"everything": True}),
        ("cancel reminder 2", {"numbers": (2,), "everything": False, "times": ()}),
        ("also remind me at 6am", {"also": True}),
        ("remind me at 7pm Oslo time", {"zone": "Oslo", "times": (read_when("7pm"),)}),
        ("move my 7pm reminder to 9", {"old_time": read_when("7pm"), "times": (read_when("at 9"),)}),
        ("/remind on 28 March at 9am", {"times": (read_when("28 March at 9am"),)}),
        ("/link abc", {"code": "abc"}),
        ("link with code 1234 5678", {"code": "12345678"}),
        ("let's do law", {"intent": "choose_course", "course": "law"}),
        ("/course all", {"course": "all"}),
    ],
)
def test_details_are_entities(hear, text, details):
    request = hear(text)
    assert {name: getattr(request, name) for name in details} == details


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("my exam is on Friday at 9.30", 4),
        ("my second biology exam is on friday", 4),
        ("my 2nd year exam is on Thursday", 3),
        ("my exam moved from the 12th to the 19th", 19),
        ("not the 19th, the 21st", 21),
        ("the exam is on the 21st, not the 19th", 21),
        ("remind me a week from friday", 11),
    ],
)
def test_the_new_day_is_told_from_the_old_and_from_other_numbers(hear, text, day):
    assert hear(text).when.date(WEDNESDAY) == date(2030, 1, day)


def test_a_dictated_text_may_be_longer_than_the_encoder_reads(hear):
    back = "it goes on " * 60 + "and ends."
    assert hear(f"add a card: what is a saga? {back}").back == back


@pytest.mark.parametrize(
    ("text", "expecting", "intent"),
    [
        ("yes, delete it", "confirmation", "affirm"),
        ("no, keep it", "confirmation", "deny"),
        ("The heart pumps blood to the lungs and the body.", "claim", "check_claim"),
        ("photosynthesis", "topic", "inform"),
    ],
)
def test_what_the_tutor_asked_for(hear, text, expecting, intent):
    assert hear(text, expecting=expecting).intent == intent


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("Q2 and the fifth", [2, 5]),
        ("2-4", [2, 3, 4]),
        ("first three", [1, 2, 3]),
        ("last", [-1]),
        ("all", []),
    ],
)
def test_places_in_a_list(words, places):
    assert places_in(words) == places


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("der Hund = the dog", ("der Hund", "the dog")),
        ("Q: who wrote Emma A: Austen", ("who wrote Emma", "Austen")),
        ("front lien and back a right to keep goods", ("lien", "a right to keep goods")),
        ("What is a lien??", ("What is a lien??", "")),
        ("Ohm's law", ("Ohm's law", "")),
        ("sodium is Na", ("", "sodium is Na")),
    ],
)
def test_the_sides_of_a_dictated_card(text, sides):
    assert sides_of(text) == sides


def test_a_bare_number_is_a_place_or_an_hour_as_was_asked(hear):
    assert hear("4", expecting="which").numbers == (4,)
    assert hear("4", expecting="time").when == read_when("at 4")


@pytest.mark.parametrize(
    ("text", "intent"),
    [("keep it", "affirm"), ("drop it", "remove_card"), ("fix it", "fix_card"), ("next", "go_on")],
)
def test_deciding_on_a_written_card(hear, text, intent):
    assert hear(text, expecting="decision").intent == intent


@pytest.mark.parametrize(
    "form", ["don't {}", "did you {}?", "why would you {}", "I'd never {}", "what if I {}"]
)
@pytest.mark.parametrize("order", ["cancel all my reminders", "drop my plan", "delete this card"])
def test_a_negation_or_a_question_is_never_a_sure_order_to_destroy(hear, form, order):
    assert hear(order).sure
    request = hear(form.format(order))
    assert not request.sure or request.intent != hear(order).intent
