"""Works out what an Anki card asks, and which part of all that its back shows is the answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.notes import banks, choices, cloze
from bot.notes.formats import html
from bot.notes.formats.anki import templates
from bot.notes.formats.anki.templates import Reference
from bot.notes.formats.html_tree import Styles
from bot.notes.lines import MARK, without_pictures
from bot.notes.media import Gallery
from bot.notes.reading import Entry, Found
from bot.notes.sides import card
from bot.turn.reply import GAP

Note = Mapping[str, str]
Parts = Sequence[str | Reference]

_DIVIDER = re.compile(r"<hr[^<>]*\bid=[\"']?answer[^<>]*>", re.I)
_ANSWER = re.compile(r"back|answer|definition|meaning|translation", re.I)
_EXTRA = re.compile(
    r"extra|note|source|example|comment|remark|mnemonic|credit|reference|expla|info|detail", re.I
)
_PROBE = re.compile(r"\ufff9(\d+)\ufffb")


@dataclass(frozen=True)
class Template:
    """The two sides of one kind of card, with {{Field}} for what each note puts there."""

    question: str
    answer: str


@dataclass(frozen=True)
class NoteType:
    """A set of fields, and the cards that are made from them."""

    name: str
    fields: tuple[str, ...]
    templates: tuple[Template, ...]
    css: str = ""
    _seen: dict[tuple[str | Reference, ...], list[Reference]] = field(default_factory=dict)

    @cached_property
    def styles(self) -> Styles:
        """Its style sheet, with any that its templates carry."""
        markup = "".join(template.question for template in self.templates)
        return Styles("\n".join([self.css, *re.findall(r"(?is)<style[^<>]*>([^<]*)", markup)]))

    def cards(self, note: Note, ordinal: int, gallery: Gallery, **details: str) -> list[Found]:
        """One of a note's cards, and a section for any extras. Nothing if the note no longer makes it."""
        template = self.templates[min(ordinal, len(self.templates) - 1)]
        note = {**note, f"c{ordinal + 1}": "1"}
        question = list(templates.parts(template.question, note))
        answer = list(templates.parts(template.answer, note))
        asked = [part for part in question if isinstance(part, Reference)]
        side = _Sides(self, note, ordinal + 1, gallery)
        if any("cloze" in reference.filters for reference in asked):
            return side.gapped(question, answer, details)
        if choice := self._choice(note, gallery, details):
            return choice
        hints = (side.value(reference) for reference in asked if "hint" in reference.filters)
        details["hint"] = without_pictures("\n".join(filter(None, hints)))
        front = side.text(question) if self.seen(question, note) else ""
        typed = next((side.value(r) for r in asked if "type" in r.filters and note.get(r.field)), "")
        back, extras = (
            (typed, side.new(answer, question, front)) if typed else side.answer(answer, question, front)
        )
        back = back or side.revealed(question, answer)
        return choices.explained(card(front, back, **details), "" if extras == back else extras)

    def _choice(self, note: Note, gallery: Gallery, details: dict[str, str]) -> list[Found]:
        """Note types for multiple choice draw their options by script, so the fields themselves are read."""
        if self._bank is None:
            return []
        row = [html.to_text(note.get(name, ""), gallery) for name in self.fields]
        found = next(banks.read([row], self._bank))
        if not (isinstance(found[0], Entry) and found[0].options):
            return []
        ids = (details["foreign_id"], f"{details['foreign_id']}/why")
        return [
            replace(each, section=details["section"], foreign_id=own)
            for each, own in zip(found, ids, strict=False)
            if isinstance(each, Entry)
        ]

    @cached_property
    def _bank(self) -> banks.Columns | None:
        return banks.columns_by_name(self.fields)

    def seen(self, parts: Parts, note: Note) -> list[Reference]:
        """The filled fields that a side shows: not those in a script, a comment or a hidden element."""
        key = tuple(
            p
            for p in parts
            if isinstance(p, str) or (p.is_shown and not templates.is_blank(note.get(p.field, "")))
        )
        if key not in self._seen:
            probed = "".join(p if isinstance(p, str) else f"\ufff9{n}\ufffb" for n, p in enumerate(key))
            gallery = Gallery()
            text = html.to_text(probed, gallery, self.styles) + "".join(each.what for each in gallery.missing)
            self._seen[key] = [p for n in _PROBE.findall(text) if isinstance(p := key[int(n)], Reference)]
        return self._seen[key]


@dataclass(frozen=True)
class _Sides:
    """Renders the sides of one card."""

    kind: NoteType
    note: Note
    number: int
    gallery: Gallery

    def markup(self, reference: Reference) -> str:
        value = self.note.get(reference.field, "")
        for name in reference.filters:
            if name == "cloze":
                root = cloze.parse(value)
                value = root.shown(self.number) if self.deletions(root) else ""
            value = templates.filtered(value, name)
        return value

    def deletions(self, root: cloze.Deletion) -> list[cloze.Deletion]:
        return [deletion for deletion in root.within() if self.number in deletion.numbers]

    def plain(self, markup: str) -> str:
        return html.to_text(templates.without_latex(markup), self.gallery, self.kind.styles)

    def value(self, reference: Reference) -> str:
        return self.plain(self.markup(reference))

    def text(self, parts: Parts) -> str:
        return self.plain(
            "".join(p if isinstance(p, str) else self.markup(p) if p.is_shown else "" for p in parts)
        )

    def unseen(self, parts: Parts, question: Parts) -> list[Reference]:
        known = {
            self.markup(reference) + reference.field for reference in self.kind.seen(question, self.note)
        }
        return [r for r in self.kind.seen(parts, self.note) if self.markup(r) + r.field not in known]

    def new(self, parts: Parts, question: Parts, front: str) -> str:
        """What part of the back adds to the front. The template's own wording alone adds nothing."""
        unseen = self.unseen(parts, question)
        if not unseen:
            return ""
        text = self.text(parts)
        if len(unseen) == len(self.kind.seen(parts, self.note)):
            return text
        rows = text.split("\n")
        for shown in filter(None, front.split("\n")):
            if shown in rows:
                rows.remove(shown)
        return re.sub(rf"^{re.escape(front)}\s*[-–—:=]\s+", "", "\n".join(rows).strip()) or text

    def answer(self, parts: Parts, question: Parts, front: str) -> tuple[str, str]:
        """The answer and the extras. Anki only scrolls to <hr id=answer>; the answer may be above it."""
        at = next(
            (i for i, part in enumerate(parts) if isinstance(part, str) and _DIVIDER.search(part)), None
        )
        if at is None:
            return self.new(parts, question, front), ""
        before, after = _DIVIDER.split(str(parts[at]), maxsplit=1)
        halves = [*parts[:at], before], [after, *parts[at + 1 :]]
        above, below = (self.new(half, question, front) for half in halves)
        high, low = ([reference.field for reference in self.unseen(half, question)] for half in halves)
        if not without_pictures(above).strip() or not below:
            return f"{below}\n{above}".strip(), ""
        if all(map(_EXTRA.search, high)):
            return below, above
        is_answer = any(map(_ANSWER.fullmatch, high)) or all(map(_EXTRA.search, low))
        return (above, below) if is_answer else (f"{above}\n{below}", "")

    def revealed(self, question: Parts, answer: Parts) -> str:
        """The field that is named as the answer, where only a script would bring it into view."""
        seen = {reference.field for reference in self.kind.seen(question, self.note)}
        used = (
            part for part in (*answer, *question) if isinstance(part, Reference) and part.field not in seen
        )
        return next((self.value(part) for part in used if _ANSWER.fullmatch(part.field)), "")

    def gapped(self, question: Parts, answer: Parts, details: dict[str, str]) -> list[Found]:
        """A cloze card. Whatever else its back shows is an extra."""
        fields = dict.fromkeys(r.field for r in question if isinstance(r, Reference) and "cloze" in r.filters)
        roots = [cloze.parse(self.note.get(name, "")) for name in fields]
        own = [deletion for root in roots for deletion in self.deletions(root)]
        if not own:
            return []
        front = self.text(question)
        back = ", ".join(
            dict.fromkeys(self.filling(root, each) for root in roots for each in self.deletions(root))
        )
        hint = "; ".join(self.plain(deletion.hint) for deletion in own if deletion.hint)
        found = card(front, back, hint=hint, **details)
        extras = "\n".join(self.value(r) for r in self.unseen(answer, question) if r.field not in fields)
        is_first = self.number == min(n for root in roots for each in root.within() for n in each.numbers)
        if not is_first or not without_pictures(extras).strip():
            return choices.explained(found, "".join(MARK.findall(extras)))
        shown, *section = choices.explained(found, extras)
        whole = "\n".join(self.plain(root.shown()) for root in roots)
        pictured = choices.explained(shown, "".join(MARK.findall(extras)))
        return [
            *pictured,
            *(replace(each, front=whole, back=extras) for each in section if isinstance(each, Entry)),
        ]

    def filling(self, root: cloze.Deletion, deletion: cloze.Deletion) -> str:
        """What fills a gap. Within a formula, that is a formula too."""
        text, before = self.plain(deletion.shown()), root.shown(self.number).partition(GAP)[0]
        is_in_maths = len(re.findall(r"\\[(\[]|\[\$+\]", before)) > len(
            re.findall(r"\\[)\]]|\[/\$+\]", before)
        )
        return rf"\({text}\)" if is_in_maths and "\\" in text else text
