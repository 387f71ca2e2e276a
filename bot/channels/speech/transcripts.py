"""What a transcript stands for, where saying a thing differs from typing it."""

import re

from bot.channels.speech.scripts import awaits_answer, letters_of
from bot.text.numbers import with_digits
from bot.turn.reply import Kind, Reply

_LINK = re.compile(r"(?:link|(?:link )?(?:with |my |the )?(?:link )?code(?: is)?) (.+)")
_CODE_DIGITS = 8
_LETTERS = {
    sound: letter
    for letter, sounds in {
        "a": "ay eh hey",
        "b": "be bee",
        "c": "see sea",
        "d": "dee",
        "f": "ef eff",
        "g": "gee",
        "h": "aitch",
    }.items()
    for sound in sounds.split()
}
_PICK = re.compile(r"(?:(?:i think|it is|its|is it|the answer is|my answer is|answer|option|letter) )*(\w+)")
_SPELT = re.compile(r"\b[A-Za-z]\.(?: [A-Za-z]\.(?!\w))+")  # Alexa writes an acronym as "d. n. a."


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def as_typed(text: str, last: Reply) -> str:
    """What would have been typed or pressed: a link code, an option's letter, a button or just the words."""
    text = _SPELT.sub(lambda letters: re.sub(r"\W", "", letters[0]).upper(), text)
    bare = _bare(text)
    if link := _LINK.fullmatch(bare):
        code = "".join(with_digits(re.sub(r"\boh?\b", "zero", link[1])).split())
        if code.isdigit() and len(code) == _CODE_DIGITS:
            return f"/link {code}"
    pick = _PICK.fullmatch(bare)
    if pick and (letter := _LETTERS.get(pick[1], pick[1]).upper()) in letters_of(last):
        options = {_bare(block.text) for block in last.messages[-1].blocks if block.kind is Kind.OPTION}
        return text if pick[1] in options else next(one.say for one in last.choices if one.label == letter)
    # A word such as "stop" may be the answer, so with a question open the tutor decides.
    if not bare or (awaits_answer(last) and " " not in bare):
        return text
    return next((choice.say for choice in last.choices if _bare(choice.label) == bare), text)
