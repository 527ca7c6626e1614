"""Looking for a board's picture beside the board, where games keep the pieces to choose from."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import shrink
from gridglance.vision.measure.grouping import TWINS
from gridglance.vision.measure.pictures import Pictures, see_views
from gridglance.vision.nets.pictures import VIEW_SIDE, cut_views

SCALES = np.geomspace(0.6, 2.2, 9)  # of a picture in the tray, over its size on the board
SEARCH_SIDE = 14  # pixels to which a view is shrunk for the search
REACH = 0.7  # of the board's side: how far from it a tray may lie
MOST_TRIED = 3  # places, which the network then compares


def is_in_tray(image: Pixels, grid: Grid, pictures: Pictures, cell: int) -> bool:
    """Whether the picture in `cell` also shows somewhere near the board."""
    size = SEARCH_SIDE, SEARCH_SIDE
    template = cv2.resize(pictures.views[cell], size, interpolation=cv2.INTER_AREA)
    mask = (cv2.resize(pictures.outlines[cell], size, interpolation=cv2.INTER_AREA) > 0.5).astype(
        np.uint8
    )
    if not mask.any():
        return False
    reach = REACH * np.ptp(grid.corners, axis=0)
    low = (grid.corners.min(axis=0) - reach).clip(0).astype(int)
    high = (grid.corners.max(axis=0) + reach).astype(int)
    pitch, span = np.array(grid.cell_size), VIEW_SIDE / pictures.cells.shape[1]
    near = image[low[1] : high[1], low[0] : high[0]]
    reduced = shrink(near, SEARCH_SIDE / (pitch.min() * span * SCALES[0]))
    found: list[tuple[float, Floats]] = []
    for scale in SCALES:
        step = pitch * span * scale / SEARCH_SIDE
        shape = np.round(near.shape[1::-1] / step).astype(int)
        if shape.min() < SEARCH_SIDE:
            continue
        small = cv2.resize(reduced, shape.tolist(), interpolation=cv2.INTER_AREA)
        errors = cv2.matchTemplate(small, template, cv2.TM_SQDIFF, mask=mask)
        board = (grid.corners - low) / step - SEARCH_SIDE / 2
        cv2.fillConvexPoly(errors, board.round().astype(np.int32), np.inf)
        least, _, corner, _ = cv2.minMaxLoc(errors)
        if np.isfinite(least):
            centre = low + (np.array(corner) + SEARCH_SIDE / 2) * step
            found.append((least, centre + (UNIT_SQUARE - 0.5) * pitch * scale))
    if not found:
        return False
    quads = np.array([quad for _, quad in sorted(found, key=lambda each: each[0])[:MOST_TRIED]])
    seen = see_views(cut_views(image, quads.astype(np.float32)), pictures.usual, pictures.levels)
    return bool((1 - seen.embedding @ pictures.embedding[cell]).min() < TWINS)
