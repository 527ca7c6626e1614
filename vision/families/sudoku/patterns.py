"""Markings that stand on known cells: the two diagonals, and the extra regions of other rules."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats

# Windoku's windows, the boxes' centres, the asterisk and the girandola.
EXTRA_REGIONS = (
    tuple(row * 9 + column for row in (1, 2, 3, 5, 6, 7) for column in (1, 2, 3, 5, 6, 7)),
    (10, 13, 16, 37, 40, 43, 64, 67, 70),
    (13, 20, 24, 37, 40, 43, 56, 60, 67),
    (0, 8, 13, 37, 40, 43, 67, 72, 80),
)
FEWEST_EMPTY = 4  # cells of a diagonal, to judge it by those alone
FAINTEST_SHADE = 3.0  # grey levels
SHADE_OVER_NOISE = 3  # times the usual difference between a plain cell and the one most like it


def diagonal_cells(size: int) -> tuple[range, range]:
    return range(0, size**2, size + 1), range(size - 1, size**2 - 1, size - 1)


def lined_shares(slants: Floats, symbols: Sequence[int]) -> list[float]:
    """For each diagonal, how much more of it lies on a ridge of ink than in other cells."""
    diagonals, is_empty = diagonal_cells(round(len(symbols) ** 0.5)), np.equal(symbols, 0)
    return [_lined(*each, is_empty) for each in zip(slants, diagonals, strict=True)]


def _lined(ridges: Floats, cells: Sequence[int], is_empty: NDArray[np.bool_]) -> float:
    usual, own = np.median(np.delete(ridges, cells)), ridges[cells]
    lined = np.quantile(own, 0.35)
    # A symbol's disc or frame hides the line in its cell.
    if is_empty[cells].sum() >= FEWEST_EMPTY:
        lined = max(lined, np.quantile(own[is_empty[cells]], 0.25))
    return float(lined - usual)


def shaded(grounds: Floats, pattern: Collection[int], regions: Sequence[int]) -> Floats:
    """For each cell of the board, whether it is in the pattern and shaded as the pattern is.

    Such a cell's ground is unlike that of every plain cell of its region. A highlight or a shade
    for givens fails this, since it falls on plain cells too.
    """
    inside, owner = np.isin(np.arange(len(grounds)), list(pattern)), np.array(regions)
    steps = grounds[:, None] - grounds
    distances = np.linalg.norm(steps, axis=2)
    distances[(owner[:, None] != owner) | inside | np.eye(len(owner), dtype=bool)] = np.inf
    nearest = distances.min(axis=1)
    least = max(FAINTEST_SHADE, SHADE_OVER_NOISE * float(np.median(nearest[~inside])))
    apart = inside & (nearest > least)
    # A chequered board is lighter on one diagonal where it is darker on the other.
    lighter = steps[np.arange(len(steps)), distances.argmin(axis=1), 0]
    way = np.sign(lighter[apart].sum())
    return np.asarray(apart & (lighter * way > -nearest / 2), np.float32)
