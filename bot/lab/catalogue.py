"""Every technique, and the names that they go by."""

import importlib
import pkgutil
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.lab import techniques
from bot.lab.given import words_of
from bot.lab.technique import Area, Technique
from bot.text import spelling

_LONGEST_NAME = 6
_SHORTEST_TYPO = 7  # One edit to a shorter word too often gives another real word.


@dataclass(frozen=True)
class Mention:
    """A technique's name, found among words."""

    technique: Technique
    start: int
    end: int
    verb: bool = False
    everyday: bool = False


@cache
def catalogue() -> dict[str, Technique]:
    """The techniques by id: every `Technique` in a module of `bot.lab.techniques`."""
    names = (found.name for found in pkgutil.iter_modules(techniques.__path__, f"{techniques.__name__}."))
    declared = [value for name in names for value in vars(importlib.import_module(name)).values()]
    found = [value for value in declared if isinstance(value, Technique)]
    return {each.id: each for each in sorted(found, key=lambda each: list(Area).index(each.area))}


def mentions(words: Sequence[str]) -> list[Mention]:
    """The names among lower-case words, in order, the longest winning where they overlap."""
    keys, found, start = [_known(word) for word in words], [], 0
    while start < len(keys):
        step = 1
        for end in range(min(len(keys), start + _LONGEST_NAME), start, -1) if keys[start] else ():
            if entry := _phrases().get(tuple(keys[start:end])):
                found.append(Mention(entry[0], start, end, *entry[1:]))
                step = end - start
                break
        start += step
    return found


@cache
def _phrases() -> dict[tuple[str, ...], tuple[Technique, bool, bool]]:
    phrases = {}
    for technique in catalogue().values():
        for verb, listed in ((False, technique.names), (True, technique.verbs)):
            for phrase in filter(None, listed.split(", ")):
                words, entry = words_of(phrase), (technique, verb, phrase.endswith("*"))
                phrases[tuple(map(_key, words))] = entry
                if len(words) == 2:
                    phrases.setdefault((_key("".join(words)),), entry)
    return phrases


@cache
def _keys() -> frozenset[str]:
    return frozenset(key for phrase in _phrases() for key in phrase)


@lru_cache(maxsize=8192)
def _known(word: str) -> str:
    """The word of some name that this one is, allowing for a typo; empty if there is none."""
    key = _key(word)
    if key in _keys():
        return key
    if len(key) < _SHORTEST_TYPO:
        return ""
    # A different ending is another form of the word.
    return spelling.meant(key, [each for each in _keys() if not key.startswith(each)]) or ""


def _key(word: str) -> str:
    word = re.sub(r"is(?=(?:e|ers?|ed|ing|ations?)$)", "iz", word.replace("’", "'").removesuffix("'s"))
    return re.sub(r"(?<=\w{3})(?<!s)s$", "", re.sub("ies$", "y", word))
