"""A board drawn from nothing, for one that was typed or newly made."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gridglance.solver.model.board import Board
from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.banner import room_for
from gridglance.vision.draw.board.page import MARGIN, Page
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import ADDED, CHARCOAL
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.notes import NoteLayout, NoteStamps, jottings
from gridglance.vision.draw.overlay import Caption
from gridglance.vision.draw.symbols import symbol_stamps
from gridglance.vision.image.grid import UNIT_SQUARE, Grid, Pixels
from gridglance.vision.reading import Lettering, Reading

BOARD_SIDE = 864
"""Pixels, at most: every cell is a whole number of them."""


def draw_board(
    board: Board, drawing: Drawing, caption: Caption | None = None
) -> tuple[Pixels, Reading]:
    """The picture, and the reading that an overlay needs. It leaves room for `caption`."""
    rules = board.rules
    side = BOARD_SIDE - BOARD_SIDE % rules.size
    grid = Grid.from_corners(MARGIN + side * UNIT_SQUARE, rules.size)
    page = Page(rules.size, side // rules.size, room_for(caption, side) if caption else MARGIN)
    drawing.paint_board(page, board)
    canvas = Canvas(np.asarray(page.image), grid)
    spared = KeepOut(canvas, rules.markings)

    look, filled = drawing.stock_look(rules), drawing.written(board)
    inks = {cell: ADDED if cell in board.entered else CHARCOAL for cell in filled}
    if isinstance(look, Lettering):
        look = replace(spared.fitted(look), inks=inks)
    stamps = symbol_stamps(filled, look, inks, canvas.cell_size, spared.widest_picture)
    for cell, stamp in stamps.items():
        canvas.stamp(cell, stamp)
    layout = NoteLayout(rules.symbols, canvas.cell_size, spared.note_area, drawing.largest_note)
    notes = NoteStamps(lambda symbol: drawing.note_face(symbol, look), layout)
    for cell in range(rules.cell_count):
        for stamp in notes.of(jottings(board, cell)):
            canvas.stamp(cell, stamp)

    reading = Reading(grid, board.cells, look, rules, board.entered)
    return canvas.pixels, replace(reading, notes=dict(board.notes), crossed=board.crossed)
