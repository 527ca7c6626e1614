"""What the digit network takes and gives, for one cell."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.nets.preprocess import centred

CELL_SIDE = 40
INSIDE = slice(5, 35)
"""The rows or columns of a cell without its lines."""

EMPTY, PICTURE, CLUTTER = "", "picture", "clutter"
GLYPHS = (EMPTY, *map(str, range(36)), *"ABCDEFGHIJKLMNOP", PICTURE, CLUTTER)
"""The digit network's classes. Small letters count as capitals; clutter shows no cell at all."""
TEXT = slice(1, GLYPHS.index(PICTURE))
TURNS = slice(len(GLYPHS), len(GLYPHS) + 4)
PLACE = slice(TURNS.stop, TURNS.stop + 3)
WEIGHT, COVERED, BY_HAND, DIGIT_OUTPUTS = range(PLACE.stop, PLACE.stop + 4)
"""After the classes come the quarter turns; x, y and log height; the weight; and two logits."""
USUAL_WEIGHT = 0.13
"""Stroke width over digit height; the network gives the logarithm of a multiple of it."""

# Grey levels added to a cell's contrast, so that the noise of a blank cell is not blown up.
NOISE_FLOOR = 3


def board_contrast(cells: Pixels) -> float:
    """The contrast of a typical filled cell, in grey levels."""
    return float(np.quantile(centred(cells, INSIDE)[1], 0.85))


def digit_input(cells: Pixels, contrast: float | Floats) -> Floats:
    """(n, 3, side, side). A faint digit is raised, but stays fainter than its board's others."""
    planes, own = centred(cells, INSIDE)
    planes /= (own + 0.4 * contrast + NOISE_FLOOR)[:, None, None, None]
    return planes
