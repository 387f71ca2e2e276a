import itertools
import re
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from bot.accounts import access, linking
from bot.ops.errors import VivaError
from bot.store import cards, decks, learners, reviews
from bot.store.learners import Role
from bot.store.migrate import all_tables
from bot.store.schema import utcnow
from bot.turn import conversations
from bot.turn.conversations import Conversation, Exchange
from bot.turn.desk import Medium
from bot.turn.reply import Message, Move, Reply
from tests.support import Student, add_deck

SERIAL = itertools.count()


async def studied(tutor, role):
    student = Student(tutor, role=role)
    (card,) = student.add(("What is two and two?", "4"))
    await student.say(f"/quiz card:{card.id}")
    await student.say("/answer 4", key=f"key of {student.address}")
    return student


async def code_of(student):
    return re.search(r"\d{8}", (await student.say("/link")).text)[0]


@pytest.mark.parametrize("roles", [(Role.GUEST, Role.MEMBER), (Role.MEMBER, Role.GUEST)])
async def test_a_code_joins_two_learners_losing_nothing_and_works_once(tutor, roles):
    one, other = [await studied(tutor, role) for role in roles]
    code = await code_of(one)
    assert "Linked" in (await other.say(f"/link {code[:4]} {code[4:]}")).text
    with tutor.db.read() as conn:
        (joined,) = {learners.find(conn, "test", student.address) for student in (one, other)}
        assert joined.role is Role.MEMBER
        assert reviews.count(conn, joined.id) == 2
        assert sum(deck.learner_id == joined.id for deck in decks.visible(conn, joined)) == 2
        assert all(
            conversations.heard(conn, joined.id, f"key of {student.address}") for student in (one, other)
        )
    one.learner = joined
    assert await one.moves("/progress") == ["progress"]
    assert "wrong, used" in (await Student(tutor).say(f"/link {code}")).text


async def test_guessing_codes_is_stopped(tutor, student):
    code = await code_of(Student(tutor))
    for guess in range(5):
        assert access.redeem(tutor.db, student.learner.id, f"x{guess}") is None
    with pytest.raises(VivaError, match="Too many"):
        access.redeem(tutor.db, student.learner.id, code)
    assert "Too many" in (await student.say(f"/link {code}")).text


def test_a_code_expires(db):
    owner, guest = learners.owner(db), learners.identify(db, "test", "guest", Role.GUEST)
    with db.write() as conn:
        linking.keep_code(conn, owner.id, "12345678", utcnow() - timedelta(minutes=linking.CODE_MINUTES))
    assert access.redeem(db, guest.id, "12345678") is None


def test_a_secret_stands_for_its_learner_for_one_purpose(db):
    owner = learners.owner(db)
    secret = access.issue(db, "door", owner.id, timedelta(hours=1))
    assert access.holder(db, "window", secret) is None
    assert access.holder(db, "door", secret, spend=True) == owner
    assert access.holder(db, "door", secret) is None


async def test_a_learner_can_take_their_data_and_erase_it(tutor):
    student, bystander = [await studied(tutor, Role.GUEST) for _ in range(2)]
    data = access.export_data(tutor.db, student.learner)
    assert [row["answer"] for row in data["reviews"]] == ["4"]
    assert [row["front"] for row in data["cards"]] == ["What is two and two?"]
    access.erase(tutor.db, student.learner.id)
    with tutor.db.read() as conn:
        for table in all_tables().tables.values():
            if "learner_id" in table.c:
                assert not conn.scalar(select(func.count()).where(table.c.learner_id == student.learner.id))
    assert len(bystander.reviews()) == 1


def test_who_sees_which_decks(db):
    member, guest = (learners.identify(db, "test", role.value, role) for role in (Role.MEMBER, Role.GUEST))
    for name, options in {
        "public": {"public": True},
        "imported": {},
        "uploaded": {"learner_id": guest.id},
    }.items():
        add_deck(db, name, [("Question?", "Answer")], **options)
    everyone = (learners.owner(db), member, guest)
    with db.read() as conn:
        seen = [{deck.name for deck in decks.visible(conn, learner)} for learner in everyone]
    assert seen == [{"public", "imported"}, {"public", "imported"}, {"public", "uploaded"}]


async def test_a_channel_that_anyone_can_speak_into_never_gives_a_code(student):
    code = await code_of(student)
    await student.say("/repeat")
    student.medium = Medium("kitchen", links=False)
    assert code not in (await student.say("/repeat")).text
    assert not re.search(r"\d", (await student.say("/link")).text)


def chat(db, learner_id, count):
    with db.write() as conn:
        for _ in range(count):
            turn = conversations.load(conn, learner_id).turn + 1
            exchange = Exchange(
                utcnow(), str(next(SERIAL)), Reply((Message.saying(Move.SOCIAL, "Hi"),), turn=turn)
            )
            conversations.save(conn, learner_id, Conversation(turn), exchange)


@pytest.mark.parametrize(("before", "after"), [(140, 40), (480, 118)])
def test_linking_keeps_the_latest_500_turns_in_order(any_db, before, after):
    owner, first = learners.owner(any_db), next(SERIAL) + 1
    chat(any_db, owner.id, before)
    for browser in "ab":
        guest = learners.identify(any_db, "test", browser, Role.GUEST)
        chat(any_db, guest.id, 1)
        access.merge(any_db, guest.id, owner.id)
    chat(any_db, owner.id, after)
    kept = sorted(access.export_data(any_db, owner)["exchanges"], key=lambda row: row["turn"])
    assert [int(row["said"]) for row in kept] == list(range(first, first + before + 2 + after))[-500:]


@pytest.mark.parametrize("roles", [(Role.GUEST, Role.MEMBER), (Role.MEMBER, Role.GUEST), (Role.GUEST,) * 2])
@pytest.mark.parametrize("both", [True, False])
async def test_after_linking_the_question_shown_is_the_one_marked(tutor, roles, both):
    giver, enterer = (Student(tutor, role=role) for role in roles)
    (unseen,), (shown,) = giver.add(("Two and two?", "4")), enterer.add(("Three and four?", "7"))
    await giver.say(f"/quiz card:{unseen.id}" if both else "/help")
    await enterer.say(f"/quiz card:{shown.id}")
    await enterer.say(f"/link {await code_of(giver)}")
    with tutor.db.read() as conn:
        enterer.learner = learners.find(conn, "test", enterer.address)
    await enterer.say("/answer 7")
    assert [(review.card_id, review.verdict) for review in enterer.reviews()] == [(shown.id, "correct")]


def test_linking_leaves_one_deck_of_dictated_cards_and_no_two_with_one_name(db):
    one, other = (learners.identify(db, "test", name, Role.GUEST) for name in "ab")
    for learner in (one, other):
        add_deck(db, "Week 1", [("a", "b")], learner_id=learner.id)
        with db.write() as conn:
            own = decks.create(
                conn, decks.CHAT_DECK, decks.CHAT_DECK, origin=decks.CHAT, learner_id=learner.id
            )
            cards.append(conn, own.id, [(learner.id, "mine")])
    joined = access.merge(db, one.id, other.id)
    with db.read() as conn:
        sizes = {deck.name: len(cards.in_deck(conn, deck.id)) for deck in decks.visible(conn, joined)}
    assert sizes == {"Week 1": 1, "Week 1 (2)": 1, "My notes": 2}


async def test_a_link_code_is_stored_only_as_a_digest(tutor, student):
    code, other = await code_of(student), Student(tutor)
    await student.say("/repeat")
    assert code not in str(access.export_data(tutor.db, student.learner))
    await other.say(f"/link {code[:4]} {code[4:]}")
    stored = str(access.export_data(tutor.db, student.learner))
    assert code not in stored and f"{code[:4]} {code[4:]}" not in stored


def test_exported_reviews_name_their_question_unless_its_deck_has_been_closed(db):
    guest = learners.identify(db, "test", "guest", Role.GUEST)
    (card,) = add_deck(db, "Sums", [("Two and two?", "4")], public=True)
    with db.write() as conn:
        reviews.append(conn, guest.id, [reviews.Review(card.id, utcnow(), "correct", 3)])
    assert access.export_data(db, guest)["reviews"][0]["question"] == "Two and two?"
    with db.write() as conn:
        decks.touch(conn, card.deck_id, public=False)
    assert access.export_data(db, guest)["reviews"][0]["question"] == ""
