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
_PICK = re.compile(r"(?:(?:i think|it is|its|is it|the answer is|my answer is|answer|option|letter) )*(.+)")
_SPELT = re.compile(r"\b[A-Za-z]\.(?: [A-Za-z]\.(?!\w))+")  # Alexa writes an acronym as "d. n. a."


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def _picked(bare: str, last: Reply) -> str | None:
    """The answer that names options by their letters, unless the words are an option's own."""
    options = [
        block for message in last.messages[-1:] for block in message.blocks if block.kind is Kind.OPTION
    ]
    pick = _PICK.fullmatch(bare)
    if not pick or pick[1] in {_bare(option.text) for option in options}:
        return None
    letters = [_LETTERS.get(word, word).upper() for word in pick[1].split() if word != "and"]
    if buttons := letters_of(last):
        named = (
            choice.say for choice in last.choices if [choice.label] == letters and choice.label in buttons
        )
        return next(named, None)
    are_offered = letters and set(letters) <= {option.label.upper() for option in options}
    return f"/answer {' and '.join(letters)}" if are_offered else None


def as_typed(text: str, last: Reply) -> str:
    """What would have been typed or pressed: a link code, an option's letter, a button or just the words."""
    text = _SPELT.sub(lambda letters: re.sub(r"\W", "", letters[0]).upper(), text)
    bare = _bare(text)
    if link := _LINK.fullmatch(bare):
        code = "".join(with_digits(re.sub(r"\boh?\b", "zero", link[1])).split())
        if code.isdigit() and len(code) == _CODE_DIGITS:
            return f"/link {code}"
    if picked := _picked(bare, last):
        return picked
    # A word such as "stop" may be the answer, so with a question open the tutor decides.
    if not bare or (awaits_answer(last) and " " not in bare):
        return text
    return next((choice.say for choice in last.choices if _bare(choice.label) == bare), text)
