"""Speech to text: Whisper on CTranslate2, behind a voice activity detector."""

import math
import threading
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from bot.models import hub
from bot.models.cache import ensure

MODEL = "openai/whisper-base.en"
RATE = 16_000

_WINDOW_SECONDS = 30  # What Whisper takes at once.
_CONTEXT_TOKENS = 448
_PROMPT_TOKENS = 160
_BEAMS = 4
_TOKENS_PER_SECOND = 8  # Above the fastest speech, so that only a decoder stuck in a loop is cut off.
_LEAST_CONFIDENCE = -0.7  # Below it, the words are a guess.
_SPARE_TOKENS = 4  # A lone word has no context to make it likely.
_MOST_COMPRESSION = 2.4  # Text that packs better than this is one phrase over and over.

_loading = threading.Lock()


def fetch() -> Path:
    """The model's folder, downloaded and converted on first use."""
    from bot.models.whisper_convert import convert

    return ensure(
        hub.folder_for("speech", MODEL, "int8"), lambda folder: convert(MODEL, folder), replaces="*whisper*"
    )


class Context(Protocol):
    """What is known of the speaker's subject."""

    def hints(self, heard: str) -> Sequence[str]:
        """The terms to listen for, given the words heard so far, which are none at first."""

    def mend(self, first: str, second: str) -> str:
        """A first reading, with what is worth taking from a second."""


class _Reading(NamedTuple):
    confidence: float  # Log probability for each token, lenient where there are few.
    text: str


class Whisper:
    """A loaded English model. Any thread may call it."""

    def __init__(self) -> None:
        from faster_whisper import WhisperModel

        self._whisper = WhisperModel(str(fetch()), device="cpu", compute_type="int8", cpu_threads=2)
        self._tokenizer = self._whisper.hf_tokenizer

    def is_rare(self, word: str) -> bool:
        """Whether Whisper has no token of its own for a word, and so is slow to expect it."""
        return len(self._tokens(word)) > 1

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(f" {text}", add_special_tokens=False).ids

    def transcribe(self, samples: np.ndarray, context: Context) -> str | None:
        """The words in a recording, or None if nobody can be understood in it."""
        texts = [self._read(window, context) for window in _windows(samples)]
        # Half an answer would be marked as if it were the whole.
        return " ".join(texts) if texts and all(texts) else None

    def _read(self, samples: np.ndarray, context: Context) -> str:
        from faster_whisper.audio import pad_or_trim

        encoded = self._whisper.encode(pad_or_trim(self._whisper.feature_extractor(samples)))
        seconds = len(samples) / RATE
        best = self._decode(encoded, context.hints(""), seconds)
        # Encoding is the dear part, so listening again with better hints costs little.
        if best.text and (closer := context.hints(best.text)):
            second = self._decode(encoded, closer, seconds)
            if second.confidence > best.confidence:
                best = _Reading(second.confidence, context.mend(best.text, second.text))
        return best.text if best.confidence >= _LEAST_CONFIDENCE else ""

    def _decode(self, encoded: Any, terms: Sequence[str], seconds: float) -> _Reading:
        special = self._tokenizer.token_to_id
        before = [special("<|startofprev|>"), *self._tokens(", ".join(terms) + ".")[-_PROMPT_TOKENS:]]
        prompt = [*(before if terms else ()), special("<|startoftranscript|>"), special("<|notimestamps|>")]
        most = 10 + int(seconds * _TOKENS_PER_SECOND)
        # CTranslate2 writes at most half of `max_length`.
        length = min(_CONTEXT_TOKENS, max(2 * most, len(prompt) + most))
        options = {"beam_size": _BEAMS, "max_length": length, "return_scores": True}
        (result,) = self._whisper.model.generate(encoded, [prompt], **options)
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip().removeprefix(". ")
        is_loop = len(text.encode()) > _MOST_COMPRESSION * len(zlib.compress(text.encode()))
        if is_loop or not any(map(str.isalnum, text)):
            return _Reading(-math.inf, "")
        # The score is a mean. Ranking by the sum would favour readings that stop at the first pause.
        return _Reading(result.scores[0] * len(tokens) / (len(tokens) + _SPARE_TOKENS), text)


def load() -> Whisper:
    """The one loaded copy of the model."""
    with _loading:
        return _load()


_load = cache(Whisper)


def _windows(samples: np.ndarray) -> Iterator[np.ndarray]:
    """The stretches of speech, joined into windows that end in a pause."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=90, min_silence_duration_ms=500, max_speech_duration_s=_WINDOW_SECONDS
    )
    window = samples[:0]
    for stretch in get_speech_timestamps(samples, options):
        speech = samples[stretch["start"] : stretch["end"]]
        if len(window) and len(window) + len(speech) > _WINDOW_SECONDS * RATE:
            yield window
            window = samples[:0]
        window = np.concatenate([window, speech])
    if len(window):
        yield window
