"""The player's pencil notes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridglance.vision.image.grid import Floats
from gridglance.vision.measure.digit_board import glyphs_of
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.small_print import ANY_DIGIT, SmallPrint, small_print_of
from gridglance.vision.measure.walls import walls_of
from gridglance.vision.nets.small_print import NOTE
from gridglance.vision.reading import TRUSTED, Symbols

MAYBE_NOTES = -3.0  # log odds by the wall network's quick look, from which a cell is read closely
INKED = 20  # grey levels across a cell's middle, from which it is read closely too
TRIED_FIRST = 4  # of those cells, the likeliest: if they hold no note, the board has none
UNREAD = 0.35, 0.55  # a digit's probability: between these it is neither absent nor there
LARGEST = 9  # cells a side; on a larger board, notes 1 and 2 could be a 12
NOTE_MARGIN = 0.2  # of a cell: a cut that takes less leaves some of every note
LIKELY = 0.5  # probability

CLEAR = 0.8  # the probability from which a note helps to show the layout
FEWEST_KINDS = 5  # of digit, to tell a keypad from notes that stand in a keypad's places by chance
MOST_STRAYS = 0.06  # of the clear notes
FEWEST_DISGUISED = 3  # notes in one place that all read as another digit
DISGUISED = 0.05  # the probability that is then left to any digit, however unlike it a note looks
LEAST_STEP = 0.15  # cells between a keypad's rows or columns
PLACE_ODDS = 300  # for the digit whose place it is on a keypad, against any other


def read_notes(
    cells: Measurements, symbols: Symbols, beside_sums: Mapping[int, Floats]
) -> dict[int, Floats]:
    """Each digit's probability of being noted, in each cell whose notes can all be read."""
    size, glance = cells.grid.size, walls_of(cells).notes
    is_clear = (symbols.probabilities[:, 1:].max(axis=1) >= TRUSTED) & (symbols.outliers < LIKELY)
    is_marked = (glance > MAYBE_NOTES) | (glyphs_of(cells).ranges > INKED)
    is_marked &= _in_the_picture(cells)
    wanted = sorted(np.flatnonzero(is_marked & ~is_clear).tolist(), key=lambda c: -glance[c])
    if size > LARGEST or not wanted:
        return {}
    if small_print_of(cells, wanted[:TRIED_FIRST]).chances(*ANY_DIGIT).max() < CLEAR:
        return {}
    small = small_print_of(cells, wanted)
    # Where there is no sum, a digit that looks like one is a note.
    plain = _by_place(small).chances(*ANY_DIGIT)
    notes = {}
    for row, cell in enumerate(wanted):
        chances = beside_sums.get(cell, plain[row])
        seen = frozenset(np.flatnonzero(chances >= UNREAD[1]).tolist())
        is_read = (chances > UNREAD[0]).sum() == len(seen) and seen <= set(range(1, size + 1))
        # A lone small digit is the digit reader's to judge, since it knows how tall the others are.
        fewest = 1 if symbols.probabilities[cell, 0] > LIKELY > symbols.outliers[cell] else 2
        is_covered = min(glyphs_of(cells).covered[cell], symbols.hidden[cell]) > LIKELY
        if len(seen) >= fewest and is_read and not is_covered:
            notes[cell] = chances
    return notes


def _in_the_picture(cells: Measurements) -> NDArray[np.bool_]:
    """The picture's edge may have cut notes off the other cells."""
    quads, far = cells.grid.quads, cells.image.shape[1::-1]
    beyond = np.maximum(-quads, quads - far) / cells.grid.cell_size
    return np.asarray(beyond.max(axis=(1, 2)) < NOTE_MARGIN)


def without_notes(symbols: Symbols, notes: Mapping[int, Floats]) -> Symbols:
    """A row of large notes can pass for a number, or for something that covers one."""
    rows = [cell for cell, chances in notes.items() if (chances > LIKELY).sum() > 1]
    probabilities, hidden, outliers = (
        symbols.probabilities.copy(),
        symbols.hidden.copy(),
        symbols.outliers.copy(),
    )
    probabilities[rows], hidden[rows], outliers[rows] = np.eye(probabilities.shape[1])[0], 0, 0
    return replace(symbols, probabilities=probabilities, hidden=hidden, outliers=outliers)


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

    steps, due = np.diff([np.sort(across), np.sort(down)]), digit_at(places)
    strays = np.sort(np.bincount(due[due != digits + 1], minlength=10))
    # An odd font disguises one digit wherever it stands, so the worst place is not held against it.
    if steps.min() < LEAST_STEP or strays[:-1].sum() > MOST_STRAYS * len(digits):
        return small
    disguise = DISGUISED * (strays[-1] >= FEWEST_DISGUISED)
    is_due = digit_at(small.places)[..., None] == np.arange(10)
    weighed = (small.digits + disguise) * np.where(is_due, PLACE_ODDS, 1)
    return replace(small, digits=weighed / weighed.sum(axis=-1, keepdims=True))
