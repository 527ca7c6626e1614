"""Giving each tile to one cell. The gap is tile 0."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import TRUSTED

NEVER_SURE = 1e-5  # probability: the least that any reading of a cell is given
CLEARLY_NOT = 0.002  # probability below which a cell is never given a tile to make up the set
# Probabilities: the most for a tile that was not the likeliest by sight, and the least that keeps
# a tile ahead of its rivals.
IN_DOUBT, BARELY = TRUSTED - 0.05, 0.51
ROUNDS = 300


@dataclass(frozen=True, eq=False)
class Assignment:
    probabilities: Floats
    """(cells, tiles), after the other cells have had their say."""
    missing: list[int]
    """Tiles that no cell can be showing. As many cells clearly show a repeat or a stranger."""
    weakest: float
    """The probability of the least certain tile."""
    shown: float
    """The share of the tiles that some cell is seen to hold."""


def assign(seen: Floats, hidden: Floats) -> Assignment:
    """A covered cell may hold any tile."""
    count = len(seen)
    known = seen * (1 - hidden[:, None]) + hidden[:, None] / count
    shares = _shared_out(known)
    tiles, by_sight = _arrangement(shares), known.argmax(axis=1)
    sure, misfits = shares[np.arange(count), tiles], known[np.arange(count), tiles] < CLEARLY_NOT
    missing, weakest = sorted(tiles[misfits].tolist()), float(sure.min())

    in_doubt = tiles != by_sight
    tiles = np.where(misfits, by_sight, tiles)
    in_doubt |= np.isin(tiles, tiles[misfits])
    sure = sure.clip(BARELY, np.where(in_doubt, IN_DOUBT, 1))[:, None]
    chosen = np.eye(count, dtype=bool)[tiles]
    others = np.where(chosen, 0, shares + known)
    probabilities = np.where(chosen, sure, others / others.sum(axis=1, keepdims=True) * (1 - sure))
    return Assignment(probabilities, missing, weakest, len(set(seen.argmax(axis=1))) / count)


def _shared_out(probabilities: Floats) -> Floats:
    """Scaled until each tile, like each cell, has a probability of one in all.

    Two cells that could swap tiles keep the square root of their odds, which errs towards doubt.
    """
    probabilities = probabilities.astype(np.float64) + NEVER_SURE
    demand = np.ones(len(probabilities))
    for _ in range(ROUNDS):
        demand = 1 / (1 / (probabilities @ demand) @ probabilities)
    probabilities *= demand
    return np.asarray(probabilities / probabilities.sum(axis=1, keepdims=True))


def _arrangement(probabilities: Floats) -> NDArray[np.int_]:
    """Each cell's tile, with the surest cells served first so that no tile comes twice."""
    left, tiles = probabilities.copy(), np.zeros(len(probabilities), int)
    for _ in tiles:
        cell, tile = divmod(int(left.argmax()), len(probabilities))
        tiles[cell] = tile
        left[cell] = left[:, tile] = -1
    return tiles
