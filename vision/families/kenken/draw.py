"""Drawing KenKen: cages in heavy lines, each with its target in its first cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PIL import ImageDraw

from gridglance.solver.model.board import Board
from gridglance.vision.draw.colours import CHARCOAL
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.typeface import DIGIT_HEIGHT, font

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

# Shares of the cell.
TARGET_HEIGHT = 0.19
TARGET_CORNER = 0.08


class KenKenDrawing(Drawing):
    def paint_board(self, page: Page, board: Board) -> None:
        cages = board.rules.markings.math_cages
        page.rule(cage.cells for cage in cages)
        pen, size = ImageDraw.Draw(page.image), TARGET_HEIGHT * page.pitch / DIGIT_HEIGHT
        for cage in cages:
            left, top = (at + TARGET_CORNER * page.pitch for at in page.corner(cage.cells[0]))
            room = (1 - 2 * TARGET_CORNER) * page.pitch
            face = font("medium", size * min(1, room / font("medium", size).getlength(cage.label)))
            pen.text((left, top + TARGET_HEIGHT * page.pitch), cage.label, CHARCOAL, face, "ls")


DRAWING = KenKenDrawing()
