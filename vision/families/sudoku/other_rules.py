"""Signs of rules that Gridglance does not solve, each as strong as it shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from gridglance.vision.families.sudoku.cages import shows_cages, shows_sums
from gridglance.vision.families.sudoku.patterns import EXTRA_REGIONS, diagonal_cells, shaded
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.small_print import small_print_of
from gridglance.vision.measure.unexplained import clues_outside, slants
from gridglance.vision.measure.walls import board_ink, walls_of
from gridglance.vision.nets.small_print import OPERATOR
from gridglance.vision.reading import Unexplained

MARKS = {
    "arrows": "it has arrows",
    "lines": "it has thermometers or other lines through its cells",
    "inequalities": "it has greater-than signs between its cells",
    "dots": "it has dots or letters between its cells",
    "kakuro": "it has the split clue cells of Kakuro",
}
PLAINLY = 8  # cells that show a marking; a cursor or a stroke of a pen touches under half as many
MOSTLY = 0.75  # of a pattern's cells
# Of the cells. Clues outside take the place of givens, so a fuller large board is spared the look.
FEW_GIVENS, SMALL = 0.3, 6


def other_rules(cells: Measurements, regions: Sequence[int], filled: int) -> Iterator[Unexplained]:
    size, grounds = cells.grid.size, board_ink(cells).grounds
    for kind, reason in MARKS.items():
        yield Unexplained(walls_of(cells).strange[kind] / PLAINLY, reason)
    for pattern in EXTRA_REGIONS if size == 9 else ():
        share = shaded(grounds, pattern, regions).sum() / len(pattern)
        yield Unexplained(
            (share - 0.5) / (1 - MOSTLY), "it has extra shaded regions, as hyper Sudoku has"
        )
    yield Unexplained(_slanting(cells) / 2 / size, "it has slanting lines through its cells")
    if filled < FEW_GIVENS * size**2 or size <= SMALL:
        # A keypad stands by the rows or by the columns, never by both.
        clues = cells.measure(clues_outside).sum(axis=1).min()
        yield Unexplained(clues / 3 * (clues > 1), "it has clues around its edge")


def operators(cells: Measurements) -> Unexplained:
    """For cages that do not add up. A cage's line can pass for a minus, but not in half of them."""
    walls, share = walls_of(cells), 0.0
    if shows_cages(walls) and shows_sums(walls):
        small = small_print_of(cells, np.flatnonzero(walls.sums > 0).tolist())
        share = float((small.roles[..., OPERATOR].max(axis=2).mean(axis=1) > 0.5).mean())
    return Unexplained(share * (1 + bool(walls.strange["operators"])), "its cages have operators")


def _slanting(cells: Measurements) -> int:
    """How many cells lie on slanting lines other than the two diagonals."""
    size, count = cells.grid.size, 0
    for ridges, main in zip(cells.measure(slants), diagonal_cells(size), strict=True):
        table = (ridges - np.median(ridges)).reshape(size, size)[:, :: -1 if main.start else 1]
        lines = (np.diagonal(table, shift) for shift in range(3 - size, size - 2) if shift)
        count += sum(len(line) for line in lines if (line > 0.2).mean() >= MOSTLY)
    return count
