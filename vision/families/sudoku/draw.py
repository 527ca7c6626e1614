"""Drawing Sudoku: boxes or regions, diagonals, and dashed cages with their sums."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import Image, ImageDraw

from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Cage
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.neighbours import diagonals
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font
from gridglance.vision.image.grid import Pixels

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

DIAGONAL = (170, 186, 222)
CAGE_INK = (70, 76, 92)

# Shares of the cell.
CAGE_INSET = 0.1
CAGE_DASH = 0.07
SUM_HEIGHT = 0.16


class SudokuDrawing(Drawing):
    def paint_board(self, page: Page, board: Board) -> None:
        markings = board.rules.markings
        if markings.diagonals:
            _paint_diagonals(page)
        if markings.regions:
            page.rule(markings.region_cells)
        else:
            super().paint_board(page, board)
        for cage in markings.cages:
            _paint_cage(page, cage)


def _paint_diagonals(page: Page) -> None:
    for x, cells in enumerate(diagonals(page.size)):
        sheet = page.sheet()
        sheet.line([(x, 0), (1 - x, 1)], DIAGONAL, 3 / page.pitch)
        line = sheet.image()
        for cell in cells:
            page.lay(line, cell)


def _paint_cage(page: Page, cage: Cage) -> None:
    pitch, pen = page.pitch, ImageDraw.Draw(page.image)
    inset, dash = round(CAGE_INSET * pitch), max(3, round(CAGE_DASH * pitch))
    # The outline is the rim of what is left of the cage's shape when it is pared all round.
    table = np.isin(np.arange(page.size**2), cage.cells).reshape(page.size, -1).astype(np.uint8)
    x, y, wide, high = cv2.boundingRect(table)
    solid = table[y : y + high, x : x + wide].repeat(pitch, 0).repeat(pitch, 1)
    rim = _pared(solid, inset) - _pared(solid, inset + 2)
    down, across = np.nonzero(rim)
    rim[down, across] = (down + across) % (2 * dash) <= dash
    page.image.paste(CAGE_INK, page.corner(y * page.size + x), Image.fromarray(255 * rim))

    left, top = (at + round(0.75 * CAGE_INSET * pitch) for at in page.corner(cage.cells[0]))
    face, label = font("bold", SUM_HEIGHT * pitch / DIGIT_HEIGHT), str(cage.total)
    base, gap = top + round(SUM_HEIGHT * pitch), inset // 3
    pen.rectangle((left, top, left + face.getlength(label) + gap, base + gap), WHITE)
    pen.text((left, base), label, CHARCOAL, face, anchor="ls")


def _pared(shape: Pixels, depth: int) -> Pixels:
    brush = np.ones((2 * depth + 1, 2 * depth + 1), np.uint8)
    return np.asarray(cv2.erode(shape, brush, borderValue=(0,)), np.uint8)


DRAWING = SudokuDrawing()
