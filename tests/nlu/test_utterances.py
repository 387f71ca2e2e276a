"""Natural wording, nearly all of it absent from the training data."""

import pytest

IDLE = {
    "greet": ["hey, good morning viva"],
    "goodbye": ["okay, see you on thursday"],
    "thank": ["thanks, that was a big help"],
    "acknowledge": ["ah, now I see"],
    "smalltalk": ["are you a real person?"],
    "promise": ["I'll read that section again"],
    "ask_help": ["what sort of things can I ask?"],
    "out_of_scope": ["book me a table for friday", "write my history essay for me"],
    "link": ["link this to my telegram account"],
    "explain": [
        "what is an easement",
        "explian osmosis pls",
        "Who captained Australia in the 1999 final?",
        "How do I find the area under my curve?",
        "什么是熵",
        "mendelian inheritance",
        "what is a stop loss order",
        "hmm what was meiosis again",
    ],
    "compare": ["lease vs licence", "how's that different from a trust"],
    "ask_example": ["could I get an example of that"],
    "elaborate": ["can you tell me a bit more"],
    "simplify": ["that was way too technical for me"],
    "summarize": ["sum up the tudors for me"],
    "list_topics": ["which topics have you got"],
    "demo": ["edit distance between flaw and lawn", 'tokenize "dogs bark"'],
    "add_note": [
        "add a card: what is tokenization? splitting text up",
        "remember that a zygote is a fertilised egg",
    ],
    "start_quiz": ["quiz me on what's due", "tset me on enzymes"],
    "start_exam": ["can I do a mock exam now"],
    "flag_card": ["I think this card has an error"],
    "fix_card": ["the card should say 23 pairs"],
    "ask_progress": ["how have I been doing"],
    "set_reminder": ["I'll revise at half past seven tomorrow"],
    "set_zone": ["my time zone is Africa/Cairo"],
    "change_reminder": ["make it 7pm"],
    "make_plan": ["my anatomy exam is on the 9th of May"],
}
ASKED = {
    "answer": [
        "it cleans the blood",
        "is it filtering blood?",
        "makes insulin i think",
        "它过滤血液",
        "With a filter, which decides what stays in the body.",
    ],
    "explain": ["wait, what is plasma?"],
    "ask_hint": ["ugh, it's on the tip of my tongue", "could I get a small clue"],
    "give_up": ["i really have no idea", "just show me the answer"],
    "ask_repeat": ["sorry, what was the question?", "okay, back to the quiz"],
    "skip": ["skip", "SKIP!", "can we do a different one"],
    "stop": ["my brain is fried", "stop", "I need to go, my train is here"],
    "ask_progress": ["how many have I got right so far"],
    "set_reminder": ["remind me at 6 to finish this"],
    "acknowledge": ["ok"],
    "affirm": ["yes"],
}
OFFERED = {
    "affirm": ["I've got ten minutes before my bus", "yeah go on", "ok"],
    "deny": ["I'm completely worn out", "no thanks, not now", "I'll do it another day"],
    "start_quiz": ["sure, on genetics"],
    "explain": ["first, what is a gene?"],
}
GRADED = {
    "claim_right": ["but that's what I said!"],
    "claim_partly": ["I had half of that"],
    "go_on": ["next"],
    "stop": ["that's enough for tonight"],
}
RATING = {"claim_right": ["I had it"], "claim_partly": ["partly"], "claim_wrong": ["I got it wrong"]}


def rows(table):
    return [(text, intent) for intent, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "intent"), rows(IDLE))
def test_out_of_the_blue(parse, text, intent):
    assert parse(text).intent == intent


@pytest.mark.parametrize(("text", "intent"), rows(ASKED))
def test_while_a_question_is_open(asked, text, intent):
    assert asked(text) == intent


@pytest.mark.parametrize(("text", "intent"), rows(OFFERED))
def test_after_an_offer(parse, text, intent):
    assert parse(text, expecting="quiz").intent == intent


@pytest.mark.parametrize(("text", "intent"), rows(GRADED))
def test_after_a_verdict(parse, text, intent):
    assert parse(text, phase="graded").intent == intent


@pytest.mark.parametrize(("text", "intent"), rows(RATING))
def test_while_marking_oneself(parse, text, intent):
    assert parse(text, phase="rating").intent == intent


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("I've got a spare half hour", "constative"),
        ("go on, ask me", "directive"),
        ("I'll try a couple", "commissive"),
        ("yes please", "acknowledgement"),
    ],
)
def test_one_intent_may_perform_any_act(parse, text, act):
    parsed = parse(text, expecting="quiz")
    assert (parsed.intent, parsed.acts) == ("affirm", [act])


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("quiz me on the krebs cycle pls", ["krebs cycle"]),
        ("Test me on Anglo-Saxon kings, thanks", ["Anglo-Saxon kings"]),
        ("quiz me on land-law-exam", ["land-law-exam"]),
        ("what is adverse possession?", ["adverse possession"]),
        ("what's the difference between a lien and a pledge", ["lien", "pledge"]),
        ("C++ vs C#", ["C++", "C#"]),
        ("how is that different from CBOW?", ["CBOW"]),
        ("quiz me on it", []),
        ("quiz me on what's due", ["due"]),
        ("give me an example of that", []),
        ("tell me more", []),
    ],
)
def test_topics(parse, text, topics):
    assert parse(text).topics == topics
