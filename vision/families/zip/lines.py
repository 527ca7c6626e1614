"""What lies on the edges: walls along them, and the player's path across them."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.colour import magnitudes
from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.edge_readings import OFFSETS, SIDE, edge_views
from gridglance.vision.measure.edges import neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.preprocess import DARK
from gridglance.vision.nets.runner import sigmoid

WALL_WIDTHS = 0.06, 0.27  # cells: more than a grid line, and less than the space between discs
FAINTEST_WALL = 36  # grey levels
BESIDE = 0.11  # cells from an edge: past its line, and short of a disc
FLANK = 0.39  # cells from the middle of an edge: past the widest path, and short of a wall
FAINTEST_PATH = 35  # RGB distance


def walls(cells: Measurements) -> Floats:
    """The probability of one for each of `neighbours`."""
    views = cells.measure(edge_views)
    is_dark = np.median(_flanks(cells)) < DARK
    inked = (views if is_dark else 255 - views)[:, np.abs(OFFSETS) < FLANK][:, ::4].max(axis=3)
    thin, wide = (
        cv2.morphologyEx(
            inked.reshape(-1, SIDE), cv2.MORPH_OPEN, np.ones((1, round(width * SIDE) | 1), np.uint8)
        ).reshape(inked.shape)
        for width in WALL_WIDTHS
    )
    ridges = (thin - wide)[:, :, np.abs(OFFSETS) < WALL_WIDTHS[0]].max(axis=2)
    depths = np.median(ridges, axis=1)
    # A path through every cell leaves more than half of the edges without a wall.
    depths = (depths - np.median(depths)).clip(1)
    return sigmoid(8 * np.log(depths / max(FAINTEST_WALL, 0.4 * depths.max())))


def drawn_path(cells: Measurements, start: int) -> tuple[int, ...]:
    """From `start`, as far as one plain line leads."""
    middles = cells.measure(edge_views)[:, SIDE // 2, np.abs(OFFSETS) < BESIDE]
    gaps = magnitudes(middles[:, :, None] - _flanks(cells)[:, None])
    # One flank may be spoilt, and so may the samples on the edge's own line.
    contrasts = np.quantile(np.sort(gaps, axis=2)[..., 1], 0.2, axis=1)
    is_crossed = (contrasts > FAINTEST_PATH) & (cells.measure(walls) < 0.5)
    steps, path = neighbours(cells.grid.size)[is_crossed].tolist(), [start]
    while len(onward := {c for step in steps if path[-1] in step for c in step} - {*path}) == 1:
        path += onward
    return tuple(path) if len(path) > 1 else ()


def _flanks(cells: Measurements) -> Floats:
    """(edges, 4, 3): the ground on both sides of where a path would cross."""
    rows, columns = (np.searchsorted(OFFSETS, [-at, at]) - (0, 1) for at in (FLANK, BESIDE))
    return cells.measure(edge_views)[:, rows][:, :, columns].reshape(-1, 4, 3).astype(np.float32)
