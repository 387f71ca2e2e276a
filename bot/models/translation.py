"""Greedy translation by T5, with what happened at each token."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bot.models import hub
from bot.models.compiled import Compiled, converted
from bot.models.on_demand import Occasional
from bot.ops.errors import TooLongError

NAME = "google-t5/t5-small"
LANGUAGES = ("German", "French", "Romanian")
MAX_TOKENS = 30
_START, _END = 0, 1


@dataclass(frozen=True)
class Step:
    """One token of the output."""

    choices: tuple[tuple[str, float], ...]  # The two likeliest tokens and their probabilities.

    @property
    def token(self) -> str:
        """The token that was written."""
        return self.choices[0][0]


@dataclass(frozen=True)
class Translation:
    """A translation and its making. Attention is averaged over heads, and sums to 1 over the source."""

    text: str
    source: tuple[str, ...]
    steps: tuple[Step, ...]
    attention: np.ndarray  # A row for each step.
    self_attention: np.ndarray  # The encoder's: a row for each source token.


class Translator:
    """A loaded model, for one thread at a time."""

    def __init__(self) -> None:
        from tokenizers import Tokenizer

        fetched = fetch()
        self._tokenizer = Tokenizer.from_file(str(fetched / "tokenizer.json"))
        self._halves = [
            Compiled(fetched / f"{half}.xml", full_precision=True) for half in ("encoder", "decoder")
        ]
        self._encode, self._decode = (half.model for half in self._halves)
        self("a", LANGUAGES[0])
        for half in self._halves:
            half.release_file()

    def __call__(self, text: str, language: str) -> Translation:
        """Translate English into one of `LANGUAGES`."""
        from scipy.special import softmax

        task, source = (
            self._tokenizer.encode(part, add_special_tokens=False)
            for part in (f"translate English to {language}:", text)
        )
        if not 0 < len(source) <= MAX_TOKENS:
            raise TooLongError(f"I need a sentence of 1 to {MAX_TOKENS} subword tokens.")
        states, within = self._encode(np.array([[*task.ids, *source.ids, _END]], np.int32)).to_tuple()[:2]
        written = [_START]
        steps: list[Step] = []
        while written[-1] != _END and len(steps) < 2 * len(source) + 6:
            logits, across = self._decode([np.array([written], np.int32), states]).to_tuple()[:2]
            chances = softmax(logits[0, : self._tokenizer.get_vocab_size()])
            best = np.argsort(-chances)[:2]
            steps.append(
                Step(tuple((self._tokenizer.id_to_token(each), float(chances[each])) for each in best))
            )
            written.append(int(best[0]))
        own = slice(len(task), -1)
        # The later layers of the decoder are the ones that line the two sentences up.
        weights = (across[len(across) // 2 :].mean(axis=0)[:, own], within.mean(axis=0)[own, own])
        rows = (each / each.sum(axis=1, keepdims=True) for each in weights)
        return Translation(self._tokenizer.decode(written), tuple(source.tokens), tuple(steps), *rows)


def folder() -> Path:
    """Where the converted model is cached."""
    return hub.folder_for("networks", NAME, "translator-1")


def fetch() -> Path:
    """The model's folder, downloading and converting it first where need be."""
    return converted(NAME, folder(), "bot.models.convert_translator")


TRANSLATOR = Occasional("the translation model (T5-small, 240 MB)", folder, fetch, Translator)
