import re
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from bot.accounts import access, linking
from bot.ops.errors import VivaError
from bot.store import decks, learners, reviews
from bot.store.learners import Role
from bot.store.migrate import all_tables
from bot.store.schema import utcnow
from bot.turn import conversations
from bot.turn.desk import Medium
from tests.support import Student, add_deck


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
