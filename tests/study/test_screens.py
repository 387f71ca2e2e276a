"""A verdict belongs to the question that was shown, on that screen."""

from bot.store import cards
from bot.store.learners import Role
from bot.store.schema import new_id
from bot.turn.desk import Medium
from bot.turn.reply import Kind, Move, Verdict
from bot.tutor.admission import Address, Utterance
from tests.study.capitals import CAPITALS, answer, open_card


def asked(reply):
    return next(b.text for m in reversed(reply.messages) for b in m.blocks if b.kind is Kind.ASK)


async def test_an_answer_from_a_screen_that_is_behind_is_not_marked(student):
    first, *_ = student.add(*CAPITALS)
    phone = (await student.say(f"/quiz card:{first.id}")).turn
    laptop = await student.say("/skip", turn=phone)
    late = await student.say("Lima", turn=phone)
    assert not student.reviews()
    assert asked(late) == asked(laptop)
    assert (await student.say("Nairobi", turn=late.turn)).messages[0].verdict is Verdict.CORRECT


async def test_a_channel_that_never_showed_the_question_is_shown_it_first(tutor, student):
    await open_card(student, *CAPITALS)

    def elsewhere(text):
        return tutor.hear(student.learner.id, Utterance(text, Medium("elsewhere")))

    assert "Peru" in asked(await elsewhere("/answer Oslo"))
    assert not student.reviews()
    assert (await elsewhere("/answer Lima")).messages[0].verdict is Verdict.CORRECT
    assert (await answer(student, "Lima")).verdict is None
    assert len(student.reviews()) == 1


async def test_a_screen_that_is_behind_may_still_ask_about_the_notes(student):
    await open_card(student, *CAPITALS)
    reply = await student.say("/explain osmosis", turn=0)
    assert [message.move for message in reply.messages] == [Move.EXPLAIN, Move.REPEAT]
    assert (await student.say("/answer Lima", turn=reply.turn)).messages[0].verdict is Verdict.CORRECT


async def test_a_double_tap_skips_one_question(student):
    first, *_ = student.add(*CAPITALS)
    turn = (await student.say(f"/quiz card:{first.id}")).turn
    once, twice = await student.say("/skip", turn=turn), await student.say("/skip", turn=turn)
    assert asked(once) == asked(twice)
    assert "1 skipped" in (await student.say("/stop")).text


async def test_after_linking_each_is_marked_on_what_they_were_shown(tutor):
    giver, taker = (Address("test", new_id(), Role.MEMBER) for _ in range(2))

    def say(who, text):
        return tutor.hear(who, Utterance(text, Medium("test")))

    osmosis, ribosome = [
        (await say(giver, f"/explain {t}")).messages[0].cards[0] for t in ("osmosis", "ribosome")
    ]
    await say(giver, f"/quiz card:{osmosis}")
    await say(taker, f"/quiz card:{ribosome}")
    code = next(word for word in (await say(giver, "/link")).text.replace(".", " ").split() if word.isdigit())
    assert "ribosome" in asked(await say(taker, f"/link {code}"))
    assert (await say(giver, "/answer water crossing a membrane")).messages[0].verdict is None
    marked = (await say(taker, "/answer Proteins")).messages[0]
    assert (marked.verdict, marked.cards) == (Verdict.CORRECT, (ribosome,))


def edit(student, card, **sides):
    with student.tutor.db.write() as conn:
        cards.fix(conn, student.learner.id, card.id, **sides)


async def test_an_edited_card_is_repeated_as_it_now_reads(student):
    card = await open_card(student, *CAPITALS)
    edit(student, card, front="What is the capital of Chile?", back="Santiago")
    assert "Chile" in asked(await student.say("/repeat"))
    assert (await answer(student, "Santiago")).verdict is Verdict.CORRECT


async def test_an_answer_to_the_old_wording_is_not_marked_against_the_new(student):
    card = await open_card(student, *CAPITALS)
    edit(student, card, front="What is the capital of Chile?", back="Santiago")
    assert "Chile" in asked(await student.say("/answer Lima"))
    assert not student.reviews()


async def test_each_widget_has_a_quiz_of_its_own(student):
    week1, week2 = (
        student.add(pair, name=name)[0] for pair, name in zip(CAPITALS, ("one", "two"), strict=False)
    )
    await student.say("/quiz", deck=week1.deck_id)
    assert "Peru" not in (await student.say("/repeat", deck=week2.deck_id)).text
    assert (await student.say("/quiz", deck=week2.deck_id)).messages[0].cards == (week2.id,)
    marked = (await student.say("/answer Lima", deck=week1.deck_id)).messages[0]
    assert (marked.verdict, marked.cards) == (Verdict.CORRECT, (week1.id,))
