"""The colour of each cell's ground, beneath whatever stands on it."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats, Grid, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements

SIDE = 32  # samples across a cell: enough to see between the stripes that mark a broken rule
# In cells from the centre: the ring between where symbols mostly end and where borders begin.
RING = 0.25, 0.4
# RGB distance within which samples count as one colour, despite JPEG noise.
ALIKE = 24.0


def ground_colours(image: Pixels, grid: Grid) -> Floats:
    """(cells, 3) in RGB: the commonest colour in a ring about each cell's centre."""
    away = np.abs((np.arange(SIDE) + 0.5) / SIDE - 0.5)
    square = np.maximum.outer(away, away)
    ring = (square > RING[0]) & (square < RING[1])
    ring[::2] = ring[:, ::2] = False
    samples = cut_cells(image, grid.quads, SIDE)[:, ring].astype(np.float32)
    # A large symbol covers the inner samples first, so the outer ones count for more.
    weights = (square[ring] ** 2).astype(np.float32)
    trials = samples[:, ::5]
    squares = (
        np.square(trials).sum(axis=2)[:, :, None]
        + np.square(samples).sum(axis=2)[:, None]
        - 2 * trials @ samples.transpose(0, 2, 1)
    )
    votes = np.maximum(1 - squares / ALIKE**2, 0) * weights
    best = votes[np.arange(len(votes)), votes.sum(axis=2).argmax(axis=1)]
    return np.asarray((best[:, None] @ samples)[:, 0] / best.sum(axis=1, keepdims=True))


def tints(cells: Measurements) -> Floats:
    return ground_colours(cells.image, cells.grid)
