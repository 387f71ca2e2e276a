"""What a transcript stands for, where saying a thing differs from typing it."""

import re

from bot.channels.speech.scripts import awaits_answer, letters_of
from bot.turn.reply import Kind, Reply

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGITS = {name: str(digit) for digit, name in enumerate(_NUMBERS)} | {"oh": "0", "o": "0"}
_LINK = re.compile(r"(?:link|(?:link )?(?:with |my |the )?(?:link )?code(?: is)?) (.+)")
_CODE_DIGITS = 8
_LETTERS = {
    sound: letter
    for letter, sounds in {
        "a": "a ay eh hey",
        "b": "b be bee",
        "c": "c see sea",
        "d": "d dee",
        "e": "e",
    }.items()
    for sound in sounds.split()
}
_PICK = re.compile(r"(?:(?:i think|it is|its|is it|the answer is|my answer is|answer|option|letter) )*(\w+)")
_SPELT = re.compile(r"\b[A-Za-z]\.(?: [A-Za-z]\.(?!\w))+")  # Alexa writes an acronym as "d. n. a."
_MORE = re.compile(r"(?:yes |say |tell me |read )?(?:more|the rest)(?: please)?")
_GO_ON = re.compile(r"(?:go on|carry on|continue|keep going)(?: please)?")
_FAREWELL = re.compile(
    r"(?:ok |okay |thanks |please )?(?:stop|cancel|quit|exit|bye|bye bye|goodbye|good bye)"
)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))


def asks_for_more(text: str, last: Reply) -> bool:
    """Whether the learner wants the rest. After a mark, "go on" asks for the next question instead."""
    waits = any(choice.say == "/next" for choice in last.choices)
    return bool(_MORE.fullmatch(_bare(text)) or (not waits and _GO_ON.fullmatch(_bare(text))))


def is_farewell(text: str) -> bool:
    """Whether the words are those that end a conversation."""
    return bool(_FAREWELL.fullmatch(_bare(text)))


def as_typed(text: str, last: Reply) -> str:
    """What would have been typed or pressed: a link code, an option's letter, a button or just the words."""
    text = _SPELT.sub(lambda letters: re.sub(r"\W", "", letters[0]).upper(), text)
    bare = _bare(text)
    if link := _LINK.fullmatch(bare):
        code = "".join(_DIGITS.get(word, word) for word in link[1].split())
        if code.isdigit() and len(code) == _CODE_DIGITS:
            return f"/link {code}"
    pick = _PICK.fullmatch(bare)
    if pick and (letter := _LETTERS.get(pick[1], "").upper()) in letters_of(last):
        options = {_bare(block.text) for block in last.messages[-1].blocks if block.kind is Kind.OPTION}
        return text if pick[1] in options else f"/answer {letter}"
    # A word such as "stop" may be the answer, so with a question open the tutor decides.
    if not bare or (awaits_answer(last) and " " not in bare):
        return text
    return next((choice.say for choice in last.choices if _bare(choice.label) == bare), text)
