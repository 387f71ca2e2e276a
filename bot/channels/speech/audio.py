"""Recordings to samples and back, in memory. It needs the `speech` extra."""

import io
from typing import Any

import av
import numpy as np

from bot.ops.errors import TooLongError, VivaError

# FFmpeg also reads playlists, which name other files and addresses: only plain recordings may be opened.
_READING = {"format_whitelist": "ogg,matroska,mov,wav,mp3,flac,aac", "protocol_whitelist": "none"}
_CODECS = {"ogg": ("libopus", 48_000), "webm": ("libopus", 48_000), "wav": ("pcm_s16le", None)}
_OPUS = {"b": "32k", "application": "voip", "compression_level": "3"}


def decode(audio: bytes, rate: int, max_seconds: int) -> np.ndarray:
    """A recording's mono samples. Its length is counted as it is read, since a header can claim any."""
    resampler = av.AudioResampler("flt", "mono", rate)
    pieces, length = [np.zeros(0, np.float32)], 0
    try:
        with av.open(
            io.BytesIO(audio), "r", container_options=_READING, metadata_errors="ignore"
        ) as container:
            for frame in container.decode(audio=0):
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    length += piece.samples
                if (
                    length > (max_seconds + 1) * rate
                ):  # A recorder told to stop at the limit runs a little over.
                    raise TooLongError(f"That recording is too long. Keep it under {max_seconds} seconds.")
    except (av.FFmpegError, IndexError, OSError, ValueError) as error:
        raise VivaError("I couldn't play that recording. Try again, or type it.") from error
    return np.nan_to_num(np.concatenate(pieces)).clip(-1, 1)


def encode(samples: np.ndarray, rate: int, format: str) -> bytes:
    """Mono samples as a file: "ogg" or "webm" with Opus, or "wav"."""
    codec, codec_rate = _CODECS[format]
    frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
    frame.sample_rate = rate
    file = io.BytesIO()
    with av.open(file, "w", format) as container:
        stream: Any = container.add_stream(
            codec, codec_rate or rate, _OPUS if codec_rate else {}, layout="mono"
        )
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
