"""Greetings, help, and what to say when a request is unclear or not a tutor's."""

from actions.turn import Expecting, Turn, TutorAction
from bot.study import queue
from bot.study.plans import planning
from bot.study.quiz.state import Phase
from bot.text.phrasing import count, shorten
from bot.turn.reply import Block, Choice, Kind, Message, Move, say

_QUIZ, _TOPICS = Choice("Quiz me", "/quiz"), Choice("What's in my notes?", "/topics")
_SOCIAL = {
    "goodbye": ("Bye for now. I'll keep your place.", "See you soon."),
    "thank": ("You're welcome.", "Glad to help.", "Any time."),
    "smalltalk": ("I'm Viva, your tutor, and happiest when we're working on your notes.",),
    "promise": ("Good plan. I can set a reminder if that would help.",),
}
_NEUTRAL = ("All right.", "Okay.")
_HELP = (
    "Ask about your notes: “what is …?”, then “more”, “an example”, “simpler” or “compare it with …”.",
    "“Quiz me”, on a topic or on what is due. Answer in your own words, or say hint, skip, show me or stop.",
    "“I was right” changes a mark, and “my notes are wrong” lets you fix a card.",
    "“How am I doing?”, “my exam is on the 19th”, “mock exam” and “remind me at 7” keep you on course.",
    "/demo works a technique step by step, /add makes a card, and /link joins your devices.",
)
# What to offer for each intent that an unclear utterance may have had.
_GUESSES = {
    "explain": ("Look it up in my notes", "/explain {}"),
    "answer": ("That was my answer", "/answer {}"),
    "start_quiz": ("Quiz me", "/quiz"),
    "ask_hint": ("Give me a hint", "/hint"),
    "give_up": ("Show the answer", "/reveal"),
    "skip": ("Skip this one", "/skip"),
    "go_on": ("Go on", "/next"),
    "stop": ("Stop the quiz", "/stop"),
    "elaborate": ("Tell me more", "/more"),
    "simplify": ("Put it more simply", "/simpler"),
    "ask_example": ("Give an example", "/example"),
    "ask_progress": ("Show my progress", "/progress"),
    "list_topics": ("List my topics", "/topics"),
    "remind": ("Set a reminder", "/remind {}"),
    "plan": ("Plan for my exam", "/plan {}"),
    "ask_help": ("What can you do?", "/help"),
}
_NEED_A_QUESTION = {"answer", "ask_hint", "give_up", "skip"}


class Greet(TutorAction):
    called = "action_greet"

    def act(self, turn: Turn) -> None:
        if turn.phase is not Phase.IDLE:
            turn.say(Message.saying(Move.SOCIAL, "Hello again! We were in the middle of a quiz."))
            return
        due = queue.due_count(turn.desk)
        with turn.desk.db.read() as conn:
            share = planning.today(conn, turn.desk)
        news = [f"You have {count(due, 'card')} due."] if due else []
        news += [planning.status(share)] if share else []
        about = (
            " ".join(news) or "I'm Viva. Ask me anything that is in your notes, or let me test you on them."
        )
        offer = f"Hello! {about} Shall we do a quick quiz?"
        turn.say(Message.saying(Move.SOCIAL, offer, _QUIZ, _TOPICS, Choice("Help", "/help")))
        turn.expect(Expecting.QUIZ)


class BeSocial(TutorAction):
    called = "action_be_social"

    def act(self, turn: Turn) -> None:
        text = turn.desk.random.choice(_SOCIAL.get(turn.intent, _NEUTRAL))
        if turn.phase is not Phase.IDLE or turn.intent == "goodbye":
            turn.say(Message.saying(Move.SOCIAL, text))
        elif turn.intent == "promise":
            turn.say(Message.saying(Move.SOCIAL, text, Choice("Set a reminder", "/remind"), _QUIZ))
        else:
            turn.say(
                Message.saying(Move.SOCIAL, f"{text} Ask me something, or say “quiz me”.", _QUIZ, _TOPICS)
            )


class AcceptRefusal(TutorAction):
    called = "action_accept_refusal"

    def act(self, turn: Turn) -> None:
        after = " I'm here when you want to study." if turn.phase is Phase.IDLE else ""
        turn.say(Message.saying(Move.DECLINED, turn.pending.get("if_declined", f"No problem.{after}")))


class Help(TutorAction):
    called = "action_help"

    def act(self, turn: Turn) -> None:
        blocks = (
            say("I teach from your own notes, and from nothing else."),
            *(Block(Kind.ITEM, line) for line in _HELP),
        )
        turn.say(Message(Move.HELP, blocks, choices=(_QUIZ, _TOPICS)))


class Redirect(TutorAction):
    called = "action_redirect"

    def act(self, turn: Turn) -> None:
        text = "That one is outside what I do, sorry. I can explain your notes, or quiz you on them."
        turn.say(
            Message.saying(Move.OUT_OF_SCOPE, text, *((_QUIZ, _TOPICS) if turn.phase is Phase.IDLE else ()))
        )


class Clarify(TutorAction):
    called = "action_clarify"

    def act(self, turn: Turn) -> None:
        asked = turn.phase is Phase.ASKED
        likely = [
            guess for guess in turn.guesses if guess in _GUESSES and (asked or guess not in _NEED_A_QUESTION)
        ]
        guesses = list(dict.fromkeys([*likely[:2], "answer" if asked else "explain", "ask_help"]))[:3]
        choices = [
            Choice(
                _GUESSES[guess][0], _GUESSES[guess][1].format(turn.text), expires=guess in _NEED_A_QUESTION
            )
            for guess in guesses
        ]
        *others, last = (f"“{choice.label}”" for choice in choices)
        heard = shorten(turn.text, 60)
        question = f"I'm not sure what you meant by “{heard}”. Was it {', '.join(others)} or {last}?"
        turn.say(Message.saying(Move.CLARIFY, question, *choices))
