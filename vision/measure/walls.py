"""What lies between cells, and across them: cage lines, region borders, signs of other rules."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats, Pixels
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.nets.preprocess import Ink, ink_of
from gridglance.vision.nets.runner import calibrated, run, sigmoid
from gridglance.vision.nets.walls import (
    BORDERS,
    CAGE_LINES,
    CAGED,
    FIRST_STRANGE,
    NOTES,
    SIDE,
    STRANGE,
    SUM,
    wall_input,
)

WIDEST_LINE = 0.2  # cells; more than this between two cells is a gap between boxes


@dataclass(frozen=True, eq=False)
class Walls:
    """Log odds. Those of edges are (2, size, size): to the right of each cell, and below it."""

    cage_lines: Floats
    borders: Floats
    """Between regions or boxes, whether by a heavier line or by colour."""
    sums: Floats
    """For each cell, of holding a cage's sum."""
    caged: Floats
    notes: Floats
    strange: dict[str, int]
    """For each of STRANGE, how many cells plainly show it."""


def walls_of(cells: Measurements) -> Walls:
    return cells.measure(_see)


def board_ink(cells: Measurements) -> Ink:
    return cells.measure(_ink)


def board_cuts(cells: Measurements) -> Pixels:
    """(cells, SIDE, SIDE, 3): each cell with its half of the lines round it."""
    return cells.measure(_cuts)


def _cuts(cells: Measurements) -> Pixels:
    return cut_cells(cells.image, _joined(cells.grid.quads), SIDE)


def _ink(cells: Measurements) -> Ink:
    return ink_of(board_cuts(cells))


def _joined(quads: Floats) -> Floats:
    """The finder may leave a heavy line out of both its cells; here neighbours meet on it."""
    size = round(len(quads) ** 0.5)
    table = quads.reshape(size, size, 4, 2).copy()
    widest = WIDEST_LINE * np.linalg.norm(quads[0, 1] - quads[0, 0])
    for lines, facing in ((table.swapaxes(0, 1), ((1, 0), (2, 3))), (table, ((3, 0), (2, 1)))):
        for near, far in facing:
            gaps = lines[1:, :, far] - lines[:-1, :, near]
            gaps *= np.linalg.norm(gaps, axis=2, keepdims=True) < widest
            lines[:-1, :, near] += gaps / 2
            lines[1:, :, far] -= gaps / 2
    return table.reshape(-1, 4, 2)


def _see(cells: Measurements) -> Walls:
    maps = calibrated("walls", run("walls", wall_input(board_ink(cells))[None])[0])
    counts = (sigmoid(maps[FIRST_STRANGE:]) > 0.8).sum(axis=(1, 2)).tolist()
    sums, caged, notes = (maps[plane].ravel() for plane in (SUM, CAGED, NOTES))
    strange = dict(zip(STRANGE, counts, strict=True))
    return Walls(maps[CAGE_LINES], maps[BORDERS], sums, caged, notes, strange)
