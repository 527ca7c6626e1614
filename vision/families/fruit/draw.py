"""Drawing the fruit puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridglance.solver.model.board import Board
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.families.fruit.stock import stock_fruit
from gridglance.vision.reading import Artwork, Look

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page


class FruitDrawing(Drawing):
    def stock_look(self, rules: Rules) -> Look:
        return Artwork({}, stock_fruit())

    def paint_board(self, page: Page, board: Board) -> None:
        page.tint_givens(board)
        super().paint_board(page, board)


DRAWING = FruitDrawing()
