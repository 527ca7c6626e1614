"""The tile around each symbol, coarsely. A disc, a plate or a frame may mark the givens."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.reading import Grounds

SAMPLES = 7  # along a cell's side


def grounds_of(cuts: Pixels, symbols: Floats, papers: Floats) -> Grounds:
    """`symbols` is the share of each pixel of the `cuts` that a symbol takes."""
    taken = _coarse(symbols.astype(np.float32))
    return Grounds(_coarse(cuts) - papers[:, None], (1 - 5 * taken[..., 0]).clip(0))


def _coarse(cuts: Pixels | Floats) -> Floats:
    """(cells, samples, channels), clear of the lines."""
    step = cuts.shape[1] // SAMPLES
    start = (cuts.shape[1] - step * SAMPLES) // 2
    inside = slice(start, start + step * SAMPLES)
    column = cuts[:, inside, inside].reshape(len(cuts) * step * SAMPLES, step * SAMPLES, -1)
    small = cv2.resize(column, (SAMPLES, SAMPLES * len(cuts)), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(len(cuts), SAMPLES**2, -1)
