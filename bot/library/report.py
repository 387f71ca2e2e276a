"""What an import did, for people and for programs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.notes.reading import Omission, Reason
from bot.store.decks import Deck
from bot.store.fixes import Conflict
from bot.text.phrasing import count

_NAMED = 20  # Of each kind; the rest are counted.


@dataclass(frozen=True)
class Report:
    """The outcome of importing one file. Cards are named by their fronts."""

    deck: Deck
    file: str
    before: Deck | None  # None if the deck is new.
    cards: int  # That can be asked.
    sections: int  # That are only searched.
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    returned: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # Though the file no longer gives them.
    left_out: tuple[Omission, ...] = ()
    reviews: int = 0  # Taken over from Anki.
    dry_run: bool = False  # Nothing was changed: it was only a trial, or there is a question.
    question: str = ""  # To be answered with a `Choice`.
    warning: str = ""
    is_damaged: bool = False
    is_upload: bool = False
    scanning: int = 0  # Pages that wait for OCR.
    outcome: str = ""  # The report on those, once they are read.
    conflicts: tuple[Conflict, ...] = ()
    undo: str = ""  # The import's id, if it changed anything.
    others: tuple["Report", ...] = ()  # Of an export's further decks.

    @property
    def is_new(self) -> bool:
        """Whether the file made a new deck."""
        return self.before is None

    @property
    def text(self) -> str:
        """The report as plain text, with long lists cut short."""
        return self.describe(_NAMED)

    def describe(self, named: int | None) -> str:
        """The report as plain text, naming at most so many cards of each kind."""
        if self.question:
            return f"{self.question} Nothing has been changed."
        if self.outcome:
            return self.outcome
        lines = [self._headline(), *self._remarks()]
        changes = {
            "Added": self.added,
            "Changed": self.changed,
            "Back again": self.returned,
            "Removed, with progress kept": self.removed,
            "Kept, though the file no longer gives them": self.kept,
            "Edited in the file, but hidden by your own fix": tuple(each.front for each in self.conflicts),
        }
        for label, fronts in changes.items():
            if fronts and (not self.is_new or self.dry_run or named is None):
                lines += _listing(f"{label}: {len(fronts):,}", fronts, named)
        if self.reviews:
            lines.append(f"Review history from Anki: {count(self.reviews, 'review')}.")
        by_reason: dict[Reason, list[str]] = defaultdict(list)
        for omission in self.left_out:
            by_reason[omission.reason].append(
                brief(omission.what) + (f" ({omission.place})" if omission.place else "")
            )
        for reason, items in by_reason.items():
            lines += _listing(f"Left out, {reason.value}: {len(items):,}", tuple(items), named)
        return "\n".join(
            filter(None, [*lines, self.warning, *(other.describe(named) for other in self.others)])
        )

    def _remarks(self) -> list[str]:
        deck, before = self.deck, self.before or self.deck
        said = {
            f"It is the deck that was “{before.name}”, from {before.source}.": deck.source != before.source,
            f"It is in the course “{deck.course}”.": deck.course
            and (self.is_new or deck.course != before.course),
            "It is public: anyone who can reach this Viva sees it.": deck.public,
            "It is no longer public. To share it again, import its file with --public.": (
                before.public and not deck.public
            ),
            "Your invited learners see it.": self.is_upload and not deck.learner_id and not deck.public,
            "The file is damaged, so nothing was removed. Save or download it again.": self.is_damaged,
            f"{count(self.scanning, 'scanned page')} will be read in the background.": self.scanning,
        }
        return [remark for remark, holds in said.items() if holds]

    def _headline(self) -> str:
        size = count(self.cards, "card") + (
            f" and {count(self.sections, 'section')} to search" if self.sections else ""
        )
        name = f"“{self.deck.name}”"
        if self.scanning and not (self.added or self.changed):
            return f"{self.file}: {'would go' if self.dry_run else 'goes'} into the deck {name}."
        if self.is_new:
            verb = "would add" if self.dry_run else "added"
            return f"{self.file}: {verb} the deck {name}, with {size}."
        if not (self.added or self.changed or self.removed or self.returned):
            return f"{self.file}: the deck {name} is up to date, with {size}."
        return f"{self.file}: {'would update' if self.dry_run else 'updated'} the deck {name}, to {size}."

    def to_json(self) -> dict[str, Any]:
        """The report as JSON's types."""
        return {
            "deck": {"id": self.deck.id, "name": self.deck.name, "source": self.deck.source},
            "course": self.deck.course,
            "public": self.deck.public,
            "new": self.is_new,
            "cards": self.cards,
            "sections": self.sections,
            **{
                name: len(getattr(self, name)) for name in ("added", "changed", "removed", "returned", "kept")
            },
            "left_out": [
                {"what": brief(o.what), "reason": o.reason.value, "place": o.place} for o in self.left_out
            ],
            "reviews": self.reviews,
            "dry_run": self.dry_run,
            "question": self.question,
            "damaged": self.is_damaged,
            "scanning": self.scanning,
            "conflicts": [each.card_id for each in self.conflicts],
            "others": [other.to_json() for other in self.others],
            "text": self.text,
        }


def deck_names(names: Sequence[str]) -> str:
    """Some decks by name, or else their number."""
    return " and ".join(f"“{name}”" for name in names) if len(names) <= 2 else count(len(names), "deck")


def brief(text: str, width: int = 80) -> str:
    """One short line, without the control characters that a terminal would obey."""
    line = "".join(filter(str.isprintable, " ".join(text[: 4 * width].split())))
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def _listing(label: str, items: tuple[str, ...], named: int | None) -> list[str]:
    shown = [f"  - {brief(item, 110)}" for item in items[:named]]
    return [label, *shown, *([f"  and {len(items) - len(shown):,} more"] if len(items) > len(shown) else [])]
