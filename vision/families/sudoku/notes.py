"""The player's pencil notes."""

from __future__ import annotations

import numpy as np

from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.small_print import small_print_of
from gridglance.vision.cells.walls import walls_of
from gridglance.vision.reading import Symbols

# Log odds of notes in a cell, by the wall network's quick look. A board needs one cell above the
# first to be read closely, and then each cell above the second is.
SOME_NOTES, MAYBE_NOTES = -1.0, -7.0
UNREAD = 0.3, 0.6  # a digit's probability: between these it is neither absent nor there
LARGEST = 9  # cells a side; on a larger board, notes 1 and 2 could be a 12
MAY_HIDE = 0.5  # probability


def read_notes(cells: Cells, symbols: Symbols, sums: frozenset[int]) -> dict[int, frozenset[int]]:
    """Of each cell whose notes can all be read. `sums` are the cells that hold a cage's sum."""
    size, glance = cells.grid.size, walls_of(cells).notes
    is_open = (symbols.odds.argmax(axis=1) == 0) & (symbols.hidden < MAY_HIDE)
    if size > LARGEST or glance[is_open].max(initial=-np.inf) < SOME_NOTES:
        return {}
    wanted = np.flatnonzero(is_open & (glance > MAYBE_NOTES)).tolist()
    small, notes = small_print_of(cells, wanted), {}
    for row, cell in enumerate(wanted):
        chances = (small.notes if cell in sums else small.anywhere)[row]
        seen = frozenset(np.flatnonzero(chances >= UNREAD[1]).tolist())
        is_read = (chances > UNREAD[0]).sum() == len(seen) and seen <= set(range(1, size + 1))
        if seen and is_read and not cells.told.get(cell):
            notes[cell] = seen
    return notes
