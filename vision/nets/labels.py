"""What the label network takes and gives, for one line of small print such as "120+"."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels

STRIP_HEIGHT, DIGIT_HEIGHT = 24, 14  # pixels; the digits stand in the middle of the strip
STRIDE = 2  # pixels along the strip for each output
CHARACTERS = ("", *"0123456789", *"+-*/")
"""The classes. The first is the blank that parts characters, as in any CTC network."""
NOISE_FLOOR = 30  # RGB distance added to a strip's contrast, so that a blank one is not blown up


def label_input(strips: Pixels) -> Floats:
    """(strips, 1, STRIP_HEIGHT, width): each pixel's distance from the commonest colour."""
    grounds = np.median(strips[:, 1::2, ::3], axis=(1, 2), keepdims=True).astype(np.float32)
    ink = np.sqrt(np.square(strips - grounds).sum(axis=3))
    margin = (STRIP_HEIGHT - DIGIT_HEIGHT) // 2
    contrast = ink[:, margin:-margin].max(axis=(1, 2), keepdims=True)
    return np.asarray(2 * ink / (contrast + NOISE_FLOOR), np.float32)[:, None].clip(max=2)
