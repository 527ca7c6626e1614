"""The signs that stand on the lines between neighbouring cells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats, Grid
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.tokens import look_at
from gridglance.vision.nets.tokens import OF_EDGE

BARE, SAME, DIFFERENT = range(3)
EDGE_SPAN = 0.44  # cells: the largest signs, and room for the grid to be a little off


@dataclass(frozen=True, eq=False)
class Edges:
    """One row for each of `neighbours(size)`."""

    probabilities: Floats
    """The probabilities of BARE, SAME and DIFFERENT."""
    hidden: Floats
    """The probability that something lies over the place of a sign."""


@cache
def neighbours(size: int) -> NDArray[np.int_]:
    """(edges, 2): the cells side by side, row by row, then those above each other, by column."""
    table = np.arange(size * size).reshape(size, size)
    lines = np.concatenate([table, table.T])
    return np.stack([lines[:, :-1].ravel(), lines[:, 1:].ravel()], axis=1)


def edge_patches(grid: Grid, span: float = EDGE_SPAN) -> Floats:
    """An upright square about the middle of each edge."""
    between = grid.quads[neighbours(grid.size)].mean(axis=1)
    centres = between.mean(axis=1, keepdims=True)
    return np.asarray(centres + (between - centres) * span)


def edges(cells: Measurements) -> Edges:
    return Edges(*look_at(cells.image, edge_patches(cells.grid), OF_EDGE))
