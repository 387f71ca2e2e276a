"""LaTeX source. Its structure becomes HTML, its text becomes Unicode, and its maths stays TeX."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from pylatexenc import latexwalker, macrospec
from pylatexenc.latex2text import LatexNodes2Text

from bot.notes import limits
from bot.notes.formats import html
from bot.notes.lines import Line
from bot.notes.media import Gallery
from bot.notes.vocabulary import words

_HEADINGS = {
    "part": 1,
    "chapter": 2,
    "section": 3,
    "subsection": 4,
    "subsubsection": 5,
    "frametitle": 6,
    "paragraph": 6,
    "subparagraph": 6,
}
_TAGS = {
    "textbf": "b",
    "alert": "b",
    "hl": "mark",
    "textsuperscript": "sup",
    "textsubscript": "sub",
    "sout": "s",
    "st": "s",
    "texttt": "code",
    "caption": "p",
    "underline": "u",
}
_UNSEEN = frozenset(
    words("""
    label ref eqref cite index vspace hspace maketitle title author date setlength setcounter
    bibliography bibliographystyle pagestyle thispagestyle color cline usepackage
""")
)
_ARGUMENTS = {
    **dict.fromkeys([*_TAGS, *_UNSEEN, "input", "include"], "*[{"),
    **dict.fromkeys(_HEADINGS, "*[{"),
    **dict.fromkeys(["setlength", "setcounter", "href", "textcolor", "card", "flashcard"], "[{{"),
    **dict.fromkeys(["item", "question"], "["),
    "maketitle": "",
    "multicolumn": "{{{",
}
_LISTS = {
    "itemize": "<ul>",
    "description": "<ul>",
    "enumerate": "<ol>",
    "questions": "<ol>",
    "parts": "<ul>",
    **dict.fromkeys(["choices", "oneparchoices", "checkboxes", "oneparcheckboxes"], '<ol type="a">'),
}
_ITEMS = ("item", "question", "choice", "CorrectChoice", "correctchoice", "part")
_STATEMENTS = words("""
    definition defn theorem thm lemma proposition corollary example remark proof solution answer
""")
_MATHS = re.compile(r"(?:equation|align|gather|multline|eqnarray|flalign|displaymath)\*?")
_CODE = re.compile(
    r"\\begin\{(verbatim|lstlisting|minted)\}(?:\[[^\]\n]*\])?(?:\{\w+\})?(.{0,50000}?)\\end\{\1\}", re.S
)
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|(DeclareMathOperator)"
    r"|def)\*?\s*\{?\\([A-Za-z]+)\}?\s*(?:\[(\d)\])?\s*(?=\{)"
)
_MANY_ROWS = ("align", "gather", "multline", "eqnarray", "flalign")
_MOST_MACROS = 300


def lines(source: str, gallery: Gallery) -> list[Line]:
    """A document's lines. Of its preamble, only the title and the author's own macros count."""
    limits.check_size(len(source), limits.MAX_LATEX, "its source is")
    code = [found[2] for found in _CODE.finditer(source)]
    numbers = iter(range(len(code)))
    source = _CODE.sub(lambda _: f"\n\n\ufffa{next(numbers)}\ufffb\n\n", source)
    preamble, found, body = _expanded(re.sub(r"(?<!\\)%.*\n?", "", source)).partition("\\begin{document}")
    title = re.search(r"\\title\s*(?=\{)", preamble)
    markup = f"<h1>{_markup(_group(preamble, title.end())[0])}</h1>" if title and found else ""
    # pylatexenc looks ahead through all that it is given, so it is given a section at a time.
    sections = re.split(
        r"(?=\\(?:chapter|(?:sub)?section)\b)", body.partition("\\end{document}")[0] if found else preamble
    )
    markup += re.sub(
        r"\ufffa(\d+)\ufffb",
        lambda at: f"<pre>{escape(code[int(at[1])])}</pre>",
        "".join(map(_markup, sections)),
    )
    source_of = gallery.source
    gallery.source = lambda name: next(
        filter(None, (source_of(name + end) for end in ("", ".png", ".jpg"))), None
    )
    return html.lines(markup, gallery)


def to_text(source: str) -> str:
    """A fragment as plain text."""
    return html.to_text(_markup(source), Gallery())


def _group(source: str, start: int) -> tuple[str, int]:
    """What the braces that open at `start` hold, and where they end."""
    depth = 0
    for brace in re.compile(r"\\.|[{}]").finditer(source, start, start + 5000):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return source[start + 1 : brace.start()], brace.end()
    return "", start


def _expanded(source: str) -> str:
    """Source with the author's macros written out, since the page that sets a formula does not know them."""
    macros: dict[str, tuple[int, str]] = {}
    kept, position = [], 0
    for found in _DEFINITION.finditer(source):
        if found.start() >= position:
            kept.append(source[position : found.start()])
            body, position = _group(source, found.end())
            if found[2] not in _ARGUMENTS and "@" not in body and len(macros) < _MOST_MACROS:
                macros[found[2]] = int(found[3] or 0), rf"\operatorname{{{body}}}" if found[1] else body
    source = "".join([*kept, source[position:]])
    for _ in range(3 if macros else 0):
        kept, position, size = [], 0, 0
        for use in re.finditer(rf"\\({'|'.join(macros)})(?![A-Za-z])", source):
            if use.start() < position:
                continue
            kept.append(source[position : use.start()])
            (count, body), position = macros[use[1]], use.end()
            for number in range(1, count + 1):
                argument, position = (
                    _group(source, position) if source.startswith("{", position) else ("", position)
                )
                body = body.replace(f"#{number}", argument)
                limits.check_size(size + len(body), limits.MAX_LATEX, "with its macros written out, it is")
            kept.append(body)
            limits.check_size(
                size := size + len(body), limits.MAX_LATEX, "with its macros written out, it is"
            )
        source = "".join([*kept, source[position:]])
    return source


@cache
def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    environments = {
        **dict.fromkeys([*_STATEMENTS, *_LISTS], "["),
        "flashcard": "[{",
        "minipage": "[{",
        "multicols": "{",
        "tabularx": "{{",
        "longtable": "[{",
        "frame": "[",
    }
    context.add_context_category(
        "notes",
        macros=[
            macrospec.MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items() if name != "part"
        ],
        environments=[macrospec.EnvironmentSpec(name, arguments) for name, arguments in environments.items()],
        prepend=True,
    )
    return context


_PLAIN = LatexNodes2Text(math_mode="verbatim")


def _markup(source: str) -> str:
    return _nodes(latexwalker.LatexWalker(source, _context(), tolerant_parsing=True).get_latex_nodes()[0])


def _nodes(nodes: Sequence[Any]) -> str:
    return "".join(_node(node) for node in nodes if node is not None)


def _arguments(node: Any) -> list[str]:
    given = node.nodeargd.argnlist if node.nodeargd else []
    return [
        _nodes([argument]) if argument is not None and getattr(argument, "chars", "") != "*" else ""
        for argument in given
    ]


def _node(node: Any) -> str:
    if isinstance(node, latexwalker.LatexCharsNode):
        return re.sub(r"\n\s*\n", "<p></p>", escape(node.chars))
    if isinstance(node, latexwalker.LatexGroupNode):
        is_bold = node.nodelist and getattr(node.nodelist[0], "macroname", "") in ("bf", "bfseries")
        return f"<b>{_nodes(node.nodelist)}</b>" if is_bold else _nodes(node.nodelist)
    if isinstance(node, latexwalker.LatexMathNode):
        return escape(node.latex_verbatim())
    if isinstance(node, latexwalker.LatexEnvironmentNode):
        return _environment(node)
    if isinstance(node, latexwalker.LatexMacroNode):
        return _macro(node)
    return "\ufff9&" if getattr(node, "specials_chars", "") == "&" else escape(_PLAIN.node_to_text(node))


def _macro(node: Any) -> str:
    name = node.macroname
    if name in _UNSEEN:
        return ""
    *before, last = _arguments(node) or [""]
    if name in _ITEMS:
        label = f"<b>{last.rstrip(':')}</b>: " if last and name == "item" else ""
        return "</li><li>" + ("✓ " if name.lower() == "correctchoice" else label)
    if name in _HEADINGS:
        return f"<h{_HEADINGS[name]}>{last.rstrip('.')}</h{_HEADINGS[name]}>"
    if name in _TAGS:
        return f"<{_TAGS[name]}>{last}</{_TAGS[name]}>"
    if name in ("card", "flashcard") and before:
        return _card(before[-1], last)
    if name in ("includegraphics", "input", "include"):
        return (
            f'<img src="{last}">'
            if name == "includegraphics"
            else f"<p class=properties>\\{name}{{{last}}}</p>"
        )
    if name in ("\\", "newline", "par", "linebreak"):
        return "<br>"
    if name in ("href", "textcolor", "multicolumn", "emph", "textit", "textsc", "textrm", "textsf", "mbox"):
        return last
    return f" ({last})" if name == "footnote" else escape(_PLAIN.node_to_text(node)) or last


def _card(front: str, back: str) -> str:
    return f"<details><summary>{front}</summary>{back}</details>"


def _environment(node: Any) -> str:
    name = node.environmentname
    if _MATHS.fullmatch(name):
        inner = re.sub(
            r"\\(?:begin|end)\{" + re.escape(name) + r"\}|\\label\{[^{}]*\}|\\nonumber",
            "",
            node.latex_verbatim(),
        )
        tex = rf"\begin{{aligned}}{inner}\end{{aligned}}" if name.startswith(_MANY_ROWS) else inner.strip()
        return rf"<div>\[{escape(tex)}\]</div>"
    if name in ("tikzpicture", "picture", "comment", "thebibliography"):
        return '<img src="">' if name.endswith("picture") else f"<p class=toc>{_nodes(node.nodelist)}</p>"
    label, body = (_arguments(node) or [""])[-1], _nodes(node.nodelist)
    if name in _LISTS:
        opening = (
            '<ol type="a">'
            if re.search(
                r"alph|^\(?[aA][.)]", node.latex_verbatim().partition("\n")[0].partition("[")[2], re.I
            )
            else _LISTS[name]
        )
        return f"{opening}{body.replace('</li>', '', 1)}</li></{opening[1:3]}>"
    if name in ("tabular", "tabularx", "longtable"):
        rows = (
            "".join(f"<td>{cell}</td>" for cell in row.split("\ufff9&"))
            for row in body.replace("<p></p>", "").split("<br>")
        )
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    body = body.replace("\ufff9&", " ")
    if name == "flashcard":
        return _card(label, body)
    if name in ("solution", "answer"):
        return _card("Answer", body)
    if name == "frame" and node.nodelist and isinstance(node.nodelist[0], latexwalker.LatexGroupNode):
        return f"<h6>{_node(node.nodelist[0])}</h6>{_nodes(node.nodelist[1:])}"
    named = f"<b>{label}</b>: " if label and name in _STATEMENTS else ""
    return f"<section>{named}{body.removeprefix('<p></p>')}</section>"
