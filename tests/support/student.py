from bot.store import learners, reviews
from bot.store.learners import Role
from bot.store.schema import new_id
from bot.turn.desk import Medium
from bot.tutor.admission import Utterance
from tests.support.decks import add_deck


class Student:
    """A new learner, talking to a tutor in this process."""

    def __init__(self, tutor, medium=None, role=Role.MEMBER):
        self.tutor = tutor
        self.medium = medium or Medium("test")
        self.address = new_id()
        self.learner = learners.identify(tutor.db, "test", self.address, role)

    async def say(self, text, **options):
        return await self.tutor.hear(self.learner.id, Utterance(text, self.medium, **options))

    async def moves(self, text):
        return [message.move.value for message in (await self.say(text)).messages]

    def add(self, *pairs, name="Own notes"):
        """Give the learner a deck of their own, and return its cards."""
        return add_deck(self.tutor.db, name, pairs, learner_id=self.learner.id)

    def reviews(self):
        with self.tutor.db.read() as conn:
            return reviews.standing(reviews.log(conn, self.learner.id))
