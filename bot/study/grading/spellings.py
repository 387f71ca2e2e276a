"""The several ways in which one term may be written."""

import re
import unicodedata

from bot.study.grading.tokens import fold
from bot.text.notation import is_tractable, linear
from bot.text.numbers import with_digits
from bot.text.quantities import roman
from bot.text.symbols import GREEK

_ENDINGS = (
    "a as os e es s i ae um in innen r ne le la na ra ve se te trice euse ive ère essa esa triz ã а ая ое"
)
_ENDING = rf"(?:{'|'.join(_ENDINGS.split())})"
_ENDED = re.compile(
    rf"([^\W\d]{{3,}})((?:(?: ?/ ?|, ?)-[^\W\d]{{1,5}}\b|/{_ENDING}\b"
    rf"|\((?:-[^\W\d]{{1,5}}|{_ENDING}|x)\))+)(?!\w)"
)
_ARTICLES = re.compile(r"^(\w{1,3}) ?/ ?(\w{1,3}) (?=\w{3})")
# Hebrew and Arabic vowel points, the macrons of Latin, and the stress marks and dots of Cyrillic.
_OPTIONAL = re.compile(
    "[\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652\u0670\u0640\u0304]|(?<=[а-я])\u0301|(?<=е)\u0308"
)
_SIGNS = [
    (re.compile(pattern), sign)
    for pattern, sign in (
        (r"(?<=[\w+]) ?(?:\+ve|\bpositive|\bpos|\bplus)\b(?= plus|$)", "+"),
        (r"(?<=\w) ?(?:-ve|\bnegative|\bneg|\bminus)$", "-"),
        (r"(?<=\w) (?=[-+]+$)", ""),
        (r"\b([a-g])(?:[ -]sharp\b|♯)", r"\1#"),
        (r"\b([a-g])(?:[ -]flat\b|♭)", r"\1b"),
        (r"(?<=\d)(?:st|nd|rd|th)\b", ""),
        (r"(?<=\w)[-'](?=\w)", " "),
        (r" & ", " and "),
        (r"\b(?:man|woman)$", "person"),
    )
]
_LETTER_NAMES = {letter.lower(): f" {name} " for name, letter in GREEK.items()}


def translations(text: str) -> list[str]:
    """The alternatives that a text lists."""
    return re.split(r"\s*[,;，；、]\s*(?![\s-])|\s*/\s*(?=[^\W\d]{2})|\s+or\s+", text)


def variants(text: str) -> list[str]:
    """The words meant by "amigo/a", "étudiant(e)" or "el/la artista", the first of them first."""
    if articles := _ARTICLES.match(text):
        rests = variants(text[articles.end() :])
        return [f"{articles[1]} {rests[0]}", f"{articles[2]} {rests[-1]}"]
    if not (ended := _ENDED.search(text)):
        return [text]
    forms = [ended[1], *(_inflected(ended[1], ending) for ending in re.findall(r"\w+", ended[2]))]
    rests = variants(text[ended.end() :])
    return [
        text[: ended.start()] + form + rest for form in forms for rest in dict.fromkeys((rests[0], rests[-1]))
    ]


def _inflected(word: str, ending: str) -> str:
    overlap = bare(word).rfind(bare(ending)[0], -4) if len(ending) > 2 else -1
    if overlap > 0:
        return word[:overlap] + ending
    if word.endswith(("us", "ый", "ий", "ой")) and bare(ending)[0] in "aiuао":
        return word[:-2] + ending
    swapped = (word[-1] in "aeio" and ending[0] in "aeioã") or (word[-1], ending) in (
        ("f", "ve"),
        ("x", "se"),
    )
    return word[: -1 if swapped else None] + ending


def parts(text: str, *, numerals: bool = False) -> list[str]:
    """The words of a term, with such marks as tell "C" from "C++", and its signs and numbers in one notation.

    With `numerals`, Roman ones are read in any case.
    """
    if is_tractable(text):
        text = re.sub(r"[_^]\(([\d+-]+)\)|[_^](?=[\d+-])", r"\1", linear(text))
    text = fold(with_digits(text) if numerals else text).rstrip(".!")
    for pattern, sign in _SIGNS:
        text = pattern.sub(sign, text)
    text = re.sub(
        r"(?<![α-ω])[α-ω](?![α-ωά-ώ])", lambda letter: _LETTER_NAMES.get(letter[0], letter[0]), text
    )
    found = re.findall(r"[^\s,.;:!?¿¡\"()/]+", text)
    found = [str((numerals and roman(word.upper())) or word) for word in found]
    return [word for word in found if word not in {"the", "a", "an", "to"}] or found or [text]


def has_numeral(term: str) -> bool:
    """Whether a term holds a number, as "Henry VIII" and "type 2" do."""
    found = with_digits(term).split()
    return any(
        re.fullmatch(r"\d+(?:st|nd|rd|th|[-+])?", word)
        or (roman(word) and (set(word) <= set("IVX") or len(word) > 2))
        for word in found
    ) or bool(re.search(r"\d[-+]$", term))


def unpointed(text: str) -> str:
    """A text without the marks that only learners' editions print."""
    return unicodedata.normalize("NFC", _OPTIONAL.sub("", unicodedata.normalize("NFD", text)))


def bare(text: str) -> str:
    """A text without any accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", unpointed(text)))
