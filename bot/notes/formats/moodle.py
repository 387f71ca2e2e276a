"""Moodle XML, as its question bank exports it."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from lxml import etree

from bot.notes import choices, cloze
from bot.notes.formats import html
from bot.notes.media import Gallery
from bot.notes.reading import Entry, Found, Omission, Reason, UnreadableError
from bot.notes.sides import card

_EMBEDDED = re.compile(r"\{\d*:[A-Z_]+:((?:[^\\}]|\\.){1,2000})\}")


def read(text: str, gallery: Gallery) -> Iterator[Found]:
    """The cards of every question, under its category."""
    try:
        quiz = etree.fromstring(
            text.strip().encode(), etree.XMLParser(encoding="utf-8", resolve_entities=False, huge_tree=True)
        )
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"it is Moodle XML, but line {error.lineno} is not valid XML.") from error
    section = ""
    for question in quiz.iter("question"):
        if question.get("type") == "category":
            section = (question.findtext("category/text") or "").rpartition("/")[2].strip()
            continue
        *found, last = _question(question, gallery, section)
        feedback = (_text(each, gallery) for each in question.iter("feedback", "generalfeedback"))
        yield from (*found, *choices.explained(last, "\n".join(filter(None, feedback))))


def _text(element: Any, gallery: Gallery) -> str:
    if element is None:
        return ""
    markup = element.findtext("text") or ""
    if element.get("format") in ("plain_text", "markdown") or not html.has_markup(markup):
        return markup.strip()
    files = {
        file.get("name"): f"data:;base64,{''.join((file.text or '').split())}"
        for file in element.findall("file")
    }
    markup = re.sub(
        r"@@PLUGINFILE@@/([^\"'?]*)[^\"']*", lambda link: files.get(unquote(link[1]), link[1]), markup
    )
    return html.to_text(markup, gallery)


def _question(question: Any, gallery: Gallery, section: str) -> list[Found]:
    stem = _text(question.find("questiontext"), gallery) or _text(question.find("name"), gallery)
    answers = question.findall("answer")
    texts = [_text(answer, gallery) for answer in answers]
    right = choices.by_weight([float(answer.get("fraction") or 0) for answer in answers])
    match question.get("type"):
        case "multichoice" | "multichoiceset" | "oumultiresponse":
            return [choices.question(stem, texts, right, section=section)]
        case "truefalse" if right:
            is_true = {"true": True, "false": False}.get(texts[min(right)].lower(), min(right) == 0)
            return [choices.true_or_false(stem, is_true, section=section)]
        case "shortanswer" | "numerical":
            margins = [float(answer.findtext("tolerance") or 0) for answer in answers]
            accepted = [texts[i] + (f" ± {margins[i]:g}" if margins[i] else "") for i in sorted(right)]
            return [card(stem, choices.any_of(accepted), section=section)]
        case "matching" | "match" | "ddmatch":
            pairs = [
                (_text(each, gallery), _text(each.find("answer"), gallery))
                for each in question.findall("subquestion")
            ]
            return choices.matching(stem, pairs, section=section)
        case "ordering":
            return [card(stem, "\n".join(f"{n}. {text}" for n, text in enumerate(texts, 1)), section=section)]
        case "cloze" | "multianswer" if gapped := cloze.cards(
            cloze.numbered(_EMBEDDED.sub(_gap, stem)), section=section
        ):
            return gapped
        case "gapselect" | "ddwtos":
            words = dict(
                enumerate((_text(each, gallery) for each in question.iter("selectoption", "dragbox")), 1)
            )
            filled = re.sub(r"\[\[(\d+)\]\]", lambda gap: f"{{{{cloze {words.get(int(gap[1]), '')}}}}}", stem)
            return cloze.cards(cloze.numbered(filled), section=section) or [Omission(stem, Reason.NO_ANSWER)]
        case "description" if stem:
            return [Entry(_text(question.find("name"), gallery) or stem[:80], stem, section, askable=False)]
        case "essay":
            return [card(stem, _text(question.find("graderinfo"), gallery), section=section)]
    return [Omission("\n".join([stem, *texts]), Reason.UNSUPPORTED)]


def _gap(found: re.Match[str]) -> str:
    right = re.search(r"(?:^|~)(?:=|%100%)((?:[^~#\\]|\\.)*)", found[1])
    answer = re.sub(r"\\(.)", r"\1", right[1]) if right else ""
    return (
        "{{cloze " + (answer.partition(":")[0] if re.match(r"\{\d*:(?:NM|NUM)", found[0]) else answer) + "}}"
    )
