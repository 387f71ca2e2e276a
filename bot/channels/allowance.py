"""How much an anonymous learner may store, in whichever channel they upload it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.ops.errors import VivaError
from bot.store import browsing, media
from bot.store.database import Database
from bot.store.learners import Learner, Role

GUEST_CARDS = 2000
GUEST_MEDIA = 20 * 2**20
CHARACTERS_A_CARD = 1000  # On average: the allowance of text that goes with the allowance of cards.
FULL_GUESTS = 100  # All guests together may store as much as this many can alone.


@dataclass(frozen=True)
class Allowance:
    """A guest's space. Other learners have no such bounds."""

    cards: int

    @classmethod
    def of(cls, env: Mapping[str, str]) -> "Allowance":
        """Read `VIVA_WEB_GUEST_CARDS`."""
        cards = env.get("VIVA_WEB_GUEST_CARDS", str(GUEST_CARDS))
        if not cards.isdecimal():
            raise VivaError(f"VIVA_WEB_GUEST_CARDS must be a whole number, not {cards!r}.")
        return cls(int(cards))

    def room(self, db: Database, learner: Learner, name: str) -> tuple[int | None, int | None]:
        """How many cards, and bytes of media, the learner's next file may hold."""
        if learner.role is not Role.GUEST:
            return None, None
        with db.read() as conn:
            others, in_all = (browsing.stored_by(conn, learner.id, replacing=file) for file in (name, ""))
            everyones = browsing.stored_by_guests(conn)
            own_media, everyones_media = media.stored_by(conn, learner.id), media.stored_by_guests(conn)
        if everyones >= self.cards * FULL_GUESTS:
            raise VivaError(
                "This Viva takes no more notes from guests. Ask its owner to import them or let you in."
            )
        # A file may be added beside the deck of its name, so that deck cannot be discounted without end.
        if self._is_used(*others) or self._is_used(*in_all, times=2):
            raise VivaError(
                f"You have used a guest's space of {self.cards:,} cards. Ask this Viva's owner to let you in."
            )
        free = min(GUEST_MEDIA - own_media, GUEST_MEDIA * FULL_GUESTS - everyones_media)
        return self.cards - others[0], max(free, 0)

    def _is_used(self, cards: int, characters: int, times: int = 1) -> bool:
        return max(cards, characters / CHARACTERS_A_CARD) >= self.cards * times
