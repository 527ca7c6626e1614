"""Colours as the eye compares them."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats


def lab(colours: Floats) -> Floats:
    """RGB as CIELAB, in which equal distances look about equally different."""
    shares = np.asarray(colours, np.float32).reshape(1, -1, 3).clip(0, 255) / 255
    return np.asarray(cv2.cvtColor(shares, cv2.COLOR_RGB2Lab)).reshape(colours.shape)
