"""Running the bundled networks."""

from __future__ import annotations

import threading
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats

# OpenCV keeps a network's input and buffers in the object, so threads must take turns.
_TURN = threading.Lock()


@cache
def _network(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    model = (files("gridglance.vision") / "models" / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def run(name: str, batch: Floats) -> Floats:
    with _TURN:
        network = _network(name)
        network.setInput(np.ascontiguousarray(batch))
        return np.array(network.forward(), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats) -> Floats:
    probabilities = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(probabilities / probabilities.sum(axis=-1, keepdims=True))
