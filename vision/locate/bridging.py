"""A board whose middle lies under a popup. The waves lose count there, but its rim still shows."""

from __future__ import annotations

import cv2
import numpy as np

from gridglance.vision.image.grid import Floats, Grid
from gridglance.vision.image.sampling import project
from gridglance.vision.locate.finder import FinderMaps
from gridglance.vision.locate.lattice import Lattice
from gridglance.vision.locate.windows import SIZES
from gridglance.vision.nets.finder import FINDER_STRIDE
from gridglance.vision.reading import GridCandidate

PRESENT = 0.8  # the probability from which a cell helps to place the board
SQUARE = 0.06  # of a side: how much the two may differ, and a whole number of cells from either
WHOLE_RIM = 0.7  # the mean presence of two opposite outer lines


def bridged(seen: FinderMaps, lattice: Lattice, to_image: Floats) -> GridCandidate | None:
    """An upright, even grid between the outermost cells, if they make a square."""
    centres, present = project(lattice.centres, to_image), lattice.presence > PRESENT
    steps = np.diff(centres[..., 0], axis=1)[present[:, 1:] & present[:, :-1]]
    if len(steps) < SIZES.start:
        return None
    low, high = np.quantile(centres[present], (0.04, 0.96), axis=0)
    counts = (high - low) / np.median(steps) + 1
    size = round(float(counts[0]))
    if size not in SIZES or np.abs(counts / size - 1).max() > SQUARE:
        return None
    half = (high - low) / (size - 1) / 2
    (left, top), (right, bottom) = low - half, high + half
    grid = Grid.from_corners(
        np.array([[left, top], [right, top], [right, bottom], [left, bottom]]), size
    )
    spots = project(grid.quads.mean(axis=1), np.linalg.inv(to_image)) / FINDER_STRIDE - 0.5
    presence, covered = (
        np.asarray(cv2.remap(plane, spots.reshape(size, size, 2), None, cv2.INTER_LINEAR))
        for plane in (seen.board, seen.covered)
    )
    if (
        max(presence[[0, -1]].mean(axis=1).min(), presence[:, [0, -1]].mean(axis=0).min())
        < WHOLE_RIM
    ):
        return None
    unknown = np.asarray(np.maximum(covered, 1 - presence), np.float32)
    return GridCandidate(grid, np.ones((size, size)), np.zeros((2, size, size - 1)), 0, unknown)
