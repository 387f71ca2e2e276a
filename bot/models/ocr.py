"""Finds the lines of text in a picture of a page, with RapidOCR's bundled models on OpenVINO."""

import os
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

_MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
_THREADS = 4
_LEGIBLE = 0.85  # Below this mean confidence, a page may be upside down.


class Line(NamedTuple):
    """A line, with its box on the page as that would be if upright and straight."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float  # The mean over its characters.


class _Page(NamedTuple):
    texts: list[str]
    corners: np.ndarray  # Four for each line, clockwise from the top left.
    confidences: list[float]

    @property
    def confidence(self) -> float:
        return float(np.average(self.confidences, weights=list(map(len, self.texts)))) if self.texts else 0


class Recogniser:
    """The loaded models, for one thread at a time."""

    def __init__(self) -> None:
        from rapidocr import EngineType, RapidOCR

        options: dict[str, Any] = {
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.text_score": 0,
        }
        options["EngineConfig.openvino.inference_num_threads"] = min(_THREADS, os.cpu_count() or 1)
        for stage, file in _MODELS.items():  # By path, so that it never looks for them online.
            options[f"{stage}.engine_type"] = EngineType.OPENVINO
            options[f"{stage}.model_path"] = str(files("rapidocr") / "models" / file)
        self._engine = RapidOCR(params=options)

    def __call__(self, picture: np.ndarray) -> list[Line]:
        """The lines in an RGB picture, whichever way up it is."""
        picture = picture[..., ::-1]
        page = self._read(picture)
        if page.texts and _is_sideways(page.corners):
            page = self._read(picture := np.rot90(picture))
        if page.texts and page.confidence < _LEGIBLE:
            page = max(page, self._read(np.rot90(picture, 2)), key=lambda each: each.confidence)
        if not page.texts:
            return []
        lines = zip(page.texts, _straightened(page.corners), page.confidences, strict=True)
        return [Line._make((text, *box, sure)) for text, box, sure in lines]

    def _read(self, picture: np.ndarray) -> _Page:

        found: Any = self._engine(np.ascontiguousarray(picture))
        if not getattr(found, "txts", None):
            return _Page([], np.zeros((0, 4, 2)), [])
        return _Page(list(found.txts), np.array(found.boxes, float), list(map(float, found.scores)))


def _is_sideways(corners: np.ndarray) -> bool:
    width, height = np.ptp(corners, axis=1).sum(axis=0)
    return height > 1.5 * width


def _straightened(corners: np.ndarray) -> list[list[float]]:
    """Boxes with the page's tilt taken out, which long lines show best."""
    across, down = (corners[:, 1] - corners[:, 0]).sum(axis=0)
    cos, sin = np.array([across, down]) / np.hypot(across, down)
    turned = corners @ np.array([[cos, -sin], [sin, cos]])
    turned -= np.minimum(turned.min(axis=(0, 1)), 0)
    return np.hstack([turned.min(axis=1), turned.max(axis=1)]).round(1).tolist()
