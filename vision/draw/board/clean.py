"""A board drawn from nothing, for one that was typed or newly made."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

import numpy as np

from gridglance.solver.model.board import Board
from gridglance.vision.draw.answer.keep_out import KeepOut
from gridglance.vision.draw.banner import room_for
from gridglance.vision.draw.board.page import MARGIN, Page
from gridglance.vision.draw.canvas import BOARD_SIDE, Canvas, Stamp
from gridglance.vision.draw.colours import ADDED, CHARCOAL
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.notes import NoteLayout, NoteStamps, jottings
from gridglance.vision.draw.overlay import Caption
from gridglance.vision.draw.symbols import Ink, digit_stamp, picture_stamp
from gridglance.vision.image.grid import UNIT_SQUARE, Grid, Pixels
from gridglance.vision.reading import Colour, Lettering, Reading


def draw_board(
    board: Board, drawing: Drawing, caption: Caption | None = None
) -> tuple[Pixels, Reading]:
    """The picture, and the reading that an overlay needs. It leaves room for `caption`."""
    rules = board.rules
    side = BOARD_SIDE - BOARD_SIDE % rules.size
    quads = Grid.from_corners(MARGIN + side * UNIT_SQUARE, rules.size).quads
    grid = Grid(quads + (1 - drawing.cell_span) * (quads.mean(axis=1, keepdims=True) - quads))
    page = Page(rules.size, side // rules.size, room_for(caption, side) if caption else MARGIN)
    drawing.paint_board(page, board)
    canvas = Canvas(np.array(page.image), grid)
    spared = KeepOut(canvas, rules.markings)

    look, filled = drawing.stock_look(rules), drawing.written(board)
    inks = {cell: ADDED if cell in board.entered else CHARCOAL for cell in filled}
    if isinstance(look, Lettering):
        look = replace(spared.fitted(look), inks=inks)

    @cache
    def stamp_of(symbol: int, ink: Colour) -> Stamp:
        if isinstance(look, Lettering):
            return digit_stamp(symbol, look, Ink(ink), canvas.cell_size)
        return picture_stamp(symbol, look, canvas.cell_size, spared.widest_picture)

    for cell, symbol in filled.items():
        canvas.stamp(cell, stamp_of(symbol, inks[cell]))
    layout = NoteLayout(rules.symbols, canvas.cell_size, spared.note_area, drawing.largest_note)
    notes = NoteStamps(lambda symbol: drawing.note_face(symbol, look), layout)
    for cell in range(rules.cell_count):
        for stamp in notes.of(jottings(board, cell)):
            canvas.stamp(cell, stamp)

    reading = Reading(grid, board.cells, look, rules, board.entered)
    jotted = replace(reading, notes=dict(board.notes), crossed=board.crossed, drawn=board.drawn)
    return canvas.pixels, jotted
