"""Parts a dictated card into its front and its back."""

import re

# In order. Spaces tell the separator from a name such as std::vector.
_NOTATIONS = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        r"(.*?)(?:^|\s)::(?:\s|$)(.*)",
        r"(.*?)::(.*)",
        r"(?:front|question|q)\s*[:=]\s*(.*?[^\s,;])[\s,;]+(?:back|answer|a)\s*[:=]\s*(.+)",
        r"(?:front|question) (?:is )?(.+?)[,;]? (?:and )?(?:the )?(?:back|answer) (?:is )?(.+)",
        r"(.+?[?？])\s*([^\s?？!].*)",
        r"([^\n]+?)(?::\s|：| = | [-–—] |\n)\s*(\S.*)",
    )
]
_VERB = re.compile(r"\b(?:is|are|was|were|means|stands)\b", re.IGNORECASE)
_LONGEST_HEADING = 4  # Words.


def sides_of(text: str) -> tuple[str, str]:
    """As much of a card as a text gives. A lone question or heading is a front, and a statement a back."""
    text = text.strip()
    if sides := next(filter(None, (notation.fullmatch(text) for notation in _NOTATIONS)), None):
        return sides[1].strip(), sides[2].strip()
    heading = len(text.split()) <= _LONGEST_HEADING and not _VERB.search(text)
    return (text, "") if heading or text.endswith(("?", "？")) else ("", text)
