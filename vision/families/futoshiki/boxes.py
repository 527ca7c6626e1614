"""Where the boxes lie within their cells, which reach to the middle of the gaps."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.image.grid import Grid
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.digits import recut
from gridglance.vision.measure.edge_readings import OFFSETS, SIDE
from gridglance.vision.measure.measurements import Measurements

NARROWEST = 0.45  # of the cell


def box_share(cells: Measurements) -> float:
    """A box's side over the cell's: where most cells have a straight edge on all four sides."""
    views = cut_cells(cells.image, cells.grid.quads, SIDE).astype(np.int16)
    lines = np.concatenate([views, views.swapaxes(1, 2)])[:, np.abs(OFFSETS) < NARROWEST / 2][
        :, ::4
    ]
    steps = np.median(np.abs(lines[:, :, 2:] - lines[:, :, :-2]).max(axis=3), axis=(0, 1))
    strengths, reaches = steps + steps[::-1], OFFSETS[1:-1]
    strengths[reaches < NARROWEST / 2] = 0
    # An outline has two edges, and the signs begin beyond the outer one.
    return float(2 * reaches[strengths >= strengths.max() / 2].max())


def in_boxes(cells: Measurements) -> Measurements:
    """The boxes alone, as a grid with gaps. The finder takes signs and frames for covers."""
    grid = Grid(recut(cells.grid.quads, cells.measure(box_share), 0, 0))
    candidate = replace(cells.candidate, grid=grid, covered=None)
    return Measurements(cells.image, candidate, cells.read_options)
