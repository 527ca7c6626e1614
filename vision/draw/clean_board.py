"""A board drawn from nothing, for one that was typed or newly made."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from gridglance.solver.model.board import Board
from gridglance.vision.draw.banner import Caption, room_for
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import CHARCOAL, PAGE
from gridglance.vision.draw.keep_out import KeepOut
from gridglance.vision.draw.markings import Page
from gridglance.vision.draw.notes import NoteLayout, NoteStamps, jottings
from gridglance.vision.draw.symbols import symbol_stamps
from gridglance.vision.draw.typeface import font
from gridglance.vision.image.grid import UNIT_SQUARE, Grid, Pixels
from gridglance.vision.reading import Artwork, Lettering, Look, Reading

# Pixels.
BOARD_SIDE = 864
"""At most: every cell is a whole number of pixels."""
MARGIN = 60

TILE_NUMBER = 0.36
"""Its height, as a share of the tile's: it leaves room for the arrows of an answer."""

MARGIN_INK = (150, 154, 163)
ENTRY_INK = (24, 96, 214)
GIVEN_TILE = (243, 232, 208)
"""Tells a given picture from an entry, as ink does for digits."""


def draw_board(
    board: Board, look: Look, caption: Caption | None = None, *, has_tiles: bool = False
) -> tuple[Pixels, Reading]:
    """The picture, and the reading that an overlay needs. It leaves room for `caption`."""
    rules = board.rules
    side = BOARD_SIDE - BOARD_SIDE % rules.size
    grid = Grid.from_corners(MARGIN + side * UNIT_SQUARE, rules.size)
    foot = room_for(caption, side) if caption else MARGIN
    canvas = Canvas(_blank_board(board, look, side, foot, has_tiles), grid)
    spared = KeepOut(canvas, rules.markings)

    filled = {cell: symbol for cell, symbol in enumerate(board.cells) if symbol}
    inks = {cell: ENTRY_INK if cell in board.entered else CHARCOAL for cell in filled}
    if isinstance(look, Lettering):
        look = replace(look, height=TILE_NUMBER) if has_tiles else spared.fitted(look)
        look = replace(look, inks=inks)
    stamps = symbol_stamps(filled, look, inks, canvas.cell_size, spared.widest_picture)
    for cell, stamp in stamps.items():
        canvas.stamp(cell, stamp)
    notes = NoteStamps(look, NoteLayout(rules.symbols, canvas.cell_size, spared.note_area))
    for cell in range(rules.cell_count):
        for stamp in notes.of(jottings(board, cell)):
            canvas.stamp(cell, stamp)

    reading = Reading(grid, board.cells, look, rules, board.entered)
    return canvas.pixels, replace(reading, notes=dict(board.notes), crossed=board.crossed)


def _blank_board(board: Board, look: Look, side: int, foot: int, has_tiles: bool) -> Pixels:
    size = board.rules.size
    pitch = side // size
    image = Image.new("RGB", (side + 2 * MARGIN, MARGIN + side + foot), PAGE)
    page = Page(image, MARGIN, pitch, board.rules)
    if has_tiles:
        page.lay_tiles(board.cells)
        return np.asarray(image)

    if isinstance(look, Artwork):
        for cell, symbol in enumerate(board.givens.cells):
            if symbol:
                page.tint(cell, GIVEN_TILE)
    page.rule()
    pen = ImageDraw.Draw(image)
    for line in range(size):
        along, beside = MARGIN + pitch * (line + 0.5), 0.58 * MARGIN
        for at in ((along, beside), (beside, along)):
            pen.text(at, str(line + 1), MARGIN_INK, font("regular", 19), anchor="mm")
    return np.asarray(image)
