"""Giving each tile to one cell."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats

NEVER_SURE = 1e-5  # probability: the least that any reading of a cell is given
ROUNDS = 300


def shared_out(odds: Floats) -> Floats:
    """Odds (cells, tiles) scaled until each tile, like each cell, has a probability of one in all.

    Two cells that could swap tiles keep the square root of their odds, which errs towards doubt.
    """
    odds = odds.astype(np.float64) + NEVER_SURE
    demand = np.ones(len(odds))
    for _ in range(ROUNDS):
        demand = 1 / (1 / (odds @ demand) @ odds)
    odds *= demand
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def arrangement(odds: Floats) -> NDArray[np.int_]:
    """Each cell's tile, with the surest cells served first so that no tile comes twice."""
    left, tiles = odds.copy(), np.zeros(len(odds), int)
    for _ in tiles:
        cell, tile = divmod(int(left.argmax()), len(odds))
        tiles[cell] = tile
        left[cell] = left[:, tile] = -1
    return tiles
