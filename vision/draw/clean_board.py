"""A board drawn from nothing, for one that was typed or newly made."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw

from gridglance.solver import Board
from gridglance.vision.draw.banner import Caption, room_for
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.overlay import place_pictures, write_digits
from gridglance.vision.draw.typeface import font
from gridglance.vision.image.grid import UNIT_SQUARE, Grid, Pixels
from gridglance.vision.reading import Artwork, Lettering, Reading

# Pixels.
BOARD_SIDE = 864
"""Divides evenly by every size of board."""
MARGIN = 60
THIN_LINE = 2
THICK_LINE = 6

PAGE = (246, 245, 241)
RULING = (188, 193, 203)
MARGIN_INK = (150, 154, 163)
ENTRY_INK = (24, 96, 214)
GIVEN_TILE = (243, 232, 208)
"""Tells a given picture from an entry, as ink does for digits."""


def draw_board(board: Board, caption: Caption | None = None) -> tuple[Pixels, Reading]:
    """The picture, and the reading that an overlay needs. It leaves room for `caption`."""
    rules = board.rules
    grid = Grid.from_corners(MARGIN + BOARD_SIDE * UNIT_SQUARE, rules.size)
    filled = {cell: symbol for cell, symbol in enumerate(board.cells) if symbol}
    look: Artwork | Lettering
    if rules.name == "fruit":
        look = Artwork({})
    else:
        inks = {cell: ENTRY_INK if cell in board.entered else CHARCOAL for cell in filled}
        labels = tuple(str(symbol + 1) for symbol in range(rules.symbols))
        look = Lettering(labels, 0.48 if rules.symbols <= 9 else 0.44, (0.5, 0.5), 0.15, inks)
    reading = Reading(grid, board.cells, look, rules, board.entered)

    tinted = filled.keys() - board.entered if isinstance(look, Artwork) else set()
    foot = room_for(caption, BOARD_SIDE) if caption else MARGIN
    canvas = Canvas(_rule_page(board, tinted, foot), grid)
    if isinstance(look, Artwork):
        place_pictures(canvas, filled, look, reading)
    else:
        write_digits(canvas, filled, look, look.inks)
    return canvas.pixels, reading


def _rule_page(board: Board, tinted: set[int], foot: int) -> Pixels:
    size = board.rules.size
    pitch, end = BOARD_SIDE // size, MARGIN + BOARD_SIDE
    page = Image.new("RGB", (end + MARGIN, end + foot), PAGE)
    page.paste(WHITE, (MARGIN, MARGIN, end, end))
    for cell in tinted:
        top, left = (MARGIN + pitch * place for place in divmod(cell, size))
        page.paste(GIVEN_TILE, (left, top, left + pitch, top + pitch))

    high, wide = board.rules.box or (size, size)
    for colour, half, rows, columns in (
        (RULING, THIN_LINE // 2, 1, 1),
        (CHARCOAL, THICK_LINE // 2, high, wide),
    ):
        for y in range(MARGIN, end + 1, rows * pitch):
            page.paste(colour, (MARGIN - half, y - half, end + half, y + half))
        for x in range(MARGIN, end + 1, columns * pitch):
            page.paste(colour, (x - half, MARGIN - half, x + half, end + half))

    pen = ImageDraw.Draw(page)
    for line in range(size):
        along, beside = MARGIN + pitch * (line + 0.5), 0.58 * MARGIN
        for at in ((along, beside), (beside, along)):
            pen.text(at, str(line + 1), MARGIN_INK, font("regular", 19), anchor="mm")
    return np.asarray(page)
