"""The learner's input to a demo, read as texts, numbers or vectors."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.lab.vocabulary import GLUE, QUOTED, WORD, unquoted
from bot.ops.errors import VivaError
from bot.text.sentences import sentences

MAX_CHARACTERS = 4000
MAX_WORDS = 60  # For a technique that shows a row for each word.
MAX_NUMBERS = 100
MAX_MAGNITUDE = 1e12
MAX_TEXTS = 40
MAX_MARKS = 40

_DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?"
NUMBER = rf"(?<![\w.])(?<![^\W\d]-)[-−]?{_DECIMAL}(?:\s?/\s?{_DECIMAL})?(?:\s?%|\s?per ?cent)?(?![^\W_])"
_NUMBER = re.compile(NUMBER, re.I)
_LINK = r"(?:\s*(?:[=:]|\b(?:is|are|was|were|of|at|equals?)\b))*\s*"
_MARKS = re.compile(rf"(?:[^\w\s]|_){{{MAX_MARKS + 1}}}")
_GROUP = re.compile(r"[\[(<{]([^\[\]()<>{}]*)[\])>}]")
_BETWEEN = re.compile(r"\s+(?:vs\.?|versus|against)\s+|\s*(?:->|→)\s*", re.I)
_LOOSE_BETWEEN = (r",?\s+and\s+", r"\s+(?:to|into|with)\s+", r"\s*,\s*", r"\s+")
_PREFIXES = {"uni": "1", "bi": "2", "tri": "3"}
_LABEL = re.compile(r"^(?:d|doc|document|s|sentence|text) ?\d+\s*[:=]\s*", re.I)


class InputError(VivaError):
    """The input is not what the technique needs. The message says what is."""


@dataclass(frozen=True)
class Setting:
    """A number that tunes a technique, written like "window 2", "window=2" or "3 merges"."""

    name: str
    pattern: str
    low: float
    high: float
    whole: bool = True

    @property
    def regex(self) -> str:
        """The setting and its value, with the words that join it to the rest."""
        name = rf"(?:{self.pattern})\b(?: size)?"
        lead = r"(?:,\s*)?(?:\b(?:with|using|and|at|for|after|in|over)\s+)?(?:\b(?:an?|the)\s+)?"
        return rf"(?i){lead}(?:\b{name}{_LINK}±?({NUMBER})(?: words?\b)?|({NUMBER})[ -]{name})"


ORDER = Setting("n-gram length", r"n(?![ -]?gram)", 1, 9)


@dataclass(frozen=True)
class Given:
    """An input, the words that asked for it, and the settings found in either."""

    raw: str
    asked: str = ""  # In lower case.
    values: Mapping[Setting, float] = field(default_factory=dict)

    @classmethod
    def read(cls, raw: str, asked: str = "", settings: tuple[Setting, ...] = ()) -> "Given":
        """Take the settings out of an input."""
        if len(raw) > MAX_CHARACTERS:
            raise InputError(f"That is {len(raw):,} characters, and the lab takes up to {MAX_CHARACTERS:,}.")
        if _MARKS.search(raw):  # spaCy's tokenizer takes time that grows with the square of such a run.
            raise InputError(f"The lab takes up to {MAX_MARKS} punctuation marks in a row.")
        values = {}
        for setting in settings:
            inside = re.search(setting.regex, unquoted(raw))
            if not (found := inside or re.search(setting.regex, asked)):
                continue
            value = values[setting] = value_of(found[1] or found[2])
            if not setting.low <= value <= setting.high or (setting.whole and value != int(value)):
                kind = "a whole number " if setting.whole else ""
                raise InputError(
                    f"The {setting.name} must be {kind}from {setting.low:g} to {setting.high:g}."
                )
            if inside and not re.fullmatch(
                r"(?i)(?:th(?:is|at|ese)(?: text| passage)?)?\s*", raw[: found.start()]
            ):
                raw = f"{raw[: found.start()]} {raw[found.end() :]}"
            elif inside:
                raw = re.sub(r"^[\s,:]*(?:(?:on|for|of|in|over|from)\b[\s:]*)?", "", raw[found.end() :])
        return cls(raw.strip(), asked.lower(), values)

    def setting(self, setting: Setting, default: float) -> float:
        """A setting's value."""
        return self.values.get(setting, default)

    def count(self, setting: Setting, default: int) -> int:
        """A whole setting's value."""
        return int(self.setting(setting, default))

    def mentions(self, pattern: str) -> bool:
        """Whether the request has such words, outside quotation marks."""
        return bool(re.search(rf"\b(?:{pattern})", f"{self.asked} {unquoted(self.raw)}", re.I))

    @property
    def orders(self) -> list[int]:
        """The n-gram lengths asked for, as in "bigrams", "4-grams" or "n = 3"."""
        named = re.findall(r"\b(uni|bi|tri|[1-9])[ -]?gram", self.asked)
        orders = sorted({int(_PREFIXES.get(name, name)) for name in named})
        return [self.count(ORDER, 0)] if ORDER in self.values else orders

    @property
    def quotes(self) -> list[str]:
        """What stands in quotation marks."""
        return [found[0][1:-1].strip() for found in QUOTED.finditer(self.raw)]

    def text(self, most: int = MAX_WORDS) -> str:
        """The input as one text, without any quotation marks around it."""
        framed = self.quotes and all(word in GLUE for word in WORD.findall(unquoted(self.raw).lower()))
        # Of '"run" in "I run daily"', the text is the second.
        quotes = (
            self.quotes[1:]
            if self.quotes[1:] and self.quotes[0].lower() in words_of(self.quotes[1])
            else self.quotes
        )
        text = " ".join(quotes) if framed else self.raw
        if not text.strip():
            raise InputError("I need some text to work on.")
        if len(text.split()) > most or len(text) > 25 * most:
            raise InputError(
                f"This demo takes up to {most} words, or {min(25 * most, MAX_CHARACTERS):,} characters."
            )
        return text

    def words(self, most: int = MAX_WORDS) -> list[str]:
        """The input's words, in lower case."""
        if not (words := words_of(self.text(most))):
            raise InputError("I need some words to work on.")
        if len(words) > 2 * most:
            raise InputError(f"This demo takes up to {most} words.")
        return words

    def texts(self, least: int = 1) -> list[str]:
        """The input as several texts: quoted, a line each, parted by | or ; or else a sentence each."""
        texts = self.quotes
        if len(texts) < 2:
            whole = self.text(MAX_CHARACTERS)
            texts = re.split(r"\s*(?:[\n|;]|\s/\s)\s*", whole)
            texts = texts if len(texts) > 1 else _BETWEEN.split(whole)
            texts = texts if len(texts) > 1 else sentences(whole)
        texts = [bare for text in texts if words_of(bare := _LABEL.sub("", text))]
        if not least <= len(texts) <= MAX_TEXTS:
            raise InputError(f"I need {least} to {MAX_TEXTS} texts, in quotation marks or parted by |.")
        return texts

    def pair(self) -> tuple[str, str]:
        """The input as exactly two texts."""
        parts = self.texts()
        for between in _LOOSE_BETWEEN:
            if len(parts) == 1 and len(split := re.split(between, parts[0].rstrip("?.!"))) > 1:
                parts = split
        if len(parts) != 2:
            raise InputError("I need exactly two texts: put each in quotation marks.")
        return parts[0], parts[1]

    @property
    def is_numeric(self) -> bool:
        """Whether the input is numbers rather than a text that happens to hold some."""
        bare = unquoted(self.raw)
        words = [word for word in WORD.findall(_NUMBER.sub(" ", bare).lower()) if word not in GLUE]
        return len(_NUMBER.findall(bare)) > sum(len(word) > 2 for word in words)

    def numbers(self, least: int = 1, most: int = MAX_NUMBERS) -> list[float]:
        """Every number of the input, in order."""
        if not least <= len(numbers := numbers_in(self.raw)) <= most:
            raise InputError(f"I need {least} to {most} numbers.")
        return numbers

    def vectors(self) -> list[list[float]]:
        """The input's lists of numbers: in brackets, or parted by "and", ; or lines."""
        groups = _GROUP.findall(self.raw) or re.split(r"[;|\n]|\b(?:and|vs|versus|with|to)\b", self.raw)
        self.numbers()
        return [vector for group in groups if (vector := numbers_in(group))]

    def matrix(self) -> list[list[float]]:
        """Rows of one length; a single list is one row."""
        rows = self.vectors()
        if len({len(row) for row in rows}) != 1:
            raise InputError("I need rows of the same length, as in [[1, 2], [3, 4]].")
        return rows

    def vector_pair(self) -> tuple[list[float], list[float]]:
        """Two vectors of one length."""
        vectors = self.vectors()
        if len(vectors) != 2 or len(vectors[0]) != len(vectors[1]):
            raise InputError("I need two vectors of the same length.")
        return vectors[0], vectors[1]

    def named(self, **patterns: str) -> dict[str, float]:
        """The numbers that have these names, whether written "TP = 4" or "4 true positives"."""
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", self.raw)
        names = "|".join(patterns.values())
        after, before = (rf"\b({names})(?![^\W\d]){_LINK}({NUMBER})", rf"({NUMBER})\s*({names})\b")
        # The order that explains more of the input is the one in use.
        pairs = max(
            re.findall(after, re.sub(r"(?<=[a-z]{2})(?=\d)", " ", text, flags=re.I), re.I),
            [(name, number) for number, name in re.findall(before, text, re.I)],
            re.findall(rf"\b({names})\b{_LINK}({NUMBER})|({NUMBER})\s*({names})\b", text, re.I),
            key=len,
        )
        found = [pair[:2] if pair[0] else pair[:1:-1] for pair in pairs]
        return {
            key: value_of(number)
            for name, number in found
            for key, pattern in patterns.items()
            if re.fullmatch(pattern, name, re.I)
        }

    def around(self, label: str) -> tuple["Given", "Given | None"]:
        """What comes before a label such as "dictionary:", and what follows it if it is there."""
        lead = r"[,;|]? ?(?:\b(?:with|using|given|and|under|from|on|if) )?(?:\b(?:the|a|this) )?"
        if not (found := re.search(rf"(?i){lead}\b(?:{label})\b{_LINK}", unquoted(self.raw, fill="\0"))):
            return self, None
        return replace(self, raw=self.raw[: found.start()].strip()), Given(self.raw[found.end() :])

    def labelled(self, **patterns: str) -> dict[str, "Given"]:
        """The parts that follow these labels, as in "reference: … candidate: …"."""
        names = "|".join(f"(?P<{key}>{pattern})" for key, pattern in patterns.items())
        marks = list(re.finditer(rf"\b(?:{names})\b{_LINK}", unquoted(self.raw, fill="\0"), re.I))
        ends = [mark.start() for mark in marks[1:]] + [len(self.raw)]
        tail = r"(?i)(?:[\s,;|]|\b(?:and|with|vs|against|given)\b(?:\s+(?:the|an?|my)\b)?)*$"
        parts = {}
        for mark, end in zip(marks, ends, strict=False):
            part = self.raw[mark.end() : end]
            kept = max(len(part) - 40, 0)  # Only the end is searched, to stay linear.
            parts[str(mark.lastgroup)] = Given(part[:kept] + re.sub(tail, "", part[kept:]))
        return parts


def words_of(text: str) -> list[str]:
    """A text's words in lower case, without punctuation."""
    return WORD.findall(text.lower())


def numbers_in(text: str) -> list[float]:
    """A text's numbers, with fractions and percentages worked out."""
    return [value_of(number) for number in _NUMBER.findall(text)]


def count_numbers(text: str) -> int:
    """How many numbers a text holds."""
    return len(_NUMBER.findall(text))


def value_of(number: str) -> float:
    """The value of a decimal, fraction or percentage."""
    digits, percent = re.subn(r"(?i)%|per ?cent", "", number.replace("−", "-"))
    above, _, below = digits.partition("/")
    if below and not float(below):
        raise InputError("A fraction cannot have 0 below the line.")
    value = float(above) / float(below or 1) / (100 if percent else 1)
    if value and not 1 / MAX_MAGNITUDE <= abs(value) <= MAX_MAGNITUDE:
        raise InputError("A number must be 0 or between 1e-12 and 1e12 in size.")
    return value
