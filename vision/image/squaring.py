"""A screenshot's grid, with the wobble of its measurement taken out."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Grid

LEVEL = 0.04
"""Share of a cell. The typical corner lies nearer its place on a screen, and further on a photo."""


def squared(grid: Grid) -> Grid:
    """Cells of one size, in straight rows and columns that keep their gaps. A photo's stay.

    Where a board has no lines, the places of its empty cells are guesses, and a picture that is
    cut from a guessed cell or laid in one comes out skewed.
    """
    size, quads = grid.size, grid.quads
    across = np.median(quads[:, 1] - quads[:, 0], axis=0)
    across = np.sign(across) * (np.abs(across) == np.abs(across).max())
    axes = np.array([across, (-across[1], across[0])])
    upright = (quads @ axes.T).reshape(size, size, 4, 2)
    middles = upright.mean(axis=2)
    xs, ys = np.median(middles[..., 0], axis=0), np.median(middles[..., 1], axis=1)
    even = np.stack(np.meshgrid(xs, ys), axis=2)[:, :, None] + (UNIT_SQUARE - 0.5) * grid.cell_size
    if np.median(np.abs(even - upright)) > LEVEL * min(grid.cell_size):
        return grid
    return Grid((even.reshape(-1, 4, 2) @ axes).astype(np.float32))
