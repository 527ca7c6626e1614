"""Drawing Futoshiki: squares that stand apart, with chevrons between them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridglance.solver.model.board import Board
from gridglance.vision.draw.colours import CHARCOAL, WHITE
from gridglance.vision.draw.drawing import Drawing

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

CHEVRON = ((0.19, -0.3), (-0.19, 0), (0.19, 0.3))
"""Towards the larger cell and across, in widths of the gap. It points at the smaller."""


class FutoshikiDrawing(Drawing):
    cell_span = 0.7

    def paint_board(self, page: Page, board: Board) -> None:
        page.fill(WHITE, beyond=6)
        line = 3 / page.pitch
        sheet = page.sheet(self.cell_span + 2 * line)
        sheet.rectangle(sheet.inset(0), 0, None, CHARCOAL, line / self.cell_span)
        square = sheet.image()
        for cell in range(board.rules.cell_count):
            page.lay(square, cell)
        for smaller, larger in board.rules.markings.inequalities:
            down = larger // page.size - smaller // page.size
            across = larger % page.size - smaller % page.size
            sheet = page.sheet(1 - self.cell_span)
            points = [
                (0.5 + a * across + b * down, 0.5 + a * down + b * across) for a, b in CHEVRON
            ]
            sheet.line(points, CHARCOAL, 0.11)
            page.lay(sheet.image(), smaller, larger)
        page.number_lines()


DRAWING = FutoshikiDrawing()
