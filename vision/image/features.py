"""What the networks take and give. Training imports this too, so the two cannot drift apart."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Pixels

FINDER_STRIDE = 4
"""Input pixels for each point of the finder's maps."""
FINDER_MULTIPLE = 32
"""The finder's input sides are multiples of this."""
CELL_SIDE = 40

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

DETAIL_RADIUS = 6  # input pixels
# Grey levels at which detail reaches half strength: faint lines then count nearly as bold ones.
HALF_DETAIL = 14
# Grey levels added to a cell's contrast, so that the noise of a blank cell is not blown up.
NOISE_FLOOR = 3


def finder_input(view: Pixels) -> Floats:
    """(4, height, width): each colour's local detail, and the brightness."""
    local = cv2.blur(view, (2 * DETAIL_RADIUS + 1,) * 2)
    detail = np.asarray(cv2.subtract(view, local, dtype=cv2.CV_32F)).transpose(2, 0, 1)
    planes = np.empty((4, *view.shape[:2]), np.float32)
    planes[:3] = detail
    planes[:3] /= np.abs(planes[:3]) + HALF_DETAIL
    planes[3] = np.asarray(cv2.cvtColor(view, cv2.COLOR_RGB2GRAY), np.float32) / 255 - 0.5
    return planes


def _centred(cells: Pixels) -> tuple[Floats, Floats]:
    """Cells as planes less their mean colour, and their contrast; both leave out the lines."""
    planes = np.ascontiguousarray(cells.transpose(0, 3, 1, 2)).astype(np.float32)
    rim = CELL_SIDE // 8
    inner = planes[:, :, rim:-rim, rim:-rim]
    planes -= inner.mean(axis=(2, 3), keepdims=True)
    return planes, np.sqrt(np.square(inner).mean(axis=(1, 2, 3)))


def board_contrast(cells: Pixels) -> float:
    """The contrast of a typical filled cell, in grey levels."""
    return float(np.quantile(_centred(cells)[1], 0.85))


def digit_input(cells: Pixels, contrast: float | Floats) -> Floats:
    """(n, 3, side, side). A faint digit is raised, but stays fainter than its board's others."""
    planes, own = _centred(cells)
    planes /= (own + 0.4 * contrast + NOISE_FLOOR)[:, None, None, None]
    return planes
