"""A screenshot's grid, with the wobble of its measurement taken out."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid

DRIFT = 0.03
"""Share of a cell, from which a board is a photo's."""


def squared(grid: Grid) -> Grid:
    """Cells of one size, in straight rows and columns that keep their gaps. A photo's stay.

    Where a board has no lines, the places of its empty cells are guesses, and a picture that is
    cut from a guessed cell or laid in one comes out skewed. Heavy notes do the same.
    """
    size, quads = grid.size, grid.quads
    across = np.median(quads[:, 1] - quads[:, 0], axis=0)
    across = np.sign(across) * (np.abs(across) == np.abs(across).max())
    axes = np.array([across, (-across[1], across[0])])
    upright = (quads @ axes.T).reshape(size, size, 4, 2)
    middles = upright.mean(axis=2)
    xs, ys = (_regular(np.median(middles[..., axis], axis=axis)) for axis in (0, 1))
    even = np.stack(np.meshgrid(xs, ys), axis=2)[:, :, None] + (UNIT_SQUARE - 0.5) * grid.cell_size
    errors = (upright - even) / grid.cell_size
    # Wobble goes every way, while a tilt or a bend moves a whole corner of the board one way.
    ends = np.s_[: (size + 1) // 2], np.s_[size // 2 :]
    drift = [np.median(errors[rows, columns], axis=(0, 1, 2)) for rows in ends for columns in ends]
    if np.abs(drift).max() > DRIFT:
        return grid
    return Grid((even.reshape(-1, 4, 2) @ axes).astype(np.float32))


def _regular(places: Floats) -> Floats:
    """Evenly spaced, with a gap after each box where that explains them far better."""
    count = len(places)
    lines, fits = np.arange(count), []
    for box in (box for box in range(count, 1, -1) if count % box == 0):
        terms = np.stack([np.ones(count), lines, lines // box], axis=1)
        fitted = terms @ np.linalg.lstsq(terms, places)[0]
        fits.append((np.abs(fitted - places).max() * (1 if box == count else 3), fitted))
    return np.asarray(min(fits, key=lambda fit: fit[0])[1])
