"""Drawing the slide puzzle: tiles in a tray, and an answer that is a list of moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gridglance.solver.families.slide.tiles import DESCRIPTIONS
from gridglance.solver.model.board import Board
from gridglance.solver.model.hint import Step
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.drawing import Drawing, Solution
from gridglance.vision.draw.overlay import Overlay
from gridglance.vision.families.slide.arrows import (
    Goal,
    draw_arrows,
    first_moves,
    move_list,
    played,
    rearrange,
)
from gridglance.vision.image.grid import Grid, Pixels
from gridglance.vision.reading import Lettering, Look, Reading

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

TILE = (255, 226, 168)
TILE_EDGE = (196, 148, 72)
TRAY = (92, 78, 66)
TILE_NUMBER = 0.36
"""Its height, as a share of the tile's: it leaves room for the arrows of an answer."""


class SlideDrawing(Drawing):
    def stock_look(self, rules: Rules) -> Look:
        look = super().stock_look(rules)
        assert isinstance(look, Lettering)
        return replace(look, height=TILE_NUMBER)

    def paint_board(self, page: Page, board: Board) -> None:
        page.fill(TRAY, beyond=6)
        sheet = page.sheet()
        sheet.rectangle(sheet.inset(0.025), 0.1, TILE, TILE_EDGE, 0.012)
        tile = sheet.image()
        for cell in self.written(board):
            page.lay(tile, cell)
        if board.rules.markings.goal:
            page.title(f"Goal: {DESCRIPTIONS[board.rules.markings.goal]}")

    def played(self, shown: Reading, board: Board) -> Overlay:
        return Overlay(under_marks=(partial(rearrange, shown=shown.cells, cells=board.cells),))

    def answer(self, base: Overlay, board: Board, solution: Solution, made: int = 0) -> Overlay:
        cells = played(board.cells, solution.moves[:made])
        arrows = first_moves(cells, solution.moves[made:])
        goal = [Goal(solution.cells)] if board.rules.markings.goal else []
        return replace(
            base,
            marks={} if made else base.marks,
            under_marks=(*base.under_marks, partial(rearrange, shown=board.cells, cells=cells)),
            over_marks=(partial(draw_arrows, moves=arrows, first=made + 1),),
            chips=(*move_list(solution.moves, len(arrows)), *goal),
        )

    def where_to_look(self, base: Overlay, region: frozenset[int]) -> Overlay:
        """Tiles go by their own numbers, so there are none for rows and columns."""
        return replace(base, region=region)

    def step(
        self, base: Overlay, board: Board, steps: Sequence[Step], level: int, target: int | None
    ) -> Overlay:
        arrows = first_moves(board.cells, [tile for _, tile in steps[-1].at(level).places])
        return replace(
            base,
            marks=base.marks if target is None else {target: "target", **base.marks},
            over_marks=(partial(draw_arrows, moves=arrows, first=None),),
        )

    def animate(
        self, picture: Pixels, grid: Grid, board: Board, solution: Solution, comment: bytes
    ) -> bytes | None:
        from gridglance.vision.families.slide.animation import encode_moves

        return encode_moves(picture, grid, board.cells, solution.moves, comment)


DRAWING = SlideDrawing()
