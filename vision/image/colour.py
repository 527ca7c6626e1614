"""Colours as the eye compares them."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats


def lab(colours: Floats) -> Floats:
    """RGB as CIELAB, in which equal distances look about equally different."""
    shares = np.asarray(colours, np.float32).reshape(1, -1, 3).clip(0, 255) / 255
    return np.asarray(cv2.cvtColor(shares, cv2.COLOR_RGB2Lab)).reshape(colours.shape)


def magnitudes(changes: Floats) -> Floats:
    """The size of each change of colour, along the last axis. `np.linalg.norm` is slower."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", changes, changes)))
