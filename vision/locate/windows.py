"""Which square of a lattice's cells is the board."""

from __future__ import annotations

from itertools import repeat

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.locate.lattice import Lattice

Window = tuple[slice, slice]

SIZES = range(3, 17)
MOST_RIVALS = 4
# A window gains half a point for each cell that is present, and loses as much for each that is not.
# These are such points for each cell of its side.
RIVAL_MARGIN = 0.65  # by which it may trail the best and still be tried
BOXES_GAIN = 0.3  # for box lines that part it evenly, each way: they outweigh a covered row
CUT_OFF_GAIN = 0.3  # for one row that the image's edge cuts off, and that could not be present


def best_windows(lattice: Lattice, cut_off: Floats) -> list[tuple[Window, float]]:
    """Likeliest first, each with the points by which it trails, for each cell of its side."""
    sums = np.asarray(cv2.integral(lattice.presence - 0.5))
    ranked: list[tuple[float, int, int, int]] = []
    for size in SIZES:
        gains = (
            sums[size:, size:] - sums[size:, :-size] - sums[:-size, size:] + sums[:-size, :-size]
        )
        tops, lefts = (each.tolist() for each in np.nonzero(gains > 0))
        ranked += zip(gains[gains > 0].tolist(), repeat(size), tops, lefts)
    ranked.sort(reverse=True)
    scored = []
    for gain, size, top, left in ranked[: 3 * MOST_RIVALS]:
        window = np.s_[top : top + size, left : left + size]
        boxes = sum(_evenness(walls.mean(axis=0)) for walls in walls_within(lattice, window))
        is_cut = 0 < cut_off[window].sum() <= size
        scored.append((gain + size * (BOXES_GAIN * boxes + CUT_OFF_GAIN * is_cut), size, window))
    scored.sort(key=lambda each: -each[0])
    return [
        (window, float(scored[0][0] - gain) / size)
        for gain, size, window in scored[:MOST_RIVALS]
        if gain >= scored[0][0] - RIVAL_MARGIN * size
    ]


def walls_within(lattice: Lattice, window: Window) -> Floats:
    """As `GridCandidate.walls`."""
    return np.array([lattice.walls[0][window][:, 1:], lattice.walls[1][window][1:].T])


def _evenness(lines: Floats) -> float:
    """From 0 to 1: how clearly the heavy ones among a window's lines come at equal steps."""
    size, leads, weights = len(lines) + 1, [0.0], lines.tolist()
    for step in range(2, size // 2 + 1):
        if size % step == 0:
            light = (weight for line, weight in enumerate(weights, 1) if line % step)
            leads.append(min(weights[step - 1 :: step]) - max(light))
    return max(leads)
