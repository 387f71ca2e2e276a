"""Reads a `rich_message`, which since Bot API 10.1 may come in place of `text`, as plain text."""

from typing import Any

# Where a block or a stretch of text keeps its words, in reading order.
_PARTS = ("summary", "text", "alternative_text", "blocks", "caption", "credit")
# Styles that change what the words mean.
_MARKED = {"superscript": "^({})", "subscript": "_({})", "strikethrough": "", "pre": "```\n{}\n```"}


def plain(message: dict[str, Any]) -> str:
    """The words of a rich message, a block to a line. A kind of block that is new gives what words it has."""
    return _words(message).strip()


def _words(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(_words, node))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    kind = node.get("type", "")
    if "expression" in node:
        return f"${node['expression']}$"
    lines = [
        *(f"{item.get('label') or '-'} {_words(item)}" for item in node.get("items", ())),
        *(" | ".join(map(_words, row)) for row in node.get("cells", ())),
    ]
    for name in _PARTS:
        lines += map(_words, node.get(name, ()) if name == "blocks" else [node.get(name)])
    text = "\n".join(filter(None, lines))
    if text.isalnum() and kind in ("superscript", "subscript"):
        return _MARKED[kind][0] + text
    return _MARKED.get(kind, "{}").format(text)
