"""Running the bundled networks."""

from __future__ import annotations

import io
import json
import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats

AT_ONCE = 12  # inputs. OpenCV holds on to the buffers of its largest batch.
# OpenCV keeps a network's input and buffers in the object, so threads must take turns.
_TURN = threading.Lock()


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    model = _stored(f"{name}.onnx")
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


@cache
def plain_weights(name: str) -> dict[str, Any]:
    """Those of a model that NumPy runs. Halves are widened, which makes their products fast."""
    stored = np.load(io.BytesIO(_stored(f"{name}.npz")))
    return {key: a.astype(np.float32) if a.dtype.kind == "f" else a for key, a in stored.items()}


def load_usual() -> None:
    """Ahead of the first picture: the models that Sudoku and fruit need."""
    for name in ("finder", "digits", "walls", "pictures"):
        _network(name)
    for name in ("classifier", "entries"):
        plain_weights(name)


def run(name: str, batch: Floats) -> Floats:
    with _TURN:
        network = _network(name)
        outputs = []
        for start in range(0, len(batch), AT_ONCE):
            network.setInput(np.ascontiguousarray(batch[start : start + AT_ONCE]))
            outputs.append(np.array(network.forward(), np.float32))
        return np.concatenate(outputs)


def calibrated(name: str, logits: Floats) -> Floats:
    """A network's class outputs, at the temperature that was fitted on held-out screens."""
    return np.asarray(logits / _manifest()[name]["temperature"])


@cache
def _manifest() -> Any:
    return json.loads(_stored("manifest.json"))


def _stored(file: str) -> bytes:
    return (Path(__file__).parents[1] / "models" / file).read_bytes()


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats) -> Floats:
    probabilities = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(probabilities / probabilities.sum(axis=-1, keepdims=True))
