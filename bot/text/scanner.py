"""A text from which phrases are taken one kind at a time, so that no word is read twice."""

import re

from bot.text.numbers import with_digits

GAP = " | "  # Stands where a phrase was taken.
# These are no numbers: "the 7pm one", "one more", "in a second".
_PRONOUN = re.compile(
    r"(?<!at )(?<!to )(?<!past )(?<!half )(?<!ty )(?<!ty-)\bone\b"
    r"(?! ?(?:[ap]m|o'?clock|hour|hr|min|sec|day|week|month|year|thirty|fifteen|forty|and a half|hundred))"
)
_SECOND = re.compile(r"(?<=\ba )second\b|(?<=\d )second\b")


class Scanner:
    """Lower-case text with its numbers as digits."""

    def __init__(self, text: str) -> None:
        text = " ".join(text.lower().replace("’", "'").split())
        text = re.sub(r"(?<![a-z'])([ap])\.? ?m\b\.?", r"\1m", text)
        self.text = with_digits(_SECOND.sub("sec", _PRONOUN.sub("it", text)))

    def has(self, pattern: str) -> bool:
        """Whether a phrase is there."""
        return bool(re.search(pattern, self.text))

    def swap(self, pattern: str, words: str) -> None:
        """Put other words for a phrase."""
        self.text = re.sub(pattern, words, self.text)

    def cut(self, found: re.Match[str]) -> None:
        """Remove a phrase that was found."""
        self.text = self.text[: found.start()] + GAP + self.text[found.end() :]

    def take(self, pattern: str) -> re.Match[str] | None:
        """Find a phrase, and remove it."""
        if found := re.search(pattern, self.text):
            self.cut(found)
        return found

    def take_all(self, pattern: str) -> list[re.Match[str]]:
        """Find every such phrase, and remove them."""
        found = list(re.finditer(pattern, self.text))
        self.swap(pattern, GAP)
        return found
