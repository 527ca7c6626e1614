"""What lies between cells, and across them: cage lines, region borders, signs of other rules."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gridglance.vision.image.grid import Floats
from gridglance.vision.image.sampling import cut_cells
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.ink import Ink, ink_of, softened
from gridglance.vision.nets.runner import run, sigmoid

SIDE = 32  # input pixels across a cell
STRANGE = ("lines", "arrows", "dots", "inequalities", "kakuro", "operators")
CAGE_LINES, BORDERS, SUM, CAGED, NOTES, FIRST_STRANGE = slice(0, 2), slice(2, 4), 4, 5, 6, 7
OUTPUTS = FIRST_STRANGE + len(STRANGE)
WIDEST_LINE = 0.2  # cells; more than this between two cells is a gap between boxes
KNEE = 3  # grey levels; fainter ink is mostly noise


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


def walls_of(cells: Cells) -> Walls:
    return cells.measure(_see)


def board_ink(cells: Cells) -> Ink:
    return cells.measure(_ink)


def _ink(cells: Cells) -> Ink:
    return ink_of(cut_cells(cells.image, _joined(cells.grid.quads), SIDE))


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


def _see(cells: Cells) -> Walls:
    maps = run("walls", wall_input(board_ink(cells))[None])[0]
    counts = (sigmoid(maps[FIRST_STRANGE:]) > 0.8).sum(axis=(1, 2)).tolist()
    sums, caged, notes = (maps[plane].ravel() for plane in (SUM, CAGED, NOTES))
    strange = dict(zip(STRANGE, counts, strict=True))
    return Walls(maps[CAGE_LINES], maps[BORDERS], sums, caged, notes, strange)


def wall_input(ink: Ink) -> Floats:
    """(3, height, width) of the straightened board: ink, hue, and steps in the ground's colour."""
    depth, hue, grounds = ink
    size, third = round(len(grounds) ** 0.5), SIDE // 3
    planes = np.zeros((3, size, SIDE, size, SIDE), np.float32)
    for plane, levels in zip(planes, (depth, hue), strict=False):
        plane[:] = softened(levels, KNEE).reshape(size, size, SIDE, SIDE).transpose(0, 2, 1, 3)
    table = grounds.reshape(size, size, 3) * np.array([1, 2, 2], np.float32)
    # Each step is written on both sides of the middle of its edge.
    for steps, colours in (
        (planes[2], table),
        (planes[2].transpose(2, 3, 0, 1), table.transpose(1, 0, 2)),
    ):
        step = 1.5 * softened(np.linalg.norm(np.diff(colours, axis=1), axis=2), KNEE)
        steps[:, third:-third, :-1, -third:] = step[:, None, :, None]
        steps[:, third:-third, 1:, :third] = step[:, None, :, None]
    return planes.reshape(3, size * SIDE, size * SIDE)
