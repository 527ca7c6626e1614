"""The player's digits and notes, read once the labels are out of the way."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.measure.digit_board import digit_board, glyphs_of, plain_lettering
from gridglance.vision.measure.digits import OFF_CENTRE
from gridglance.vision.measure.measurements import Measurements
from gridglance.vision.measure.notes import read_notes, without_notes
from gridglance.vision.reading import Lettering, Symbols

TALLEST_NOTE = 0.27  # cells
BELOW_LABEL = 0.5, 0.6  # where the answer is written on a board that shows no entry


def entries(cells: Measurements, views: Pixels) -> tuple[Symbols, dict[int, Floats]]:
    size, side = cells.grid.size, views.shape[1]
    sheet = views.reshape(size, size, side, side, 3).swapaxes(1, 2).reshape(size * side, -1, 3)
    grid = Grid.from_corners(UNIT_SQUARE * size * side, size)
    # To the finder, a long label is a cover.
    wiped = Measurements(
        sheet, replace(cells.candidate, grid=grid, covered=None), cells.read_options
    )
    symbols, glyphs = digit_board(wiped), glyphs_of(wiped)
    notes = read_notes(wiped, symbols, {})
    # With no givens to compare it with, a lone note would pass for an entry.
    is_aside = np.abs(glyphs.centres[:, 0] - 0.5) > OFF_CENTRE
    is_note = (glyphs.heights < TALLEST_NOTE) & (is_aside | bool(notes))
    probabilities = np.where(is_note[:, None], np.eye(size + 1)[0], symbols.probabilities)
    look = symbols.look
    assert isinstance(look, Lettering)
    if not probabilities.argmax(axis=1).any() or look.height < TALLEST_NOTE:
        look = replace(plain_lettering(size), centre=BELOW_LABEL, inks=look.inks)
    # No entry bears on the answer, so one that may be hidden matters only where one shows.
    hidden = symbols.hidden * (probabilities.argmax(axis=1) > 0)
    symbols = replace(symbols, probabilities=probabilities, hidden=hidden, look=look)
    return without_notes(symbols, notes), notes
