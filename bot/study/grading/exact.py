"""Cards that are graded by their words: one term, yes or no, a number, vocabulary, or a list of terms."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from bot.models.entailment import is_word
from bot.study.grading.legibility import is_foreign, is_formula, is_other_script
from bot.study.grading.marks import Grade, JudgedPoint, Standing
from bot.study.grading.points import Rubric, rubric
from bot.study.grading.wording import is_typo
from bot.study.grading.words import NUMBER, fold, is_content, negations, numbers, words
from bot.text.language import lemma
from bot.turn.reply import GAP, Verdict

_YES = re.compile(r"(?:yes|yeah|yep|yup|true|correct|right|sure|of course|y$|t$|it (?:is|does|can)$)\b")
_NO = re.compile(
    r"(?:no|nope|nah|false|incorrect|wrong|never|not|of course not|n$|f$|it (?:is|does|ca)(?:n'?t| not)$)\b"
)
_YES_OR_NO = re.compile(r"(?:yes|no|true|false)(?:$|[.,;:!]| [-—])")
_LEAD_IN = re.compile(
    r"^(?:(?:um|uh|well|so|ok|i think|i guess|i'd say|maybe|the answer is|that's|that is|it's|its)\b[, ]*)+"
    r"(?=\w)"
)
_REASON = re.compile(r"\s(?:because|since|which)\s|\s[(—]|\s-\s(?=[a-z])")
_PADDING = frozenset(
    {"answer", "think", "guess", "called", "um", "uh", "approximately", "roughly", "exactly", "means"}
)
_UNITS = {
    **{
        "%": "percent",
        "°": "degree",
        "$": "dollar",
        "€": "euro",
        "£": "pound",
        "c": "celsius",
        "f": "fahrenheit",
    },
    **{
        "m": "meter",
        "km": "kilometer",
        "cm": "centimeter",
        "mm": "millimeter",
        "g": "gram",
        "kg": "kilogram",
    },
    **{
        "mg": "milligram",
        "s": "second",
        "sec": "second",
        "min": "minute",
        "h": "hour",
        "yr": "year",
        "l": "liter",
    },
    **{
        "v": "volt",
        "w": "watt",
        "j": "joule",
        "n": "newton",
        "k": "kelvin",
        "hz": "hertz",
        "ml": "milliliter",
    },
}


class Form(Enum):
    """What a short back is."""

    YES_OR_NO = auto()
    NUMBER = auto()
    TERM = auto()
    VOCABULARY = auto()


@lru_cache(maxsize=1024)
def form_of(front: str, back: str) -> Form | None:
    """The kind of short back that a card has, if it has one."""
    card = rubric(front, back)
    if _YES_OR_NO.match(fold(card.points[0])) and len(card.asks) == 1:
        return Form.YES_OR_NO
    if len(card.statements) > 1:
        return None
    text = _core(card.statements[0])
    rest = NUMBER.sub(" ", fold(text))
    if (
        len(numbers(text)) in {1, 2}
        and len(_units(rest)) <= 2
        and len(words(rest)) <= 3
        and not _is_notation(rest)
    ):
        return Form.NUMBER
    if _is_vocabulary(card.question, text):
        return Form.VOCABULARY
    size = len(text.split())
    if (is_formula(text) and (size > 1 or len(text) > 6)) or not text or len(text) > 60:
        return None
    named = text.istitle() and "," not in text
    brief = size <= 3 and len(_terms(text)) <= 2 and not negations(text) and "," not in text
    phrase = is_other_script(text) and len(text) > 12 and size == 1
    return (
        Form.TERM if not phrase and (size == 1 or brief or (size <= 5 and (named or GAP in front))) else None
    )


def _core(text: str) -> str:
    """A short back without its gloss or its full stop."""
    return (re.sub(r"\s\([^()]*\)", "", text).rstrip(".。") or text).strip()


def _is_notation(text: str) -> bool:
    return bool(re.search(r"[=(){}\[\]*+<>]|\^\s*$", text))


def _translations(text: str) -> list[str]:
    return re.split(r"\s*[,;，；、]\s*|\s*/\s*(?=[^\W\d]{2})|\s+or\s+", text)


def _is_vocabulary(question: str, text: str) -> bool:
    """Whether a card pairs a word with its translations, any one of which will do."""
    options, asked = _translations(text), question.split()
    if (
        not 0 < len(asked) <= 3
        or question.endswith("?")
        or question.isupper()
        or len(options) > 4
        or is_formula(text)
    ):
        return False
    plural = any(word.endswith("s") and lemma(word) != word for word in words(question))
    if len(options) > 1 and (plural or text.istitle()):
        return False
    return all(
        len(o.split()) <= 3 and len(o) <= 30 and (len(_terms(o)) <= 2 or is_foreign(o)) for o in options
    )


def grade_exact(form: Form, card: Rubric, answer: str, rivals: Collection[str]) -> Grade:
    """Mark an answer to a short back. `rivals` are other cards' backs, which are never taken for typos."""
    said = _LEAD_IN.sub("", fold(answer))
    if form is Form.YES_OR_NO:
        agrees = polarity(said) == polarity(card.points[0]) and not re.search(
            r"\b(?:or|and) (?:no|yes|false|true)\b", said
        )
        return Grade.uniform(Verdict.CORRECT if agrees else Verdict.INCORRECT, card.points)
    said, text = _REASON.split(said)[0], _core(card.statements[0])
    if form is Form.NUMBER:
        verdict, remark = _number(text, said, card.question)
    else:
        options = _translations(text) if form is Form.VOCABULARY else [text]
        options += [
            gloss
            for gloss in re.findall(r"\(([^()]+)\)", card.statements[0])
            if gloss.isupper() or text.isupper()
        ]
        taken = {fold(rival).rstrip(".") for rival in rivals}
        offers = _translations(said) if len(options) > 1 else [said]
        marks = [
            min((_term(o, offer, card.question, form, taken) for o in options), key=_rank) for offer in offers
        ]
        verdict, remark = max(marks, key=_rank)
    return Grade.uniform(verdict, card.points, remark)


def _rank(mark: tuple[Verdict, str]) -> tuple[int, int]:
    return list(Verdict).index(mark[0]), len(mark[1])


def polarity(text: str) -> bool | None:
    """Whether a text opens with yes or with no, if it does either."""
    text = _LEAD_IN.sub("", fold(text)).rstrip(".!")
    if re.match(r"no (?:idea|clue)|not sure", text):
        return None
    return False if _NO.match(text) else True if _YES.match(text) else None


def says_yes_or_no(text: str) -> bool:
    """Whether a text opens with a plain yes or no, and not merely with such a word."""
    return bool(_YES_OR_NO.match(fold(text)))


def _units(text: str) -> set[str]:
    found = (
        _UNITS.get(word, lemma(word))
        for word in re.findall(r"[^\W\d_]+|[%°$€£]", text.replace("per cent", "%"))
    )
    return {
        re.sub(r"tres?$", "ter", w)
        for w in found
        if is_content(w) and w not in _PADDING | {"st", "nd", "rd", "th"}
    }


def _quantities(text: str) -> list[Decimal]:
    found = numbers(text)
    fraction = len(found) == 2 and found[1] and re.search(r"\d ?/ ?\d|\w (?:over|out of) \w", text)
    return [found[0] / found[1]] if fraction else found


def _number(text: str, said: str, question: str) -> tuple[Verdict, str]:
    wanted, given = _quantities(text), _quantities(said)
    given = [value for value in given if value in wanted or value not in numbers(question)]
    due, offered = (_units(NUMBER.sub(" ", fold(part))) for part in (text, said))
    if ("percent" in due) != ("percent" in offered):
        scale = Decimal(100) if "percent" in due else Decimal("0.01")
        if [value * scale for value in given] == wanted:
            return Verdict.CORRECT, ""
    if given != wanted or negations(said) > negations(text):
        return Verdict.INCORRECT, ""
    offered -= _units(fold(question)) - due
    if due and offered - due and (due - offered or (offered - due) & set(_UNITS.values())):
        return Verdict.PARTIAL, "The number is right, but check what goes with it."
    if due - offered - _units(fold(question)) - set(_UNITS.values()) and re.search(
        r"[A-Z][a-z]{2}", text[1:]
    ):
        return Verdict.PARTIAL, "The number is right, but there is more to it."
    return Verdict.CORRECT, ""


def _terms(text: str) -> list[str]:
    """The words that make up a term, with such marks as tell "C" from "C++"."""
    found = re.findall(r"[^\s,.;:!?¿¡\"()/]+", re.sub(r"(?<=\w)[-'](?=\w)", " ", fold(text)))
    return [word for word in found if word not in {"the", "a", "an", "to"}] or found or [fold(text)]


def _bare(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not "\u0300" <= c <= "\u036f")


def _term(text: str, said: str, question: str, form: Form, rivals: set[str]) -> tuple[Verdict, str]:
    wanted, given, asked = _terms(text), _terms(said), _terms(question)
    if "".join(wanted) == "".join(given):
        return Verdict.CORRECT, ""
    if negations(said) > negations(text) or ("or" in given and "or" not in wanted):
        return Verdict.INCORRECT, ""
    # In an either-or question, the other option is no harmless repetition of the question.
    harmless = set() if "or" in asked else set(asked) | {lemma(word) for word in asked}
    given = [w for w in given if w in wanted or (is_content(w) and w not in _PADDING and w not in harmless)]
    needed = [word for word in wanted if word in given or word not in harmless] or wanted
    one, other = "".join(given), "".join(needed)
    if not one:
        return Verdict.INCORRECT, ""
    vocabulary = form is Form.VOCABULARY
    if one == other or (not vocabulary and [_singular(w) for w in given] == [_singular(w) for w in needed]):
        return Verdict.CORRECT, ""
    if " ".join(given) in rivals:
        return Verdict.INCORRECT, ""
    slip = len(given) == len(needed) and all(map(_is_slip, given, needed))
    if slip or _bare(one) == _bare(other):
        return Verdict.PARTIAL if vocabulary else Verdict.CORRECT, "Check the spelling."
    overlaps = set(given) < set(needed) or (set(needed) < set(given) and len(given) == len(needed) + 1)
    if overlaps and not re.search(r",| and ", said):
        surname = asked[0] == "who" and given[-1] == needed[-1]
        return (Verdict.CORRECT if surname else Verdict.PARTIAL), ""
    return Verdict.INCORRECT, ""


def _singular(word: str) -> str:
    return lemma(word) if word.endswith(("s", "a", "i")) and len(word) > 3 else word


def _is_slip(typed: str, meant: str) -> bool:
    return typed == meant or (len(meant) > 4 and is_typo(_bare(typed), _bare(meant)) and not is_word(typed))


def grade_list(card: Rubric, answer: str) -> Grade | None:
    """Mark an answer to a back that is itself a bare list, where naming the entries is all there is to do."""
    entries = [[_singular(word) for word in _terms(_core(point))] for point in card.points]
    if (
        len(entries) < 2
        or max(map(len, entries)) > 2
        or negations(answer)
        or re.search(r"order|steps|stages", fold(card.question))
    ):
        return None
    given = {_singular(word) for word in _terms(answer) if is_content(word)}
    known = set(map(_singular, _terms(" ".join([card.question, *card.statements]))))
    hits = [all(word in given for word in entry if is_content(word)) for entry in entries]
    if not any(hits) or given - known - _PADDING:
        return None
    standings = (Standing.HIT if hit else Standing.MISSED for hit in hits)
    return Grade(
        Verdict.CORRECT if all(hits) else Verdict.PARTIAL, tuple(map(JudgedPoint, card.points, standings))
    )
