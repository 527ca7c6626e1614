"""Holding the player's crop and corners to the image that they are about."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from gridglance.solver.model.errors import GridglanceError
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.options import ReadOptions

SMALLEST_CELL = 4
"""Pixels a side, below which marked corners enclose nothing that could be read or drawn on."""
FINEST_SIZE = 9
"""Cells a side to allow for, where the size is not given."""
OVERSHOOT = 0.15
"""Of the image's side: how far outside it the corner of a cut-off board may lie."""


def fitted_to(image: Pixels, read_options: ReadOptions, name: str) -> ReadOptions:
    """With the crop clipped to the image. `name` starts the sentence of a refusal."""
    height, width = image.shape[:2]
    if read_options.corners:
        _check_corners(np.array(read_options.corners), width, height, read_options.size)
    if read_options.crop is None:
        return read_options
    x, y, wide, high = read_options.crop
    left, top, right, bottom = max(x, 0), max(y, 0), min(x + wide, width), min(y + high, height)
    if left >= right or top >= bottom:
        raise GridglanceError(
            f"{name} is {width}x{height} pixels, so the crop {x},{y},{wide},{high} misses it."
        )
    return replace(read_options, crop=(left, top, right - left, bottom - top))


def _check_corners(corners: Floats, width: int, height: int, size: int | None) -> None:
    if (np.abs(corners / (width, height) - 0.5) > 0.5 + OVERSHOOT).any():
        raise GridglanceError(f"The corners must lie inside the picture of {width}x{height}.")
    corners = corners.astype(np.float32)
    area = cv2.contourArea(corners, oriented=True)
    if area <= 0 or not cv2.isContourConvex(corners):
        raise GridglanceError("The corners must go clockwise around the board, without crossing.")
    longest_side = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).max()
    if area / longest_side < SMALLEST_CELL * (size or FINEST_SIZE):
        raise GridglanceError("The marked board is too small to read; move the corners apart.")
