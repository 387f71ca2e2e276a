"""Text to speech with Piper."""

import json
import shutil
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from bot.models import hub
from bot.models.cache import ensure

VOICE = "en_US-ljspeech-medium"
_REPOSITORY = "rhasspy/piper-voices"
_PAUSE_SECONDS = 0.25  # Between sentences.

_loading = threading.Lock()


def fetch(voice: str = VOICE) -> Path:
    """A voice's folder, downloaded on first use."""
    locale, speaker, quality = voice.split("-")
    source = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{voice}"

    def build(folder: Path) -> None:
        for suffix in ("onnx.json", "onnx"):
            shutil.copyfile(hub.download(_REPOSITORY, f"{source}.{suffix}"), folder / f"voice.{suffix}")
        hub.discard(_REPOSITORY)

    return ensure(hub.folder_for("speech", _REPOSITORY, voice), build, replaces=f"*{voice}*")


@cache
def _load(voice: str) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    folder = fetch(voice)
    options = onnxruntime.SessionOptions()
    # By default the runtime keeps the memory of the longest sentence for good, and spins while idle.
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(folder / "voice.onnx", options, ["CPUExecutionProvider"])
    config = PiperConfig.from_dict(json.loads((folder / "voice.onnx.json").read_bytes()))
    return PiperVoice(session=session, config=config)


def speak(text: str, voice: str = VOICE, *, steady: bool = False) -> tuple[np.ndarray, int]:
    """The text as mono samples, and their rate. A `steady` voice says it the same way every time."""
    from piper import SynthesisConfig

    with _loading:
        speaker = _load(voice)
    rate = speaker.config.sample_rate
    style = SynthesisConfig(noise_scale=0, noise_w_scale=0) if steady else None
    pause = np.zeros(int(rate * _PAUSE_SECONDS), np.float32)
    # Piper would take what stands in double brackets for phonemes.
    chunks = speaker.synthesize(text.replace("[", " "), style)
    return np.concatenate(
        [pause, *(part for chunk in chunks for part in (chunk.audio_float_array, pause))]
    ), rate
