"""Row and column numbers beside a board."""

from __future__ import annotations

from functools import lru_cache
from math import prod

import cv2
import numpy as np

from gridglance.vision.draw.canvas import Canvas, Stamp
from gridglance.vision.draw.colours import CHARCOAL, GREY, WHITE, backdrop
from gridglance.vision.draw.hints.close_up import BORDER
from gridglance.vision.draw.sheet import Sheet
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import project

# Shares of the board's side.
TAB = 0.042


def add_rulers(image: Pixels, grid: Grid) -> tuple[Pixels, Floats]:
    """The picture, maybe painted in place, and the corners of the board with its rulers.

    Where the board leaves them no room, the picture shrinks to make some, within the same size.
    """
    image, grid = _with_room(image, grid)
    canvas = Canvas(image, grid)
    size, (width, height) = canvas.size, canvas.cell_size
    # Cells may stand apart.
    cells = (grid.area / max(prod(grid.cell_size), 1)) ** 0.5
    tab, gap = (round(share * min(width, height) * cells) for share in (TAB, BORDER))
    for line in range(size):
        canvas.stamp(line, _tab(line + 1, tab, ((width - tab) // 2, -tab - gap)))
        canvas.stamp(line * size, _tab(line + 1, tab, (-tab - gap, (height - tab) // 2)))
    return image, _ruled(grid.corners)


def _ruled(corners: Floats) -> Floats:
    outline = UNIT_SQUARE - (TAB + BORDER) * (1 - UNIT_SQUARE)
    return project(outline, np.asarray(cv2.getPerspectiveTransform(UNIT_SQUARE, corners)))


def _with_room(image: Pixels, grid: Grid) -> tuple[Pixels, Grid]:
    extent, ruled = np.array(image.shape[1::-1]), _ruled(grid.corners)
    low = np.minimum(np.rint(ruled.min(axis=0)), 0)
    high = np.maximum(np.rint(ruled.max(axis=0)), extent)
    if (high - low == extent).all():
        return image, grid
    scale = (extent / (high - low)).min()
    wide, tall = np.maximum(extent * scale, 1).astype(int).tolist()
    left, top = ((extent - scale * (high + low)) / 2).astype(int).tolist()
    page = backdrop(image, len(image))
    page[top : top + tall, left : left + wide] = cv2.resize(
        image, (wide, tall), interpolation=cv2.INTER_AREA
    )
    return page, Grid((grid.quads * (wide, tall) / extent + (left, top)).astype(np.float32))


@lru_cache(maxsize=64)
def _tab(number: int, side: int, at: tuple[int, int]) -> Stamp:
    sheet = Sheet((side, side))
    sheet.rectangle(sheet.inset(0), 0.3, CHARCOAL, GREY, 0.04)
    sheet.text((0.5, 0.5), str(number), WHITE, "medium", 0.56 if number < 10 else 0.46)
    return sheet.stamp(at)
