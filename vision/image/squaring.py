"""A screenshot's grid, with the wobble of its measurement taken out."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels

WOBBLE = 0.03
"""Share of a cell. Where the typical corner is further out, the board is really tilted."""


def squared(grid: Grid, image: Pixels) -> Grid:
    """Cells of one size, in straight rows and columns that keep their gaps. A photo's stay.

    Where a board has no lines, the places of its empty cells are guesses, and a picture that is
    cut from a guessed cell or laid in one comes out skewed. Heavy notes do the same.
    """
    size, quads = grid.size, grid.quads
    sides = quads[:, 1:] - quads[:, :1]
    if np.ptp(sides, axis=0).max() < 1:
        return grid
    across = np.median(quads[:, 1] - quads[:, 0], axis=0)
    across = np.sign(across) * (np.abs(across) == np.abs(across).max())
    axes = np.array([across, (-across[1], across[0])])
    upright = (quads @ axes.T).reshape(size, size, 4, 2)
    middles = upright.mean(axis=2)
    xs, ys = (_regular(np.median(middles[..., axis], axis=axis)) for axis in (0, 1))
    even = np.stack(np.meshgrid(xs, ys), axis=2)[:, :, None] + (UNIT_SQUARE - 0.5) * grid.cell_size
    if np.median(np.abs(upright - even) / grid.cell_size) > WOBBLE or not _is_flat(image, grid):
        return grid
    return Grid((even.reshape(-1, 4, 2) @ axes).astype(np.float32))


def _is_flat(image: Pixels, grid: Grid) -> bool:
    """Whether most cells have the very same colour by two of their corners, as no photo's do."""
    spots = 0.7 * grid.quads + 0.3 * grid.quads.mean(axis=1, keepdims=True)
    x, y = spots.clip(0, np.array(image.shape[1::-1]) - 1).astype(int).T
    colours = image[y, x]
    return bool((colours == np.roll(colours, 1, axis=0)).all(axis=2).any(axis=0).mean() > 0.5)


def _regular(places: Floats) -> Floats:
    """Evenly spaced, with a gap after each box where that explains them far better."""
    count = len(places)
    lines, fits = np.arange(count), []
    for box in (box for box in range(count, 1, -1) if count % box == 0):
        terms = np.stack([np.ones(count), lines, lines // box], axis=1)
        fitted = terms @ np.linalg.lstsq(terms, places)[0]
        fits.append((np.abs(fitted - places).max() * (1 if box == count else 3), fitted))
    return np.asarray(min(fits, key=lambda fit: fit[0])[1])
