"""Whether an answer names a term or fills a blank."""

import re

from bot.study.grading.grader import grade
from bot.study.grading.words import stems
from bot.turn.reply import Verdict


def names_term(term: str, answer: str, *, prompt: str = "") -> bool:
    """Whether an answer gives a term, or the word of a blank. `prompt` is what the learner was shown."""
    names = {term, re.sub(r"\s*\(.*?\)", "", term), *re.findall(r"\((.+?)\)", term)} - {""}
    return any(
        stems(answer) == stems(name) != [] or grade(prompt, name, answer).verdict is Verdict.CORRECT
        for name in names
    )
