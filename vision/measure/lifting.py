"""Lifting the characters in the middle of each cell off whatever lies behind and about them."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements

SIDE = 96  # samples across a cell
OFFSETS = (np.arange(SIDE) + 0.5) / SIDE - 0.5
RADII = np.hypot(OFFSETS[:, None], OFFSETS)
SHORTEST = 0.12  # cells: the height of a character
FAINTEST = 50  # RGB distance


class Lifted(NamedTuple):
    ink: Pixels
    """(SIDE, SIDE), from 0 for none to 255."""
    box: tuple[int, ...]
    """Left, top, width and height."""


def lift(cells: Measurements, radius: float, tallest: float) -> dict[int, Lifted]:
    """Of the cells that have any. In cells: the `radius` of even ground, and the `tallest` mark."""
    views = enumerate(cut_cells(cells.image, cells.grid.quads, SIDE))
    return {cell: own for cell, view in views if (own := _lifted(view, radius, tallest))}


def _lifted(view: Pixels, radius: float, tallest: float) -> Lifted | None:
    ink = magnitudes(view - np.median(view[radius > RADII][::3], axis=0).astype(np.float32))
    contrast = float(ink[radius * 0.7 > RADII].max())
    if contrast < FAINTEST:
        return None
    # A line of middling contrast may run behind a character.
    coverages = (((ink / contrast - floor) / (1 - floor)).clip(0, 1) for floor in (0, 0.5))
    return next(filter(None, (_characters(own, tallest) for own in coverages)), None)


def _characters(ink: Floats, tallest: float) -> Lifted | None:
    _, parts, stats, centres = cv2.connectedComponentsWithStats((ink > 0.5).astype("u1"))
    labels = np.asarray(parts, int)
    heights, widths = (stats[:, k] / SIDE for k in (cv2.CC_STAT_HEIGHT, cv2.CC_STAT_WIDTH))
    x, y = np.abs(centres / SIDE - 0.5).T
    is_own = (heights > SHORTEST) & (np.maximum(heights, widths * 0.8) < tallest)
    is_own &= (x < tallest / 2) & (y < heights / 2)
    is_own[[0, *labels[[0, -1]].ravel(), *labels[:, [0, -1]].ravel()]] = False
    if not is_own.any():
        return None
    # Hairlines may part a character, so what lies within its box belongs to it.
    box = cv2.boundingRect(is_own[labels].astype(np.uint8))
    within = (stats[:, :2] >= box[:2]) & (stats[:, :2] + stats[:, 2:4] <= np.add(box[:2], box[2:]))
    is_own[1:] |= within[1:].all(axis=1)
    near = cv2.dilate(is_own[labels].astype(np.uint8), np.ones((5, 5), np.uint8))
    return Lifted((255 * ink * near).astype(np.uint8), tuple(box))
