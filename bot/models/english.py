"""Tags, lemmas, entities and dependencies, from spaCy's small English model."""

import importlib.util
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.ops.errors import ModelError

MODEL = "en_core_web_sm"
DOWNLOAD = (sys.executable, "-m", "spacy", "download", MODEL)
_DOWNLOAD_SECONDS = 180

_lock = threading.Lock()  # A pipeline is not thread-safe.


@dataclass(frozen=True)
class Word:
    """A token and what the model makes of it."""

    text: str
    lemma: str
    pos: str  # Its Universal Dependencies class.
    tag: str  # Its Penn Treebank tag.
    head: int  # The index of the word that it depends on; a sentence's root gives its own.
    relation: str
    span: str  # Its place in a named entity: B-, I- or O.


@dataclass(frozen=True)
class Analysis:
    """A text's words, and its entities as pairs of text and type."""

    words: tuple[Word, ...]
    entities: tuple[tuple[str, str], ...]


def analyse(text: str, notify: Callable[[str], None]) -> Analysis:
    """Run the model, fetching it first if it is not installed."""
    with _lock:
        if not importlib.util.find_spec(MODEL):
            notify("Fetching spaCy's English model (12 MB, once only)…")
            _download()
        doc = _pipeline()(" ".join(text.split()))
        words = tuple(
            Word(each.text, each.lemma_, each.pos_, each.tag_, each.head.i, each.dep_, _span(each))
            for each in doc
        )
        return Analysis(words, tuple((entity.text, entity.label_) for entity in doc.ents))


def meaning(label: str) -> str:
    """What a tag, relation or entity type stands for."""
    from spacy.glossary import GLOSSARY

    return GLOSSARY.get(label, label)


def _span(token: Any) -> str:
    return f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type_ else "O"


def _download() -> None:
    try:
        subprocess.run(
            DOWNLOAD, stdin=subprocess.DEVNULL, capture_output=True, timeout=_DOWNLOAD_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise ModelError(
            "This demo needs spaCy's English model, and I could not fetch it. In Viva's Python "
            f"environment, run: python -m spacy download {MODEL}"
        ) from error
    importlib.invalidate_caches()


@cache
def _pipeline() -> Any:
    return importlib.import_module(MODEL).load()
