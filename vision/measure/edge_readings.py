"""Cutting out the edges between cells, and weighing what was seen on them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gridglance.solver.model.markings import Markings
from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.edges import edge_patches, neighbours
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.reading import CONCEIVABLE, TRUSTED, MarkingChoice

SIDE = 64  # samples across a cell
OFFSETS = (np.arange(SIDE) + 0.5) / SIDE - 0.5
"""In cells, from the middle of a view to each of its rows or columns."""
MOST_RIVALS = 12  # other readings that the solver is asked about


def edge_views(cells: Measurements) -> Pixels:
    """A cell-sized view about each of `neighbours`, turned so that its first cell is left."""
    beside, above = np.split(cut_cells(cells.image, edge_patches(cells.grid, 1), SIDE), 2)
    return np.concatenate([beside, above.swapaxes(1, 2)])


def edge_choices(
    probabilities: Floats, size: int, markings_of: Callable[[NDArray[np.int_]], Markings]
) -> tuple[tuple[MarkingChoice, ...], frozenset[int]]:
    """The likeliest kind of each edge, then what differs at one unsure edge; and cells in doubt."""
    likeliest, highest = probabilities.argmax(axis=1), probabilities.max(axis=1)
    unsure = np.flatnonzero(highest < TRUSTED).tolist()
    rivals = sorted(
        (float(np.log(highest[edge] / chance)), edge, kind)
        for edge in unsure
        for kind, chance in enumerate(probabilities[edge])
        if kind != likeliest[edge] and chance > CONCEIVABLE
    )
    choices = (
        MarkingChoice(cost, markings_of(np.where(np.arange(len(highest)) == edge, kind, likeliest)))
        for cost, edge, kind in [(0, 0, likeliest[0]), *rivals[:MOST_RIVALS]]
    )
    return tuple(choices), frozenset(neighbours(size)[unsure].ravel().tolist())
