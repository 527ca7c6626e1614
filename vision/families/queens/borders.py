"""Which lines between cells are heavier than the rest, whatever the colours beside them."""

from __future__ import annotations

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.edges import edge_patches, neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.tints import tints
from gridglance.vision.nets.runner import sigmoid

SPAN, SIDE = 0.26, 12  # cells and samples across a line: short of the symbols on both sides
FAINTEST = 25  # RGB distance from a line's colour, below which a cell cannot show its width
HAIRLINE = 0.01  # cells: added to each width, so that faint lines do not differ by large factors
HEAVIER = 1.35  # how many times wider than the thin lines the heavy ones must be, at least
LEAST_SHARE = 0.08  # of the edges: fewer heavy ones are a cursor, and fewer thin ones are breaks


def borders(cells: Measurements) -> Floats:
    """The probability of a heavy line for each pair of `neighbours`."""
    widths = np.log(_widths(cells) + HAIRLINE)
    ordered, below = np.sort(widths), np.arange(1, len(widths))
    # The cut that leaves the most variance between the two kinds of line.
    between = np.cumsum(ordered - ordered.mean())[:-1] ** 2 / below / below[::-1]
    cut = int(between.argmax()) + 1
    thin, heavy = np.median(ordered[:cut]), np.median(ordered[cut:])
    if heavy - thin < np.log(HEAVIER) or min(cut, len(widths) - cut) < LEAST_SHARE * len(widths):
        return np.zeros(len(widths))
    return sigmoid(12 * (widths - (ordered[cut - 1] + ordered[cut]) / 2) / (heavy - thin))


def _widths(cells: Measurements) -> Floats:
    """In cells, as if every line had the colour of the strongest."""
    pairs = neighbours(cells.grid.size)
    patches = cut_cells(cells.image, edge_patches(cells.grid, SPAN), SIDE)
    beside, above = np.split(patches, 2)
    profiles = np.concatenate([beside.mean(axis=1), above.mean(axis=2)])
    grounds = cells.measure(tints)[pairs]
    start, step = grounds[:, :1], grounds[:, 1:] - grounds[:, :1]

    def off_ground(colours: Floats) -> Floats:
        """The distance from every blend of the two cells' colours."""
        along = ((colours - start) * step).sum(axis=2) / (np.square(step).sum(axis=2) + 1)
        blend = start + along.clip(0, 1)[..., None] * step
        return np.asarray(np.linalg.norm(colours - blend, axis=2))

    ink = off_ground(profiles)
    strongest = np.argsort(ink.max(axis=1))[-cells.grid.size :]
    colour = np.median(profiles[strongest, ink[strongest].argmax(axis=1)], axis=0)
    return np.asarray(SPAN * ink.mean(axis=1) / off_ground(colour)[:, 0].clip(FAINTEST))
