"""What an import did, for people and for programs."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from bot.notes.reading import Omission, Reason
from bot.store.decks import Deck

_NAMED = 20  # Of each kind; the rest are counted.


@dataclass(frozen=True)
class Report:
    """The outcome of importing one file. Cards are named by their fronts."""

    deck: Deck
    is_new: bool
    cards: int  # That can be asked.
    sections: int  # That are only searched.
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    left_out: tuple[Omission, ...] = ()
    reviews: int = 0  # Taken over from Anki.
    dry_run: bool = False
    warning: str = ""

    @property
    def text(self) -> str:
        """The report as plain text, with long lists cut short."""
        return self.describe(_NAMED)

    def describe(self, named: int | None) -> str:
        """The report as plain text, naming at most so many cards of each kind."""
        lines = [self._headline()]
        changes = {
            "Added": self.added,
            "Changed": self.changed,
            "Back again": self.returned,
            "Removed, with progress kept": self.removed,
        }
        for label, fronts in changes.items():
            if fronts and (not self.is_new or self.dry_run or named is None):
                lines += _listing(f"{label}: {len(fronts):,}", fronts, named)
        if self.reviews:
            lines.append(f"Review history from Anki: {counted(self.reviews, 'review')}.")
        by_reason: dict[Reason, list[str]] = defaultdict(list)
        for omission in self.left_out:
            by_reason[omission.reason].append(
                _brief(omission.what) + (f" ({omission.place})" if omission.place else "")
            )
        for reason, items in by_reason.items():
            lines += _listing(f"Left out, {reason.value}: {len(items):,}", tuple(items), named)
        return "\n".join(filter(None, [*lines, self.warning]))

    def _headline(self) -> str:
        size = counted(self.cards, "card") + (
            f" and {counted(self.sections, 'section')} to search" if self.sections else ""
        )
        name = f"“{self.deck.name}”"
        if self.is_new:
            verb = "would add" if self.dry_run else "added"
            return f"{self.deck.source}: {verb} the deck {name}, with {size}."
        if not (self.added or self.changed or self.removed or self.returned):
            return f"{self.deck.source}: the deck {name} is up to date, with {size}."
        return (
            f"{self.deck.source}: {'would update' if self.dry_run else 'updated'} the deck {name}, to {size}."
        )

    def to_json(self) -> dict[str, Any]:
        """The report as JSON's types."""
        return {
            "deck": {"id": self.deck.id, "name": self.deck.name, "source": self.deck.source},
            "new": self.is_new,
            "cards": self.cards,
            "sections": self.sections,
            **{name: len(getattr(self, name)) for name in ("added", "changed", "removed", "returned")},
            "left_out": [
                {"what": _brief(o.what), "reason": o.reason.value, "place": o.place} for o in self.left_out
            ],
            "reviews": self.reviews,
            "dry_run": self.dry_run,
            "text": self.text,
        }


def counted(count: int, noun: str) -> str:
    """A number and its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _brief(text: str, width: int = 80) -> str:
    """One short line, without the control characters that a terminal would obey."""
    line = "".join(filter(str.isprintable, " ".join(text[: 4 * width].split())))
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def _listing(label: str, items: tuple[str, ...], named: int | None) -> list[str]:
    shown = [f"  - {_brief(item, 110)}" for item in items[:named]]
    return [label, *shown, *([f"  and {len(items) - len(shown):,} more"] if len(items) > len(shown) else [])]
