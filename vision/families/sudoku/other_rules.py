"""Signs of rules that Gridglance does not solve."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gridglance.vision.families.sudoku.cages import shows_cages, shows_sums
from gridglance.vision.families.sudoku.patterns import EXTRA_REGIONS, shaded
from gridglance.vision.image.features import GLYPHS
from gridglance.vision.measure.board import Cells
from gridglance.vision.measure.digits import first_look, recut
from gridglance.vision.measure.small_print import OPERATOR, small_print_of
from gridglance.vision.measure.walls import board_ink, walls_of

ADDED_RULES = {
    "arrows": "it has arrows",
    "lines": "it has thermometers or other lines through its cells",
    "inequalities": "it has inequality signs between its cells",
    "dots": "it has dots or letters between its cells",
}
FEWEST_CELLS = 4  # that show a marking; a cursor or a stroke of a pen touches fewer
# Of the sums, or half of it where both networks see one: a cage's line can pass for a minus.
WITH_OPERATORS = 0.5
MOSTLY = 0.75  # of a pattern's cells
# Of the cells. Clues outside take the place of givens, so a fuller board is spared the look.
FEW_GIVENS = 0.3
FEWEST_CLUES = 2  # on a side


def other_puzzle(cells: Cells, adds_up: bool) -> str | None:
    """What shows that the board is no Sudoku at all. Cages that add up are a killer's."""
    walls = walls_of(cells)
    if walls.strange["kakuro"] >= FEWEST_CELLS:
        return "it has the split clue cells of Kakuro"
    if shows_cages(walls) and shows_sums(walls) and not adds_up:
        small = small_print_of(cells, np.flatnonzero(walls.sums > 0).tolist())
        operators = small.roles[..., OPERATOR].max(axis=2).mean(axis=1) > 0.5
        least = WITH_OPERATORS / (2 if walls.strange["operators"] else 1) * len(operators)
        if operators.sum() >= max(FEWEST_CLUES, least):
            return "its cages have operators, as in KenKen"
    return None


def added_rule(cells: Cells, regions: Sequence[int], filled: int) -> str | None:
    """What shows a rule on top of Sudoku's, as a clause."""
    counts = walls_of(cells).strange
    if counts[kind := max(ADDED_RULES, key=lambda kind: counts[kind])] >= FEWEST_CELLS:
        return ADDED_RULES[kind]
    grounds = board_ink(cells).grounds
    for pattern in EXTRA_REGIONS if cells.grid.size == 9 else ():
        if shaded(grounds, pattern, regions).sum() >= MOSTLY * len(pattern):
            return "it has extra shaded regions"
    if filled < FEW_GIVENS * len(regions) and cells.measure(_has_clues_outside):
        return "it has clues outside its grid"
    return None


def _has_clues_outside(cells: Cells) -> bool:
    """Numbers by both rows and columns. A keypad is by one only, and margins just count."""
    size = cells.grid.size
    table = cells.grid.quads.reshape(size, size, 4, 2)
    sides = (table[0], 0, -1), (table[-1], 0, 1), (table[:, 0], -1, 0), (table[:, -1], 1, 0)
    ring = np.concatenate([recut(quads, 1, x, y) for quads, x, y in sides])
    glyphs = first_look(cells.image, ring)
    names = [GLYPHS[best] for best in glyphs.chances.argmax(axis=1)]
    numbers = np.array([int(name) if name.isdigit() else -1 for name in names]).reshape(4, size)
    numbers[glyphs.written.reshape(4, size) < MOSTLY] = -1
    steps = np.arange(size)
    counted = np.max(
        [(numbers == run).sum(axis=1) for run in (steps, steps + 1, size - steps)], axis=0
    )
    has_clues = (numbers >= 0).sum(axis=1) >= np.maximum(FEWEST_CLUES, 2 * counted)
    return bool(has_clues[:2].any() and has_clues[2:].any())
