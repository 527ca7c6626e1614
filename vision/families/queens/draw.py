"""Drawing Queens: crowns on regions whose colours must stay true."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from gridglance.solver.model.board import Board
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.canvas import Canvas
from gridglance.vision.draw.colours import PENCIL, REGION_COLOURS, WHITE
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.emblems import arc, emblem
from gridglance.vision.draw.marks import wash_stamp
from gridglance.vision.reading import Artwork, Look

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page
    from gridglance.vision.draw.notes import Face

VEIL = (*WHITE, 110)


class QueensDrawing(Drawing):
    largest_note = 0.56
    has_plates = False

    def stock_look(self, rules: Rules) -> Look:
        return _crown()

    def paint_board(self, page: Page, board: Board) -> None:
        markings = board.rules.markings
        for cell, region in enumerate(markings.regions):
            page.tint(cell, REGION_COLOURS[region - 1])
        page.rule(markings.region_cells, PENCIL)

    def note_face(self, symbol: int, look: Look) -> Face:
        """A dot or a cross, as players mark them."""
        return None

    def highlight(self, canvas: Canvas, region: frozenset[int]) -> None:
        """A tint would falsify the colours that tell regions apart, so the rest fades instead."""
        for cell in set(range(canvas.size**2)) - region:
            canvas.stamp(cell, wash_stamp(VEIL, canvas.cell_size))


@cache
def _crown() -> Artwork:
    tips = [(0.14, 0.3), (0.5, 0.19), (0.86, 0.3)]
    body = [(0.23, 0.68), tips[0], (0.35, 0.5), tips[1], (0.65, 0.5), tips[2], (0.77, 0.68)]
    band = [(0.23, 0.735), (0.77, 0.735), (0.77, 0.83), (0.23, 0.83)]
    balls = [arc(x, y, 0.055) for x, y in tips]
    return Artwork({}, {1: emblem([body, band, *balls], (255, 200, 40), (60, 35, 10))})


DRAWING = QueensDrawing()
