"""Numbers that are written or spoken as English words."""

import re

from text_to_num import alpha2digit

# text2num wants "one hundred", and reads the "oh" of "seven oh five" as a word.
_A_HUNDRED = re.compile(r"\ba(?= (?:hundred|thousand|million|billion)\b)", re.IGNORECASE)
_OH = re.compile(r"(?<=\d )oh? (?=\d\b)", re.IGNORECASE)
_MINUS = re.compile(r"(?<!\d )\b(?:minus|negative) (?=\d)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:(?<![\w)])[-−])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")


def with_digits(text: str, *, keep_below: int = 0) -> str:
    """The text with "twenty-five" as "25", "third" as "3rd" and "three point five" as "3.5".

    A lone number under `keep_below` stays a word: 3 keeps those of "one of them" and "a second".
    """
    return _OH.sub("0", alpha2digit(_A_HUNDRED.sub("one", text), "en", keep_below))


def numbers_in(text: str) -> list[float]:
    """Every number in a text, in words or digits, with its sign. An ordinal counts as its number."""
    found = _NUMBER.findall(_MINUS.sub("-", with_digits(text)))
    return [float(number.replace(",", "").replace("−", "-")) for number in found]
