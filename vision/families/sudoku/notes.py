"""The player's pencil notes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.cells.board import Cells
from gridglance.vision.cells.small_print import ANY_DIGIT, NOTE, SmallPrint, small_print_of
from gridglance.vision.cells.walls import walls_of
from gridglance.vision.image.grid import Floats
from gridglance.vision.reading import Symbols

# Log odds of notes in a cell, by the wall network's quick look. A board needs one cell above the
# first to be read closely, and then each cell above the second is.
SOME_NOTES, MAYBE_NOTES = -2.0, -8.0
UNREAD = 0.35, 0.55  # a digit's probability: between these it is neither absent nor there
LARGEST = 9  # cells a side; on a larger board, notes 1 and 2 could be a 12
MAY_HIDE = 0.5  # probability

CLEAR = 0.8  # the probability from which a note helps to show the layout
FEWEST_KINDS = 5  # of digit, to tell a keypad from notes that stand in a keypad's places by chance
IN_PLACE = 0.75  # of the clear notes; the rest may be one digit that an odd font disguises
LEAST_STEP = 0.15  # cells between a keypad's rows or columns
PLACE_ODDS = 300  # for the digit whose place it is on a keypad, against any other


def read_notes(cells: Cells, symbols: Symbols, sums: frozenset[int]) -> dict[int, frozenset[int]]:
    """Of each cell whose notes can all be read. `sums` are the cells that hold a cage's sum."""
    size, glance = cells.grid.size, walls_of(cells).notes
    is_open = (symbols.odds.argmax(axis=1) == 0) & (symbols.hidden < MAY_HIDE)
    if size > LARGEST or glance[is_open].max(initial=-np.inf) < SOME_NOTES:
        return {}
    wanted = np.flatnonzero(is_open & (glance > MAYBE_NOTES)).tolist()
    small = small_print_of(cells, wanted)
    # Where there is no sum, a digit that looks like one is a note. A sum pushes a keypad aside.
    plain, beside_sum = _by_place(small).chances(*ANY_DIGIT), small.chances(NOTE)
    notes = {}
    for row, cell in enumerate(wanted):
        chances = (beside_sum if cell in sums else plain)[row]
        seen = frozenset(np.flatnonzero(chances >= UNREAD[1]).tolist())
        is_read = (chances > UNREAD[0]).sum() == len(seen) and seen <= set(range(1, size + 1))
        if seen and is_read and not cells.told.get(cell):
            notes[cell] = seen
    return notes


def _by_place(small: SmallPrint) -> SmallPrint:
    """Where a board's notes keep to a keypad, a note's place has a say in which digit it is."""
    strengths = small.roles[:, 0, :, NOTE, None] * small.digits[:, 0, :, 1:]
    cells, digits = np.nonzero(strengths.max(axis=1) > CLEAR)
    places = small.places[cells, 0, strengths.argmax(axis=1)[cells, digits]]
    rows, columns = np.divmod(digits, 3)
    if len(set(digits)) < FEWEST_KINDS or min(len(set(rows)), len(set(columns))) < 3:
        return small
    across, down = (
        np.array([np.median(places[lines == line, axis]) for line in range(3)])
        for axis, lines in enumerate((columns, rows))
    )

    def digit_at(spots: Floats) -> Floats:
        row, column = (
            abs(spots[..., 1:] - down).argmin(-1),
            abs(spots[..., :1] - across).argmin(-1),
        )
        return np.asarray(3 * row + column + 1)

    steps = np.diff([np.sort(across), np.sort(down)])
    if steps.min() < LEAST_STEP or (digit_at(places) == digits + 1).mean() < IN_PLACE:
        return small
    weighed = small.digits * np.where(
        digit_at(small.places)[..., None] == np.arange(10), PLACE_ODDS, 1
    )
    return replace(small, digits=weighed / weighed.sum(axis=-1, keepdims=True))
