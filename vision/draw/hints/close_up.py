"""The board alone, straightened and at one size, and several such side by side."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from gridglance.vision.draw.canvas import BOARD_SIDE
from gridglance.vision.draw.colours import NIGHT_PAGE, PAGE, blank, is_dark
from gridglance.vision.image.grid import UNIT_SQUARE, Floats, Grid, Pixels
from gridglance.vision.image.sampling import project, shrink

# Shares of the board's side.
MARGIN = 0.055
"""Holds the row and column numbers."""
BORDER = 0.008
"""Of the picture round the cells, which holds the board's outer line."""

MOST_PANELS = (3, 8, 18)
"""That stand in one column, which suits a phone, in two and in three."""
WIDEST_SHEET = 2.5
"""In close-ups. More columns than that shrink, which bounds the memory of a long hint."""


def close_up(image: Pixels, grid: Grid, side: int = BOARD_SIDE) -> tuple[Pixels, Grid]:
    """The picture and its grid. Only the board's part of the image is looked at."""
    shape = np.array(grid.cell_size)
    extent = np.rint(side * shape / shape.max() / grid.size) * grid.size
    margin = round(MARGIN * side)
    corner = np.array([margin + (side - extent[0]) // 2, margin])
    straighten = cv2.getPerspectiveTransform(
        grid.corners, (corner + UNIT_SQUARE * extent).astype(np.float32)
    )
    quads = project(grid.quads, np.asarray(straighten, np.float32))
    size = np.array([side + 2 * margin, int(extent[1]) + margin + margin // 2])
    low = np.maximum(quads.min(axis=(0, 1)) - BORDER * side, 0).astype(int)
    high = np.minimum(quads.max(axis=(0, 1)) + BORDER * side + 1, size).astype(int)

    to_image = np.linalg.inv(straighten) @ [[1, 0, low[0]], [0, 1, low[1]], [0, 0, 1]]
    board = _view(image, to_image, high - low)
    on_dark = is_dark(np.median(board[::16, ::16], axis=(0, 1)))
    page = blank(NIGHT_PAGE if on_dark else PAGE, *size.tolist())
    page[low[1] : high[1], low[0] : high[0]] = board
    return page, Grid(quads)


def _view(image: Pixels, to_image: Floats, size: Floats) -> Pixels:
    outline = project(UNIT_SQUARE * size, to_image)
    limit = np.array(image.shape[1::-1])
    left, top = np.clip(np.rint(outline.min(axis=0)), 0, limit - 1).astype(int)
    right, bottom = np.clip(np.rint(outline.max(axis=0)), (left + 1, top + 1), limit).astype(int)
    part = image[top:bottom, left:right]
    small = shrink(part, float(size.max() / np.ptp(outline, axis=0).max()))
    across, down = np.divide(small.shape[1::-1], part.shape[1::-1])
    # OpenCV puts a pixel's centre, not its corner, on whole coordinates.
    to_small = [[across, 0, -across * left - 0.5], [0, down, -down * top - 0.5], [0, 0, 1]]
    view = cv2.warpPerspective(
        small,
        to_small @ to_image @ [[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]],
        size.tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return np.asarray(view, np.uint8)


def side_by_side(draw_panel: Callable[[int], Pixels], count: int) -> Pixels:
    """Close-ups 0, 1, ... in reading order."""
    columns = 1 + sum(count > most for most in MOST_PANELS)
    panels = [shrink(draw_panel(number), WIDEST_SHEET / columns) for number in range(count)]
    width = panels[0].shape[1]
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    heights = [max(map(len, row)) for row in rows]
    sheet = blank(panels[0][0, 0], columns * width, sum(heights))
    for number, row in enumerate(rows):
        top = sum(heights[:number])
        for column, panel in enumerate(row):
            sheet[top : top + len(panel), column * width : (column + 1) * width] = panel
    return sheet
