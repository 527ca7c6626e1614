"""The board alone, straightened and at one size, and several such side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from gridglance.vision.draw.banner import room_for
from gridglance.vision.draw.colours import NIGHT_PAGE, PAGE, is_dark
from gridglance.vision.draw.drawing import Drawing
from gridglance.vision.draw.overlay import Caption, Overlay
from gridglance.vision.draw.painter import draw_overlay
from gridglance.vision.image.grid import UNIT_SQUARE, Grid, Pixels
from gridglance.vision.image.sampling import project, shrink
from gridglance.vision.reading import Reading

BOARD_SIDE = 864
"""Pixels of the board's longer side."""

# Shares of that side.
MARGIN = 0.055
"""Holds the row and column numbers."""
BORDER = 0.008
"""Of the picture round the cells, which holds the board's outer line."""

MOST_PANELS = (3, 8, 18)
"""That stand in one column, which suits a phone, in two and in three."""
WIDEST_SHEET = 2.5
"""In close-ups. More columns than that shrink, which bounds the memory of a long hint."""


def draw_close_up(
    image: Pixels, reading: Reading, overlay: Overlay, drawing: Drawing, captions: Sequence[Caption]
) -> Pixels:
    """The overlay on a close-up, which has room below for the tallest of these captions."""
    foot = max((room_for(caption, BOARD_SIDE) for caption in captions), default=0)
    page, grid = close_up(image, reading.grid, foot=foot)
    return draw_overlay(page, replace(reading, grid=grid), overlay, drawing)


def close_up(
    image: Pixels, grid: Grid, side: int = BOARD_SIDE, foot: int = 0
) -> tuple[Pixels, Grid]:
    """The picture and its grid. `foot` is the height left free below, for a caption."""
    shape = np.array(grid.cell_size)
    extent = np.rint(side * shape / shape.max() / grid.size) * grid.size
    margin = round(MARGIN * side)
    corner = np.array([margin + (side - extent[0]) // 2, margin])
    straighten = cv2.getPerspectiveTransform(
        grid.corners, (corner + UNIT_SQUARE * extent).astype(np.float32)
    )
    quads = project(grid.quads, np.asarray(straighten, np.float32))

    small = shrink(image, side / (grid.size * shape.max()))
    across, down = np.divide(image.shape[1::-1], small.shape[1::-1])
    # OpenCV puts a pixel's centre, not its corner, on whole coordinates.
    from_small = [[across, 0, across / 2], [0, down, down / 2], [0, 0, 1]]
    to_page = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ straighten @ from_small
    size = (side + 2 * margin, int(extent[1]) + margin + max(margin, foot))
    view = cv2.warpPerspective(
        small, to_page, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    left, top = np.maximum(quads.min(axis=(0, 1)) - BORDER * side, 0).astype(int)
    right, bottom = (quads.max(axis=(0, 1)) + BORDER * side + 1).astype(int)
    board = view[top:bottom, left:right]
    on_dark = is_dark(np.median(board[::8, ::8], axis=(0, 1)))
    page = np.tile(np.array(NIGHT_PAGE if on_dark else PAGE, np.uint8), (size[1], size[0], 1))
    page[top:bottom, left:right] = board
    return page, Grid(quads)


def side_by_side(draw_panel: Callable[[int], Pixels], count: int) -> Pixels:
    """Close-ups 0, 1, ... in reading order."""
    columns = 1 + sum(count > most for most in MOST_PANELS)
    panels = [shrink(draw_panel(number), WIDEST_SHEET / columns) for number in range(count)]
    width = panels[0].shape[1]
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    heights = [max(map(len, row)) for row in rows]
    sheet = np.tile(panels[0][0, 0], (sum(heights), columns * width, 1))
    for number, row in enumerate(rows):
        top = sum(heights[:number])
        for column, panel in enumerate(row):
            sheet[top : top + len(panel), column * width : (column + 1) * width] = panel
    return sheet
