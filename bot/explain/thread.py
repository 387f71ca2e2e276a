"""Reads a question in the light of the conversation: by itself, or as going on from the last one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.explain.index.shelf import Shelf
from bot.explain.questions import filler, forms, references
from bot.explain.questions.terms import content, is_unspaced, words
from bot.explain.search.candidates import Survey
from bot.explain.search.evidence import Thread
from bot.explain.search.finding import Finding, search
from bot.explain.search.query import parse
from bot.text.lexicon import rarity
from bot.text.sentences import sentences
from bot.turn.focus import Focus

_FEW = 3  # With more key words, a question without a pronoun stands by itself.
_EVERYDAY = 0.62  # The rarity below which a word cannot be a subject by itself.


@dataclass(frozen=True)
class Reading:
    """A question in full, and what it goes on from."""

    question: str
    thread: Thread
    topic: str = ""  # What it is still about, if it is a follow-up.


def look_up(shelf: Shelf, text: str, focus: Focus) -> tuple[Reading, Finding]:
    """The reading of an utterance that the notes bear out best, and what they have for it."""
    first, *others = readings(shelf, text, focus)
    finding = search(shelf, first.question, first.thread)
    if not others or (finding.found and not _is_doubtful(finding, text, focus)):
        return first, finding
    other = search(shelf, others[0].question, others[0].thread)
    # A follow-up's own words must be there, or any new subject would be answered from the old one.
    fits = not others[0].topic or other.measure("fresh_coverage") > 0.7
    return (others[0], other) if other.found and fits else (first, finding)


def readings(shelf: Shelf, text: str, focus: Focus) -> Sequence[Reading]:
    """The one or two ways to take an utterance, the likelier first."""
    question, it = _self_contained(filler.asked(text)), forms.gist(focus.topic)
    alone = Reading(question, Thread(focus.cards))
    if not it or is_unspaced(question):
        return [alone]
    last, shown = focus.question or it, frozenset(focus.shown)

    def following(joined: str, topic: str = it) -> Reading:
        fresh = Survey(parse(question, shelf), shelf)
        return Reading(joined, Thread(focus.cards, shown, fresh if fresh.query.terms else None), topic)

    if corrected := references.correction(question):
        question, rejected = corrected
        alone = Reading(question, Thread((), shown))
        if not forms.key_words(question):  # As in "in general": the subject without its circumstances.
            kept = [
                word
                for word in last.rpartition(" about ")[2].split()
                if set(content(word)).isdisjoint(content(rejected))
            ]
            subject = forms.gist(references.completed("", " ".join(kept)) if not rejected else " ".join(kept))
            return [Reading(subject, Thread(focus.cards, shown, rejects=True), subject)]
    if pick := references.picked(question, focus.items, it):
        item, question = pick
        return [Reading(question, Thread(focus.cards), item), following(f"{it}: {question}", item)]
    keys = forms.key_words(question)
    if not keys and forms.asks_why(question) and focus.question:
        return [following(f"why {references.resolved(focus.question, it)}")]
    if references.points_back(question):
        return [following(references.resolved(question, it))]
    if references.is_fragment(question):
        return [following(references.completed(question, last)), alone][: 1 + (len(keys) > 1)]
    joined = following(
        f"{question.rstrip('?')} of {it}" if forms.is_name(forms.subject(question)) else f"{it}: {question}"
    )
    if not keys or all(map(forms.is_aspect, keys)):
        return [joined if keys else following(f"{question.rstrip('?')} {last}")]
    return [alone, joined] if len(keys) <= _FEW else [alone]


def _self_contained(question: str) -> str:
    """ "Tides. How do they work?" as one question."""
    *before, last = sentences(question) or [""]
    name = filler.asked(before[-1]).strip(" .?!") if len(before) == 1 else ""
    is_named = name and forms.is_name(name) and forms.key_words(name)
    return references.resolved(last, name) if is_named and references.points_back(last) else question


def _is_doubtful(finding: Finding, text: str, focus: Focus) -> bool:
    """Whether a question that has an answer by itself may still be about what was being discussed."""
    if finding.measure("follows") or set(content(forms.gist(focus.topic))) & set(content(text)):
        return False
    if finding.measure("defines") > 0.6 or finding.measure("front_asked") == 1:
        return (
            references.goes_on(text)
            and not forms.is_name(forms.subject(focus.question))
            and len(words(text)) < 5
        )
    return references.goes_on(text) or all(
        rarity(word) < _EVERYDAY for word in forms.key_words(finding.query.text)
    )
