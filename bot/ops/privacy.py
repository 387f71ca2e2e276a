"""Keeps the libraries that Viva uses from reporting home."""

import os
import sys


def silence_telemetry() -> None:
    """Switch off every library's telemetry. Each reads its switch when it is first imported."""
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # OpenVINO has no switch short of a file in the user's home, but runs without its reporter.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    os.environ.setdefault("SQLALCHEMY_SILENCE_UBER_WARNING", "1")
