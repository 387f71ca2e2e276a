"""The schedules in memory always say what the database does."""

from datetime import timedelta
from random import Random

import pytest

from bot.store import cards, reviews
from bot.store.reviews import Review
from bot.store.standing import Standing
from bot.study import scheduling
from tests.support import add_deck


@pytest.mark.parametrize("seed", range(4))
def test_standing_follows_every_change(desk, seed):
    random, db, me = Random(seed), desk.db, desk.learner.id
    made = [card for name in "ab" for card in add_deck(db, name, [(f"{name}{n}?", "x") for n in range(6)])]
    deck_ids, ids, aside = list({card.deck_id: 0 for card in made}), [card.id for card in made], set()
    for step in range(40):
        card_id, now = random.choice([*ids, "drill:sum"]), desk.now + timedelta(days=step)
        with db.write() as conn:
            log = reviews.standing(reviews.log(conn, me, card_id))
            match random.randrange(6):
                case 0 if log:
                    scheduling.withdraw(conn, me, log[-1])
                case 1:
                    ids += cards.append(conn, deck_ids[1], [(f"new {step}?", "x")])
                case 2 if card_id in ids:
                    aside ^= {card_id}
                    cards.fix(conn, me, card_id, flagged=card_id in aside)
                case _:
                    scheduling.record(conn, me, Review(card_id, now, "correct", random.randint(1, 3)))
        with db.read() as conn:
            used = [each for each in [*ids, "drill:sum"] if each not in aside]
            known = {each: found for each in used if (found := reviews.schedule(conn, me, each))}
            standing = Standing(conn, me, deck_ids)
        assert standing.unseen(99) == [each for each in used[:-1] if each not in known]
        assert set(standing.weakest(now, 99)) == set(known)
        until = now + timedelta(hours=12)
        assert standing.count_due(until) == sum(found.due < until for found in known.values())
