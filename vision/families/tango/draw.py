"""Drawing Tango: suns and moons, with signs between them. Binairo, which has none, is in discs."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from gridglance.solver.model.board import Board
from gridglance.solver.model.markings import Sign
from gridglance.solver.model.rules import Rules
from gridglance.vision.draw.colours import WHITE
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.emblems import arc, emblem
from gridglance.vision.reading import Artwork, Look

if TYPE_CHECKING:
    from gridglance.vision.draw.board.page import Page

SUN_COLOURS = (255, 180, 35), (190, 95, 20)
MOON_COLOURS = (95, 150, 240), (25, 65, 150)
SIGN_INK = (122, 84, 40)
SIGN_SPAN = 0.26
"""Share of the cell."""


class TangoDrawing(Drawing):
    def stock_look(self, rules: Rules) -> Look:
        return _discs() if rules.markings.distinct and not rules.markings.signs else _sun_and_moon()

    def paint_board(self, page: Page, board: Board) -> None:
        page.tint_givens(board)
        page.rule()
        for sign in board.rules.markings.signs:
            _paint_sign(page, sign)


def _paint_sign(page: Page, sign: Sign) -> None:
    sheet = page.sheet(SIGN_SPAN)
    sheet.ellipse(sheet.inset(0), WHITE)
    if sign.same:
        for y in (0.36, 0.64):
            sheet.line([(0.24, y), (0.76, y)], SIGN_INK, 0.13)
    else:
        sheet.cross(sheet.inset(0.28), SIGN_INK, 0.13)
    page.lay(sheet.image(), sign.first, sign.second)


@cache
def _sun_and_moon() -> Artwork:
    disc, bite = arc(0.5, 0.5, 0.4, -65, 195), arc(0.34, 0.3, 0.34, -33, 145)
    outside = np.hypot(*(disc - (0.34, 0.3)).T) > 0.34
    inside = np.hypot(*(bite - 0.5).T) < 0.4
    crescent = np.vstack([disc[outside], bite[inside][::-1]])
    return Artwork({}, {**_discs().stock, 2: emblem([crescent], *MOON_COLOURS)})


@cache
def _discs() -> Artwork:
    """In the colours of the sun and the moon, which is what sentences call them."""
    disc = [arc(0.5, 0.5, 0.4)]
    return Artwork({}, {1: emblem(disc, *SUN_COLOURS), 2: emblem(disc, *MOON_COLOURS)})


DRAWING = TangoDrawing()
